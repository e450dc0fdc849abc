"""Which columns of a table of points are ids, which describe the points, and which are coordinates."""

import re
from collections.abc import Sequence

import numpy as np

from netdim.base.arrays import Array, Flags
from netdim.base.errors import InputError
from netdim.core.ids import id_array
from netdim.core.matching import are_row_numbers
from netdim.io.graphs.points.graph import PointTable
from netdim.io.graphs.records import attribute_array
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables.names import is_id, is_index
from netdim.io.tables.node_columns import describes, id_columns, names_labels, value_columns
from netdim.io.tables.node_table import NodeTable
from netdim.io.tables.node_text import LEAST_ROWS_TO_TELL

_DOMINANT_SHARE = 0.99


def as_points(table: NodeTable) -> PointTable:
    names, notes = table.names, list(table.notes)
    places = [p for p in value_columns(table, None) if table.holds_numbers(p) and not describes(names[p])]
    if len(nested := [place for place in places if table.holds_vectors(place)]) > 1:
        raise InputError(f"several columns hold vectors: {listing([names[p] for p in nested])}. Keep one")
    if not (places := nested or _own_axes(names, places) or places):
        raise InputError("no column holds coordinates, which must be numbers")
    values = table.matrix(places, "coordinate")
    if not nested:
        kept = ~_are_codes(values, [names[place] for place in places], table.has_header)
        if _counts_rows(values, names[places[0]]):
            kept[0] = False
            notes.append("the first column taken as the rows' ids")
        values, places = values if kept.all() else values[:, kept], np.compress(kept, places).tolist()
    if _ends_in_total(values):
        raise InputError("its last row is the total of the others. Delete it")
    ids = _id_column(table, set(places))
    others = sorted({*value_columns(table, ids)} - {*places})
    attributes = {names[place]: attribute_array(table.values(place)) for place in others}
    notes += [f"kept as attributes: {listing(list(attributes))}"] * bool(attributes)
    if table.has_header and len(places) > 1:
        notes += _dominance(values, [names[place] for place in places])
    return PointTable(values, None if ids is None else _ids(table, ids), attributes, notes)


def _own_axes(names: Sequence[str], places: Sequence[int]) -> list[int]:
    """In a table like netdim's own, `x1`, `x2`, … are the coordinates, and a radius or a weight is none."""
    axes = [place for place in places if re.fullmatch("x[0-9]+", names[place])]
    are_others_plain = not any(names[place][-1:].isdigit() for place in {*places} - {*axes})
    return axes if "x1" in names and {"node", "radius"} & {*names} and are_others_plain else []


def _id_column(table: NodeTable, coordinates: set[int]) -> int | None:
    """Points need no ids, so a column with a repeat or a gap is passed over."""
    names = table.names
    places = sorted(
        id_columns(table, coordinates), key=lambda place: (not is_id(names[place]), is_index(names[place]))
    )
    for place in places:
        column = table.columns[place]
        is_measure = place in coordinates or (table.holds_numbers(place) and names_labels(names[place]))
        if not (is_measure or column.dtype.is_temporal() or column.has_nulls()) and column.is_unique().all():
            return place
    return None


def _ids(table: NodeTable, place: int) -> Array:
    """NumPy's `savetxt` spells the id 7 as 7.000e+00."""
    ids = table.ids(place)
    whole = id_array(table.values(place)) if not table.has_header and ids.dtype == object else ids
    return ids if whole.dtype == object else whole


def _counts_rows(values: Array, name: str) -> bool:
    """The first column counts up or, unless it is named like an axis, is alone in being whole and never repeats."""
    first = values[:, 0]
    if values.shape[1] < 2 or len(values) < LEAST_ROWS_TO_TELL or not _whole(first):
        return False
    is_axis = re.fullmatch("x?[0-9]+|x", name)
    stands_out = not is_axis and not _whole(values[:, 1]) and len(np.unique(first)) == len(first)
    return stands_out or are_row_numbers(first.astype(np.int64))


def _are_codes(values: Array, names: Sequence[str], has_header: bool) -> Flags:
    """Beside as many columns of fractions, a few whole numbers that count from −1, 0 or 1 stand for classes.

    A column that is named like one of those others, as `x2` is like `x1`, or like an axis, is a coordinate.
    """
    whole, codes = _whole(values), np.zeros(len(names), np.bool_)
    stems = [re.sub("[0-9]+", "0", re.sub(r"(?i)(?<![a-z])[xyz]$", "x", name)) for name in names]
    measured = {stem for stem, is_whole in zip(stems, whole, strict=True) if not is_whole}
    for place in np.flatnonzero(whole).tolist() if measured else ():
        distinct = np.unique(values[:, place])
        are_few = 1 < len(distinct) <= len(values) / LEAST_ROWS_TO_TELL
        if are_few and not has_header and place == len(names) - 1 and whole.sum() == 1:
            raise InputError(
                "its last column holds a few whole numbers, unlike the others. "
                "Add a header that names it `label` if it is one, or like `x1` if it is a coordinate"
            )
        are_numbered = distinct[0] in (-1, 0, 1) and np.ptp(distinct) < len(distinct)
        codes[place] = are_few and are_numbered and stems[place] not in measured
    return codes if codes.sum() <= (~whole).sum() else np.zeros_like(codes)


def _ends_in_total(values: Array) -> bool:
    with np.errstate(all="ignore"):
        is_total = np.allclose(values[:-1].sum(axis=0), values[-1], rtol=1e-3, atol=0)
    return bool(len(values) > LEAST_ROWS_TO_TELL and is_total and np.count_nonzero(values[-1]) > 1)


def _whole(values: Array) -> Array:
    return np.asarray((values == np.round(values)).all(axis=0))


def _dominance(values: Array, names: Sequence[str]) -> list[str]:
    with np.errstate(all="ignore"):
        variances = values.var(axis=0)
    if not variances.max() > _DOMINANT_SHARE * variances.sum():
        return []
    return [
        f"{excerpt(names[variances.argmax()])} all but decides the distances, so scale the columns if units differ"
    ]
