"""Adjacency matrices in tables, with or without labels."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from netdim.base.errors import InputError, setting
from netdim.base.forks import check_polars
from netdim.core.ids import id_array
from netdim.io.graphs.arrays import from_entries
from netdim.io.graphs.edges import AS_EDGE_LIST, Edges
from netdim.io.graphs.frames import Column, from_frame
from netdim.io.graphs.sides import two_sided
from netdim.io.sources.text import excerpt
from netdim.io.tables.columns import compact_ids, is_number, join_ids, numbers, shows_decimal_comma
from netdim.io.tables.dialect import Head, read_head
from netdim.io.tables.header import Top
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.names import are_numbered, is_index, names_ends, simplified
from netdim.io.tables.options import AS_POINTS, ReadOptions
from netdim.io.tables.rows import Dialect, Rows, comment_among, map_rows

_MARKS = {**dict.fromkeys(("", "-", ".", "na", "nan", "false"), "0"), **dict.fromkeys(("x", "true"), "1")}
_WIDER_THAN_EDGES = 9  # A table of numbers that is this wide, and no longer, is no edge list.
_LOOKED_AT = 200  # Columns, to tell a matrix.


def is_matrix(top: Top) -> bool:
    """Numbers whose rows and columns have the same labels, or that mirror each other, or that are mostly 0 and 1."""
    labelled, margin = _has_labels(top), top.margin
    first, labels = margin + labelled, [row[margin] for row in top.sample if row[margin:]]
    cells = [
        [_MARKS.get(cell.lower(), cell) for cell in row[first : first + _LOOKED_AT]] for row in top.sample
    ]
    width, side = top.width - first, min(len(cells), top.width - first, _LOOKED_AT)
    if width < 2 or not all(is_number(cell) for row in cells for cell in row):
        return False
    has_words = labelled and not any(map(is_number, labels[:1]))
    if labelled and len(labels) > 1 and set(labels) <= set(top.names[first:]) and (has_words or width > 2):
        return True
    if names_ends(top.names):
        return False
    if has_words and top.names[margin : margin + 1] == [""]:
        return True
    if side < 3:
        return False
    values = [[float(cell.replace(",", ".").replace("−", "-")) for cell in row] for row in cells]
    zeros = [sum(row[place : place + 1] == [0] for row in values) / len(values) for place in range(4)]
    if {value for row in values for value in row} <= {0, 1} or min(zeros) > 0.25:
        return True
    if len(cells) > width or any(len(row) <= place for place, row in enumerate(values[:side])):
        return False
    is_hollow = not any(values[place][place] for place in range(side))
    mirrors = all(values[i][j : j + 1] == values[j][i : i + 1] for i in range(side) for j in range(i))
    is_wide = side >= _WIDER_THAN_EDGES and len(set(map(len, top.sample))) == 1
    return is_hollow or (side > 3 and mirrors) or is_wide


def _has_labels(top: Top) -> bool:
    """Whether the first column names the rows."""
    margin = top.margin
    labels = [row[margin] if row[margin:] else "" for row in top.sample]
    if len(set(labels)) < len(labels):
        return False
    counts_rows = (
        top.width - margin > 3
        and are_numbered(labels)
        and len(labels) >= min(top.width - margin - 1, _LOOKED_AT)
    )
    has_corner = len(top.names) > margin and (
        is_index(top.names[margin]) or set(labels) <= set(top.names[margin + 1 :])
    )
    return (
        has_corner
        or counts_rows
        or not any(is_number(label) or label.lower() in _MARKS for label in labels[:1])
    )


def read_matrix_rows(data: bytes, head: Head, top: Top, options: ReadOptions) -> Edges:
    labelled = _has_labels(top)
    first = top.margin + labelled
    cells = {cell for row in top.sample for cell in row[first:]}
    decimal_comma = shows_decimal_comma(cells)

    def read_block(rows: Rows) -> tuple[pl.DataFrame, pl.DataFrame]:
        """A line for each row, and one for each entry that is not plainly 0."""
        origins, entries = rows.spread(first)
        filled = entries.column(0) != "0"
        places = (np.arange(len(origins)) - np.searchsorted(origins, origins))[filled.to_numpy()]
        entries = entries.filter(filled)
        unmarked = entries.column(0).str.to_lowercase().replace(_MARKS).str.split("\0")
        values = numbers(replace(entries, cells=unmarked), 0, "value", decimal_comma)
        widths = rows.widths().cast(pl.Int64) - first
        return (
            pl.DataFrame({"line": rows.numbers, "width": widths, "label": rows.column(top.margin)}),
            pl.DataFrame({"line": entries.numbers, "place": places, "value": values}),
        )

    comment = None if options.comments is False else comment_among(top.names)
    blocks = map_rows(read_block, data, top.start, Dialect(head.separator, comment))
    rows, entries = (pl.concat(parts) for parts in zip(*blocks, strict=True))
    sources = rows["line"].search_sorted(entries["line"]).to_numpy()
    edges = from_entries(sources, entries["place"].to_numpy(), entries["value"].to_numpy())
    widths, columns = rows["width"].to_numpy(), top.names[first:]
    shape = len(rows), len(columns) or int(widths.max())
    is_triangle = np.array_equal(widths, np.arange(shape[1]) + 1) and (edges.sources != edges.targets).all()
    # Where cells may be empty, those at the end of a row are lost on the way here.
    unfit = widths > shape[1] if is_triangle or "" in cells else widths != shape[1]
    if unfit.any():
        line, width, _ = rows.row(int(unfit.argmax()))
        raise InputError(
            f"it looks like an adjacency matrix, but line {line:,} has {width:,} of {shape[1]:,} values. "
            f"Save the whole matrix and nothing else, or pass {AS_EDGE_LIST}"
        )
    if shape == (3, 3) and not (labelled or options.format or edges.weights is None or _mirrors(edges)):
        raise InputError(
            f"it may be an adjacency matrix. Pass {setting('format', 'matrix')} or {AS_EDGE_LIST}"
        )
    marks = [f", with {cell!r} as {_MARKS[cell.lower()]}" for cell in sorted(cells) if cell.lower() in _MARKS]
    edges = replace(edges, directed=not is_triangle).noting(
        *top.notes, f"read as an adjacency matrix{''.join(marks)}"
    )
    labels = join_ids([compact_ids(rows["label"])]).cast(pl.String).to_list() if labelled else []
    return _with_labels(edges, labels, columns, shape, options)


def _with_labels(
    edges: Edges, rows: list[str], columns: list[str], shape: tuple[int, int], options: ReadOptions
) -> Edges:
    """One set of nodes if the labels agree, or if only one axis has names. Otherwise two."""
    if not all(rows + columns) or len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise InputError("it looks like an adjacency matrix, but a label is missing or repeated")
    left, right = rows or list(map(str, range(shape[0]))), columns or list(map(str, range(shape[1])))
    places = {label: place for place, label in enumerate(left)}
    if places.keys() == set(right):
        targets = np.array([places[label] for label in right], np.int32)[edges.targets]
        return _on_one_set(replace(edges, targets=targets), left)
    # R turns `Ann Lee` into `Ann.Lee` and `7` into `X7` where they name columns.
    plain = [[re.sub("^x(?=[0-9])", "", simplified(label)) for label in axis] for axis in (left, right)]
    left_is_named, right_is_named = not are_numbered(left), not are_numbered(right)
    are_named = left_is_named and right_is_named
    if shape[0] == shape[1] and (plain[0] == plain[1] or not are_named or _mirrors(edges)):
        return _on_one_set(edges, right if not rows or (right_is_named and not left_is_named) else left)
    overlap = are_named and not set(plain[0]).isdisjoint(plain[1])
    are_apart = (options.format or (rows and right_is_named)) and not overlap
    if options.bipartite or (options.bipartite is None and are_apart):
        return two_sided(id_array(declared_ids(left)), id_array(declared_ids(right)), edges)
    odd = excerpt(min(set(left) ^ set(right)))
    cause = (
        f"the label {odd} is on one axis only"
        if overlap
        else "it has {:,} rows and {:,} columns".format(*shape)
    )
    raise InputError(
        f"it looks like an adjacency matrix, but {cause}. It may be cut off. If rows and columns are two sets "
        f"of nodes, pass {setting('bipartite', True)}, and if each row is an edge, {AS_EDGE_LIST}. {AS_POINTS}"
    )


def _mirrors(edges: Edges) -> bool:
    """Whether the matrix equals its transpose. Entries come row by row."""
    if not edges.is_symmetric() or (edges.sources == edges.targets).all():
        return False
    by_column = np.lexsort((edges.sources, edges.targets))
    return edges.weights is None or np.array_equal(edges.weights, edges.weights[by_column])


def _on_one_set(edges: Edges, labels: list[str]) -> Edges:
    return replace(edges, ids=declared_ids(labels), declared=True, on_axes=True)


def from_table(names: list[str], column: Callable[[int], Column], options: ReadOptions) -> Edges:
    """A frame, which like a text table may be a matrix. It then goes the way of its text."""
    if len(names) > 2 and not options.is_edge_list and options.chosen_weight is None:
        check_polars()
        if is_matrix(Top(names, 0, [list(row) for row in _as_text(names, column, _LOOKED_AT)], [])):
            text = io.StringIO()
            csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
                [names, *_as_text(names, column, None)]
            )
            data, options = text.getvalue().encode(), replace(options, separator="tab", comments=False)
            head = read_head(data, options)
            return read_matrix_rows(
                data, head, Top(names, head.lines[0].stop, [*map(head.cells, head.lines[1:])], []), options
            )
    return from_frame(names, column, options)


def _as_text(
    names: list[str], column: Callable[[int], Column], rows: int | None
) -> Iterator[tuple[str, ...]]:
    columns = (column(place)[:rows] for place in range(len(names)))
    return zip(*(["" if cell is None else str(cell) for cell in cells] for cells in columns), strict=True)
