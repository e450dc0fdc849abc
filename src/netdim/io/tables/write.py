"""Write a table about nodes."""

import io
from collections.abc import Collection, Iterable
from typing import Any

import polars as pl

from netdim.base.errors import InputError
from netdim.base.forks import check_polars
from netdim.base.output import Destination, check_destination, replacing
from netdim.io.sources.text import excerpt

TABLE_SUFFIXES = (".csv", ".tsv", ".parquet")
STREAM_SUFFIXES = (".csv", ".tsv", ".txt")
_FORMULA = r"^'*(?:[=@\t\r]|[+-].*[^0-9.])"
"""Text that a spreadsheet would run. It is written behind an apostrophe, which our readers take off."""


def write_table(
    table: pl.DataFrame, destination: Destination, verbatim: Collection[str] = (), **style: Any
) -> None:
    """The `verbatim` columns are the user's own cells, and are not guarded against formulas.

    `style` holds settings of polars' `write_csv`.
    """
    check_polars()
    if check_destination(destination, TABLE_SUFFIXES).suffix.lower() != ".parquet":
        stream_table([table], destination, verbatim, **style)
        return
    packed = io.BytesIO()  # Writing to a file itself, polars would report a full disk as an error of its own.
    table.write_parquet(packed)
    with replacing(destination) as draft:
        draft.write_bytes(packed.getbuffer())


def stream_table(
    parts: Iterable[pl.DataFrame], destination: Destination, verbatim: Collection[str] = (), **style: Any
) -> None:
    separator = "," if check_destination(destination, STREAM_SUFFIXES).suffix.lower() == ".csv" else "\t"
    style.setdefault("separator", separator)
    with replacing(destination) as draft, draft.open("wb") as file:
        for index, part in enumerate(parts):
            harmless = part.with_columns(pl.col(pl.String).exclude(verbatim).str.replace(_FORMULA, "'$0"))
            harmless.write_csv(file, include_header=not index, **style)


def as_written(ids: pl.Series) -> pl.Series:
    """Text ids without the apostrophe that `write_table` puts before a formula."""
    return ids.str.strip_prefix("'").zip_with(ids.str.contains(_FORMULA), ids)


def refuse_ids(names: pl.Series, pattern: str, holder: str, cure: str = "Write .mtx") -> None:
    """Refuse to write ids that match `pattern`."""
    check_polars()
    text = names.cast(pl.String)
    if len(unfit := text.filter(text.str.contains(pattern))):
        raise InputError(f"{holder} cannot hold the id {excerpt(unfit[0])}. {cure}")
