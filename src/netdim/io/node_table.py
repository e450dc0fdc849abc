"""Tables about nodes, with the id first."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from netdim.arrays import Floats, Ints
from netdim.errors import InputError
from netdim.graph import Graph
from netdim.io import headers
from netdim.io.columns import compact_ids, is_number, join_ids, numbers, shows_decimal_comma
from netdim.io.head import read_head
from netdim.io.options import ReadOptions
from netdim.io.rows import Dialect, all_rows
from netdim.io.source import Location, blaming, load
from netdim.io.text import as_utf8, excerpt


@dataclass(frozen=True)
class NodeValues:
    values: Floats
    """In the graph's node order, with NaN for a node that has none."""
    unknown_ids: int


def read_node_weights(location: Location, graph: Graph) -> NodeValues:
    """The column named `weight`, or else the second."""
    with blaming(location):
        data = as_utf8(load(location).take(), None)
        head = read_head(data, ReadOptions())
        sample = [head.cells(line) for line in head.lines]
        known = set(map(str, graph.ids.tolist()))
        first = next(
            (index for index, row in enumerate(sample) if row[0] in known or any(map(is_number, row[1:]))),
            None,
        )
        if first is None:
            raise InputError("each row should hold a node's id and its weight, and none does")
        names = sample[first - 1] if first else []
        # A data frame's nameless index may come before the ids.
        id_column = int(len(names) > 2 and not names[0] and headers.names_a_node(names[1]))
        column = headers.weight_column(names) or id_column + 1
        marked = any(node.startswith(("#", "%")) for node in known)
        dialect = Dialect(head.separator, r"^[#%]+(?:\s|$)") if marked else Dialect(head.separator)
        rows = all_rows(data, head.lines[first - 1].stop if first else 0, dialect)
        if head.separator == "," and not names:
            cause = "has more than an id and a weight. Name the columns in a header, and write decimals with a point"
            rows.refuse(rows.widths() > 2, cause)
        elif head.separator == ",":
            rows.refuse(
                rows.widths() > len(names), "has more fields than the header. Write decimals with a point"
            )
        decimal_comma = shows_decimal_comma(
            [cell for row in sample[first:] for cell in row[column : column + 1]]
        )
        weights = numbers(rows, column, "weight", decimal_comma)
        rows.refuse((weights < 0) | weights.is_infinite(), "has a weight that is negative or infinite")
        ids = rows.column(id_column)
        distinct_rows = pl.DataFrame({"id": ids, "weight": weights}).select(
            pl.struct(pl.all()).is_first_distinct()
        )
        rows.refuse(distinct_rows.to_series() & ~ids.is_first_distinct(), "gives a node a second weight")
        positions = match_ids(ids, graph)
        if (positions < 0).all():
            raise InputError(
                f"none of its ids, such as {excerpt(ids[0])}, is in the graph, which has {excerpt(graph.ids[0])}"
            )
    values = np.full(graph.node_count, np.nan)
    values[positions[positions >= 0]] = weights.to_numpy()[positions >= 0]
    return NodeValues(values, int((positions < 0).sum()))


def match_ids(cells: pl.Series, graph: Graph) -> Ints:
    """The position in the graph of the node that each cell names, or −1."""
    if graph.ids.dtype == object:
        names = pl.Series([str(node) for node in graph.ids])
    else:
        names, cells = pl.Series(graph.ids).cast(pl.String), join_ids([compact_ids(cells)]).cast(pl.String)
    if names.n_unique() < len(names):
        raise InputError("two of the graph's ids are the same as text, so a file cannot tell them apart")
    places = pl.int_range(len(names), eager=True)
    return cells.replace_strict(names, places, default=-1, return_dtype=pl.Int64).to_numpy()
