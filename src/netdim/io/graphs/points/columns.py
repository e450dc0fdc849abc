"""Which columns of a table of points are ids, which describe the points, and which are coordinates."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing
from netdim.io.graphs.points.graph import PointTable
from netdim.io.graphs.records import attribute_array
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables.names import LABELS, is_id, is_index, simplified, words

_LABELS = (*LABELS, "labels", "cluster", "type", "digit")
_LEAST_ROWS_TO_TELL = 10
_DOMINANT_SHARE = 0.99


def describes(name: str) -> bool:
    """Whether a column so named is no coordinate, even if it holds numbers."""
    is_about = is_id(name) or words(name)[-1:] in (["id"], ["name"], ["label"]) or simplified(name) in _LABELS
    return is_about or bool(name and is_index(name))


def as_points(
    values: Array, names: Sequence[str], others: Sequence[pl.Series], notes: Sequence[str]
) -> PointTable:
    """`values` are the columns that may be coordinates, with `names` if there is a header. `others` are the rest."""
    if not len(values):
        raise InputError("it has no rows")
    if not values.shape[1]:
        raise InputError("no column holds coordinates, which must be numbers")
    # A column that is called an id comes first, and a frame's row numbers last.
    ranked = sorted(others, key=lambda column: (not is_id(column.name), is_index(column.name)))
    id_column = next(filter(_may_be_ids, ranked), None)
    if id_column is not None and ranked[0] is not id_column and is_id(ranked[0].name):
        id_column = None
    ids = None if id_column is None else id_column.to_numpy()
    if _counts_rows(values, names[0] if names else ""):
        ids = values[:, 0].astype(np.int64) if ids is None else ids
        values, names, notes = (
            values[:, 1:],
            names[1:],
            [*notes, "the first column taken as the rows' ids"],
        )
    if not names and _ends_in_labels(values):
        raise InputError(
            "its last column holds a few whole numbers, unlike the others. "
            "Add a header that names it `label` if it is one, or like `x1` if it is a coordinate"
        )
    if _ends_in_total(values):
        raise InputError("its last row is the total of the others. Delete it")
    attributes = {
        column.name: attribute_array(column.to_list())
        for column in others
        if column is not id_column and not is_index(column.name)
    }
    notes = [*notes, *([f"kept as attributes: {listing(list(attributes))}"] if attributes else [])]
    return PointTable(values, ids, attributes, notes + _dominance(values, names))


def _may_be_ids(column: pl.Series) -> bool:
    is_plain = column.dtype == pl.String or column.dtype.is_integer()
    if (
        is_plain
        and simplified(column.name) in _LABELS
        and not column.cast(pl.Float64, strict=False).has_nulls()
    ):
        return False
    return is_plain and not column.has_nulls() and column.n_unique() == len(column)


def _counts_rows(values: Array, name: str) -> bool:
    """The first column counts up or, unless it is named like an axis, is alone in being whole and never repeats."""
    first = values[:, 0]
    if values.shape[1] < 2 or len(values) < _LEAST_ROWS_TO_TELL or not _whole(first):
        return False
    stands_out = (
        not re.fullmatch("x?[0-9]+|x", name)
        and not _whole(values[:, 1])
        and len(np.unique(first)) == len(first)
    )
    return stands_out or (first[0] in (0, 1) and bool((np.diff(first) == 1).all()))


def _ends_in_labels(values: Array) -> bool:
    last = values[:, -1]
    stands_out = values.shape[1] > 1 and _whole(last) and not _whole(values[:, :-1]).any()
    return bool(stands_out) and 1 < len(np.unique(last)) <= len(last) / _LEAST_ROWS_TO_TELL


def _ends_in_total(values: Array) -> bool:
    with np.errstate(all="ignore"):
        is_total = np.allclose(values[:-1].sum(axis=0), values[-1], rtol=1e-3, atol=0)
    return bool(len(values) > _LEAST_ROWS_TO_TELL and is_total and np.count_nonzero(values[-1]) > 1)


def _whole(values: Array) -> Array:
    return np.asarray((values == np.round(values)).all(axis=0))


def _dominance(values: Array, names: Sequence[str]) -> list[str]:
    with np.errstate(all="ignore"):
        variances = values.var(axis=0)
    if not names or len(names) < 2 or not variances.max() > _DOMINANT_SHARE * variances.sum():
        return []
    return [
        f"{excerpt(names[variances.argmax()])} all but decides the distances, so scale the columns if units differ"
    ]


def from_frame(frame: pl.DataFrame) -> PointTable:
    """A column of lists holds a vector in each cell."""
    frame = frame.with_columns(_as_lists(column) for column in frame if holds_lists(column))
    nested = [column for column in frame if column.dtype.is_nested()]
    plain = [column for column in frame if not column.dtype.is_nested()]
    if len(nested) > 1:
        raise InputError(
            f"several columns hold vectors: {listing([column.name for column in nested])}. Keep one"
        )
    if nested:
        return as_points(_stacked(nested[0]), [nested[0].name] * len(nested[0][0]), plain, [])
    numeric = [column for column in plain if _is_coordinate(column)]
    others = [column for column in plain if not _is_coordinate(column)]
    values = (
        np.array([column.cast(pl.Float64).to_numpy() for column in numeric])
        .reshape(len(numeric), len(frame))
        .T
    )
    return as_points(values, [column.name for column in numeric], others, [])


def holds_lists(column: pl.Series) -> bool:
    """As text, which is how pandas saves a column of vectors."""
    return column.dtype == pl.String and bool(
        column.head(1).str.contains(r"^\[\s*-?[0-9.][^\]]*[\s,][^\]]*\]$").any()
    )


def _as_lists(column: pl.Series) -> pl.Series:
    with refusing(f"the vectors in {excerpt(column.name)} are cut short, or are not numbers"):
        return column.str.extract_all(r"[^\s,\[\]]+").cast(pl.List(pl.Float64))


def _is_coordinate(column: pl.Series) -> bool:
    if describes(column.name):
        return False
    if column.dtype == pl.String:
        numbers = column.cast(pl.Float64, strict=False)
        if 2 * numbers.null_count() < len(column) and numbers.has_nulls():
            row = numbers.is_null().arg_true()[0]
            raise InputError(
                f"in the column {excerpt(column.name)}, row {row + 1:,} is not a number, and most are"
            )
        return not numbers.has_nulls()
    return column.dtype.is_numeric() or column.dtype == pl.Boolean


def _stacked(column: pl.Series) -> Array:
    rows = column.to_list()
    if not rows or any(not isinstance(row, list) or len(row) != len(rows[0]) for row in rows):
        raise InputError(f"the vectors in {excerpt(column.name)} are missing or differ in length")
    return np.array(rows, np.float64)
