"""The non-edges that are worth a score, and the paths of two and three steps that join them.

A unit of mass leaves a node along each of its edges, and is split evenly at each node that it passes. Where the
shares fall below a *grain*, whole grains go down evenly spaced edges instead. That keeps every sum right on average,
and the work linear in the edges.
"""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.kernels.bits import as_int64, unsigned
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.parallel import Chunk, balanced_chunks
from netdim.kernels.randomness import stream, uniform
from netdim.measures.triangles import local_clustering

ALLOCATION, COMMON, CLUSTERED, THREE_STEPS = range(4)
"""A pair's sums. Over its common neighbours: 1 / degree, 1, and their clustering. Over its paths of three steps: 1 over
the product of the two inner degrees."""
_TAKEN = 1e30  # The sums of a node and its neighbours start here, so that they never look new.
_GOLDEN = (5**0.5 - 1) / 2
_BLOCK_PAIRS = 1 << 17


class Search(NamedTuple):
    graph: Adjacency
    clustering: Floats
    across: bool
    """Whether only the pairs at three steps count, as across the sides of a bipartite graph."""
    second_grain: float
    third_grain: float
    sure_mass: float
    """A pair that is reached by less is listed only by chance. At 0, both ends of a pair list it."""
    seed: int


class Scratch(NamedTuple):
    sums: Array
    """A row for each node, which is 0 between searches."""
    reached: Nodes


class Candidates(NamedTuple):
    pairs: Ints
    """Of shape (2, count)."""
    sums: Array
    """A row for each pair."""


def new_search(graph: Graph, across: bool, seed: int) -> Search:
    """A smaller graph can afford finer grains."""
    arcs = 2 * graph.edge_count
    third_grain, sure_mass = np.clip(arcs / 3e7, 1e-3, 1 / 24), np.clip(arcs / 2e6, 5e-3, 1 / 6)
    clustering = np.zeros(graph.node_count) if across else local_clustering(graph.adjacency)
    return Search(graph.adjacency, clustering, across, third_grain / 6, third_grain, sure_mass, seed)


def new_scratch(search: Search) -> Scratch:
    nodes = len(search.clustering)
    return Scratch(np.zeros((nodes, 4), np.float32), np.empty(nodes + 1, np.int32))


def source_blocks(search: Search) -> list[Chunk]:
    degrees = np.diff(search.graph.offsets)
    return balanced_chunks(
        np.append(0, np.minimum(degrees / search.sure_mass, len(degrees)).cumsum()), _BLOCK_PAIRS
    )


def candidates(search: Search, start: int, stop: int, scratch: Scratch) -> Candidates:
    """Those of the nodes from `start` to `stop`, with later nodes."""
    room, parts = _BLOCK_PAIRS + len(search.clustering), []
    while start < stop:
        pairs, sums = np.empty((2, room), np.int64), np.empty((room, 4), np.float32)
        start, count = _list_pairs(start, stop, search, pairs, sums, scratch)
        parts.append((pairs[:, :count], sums[:count]))
    return Candidates(np.hstack([pairs for pairs, _ in parts]), np.vstack([sums for _, sums in parts]))


def candidates_around(search: Search, node: int) -> Candidates:
    """All of one node's, with exact sums."""
    exact = search._replace(second_grain=0.0, third_grain=0.0, sure_mass=0.0)
    return candidates(exact, node, node + 1, new_scratch(search))


@kernel
def _list_pairs(
    start: int, stop: int, search: Search, pairs: Ints, listed: Array, scratch: Scratch
) -> tuple[int, int]:
    """The first node for which there might have been no room, and the number of pairs."""
    (offsets, neighbours), (sums, reached), count = search.graph, scratch, 0
    for u in range(start, stop):
        if count > _BLOCK_PAIRS:
            return u, count
        state, phase = uniform(stream(search.seed, u))
        sums[u, COMMON] = sums[u, THREE_STEPS] = _TAKEN
        for arc in range(offsets[u], offsets[u + 1]):
            sums[neighbours[arc], COMMON] = sums[neighbours[arc], THREE_STEPS] = _TAKEN
        near = _second_step(search, u, phase, scratch)
        state, phase = uniform(state)
        total = _third_step(search, near, phase, scratch)
        for index in range(total):
            v = unsigned(reached[index])
            mass = sums[v, THREE_STEPS] + (0 if search.across else sums[v, ALLOCATION])
            state, chance = uniform(state)
            pairs[0, count], pairs[1, count] = u, v
            for column in range(4):
                listed[count, column], sums[v, column] = sums[v, column], 0
            count += (mass * mass > chance * search.sure_mass**2) & (
                (as_int64(v) > u) | (search.sure_mass == 0)
            )
        for column in range(4):
            sums[u, column] = 0
            for arc in range(offsets[u], offsets[u + 1]):
                sums[neighbours[arc], column] = 0
    return stop, count


@inlined
def _next(phase: float) -> float:
    """Where in its spacing a node's first grain falls. Golden steps keep similar rows from all missing one node."""
    return phase + _GOLDEN - (phase + _GOLDEN >= 1)


@inlined
def _spacing(share: float, grain: float) -> float:
    """How many edges there are to each that carries mass."""
    return max(1.0, grain / share)


@inlined
def _second_step(search: Search, u: int, phase: float, scratch: Scratch) -> int:
    """The number of nodes that are two steps away."""
    (offsets, neighbours), (sums, reached), count = search.graph, scratch, 0
    for arc in range(offsets[u], offsets[u + 1]):
        middle, phase = as_int64(neighbours[arc]), _next(phase)
        first, degree = offsets[middle], offsets[middle + 1] - offsets[middle]
        spacing = _spacing(1 / degree, search.second_grain)
        place, common = phase * spacing, np.float32(spacing)
        allocation, clustered = np.float32(spacing / degree), np.float32(spacing * search.clustering[middle])
        while place < degree:
            v = unsigned(neighbours[unsigned(first + int(place))])
            reached[unsigned(count)] = v
            count += sums[v, COMMON] == 0
            sums[v, ALLOCATION] += allocation
            sums[v, COMMON] += common
            sums[v, CLUSTERED] += clustered
            place += spacing
    return count


@inlined
def _third_step(search: Search, near: int, phase: float, scratch: Scratch) -> int:
    """On from the nodes that are two steps away. The number of nodes that are reached in all."""
    (offsets, neighbours), (sums, reached), count = search.graph, scratch, near
    for index in range(near):
        middle, phase = unsigned(reached[index]), _next(phase)
        mass = sums[middle, ALLOCATION]
        if mass <= phase * search.third_grain:  # No grain is due, so the node's edges need not be fetched.
            continue
        first, degree = offsets[middle], offsets[middle + unsigned(1)] - offsets[middle]
        spacing = _spacing(mass / degree, search.third_grain)
        place, carried = phase * spacing, np.float32(mass / degree * spacing)
        while place < degree:
            v = unsigned(neighbours[unsigned(first + int(place))])
            reached[unsigned(count)] = v
            count += sums[v, COMMON] + sums[v, THREE_STEPS] == 0
            sums[v, THREE_STEPS] += carried
            place += spacing
    return count
