"""Compressed streams, and zip and tar archives, unpacked in memory and within limits."""

import io
import re
import tarfile
import zipfile
from collections.abc import Callable, Collection
from functools import partial
from pathlib import PurePosixPath

from xopen import xopen

from netdim.base.errors import InputError, refusing, setting
from netdim.base.suffixes import is_companion
from netdim.io.sources.limits import check_expansion
from netdim.io.sources.text import excerpt, listing

Members = dict[str, Callable[[], bytes]]
"""Each file's name, and how to unpack it."""

TAR = rb"(?s:.{257})ustar[\0 ]"
_READ_BYTES = 8 << 20


def decompress(packed: bytes, file_bytes: int) -> bytes:
    """Undo gzip, bzip2, xz or zstd, and pass anything else through."""
    pieces: list[bytes] = []
    file = io.BytesIO(packed)
    with refusing("the compressed file is damaged"), xopen(file, "rb", threads=0) as stream:
        try:
            # A file that is not compressed comes through in one piece, and is not copied.
            while piece := stream.read(max(_READ_BYTES, len(packed))):
                pieces.append(piece)
                check_expansion(sum(map(len, pieces)), min(file_bytes, file.tell()))
        except EOFError:
            raise InputError("the compressed file is cut off before its end. Get it again") from None
    return b"".join(pieces)


def members(data: bytes, file_bytes: int) -> Members | None:
    """None if `data` is no archive."""
    if data.startswith(b"PK\x03\x04"):
        return _zip_members(data, file_bytes)
    return _tar_members(data) if re.match(TAR, data) and b"\0" in data[:257] else None


def _zip_members(data: bytes, file_bytes: int) -> Members:
    with refusing("the zip archive is cut off or damaged"):
        archive = zipfile.ZipFile(io.BytesIO(data))
    files = [file for file in archive.infolist() if not file.filename.endswith("/")]
    check_expansion(sum(file.file_size for file in files), file_bytes)
    # zipfile stops at a member's declared size, but only deflate lets it do so without unpacking all first.
    if any(file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for file in files):
        raise InputError("the zip archive uses an unusual compression method. Unpack it first")

    def read(name: str) -> bytes:
        with refusing(f"{excerpt(name)} cannot be unpacked"), archive.open(name) as stream:
            return b"".join(iter(lambda: stream.read(_READ_BYTES), b""))

    return {file.filename: partial(read, file.filename) for file in files}


def _tar_members(data: bytes) -> Members:
    """Links, and files with holes, which may declare any size, are passed over."""
    with (
        refusing("the tar archive is cut off or damaged"),
        tarfile.open(None, "r:", io.BytesIO(data)) as archive,
    ):
        files = [file for file in archive if file.isreg() and not file.issparse()]

    def read(file: tarfile.TarInfo) -> bytes:
        return data[file.offset_data : file.offset_data + file.size]

    return {file.name.removeprefix("./"): partial(read, file) for file in files}


def graph_member(names: Collection[str], wanted: str | None) -> str:
    """The one file that is not a readme, a licence or a table about nodes, or else the publisher's main file."""
    files = [name for name in names if "__MACOSX" not in name]
    if wanted is not None:
        graphs = [name for name in files if wanted in (name, PurePosixPath(name).name)]
    else:
        graphs = [name for name in files if not is_companion(PurePosixPath(name).name)]
        graphs = [name for name in graphs if _is_main_file(name, graphs)] or graphs
    if len(graphs) == 1:
        return graphs[0]
    none = f"no file {excerpt(wanted)}" if wanted else "no graph"
    cause = "several files that may be graphs" if graphs else none
    raise InputError(
        f"the archive holds {cause}. Choose with {setting('member')} from: {listing(graphs or files)}"
    )


def _is_main_file(name: str, names: Collection[str]) -> bool:
    """KONECT's is out.NAME. SuiteSparse's is NAME/NAME.mtx, beside such files as NAME/NAME_coord.mtx."""
    path = PurePosixPath(name)
    if path.name == f"{path.parent.name}.mtx":
        return all(other == name or other.startswith(f"{path.with_suffix('')}_") for other in names)
    return path.name.startswith("out.") and all(
        re.match(r"(out|rel)\.", PurePosixPath(other).name) for other in names
    )
