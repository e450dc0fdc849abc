"""A table with a row for each node or point, from a file or a frame alike."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing
from netdim.base.forks import check_polars
from netdim.core.ids import id_array
from netdim.io.sources.text import excerpt
from netdim.io.tables.columns import MISSING, compact_ids, numbers, shows_decimal_comma
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.rows import Rows

_SAMPLE_ROWS = 200
# Also (5), $5 and 5%, which must be refused, and not pass for text.
_LIKE_NUMBER = r"^[-+−(]?[$€£]? ?[-+−]?[.,]?[0-9][0-9\s.,'’]*(e[+-]?[0-9]+)? ?[-%)€]?$"
_DATE = r"^[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{2,4}$"
_CODE = "^[+-]?(0[0-9]|[0-9]{16,}$)"  # As a number, it would lose digits.
_LIST = re.compile(r"\[\s*-?[0-9.][^\],\s]*[\s,][^\]]*\]$")  # As pandas saves a column of vectors.
_TRUTH = {"true": "1", "false": "0"}


@dataclass(frozen=True)
class NodeTable:
    columns: list[pl.Series]
    """Those of a text file are text, with null for an empty cell."""
    lines: pl.Series | None = None
    """For a text file, where each row stands."""
    has_header: bool = True
    separator: str | None = None
    decimal_comma: bool = False
    nominal: Collection[int] = ()
    """The places of a frame's index and categories, whose numbers measure nothing."""
    notes: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not self.columns or not len(self):
            raise InputError("it has no rows")

    def __len__(self) -> int:
        return len(self.columns[0])

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def refuse(self, faulty: pl.Series, cause: str) -> None:
        """Raise for the first row at fault, if there is one."""
        if faulty.any():
            row = faulty.arg_true()[0]
            where = f"row {row + 1:,}" if self.lines is None else f"line {self.lines[row]:,}"
            cells = " ".join(str(column[row]) for column in self.columns if column[row] is not None)
            raise InputError(f"{where} ({excerpt(cells)}) {cause}")

    def ids(self, place: int, gaps: bool = False) -> Array:
        """Text becomes integers where all are spelled so, unless a frame could have held those. `gaps` are left out."""
        column = self.columns[place].drop_nulls() if gaps else self.columns[place]
        self.refuse(column.is_null(), "has no id")
        if self.lines is not None:
            column = compact_ids(column)
        if column.dtype == pl.String and (column.str.len_bytes() > 18).any():
            return id_array(declared_ids(column.to_list()))
        return id_array(column.to_numpy())

    def values(self, place: int) -> list[Any]:
        """Numbers if all are spelled so or are missing. `007` is text, as is `1.10` beside `1.1`."""
        column = self.columns[place]
        if column.dtype == pl.String:
            given = column.set(_are_missing(column), None).str.replace("−", "-")
            pointed = given.str.replace(",", ".") if self.decimal_comma else given
            floats = pointed.cast(pl.Float64, strict=False)
            would_merge = floats.n_unique() < given.n_unique() and (floats % 1 > 0).any()
            if 0 < floats.count() == given.count() and not (would_merge or given.str.contains(_CODE).any()):
                column = floats
        if column.dtype.is_float():
            column = column.fill_nan(None)
            column = column.cast(pl.Int64) if ((column % 1 == 0) & (column.abs() < 2**53)).all() else column
        return column.to_list()

    def holds_vectors(self, place: int) -> bool:
        column = self.columns[place]
        return column.dtype.is_nested() or (column.dtype == pl.String and bool(_LIST.match(column[0] or "")))

    def holds_numbers(self, place: int) -> bool:
        """Whether most of its first cells are like numbers. The rest are then faults."""
        column = self.columns[place]
        if place in self.nominal:
            return False
        if column.dtype != pl.String:
            return column.dtype.is_numeric() or column.dtype == pl.Boolean or column.dtype.is_nested()
        if column[:_SAMPLE_ROWS].cast(pl.Float64, strict=False).null_count() == 0:
            return True
        cells = column.filter(~_are_missing(column))[:_SAMPLE_ROWS].str.to_lowercase().replace(_TRUTH)
        alike = cells.str.contains(_LIKE_NUMBER) & ~cells.str.contains(_DATE)
        return 2 * alike.sum() > len(cells) or self.holds_vectors(place)

    def matrix(self, places: Sequence[int], what: str, gaps: bool = False) -> Array:
        """These columns side by side. A missing value is refused or, with `gaps`, is NaN."""
        return np.vstack([self._numbers(place, what, gaps).T for place in places]).T

    def _numbers(self, place: int, what: str, gaps: bool) -> Array:
        column = self.columns[place]
        if column.dtype.is_nested():
            with refusing(f"the vectors in {excerpt(column.name)} are missing or differ in length"):
                return np.array(column.to_list(), np.float64).reshape(len(self), -1)
        values = column.cast(pl.Float64, strict=False)
        if column.dtype == pl.String and (self.decimal_comma or values.has_nulls()):
            if self.holds_vectors(place):
                with refusing(f"the vectors in {excerpt(column.name)} are cut short, or are not numbers"):
                    return np.array(column.str.extract_all(r"[^\s,\[\]]+").to_list(), np.float64)
            values = self._parsed(column, what)
        found = values.to_numpy()
        if not gaps and np.isnan(found).any():
            cause = f"has no {what} in {excerpt(column.name)}. One is missing, or the file is cut off"
            self.refuse(column.is_null(), cause)
            self.refuse(pl.Series(np.isnan(found)), f"has a {what} that is not a number")
        return found

    def _parsed(self, column: pl.Series, what: str) -> pl.Series:
        missing = _are_missing(column)
        cells = column.str.to_lowercase().replace(_TRUTH).set(missing, "0")
        lines = pl.int_range(1, len(self) + 1, eager=True) if self.lines is None else self.lines
        commas = cells.filter(cells.str.contains(",", literal=True))[:_SAMPLE_ROWS]
        rows = Rows(lines, cells.str.split("\0"), pl.DataFrame())
        return numbers(rows, 0, what, self.decimal_comma or shows_decimal_comma(commas)).set(missing, np.nan)


def _are_missing(cells: pl.Series) -> pl.Series:
    return cells.fill_null("").str.to_lowercase().is_in(MISSING)


def is_frame(thing: Any) -> bool:
    return hasattr(thing, "collect_schema") or hasattr(thing, "columns")


def frame_table(frame: Any) -> NodeTable:
    """Of polars or pandas, whose index comes first, as in the file that it would save."""
    check_polars()
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        columns = frame.lazy().collect().get_columns()
        return NodeTable([c.cast(pl.String) if c.dtype in (pl.Categorical, pl.Enum) else c for c in columns])
    index = frame.index
    index = index.map(lambda levels: " ".join(map(str, levels))) if index.nlevels > 1 else index
    named = [("" if index.name is None else index.name, index), *frame.items()]
    categories = [place for place, (_, values) in enumerate(named) if values.dtype.name == "category"]
    return NodeTable([_from_pandas(str(name), values) for name, values in named], nominal={0, *categories})


def _from_pandas(name: str, values: Any) -> pl.Series:
    if (array := np.asarray(values)).dtype != object:
        return pl.Series(name, array, nan_to_null=True)
    cells = values.to_numpy(object, na_value=None).tolist()
    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds & {list, np.ndarray} or (name and kinds == {tuple}):
        return pl.Series(name, [None if cell is None else list(cell) for cell in cells], strict=False)
    if kinds not in ({int}, {bool}, {float}):
        cells = [None if cell is None else str(cell) for cell in cells]
    return pl.Series(name, cells)
