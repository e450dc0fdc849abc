"""From bytes to lines of text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import charset_normalizer

from netdim.base.errors import InputError, SettingError, setting
from netdim.io.sources.limits import MAX_LINE_BYTES

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Ids are not prose, so no amount of odd punctuation may rule an encoding out.
_ANY_MESS = 100.0


class Line(NamedTuple):
    number: int
    start: int
    stop: int
    text: str


def as_utf8(data: bytes, encoding: str | None, cure: str | None = None, in_lines: bool = True) -> bytes:
    """The text of `data` in UTF-8, with plain line feeds. Only text read `in_lines` has a limit on them."""
    if in_lines:
        check_line_lengths(data)
    text = _decode(data, encoding).removeprefix("\ufeff").removesuffix("\x1a").replace("\n\ufeff", "\n")
    if text.startswith("```"):  # Copied from Markdown, with its fences.
        text = re.sub(r"(?m)^```[^\r\n]*", "", text)
    same_bytes = text.isascii() and len(text) == len(data) and "\r" not in text
    data = data if same_bytes else b""  # Otherwise it is freed before the next copy is made.
    if "\0" in text:
        raise InputError(
            f"it is a binary file, or text in an encoding that needs {cure or setting('encoding')}"
        )
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return data or text.encode(errors="replace")


def _decode(data: bytes, encoding: str | None) -> str:
    if encoding is None:
        matches = charset_normalizer.from_bytes(
            data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS, preemptive_behaviour=False
        )
        # Its own ranking goes by how much the text looks like prose, and can put mojibake above valid UTF-8.
        return str(min(matches, key=lambda match: match.encoding == "cp1252", default="\0"))
    try:
        return data.decode(encoding)
    except LookupError:
        raise SettingError(f"{encoding!r} is not an encoding; try utf-8, utf-16 or cp1252") from None
    except UnicodeError as error:
        raise InputError(f"it is not {encoding} text ({error}). Check {setting('encoding')}") from None


def check_line_lengths(data: bytes) -> None:
    start = 0
    while len(data) - start > MAX_LINE_BYTES:
        stop = start + MAX_LINE_BYTES + 1
        end = data.rfind(b"\n", start, stop) + 1 or data.rfind(b"\r", start, stop) + 1
        if not end:
            number = data.count(b"\n", 0, start) + 1
            raise InputError(f"line {number:,} is longer than the limit of {MAX_LINE_BYTES >> 20} MiB")
        start = end


def lines(data: bytes, start: int = 0) -> Iterator[Line]:
    """The lines that are not blank, one by one and numbered from `start` on. For the head of a file, not its body."""
    number = 1
    while start < len(data):
        stop = data.find(b"\n", start) + 1 or len(data)
        if (text := data[start:stop].decode().rstrip("\n")).strip():
            yield Line(number, start, stop, text)
        start, number = stop, number + 1


def content_lines(data: bytes, comment: str = "[#%]") -> Iterator[Line]:
    return (line for line in lines(data) if not re.match(comment, line.text.lstrip()))


def excerpt(text: object) -> str:
    """A user's text, quoted and short enough for a message."""
    text = str(text)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listing(names: Sequence[object]) -> str:
    return ", ".join(map(excerpt, names[:8])) + (", …" if len(names) > 8 else "")
