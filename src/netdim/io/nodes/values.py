"""One value for each node: labels, colours and weights."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import polars as pl

from netdim.base.arrays import Array, Floats
from netdim.base.errors import InputError, refusing
from netdim.core.graph import Graph
from netdim.core.matching import Keyed, in_node_order, keyed
from netdim.io.sources.source import Location, opened
from netdim.io.sources.text import listing
from netdim.io.sources.urls import is_url, shareable
from netdim.io.tables.columns import compact_ids, join_ids
from netdim.io.tables.ids import index_ids
from netdim.io.tables.names import LABELS, WEIGHTS, named_column
from netdim.io.tables.node_columns import id_columns, keyed_by, names_labels, place_of_ids, value_columns
from netdim.io.tables.node_table import NodeTable, frame_table, is_frame
from netdim.io.tables.node_text import read_table
from netdim.kernels.parallel import reporter

Output = TypeVar("Output")


def _from_table(given: Any, nodes: Array, use: Callable[[NodeTable], Output]) -> Output:
    """What `use` makes of a frame or a file. Its errors name the file."""
    if is_frame(given):
        with refusing("the frame cannot be used"):
            return use(frame_table(given))
    with opened(given) as source:
        for note in source.notes:
            reporter().note(f"{shareable(given)}: {note}.")
        return use(read_table(source, nodes))


def node_labels(given: Any, graph: Graph, what: str = "label", also: Collection[str] = ()) -> Keyed:
    """From a file, an attribute's name, a frame, a Series, a mapping or a list. `also` may name the column."""

    def labels_of(table: NodeTable) -> Keyed:
        ids = place_of_ids(table, graph.ids)
        places = value_columns(table, ids)
        names = [table.names[place] for place in places]
        named = named_column(names, (*LABELS, *also))
        alike = places if len(places) == 1 else [p for p in places if names_labels(table.names[p])]
        if named is None and len(alike) != 1:
            many = "several columns may hold" if places else "no column beside the ids holds"
            raise InputError(f"{many} the {what}s. In a header, name one `class`, and the ids' `node`")
        found = keyed_by(table, ids, graph.ids, table.values(alike[0] if named is None else places[named]))
        in_node_order(graph.ids, found, what, [])  # So that a mismatch names the file.
        return found

    if not isinstance(given, str | os.PathLike):
        return _from_table(given, graph.ids, labels_of) if is_frame(given) else keyed(given, what)
    name = os.fspath(given)
    if is_url(name) or name == "-" or Path(name).expanduser().exists() or not graph.attributes:
        return _from_table(given, graph.ids, labels_of)._replace(
            name=Path(shareable(name)).name.split(".")[0]
        )
    if name not in graph.attributes:
        raise InputError(
            f"{shareable(name)}: no such file, and the nodes' attributes are {listing(list(graph.attributes))}"
        )
    return Keyed(graph.ids, keyed(graph.attributes[name], what).values, name=name)


def node_weights(given: Any, graph: Graph, notes: list[str]) -> Floats:
    """In node order, with NaN for a node that has none."""

    def matched(weights: Keyed) -> Floats:
        with refusing("node weights must be numbers"):
            values = np.array(weights.values, np.float64)
        if values.ndim != 1 or not (np.isfinite(values) & (values >= 0)).all():
            raise InputError("node weights must be finite and not negative")
        return np.array(in_node_order(graph.ids, weights, "weight", notes), np.float64)

    def weights_of(table: NodeTable) -> Floats:
        ids = place_of_ids(table, graph.ids)
        return matched(keyed_by(table, ids, graph.ids, _weights(table, ids)))

    is_table = isinstance(given, str | os.PathLike) or is_frame(given)
    return _from_table(given, graph.ids, weights_of) if is_table else matched(keyed(given, "weight"))


def read_weighted_nodes(location: Location) -> tuple[Array, Floats]:
    """Ids in rising order, and their weights."""

    def weighted(table: NodeTable) -> tuple[Array, Floats]:
        place = next(iter(id_columns(table)), 0)
        cells = pl.Series(list(map(str, table.ids(place).tolist())))
        ids, (positions,) = index_ids([join_ids([compact_ids(cells)])])
        weights, ordered = _weights(table, place), np.empty(len(ids))
        ordered[positions[::-1]] = weights[::-1]
        table.refuse(pl.Series(ordered[positions] != weights), "gives a node a second weight")
        return ids, ordered

    return _from_table(location, np.empty(0, np.int64), weighted)


def _weights(table: NodeTable, ids: int | None) -> Floats:
    """The column named `weight`, or else the first beside the ids."""
    if not (places := value_columns(table, ids)):
        raise InputError("each row should hold a node's id and its weight, and none does")
    if table.separator == "," and not table.has_header and len(places) > 1:
        cause = (
            "has more than an id and a weight. Write decimals with a point, or name the columns in a header"
        )
        table.refuse(table.columns[places[1]].is_not_null(), cause)
    named = named_column([table.names[place] for place in places], WEIGHTS)
    weights = table.matrix([places[named or 0]], "weight")[:, 0]
    table.refuse(pl.Series((weights < 0) | np.isinf(weights)), "has a weight that is negative or infinite")
    return weights
