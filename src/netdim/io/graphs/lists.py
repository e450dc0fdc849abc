"""Formats with a row for each node: adjacency lists, Cytoscape's SIF, and METIS."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import polars as pl

from netdim.base.arrays import Array, Nodes
from netdim.base.errors import InputError
from netdim.base.wording import counted
from netdim.io.graphs.edges import AS_EDGE_LIST, Edges
from netdim.io.graphs.matrix_table import read_matrix_rows
from netdim.io.graphs.readings import Fit, Grid, adjacency_list, one_mode_matrix
from netdim.io.sources.limits import check_complete, check_declared_nodes
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, content_lines, excerpt
from netdim.io.tables.columns import compact_ids, join_ids, numbers, whole_numbers
from netdim.io.tables.dialect import Head, read_head
from netdim.io.tables.header import Top, find_header
from netdim.io.tables.ids import index_ids, lookalike_note
from netdim.io.tables.names import end_columns, is_index, is_no_end, names_nodes
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import (
    COMMENT,
    SPACED_COMMENT,
    SPACES,
    Dialect,
    Rows,
    comment_among,
    first_rows,
    map_rows,
    split_line,
)

_METIS_SIZE = re.compile(r"([0-9]{1,18})\s+([0-9]{1,18})(?:\s+([01]{1,3})(?:\s+([0-9]{1,3}))?)?")
_OPENING_LINES = 200


def read_adjacency_list(source: Source, options: ReadOptions) -> Edges:
    data = as_utf8(source.take(), options.encoding)
    head = read_head(data, options)
    if not options.separator:
        head = replace(head, separator=_list_separator([line.text for line in head.lines]))
    top = None
    with suppress(InputError):  # A first row that would be doubtful in a table is a row here.
        top = find_header(data, head, options)
    if top and options.format is None:  # Matrices are given the suffix .adj too.
        grid = Grid(top, len(top.sample) + head.further_lines)
        if one_mode_matrix(grid) > Fit.POSSIBLE or (grid.is_numeric and grid.is_sparse):
            return read_matrix_rows(data, head, top, grid.first, options)
    is_headed = top and top.names and names_nodes(top.names[0])
    is_headed = is_headed and top and not any(set(top.names) & set(row) for row in top.sample)
    start, notes = (top.start, top.notes) if top and is_headed else _past_header(head, options)
    texts = [line.text.strip() for line in head.lines if line.start >= start]
    if any("{" in text for text in texts):
        raise InputError(
            "it has attributes in braces, as networkx's multiline lists do. Save GraphML or an edge list"
        )
    separator = head.separator if options.separator else _list_separator(texts)
    if not options.separator and all(re.fullmatch(r"[-0-9\s,;:\[\]()]*", text) for text in texts):
        # Between integers, any punctuation separates. Some lists end each row with −1.
        data, separator = data.translate(bytes.maketrans(b",;:[]()", b" " * 7)), SPACES
        if all(text.endswith("-1") for text in texts):
            data = re.sub(rb"(?m)-1(?=[ \t]*$)", b"  ", data)
    elif all(re.match(r"[^\s:]+\s*:(\s|$)", text) for text in texts):  # node: neighbour, neighbour
        data = re.sub(rb"(?m)^([^:\n]*):", lambda match: match[1] + separator.encode(), data)
    dialect = Dialect(separator, options.comment(comment_among(separator.join(texts).split(separator))))
    return _read_lists(data, start, dialect, skipped=0).noting(*notes)


def fit_as_lists(data: bytes, head: Head, top: Top | None = None) -> Fit:
    """How well a table of no stated format reads as an adjacency list: all of it, or the rows below its `top`."""
    start, names = (top.start, top.names) if top else (0, [])
    if end_columns(names) or any(map(is_index, names[:1])) or any(is_no_end(name, 3) for name in names[1:]):
        return Fit.NONE
    texts = [line.text for line in head.lines if line.start >= start]
    dialect = Dialect(head.separator if top else _list_separator(texts))

    def first_column() -> pl.Series:
        if (opening := first_rows(data, start, dialect).column(0)).is_duplicated().any():
            return opening  # A repeat settles it.
        return pl.concat(map_rows(lambda rows: rows.column(0), data, start, dialect))

    rows = [split_line(text, dialect.separator) for text in texts]
    # Under a header, short rows may just leave cells empty.
    return adjacency_list([row + [""] * (len(names) - len(row)) for row in rows], first_column)


def _past_header(head: Head, options: ReadOptions) -> tuple[int, list[str]]:
    """Lone nodes and rows of any width are usual here, so only words that all name columns make a header."""
    line = head.lines[0]
    names = head.cells(line)
    are_names = len(names) in (2, 3) and all(names_nodes(name) or is_no_end(name, 3) for name in names)
    recur = any(set(names) & set(head.cells(other)) for other in head.lines[1:])
    is_numbered = re.search("[0-9]", "".join(names)) and re.search("[0-9]", head.lines[-1].text)
    if options.header or (options.header is None and are_names and not recur and not is_numbered):
        return line.stop, [f"line {line.number} ({excerpt(line.text)}) taken as the header"]
    return 0, []


def _list_separator(texts: list[str]) -> str:
    """Many rows may hold a lone node, so one row with a mark is enough, unless spaces split rows that lack it."""
    for mark in "\t;,":
        marked = [text for text in texts if mark in text]
        spaced = [text for text in texts if mark not in text and len(text.split()) > 2]
        if len(marked) > len(spaced):
            return mark
    return SPACES


def read_sif(source: Source, options: ReadOptions) -> Edges:
    """node, interaction type, nodes…. If any row has a tab between its fields, only tabs separate."""
    data = as_utf8(source.take(), options.encoding)
    comment = COMMENT if options.comments or _has_remarks(data) else SPACED_COMMENT
    head = read_head(data, options, comment)
    separator = "\t" if re.search(rb"(?m)^(?!%s)\S[^\t\n]*\t+[^\t\n]*\S" % comment.encode(), data) else SPACES
    is_table = all(len(head.cells(line)) != 2 for line in head.lines) and head.separator in ",;"
    if options.separator or (is_table and not any(len(line.text.split()) > 2 for line in head.lines)):
        separator = head.separator
    start, notes = _past_header(replace(head, separator=separator), options)
    notes += [f"{counted(len(head.comments), 'line')} starting with # or % skipped"] * bool(head.comments)
    return _read_lists(data, start, Dialect(separator, options.comment(comment)), skipped=1).noting(*notes)


def _has_remarks(data: bytes) -> bool:
    """SIF has no comments, so `#7 pp a` is a row. `#made by hand` is none, as no plain row shares a word with it."""
    marked = [line.split()[1:] for line in re.findall(rb"(?m)^[#%][^\s#%].*", data)]
    plain = set(re.sub(rb"(?m)^[#%].*", b"", data).split()) if marked else set()
    has_marked_ids = any(word[:1] in b"#%" for word in plain)
    return bool(plain) and not has_marked_ids and all(map(plain.isdisjoint, marked))


def _read_lists(data: bytes, start: int, dialect: Dialect, skipped: int) -> Edges:
    def read_block(rows: Rows) -> tuple[pl.Series, pl.Series, pl.Series]:
        rows.refuse(rows.column(0) == "", "has no node in its first field")
        if skipped:
            rows.refuse(rows.widths() == 2, f"has an interaction type and no target. Is this {AS_EDGE_LIST}?")
            second_words = rows.column(0).str.extract(r"^\S+ +(\S+) +\S")
            spaced = second_words.is_in(rows.column(1).drop_nulls().implode()).fill_null(False)
            rows.refuse(
                spaced & (rows.widths() == 1), "is separated by spaces, and other rows by tabs. Use one kind"
            )
        origins, others = rows.spread(1 + skipped)
        targets = others.column(0)
        owners = rows.column(0).gather(origins).filter(targets != "")
        return compact_ids(rows.column(0)), compact_ids(owners), compact_ids(targets.filter(targets != ""))

    columns = zip(*map_rows(read_block, data, start, dialect), strict=True)
    ids, (_, sources, targets) = index_ids([join_ids(column, decimals=False) for column in columns])
    return Edges(ids, sources, targets, notes=lookalike_note(ids), on_axes=True)


def is_metis(data: bytes, opening: list[str]) -> bool:
    """Under any suffix: after the size, a line for each node, with each edge once for either end."""
    size = opening and _METIS_SIZE.fullmatch(opening[0])
    if not size or len({len(line.split()) for line in opening[:_OPENING_LINES]}) < 2:
        return False
    with suppress(InputError):
        is_as_long = 0 <= (data.count(b"\n") or data.count(b"\r")) - int(size[1]) <= 3 + data.count(b"%")
        return is_as_long and read_metis(Source("", data), ReadOptions()).is_symmetric()
    return False


def read_metis(source: Source, options: ReadOptions) -> Edges:
    """`nodes edges [flags [weights per node]]`, then line i lists node i's neighbours. Blank lines count."""
    data = as_utf8(source.take(), options.encoding)
    header = next(content_lines(data, "%"), None)
    size = header and _METIS_SIZE.fullmatch(header.text.strip())
    if not header or not size:
        raise InputError(
            f"its first line should give the numbers of nodes and edges. Is this {AS_EDGE_LIST}?"
        )
    nodes, edges = int(size[1]), int(size[2])
    check_declared_nodes(nodes, len(data))
    has_sizes, has_node_weights, weighted = (flag == "1" for flag in (size[3] or "").zfill(3))
    start = has_sizes + has_node_weights * int(size[4] or 1)

    def read_block(rows: Rows) -> tuple[Array, Nodes, Array, Array]:
        if weighted:
            rows.refuse((rows.widths() - start) % 2 != 0, "has a neighbour without a weight")
        others = rows.spread(start, 1 + weighted)[1]
        weights = numbers(rows.spread(start + 1, 2)[1], 0, "weight").to_numpy() if weighted else np.empty(0)
        targets = whole_numbers(others, 0, 1, nodes)
        return others.numbers.to_numpy(), targets, weights, rows.comments["number"].to_numpy()

    try:
        blocks = map_rows(read_block, data, header.stop, Dialect(SPACES, "^%"))
    except InputError as error:
        raise InputError(f"{error}. Is this {AS_EDGE_LIST}?") from None
    line_numbers, targets, weights, comments = map(np.concatenate, zip(*blocks, strict=True))
    sources = line_numbers.astype(np.int64) - header.number - 1 - np.searchsorted(comments, line_numbers)
    unlisted = 2 * edges - len(sources)  # A self-loop may be listed once.
    if sources.max(initial=-1) >= nodes or unlisted not in (0, (sources == targets).sum()):
        raise InputError(
            f"line {header.number} ({excerpt(header.text)}) declares {nodes:,} nodes and {edges:,} edges, and the body "
            f"has {len(sources) / 2:,.10g} edges on {sources.max(initial=-1) + 1:,} lines. The file may be cut off, or "
            f"be {AS_EDGE_LIST}"
        )
    found = data.count(b"\n", header.stop) + (not data.endswith(b"\n")) - len(comments)
    # An editor may have cut the line break after the last node's empty line.
    if found + data.endswith(b"\n") < nodes:
        check_complete(
            f"line {header.number}", nodes, found, "nodes", "a node with no neighbours needs an empty line"
        )
    notes = ["the nodes' sizes and weights ignored"] if start else []
    ends = sources.astype(np.int32), targets
    return Edges(range(1, nodes + 1), *ends, weights if weighted else None, notes, declared=True)
