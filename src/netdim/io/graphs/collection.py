"""From files, folders, globs and lists of URLs to the locations of graphs."""

import csv
import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl

from netdim.base.errors import InputError
from netdim.base.suffixes import format_suffix, is_companion
from netdim.base.wording import counted, printable
from netdim.io.graphs import examples
from netdim.io.graphs.binary import read_npz
from netdim.io.matrices.read import ARRAY_FORMATS, SeveralMatricesError, read_matrix
from netdim.io.sources.download import distrust_copy
from netdim.io.sources.source import Location, opened
from netdim.io.sources.urls import distinct_name, is_url, shareable
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.sheets import table_text

_LONE_URL = re.compile(r"https?://(?:(?![,;|]\"?https?://)\S)+", re.IGNORECASE)
_MOST_LIST_BYTES = 1 << 24


def is_file(location: str) -> bool:
    return not is_url(location) and not location.startswith(examples.PREFIX)


def find_graphs(paths: Iterable[Location], outputs: Iterable[Location], notes: list[str]) -> list[str]:
    """Each once, and files by their absolute path. What a folder holds beside graphs is added to `notes`."""
    found: dict[str, str] = {}
    passed_over: list[Path] = []
    for path in paths:
        for location in _expand(os.fspath(path), passed_over):
            found.setdefault(identity(location), location)
    for output in outputs:
        found.pop(identity(os.fspath(output)), None)
    if passed_over:
        notes.append(
            f"Passed over in folders, for a name that is not a graph's: {counted(len(passed_over), 'file')}, "
            f"such as {printable(passed_over[0].name)}."
        )
    locations = list(found.values())
    if all(is_file(location) and not Path(location).exists() for location in locations):
        raise InputError(
            f"{locations[0]}: no such file or folder" if locations else "there is no graph to survey there"
        )
    return locations


def identity(location: str) -> str:
    """The same for every way to spell one file. That of a URL is fit to be shown."""
    return os.path.realpath(Path(location).expanduser()) if is_file(location) else distinct_name(location)


def networks_in(location: str, options: ReadOptions) -> list[str]:
    """The members of a file of arrays that holds several networks. Empty for any other file."""
    if format_suffix(shareable(location))[1:] not in ARRAY_FORMATS:
        return []
    if is_url(location):
        distrust_copy(location)
    # Reading it as a graph will say what is wrong.
    with suppress(InputError), opened(location, options.member) as source:
        try:
            (read_npz if source.binary_format == "npz" else read_matrix)(source, options)
        except SeveralMatricesError as error:
            return error.networks
    return []


def _expand(text: str, passed_over: list[Path]) -> Iterator[str]:
    if text == "-":
        raise InputError("a survey cannot read standard input. Name files, folders or URLs")
    if "://" in text and is_file(text) and not Path(text).exists():
        raise InputError(f"{shareable(text)}: only http and https URLs can be read")
    if not is_file(text):
        yield text
        return
    path = Path(os.path.abspath(Path(text).expanduser()))  # noqa: PTH100 (workers may see links otherwise)
    if path.is_dir():
        yield from _walk(path, passed_over)
    elif path.exists() or not re.search(r"[*?[]", text):
        yield from _listed_urls(path) or [str(path)]
    elif matches := glob.glob(os.path.expanduser(text), recursive=True):  # noqa: PTH111, PTH207 (it may be absolute)
        for match in sorted(matches, key=len):  # A file that links lead to keeps its shortest name.
            yield from _expand(match, passed_over)
    else:
        raise InputError(f"{text}: no file matches")


def _walk(folder: Path, passed_over: list[Path]) -> Iterator[str]:
    if not os.access(folder, os.R_OK | os.X_OK):
        yield str(folder)  # It becomes a row with its error.
        return
    for path in sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX"))):
        if path.is_dir():
            if not (path.is_symlink() and folder.resolve().is_relative_to(path.resolve())):
                yield from _walk(path, passed_over)
        elif is_companion(path.name) or _is_survey(path):
            passed_over.append(path)
        else:
            yield from _listed_urls(path) or [str(path)]


def _is_survey(path: Path) -> bool:
    """An earlier survey's table would pass for an edge list."""
    if (head := _head(path)).startswith(b"PAR1"):
        with suppress(pl.exceptions.PolarsError):
            head = ",".join(pl.scan_parquet(path, glob=False).collect_schema()).encode()
    return bool(re.match(rb"\W*file\W+nodes\W+edges\W", head))


def _head(path: Path) -> bytes:
    """Enough to tell a list from a graph. Dropping zeros finds ASCII in UTF-16 too."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return b""
    with path.open("rb") as file:
        return file.read(4096).replace(b"\0", b"")


def _listed_urls(path: Path) -> list[str]:
    """The lines of a file with one URL on each, or a table's column `url`. An edge list of web pages has two."""
    if not re.search(rb"(?i)https?://", _head(path)) or path.stat().st_size > _MOST_LIST_BYTES:
        return []
    try:
        with opened(path) as source:
            lines = table_text(source).decode().splitlines()
    except InputError:  # Reading it as a graph will say what is wrong.
        return []
    lines = [text for line in lines if (text := re.sub(r"(^|\s)#.*", "", line).strip())] or [""]
    separator = max(",;\t", key=lines[0].count)
    names = [name.strip('" ').lower().removesuffix("s") for name in lines[0].split(separator)]
    if "url" in names and all(line.count("://") == 1 for line in lines[1:]):
        lines = [(row["url"] or "").strip() for row in csv.DictReader(lines[1:], names, delimiter=separator)]
    urls = [line.strip('"') for line in lines]
    return urls if all(map(_LONE_URL.fullmatch, urls)) else []
