"""Balls by hops, around 64 centres at once.

Each node has a word with one bit for each centre, so one pass over an edge advances all 64 searches.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes, frozen
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import as_int64, lowest_bit, unsigned, unsigned32
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.measures.search import FAR, Search, new_search, spread

BATCH = 64
UNREACHED, ABANDONED = -1, -2
"""In place of a radius: the component was used up first, or the search met one of its limits."""
NO_LIMIT = 2**62

# Once the front has one arc in this many, asking every node is faster than following the front.
_PULL_SHARE = 8


class Localities(NamedTuple):
    """Locality i is `members[starts[i]:starts[i + 1]]`."""

    starts: Ints
    members: Nodes

    @classmethod
    def of(cls, sets: Sequence[Nodes]) -> "Localities":
        return cls(np.cumsum([0, *map(len, sets)]), np.concatenate(sets))

    @classmethod
    def joined(cls, parts: Sequence["Localities"]) -> "Localities":
        sizes = np.concatenate([[0], *(np.diff(part.starts) for part in parts)])
        return cls(np.cumsum(sizes), np.concatenate([part.members for part in parts]))


class Sweep(NamedTuple):
    """Work space. `seen` and `arriving` are zero between calls."""

    seen: Ints
    arriving: Ints
    front: Nodes
    front_bits: Ints
    touched: Nodes
    visited: Nodes
    digits: Ints
    """The 64 ball sizes, kept sideways: bit i of `digits[k]` is digit k of size i, so one addition serves all."""
    cursors: Ints
    """For each centre, the first member of its locality that it has not reached."""


def new_sweep(nodes: int) -> Sweep:
    seen, arriving, front_bits = np.zeros((3, nodes), np.int64)
    front, touched, visited = np.zeros((3, nodes + 1), np.int32)
    return Sweep(
        seen, arriving, front, front_bits, touched, visited, np.zeros(33, np.int64), np.zeros(BATCH, np.int64)
    )


def covering_balls(
    graph: Adjacency, centres: Nodes, localities: Localities, sweep: Sweep, most_nodes: int = NO_LIMIT
) -> tuple[Ints, Ints]:
    """The radius and size of the smallest ball that holds each locality, unless a step meets over `most_nodes`."""
    radii, sizes = np.zeros((2, len(centres)), np.int64)
    history = np.zeros((len(centres), 0), np.int64)
    _grow(graph, frozen(centres, np.int32), localities, most_nodes, sweep, radii, sizes, history)
    return radii, sizes


def balls_past(
    graph: Adjacency, centres: Nodes, least_sizes: Ints, most_radius: int, sweep: Sweep
) -> tuple[Ints, Ints]:
    """The first radius whose ball has `least_sizes` nodes, and [centre, r], the sizes up to it."""
    radii, history = np.zeros(len(centres), np.int64), np.zeros((len(centres), most_radius + 1), np.int64)
    nothing = Localities(np.zeros(len(centres) + 1, np.int64), np.empty(0, np.int32))
    _grow(graph, frozen(centres, np.int32), nothing, NO_LIMIT, sweep, radii, least_sizes.copy(), history)
    return radii, history


def ball_sizes(graph: Adjacency, centres: Nodes, most_nodes: int, most_radius: int) -> Ints:
    """[centre, r]: the nodes within r steps. From the first radius with more than `most_nodes` on, it is 0.

    For centres that lie far apart. Each grows alone, and so can stop in the middle of a step.
    """

    def grow(start: int, stop: int, search: Search) -> Ints:
        found = spread(graph, centres[start:stop], most_radius, search, most_nodes=most_nodes)
        sizes = np.cumsum(np.bincount(search.hops[found], minlength=most_radius + 1))
        search.hops[found] = FAR
        return np.where(sizes <= most_nodes, sizes, 0)

    alone, nodes = even_chunks(len(centres), 1), len(graph.offsets) - 1
    return np.array(run_chunks(grow, alone, scratch=lambda: new_search(nodes), label="Growing balls"))


def hop_counts(graph: Adjacency, landmarks: Array) -> Array:
    """[i, u]: the steps to node u from the nearest node in row i of `landmarks`."""
    nodes = len(graph.offsets) - 1
    hops = np.zeros((len(landmarks), nodes), np.float32)
    batches = even_chunks(len(landmarks), BATCH // 2)
    run_chunks(
        _count_hops, batches, graph, landmarks.astype(np.int32), hops, scratch=lambda: new_sweep(nodes)
    )
    return hops


@kernel
def _count_hops(start: int, stop: int, graph: Adjacency, landmarks: Nodes, hops: Array, sweep: Sweep) -> None:
    touched = visited = steps = 0
    for row in range(start, stop):
        for column in range(landmarks.shape[1]):
            touched = _reach(sweep, touched, landmarks[row, column], 1 << row - start)
    while touched:
        fronts, visited, _ = _settle(sweep, touched, visited)
        for place in range(fronts):
            bits = sweep.front_bits[place]
            while bits:
                hops[start + lowest_bit(bits), unsigned32(sweep.front[place])] = steps
                bits &= bits - 1
        touched, steps = _push(graph, sweep, fronts, -1, len(sweep.seen)), steps + 1
    for node in range(len(sweep.seen)):
        sweep.seen[node] = 0


@kernel
def _grow(
    graph: Adjacency,
    centres: Nodes,
    localities: Localities,
    most_nodes: int,
    sweep: Sweep,
    radii: Ints,
    sizes: Ints,
    history: Ints,
) -> None:
    """A ball grows until it holds its locality or, with a `history` to fill, has the size that `sizes` comes with."""
    touched = visited = radius = active = 0
    for digit in range(len(sweep.digits)):
        sweep.digits[digit] = 0
    for index in range(len(centres)):
        active |= 1 << index
        touched = _reach(sweep, touched, centres[index], 1 << index)
        sweep.cursors[index], radii[index] = localities.starts[index], ABANDONED

    while True:
        fronts, visited, moving = _settle(sweep, touched, visited)
        _add_to_sizes(sweep, fronts if history.shape[1] else 0)
        rest = active
        while rest:
            index = lowest_bit(rest)
            rest &= rest - 1
            if history.shape[1]:
                history[index, radius] = _read_size(sweep.digits, index)
                done = history[index, radius] >= sizes[index]
            else:
                done = _holds_locality(sweep, localities, index)
            if done or not (moving >> index) & 1:
                radii[index] = radius if done else UNREACHED
                active &= ~(1 << index)
        radius += 1
        if not active or radius == history.shape[1]:
            break
        if most_nodes == NO_LIMIT and _is_dense(graph, sweep, fronts, active):
            touched = _pull(graph, sweep, active)
        else:
            touched = _push(graph, sweep, fronts, active, most_nodes)
        if touched > most_nodes:
            for place in range(touched):
                sweep.arriving[unsigned32(sweep.touched[place])] = 0
            break

    for place in range(visited):
        node = unsigned32(sweep.visited[place])
        sweep.front_bits[place], sweep.seen[node] = sweep.seen[node], 0
    # Without a history each node is counted once, and not at every step at which a search reaches it.
    _add_to_sizes(sweep, 0 if history.shape[1] else visited)
    for index in range(len(centres)):
        sizes[index] = _read_size(sweep.digits, index)


@inlined
def _holds_locality(sweep: Sweep, localities: Localities, index: int) -> bool:
    cursor, end = sweep.cursors[index], localities.starts[index + 1]
    while cursor < end and (sweep.seen[localities.members[cursor]] >> index) & 1:
        cursor += 1
    sweep.cursors[index] = cursor
    return bool(cursor == end)


@inlined
def _is_dense(graph: Adjacency, sweep: Sweep, fronts: int, active: int) -> bool:
    arcs = 0
    for place in range(fronts):
        node = as_int64(sweep.front[place])
        degree = graph.offsets[unsigned(node + 1)] - graph.offsets[unsigned(node)]
        arcs += degree * (sweep.front_bits[place] & active != 0)
    return arcs * _PULL_SHARE > len(graph.neighbours) + len(graph.offsets)


@inlined
def _push(graph: Adjacency, sweep: Sweep, fronts: int, active: int, most_nodes: int) -> int:
    """The front hands its bits to its neighbours. Returns how many nodes got any."""
    touched = 0
    for place in range(fronts):
        node, bits = sweep.front[place], sweep.front_bits[place] & active
        if touched > most_nodes:
            break
        if bits:
            for arc in range(graph.offsets[node], graph.offsets[node + 1]):
                touched = _reach(sweep, touched, graph.neighbours[unsigned(arc)], bits)
    return touched


@inlined
def _pull(graph: Adjacency, sweep: Sweep, active: int) -> int:
    """The same step, by each node that lacks a bit asking its neighbours. That writes in order, and less."""
    touched = 0
    for node in range(len(sweep.seen)):
        lacking, bits = active & ~sweep.seen[node], 0
        if lacking:
            for arc in range(graph.offsets[node], graph.offsets[node + 1]):
                bits |= sweep.seen[unsigned32(graph.neighbours[unsigned(arc)])]
            sweep.arriving[node], sweep.touched[unsigned(touched)] = bits & lacking, node
            touched += bits & lacking != 0
    return touched


@inlined
def _reach(sweep: Sweep, touched: int, node: int, bits: int) -> int:
    before = sweep.arriving[unsigned32(node)]
    sweep.arriving[unsigned32(node)] = before | bits
    sweep.touched[unsigned(touched)] = node
    return touched + (before == 0)  # type: ignore[no-any-return]


@inlined
def _settle(sweep: Sweep, touched: int, visited: int) -> tuple[int, int, int]:
    """Make the next front of the bits that arrived for the first time."""
    fronts = moving = 0
    for place in range(touched):
        node = unsigned32(sweep.touched[place])
        seen = sweep.seen[node]
        fresh = sweep.arriving[node] & ~seen
        sweep.arriving[node], sweep.seen[node] = 0, seen | fresh
        sweep.visited[unsigned(visited)] = node
        visited += seen == 0
        sweep.front[unsigned(fronts)], sweep.front_bits[unsigned(fronts)] = node, fresh
        fronts += fresh != 0
        moving |= fresh
    return fronts, visited, moving


@inlined
def _add_to_sizes(sweep: Sweep, count: int) -> None:
    """The first `count` words of `front_bits`, fifteen at a time, whose sums fit four digits."""
    for block in range(0, count, 15):
        ones = twos = fours = eights = 0
        for place in range(block, min(block + 15, count)):
            carry = sweep.front_bits[unsigned(place)]
            ones, carry = ones ^ carry, ones & carry
            twos, carry = twos ^ carry, twos & carry
            fours, eights = fours ^ carry, eights | (fours & carry)
        for digit, carry in enumerate((ones, twos, fours, eights)):
            while carry:
                sweep.digits[digit], carry = sweep.digits[digit] ^ carry, sweep.digits[digit] & carry
                digit += 1


@inlined
def _read_size(digits: Ints, index: int) -> int:
    count = 0
    for digit in range(len(digits)):
        count |= ((digits[digit] >> index) & 1) << digit
    return count
