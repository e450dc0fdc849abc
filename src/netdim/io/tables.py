"""Write a table about nodes."""

import polars as pl

from netdim.io.output import Destination, check_destination, replacing

TABLE_SUFFIXES = (".csv", ".tsv", ".parquet")
_FORMULA = r"^'*(?:[=@\t\r]|[+-].*[^0-9.])"
"""Text that a spreadsheet would run. It is written behind an apostrophe, which our readers take off."""


def write_table(table: pl.DataFrame, destination: Destination) -> None:
    suffix = check_destination(destination, TABLE_SUFFIXES).suffix.lower()
    with replacing(destination) as draft:
        if suffix == ".parquet":
            table.write_parquet(draft)
        else:
            harmless = table.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$0"))
            harmless.write_csv(draft, separator="\t" if suffix == ".tsv" else ",")


def as_written(ids: pl.Series) -> pl.Series:
    """Text ids without the apostrophe that `write_table` puts before a formula."""
    return ids.str.strip_prefix("'").zip_with(ids.str.contains(_FORMULA), ids)
