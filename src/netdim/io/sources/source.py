"""From a location to a file's unpacked bytes."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from netdim.base.errors import InputError
from netdim.base.forks import check_polars
from netdim.base.suffixes import format_suffix
from netdim.io.sources import archives
from netdim.io.sources.download import downloaded
from netdim.io.sources.foreign import refuse_foreign_content, refuse_foreign_zip
from netdim.io.sources.limits import MAX_LINE_BYTES
from netdim.io.sources.text import check_line_lengths, excerpt
from netdim.io.sources.urls import is_url, shareable

Location = str | os.PathLike[str]

_HEAD_BYTES = 1 << 16
_BINARY = {"parquet": rb"PAR1(?s:.*?)\0", "npy": rb"\x93NUMPY", "mat": rb"MATLAB 5\.0 MAT-file"}
_NOT_IN_LINES = re.compile(b"|".join([rb"PK|\W{0,8}[<{[]", archives.TAR, *_BINARY.values()]))


@dataclass
class Source:
    """A file's bytes. `take` hands them over, so that a large file is not kept beside what is made of it."""

    name: str
    data: bytes
    binary_format: str | None = None
    """xlsx, npz, parquet, npy or mat."""
    member: str | None = None
    """The sheet or the matrix that the user chose, unless the choice was of a file in an archive."""
    node_table: bytes | None = None
    """A nodes.csv that lay beside the graph in its archive."""
    notes: list[str] = field(default_factory=list)
    """What was read, where there was a choice. Readers add to it."""

    @property
    def suffix(self) -> str:
        return format_suffix(self.name)

    @property
    def head(self) -> str:
        """Where to look for a signature. Those are ASCII, so dropping all else finds them in any encoding."""
        return self.data[:_HEAD_BYTES].decode("ascii", "ignore").replace("\0", "").lstrip()

    def take(self) -> bytes:
        data, self.data = self.data, b""
        return data


@contextmanager
def prefix_errors(location: Location) -> Iterator[None]:
    """Put the file's name before the message of any input error."""
    name = "standard input" if location == "-" else shareable(location)
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except OSError as error:
        raise InputError(f"{name}: {(error.strerror or str(error)).lower()}") from None


@contextmanager
def opened(location: Location, member: str | None = None) -> Iterator[Source]:
    """Parse the source inside the block: errors there get its name, and keep a download out of the cache."""
    with prefix_errors(location), ExitStack() as stack:
        check_polars()
        name, notes = os.fspath(location), list[str]()
        if location == "-":
            file = sys.stdin.buffer
        elif is_url(location):
            path, name, notes = stack.enter_context(downloaded(name))
            file = stack.enter_context(path.open("rb"))
        else:
            file = stack.enter_context(Path(location).expanduser().open("rb"))
        source = _unpack(name, _read(file), member)
        source.notes[:0] = notes
        yield source


def _read(file: IO[bytes]) -> bytes:
    """An endless first line is refused before the rest is read."""
    head = file.read(MAX_LINE_BYTES + 1)
    if len(head) <= MAX_LINE_BYTES:
        return head
    if not _NOT_IN_LINES.match(head):
        check_line_lengths(head)
    if not file.seekable():
        return head + file.read()
    file.seek(-len(head), os.SEEK_CUR)  # Reading again is cheaper than joining.
    return b"".join(iter(partial(file.read, max(1, os.fstat(file.fileno()).st_size)), b""))


def _unpack(name: str, packed: bytes, member: str | None) -> Source:
    source, files = _open_layer(name, packed, len(packed))
    source.member = member
    if files is not None:
        chosen = archives.graph_member(files, member)
        source, inner_files = _open_layer(chosen, files[chosen](), len(packed))
        if inner_files is not None:
            raise InputError(f"it holds another archive, {excerpt(chosen)}. Unpack it first")
        source.notes = [f"read from {excerpt(chosen)}"]
        if (nodes := re.sub(r"edges\.csv$", "nodes.csv", chosen)) != chosen and nodes in files:
            source.node_table = files[nodes]()
    if not source.data:
        raise InputError("the file is empty")
    return source


def _open_layer(name: str, packed: bytes, file_bytes: int) -> tuple[Source, archives.Members | None]:
    """The decompressed file and, if it is an archive of other files, those."""
    source = Source(name, archives.decompress(packed, file_bytes))
    refuse_foreign_content(source.data)
    files = archives.members(source.data, file_bytes)
    if files is None:
        source.binary_format = next((kind for kind in _BINARY if re.match(_BINARY[kind], source.data)), None)
    elif source.data.startswith(b"PK"):
        refuse_foreign_zip(files)
        is_npz = all(file.endswith(".npy") for file in files)
        source.binary_format = "xlsx" if "xl/workbook.xml" in files else "npz" if is_npz else None
    return source, None if source.binary_format else files
