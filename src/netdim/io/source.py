"""From a location to a file's unpacked bytes."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from xopen import xopen

from netdim.errors import InputError
from netdim.io.limits import check_expansion
from netdim.io.suffixes import format_suffix

Location = str | os.PathLike[str]

_READ_BYTES = 8 << 20


@dataclass
class Source:
    """A file's bytes. `take` hands them over, so that a large file is not kept beside what is made of it."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return format_suffix(self.name)

    def take(self) -> bytes:
        data, self.data = self.data, b""
        return data


@contextmanager
def blaming(location: Location) -> Iterator[None]:
    """Put the file's name before the message of any input error."""
    name = "standard input" if location == "-" else os.fspath(location)
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except OSError as error:
        raise InputError(f"{name}: {(error.strerror or str(error)).lower()}") from None


def load(location: Location) -> Source:
    data = sys.stdin.buffer.read() if location == "-" else Path(location).expanduser().read_bytes()
    source = Source(os.fspath(location), _unpack(data))
    if not source.data:
        raise InputError("the file is empty")
    return source


def _unpack(packed: bytes) -> bytes:
    pieces: list[bytes] = []
    try:
        with xopen(io.BytesIO(packed), "rb", threads=0) as stream:
            # A file that is not compressed comes through in one piece, and is not copied.
            while piece := stream.read(max(_READ_BYTES, len(packed))):
                pieces.append(piece)
                check_expansion(sum(map(len, pieces)), len(packed))
    except InputError:
        raise
    except EOFError:
        raise InputError("the compressed file is cut off before its end. Get it again") from None
    except Exception as error:  # Each decompressor that xopen may pick has errors of its own.
        raise InputError(f"the compressed file is damaged ({error})") from None
    return b"".join(pieces)
