"""Compressed sparse rows, as kernels take them."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Flags, Ints, Nodes, frozen
from netdim.kernels.bits import unsigned
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.parallel import Chunk, balanced_chunks, run_chunks
from netdim.kernels.selection import last_at_most

MAX_NODES = 2**31 - 1
_ARCS_PER_CHUNK = 1 << 17


class Adjacency(NamedTuple):
    """Node u's neighbours are `neighbours[offsets[u]:offsets[u + 1]]`, in rising order."""

    offsets: Ints
    neighbours: Nodes


def node_chunks(adjacency: Adjacency, arcs: int = _ARCS_PER_CHUNK) -> list[Chunk]:
    return balanced_chunks(adjacency.offsets, arcs)


@inlined
def arc_index(adjacency: Adjacency, u: int, v: int) -> int:
    """Where v stands in u's row, if it is there."""
    offsets, neighbours = adjacency
    return last_at_most(neighbours, v, offsets[unsigned(u)], offsets[unsigned(u + 1)])


@inlined
def has_edge(adjacency: Adjacency, u: int, v: int) -> bool:
    arc = arc_index(adjacency, u, v)
    return arc < adjacency.offsets[unsigned(u + 1)] and adjacency.neighbours[unsigned(arc)] == v  # type: ignore[no-any-return]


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


def reverse_arcs(adjacency: Adjacency) -> Ints:
    """For each arc u → v, the index of v → u."""
    back = np.empty(len(adjacency.neighbours), np.int64)
    _reverse(adjacency.neighbours, adjacency.offsets.copy(), back)
    return back


@kernel
def _reverse(neighbours: Nodes, cursors: Ints, back: Ints) -> None:
    """The arcs into a node come in the order of its own row."""
    for arc in range(len(neighbours)):
        back[arc] = cursors[neighbours[arc]]
        cursors[neighbours[arc]] += 1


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
