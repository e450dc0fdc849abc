"""From a file to a table about nodes: its header, and its cells as text."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError, setting
from netdim.base.wording import counted
from netdim.io.sources.limits import check_complete
from netdim.io.sources.source import Source
from netdim.io.tables.columns import is_number, is_whole, shows_decimal_comma
from netdim.io.tables.dialect import WORD2VEC_HEAD, Head, read_head
from netdim.io.tables.header import Top, find_header
from netdim.io.tables.names import is_index
from netdim.io.tables.node_table import NodeTable, frame_table
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import BLANKS, SPACES, Dialect, Rows, comment_among, map_rows
from netdim.io.tables.sheets import read_whole_parquet, table_text
from netdim.io.tables.write import as_written

LEAST_ROWS_TO_TELL = 10


def read_table(source: Source, nodes: Array) -> NodeTable:
    """Text, a workbook or Parquet, about the graph of these `nodes`."""
    if source.binary_format == "parquet":
        return frame_table(read_whole_parquet(source))
    return text_table(table_text(source), ReadOptions(), set(map(str, nodes.tolist())))


def text_table(data: bytes, options: ReadOptions, known: Collection[str] = ()) -> NodeTable:
    """`known` are the graph's ids as text. They tell the first row from a header, and a hashtag from a comment."""
    comment = comment_among(known)
    head = read_head(data, options, comment)
    top = find_header(data, head, options, known)
    if not top.names and options.header is None:
        top = _with_numeric_header(top, head, known)
    table = _split(data, top, Dialect(head.separator, options.comment(comment)))
    # Netzschleuder's `# index, id, name` is no frame's index before the ids: its edges use the first column.
    if top.names and is_index(table.names[0]) and any(line.stop == top.start for line in head.comments):
        return replace(table, columns=[table.columns[0].alias("node"), *table.columns[1:]])
    return table


def word2vec_table(data: bytes, is_likely: bool) -> NodeTable | None:
    """None for other text. Unless the format `is_likely`, two numbers may as well be a row or, with a tab, names."""
    if not (size := WORD2VEC_HEAD.match(data)):
        return None
    count, width, start, cells = int(size[1]), int(size[2]), size.start(3), len(size[3].split())
    if not ((cells > 2 or width == 1) if is_likely else cells == width + 1 > 2 and b"\t" not in data[:start]):
        return None
    if not 0 < width < len(data):
        raise InputError(f"its first line declares {width:,} dimensions, and no row has that many")
    names = ["node", *(f"x{axis + 1}" for axis in range(width))]
    table = _split(data, Top(names, start, [names], []), Dialect(SPACES, None))
    check_complete("its first line", count, len(table), "vectors")
    return table


def _with_numeric_header(top: Top, head: Head, known: Collection[str]) -> Top:
    """Columns may be named by rising numbers, such as wavelengths. Two signs make a header, and one a doubt."""
    first, *rest = top.sample
    lead = top.margin + (not all(map(is_number, first[top.margin :])))
    below = [row[lead:] for row in rest if len(row) == len(first) and all(map(is_number, row[lead:]))]
    if len(first) < lead + 2 or not below or not all(map(is_number, first[lead:])):
        return top
    cells = [[cell.replace(",", ".").replace("−", "-") for cell in row] for row in (first[lead:], *below)]
    values = np.array(cells, np.float64)
    with np.errstate(all="ignore"):
        steps, gaps = np.diff(values[0]), np.abs(values[0] - values[1:].mean(axis=0))
        is_far = (gaps > 2 * np.ptp(values[1:], axis=0)).all()
    if not ((steps > 0).all() or (steps < 0).all()) or (first[top.margin] in known and first[0] != "0"):
        return top
    counts_columns, has_rows = values[0, 0] == 0 and (steps == 1).all(), len(below) >= LEAST_ROWS_TO_TELL
    is_even = counts_columns or (has_rows and len(steps) > 2 and np.allclose(steps, steps[0]))
    alone_is_whole = all(map(is_whole, first[lead:])) and not any(all(map(is_whole, row)) for row in below)
    signs = sum(map(bool, (is_even, has_rows and is_far, (has_rows or counts_columns) and alone_is_whole)))
    line = head.lines[-len(top.sample)]
    if signs == 1 and not known:
        choice = f"{setting('header', True)} or {setting('header', False)}"
        raise InputError(
            f"line {line.number} is unlike the rows below, and may name the columns. Pass {choice}"
        )
    if signs < 2 or (known and not has_rows):
        return top
    notes = [*top.notes, f"line {line.number} taken as the header"]
    return replace(top, names=first, start=line.stop, sample=rest, notes=notes)


def _split(data: bytes, top: Top, dialect: Dialect) -> NodeTable:
    is_spaced, widths = dialect.separator == SPACES, Counter(map(len, top.sample))
    is_title = len(top.names) == 1 < min(widths) or (is_spaced and len(top.names) > max(widths))
    names = [] if is_title else top.names
    width = len(names) or (widths.most_common(1)[0][0] if max(widths) > 2 and is_spaced else max(widths))
    cure = "A cell cannot hold spaces here" if is_spaced else "Quote text, and write decimals with a point"
    places, has_guards = range(top.margin, width), not is_spaced and b"'" in data

    def checked(rows: Rows) -> tuple[pl.Series, pl.Series]:
        """The line numbers, and all cells row by row."""
        if names and (rows.column(0) == names[0]).any():  # Files joined end to end repeat their header.
            rows = rows.filter(rows.cells.list.join("\0") != "\0".join(names))
        rows.refuse(rows.widths() > width, f"has more cells than the {counted(width, 'column')}. {cure}")
        if is_spaced and width > 2:
            rows.refuse(rows.widths() < width, "has fewer cells than the rest. Is the file cut off?")
        cells = rows.cells.list.gather(list(places), null_on_oob=True).explode(empty_as_null=False)
        cells = cells.str.strip_chars(BLANKS) if rows.padded else cells
        cells = cells.set(is_empty, None) if (is_empty := cells == "").any() else cells
        return rows.numbers, as_written(cells) if has_guards else cells

    lines, cells = (
        pl.concat(parts, rechunk=True)
        for parts in zip(*map_rows(checked, data, top.start, dialect), strict=True)
    )
    columns = []
    for place in places:
        column = cells.gather_every(len(places), place - top.margin)
        name = names[place] if names else ""
        if name or column.null_count() < len(column):
            name = name or ("" if names and place == top.margin else f"column {place + 1}")
            columns.append(column.alias(name))
    decimal_comma = dialect.separator != "," and shows_decimal_comma(c for row in top.sample for c in row[1:])
    return NodeTable(columns, lines, bool(names), dialect.separator, decimal_comma, notes=top.notes)
