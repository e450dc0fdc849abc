"""MATLAB's files of versions 5 to 7. SciPy's reader unpacks without a limit, and trusts the types that a file names."""

import math
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing, setting
from netdim.io.graphs.arrays import from_array, from_sparse
from netdim.io.graphs.edges import Edges
from netdim.io.sources.limits import check_declared_nodes, check_expansion, expansion_limit
from netdim.io.sources.matrices import check_indices
from netdim.io.sources.source import Source
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables.options import ReadOptions

_HEADER_BYTES = 128
_DTYPES = {1: "i1", 2: "u1", 3: "<i2", 4: "<u2", 5: "<i4", 6: "<u4", 7: "<f4", 9: "<f8", 12: "<i8", 13: "<u8"}
_MATRIX, _COMPRESSED = 14, 15
_STRUCT, _SPARSE, _NUMERIC = 2, 5, range(6, 16)
_COMPLEX, _LOGICAL = 0x800, 0x200
_USUAL_NAMES = ("a", "problem.a", "network", "adj", "adjacency")

_Element = tuple[int, memoryview]


def read_matlab(source: Source, options: ReadOptions) -> Edges:
    matrix, note = read_matrix(source, options)
    read = from_array if isinstance(matrix, np.ndarray) else from_sparse
    return read(matrix, options, first=1).noting(note)


def read_matrix(source: Source, options: ReadOptions) -> tuple[Any, str]:
    """An array or a sparse matrix, and a note on which variable it was."""
    data = source.take()
    if not data.startswith(b"MATLAB 5.0") or data[_HEADER_BYTES - 2 : _HEADER_BYTES] != b"IM":
        raise InputError(
            "it is not a little-endian MATLAB file of version 5 to 7. Save it with the option -v7"
        )
    with refusing("the MATLAB file is damaged or cut off"):
        matrices = {
            name: matrix for body in _variables(data) for name, matrix in _matrices(body, "", len(data))
        }
    name = _choose(matrices, None if source.from_archive else options.member)
    others = f", of {listing(list(matrices))}" if len(matrices) > 1 else ""
    return matrices[name], f"read from the variable {excerpt(name)}{others}"


def _choose(matrices: dict[str, Any], wanted: str | None) -> str:
    """The only matrix, or the only square one, or the one with the name that collections give theirs."""
    square = [name for name, matrix in matrices.items() if matrix.shape[0] == matrix.shape[1]]
    usual = [name for name in matrices if name.lower() in _USUAL_NAMES]
    usual = usual if usual == ["Problem.A"] or not set(square) - set(usual) else []
    for names in [[wanted]] if wanted else [list(matrices), usual, square]:
        if len(names) == 1 and names[0] in matrices:
            return names[0]
    if not matrices:
        raise InputError("it holds no matrix of real numbers")
    raise InputError(f"choose one of its matrices with {setting('member')}, from: {listing(list(matrices))}")


def _variables(data: bytes) -> Iterator[memoryview]:
    unpacked = 0
    for kind, body in _elements(memoryview(data)[_HEADER_BYTES:]):
        if kind == _COMPRESSED:
            plain = zlib.decompressobj().decompress(body, expansion_limit(len(data)) - unpacked + 1)
            check_expansion(unpacked := unpacked + len(plain), len(data))
            kind, body = next(_elements(memoryview(plain)))
        if kind == _MATRIX:
            yield body


def _elements(data: memoryview) -> Iterator[_Element]:
    """Each has a type and a size. Up to four bytes share one word with them, and more are padded to eight."""
    start = 0
    while start < len(data):
        kind, size = np.frombuffer(data, "<u4", 2, start).tolist()
        begin, stop = start + 8, start + 8 + size + (-size % 8 if kind != _COMPRESSED else 0)
        if kind >> 16:
            kind, size, begin, stop = kind & 0xFFFF, kind >> 16, start + 4, start + 8
        if begin + size > len(data):
            raise EOFError("an element runs past the end")
        yield kind, data[begin : begin + size]
        start = stop


def _numbers(element: _Element) -> Array:
    return np.frombuffer(element[1], _DTYPES[element[0]])


def _matrices(body: memoryview, name: str, file_bytes: int) -> Iterator[tuple[str, Any]]:
    """The variable if it is a real matrix, or those among its fields. Scalars and vectors are no graphs."""
    from scipy import sparse

    parts = list(_elements(body))
    flags = int(_numbers(parts[0])[0]) if parts else 0
    kind = flags & 0xFF
    if flags & _COMPLEX or kind not in (_STRUCT, _SPARSE, *_NUMERIC):
        return
    shape, name = tuple(_numbers(parts[1]).tolist()), name or bytes(parts[2][1]).decode(errors="replace")
    if kind == _STRUCT and math.prod(shape) == 1:
        step, names = int(_numbers(parts[3])[0]), bytes(parts[4][1])
        for place, (_, field) in enumerate(parts[5:]):
            label = names[place * step : (place + 1) * step].partition(b"\0")[0].decode(errors="replace")
            yield from _matrices(field, f"{name}.{label}", file_bytes)
    elif kind == _SPARSE and min(shape) > 1:
        check_declared_nodes(sum(set(shape)), 8 * file_bytes)
        rows, starts = map(_numbers, parts[3:5])
        # MATLAB may call the bytes of a logical matrix doubles.
        values = (
            np.frombuffer(parts[5][1], np.uint8)
            if flags & _LOGICAL and len(parts[5][1]) == starts[-1]
            else _numbers(parts[5])
        )
        matrix = sparse.csc_array((values[: starts[-1]], rows[: starts[-1]], starts), shape, copy=True)
        check_indices(matrix)
        yield name, matrix
    elif kind in _NUMERIC and len(shape) == 2 and min(shape) > 1:
        yield name, _numbers(parts[3]).reshape(shape, order="F")
