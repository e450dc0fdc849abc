"""Natural communities, after Lancichinetti, Fortunato and Kertész.

A set's fitness is inner / volume^α, where `inner` is twice its inner edges and `volume` the sum of its degrees.
Start from the seed. While removing a member other than the seed raises the fitness, remove the one that raises it
most. Then add the neighbour that raises it most, and repeat. Ties go to the earliest node in the graph's order.
"""

import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Floats, Ints, Nodes, frozen, inverse
from netdim.base.errors import require
from netdim.core.adjacency import Adjacency
from netdim.core.folding import fold
from netdim.core.graph import Graph
from netdim.kernels.bits import as_int64, unsigned, unsigned32
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.randomness import HASH_FACTOR
from netdim.lid.buckets import EMPTY, Buckets, clear, insert, new_buckets, true_front
from netdim.measures.balls import Localities

MAX_ALPHA = 10
_MEMBER = 1 << 30  # Taken off a member's links, which makes them negative.
_WATCH_MARGIN = 0.03  # Watching a few members too many saves going through them all at each step.


class RankedGraph(NamedTuple):
    """The graph with its nodes renumbered by rising degree, and then by their order."""

    graph: Adjacency
    degrees: Nodes
    originals: Nodes
    falling: Nodes
    """Each node's number by falling degree, and then by order."""
    rising: Nodes
    """The way back."""
    kinds: Nodes
    """What stands for a node in the trace of a search."""
    powers: Floats
    """volume^α"""
    alpha: float
    slack: float
    """Fitnesses within this factor are tied. It is 1 at α = 1, where the arithmetic is exact."""


class Scratch(NamedTuple):
    frontier: Buckets
    links: Nodes
    members: Nodes
    places: Nodes
    watched: Buckets
    """Members whose share of links inside is so low that removing them may soon pay, by their falling numbers."""
    watched_in: Nodes
    """A watched member's bucket: one more than its links when it was last looked at."""
    found: Nodes


class Communities:
    """Finds the natural communities of batches of seeds. `traces` then tells which searches went alike."""

    def __init__(self, graph: Graph, alpha: float, kinds: Nodes | None = None) -> None:
        require(0 < alpha <= MAX_ALPHA, f"alpha must be above 0 and at most {MAX_ALPHA}, not {alpha}")
        originals = np.argsort(graph.degrees, kind="stable").astype(np.int32)
        self._ranks = inverse(originals)
        sources, targets = graph.edges()
        degrees = graph.degrees[originals].astype(np.int32)
        rising = np.argsort(-degrees, kind="stable").astype(np.int32)
        self._ranked = RankedGraph(
            fold(graph.node_count, [(self._ranks[sources], self._ranks[targets])]).adjacency,
            degrees,
            originals,
            inverse(rising),
            rising,
            originals if kinds is None else kinds[originals],
            np.arange(2.0 * graph.edge_count + 1) ** alpha,
            float(alpha),
            1.0 if alpha == 1 else 1 + 1e-14,
        )
        self.traces = np.zeros(graph.node_count, np.int64)

    def scratch(self) -> Scratch:
        count, degrees = len(self._ranks), self._ranked.degrees
        links, members, places, watched_in, found = np.zeros((5, count), np.int32)
        too_low = np.searchsorted(degrees, np.arange(degrees[-1] + 1))
        frontier = new_buckets(too_low, np.full_like(too_low, count - 1))
        watched = new_buckets(np.zeros(len(too_low) + 1, np.int64), np.append(0, count - 1 - too_low))
        return Scratch(frontier, links, members, places, watched, watched_in, found)

    def find(self, seeds: Nodes, scratch: Scratch) -> Localities:
        pieces, sizes, done = [], np.empty(len(seeds), np.int64), 0
        ranks = frozen(self._ranks[seeds])
        while done < len(seeds):
            count = _search_many(self._ranked, ranks[done:], scratch, sizes[done:], self.traces)
            pieces.append(scratch.found[: sizes[done : done + count].sum()].copy())
            done += count
        return Localities(np.append(0, np.cumsum(sizes)), np.concatenate(pieces))


@kernel
def _search_many(ranked: RankedGraph, seeds: Nodes, scratch: Scratch, sizes: Ints, traces: Ints) -> int:
    """Puts communities into `scratch.found` until the next might not fit, and returns how many."""
    filled = 0
    for index in range(len(seeds)):
        size, trace = _search(ranked, seeds[index], scratch)
        if filled + size > len(scratch.found):
            return index
        for place in range(size):
            scratch.found[filled + place] = ranked.originals[scratch.members[place]]
        sizes[index], traces[ranked.originals[seeds[index]]] = size, trace
        filled += size
        if filled + 2 * size > len(scratch.found):
            return index + 1
    return len(seeds)


