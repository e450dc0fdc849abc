"""Compressed sparse rows, as kernels take them, and the ways to build them."""

from typing import NamedTuple

import numpy as np

from netdim.arrays import Flags, Floats, Ints, Nodes, frozen
from netdim.jit import inlined, kernel
from netdim.parallel import Chunk, balanced_chunks, run_chunks

MAX_NODES = 2**31 - 1
_ARCS_PER_CHUNK = 1 << 17
_NODE_MASK = (1 << 31) - 1


class Adjacency(NamedTuple):
    """Node u's neighbours are `neighbours[offsets[u]:offsets[u + 1]]`, in rising order."""

    offsets: Ints
    neighbours: Nodes


class Folded(NamedTuple):
    """A simple undirected graph, and how many of the given pairs it has no edge of its own for."""

    adjacency: Adjacency
    self_loops: int
    repeated: int
    reciprocal: int


def node_chunks(adjacency: Adjacency, arcs: int = _ARCS_PER_CHUNK) -> list[Chunk]:
    return balanced_chunks(adjacency.offsets, arcs)


def fold(node_count: int, sources: Nodes, targets: Nodes) -> Folded:
    """The simple undirected graph of the pairs (sources[i], targets[i])."""
    keys = np.empty(len(sources), np.int64)
    keys = keys[: _pack(frozen(sources, np.int32), frozen(targets, np.int32), keys)]
    keys.sort()
    offsets = np.zeros(node_count + 2, np.int64)
    edges, repeated = _merge_and_count(keys, offsets[2:])
    np.cumsum(offsets, out=offsets)
    neighbours = np.empty(2 * edges, np.int32)
    # Filling moves each row's cursor to the start of the next row, which turns the cursors into offsets.
    _fill_rows(keys[:edges], offsets[1:], neighbours)
    adjacency = Adjacency(frozen(offsets[:-1]), frozen(neighbours))
    return Folded(adjacency, len(sources) - len(keys), repeated, len(keys) - edges - repeated)


@kernel
def _pack(sources: Nodes, targets: Nodes, keys: Ints) -> int:
    """Keys that sort by lower end, then upper end, then direction. Self-loops get none."""
    count = 0
    for pair in range(len(sources)):
        u, v = np.int64(sources[pair]), np.int64(targets[pair])
        keys[count] = (min(u, v) << 32) | (max(u, v) << 1) | (u > v)
        count += u != v
    return count


@kernel
def _merge_and_count(keys: Ints, degrees: Ints) -> tuple[int, int]:
    edges = repeated = 0
    previous = -1
    for key in keys:
        if key >> 1 != previous >> 1:
            keys[edges] = key
            edges += 1
            degrees[key >> 32] += 1
            degrees[(key >> 1) & _NODE_MASK] += 1
        repeated += key == previous
        previous = key
    return edges, repeated


@kernel
def _fill_rows(keys: Ints, cursors: Ints, neighbours: Nodes) -> None:
    """Keys are sorted, so each row gets its lower neighbours in order, and then its upper ones."""
    for key in keys:
        u, v = key >> 32, (key >> 1) & _NODE_MASK
        neighbours[cursors[u]] = v
        neighbours[cursors[v]] = u
        cursors[u] += 1
        cursors[v] += 1


def strongest_weights(adjacency: Adjacency, sources: Nodes, targets: Nodes, weights: Floats) -> Floats:
    """For each arc, the largest weight among the pairs that were folded into it."""
    merged = np.full(len(adjacency.neighbours), -np.inf)
    pairs = frozen(sources, np.int32), frozen(targets, np.int32)
    _merge_weights(adjacency, *pairs, frozen(weights, np.float64), merged)
    return frozen(merged)


@inlined
def arc_index(adjacency: Adjacency, u: int, v: int) -> int:
    """Where v stands, or would stand, in u's row."""
    low, high = adjacency.offsets[u], adjacency.offsets[u + 1]
    while low < high:
        middle = (low + high) >> 1
        if adjacency.neighbours[middle] < v:
            low = middle + 1
        else:
            high = middle
    return low  # type: ignore[no-any-return]


@kernel
def _merge_weights(graph: Adjacency, sources: Nodes, targets: Nodes, weights: Floats, merged: Floats) -> None:
    for pair in range(len(sources)):
        u, v = sources[pair], targets[pair]
        if u != v:
            there, back = arc_index(graph, u, v), arc_index(graph, v, u)
            merged[there] = merged[back] = max(merged[there], weights[pair])


def select_arcs(adjacency: Adjacency, keep: Flags) -> Adjacency:
    """The same nodes, with only the arcs whose flag is set."""
    chunks = node_chunks(adjacency)
    offsets = np.zeros(len(adjacency.offsets), np.int64)
    keep = frozen(keep)
    run_chunks(_count_kept, chunks, adjacency, keep, offsets[1:])
    np.cumsum(offsets, out=offsets)
    neighbours = np.empty(offsets[-1], np.int32)
    run_chunks(_copy_kept, chunks, adjacency, keep, offsets, neighbours)
    return Adjacency(frozen(offsets), frozen(neighbours))


@kernel
def _count_kept(start: int, stop: int, graph: Adjacency, keep: Flags, counts: Ints) -> None:
    for u in range(start, stop):
        count = 0
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            count += keep[arc]
        counts[u] = count


@kernel
def _copy_kept(start: int, stop: int, graph: Adjacency, keep: Flags, offsets: Ints, kept: Nodes) -> None:
    arc, cursor = graph.offsets[start], offsets[start]
    while cursor < offsets[stop]:
        # Writing before testing avoids a branch that cannot be predicted.
        kept[cursor] = graph.neighbours[arc]
        cursor += keep[arc]
        arc += 1
