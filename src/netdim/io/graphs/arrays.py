"""Graphs in matrices and in `edge_index` arrays."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing, setting
from netdim.base.wording import counted
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.frames import from_frame
from netdim.io.graphs.matrices import from_matrix
from netdim.io.graphs.sides import lists_one_graph, two_sided
from netdim.io.graphs.weights import ignored_note, likely_weight
from netdim.io.sources.limits import check_declared_nodes
from netdim.io.sources.text import listing
from netdim.io.tables.options import AS_POINTS, ReadOptions

_EDGE_VALUES = ("edge_weight", "weight", "edge_attr", "edge_feat", "distance", "length")
_ONE_COLUMN_WEIGHTS = ("edgeweight", "weight", "edgeattr", "edgefeat")
_NODE_VALUES = ("y", "label", "labels", "name", "node_names", "pos")


def as_numpy(values: Any) -> Array:
    return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)


def from_entries(sources: Array, targets: Array, values: Array) -> Edges:
    """A matrix's entries that are not zero, as yet without ids. They are weights unless all are 1."""
    edge = values != 0
    weights = None if (values[edge] == 1).all() else values[edge].astype(np.float64)
    return Edges((), sources[edge].astype(np.int32), targets[edge].astype(np.int32), weights)


def on_numbered_nodes(entries: Edges, shape: tuple[int, int], first: int, options: ReadOptions) -> Edges:
    """Rows and columns count from `first`. A matrix that is not square joins two node sets."""
    height, width = shape
    if height == width:
        return replace(entries, ids=range(first, first + height), declared=True, directed=True, on_axes=True)
    if options.bipartite is False:
        raise InputError(f"a matrix of {height:,} rows and {width:,} columns is no graph on one set of nodes")
    return two_sided(np.arange(height) + first, np.arange(width) + first, entries)


def from_sparse(matrix: Any, options: ReadOptions, first: int = 0) -> Edges:
    if len(matrix.shape) != 2 or matrix.dtype.kind not in "biuf":
        raise InputError("an adjacency matrix has two axes and real entries")
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    edges = from_entries(entries.row, entries.col, entries.data)
    if zeros := entries.nnz - len(edges.sources):
        edges = edges.noting(f"{counted(zeros, 'stored zero')} dropped")
    return on_numbered_nodes(edges, matrix.shape, first, options)


def from_array(array: Array, options: ReadOptions, first: int = 0) -> Edges:
    """A matrix, or an edge in each row or column."""
    height, width = array.shape if array.ndim == 2 else (0, 0)
    given = options.names_ends or options.chosen_weight is not None
    if min(height, width) > 2 and not given and array.dtype.kind in "biuf":
        # Three rows of three may be edges, unless they mirror each other around one value, or hold fractions.
        plain = np.nan_to_num(array[:3, :3])
        mirrors = np.array_equal(plain, plain.T) and plain.any() and len(set(plain.diagonal())) == 1
        is_square = height == width and (width > 3 or mirrors or (plain[:, :2] % 1).any())
        if is_square or (options.bipartite and width > 3):
            return from_matrix(array, (), (), options, first)
    if height == 2 and width > 3 and not given:
        array, height, width = array.T, width, 2
    if not (width == 2 or (width == 3 and height not in (2, 3)) or (width > 2 and given)):
        raise InputError(
            f"an array of shape {array.shape} is ambiguous. Give edges as shape (edges, 2), and an adjacency matrix as "
            f"a sparse matrix. If rows and columns are two sets of nodes, pass {setting('bipartite', True)}. "
            + AS_POINTS
        )
    return from_frame([], lambda index: array[:, index], options, width)


def from_edge_index(get: Callable[[str], Any], options: ReadOptions, file_bytes: int = 2**31) -> Edges:
    """As PyTorch Geometric and OGB lay a graph out. `get` gives an array by its name, or None."""
    ends = as_numpy(get("edge_index"))
    if ends.ndim != 2 or len(ends) != 2 or (ends.size and ends.dtype.kind not in "iu"):
        raise InputError(
            f"edge_index must be integers of shape (2, edges), not {ends.dtype} of shape {ends.shape}"
        )
    nodes = int(ends.max(initial=-1)) + 1 if get("num_nodes") is None else int(get("num_nodes"))
    check_declared_nodes(nodes, file_bytes)
    if ends.size and not 0 <= ends.min() <= ends.max() < nodes:
        raise InputError(f"edge_index must hold whole numbers from 0 to {nodes - 1:,}")
    sources, targets = ends.astype(np.int32)
    edges = Edges(
        range(nodes), sources, targets, declared=True, directed=True, attributes=node_arrays(get, nodes)
    )
    are_shared = options.bipartite and np.isin(sources, targets).any()
    if are_shared and not lists_one_graph(edges, has_own_nodes=get("num_nodes") is not None):
        left, right = (np.arange(end.max() + 1) for end in ends)  # Each row counts its own set from 0.
        edges = two_sided(left, right, replace(edges, attributes={}))
    return _with_edge_values(edges, get, options)


def node_arrays(get: Callable[[str], Any], nodes: int) -> dict[str, Array]:
    """Classes, names and positions. Features are left to their owner, for their size."""
    found = {name: as_numpy(values) for name in _NODE_VALUES if (values := get(name)) is not None}
    return {
        name: values.reshape(nodes) if values.size == nodes else values
        for name, values in found.items()
        if values.shape[:1] == (nodes,)
    }


def _with_edge_values(edges: Edges, get: Callable[[str], Any], options: ReadOptions) -> Edges:
    chosen, count = options.chosen_weight, len(edges.sources)
    names = dict.fromkeys((*_EDGE_VALUES, *([chosen] if chosen and not chosen.isdecimal() else [])))
    found = {name: as_numpy(values) for name in names if (values := get(name)) is not None}
    columns = {name: values.ravel() for name, values in found.items() if values.size == count}
    for name in ("edge_attr", "edge_feat"):  # Their columns go by number.
        if chosen and chosen.isdecimal() and name in found and count and found[name].shape[:1] == (count,):
            columns |= {
                str(place): values for place, values in enumerate(found.pop(name).reshape(count, -1).T, 1)
            }
    if chosen and chosen not in columns:
        raise InputError(
            f"its edges have no single value {chosen!r}, only: {listing(list(columns)) or 'none'}"
        )
    if "edge_weight" in found.keys() - columns.keys() and options.weight_column is None:
        raise InputError(f"edge_weight has {found['edge_weight'].size:,} values for {counted(count, 'edge')}")
    if not chosen and (place := likely_weight(list(columns), options, _ONE_COLUMN_WEIGHTS)) is not None:
        chosen = list(columns)[place]
    edges = edges.noting(
        *ignored_note([name for name in found if name != chosen], "edge attribute", bool(chosen))
    )
    if chosen is None:
        return edges
    with refusing(f"{chosen} is not all numbers"):
        return replace(edges, weights=columns[chosen].astype(np.float64), weight_name=chosen)
