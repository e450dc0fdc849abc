"""What the first comments of a KONECT file say about its rows: `% bip weighted`, then `% rows left right`."""

import re
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from netdim.base.wording import counted
from netdim.io.graphs.edges import AS_EDGE_LIST, Edges
from netdim.io.graphs.sides import split_columns, two_sided
from netdim.io.sources.limits import check_complete, check_declared_nodes
from netdim.io.tables.columns import numbers
from netdim.io.tables.dialect import Head
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import Dialect, Rows, map_rows

_KIND = re.compile(r"\s*%\s*(sym|asym|bip)\b[\s,;]*(\w*)")
_SIZE = re.compile(r"\s*%\s*([0-9]{1,18})[\s,;]+([0-9]{1,18})[\s,;]+([0-9]{1,18})[\s,;]*")


@dataclass(frozen=True)
class Declaration:
    structure: str
    values: str
    size: tuple[int, ...] | None
    """The numbers of rows, of left nodes and of right nodes."""

    @property
    def is_dynamic(self) -> bool:
        return self.values == "dynamic"

    def has_weights(self, sample: list[list[str]], options: ReadOptions) -> bool:
        """In a `positive` file, the third column counts the parallel edges."""
        if len(sample[0]) < 3:
            return False
        if self.values == "positive":
            return any(row[2:3] != ["1"] for row in sample) and all(
                len(row[2]) < 9 for row in sample if row[2:]
            )
        return bool(options.edge_weights or re.fullmatch("(multi)?((pos)?weighted|signed)", self.values))


def declaration(head: Head) -> Declaration | None:
    above = [line.text for line in head.comments if line.number < head.lines[0].number]
    kind = next(filter(None, map(_KIND.match, above)), None)
    size = next(filter(None, map(_SIZE.fullmatch, above[:2])), None)
    return kind and Declaration(kind[1], kind[2], size and tuple(map(int, size.groups())))


def read_events(data: bytes, start: int, dialect: Dialect) -> pl.DataFrame:
    """Each row of a `dynamic` file adds (+1) or removes (−1) its edge, perhaps at a time."""

    def read_block(rows: Rows) -> pl.DataFrame:
        times = numbers(rows, 3, "time") if (rows.widths() > 3).any() else np.zeros(len(rows))
        return pl.DataFrame({"change": numbers(rows, 2, "+1 or -1"), "time": times})

    return pl.concat(map_rows(read_block, data, start, dialect))


def as_declared(
    edges: Edges, declared: Declaration, events: pl.DataFrame | None, options: ReadOptions
) -> Edges:
    rows, *counts = declared.size or (len(edges.sources), 0, 0)
    if not options.is_edge_list:
        check_complete(
            "its second comment", rows, len(edges.sources), "rows", f"{AS_EDGE_LIST} reads it as it is"
        )
    is_two_sided = declared.structure == "bip" and options.bipartite is not False
    edges = replace(edges, directed=declared.structure == "asym")
    ids = np.asarray(edges.ids)
    left, right = counts if is_two_sided else [max(counts)] * 2
    are_numbers = ids.dtype != object and ids[0] >= 1
    if are_numbers and ids[edges.sources.max()] <= left and ids[edges.targets.max()] <= right:
        check_declared_nodes(left + right * is_two_sided, 4 * rows)  # A row has at least four bytes.
        numbered = (ids - 1).astype(np.int32)
        edges = replace(
            edges, ids=range(1, left + 1), sources=numbered[edges.sources], targets=numbered[edges.targets]
        )
        edges = two_sided(np.arange(1, left + 1), np.arange(1, right + 1), edges) if is_two_sided else edges
    elif is_two_sided:
        edges = split_columns(edges, prefixed=True)
    return edges if events is None else _after_events(edges, events)


def _after_events(edges: Edges, events: pl.DataFrame) -> Edges:
    ends = edges.sources, edges.targets
    u, v = ends if edges.directed else (np.minimum(*ends), np.maximum(*ends))
    timeline = events.with_columns(u=u, v=v).with_row_index().sort("time", maintain_order=True)
    last = timeline.filter(pl.struct("u", "v").is_last_distinct())
    kept = last.filter(pl.col("change") > 0)["index"].to_numpy()
    weights = None if edges.weights is None else edges.weights[kept]
    return replace(edges, sources=ends[0][kept], targets=ends[1][kept], weights=weights).noting(
        f"the graph after its last event, without {counted(len(last) - len(kept), 'removed edge')}"
    )