@inlined
def _search(ranked: RankedGraph, seed: int, scratch: Scratch) -> tuple[int, int]:
    """Leaves the community in `scratch.members`. Returns its size, and a hash of the steps that led to it."""
    graph, links, frontier = ranked.graph, scratch.links, scratch.frontier
    size = inner = volume = used = watching = trace = 0
    # Every member whose share of links inside is below `watch_level` is watched, and none is below `weakest`,
    # apart from the newcomer.
    watch_level, weakest = 0.0, math.inf
    node, step, newcomer = as_int64(seed), 1, as_int64(seed)
    while node >= 0:
        trace = trace * HASH_FACTOR + ranked.kinds[node] * step + 1
        links[node] -= step * _MEMBER
        inner += 2 * step * (links[node] + _MEMBER * (step > 0))
        volume += step * ranked.degrees[node]
        begin, end = graph.offsets[node], graph.offsets[node + 1]
        if step > 0:
            scratch.members[size], scratch.places[node] = node, size
            size += 1
            for arc in range(begin, end):
                other = unsigned32(graph.neighbours[unsigned(arc)])
                links[other] += 1
                used = insert(frontier, used, max(links[other], 0), as_int64(other))
        else:
            size -= 1
            moved = scratch.members[size]
            scratch.members[scratch.places[node]], scratch.places[moved] = moved, scratch.places[node]
            used = insert(frontier, used, as_int64(links[node]), node)
            for arc in range(begin, end):
                neighbour = as_int64(graph.neighbours[arc])
                links[neighbour] -= 1
                if links[neighbour] >= 0:
                    used = insert(frontier, used, as_int64(links[neighbour]), neighbour)
                elif neighbour != seed:
                    watching, weakest = _watch(ranked, scratch, neighbour, watch_level, watching, weakest)

        # To undo a step never pays, so a new member is watched from the next step on.
        if newcomer != seed:
            watching, weakest = _watch(ranked, scratch, newcomer, watch_level, watching, weakest)
        newcomer = node if step > 0 else as_int64(seed)
        # By Bernoulli's inequality, removing a member can pay only if its share is below this.
        critical = max(ranked.alpha, 1.0) * inner / (2 * max(volume, 1)) * (1 + 1e-9)
        if critical > watch_level:
            watch_level = critical + _WATCH_MARGIN
            for place in range(1, size):
                watching, weakest = _watch(
                    ranked, scratch, as_int64(scratch.members[place]), watch_level, watching, weakest
                )
        node, step = as_int64(-1), -1
        if weakest < critical:
            node, watching, weakest = _best_removal(ranked, scratch, inner, volume, watch_level, watching)
        if node < 0:
            node, used = _best_addition(ranked, scratch, inner, volume, used)
            step = 1

    clear(frontier, used)
    clear(scratch.watched, watching)
    for place in range(size):
        member = scratch.members[place]
        links[member] = 0
        for arc in range(graph.offsets[member], graph.offsets[member + 1]):
            links[unsigned32(graph.neighbours[unsigned(arc)])] = 0
    return size, trace


@inlined
def _watch(
    ranked: RankedGraph, scratch: Scratch, member: int, level: float, watching: int, weakest: float
) -> tuple[int, float]:
    inside = scratch.links[unsigned(member)] + _MEMBER
    share = inside / ranked.degrees[unsigned(member)]
    if share < level:
        number = as_int64(ranked.falling[unsigned(member)])
        scratch.watched_in[unsigned(number)] = inside + 1
        watching = insert(scratch.watched, watching, inside + 1, number)
    return watching, min(weakest, share)


@inlined
def _beats(
    ranked: RankedGraph,
    node: int,
    inner: float,
    power: float,
    best: int,
    best_inner: float,
    best_power: float,
) -> bool:
    """Whether the fitness inner / power is better than the best so far. With no best yet, a tie is not enough."""
    mine, theirs = inner * best_power, best_inner * power
    if mine * ranked.slack < theirs:
        return False
    return mine > theirs * ranked.slack or (best >= 0 and ranked.originals[node] < ranked.originals[best])


@inlined
def _best_removal(
    ranked: RankedGraph, scratch: Scratch, inner: int, volume: int, level: float, watching: int
) -> tuple[int, int, float]:
    """A member that has gained links moves when it comes to the front. Until then, the front is better than it."""
    best, best_inner, best_power = -1, float(inner), ranked.powers[volume]
    place, kept, weakest = 0, 0, level
    while place < watching:
        bucket = as_int64(scratch.watched.in_use[unsigned(place)])
        number = true_front(scratch.watched, bucket, scratch.watched_in)
        if number == EMPTY:
            place += 1
            continue
        member = as_int64(ranked.rising[unsigned(number)])
        inside, degree = scratch.links[unsigned(member)] + _MEMBER, ranked.degrees[unsigned(member)]
        if inside + 1 == bucket:
            scratch.watched.in_use[unsigned(kept)] = bucket
            place, kept, weakest = place + 1, kept + 1, min(weakest, inside / degree)
        else:
            scratch.watched_in[unsigned(number)] = 0
            if inside >= _MEMBER:
                continue
            watching, weakest = _watch(ranked, scratch, member, level, watching, weakest)
        new_inner, power = float(inner - 2 * inside), ranked.powers[unsigned(volume - degree)]
        if _beats(ranked, member, new_inner, power, best, best_inner, best_power):
            best, best_inner, best_power = member, new_inner, power
    return best, kept, weakest


@inlined
def _best_addition(
    ranked: RankedGraph, scratch: Scratch, inner: int, volume: int, used: int
) -> tuple[int, int]:
    best, best_inner, best_power = -1, float(inner), ranked.powers[volume]
    kept = 0
    for place in range(used):
        inside = as_int64(scratch.frontier.in_use[place])
        node = true_front(scratch.frontier, inside, scratch.links)
        if node == EMPTY:
            continue
        scratch.frontier.in_use[unsigned(kept)] = inside
        kept += 1
        new_inner, power = (
            float(inner + 2 * inside),
            ranked.powers[unsigned(volume + ranked.degrees[unsigned(node)])],
        )
        if _beats(ranked, node, new_inner, power, best, best_inner, best_power):
            best, best_inner, best_power = node, new_inner, power
    return best, kept
