"""Fetch a URL, through a cache that holds only complete answers that could be read."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from email.message import Message
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import unquote, urlsplit

from netdim.base.errors import InputError
from netdim.base.output import replacing
from netdim.io.sources.urls import digest, shareable
from netdim.kernels.parallel import reporter

if TYPE_CHECKING:
    from requests import PreparedRequest, Response

_TIMEOUT_SECONDS = 30
_PIECE_BYTES = 1 << 16
_NOT_MODIFIED = 304
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}

_Conditions = dict[str, dict[str, str]]
"""The headers that ask whether a file has changed, under a digest of the URL that finally served it."""


class Download(NamedTuple):
    path: Path
    name: str
    notes: list[str]


class _OutageError(InputError):
    """The server gave no answer about the file, so an earlier copy may stand in."""


@contextmanager
def downloaded(url: str) -> Iterator[Download]:
    """The file behind `url`. A new answer enters the cache only if the caller's block ends without an error."""
    copy = _cache_path(url)
    name, conditions = _record(copy)
    response, status = None, "delete it to fetch it anew"
    if name is None or conditions:
        try:
            response, status = _request(url, conditions), "the server says that it is current"
        except _OutageError as outage:
            if name is None:
                raise
            status = str(outage)
    if response is None or response.status_code == _NOT_MODIFIED:
        day = date.fromtimestamp(copy.stat().st_mtime)
        yield Download(copy, name or "", [f"read from the cached copy of {day}, {copy.name} ({status})"])
        return
    name, caching = _file_name(response, url), response.headers.get("Cache-Control", "").lower()
    if "no-store" in caching:
        with response, tempfile.TemporaryDirectory() as folder:
            yield Download(_save(response, Path(folder, "download")), name, [])
        with suppress(OSError):
            copy.unlink()
        return
    with response, replacing(_writable(copy)) as draft:
        yield Download(_save(response, draft), name, [])
    asked = {ask: response.headers[told] for told, ask in _VALIDATORS.items() if told in response.headers}
    may_change = asked or response.history or re.search(r"no-cache|max-age=0\b", caching)
    _keep_record(copy, name, {digest(response.url): asked} if may_change else {})


def current_version(url: str) -> str:
    """A digest that changes with the file. That is fetched only if the server names no version of it."""
    with _request(url, {}) as response, tempfile.TemporaryDirectory() as folder:
        if any(name in response.headers for name in _VALIDATORS):
            told = [response.headers.get(name) for name in (*_VALIDATORS, "Content-Length")]
            return digest(json.dumps([shareable(response.url), *told]))
        with _save(response, Path(folder, "download")).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def distrust_copy(url: str) -> None:
    """Make the next reading ask the server, even if that named no version to ask about."""
    name, conditions = _record(copy := _cache_path(url))
    if name is not None and not conditions:
        _keep_record(copy, name, {digest(url): {}})


def _record(copy: Path) -> tuple[str | None, _Conditions]:
    """The file's name, or None without a copy. A copy with no conditions is used without asking."""
    with suppress(OSError, ValueError, TypeError):
        name, conditions = json.loads(Path(f"{copy}.json").read_bytes())
        if copy.is_file():
            return name, conditions
    return None, {}


def _keep_record(copy: Path, name: str, conditions: _Conditions) -> None:
    with replacing(f"{copy}.json") as draft:
        draft.write_text(json.dumps([name, conditions]))


def _cache_path(url: str) -> Path:
    import platformdirs

    folder = os.environ.get("NETDIM_CACHE") or platformdirs.user_cache_dir("netdim")
    name = re.sub(r"[^\w.-]", "_", shareable(url).rpartition("/")[2], flags=re.ASCII)[-80:]
    return Path(folder).expanduser() / f"{digest(url)[:16]}-{name}"


def _writable(copy: Path) -> Path:
    with suppress(OSError):
        copy.parent.mkdir(parents=True, exist_ok=True)
    if not (copy.parent.is_dir() and os.access(copy.parent, os.W_OK)):
        raise InputError(f"the cache {copy.parent} cannot be written to. Set NETDIM_CACHE to another folder")
    return copy


def _request(url: str, conditions: _Conditions) -> "Response":
    """The file, or the answer that it has not changed."""
    import requests

    class Session(requests.Session):
        def send(self, request: "PreparedRequest", **settings: Any) -> "Response":
            """Each redirect comes through here. One file's date says nothing about another."""
            for ask in _VALIDATORS.values():
                request.headers.pop(ask, None)
            request.headers.update(conditions.get(digest(str(request.url)), {}))
            return super().send(request, **settings)

    headers = {"Accept-Encoding": "identity"}  # What is packed is unpacked later, within the limits.
    try:
        with Session() as session:
            response = session.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS)
    except (OSError, ValueError) as error:  # Its text would show the whole URL.
        raise _OutageError(f"the server could not be reached ({type(error).__name__})") from None
    if response.status_code == 200:
        return response
    response.close()
    if response.status_code == _NOT_MODIFIED and conditions.get(digest(response.url)):
        return response
    is_passing = response.status_code >= 500 or response.status_code == 429
    raise (_OutageError if is_passing else InputError)(
        f"the server answered {response.status_code} {response.reason}"
    )


def _save(response: "Response", path: Path) -> Path:
    from urllib3.exceptions import HTTPError

    with path.open("wb") as file, reporter().task("Downloading", response.raw.length_remaining) as advance:
        try:
            for piece in response.raw.stream(_PIECE_BYTES, decode_content=False):
                advance(file.write(piece))
        except HTTPError as error:
            raise InputError(f"the download broke off ({type(error).__name__})") from None
    return path


def _file_name(response: "Response", url: str) -> str:
    """The first with a suffix: as the server names the file, as the URL does after redirects, or as it was typed."""
    header = Message()
    header["Content-Disposition"] = response.headers.get("Content-Disposition", "")
    names = [header.get_filename(""), *(unquote(urlsplit(place).path) for place in (response.url, url))]
    return next((path.name for path in map(PurePosixPath, names) if path.suffix), "")
