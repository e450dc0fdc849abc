"""Adjacency matrices in text, whole or as a triangle, with or without labels."""

from dataclasses import replace

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError
from netdim.io.graphs.edges import AS_EDGE_LIST, Edges
from netdim.io.graphs.matrices import from_matrix
from netdim.io.sources.limits import check_expansion
from netdim.io.tables.columns import MARKS, compact_ids, join_ids, numbers, shows_decimal_comma
from netdim.io.tables.dialect import Head
from netdim.io.tables.header import Top
from netdim.io.tables.options import AS_POINTS, ReadOptions
from netdim.io.tables.rows import SPACES, Dialect, Rows, comment_among, map_rows


def read_matrix_rows(data: bytes, head: Head, top: Top, first: int, options: ReadOptions) -> Edges:
    """The values start in column `first`, after any labels."""
    cells = {cell for row in top.sample for cell in row[first:]}
    decimal_comma = shows_decimal_comma(cells)

    def read_block(rows: Rows) -> tuple[pl.DataFrame, Array]:
        entries = rows.spread(first)[1]
        values = entries.column(0).cast(pl.Float64, strict=False)
        if values.has_nulls():
            unmarked = entries.column(0).str.to_lowercase().replace(MARKS).str.split("\0")
            values = numbers(replace(entries, cells=unmarked), 0, "value", decimal_comma)
        widths = rows.widths().cast(pl.Int64).clip(first) - first
        lines = pl.DataFrame({"line": rows.numbers, "width": widths, "label": rows.column(top.margin)})
        return lines, values.to_numpy()

    dialect = Dialect(head.separator, options.comment(comment_among(top.names)))
    try:
        blocks = map_rows(read_block, data, top.start, dialect)
    except InputError as error:
        raise _broken(f"{error}. Is there a stray cell or column?") from None
    rows, entries = pl.concat([block[0] for block in blocks]), np.concatenate([block[1] for block in blocks])
    widths, columns = rows["width"].to_numpy(), top.names[first:]
    firsts = join_ids([compact_ids(rows["label"].fill_null(""))]).cast(pl.String)
    labels = firsts.to_list() if first > top.margin else []
    steps = set(np.diff(widths))
    is_triangle = steps == {1} or (steps == {-1} and "" not in cells and head.separator == SPACES)
    width = len(columns) or (len(rows) if is_triangle else int(widths.max()))
    check_expansion(len(rows) * width, len(data))
    # Where cells may be empty, those at the end of a row are lost on the way here.
    has_blanks = "" in cells or any(line.text.rstrip(" ").endswith(head.separator) for line in head.lines)
    unfit = widths > width if is_triangle or has_blanks else widths != width
    if unfit.any():
        line, found, _ = rows.row(int(unfit.argmax()))
        raise _broken(f"line {line:,} has {found:,} of {width:,} values.")
    filled = np.arange(width) < widths[:, None]
    values = np.zeros(filled.shape)
    values[filled[:, ::-1] if is_triangle and steps == {-1} else filled] = entries
    if is_triangle and not (labels or columns or _has_plain_diagonal(values)):
        raise _broken("it is a triangle that may lack its diagonal.")
    edges = from_matrix(values, labels, columns, options, are_text=True)
    marks = [f", with {cell!r} as {MARKS[cell.lower()]}" for cell in sorted(cells) if cell.lower() in MARKS]
    notes = [*top.notes, f"read as an adjacency matrix{''.join(marks)}", *edges.notes]
    return replace(edges, directed=edges.directed and not is_triangle, notes=notes)


def _has_plain_diagonal(values: Array) -> bool:
    """No node is tied to itself, or each is, as in correlations."""
    diagonal = np.nan_to_num(values.diagonal())
    return not diagonal.any() or bool((diagonal == 1).all() and (values % 1 > 0).any())


def _broken(cause: str) -> InputError:
    return InputError(
        f"it looks like an adjacency matrix, but {cause} Save the whole matrix and nothing else, "
        f"or pass {AS_EDGE_LIST}. {AS_POINTS}"
    )
