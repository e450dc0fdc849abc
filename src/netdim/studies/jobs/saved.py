"""A table of finished work, as netdim wrote it or as pandas, R or a spreadsheet has saved it since."""

import codecs
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from netdim.base.errors import InputError, refusing
from netdim.base.forks import check_polars
from netdim.io.sources.text import as_utf8, excerpt
from netdim.io.tables.write import as_written

_MISSING = ("", "NA", "NaN", "nan", "<NA>", "#N/A")
_CURE = "Put it right, or choose another name"


def read_saved(
    path: Path, schema: pl.Schema, key: str, optional: Mapping[str, Any]
) -> tuple[pl.DataFrame, dict[str, Any]]:
    """The table, and the style in which `write_table` writes it as it was saved.

    Columns beyond the `schema` stay as they are. An absent `optional` one gets its value in rows with a `key`.
    """
    check_polars()
    with refusing(
        f"it exists, and cannot be read to resume from. {_CURE}", lambda text: text.partition("\n")[0]
    ):
        data = path.read_bytes()
        table, style = (
            (pl.read_parquet(data), {}) if path.suffix.lower() == ".parquet" else _cells(data, schema)
        )
        keyed = pl.col(key).is_not_null() if key in table else False
        absent = {name: value for name, value in optional.items() if name not in table}
        table = table.with_columns(**{name: pl.when(keyed).then(pl.lit(absent[name])) for name in absent})
        if missing := [name for name in schema if name not in table.columns]:
            raise InputError(
                f"it exists, and is not a table of this command: it has no column {missing[0]!r}. {_CURE}"
            )
        return table.with_columns(_typed(table[name], kind) for name, kind in schema.items()), style


def _cells(data: bytes, schema: pl.Schema) -> tuple[pl.DataFrame, dict[str, Any]]:
    text = as_utf8(data, None, "saving as UTF-8")
    separator = max(",;\t", key=lambda mark: text.partition(b"\n")[0].count(mark.encode()))
    cells = pl.read_csv(text, separator=separator, infer_schema=False)
    decimals = (column for column in cells if schema.get(column.name) == pl.Float64)
    style = {
        "separator": separator,
        "decimal_comma": any(column.str.contains(",").any() for column in decimals),
        "include_bom": data.startswith(codecs.BOM_UTF8),
    }
    return cells.with_columns(
        as_written(column).replace(_MISSING, None) for column in cells if column.name in schema
    ), style


def _typed(column: pl.Series, kind: Any) -> pl.Series:
    """pandas writes 2.0 for 2 in a column with gaps, and some spreadsheets write 0,5 for 0.5."""
    if column.dtype != pl.String or kind == pl.String:
        return (column.fill_nan(None) if column.dtype.is_float() else column).cast(kind)
    text = column.str.replace(",", ".", literal=True)
    values = (text.str.replace(r"\.0+$", "") if kind.is_integer() else text).cast(kind, strict=False)
    if len(unfit := column.filter(values.is_null() & column.is_not_null())):
        number = "a whole number" if kind.is_integer() else "a number"
        raise InputError(
            f"its column {column.name!r} has {excerpt(unfit[0])}, which is not {number}. {_CURE}"
        )
    return values
