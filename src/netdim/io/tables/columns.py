"""From columns of text to ids and numbers."""

import re
from collections.abc import Iterable, Sequence

import polars as pl

from netdim.base.arrays import Nodes
from netdim.io.tables.rows import Rows

WHOLE = r"^[+-]?[0-9]+(?:\.0*|(?:\.[0-9]+)?[eE]\+[0-9]+)?$"
"""A whole number, also as a spreadsheet or NumPy's `savetxt` spells it."""
DECIMAL = r"^(?:0|-?[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE]\+[0-9]+)?$"
MISSING = (
    *("", "na", "n/a", "nan", "null", "none", "nil", "<na>", "#n/a", "#ref!", "#value!", "\\n"),
    *("?", "-", "--", ".", "missing", "unknown", "undefined"),
)
"""How programs and people mark a missing value, in lower case."""
MARKS = dict.fromkeys((*MISSING, "false"), "0") | dict.fromkeys(("x", "true"), "1")
"""What stands for a number in a matrix."""

_NUMBER = re.compile(r"[+−-]?(?:(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?|[iI]nf)")
_INTEGER = re.compile("0|-?[1-9][0-9]{0,999}")
_FRACTION = re.compile(r"[+-]?(?:[0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE][+-]))(?:[eE][+-]?[0-9]+)?")
_AMBIGUOUS = "that may be a decimal or be grouped in thousands. Write the column with decimal points only"
_GROUPED = r"^[+-]?[1-9][0-9]{0,2},[0-9]{3}$"


def is_whole(cell: str) -> bool:
    return re.match(WHOLE, cell) is not None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def compact_ids(cells: pl.Series) -> pl.Series:
    """Integers if each cell is exactly how its integer prints (so not `007` or `+7`), and else the text."""
    integers = cells.cast(pl.Int64, strict=False)
    if integers.has_nulls():
        return cells
    # Signs and zeros sort before "1", and only they can start another spelling of an integer.
    unusual = cells < "1"
    if unusual.any() and (integers.filter(unusual).cast(pl.String) != cells.filter(unusual)).any():
        return cells
    narrow = integers.cast(pl.Int32, strict=False)
    return integers if narrow.has_nulls() else narrow


def join_ids(pieces: Sequence[pl.Series], decimals: bool = True) -> pl.Series:
    """One column from the `compact_ids` of its blocks. With `decimals`, `1.0` and `1e+05` are integers."""
    kinds = {piece.dtype for piece in pieces if len(piece)}
    kind = pl.String if pl.String in kinds else pl.Int64 if pl.Int64 in kinds else pl.Int32
    column = pl.concat([piece.cast(kind) for piece in pieces], rechunk=False)
    if decimals and kind == pl.String and is_whole(column[0]) and column.str.contains(DECIMAL).all():
        values = column.cast(pl.Float64)
        if ((values == values.floor()) & (values.abs() < 2**53)).all():
            return values.cast(pl.Int64)
    return column


def numbers(rows: Rows, index: int, what: str, decimal_comma: bool = False) -> pl.Series:
    """A column as floats. Unless `decimal_comma` is known, `1,234` could be either and is refused."""
    cells = rows.column(index)
    values = cells.cast(pl.Float64, strict=False)
    if decimal_comma:
        rows.refuse(cells.str.contains(_GROUPED.replace(",[0-9]", r"\.[0-9]")), f"has a {what} {_AMBIGUOUS}")
    if values.has_nulls():
        rows.refuse(cells.fill_null("") == "", f"has no {what}")
        if not decimal_comma:
            rows.refuse(cells.str.contains(_GROUPED), f"has a {what} {_AMBIGUOUS}")
        values = (
            cells.str.replace(",", ".", literal=True).str.replace("−", "-").cast(pl.Float64, strict=False)
        )
    rows.refuse(values.fill_nan(None).is_null(), f"has a {what} that is not a number")
    return values


def shows_decimal_comma(cells: Iterable[str]) -> bool:
    """Whether some number has a comma that cannot be grouping thousands."""
    return any("," in cell and is_number(cell) and not re.match(_GROUPED, cell) for cell in cells)


def whole_numbers(rows: Rows, index: int, low: int, high: int) -> Nodes:
    """A column of node numbers from `low` to `high`, as positions from 0."""
    values = rows.column(index).cast(pl.Int64, strict=False)
    rows.refuse(values.is_null(), f"has no whole number in field {index + 1}")
    rows.refuse((values < low) | (values > high), f"names a node outside the declared {low} to {high:,}")
    return (values - low).cast(pl.Int32).to_numpy()


def typed_value(cell: str) -> int | float | str:
    """An integer or a float if `cell` is spelled as one. `007` stays text."""
    if _INTEGER.fullmatch(cell):
        return int(cell)
    return float(cell) if _FRACTION.fullmatch(cell) else cell
