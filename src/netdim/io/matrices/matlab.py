"""MATLAB's files of versions 5 to 7. SciPy's reader unpacks without a limit, and trusts the types that a file names."""

import math
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from netdim.base.arrays import Array
from netdim.base.errors import InputError
from netdim.io.matrices.sparse import check_indices
from netdim.io.sources.limits import check_declared_nodes, check_expansion, expansion_limit

_HEADER_BYTES = 128
_DTYPES = {1: "i1", 2: "u1", 3: "<i2", 4: "<u2", 5: "<i4", 6: "<u4", 7: "<f4", 9: "<f8", 12: "<i8", 13: "<u8"}
_MATRIX, _COMPRESSED = 14, 15
_CELL, _STRUCT, _SPARSE, _NUMERIC = 1, 2, 5, range(6, 16)
_COMPLEX, _LOGICAL = 0x800, 0x200

_Element = tuple[int, memoryview]


def read_variables(data: bytes) -> dict[str, Any]:
    """Each real matrix or stack by its name, such as `Problem.A`, or `networks:2` in a cell array."""
    if not data.startswith(b"MATLAB 5.0") or data[_HEADER_BYTES - 2 : _HEADER_BYTES] != b"IM":
        raise InputError(
            "it is not a little-endian MATLAB file of version 5 to 7. Save it with the option -v7"
        )
    return {name: matrix for body in _variables(data) for name, matrix in _matrices(body, "", len(data))}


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
    """The variable if it is a real matrix, or those among its cells or fields. Scalars and vectors are no graphs."""
    from scipy import sparse

    parts = list(_elements(body))
    flags = int(_numbers(parts[0])[0]) if parts else 0
    kind = flags & 0xFF
    if flags & _COMPLEX or kind not in (_CELL, _STRUCT, _SPARSE, *_NUMERIC):
        return
    shape, name = tuple(_numbers(parts[1]).tolist()), name or bytes(parts[2][1]).decode(errors="replace")
    if kind == _CELL:
        for place, (_, cell) in enumerate(parts[3:], 1):
            yield from _matrices(cell, f"{name}:{place}", file_bytes)
    elif kind == _STRUCT:
        step, names = int(_numbers(parts[3])[0]), bytes(parts[4][1])
        for place, (_, field) in enumerate(parts[5:]):
            record, start = divmod(place * step, len(names))
            owner = f"{name}:{record + 1}" if math.prod(shape) > 1 else name
            label = names[start : start + step].partition(b"\0")[0].decode(errors="replace")
            yield from _matrices(field, f"{owner}.{label}", file_bytes)
    elif kind == _SPARSE and min(shape) > 1:
        check_declared_nodes(sum(set(shape)), 8 * file_bytes)
        rows, starts = map(_numbers, parts[3:5])
        # MATLAB may call the bytes of a logical matrix doubles.
        are_bytes = flags & _LOGICAL and len(parts[5][1]) == starts[-1]
        values = np.frombuffer(parts[5][1], np.uint8) if are_bytes else _numbers(parts[5])
        matrix = sparse.csc_array((values[: starts[-1]], rows[: starts[-1]], starts), shape, copy=True)
        check_indices(matrix)
        yield name, matrix
    elif kind in _NUMERIC and sum(size > 1 for size in shape) > 1 and min(shape):
        yield name, _numbers(parts[3]).reshape(shape, order="F")
