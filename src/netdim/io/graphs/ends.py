"""Which columns of a table hold the ends of its edges, and signs that they hold something else."""

import itertools
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import polars as pl

from netdim.base.errors import InputError, SettingError
from netdim.io.graphs.weights import ignored_note, likely_weight
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables import names as naming
from netdim.io.tables.options import ReadOptions

_END_COLUMNS = 6  # Searched for the ends.
_COUNTED_ROWS = 200
_LEAST_SHARED = 8  # Fewer numbers may meet by chance, as ratings and users do.
_DATE = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9:.+Z-]*)?$|^[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}( [0-9:]*)?$"


class Columns(NamedTuple):
    names: list[str]
    """One for each column, and empty where it has none."""
    source: int
    target: int
    weight: int | None

    def end_names(self) -> list[str]:
        ends = [self.names[self.source], self.names[self.target]]
        return ends if all(ends) else []

    def called(self, place: int) -> str:
        return excerpt(self.names[place]) if self.names[place] else str(place + 1)

    def weight_name(self) -> str | None:
        return None if self.weight is None else self.names[self.weight]

    def notes(self, width: int, margin: int = 0) -> list[str]:
        names = self.names[:width] + [""] * (width - len(self.names))
        unused = [name for place, name in enumerate(names) if place not in self[1:] and place >= margin]
        source, target = self.called(self.source), self.called(self.target)
        ignored = ignored_note(unused, "further column", self.weight is not None)
        return [f"ends in columns {source} and {target}", *ignored] if unused else []


def choose_columns(names: Sequence[str], width: int, options: ReadOptions, margin: int = 0) -> Columns:
    """As the user says, or else the header, or else the first two past `margin` empty columns and any index."""
    source, target, weight = (
        None if column is None else _place(str(column), names, width)
        for column in (options.source_column, options.target_column, options.chosen_weight)
    )
    first = margin or int(bool(names) and width > 2 and naming.is_index(names[0]))
    usual = naming.end_columns(names) or (first, first + 1)
    if source is None:
        source = usual[0] if usual[0] != target else usual[1]
    if target is None:
        target = usual[1] if usual[1] != source else usual[0]
    if source == target or weight in (source, target):
        raise SettingError("the source, target and weight columns must be different columns")
    padded = [*names, *[""] * (max(width, source + 1, target + 1) - len(names))]
    others = [place for place in range(first, width) if place not in (source, target)]
    if weight is None and (likely := likely_weight([padded[place] for place in others], options)) is not None:
        weight = others[likely]
    return Columns(padded, source, target, weight)


def _place(column: str, names: Sequence[str], width: int) -> int:
    if column.isdecimal():
        if not 1 <= int(column) <= width:
            raise InputError(f"there is no column {column}: its columns are numbered from 1 to {width}")
        return int(column) - 1
    if (place := naming.find_column(names, column)) is None:
        known = f"its columns are {listing(names)}" if names else "it has no header"
        raise InputError(f"no column is named {excerpt(column)}: {known}")
    return place


class Ends:
    """The top of the columns that may hold ends, as text. The first two are those that would be taken."""

    def __init__(self, column: Callable[[int], pl.Series], columns: Columns) -> None:
        others = [place for place in range(columns.source, len(columns.names)) if place != columns.target]
        self.columns, self.places = columns, [columns.source, columns.target, *others[1 : _END_COLUMNS - 1]]
        self.cells = [column(place) for place in self.places]
        self.ids = [cells.drop_nulls().unique() for cells in self.cells]
        self.shared = cache(self._count_shared)
        self.numbers = [ids.cast(pl.Float64, strict=False) for ids in self.ids]

    def _count_shared(self, one: int, other: int) -> int:
        return int(self.ids[one].is_in(self.ids[other].implode()).sum())

    def overlap(self, one: int, other: int) -> float:
        shared = self.shared(one, other)
        return shared / max(1, len(self.ids[one]) + len(self.ids[other]) - shared)

    def is_text(self, place: int) -> bool:
        return self.numbers[place].has_nulls()


def why_no_edges(ends: Ends) -> str | None:
    """Ends are ids: not amounts, dates, one word throughout, or each other's names."""
    names, sizes = [ends.columns.names[place] for place in ends.places], list(map(len, ends.ids))
    are_apart, has_amounts = not ends.shared(0, 1), len(sizes) > 2 and not ends.is_text(2)
    for end in (1, 0):
        has_fractions = are_apart and not ends.is_text(end) and (ends.numbers[end] % 1 > 0).any()
        has_dates = sizes[end] and ends.ids[end].str.contains(_DATE).all()
        is_constant = end and are_apart and sizes[1] == 1 < sizes[0] and not has_amounts
        is_kind = is_constant and names[end] and not naming.names_nodes(names[end])
        if has_fractions or has_dates or is_kind or naming.is_no_end(names[end], len(ends.columns.names)):
            return f"column {ends.columns.called(ends.places[end])} does not look like nodes"
    pairs = pl.DataFrame({"source": ends.cells[0], "target": ends.cells[1]}).n_unique()
    repeat = are_apart and len(sizes) > 2 and 2 < sizes[0] == sizes[1] == pairs < 0.7 * len(ends.cells[0])
    if repeat or naming.are_id_and_name(*names[:2]):
        return "its first two columns go together, like an id and its name"
    return None


def other_ends(ends: Ends) -> tuple[int, int] | None:
    """Two other columns that share more ids. A tree's ends share few, and its counts may look like its ids."""
    sizes, rows = list(map(len, ends.ids)), len(ends.cells[0])
    is_tree = sizes[0] + sizes[1] - ends.shared(0, 1) == rows + 1
    is_index = naming.are_numbered(ends.cells[0][:_COUNTED_ROWS].fill_null("").to_list())

    def is_rival(one: int, other: int) -> bool:
        """Columns of a few categories share values too, and so do ratings and users."""
        is_triple = (one, other) == (0, 2) and rows > 2 and 2 * sizes[1] <= sizes[2]
        stands_out = ends.overlap(one, other) > max(0.25, (1 if is_index and one else 2) * ends.overlap(0, 1))
        if ends.cells[other].has_nulls():
            return False
        if ends.is_text(other):
            has_verb = is_triple and ends.is_text(1) and not ends.shared(0, 1)
            return has_verb or (stands_out and (one < 2 or 2 * sizes[one] > min(sizes[:2])))
        is_near = other == 2 and (one == 1 or is_triple or ends.is_text(1))
        return stands_out and is_near and not is_tree and ends.shared(one, other) >= _LEAST_SHARED

    pairs = [pair for pair in itertools.combinations(range(len(sizes)), 2) if pair[1] > 1 and is_rival(*pair)]
    best = max(pairs, key=lambda pair: ends.shared(*pair), default=None)
    return best and (ends.places[best[0]], ends.places[best[1]])
