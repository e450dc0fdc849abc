"""Features of nodes: from a table with ids, or a matrix with a row for each node."""

import os
from typing import Any

import numpy as np

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing
from netdim.base.wording import counted
from netdim.core.features import Features, feature_rows
from netdim.core.graph import Graph
from netdim.core.ids import id_array
from netdim.core.matching import Keyed, keyed, matched_rows
from netdim.core.vectors import Embedding
from netdim.io.matrices.read import holds_matrix, read_matrix
from netdim.io.sources.source import opened
from netdim.io.sources.text import listing
from netdim.io.tables.names import simplified
from netdim.io.tables.node_columns import describes, keyed_by, place_of_ids, value_columns
from netdim.io.tables.node_table import NodeTable, frame_table, is_frame
from netdim.io.tables.node_text import read_table
from netdim.io.tables.options import ReadOptions


def as_features(features: Any, graph: Graph, notes: list[str]) -> Features:
    """From a file, a frame, a mapping from ids, an `Embedding`, or a matrix. What is left out is added to `notes`."""
    if not isinstance(features, str | os.PathLike):
        with refusing("the features cannot be used"):
            return _matched(_from_object(features, graph.ids, notes), graph.ids, notes)
    with opened(features) as source, refusing("the features cannot be read"):
        if holds_matrix(source):
            matrix, ids, _ = read_matrix(source, ReadOptions(points=True))
            given = (
                _numbered(matrix, graph.ids, in_file=True) if ids is None else Keyed(id_array(ids), matrix)
            )
        else:
            given = _from_table(read_table(source, graph.ids), graph.ids, notes)
        return _matched(given, graph.ids, notes)


def _from_object(features: Any, nodes: Array, notes: list[str]) -> Keyed:
    from scipy import sparse

    if isinstance(features, Embedding):
        return Keyed(features.nodes, features.vectors)
    if is_frame(features):
        return _from_table(frame_table(features), nodes, notes)
    if sparse.issparse(features):
        return _numbered(features, nodes)
    if not hasattr(features, "items"):
        return _numbered(np.asarray(features), nodes)
    given = keyed(features, "row of features")
    if any(map(sparse.issparse, given.values[:1])):
        return given._replace(values=sparse.vstack([row.reshape(1, -1) for row in given.values], "csr"))
    return given._replace(values=np.array(given.values, np.float64))


def _from_table(table: NodeTable, nodes: Array, notes: list[str]) -> Keyed:
    ids, names = place_of_ids(table, nodes), table.names
    # Beside an `x`, a `y` is a coordinate.
    target = None if "x" in map(simplified, names) else "y"
    labels, words, places = [], [], []
    for place in value_columns(table, ids):
        if describes(names[place]) or simplified(names[place]) == target:
            labels.append(names[place])
        elif table.holds_numbers(place):
            places.append(place)
        else:
            words.append(names[place])
    if not places:
        raise InputError("no column beside the ids and any labels holds numbers")
    for left_out, cause in ((words, "not being numbers"), (labels, "being named like labels or ids")):
        notes += [f"Left out of the features for {cause}: {listing(left_out)}."] * bool(left_out)
    return keyed_by(table, ids, nodes, table.matrix(places, "feature", gaps=True))


def _numbered(matrix: Any, nodes: Array, in_file: bool = False) -> Keyed:
    """Where ids count from 0 with gaps, as isolated nodes leave, and there are rows to spare, an id is its row."""
    count = matrix.shape[0]
    if nodes.dtype == object and in_file:
        raise InputError(
            "its rows have no ids, and the graph's are not numbers. Give a table with the ids first"
        )
    if nodes.dtype != object and nodes.min() == 0 and len(nodes) <= nodes.max() < count:
        return Keyed(np.arange(count), matrix)
    if count != len(nodes):
        raise InputError(f"there are {count:,} rows of features for {counted(len(nodes), 'node')}")
    if nodes.dtype != object and not in_file and len(falls := np.flatnonzero(np.diff(nodes) < 0)):
        raise InputError(
            f"node {nodes[falls[0]]} comes before node {nodes[falls[0] + 1]} in the graph, so the rows of features may "
            "follow its order or the ids. Give dict(zip(nodes, features)), with the nodes in the order of the rows"
        )
    return Keyed(np.sort(nodes) if in_file else None, matrix)


def _matched(given: Keyed, nodes: Array, notes: list[str]) -> Features:
    rows = matched_rows(nodes, given, "feature row", notes)
    if missing := int((rows < 0).sum()):
        notes.append(f"Without a row of features: {counted(missing, 'node')}.")
    return feature_rows(given.values, rows, notes)
