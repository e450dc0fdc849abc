"""Write a table about nodes."""

import polars as pl

from netdim.io.output import Destination, check_destination, replacing

TABLE_SUFFIXES = (".csv", ".tsv", ".parquet")
FORMULA = r"^'*(?:[=@\t\r]|[+-].*[^0-9.])"
"""Text that a spreadsheet would run. It is written behind an apostrophe, which our readers take off."""


def write_table(table: pl.DataFrame, destination: Destination) -> None:
    suffix = check_destination(destination, TABLE_SUFFIXES).suffix.lower()
    with replacing(destination) as draft:
        if suffix == ".parquet":
            table.write_parquet(draft)
        else:
            harmless = table.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$0"))
            harmless.write_csv(draft, separator="\t" if suffix == ".tsv" else ",")
