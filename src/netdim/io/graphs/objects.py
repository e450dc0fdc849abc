"""Graphs held in other libraries' objects. None of those libraries is imported, and no object is changed."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from netdim.base.errors import InputError, refusing
from netdim.base.forks import check_polars
from netdim.core.graph import Graph
from netdim.io.graphs.arrays import as_numpy, from_array, from_edge_index, from_sparse
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.frames import Column, from_frame
from netdim.io.graphs.matrices import from_matrix
from netdim.io.graphs.records import Records
from netdim.io.tables.options import AS_POINTS, ReadOptions


def from_object(thing: Any, options: ReadOptions) -> Edges:
    if isinstance(thing, Graph):
        edges = Edges(thing.ids, *thing.edges(), thing.edge_weights(), declared=True)
        return replace(edges, sides=thing.sides, attributes=thing.attributes)
    if _is(thing, "networkx", "Graph"):
        return _from_networkx(thing, options)
    if _is(thing, "igraph", "Graph"):
        return _from_igraph(thing, options)
    if _is(thing, "scipy.sparse", "sparray") or _is(thing, "scipy.sparse", "spmatrix"):
        return from_sparse(thing, options)
    if isinstance(thing, pl.DataFrame | pl.LazyFrame):
        check_polars()
        frame = thing.lazy().collect()
        return from_frame(frame.columns, frame.to_series, options)
    if _is(thing, "pandas", "DataFrame"):
        return _from_pandas(thing, options)
    get: Any = thing.get if isinstance(thing, Mapping) else lambda name: getattr(thing, name, None)
    if get("edge_index") is not None:
        with refusing("the arrays beside edge_index cannot be used"):
            return from_edge_index(get, options)
    if hasattr(thing, "__array__"):
        return from_array(as_numpy(thing), options)
    is_sequence = isinstance(thing, Iterable) and not isinstance(thing, dict | bytes)
    rows: list[Any] = list(thing) if is_sequence else [None]
    if all(isinstance(row, list | tuple) for row in rows):
        widths = {len(row) for row in rows}
        # Two or three lists of three could as well be the two ends of three edges, or a matrix.
        is_doubtful = widths == {3} and len(rows) in (2, 3) and isinstance(rows[0], list)
        if len(widths) > 1 or widths - {2, 3} or is_doubtful:
            raise InputError(f"each edge must be a pair (u, v), or all must be tuples of three. {AS_POINTS}")
        return from_frame([], lambda index: [row[index] for row in rows], options, max(widths, default=2))
    raise InputError(
        f"a {type(thing).__name__} cannot be read as a graph. Pass a path, a networkx or igraph graph, a sparse "
        "matrix, a data frame, or pairs of nodes"
    )


def _is(thing: Any, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(thing, getattr(sys.modules[module], name))


def _pandas_column(column: Any) -> Column:
    return np.asarray(column.astype(object).where(column.notna(), None) if column.hasnans else column)


def _from_pandas(frame: Any, options: ReadOptions) -> Edges:
    """A matrix if its index has the labels of its columns or, as from `crosstab` and `pivot`, both axes are named."""
    rows, columns = frame.index, frame.columns
    is_square = len(rows) == len(columns) > 2 and rows.is_unique and set(rows) == set(columns)
    if is_square and len(rows) == 3 and list(columns) == [0, 1, 2]:  # Labels that pandas made up say nothing.
        return from_array(frame.to_numpy(), options)
    is_matrix = is_square or (rows.name is not None and columns.name is not None)
    if not is_matrix or options.names_ends or any(dtype.kind not in "biuf" for dtype in frame.dtypes):
        labels = list(rows) if rows.inferred_type == "string" and rows.is_unique else []
        names = list(map(str, columns))
        return from_frame(names, lambda index: _pandas_column(frame.iloc[:, index]), options, labels=labels)
    if options.bipartite is None and set(rows).isdisjoint(columns):
        options = replace(options, bipartite=True)
    return from_matrix(frame.to_numpy(np.float64, na_value=0), list(rows), list(columns), options)


def _from_networkx(network: Any, options: ReadOptions) -> Edges:
    records = Records(directed=network.is_directed())
    for node, values in network.nodes(data=True):
        records.add_node(node, values)
    for source, target, values in network.edges(data=True):
        records.add_edge(source, target, values)
    return records.edges(list(network), options)


def _from_igraph(network: Any, options: ReadOptions) -> Edges:
    records = Records(directed=network.is_directed())
    for node in network.vs:
        records.add_node(node.index, node.attributes())
    for edge in network.es:
        records.add_edge(edge.source, edge.target, edge.attributes())
    return records.edges(records.take_names("name") or range(network.vcount()), options)
