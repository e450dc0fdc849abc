"""Weights and labels of nodes, from a table with the id first."""

import os
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from netdim.base.arrays import Array, Floats
from netdim.base.errors import InputError
from netdim.core.graph import Graph
from netdim.io.sources.source import Location, opened
from netdim.io.sources.text import excerpt, listing
from netdim.io.sources.urls import is_url, shareable
from netdim.io.tables.columns import compact_ids, join_ids, numbers, shows_decimal_comma
from netdim.io.tables.ids import index_ids
from netdim.io.tables.names import LABELS, WEIGHTS, is_index, named_column
from netdim.io.tables.node_rows import NodeRows, read_node_rows
from netdim.io.tables.rows import Rows
from netdim.io.tables.sheets import table_text
from netdim.kernels.parallel import reporter


@dataclass(frozen=True)
class NodeValues:
    values: Floats
    """In the graph's node order, with NaN for a node that has none."""
    unknown_ids: int


@contextmanager
def _node_table(location: Location, known: Collection[str]) -> Iterator[NodeRows]:
    with opened(location) as source:
        yield read_node_rows(table_text(source), known)
    for note in source.notes:
        reporter().note(f"{shareable(location)}: {note}.")


def read_node_weights(location: Location, graph: Graph) -> NodeValues:
    with _node_table(location, set(map(str, graph.ids.tolist()))) as table:
        ids, weights = _weights(table)
        positions = graph.match(ids)
        if (positions < 0).all():
            raise InputError(
                f"none of its ids, such as {excerpt(ids[0])}, is in the graph, which has {excerpt(graph.ids[0])}"
            )
    values = np.full(graph.node_count, np.nan)
    values[positions[positions >= 0]] = weights[positions >= 0]
    return NodeValues(values, int((positions < 0).sum()))


def read_weighted_nodes(location: Location) -> tuple[Array, Floats]:
    """Ids in rising order, and their weights."""
    with _node_table(location, ()) as table:
        cells, weights = _weights(table)
    ids, (positions,) = index_ids([join_ids([compact_ids(cells)])])
    ordered = np.empty(len(ids))
    ordered[positions] = weights
    return ids, ordered


def _weights(table: NodeRows) -> tuple[pl.Series, Floats]:
    """The ids, and the column named `weight` or else the next."""
    top, rows, id_place, separator = table
    column = id_place + 1 if (named := named_column(top.names, WEIGHTS)) is None else named
    if column == id_place:
        raise InputError("its first column holds the weights. Put the ids first, or name their column `id`")
    if top.width <= column:
        raise InputError("each row should hold a node's id and its weight, and none does")
    if separator == ",":
        cause = "has more fields than an id, a weight and what a header names. Write decimals with a point"
        rows.refuse(rows.widths() > max(column + 1, len(top.names)), cause)
    decimal_comma = shows_decimal_comma(cell for row in top.sample for cell in row[column : column + 1])
    weights, ids = numbers(rows, column, "weight", decimal_comma), table.ids()
    rows.refuse((weights < 0) | weights.is_infinite(), "has a weight that is negative or infinite")
    _refuse_conflicts(rows, ids, weights, "weight")
    return ids, weights.to_numpy()


def read_node_labels(location: Location, graph: Graph, also: Collection[str] = ()) -> dict[Hashable, object]:
    """From a file or, if there is none, from the attribute of that name. `also` are more names for the column."""
    name = os.fspath(location)
    if is_url(name) or name == "-" or Path(name).expanduser().exists() or not graph.attributes:
        with _node_table(location, set(map(str, graph.ids.tolist()))) as table:
            return _labels(table, graph, also)
    if name not in graph.attributes:
        raise InputError(
            f"{shareable(name)}: no such file, and the nodes' attributes are {listing(list(graph.attributes))}"
        )
    labels = zip(graph.ids.tolist(), graph.attributes[name].tolist(), strict=True)
    return {node: label for node, label in labels if label is not None and str(label)}


def _labels(table: NodeRows, graph: Graph, also: Collection[str]) -> dict[Hashable, object]:
    """The column named `class`, `label` or the like, or else the only other one. An empty cell is no label."""
    names, id_place = table.top.names, table.id_place
    others = [place for place, name in enumerate(names) if place != id_place and not is_index(name)]
    named = named_column([names[place] for place in others], (*LABELS, *also))
    if len(others) > 1 and named is None:
        raise InputError("several columns may hold the labels. Name one `class`, and the ids' `node`")
    if len(others) > 1 and is_index(names[id_place]):
        raise InputError("its first column may be ids or row numbers. Name the column of ids `node`")
    column = others[named or 0] if others else id_place + 1
    cause = "has more than an id and a label. Quote labels with spaces, or name the columns in a header"
    table.rows.refuse(table.rows.widths() > max(column + 1, len(names)), cause)
    table = table._replace(rows=table.rows.filter(table.rows.column(column).fill_null("") != ""))
    ids, labels = table.ids(), table.rows.column(column)
    positions = graph.match(ids)
    if (positions < 0).all():
        raise InputError(
            f"no row has a label for a node of the graph, whose ids are like {excerpt(graph.ids[0])}"
        )
    nodes = np.where(positions < 0, ids.to_numpy(), graph.ids[positions].astype(object)).tolist()
    _refuse_conflicts(table.rows, pl.Series(list(map(str, nodes))), labels, "label")
    return dict(zip(nodes, labels, strict=True))


def _refuse_conflicts(rows: Rows, ids: pl.Series, values: pl.Series, what: str) -> None:
    is_new_row = pl.DataFrame({"id": ids, "value": values}).select(pl.struct(pl.all()).is_first_distinct())
    rows.refuse(is_new_row.to_series() & ~ids.is_first_distinct(), f"gives a node a second {what}")
