"""Matrix Market files in coordinate or array form, also with the loose banners of Network Repository."""

import re
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from netdim.base.arrays import Array, Floats, Nodes
from netdim.base.errors import InputError, setting
from netdim.io.sources.limits import check_complete, check_declared_nodes
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, excerpt
from netdim.io.tables.columns import numbers, whole_numbers
from netdim.io.tables.dialect import Head, read_head
from netdim.io.tables.options import NO_WEIGHTS, ReadOptions
from netdim.io.tables.rows import Dialect, Rows, map_rows

BANNER = re.compile(r"\s*%+\s*matrixmarket", re.IGNORECASE)
_AS_ROWS = setting("format", "edgelist")


class Entries(NamedTuple):
    """As the file lists them: with repeats, and only one half of a symmetric matrix."""

    rows: Array
    columns: Array
    values: Floats | None
    shape: tuple[int, int]
    mirror: int
    """What turns an entry into the one across the diagonal: 1, −1, or 0 if both are listed."""
    is_dense: bool
    comments: bytes

    def matrix(self) -> Any:
        from scipy import sparse

        values = np.ones(len(self.rows)) if self.values is None else self.values
        matrix = sparse.coo_array((values, (self.rows, self.columns)), self.shape)
        if self.mirror:
            matrix = matrix + self.mirror * (sparse.tril(matrix, -1) + sparse.triu(matrix, 1)).T
        return matrix.toarray() if self.is_dense else matrix


def read_entries(source: Source, options: ReadOptions, value_field: int = 2) -> Entries:
    data = as_utf8(source.take(), options.encoding)
    head = read_head(data, options)
    banner = next((line.text.lower() for line in head.comments if BANNER.match(line.text)), "")
    size_line, is_dense = head.lines[0], "array" in banner
    size = re.split(r"[\s,;]+", size_line.text.strip(" \t,;"))
    if len(size) != 3 - is_dense or not all(re.fullmatch("[0-9]{1,18}", cell) for cell in size):
        wanted = "rows and columns" if is_dense else "rows, columns and entries"
        raise InputError(
            f"line {size_line.number} ({excerpt(size_line.text)}) should give the numbers of {wanted}. "
            f"If this is a plain edge list, pass {_AS_ROWS}"
        )
    height, width = shape = int(size[0]), int(size[1])
    check_declared_nodes(height, len(data))
    # The columns of a sparse matrix cost nothing, and hashed features declare very many.
    check_declared_nodes(width, len(data) if is_dense else 2**31)
    if "complex" in banner and (is_dense or options.points):
        raise InputError("its entries are complex numbers, which netdim cannot use")
    is_half = bool(re.search("symmetric|hermitian", banner)) and height == width
    mirror = is_half * (-1 if "skew" in banner else 1)
    comments = data[: size_line.start]
    if is_dense:
        return Entries(*_read_array(data, head, shape, mirror), shape, mirror, True, comments)
    has_values = options.weight_column != NO_WEIGHTS and any(
        len(head.cells(line)) > 2 for line in head.lines[1:]
    )
    is_real = options.edge_weights or options.points or re.search("real|integer|double", banner)
    field = value_field if options.chosen_weight or (has_values and is_real) else None
    entries = _read_coordinates(data, head, shape, int(size[2]), field)
    source.notes += ["the values ignored, since the banner does not call them real"] * (
        has_values and not field
    )
    return Entries(*entries, shape, mirror, False, comments)


def _read_array(data: bytes, head: Head, shape: tuple[int, int], mirror: int) -> tuple[Array, Array, Floats]:
    """Column by column. A symmetric matrix gives its lower triangle, and a skew one that without the diagonal."""
    blocks = map_rows(lambda rows: _values(rows.spread(0)[1], 0), data, head.lines[0].stop, Dialect())
    values, (height, width) = np.concatenate(blocks), shape
    first_rows = np.arange(width) + (mirror < 0) if mirror else np.zeros(width, np.int64)
    check_complete("its size", height * width - int(first_rows.sum()), len(values), "values")
    stops, places = np.cumsum(height - first_rows), np.flatnonzero(values)
    columns = np.searchsorted(stops, places, side="right")
    return places - stops[columns] + height, columns, values[places]


def _read_coordinates(
    data: bytes, head: Head, shape: tuple[int, int], count: int, field: int | None
) -> tuple[Nodes, Nodes, Floats | None]:
    def read_block(rows: Rows) -> tuple[Nodes, Nodes, Floats]:
        rows.refuse(rows.widths() == 1, "has one field, and an entry needs two. The file may be cut off")
        values = _values(rows, field) if field else np.empty(0)
        return whole_numbers(rows, 0, 1, shape[0]), whole_numbers(rows, 1, 1, shape[1]), values

    blocks = map_rows(read_block, data, head.lines[0].stop, Dialect(head.separator))
    rows, columns, values = map(np.concatenate, zip(*blocks, strict=True))
    cure = f"{_AS_ROWS} {setting('header', True)} reads the rows as they are"
    check_complete(f"line {head.lines[0].number}", count, len(rows), "entries", cure)
    return rows, columns, values if field else None


def _values(rows: Rows, field: int) -> Floats:
    """NaN stays, as a missing value. Fortran writes its exponents after a D."""
    cells = rows.column(field)
    values = cells.cast(pl.Float64, strict=False)
    if values.has_nulls():
        values = cells.str.replace("[dD]", "e").cast(pl.Float64, strict=False)
        unusual = values.is_null()
        values.scatter(unusual.arg_true(), numbers(rows.filter(unusual), field, "value"))
    return values.to_numpy()
