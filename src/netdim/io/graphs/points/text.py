"""Points in a text table: one a row, with or without a header, ids and labels."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError, setting
from netdim.base.wording import counted
from netdim.io.graphs.points.columns import as_points, describes, from_frame, holds_lists
from netdim.io.graphs.points.graph import PointTable
from netdim.io.sources.text import excerpt
from netdim.io.tables.columns import (
    compact_ids,
    is_missing,
    is_number,
    is_whole,
    numbers,
    shows_decimal_comma,
)
from netdim.io.tables.dialect import WORD2VEC_HEAD, Head, read_head
from netdim.io.tables.header import Top, find_header
from netdim.io.tables.names import are_numbered
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import Dialect, Rows, map_rows
from netdim.io.tables.write import as_written

# Such a column must be refused, and not pass for one of labels.
_DRESSED_NUMBER = re.compile(r"[-+−(]?[$€£]? ?[-+−]?[0-9][0-9\s.,'’]*[%)€]?")
_MARKED_ROW = re.compile(rb"^[#%][^\s#%,;]\S*?(?:[,;\t ]+-?[0-9][-+.0-9eE]*){2}.*", re.MULTILINE)
_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{2,4}")


def read_point_text(data: bytes, options: ReadOptions) -> PointTable:
    """word2vec's first line, which counts the rows and the coordinates, stands for a header."""
    size = WORD2VEC_HEAD.match(data)
    # With a tab, `1 2` is rather the names of two columns, above rows that start with an id.
    if not size or b"\t" in data[: size.start(3)] or not 2 <= int(size[2]) == len(size[3].split()) - 1:
        return _read_table(data, options)
    header = " ".join(["id", *(f"x{axis}" for axis in range(int(size[2])))]).encode()
    table = _read_table(header + data[size.end(2) :], replace(options, separator="space", comments=False))
    if len(table.values) != int(size[1]):
        raise InputError(
            f"its first line declares {int(size[1]):,} vectors, and {len(table.values):,} follow"
        )
    return replace(table, notes=[])


def _read_table(data: bytes, options: ReadOptions) -> PointTable:
    if options.comments is None and (marked := _MARKED_ROW.search(data)):
        line, choice = (
            data.count(b"\n", 0, marked.start()) + 1,
            (setting("comments", each) for each in (True, False)),
        )
        cause = f"may be a comment or a point. Pass {' or '.join(choice)}"
        raise InputError(f"line {line:,} ({excerpt(marked[0].decode())}) {cause}")
    head = read_head(data, options)
    top = _top(data, head, options)
    usual = Counter(map(len, top.sample)).most_common(1)[0][0]
    width = max(usual, len(top.names))
    names = [*top.names, *[""] * (width - len(top.names))]
    if top.names and not names[top.margin]:
        names[top.margin] = "index"
    cells = [[row[place] for row in top.sample if place < len(row)] for place in range(width)]
    numeric = np.array(
        [_are_numbers(each) and not describes(name) for name, each in zip(names, cells, strict=True)]
    )
    others = [place for place in range(top.margin, width) if not numeric[place]]
    decimal_comma = shows_decimal_comma(cell for place in np.flatnonzero(numeric) for cell in cells[place])
    needed = int(np.flatnonzero(numeric).max(initial=-1)) + 1

    def read_block(rows: Rows) -> tuple[Array, list[pl.Series]]:
        if top.names:  # Files joined end to end repeat their header.
            rows = rows.filter(rows.cells.list.join("\0") != "\0".join(top.names))
        rows.refuse(rows.widths() > width, f"has more than the {counted(width, 'field')} of the other rows")
        rows.refuse(rows.widths() < needed, "lacks a coordinate. One is missing, or the file is cut off")
        origins, entries = rows.spread(0)
        places = np.arange(len(origins)) - np.searchsorted(origins, origins)
        values = numbers(entries.filter(pl.Series(numeric[places])), 0, "coordinate", decimal_comma)
        return values.to_numpy().reshape(len(rows), numeric.sum()), [rows.column(place) for place in others]

    dialect = Dialect(head.separator) if options.comments is not False else Dialect(head.separator, None)
    blocks, texts = zip(*map_rows(read_block, data, top.start, dialect), strict=True)
    columns = [
        compact_ids(as_written(pl.concat(parts)).replace("", None)).alias(
            names[place] or f"column {place + 1}"
        )
        for place, *parts in zip(others, *texts, strict=True)
    ]
    coordinates = [names[place] for place in np.flatnonzero(numeric)] if top.names else []
    if any(map(holds_lists, columns)):
        beside = map(pl.Series, coordinates, np.concatenate(blocks).T)
        return from_frame(pl.DataFrame([*columns, *beside]))
    return as_points(np.concatenate(blocks), coordinates, columns, top.notes)


def _top(data: bytes, head: Head, options: ReadOptions) -> Top:
    top = find_header(data, head, options, known=())
    first, *rest = top.sample
    # pandas calls unnamed columns 0, 1, 2.
    may_be_names = (
        not top.names
        and options.header is None
        and first[0] == "0"
        and len(first) > 1
        and are_numbered(first)
    )
    if not (may_be_names and rest):
        return top
    if 2 * sum(all(map(is_whole, row)) for row in rest) > len(rest):
        choice = f"{setting('header', True)} or {setting('header', False)}"
        raise InputError(
            f"its first row counts the columns, as pandas does, but may be a point. Pass {choice}"
        )
    line = head.lines[-len(top.sample)]
    return Top(first, line.stop, rest, [*top.notes, f"line {line.number} taken as the header"])


def _are_numbers(cells: list[str]) -> bool:
    given = [cell for cell in cells if not is_missing(cell)]
    numeric = [
        is_number(cell) or (_DRESSED_NUMBER.fullmatch(cell) and not _DATE.fullmatch(cell)) for cell in given
    ]
    return 2 * sum(map(bool, numeric)) > len(given)
