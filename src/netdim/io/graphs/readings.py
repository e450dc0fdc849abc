"""What a table is. Each possible reading says how well it accounts for the cells, and the best is taken."""

from collections.abc import Callable
from enum import IntEnum
from functools import cached_property

import numpy as np
import polars as pl

from netdim.base.errors import InputError, setting
from netdim.io.graphs.ends import Columns, Ends, other_ends, why_no_edges
from netdim.io.tables import names as naming
from netdim.io.tables.columns import MARKS, is_number, is_whole
from netdim.io.tables.header import Top
from netdim.io.tables.options import AS_POINTS, ReadOptions

LOOKED_AT = 200
"""The rows and the columns that show whether a table is a matrix."""

_MOST_EDGE_COLUMNS = 4  # Two ends, a weight and a time. Of a wider table, edges leave most cells unused.
_WIDE = 2 * _MOST_EDGE_COLUMNS  # Hardly any list of edges has more columns of numbers.
_AS_MATRIX = f"If it is an adjacency matrix, pass {setting('format', 'matrix')}"
_AS_LISTS = f"If it is an adjacency list, pass {setting('format', 'adjlist')} (or metis)"


class Fit(IntEnum):
    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    SURE = 3


class Grid:
    """The top of a table as a matrix would have it: perhaps a column of labels, and then numbers."""

    def __init__(self, top: Top, height: int) -> None:
        self.labels = [row[top.margin] if row[top.margin :] else "" for row in top.sample]
        self.has_words = 2 * sum(_number(label) is None for label in self.labels) > len(self.labels)
        self.is_distinct = len(set(self.labels)) == len(self.labels)
        self.has_corner = any(map(naming.is_index, top.names[top.margin :][:1]))
        self.is_labelled = self.has_words or self._has_numbers_for_labels(top, height)
        self.first = top.margin + self.is_labelled
        self.names, self.width = top.names[self.first :], top.width - self.first
        self.is_square = abs(height - self.width) <= self.width // 100  # Blank lines count as rows.

        rows = [row[self.first :][:LOOKED_AT] for row in top.sample]
        self.is_triangle = len(rows) > 3 and set(np.diff(list(map(len, rows[:-1])))) in ({1}, {-1})
        width = min(self.width, LOOKED_AT)
        cells = np.array([[*map(_number, row), *[0] * (width - len(row))] for row in rows], np.float64)
        is_numeric = np.isnan(cells).sum(axis=0) == 0
        self.is_numeric = width > 1 and bool(is_numeric.all())
        is_numeric[[place for place, name in enumerate(self.names[:width]) if naming.is_total(name)]] = False
        self.values = cells[:, is_numeric]

    def _has_numbers_for_labels(self, top: Top, height: int) -> bool:
        width = top.width - top.margin - 1
        count_rows = len(self.labels) >= min(width, LOOKED_AT // 2) and naming.are_numbered(self.labels[:-1])
        are_codes = bool(top.names) and height != width + 1 and all(map(is_whole, self.labels[:-1]))
        name_columns = _share(self.labels, top.names[top.margin + 1 :]) > 0.75
        return self.is_distinct and (
            self.has_corner or name_columns or (width > 2 and (count_rows or are_codes))
        )

    @cached_property
    def is_sparse(self) -> bool:
        """Whether the first columns are all flags, or all rich in zeros. As ends they would fold into few edges."""
        first = self.values[:, :_MOST_EDGE_COLUMNS]
        return first.shape[1] > 2 - self.has_words and bool(
            np.isin(first, (0, 1)).all() or ((first == 0).mean(axis=0) > 0.25).all()
        )

    @cached_property
    def is_one_quantity(self) -> bool:
        """Whether the columns have values of one size, as ids, weights and times do not."""
        if self.values.shape[1] < 3 or not self.values.any():
            return False
        middle = np.quantile(self.values, 0.5, method="lower")
        spans = (self.values.min(axis=0) <= middle) & (middle <= self.values.max(axis=0))
        others = self.values[:, 2:]
        for end in self.values.T[:2]:
            is_unlike = np.quantile(end, 0.75, method="lower") > others.max() or end.min() == end.max() > 0
            if is_unlike or (np.count_nonzero(end) > 2 and _are_whole(end) and not _are_whole(others)):
                return False
        return bool(spans.mean() > 0.8)


def _number(cell: str) -> float | None:
    cell = MARKS.get(cell.lower(), cell)
    return float(cell.replace(",", ".").replace("−", "-")) if is_number(cell) else None


def _share(cells: list[str], among: list[str]) -> float:
    return len(set(cells) & set(among)) / len(set(cells))


def one_mode_matrix(grid: Grid) -> Fit:
    """The axes have the same labels, or the cells mirror each other, or there are as many rows as columns."""
    if not grid.is_numeric:
        return Fit.NONE
    if _share(grid.labels, grid.names) > 0.5 and len(grid.labels) > 1 and (grid.has_words or grid.width > 2):
        return Fit.SURE
    side = min(grid.values.shape)
    corner = grid.values[:side, :side]
    mirrors, is_hollow = np.allclose(corner, corner.T), not corner.diagonal().any()
    if grid.is_triangle and (grid.is_sparse or not _are_whole(corner) or grid.is_square):
        return Fit.LIKELY
    if side < 3 or not grid.is_square:
        return Fit.NONE
    if side == 3 and _are_whole(corner[:, :2]):
        return Fit.NONE if not is_hollow else Fit.LIKELY if mirrors else Fit.POSSIBLE
    if mirrors or is_hollow or side > _WIDE or not any(map(_are_whole, corner.T[:2])):
        return Fit.SURE if mirrors and side > 3 else Fit.LIKELY
    are_ends = len(set(corner[:, :2].flat)) <= side + 1 and not grid.is_one_quantity
    return Fit.NONE if are_ends else Fit.POSSIBLE


def two_mode_matrix(grid: Grid) -> Fit:
    """Rows and columns of one quantity. A stray column beside many such is for the matrix's reader to refuse."""
    is_wide = grid.values.shape[1] > _MOST_EDGE_COLUMNS
    has_zeros = 4 * (grid.values == 0).sum() > grid.values.size
    if not grid.is_numeric:
        is_block = grid.is_sparse or (
            grid.names and (grid.is_one_quantity or (grid.is_labelled and has_zeros))
        )
        has_room = is_wide or (grid.is_sparse and grid.values.shape[1] == _MOST_EDGE_COLUMNS)
        return Fit.LIKELY if is_block and has_room and (grid.names or not grid.has_words) else Fit.NONE
    if grid.has_words and grid.is_distinct and grid.names:
        is_evident = grid.has_corner or grid.is_sparse or grid.is_one_quantity
        return Fit.LIKELY if is_evident else Fit.POSSIBLE if grid.width > 2 else Fit.NONE
    if grid.values.size <= 9 or len(grid.labels) < 3:
        return Fit.NONE
    if (grid.is_sparse and grid.width > 2) or (is_wide and grid.is_one_quantity):
        return Fit.LIKELY
    # Lists of edges get numbered rows too.
    if not (grid.is_labelled and grid.names) or naming.are_numbered(grid.labels):
        return Fit.NONE
    return Fit.POSSIBLE if is_wide or grid.is_one_quantity or has_zeros else Fit.NONE


def points(grid: Grid) -> Fit:
    """Fractions and hardly a zero, as in no table of counts. Under an empty corner, only signs speak for points."""
    if not grid.is_numeric or any(map(_are_whole, grid.values.T[:2])) or (grid.is_square and grid.width > 2):
        return Fit.NONE
    is_dense = (grid.values == 0).mean() < 0.05 and (grid.width > 2 or grid.has_words)
    has_labels = grid.has_corner and not naming.are_made_up(grid.labels)
    if (grid.values < 0).any() or (is_dense and not has_labels):
        return Fit.LIKELY
    return Fit.NONE if _are_whole(grid.values[:, 2:]) else Fit.POSSIBLE


def _are_whole(values: np.ndarray) -> bool:
    return bool((values == values.round()).all())


def adjacency_list(rows: list[list[str]], first_column: Callable[[], pl.Series]) -> Fit:
    """Each node starts one row, and names each of its neighbours once."""
    widths, named = set(map(len, rows)), [cell for row in rows for cell in row[1:] if cell]
    if max(widths) < 3 or len(rows) < 3 or len({row[0] for row in rows if row}) < len(rows) - 1:
        return Fit.NONE
    are_distinct = all(len({*row} - {""}) == sum(map(bool, row)) for row in rows)
    if are_distinct and 2 * len(set(named)) > len(rows):
        nodes = first_column()
        if nodes.is_unique().all() and pl.Series(named).is_in(nodes.implode()).all():
            gives_degrees = all(row[1:2] == [str(len(row) - 2)] for row in rows)
            is_plain = len(rows) > 4 and (max(widths) > 3 or min(widths) == 1) and not gives_degrees
            return Fit.SURE if is_plain else Fit.POSSIBLE
    is_ragged = len(set(map(len, rows[1:]))) > 1 and all(map(is_whole, named))
    return Fit.POSSIBLE if is_ragged and (are_distinct or max(widths) > _MOST_EDGE_COLUMNS) else Fit.NONE


def named_edges(top: Top, grid: Grid) -> Fit:
    """The header names the ends. That is no surer than cells that look like a matrix."""
    if not naming.end_columns(top.names) or len(top.names) < len(top.sample[0]):
        return Fit.NONE
    folds = grid.is_sparse and (grid.has_words or grid.width > _MOST_EDGE_COLUMNS)
    is_block = folds or (grid.width > _WIDE and grid.is_one_quantity)
    return Fit.LIKELY if grid.is_numeric and is_block else Fit.SURE


def is_matrix(
    top: Top,
    grid: Grid,
    columns: Columns,
    options: ReadOptions,
    column: Callable[[int], pl.Series],
    as_lists: Fit = Fit.NONE,
) -> bool:
    """Or else a list of edges. It stops unless one of the two fits best. `column` gives the top of one as text."""
    is_lying = len(top.sample) < 4 and top.width > min(len(top.sample), 2) * _MOST_EDGE_COLUMNS
    rivals = {
        _AS_MATRIX: max(one_mode_matrix(grid), two_mode_matrix(grid)),
        _AS_LISTS: min(as_lists, Fit.POSSIBLE),
        "If it has an edge in each column, transpose it": Fit.POSSIBLE if is_lying else Fit.NONE,
        AS_POINTS: Fit.NONE if options.bipartite else points(grid),
    }
    if options.chosen_weight is not None:  # Only a list of edges has a column of weights.
        rivals = {}
    as_edges, cause = named_edges(top, grid), None
    are_integer_pairs = not top.names and grid.width == top.width == 2 and _are_whole(grid.values)
    if not (as_edges or (are_integer_pairs and grid.is_numeric)):
        ends = Ends(column, columns)
        if ends.is_text(1) and ends.shared(0, 1) and not grid.is_numeric:
            rivals[_AS_MATRIX] = Fit.NONE  # Numbers beside words that recur are the values of edges.
        cause, likelier = why_no_edges(ends), other_ends(ends)
        cure = f"Pass {_naming_ends(likelier)} if the ends are in other columns"
        cure += f" (or {setting('format', 'sif')})" * (likelier == (0, 2) and not top.names)
        rivals[cure] = Fit.POSSIBLE if cause or likelier else Fit.NONE
        if cause and not _are_whole(grid.values):  # Points may have columns of words too.
            rivals[AS_POINTS] = max(rivals.get(AS_POINTS, Fit.NONE), Fit.POSSIBLE)
    best = max(as_edges, Fit.POSSIBLE, *rivals.values())
    cures = [cure for cure, fit in rivals.items() if fit == best]
    if not cures or (cures == [_AS_MATRIX] and best > max(as_edges, Fit.POSSIBLE)):
        return bool(cures)
    as_told = f"If its rows are edges as they stand, pass {_naming_ends((columns.source, columns.target))}"
    raise InputError(". ".join([cause or "it can be read in more than one way", *cures, as_told]))


def _naming_ends(places: tuple[int, int] | None) -> str:
    source, target = (place + 1 for place in places) if places else ("", "")
    return f"{setting('source_column', source)} {setting('target_column', target)}"
