"""Tables whose columns have types: data frames, Parquet, arrays and lists of pairs."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing, setting
from netdim.base.forks import check_polars
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.ends import choose_columns
from netdim.io.graphs.lookalikes import check_ids
from netdim.io.graphs.matrices import Labels, from_matrix
from netdim.io.graphs.readings import LOOKED_AT, Grid, is_matrix
from netdim.io.graphs.sides import tell_sides
from netdim.io.graphs.weights import LEAVE_OUT
from netdim.io.tables.columns import MARKS
from netdim.io.tables.header import Top
from netdim.io.tables.ids import index_ids, index_objects
from netdim.io.tables.options import AS_POINTS, ReadOptions

Column = pl.Series | Array | Sequence[Hashable]

_CHECKED_ROWS = 50_000


def from_frame(
    names: list[str],
    column: Callable[[int], Column],
    options: ReadOptions,
    width: int = 0,
    labels: Labels = (),
) -> Edges:
    """Text stays text, so "1" is not 1. Without `names`, give the `width`. `labels` are those of a pandas index."""
    width = len(names) or width
    if width < 2:
        raise InputError("a table of edges needs two columns")
    columns = choose_columns(names, width, options)
    if not options.is_edge_list and (names or width > 2) and (height := len(column(columns.source))):
        check_polars()
        shown = [_as_text(column(place)[:LOOKED_AT]) for place in range(min(width, LOOKED_AT + 1))]
        shown = [_as_text(labels[:LOOKED_AT]), *shown] if labels else shown
        top = Top([""] * bool(labels) + names, 0, list(map(list, zip(*shown, strict=True))), [])
        grid = Grid(top, height)

        def opening(place: int) -> pl.Series:
            return pl.Series(_as_text(column(place)[:_CHECKED_ROWS]), dtype=pl.String)

        if options.format == "matrix" or is_matrix(top, grid, columns, options, opening):
            first = grid.first - bool(labels)
            with refusing(f"it looks like an adjacency matrix, but has a stray cell or column. {AS_POINTS}"):
                values = np.array([_as_numbers(column(place)) for place in range(first, width)]).T
            rows = _as_text(column(0)) if first else labels
            return from_matrix(values, rows, names[first:], options, are_text=not labels)
    ends = [_typed_ids(column(index)) for index in (columns.source, columns.target)]
    typed = [end for end in ends if isinstance(end, pl.Series)]
    if len(typed) == 2 and typed[0].dtype == typed[1].dtype:
        ids, (sources, targets) = index_ids(typed, keep_text=True)
    else:
        ids, (sources, targets) = index_objects([list(end) for end in ends])
    edges = Edges(ids, sources, targets, notes=columns.notes(width), on_axes=True)
    if columns.weight is not None:
        with refusing(f"the weights are not all numbers. {LEAVE_OUT}"):
            weights = np.asarray(column(columns.weight), np.float64)
        edges = replace(edges, weights=weights, weight_name=columns.weight_name())
    if names and not options.is_edge_list:
        check_ids(edges, setting("source_column", columns.source + 1))
    return edges if options.bipartite is not None else tell_sides(edges, columns.end_names())


def _as_text(cells: Column) -> list[str]:
    return ["" if cell is None else str(cell) for cell in cells]


def _as_numbers(column: Column) -> Array:
    if (values := np.asarray(column)).dtype.kind not in "biuf":
        values = np.array([MARKS.get(cell.lower(), cell) for cell in _as_text(column)])
    return values.astype(np.float64)


def _typed_ids(column: Column) -> pl.Series | list[Hashable]:
    """A column of integers or of text, or else the ids as the objects that they are."""
    if isinstance(column, pl.Series) and not column.has_nulls():
        if column.dtype in (pl.String, pl.Categorical, pl.Enum):
            return column.cast(pl.String)
        column = column.to_numpy() if column.dtype.is_numeric() and column.dtype != pl.Int128 else column
    if isinstance(column, np.ndarray) and column.dtype.kind in "iuf":
        exact = 2**63 if column.dtype.kind != "f" else 2 ** (np.finfo(column.dtype).nmant + 1)
        with np.errstate(invalid="ignore"):
            if ((column % 1 == 0) & (column < exact) & (column > -exact)).all():
                return pl.Series(column.astype(np.int64))
    values = column.tolist() if isinstance(column, np.ndarray) else list(column)
    if {type(value) for value in values} == {str}:
        return pl.Series(values)
    for row, value in enumerate(values):
        if value is None or isinstance(value, float | np.floating):
            is_missing = value is None or np.isnan(value)
            cause = "no id" if is_missing else f"the id {value}, and ids cannot be floats. {AS_POINTS}"
            raise InputError(f"row {row + 1:,} has {cause}")
    return [value.item() if isinstance(value, np.generic) else value for value in values]
