"""Workbooks and Parquet files as the text tables that they would be saved as."""

import csv
import io
import warnings
from typing import Any

import polars as pl

from netdim.base.errors import InputError, refusing, setting
from netdim.io.sources.limits import check_expansion
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, excerpt, listing
from netdim.io.tables.names import simplified

EDGE_SHEETS = ("edges", "edge", "edgelist", "links", "connections")
_NODE_SHEETS = ("nodes", "node", "vertices")


def read_whole_parquet(source: Source) -> pl.DataFrame:
    with refusing("the Parquet file is cut off or damaged", also=pl.exceptions.PanicException):
        table = pl.scan_parquet(io.BytesIO(source.data))
        check_expansion(
            table.select(pl.len()).collect().item() * len(table.collect_schema()), len(source.data)
        )
        return table.collect()


def table_text(source: Source, encoding: str | None = None) -> bytes:
    """A table about nodes as UTF-8 text, whether it came as text, as Parquet or as a workbook."""
    if source.binary_format == "xlsx":
        return sheet_text(source, _NODE_SHEETS)
    if source.binary_format == "parquet":
        with refusing("the Parquet file has columns that are not plain values"):
            return read_whole_parquet(source).write_csv(separator="\t").encode()
    return as_utf8(source.take(), encoding, cure="saving as UTF-8")


def sheet_text(source: Source, usual_names: tuple[str, ...]) -> bytes:
    """The table that saving the sheet as text would give, so that row numbers are line numbers."""
    import openpyxl

    text = io.StringIO()
    with refusing("the workbook is damaged"), warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=True)
        sheet = _choose_sheet(workbook.worksheets, source, usual_names)
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for row in sheet.iter_rows(values_only=True):
            writer.writerow(map(_cell_text, row))
            check_expansion(text.tell(), len(source.data))
    return text.getvalue().encode()


def _choose_sheet(sheets: list[Any], source: Source, usual_names: tuple[str, ...]) -> Any:
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs declare a size that leaves rows out.
    filled = [sheet for sheet in sheets if any(any(cell is not None for cell in row) for row in sheet.values)]
    if not filled:
        raise InputError("the workbook is empty")
    names = (simplified(source.member),) if source.member else usual_names
    chosen = [s for s in filled if simplified(s.title) in names or (len(filled) == 1 and not source.member)]
    if len(chosen) != 1:
        cure = f"with {setting('member')}" if usual_names is EDGE_SHEETS else "by naming it Nodes"
        raise InputError(f"choose a sheet {cure}, from: {listing([sheet.title for sheet in filled])}")
    source.notes += [f"read from the sheet {excerpt(chosen[0].title)}"] * (len(filled) > 1)
    return chosen[0]


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    return "" if cell is None else str(cell)
