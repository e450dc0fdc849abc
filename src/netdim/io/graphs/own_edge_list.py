"""Edge lists that netdim wrote. Nothing needs guessing, and comments hold isolated nodes, sides and weights."""

import re
from itertools import islice

import numpy as np
import polars as pl

from netdim.base.errors import InputError
from netdim.io.graphs import marks
from netdim.io.graphs.edges import Edges
from netdim.io.sources.limits import check_complete
from netdim.io.sources.text import lines
from netdim.io.tables.columns import compact_ids, join_ids, numbers
from netdim.io.tables.ids import index_ids
from netdim.io.tables.rows import Dialect, Rows, map_rows, split_cells

_SIZE = re.compile(rb"# [0-9]+ nodes, ([0-9]{1,18}) edges")


def is_own_edge_list(data: bytes) -> bool:
    return [line.text.split() for line in islice(lines(data), 1)] == [marks.EDGE_LIST.split()]


def read_own_edge_list(data: bytes) -> Edges:
    blocks = map_rows(_read_block, data, 0, Dialect())
    *ends, values = zip(*blocks, strict=True)
    ids, (sources, targets, _, right, weighted_sources, weighted_targets) = index_ids(
        [join_ids(end, decimals=False) for end in ends]
    )
    if size := _SIZE.search(data, 0, 200):
        check_complete("line 2", int(size[1]), len(sources), "edges", "if you edited it, delete that line")
    sides = np.bincount(right, minlength=len(ids)) > 0 if len(right) else None
    if not len(weighted_sources):
        return Edges(ids, sources, targets, sides=sides)
    weighted = pl.DataFrame({"u": weighted_sources, "v": weighted_targets, "weight": pl.concat(values)})
    rows, listed = pl.DataFrame({"u": sources, "v": targets}), weighted.unique(["u", "v"])
    weights = rows.join(listed, on=["u", "v"], how="left", maintain_order="left")["weight"]
    if weights.has_nulls():
        raise InputError(f"{weights.null_count():,} of its rows have no '{marks.WEIGHT.strip()}' line")
    return Edges(ids, sources, targets, weights.to_numpy().astype(np.float64), sides=sides)


def _read_block(rows: Rows) -> list[pl.Series]:
    isolated, right, weighted = (_marked(rows, mark) for mark in (marks.ISOLATED, marks.RIGHT, marks.WEIGHT))
    for table, width in ((rows, 2), (isolated, 1), (right, 1), (weighted, 3)):
        table.refuse(table.widths() != width, f"should have {width} fields. The file may be cut off")
    ends = [*map(rows.column, (0, 1)), isolated.column(0), right.column(0), *map(weighted.column, (0, 1))]
    return [*map(compact_ids, ends), numbers(weighted, 2, "weight")]


def _marked(rows: Rows, mark: str) -> Rows:
    lines = rows.comments.filter(pl.col("text").str.starts_with(mark))
    return Rows(*split_cells(lines["number"], lines["text"].str.strip_prefix(mark), " "), lines.clear())
