"""Tables in text, and above all edge lists: with any separator, header, comments and further columns."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import polars as pl

from netdim.base.errors import InputError, setting
from netdim.base.wording import counted
from netdim.io.graphs import konect, lookalikes
from netdim.io.graphs.edges import AS_EDGE_LIST, Edges
from netdim.io.graphs.ends import Columns, choose_columns
from netdim.io.graphs.lists import fit_as_lists, read_adjacency_list
from netdim.io.graphs.matrix_table import read_matrix_rows
from netdim.io.graphs.own_edge_list import is_own_edge_list, read_own_edge_list
from netdim.io.graphs.readings import Fit, Grid, is_matrix
from netdim.io.graphs.sides import tell_sides
from netdim.io.graphs.weights import LEAVE_OUT
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, excerpt
from netdim.io.tables.columns import compact_ids, join_ids, numbers, shows_decimal_comma
from netdim.io.tables.dialect import Head, read_head
from netdim.io.tables.header import Top, find_header
from netdim.io.tables.ids import index_ids, lookalike_note
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import SPACES, Dialect, Rows, comment_among, first_rows, map_rows
from netdim.io.tables.write import as_written

_OWN_TABLES = (
    ["source", "target", "score", "ratio", "common_neighbours"],
    ["source", "target", "expected", "surprise"],
    ["source", "target", "weight", "expected", "surprise"],
    ["node", "member"],
)
"""The headers of the tables of pairs that netdim writes, whose formulas are behind an apostrophe."""


class _Block(NamedTuple):
    sources: pl.Series
    targets: pl.Series
    weights: pl.Series
    widths: dict[int, int]
    """The first line of each width."""
    comments: pl.DataFrame
    repeated_headers: int


def read_edge_table(source: Source, options: ReadOptions) -> Edges:
    data = as_utf8(source.take(), options.encoding)
    if is_own_edge_list(data):
        return read_own_edge_list(data)
    head = read_head(data, options)
    declared = konect.declaration(head)
    may_differ = not options.is_edge_list and declared is None
    is_told = options.format or options.header or options.chosen_weight or options.separator
    if may_differ and not is_told and head.separator != "|" and fit_as_lists(data, head) == Fit.SURE:
        as_lists = replace(options, format="adjlist", encoding="utf-8")
        return read_adjacency_list(Source(source.name, data), as_lists).noting("read as an adjacency list")
    top = find_header(data, head, options)
    columns, dialect = _layout(head, top, options, declared)
    if may_differ or options.format == "matrix":
        grid = Grid(top, len(top.sample) + head.further_lines)
        opening = cache(lambda: first_rows(data, top.start, dialect))
        if options.format == "matrix" or is_matrix(
            top, grid, columns, options, lambda place: opening().column(place), fit_as_lists(data, head, top)
        ):
            return read_matrix_rows(data, head, top, grid.first, options)
    events = konect.read_events(data, top.start, dialect) if declared and declared.is_dynamic else None
    blocks = map_rows(lambda rows: _read_block(rows, top, columns, options), data, top.start, dialect)
    data = b""

    sources = join_ids([block.sources for block in blocks])
    targets = join_ids([block.targets for block in blocks])
    weights = None if columns.weight is None else pl.concat([block.weights for block in blocks]).to_numpy()
    widths = {width: line for block in reversed(blocks) for width, line in block.widths.items()}
    comments = pl.concat([block.comments for block in blocks])
    repeats = sum(block.repeated_headers for block in blocks)
    del blocks

    notes, width = list(top.notes), max(widths)
    is_bare, has_text = not top.names and declared is None, pl.String in (sources.dtype, targets.dtype)
    if is_bare and options.header is None and lookalikes.starts_with_size_line(sources, targets, top):
        notes.append(f"the first row ({excerpt(' '.join(top.sample[0]))}) taken as the graph's size")
        sources, targets, weights = sources[1:], targets[1:], None if weights is None else weights[1:]
        width = len(top.sample[1])
    elif may_differ and not top.names and len(widths) > 1 and has_text:
        (usual, _), (width, line) = sorted(widths.items(), key=lambda item: item[1])[:2]
        raise InputError(
            f"line {line:,} has {width} fields where the rows before it have {usual}. Quote ids that hold the "
            f"separator, or pass {setting('format', 'adjlist')} for an adjacency list, or {AS_EDGE_LIST}"
        )
    notes += [f"{counted(repeats, 'repeat')} of the header dropped"] * bool(repeats)
    notes += columns.notes(width, top.margin) if events is None else []
    notes += lookalikes.commented_rows(
        comments, top, head.separator, refuse=has_text and options.comments is None
    )
    if top.names in _OWN_TABLES:
        sources, targets = (as_written(end) if end.dtype == pl.String else end for end in (sources, targets))

    ids, (firsts, seconds) = index_ids([sources, targets])
    notes += lookalike_note(ids)
    edges = Edges(ids, firsts, seconds, weights, notes, weight_name=columns.weight_name(), on_axes=True)
    if declared:
        return konect.as_declared(edges, declared, events, options)
    if may_differ:
        lookalikes.check_ids(edges, AS_EDGE_LIST)
    return edges if options.bipartite is not None else tell_sides(edges, columns.end_names())


def _layout(
    head: Head, top: Top, options: ReadOptions, declared: konect.Declaration | None
) -> tuple[Columns, Dialect]:
    if declared and options.weight_column is None and declared.has_weights(top.sample, options):
        options = replace(options, weight_column=3)
    columns = choose_columns(top.names, top.width, options, top.margin)
    if options.weight_column is None and not any(_cells(top, columns.weight)):
        columns = columns._replace(weight=None)  # A column that is named and left empty.
    comment = options.comment(comment_among(_cells(top, columns.target)))
    return columns, Dialect(head.separator, comment, trailers=head.separator == SPACES)


def _cells(top: Top, place: int | None) -> list[str]:
    return [] if place is None else [row[place] for row in top.sample if place < len(row)]


def _read_block(rows: Rows, top: Top, columns: Columns, options: ReadOptions) -> _Block:
    sources, targets = rows.column(columns.source), rows.column(columns.target)
    repeated_headers = 0
    if top.names:  # Files joined end to end repeat their header.
        source_name, target_name = columns.names[columns.source], columns.names[columns.target]
        is_row = sources.ne_missing(source_name) | targets.ne_missing(target_name)
        if repeated_headers := int((~is_row).sum()):
            rows, sources, targets = rows.filter(is_row), sources.filter(is_row), targets.filter(is_row)

    widths = rows.widths()
    if sources.has_nulls() or targets.has_nulls():
        rows.refuse(widths == 1, _one_field(top))
    ends = [compact_ids(sources), compact_ids(targets)]
    for column in ends:
        if column.dtype == pl.String:
            rows.refuse(column.fill_null("") == "", "lacks one of an edge's two ids")
            rows.refuse(
                column.str.contains("\n", literal=True), "has a line break in an id. Is a quote not closed?"
            )
    if top.names and not options.is_edge_list and pl.String in (ends[0].dtype, ends[1].dtype):
        cause = f"has more fields than the header's {len(top.names)}. Quote ids that hold the separator, "
        rows.refuse(widths > len(top.names), cause + f"or pass {AS_EDGE_LIST} to ignore the surplus")

    distinct = widths[:1] if widths.min() == widths.max() else widths.unique()
    first_lines = {width: rows.numbers[(widths == width).arg_max() or 0] for width in distinct}
    weights = pl.Series() if columns.weight is None else _weights(rows, top, columns.weight)
    return _Block(ends[0], ends[1], weights, first_lines, rows.comments, repeated_headers)


def _weights(rows: Rows, top: Top, place: int) -> pl.Series:
    try:
        return numbers(rows, place, "weight", shows_decimal_comma(_cells(top, place)))
    except InputError as error:
        raise InputError(f"{error}. {LEAVE_OUT}") from None


def _one_field(top: Top) -> str:
    cure = f"The file may be cut off. If it is an adjacency list, pass {setting('format', 'adjlist')}"
    if all(len(row) == 1 for row in top.sample):
        cure = f"Fields are separated by spaces, tabs, commas, semicolons or bars ({setting('separator')})"
    elif top.start == 0 and len(top.sample[0]) == 1:
        cure = f"If it is a title or a count, pass {setting('header', True)}, or start it with #"
    return f"has one field, and an edge needs two. {cure}"
