"""Which columns of a table hold the ends of its edges, and signs that they hold something else."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from netdim.base.errors import InputError, SettingError, setting
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.weights import ignored_note, likely_weight
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables import names as naming
from netdim.io.tables.columns import DECIMAL, MISSING, WHOLE
from netdim.io.tables.options import AS_POINTS, ReadOptions

CHECKED_COLUMNS = 6

_LEAST_SHARED_NUMBERS = 8  # Fewer may meet by chance, as ratings and users do.
_COUNTED_ROWS = 200
_LEAST_INTEGERS = 10  # Among fewer, one odd id does not stand out.
_SENTINELS = (-1, -9, -99, -999, -9999)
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
    place = (
        names.index(column) if column in names else naming.named_column(names, [naming.simplified(column)])
    )
    if place is None:
        known = f"its columns are {listing(names)}" if names else "it has no header"
        raise InputError(f"no column is named {excerpt(column)}: {known}")
    return place


def check_ends(opening: Sequence[pl.Series], columns: Columns) -> None:
    """`opening` is the top of the columns from the source on, as text. Ends share values, and are only ids."""
    names, values = columns.names[columns.source :], [column.drop_nulls().unique() for column in opening]
    numbers, sizes = [column.cast(pl.Float64, strict=False) for column in values], list(map(len, values))
    pairs = itertools.combinations(range(len(values)), 2)
    shared = {(i, j): int(values[i].is_in(values[j].implode()).sum()) for i, j in pairs}
    overlaps = {(i, j): count / max(1, sizes[i] + sizes[j] - count) for (i, j), count in shared.items()}

    counts_rows = naming.are_numbered(opening[0][:_COUNTED_ROWS].fill_null("").to_list())

    def is_rival(i: int, j: int) -> bool:
        """Columns of a few categories share values too, and so do ratings and users."""
        is_relation = (i, j) == (0, 2) and len(opening[0]) > 2 and 2 * sizes[1] <= sizes[2]
        stands_out = overlaps[i, j] > max(0.25, (1 if counts_rows and i else 2) * overlaps[0, 1])
        if numbers[j].has_nulls():
            is_triple = is_relation and numbers[1].has_nulls() and not shared[0, 1]
            return is_triple or (stands_out and (i < 2 or 2 * sizes[i] > min(sizes[:2])))
        is_near = j == 2 and (i == 1 or is_relation or numbers[1].has_nulls())
        return stands_out and is_near and shared[i, j] >= _LEAST_SHARED_NUMBERS

    # Rounded coordinates share values as ends do, but ends are rarely negative, and share none with a weight.
    fractions = [not column.has_nulls() and bool((column % 1 > 0).any()) for column in numbers]
    is_signed = all(fractions[:2]) and any((column < 0).any() for column in numbers[:2])
    has_third = fractions[:3] == [True] * 3 and (shared[0, 2] or shared[1, 2])
    cause = "they look like coordinates" if is_signed or has_third else None
    for end in (1, 0):
        has_fractions = fractions[end] and not shared[0, 1]
        has_dates = sizes[end] and values[end].str.contains(_DATE).all()
        is_constant = (
            end
            and sizes[end] == 1 < sizes[0]
            and names[end]
            and not (shared[0, 1] or naming.names_nodes(names[end]))
        )
        if has_fractions or has_dates or is_constant or naming.is_no_end(names[end], len(names)):
            cause = f"column {columns.called(columns.source + end)} does not look like nodes"
    are_matched = (
        not shared[0, 1]
        and sizes[0] == sizes[1] == pl.DataFrame({"u": opening[0], "v": opening[1]}).n_unique()
    )
    repeat = len(sizes) > 2 and 2 < sizes[0] < 0.7 * len(opening[0])
    if (are_matched and repeat) or naming.are_id_and_name(*names[:2]):
        cause = "they go together, like an id and its name"
    if len(opening[0]) > 2 and len(sizes) > 3 and all(_is_sparse(column) for column in opening[1:4]):
        cause = "it looks like an adjacency matrix with a stray cell or column"
    rival = max(
        (pair for pair in shared if pair[1] > 1 and is_rival(*pair)), key=shared.__getitem__, default=None
    )
    if cause or rival:
        likely, usual = (_naming_ends(pair, columns.source) for pair in (rival, (0, 1)))
        likely += f" (or {setting('format', 'sif')})" * (rival == (0, 2) and not any(names))
        raise InputError(
            f"its first two columns may not be the ends of its edges: {cause or 'others share more values'}. "
            f"Pass {likely}, or if they are, {usual}"
            + f". {AS_POINTS}"
            * (sum(fractions) > 1 or len(fractions) > 4)
        )


def _is_sparse(column: pl.Series) -> bool:
    values = column.cast(pl.Float64, strict=False)
    return 2 * (values == 0).sum() > len(column) or bool(values.is_in([0.0, 1.0]).fill_null(False).all())


def _naming_ends(pair: tuple[int, int] | None, first: int) -> str:
    source, target = (first + end + 1 for end in pair) if pair else ("", "")
    return f"{setting('source_column', source)} {setting('target_column', target)}"


def check_ids(edges: Edges, cure: str) -> None:
    """What would pass for a node: a missing value among integers, a total, or a list of ids."""
    ids, cause = np.asarray(edges.ids), None
    if ids.dtype != object and len(ids) > _LEAST_INTEGERS and ids[0] in _SENTINELS and ids[1] >= 0:
        cause = f"its only negative id, {ids[0]}, may mark a missing value. Delete such rows"
    # Ids of different types are ordered apart, so the first and the last speak for all.
    elif len(ids) > 1 and isinstance(ids[0], str) and isinstance(ids[-1], str):
        text = pl.Series(ids.tolist(), dtype=pl.String)
        cause = _stray_text(text, edges) or _listed_nodes(text, edges)
    if cause:
        raise InputError(f"{cause}, or to take each cell as a node, pass {cure}")


def _stray_text(ids: pl.Series, edges: Edges) -> str | None:
    if not (is_integer := ids.str.contains(DECIMAL)).any():
        return None
    ends, is_word = np.stack([edges.sources, edges.targets]), ~ids.str.contains(WHOLE).to_numpy()
    rows = np.flatnonzero(is_word[ends].any(axis=0)).tolist()
    is_only_word = is_word.sum() == 1 and len(rows) > 1 and len(ids) > _LEAST_INTEGERS
    is_mark = is_word if is_only_word else ids.str.to_lowercase().is_in(MISSING).to_numpy()
    integers, marks = is_integer.to_numpy()[ends], is_mark[ends]
    numeric = integers.any(axis=1) | marks.all(axis=1)
    last = ends.shape[1] - 1
    if marks[numeric].any() and (integers | marks)[numeric].all():
        row = int(marks[numeric].any(axis=0).argmax())
        cause = "row {:,} ({}) seems to have a missing value among integer ids. Delete such rows"
    elif last >= _LEAST_INTEGERS and rows in ([0], [last]) and is_word[ends[0, rows[0]]]:
        row, cause = (
            rows[0],
            f"its {'last' if rows[0] else 'first'} row ({{1}}) alone has text for an id. Delete it",
        )
    elif ids[int(ends[0, last])].lower() in ("total", "sum") and integers[1, last] and not integers[1, 0]:
        row, cause = last, "its last row ({1}) seems to be a total. Delete it"
    else:
        return None
    return cause.format(row + 1, excerpt(" ".join(ids.gather(ends[:, row]))))


def _listed_nodes(ids: pl.Series, edges: Edges) -> str | None:
    """Where each node has one row, whose second cell falls into other nodes, or into any number of parts."""
    if len(edges.sources) < 3 or np.bincount(edges.sources).max() > 1:
        return None
    cells = ids.gather(edges.targets)
    is_marked = cells.str.contains("[,;|]").any()
    parts = cells.str.extract_all(r"[^,;|\s\['][^,;|\]']*" if is_marked else r"\S+")
    sizes = parts.list.len()
    are_nodes = parts.filter(sizes > 1).explode().is_in(ids.gather(edges.sources).implode())
    vary = is_marked and 4 * (sizes > 2).sum() > len(cells) and sizes.n_unique() > 2
    if 4 * (sizes > 1).sum() > len(cells) and (2 * are_nodes.sum() > len(are_nodes) or vary):
        example = excerpt(cells.filter(sizes > 1)[0])
        return f"cells such as {example} list several nodes. Give each edge a row of its own"
    return None
