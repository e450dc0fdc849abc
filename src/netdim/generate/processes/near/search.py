"""For each asking node, the nodes that cost it least.

Node v costs decay(distance) − ln w_v + T × logistic noise, with fresh noise for each request. Drawing all that noise
would take quadratic time, so it is drawn from the top of a tree down, as in A* sampling. A node's noise is
ln(exp(E) − 1) for an exponential *arrival time* E. The first arrival among m nodes is exponential with rate m, and
the others come exponentially later. A cell is opened only if its first arrival could be cheap enough. Every draw is
a hash of the request and the cell, so the result is exact, whichever cells are opened.
"""

import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes, inverse
from netdim.generate.processes.near.blocks import (
    DRAW_RANGE,
    LANE_BITS,
    LANES,
    filter_terms,
    promising_cells,
    promising_nodes,
)
from netdim.generate.processes.near.metric import Decay, Metric, cost_of, distance
from netdim.generate.processes.near.tree import Tree, build_tree
from netdim.kernels.bits import as_int64, lowest_bit
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.parallel import balanced_chunks, run_chunks
from netdim.kernels.randomness import below, kernel_seed, stream

_FINDS_PER_CHUNK = 1 << 12
_MEMORY = 0.6  # The weight of earlier requests in a guess, against that of the last one.
_WIDEST_STEP = 1e4
_QUICK_REQUESTS = 20_000
_NO_ROOM = -1
_LEAST_PILOT = 200
_PILOT_SHARE = 0.02


class Found(NamedTuple):
    """Request i found `nodes[offsets[i]:offsets[i + 1]]`: the cheapest first, unless it set a limit."""

    offsets: Ints
    nodes: Nodes
    costs: Floats

    def repeat(self, values: Array) -> Array:
        """A value for each request, as one for each find."""
        return np.repeat(values, np.diff(self.offsets))

    def turns(self) -> Ints:
        """For each find, how many of its request come before it."""
        return np.asarray(np.arange(len(self.nodes)) - self.repeat(self.offsets[:-1]))


class _Model(NamedTuple):
    metric: Metric
    decay: Decay
    temperature: float
    terms: Array
    unit: float
    """About the rise in cost that brings e times as many finds."""


class _Requests(NamedTuple):
    places: Ints
    counts: Ints
    limits: Floats
    least_ranks: Ints
    reaches: Floats
    """How much more the last find should cost than the cheapest of all nodes."""
    seed: int


class _Scratch(NamedTuple):
    cells: Ints
    """Those still to open: level, index, and the place that arrives first."""
    arrivals: Floats
    point: Array
    draws: Array


class Sampler:
    def __init__(
        self,
        positions: Floats,
        metric: Metric,
        log_weights: Floats,
        decay: Decay,
        temperature: float,
        ranks: Ints | None = None,
    ) -> None:
        """Without `ranks`, heavier nodes rank higher, and no two rank the same."""
        self._tree = build_tree(positions, log_weights, ranks)
        self._places = inverse(self._tree.nodes).astype(np.int64)
        terms = filter_terms(metric, decay, temperature, positions)
        unit = decay.logarithmic / positions.shape[1] or 1.0
        self._model = _Model(metric, Decay(*map(float, decay)), float(temperature), terms, unit)

    @property
    def order(self) -> Nodes:
        """All nodes, near ones together. Requests in this order are the fastest."""
        return self._tree.nodes

    def pilot(self, rng: np.random.Generator) -> Nodes:
        """A sample of the nodes, spread evenly over the space."""
        stride = max(1, min(len(self.order) // _LEAST_PILOT, round(1 / _PILOT_SHARE)))
        return self.order[rng.integers(stride) :: stride]

    def fastest_order(self, askers: Nodes) -> Ints:
        return np.argsort(self._places[askers] * len(askers) + np.arange(len(askers)))

    def cheapest(
        self,
        askers: Nodes,
        counts: Ints | int,
        rng: np.random.Generator,
        limits: Floats | float = math.inf,
        upwards: bool = False,
        expected: Floats | float = math.inf,
    ) -> Found:
        """Up to `counts` other nodes that cost less than `limits`; with `upwards`, only those of higher rank.

        `expected` is a guess at the number of finds for each asker, where the limit decides it.
        """
        places = self._places[askers]
        least_ranks = self._tree.ranks[places] + 1 if upwards else np.zeros_like(places)
        others = len(self._places) - 1
        eligible = np.append(np.cumsum(np.bincount(self._tree.ranks)[::-1])[::-1], 0)[least_ranks].clip(
            max=others
        )
        counts = np.minimum(counts, eligible)
        reaches = self._model.unit * np.log(np.maximum(counts, 1) * others / np.maximum(eligible, 1))
        requests = _Requests(
            places, counts, np.full(len(places), limits), least_ranks, reaches, kernel_seed(rng)
        )
        room = np.append(0, np.cumsum(1 + np.minimum(counts, 1.5 * expected)))
        offsets = np.zeros(len(places) + 1, np.int64)

        def run(start: int, stop: int, scratch: _Scratch) -> tuple[Nodes, Floats]:
            size, task = int(room[stop] - room[start]) + 1, (self._tree, self._model, requests, offsets[1:])
            while True:
                nodes, costs = np.empty(size, np.int32), np.empty(size)
                if (found := _answer(start, stop, *task, nodes, costs, scratch)) != _NO_ROOM:
                    return nodes[:found], costs[:found]
                size *= 3

        chunks = balanced_chunks(room, _FINDS_PER_CHUNK) or [(0, 0)]
        label = "Finding near pairs" if len(askers) > _QUICK_REQUESTS else None
        parts = run_chunks(run, chunks, scratch=self._scratch, label=label)
        return Found(np.cumsum(offsets), *map(np.concatenate, zip(*parts, strict=True)))

    def _scratch(self) -> _Scratch:
        stack = LANES * len(self._tree.level_starts)
        point = np.empty(self._tree.positions.shape[1], np.float32)
        return _Scratch(np.empty((stack, 3), np.int64), np.empty(stack), point, np.empty(LANES, np.int32))


@kernel
def _answer(
    start: int,
    stop: int,
    tree: Tree,
    model: _Model,
    requests: _Requests,
    sizes: Ints,
    nodes: Nodes,
    costs: Floats,
    scratch: _Scratch,
) -> int:
    """Returns the number of finds. Without a limit, one is guessed from the last requests, and raised if too low."""
    base, usual = 0, math.nan
    for request in range(start, stop):
        asker, most, limit = requests.places[request], requests.counts[request], requests.limits[request]
        if math.isnan(usual):
            usual = _cost(tree, model, asker, abs(asker - 1)) - model.unit * math.log(LANES)
        # The volume that holds k nodes varies by about 1/√k of itself.
        guess = usual + requests.reaches[request] + model.unit * (0.1 + 1 / math.sqrt(most))
        guess, step, size = limit if limit < math.inf else guess, 0.6 * model.unit, 0
        while most:
            size = _search(tree, model, requests, request, guess, nodes[base:], costs[base:], scratch)
            if size == _NO_ROOM:
                return _NO_ROOM
            if size == most:
                usual = _MEMORY * usual + (1 - _MEMORY) * (costs[base] - requests.reaches[request])
            if size == most or guess == limit:
                break
            guess, step = guess + step if step < _WIDEST_STEP else limit, 1.5 * step
        if limit == math.inf:
            _sort(nodes[base:], costs[base:], size, size == most)
        sizes[request] = size
        base += size
    return base


@inlined
def _search(
    tree: Tree,
    model: _Model,
    requests: _Requests,
    request: int,
    limit: float,
    nodes: Nodes,
    costs: Floats,
    scratch: _Scratch,
) -> int:
    """Returns the number of finds. Once there are enough, they form a heap with the dearest on top."""
    asker, most, least_rank = (
        requests.places[request],
        requests.counts[request],
        requests.least_ranks[request],
    )
    cells, draws, seed = scratch.cells, scratch.draws, stream(requests.seed, request)
    for axis in range(len(scratch.point)):
        scratch.point[axis] = tree.positions[asker, axis]
    cells[0, 0], cells[0, 1], cells[0, 2], scratch.arrivals[0] = len(tree.level_starts) - 1, 0, -1, 0.0
    waiting, size = 1, 0
    while waiting:
        waiting -= 1
        level, cell, first = cells[waiting, 0], cells[waiting, 1], cells[waiting, 2]
        shift, arrival = LANE_BITS * (level - 1), scratch.arrivals[waiting]
        bits, first_lane = stream(seed, cell * 8 + level), (first >> shift) - cell * LANES
        unit = 1 / (DRAW_RANGE * (1 << shift))
        query = limit, least_rank, arrival, unit, bits, first_lane
        if level == 1:
            lanes = promising_nodes(tree.leaves, scratch.point, model.terms, draws, cell, query)
        else:
            block = tree.level_starts[level] + cell
            lanes = promising_cells(tree.branches, scratch.point, model.terms, draws, block, query)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            child, child_first, child_arrival = cell * LANES + lane, first, arrival
            if model.temperature and lane != first_lane:
                members = min(1 << shift, len(tree.nodes) - (child << shift))
                child_arrival -= math.log(1 - (draws[lane] + 0.5) / DRAW_RANGE) / members
                child_first = (child << shift) + below(stream(bits, lane), members)[1]
            if level > 1:
                cells[waiting, 0], cells[waiting, 1], cells[waiting, 2] = level - 1, child, child_first
                scratch.arrivals[waiting] = child_arrival
                waiting += 1
                continue
            cost = _cost(tree, model, asker, child)
            if model.temperature:
                cost += model.temperature * math.log(math.expm1(child_arrival))
            if cost >= limit or child == asker or tree.ranks[child] < least_rank:
                continue
            if size == most:
                _sink(nodes, costs, size, as_int64(0), tree.nodes[child], cost)
            elif size == len(nodes):
                return _NO_ROOM
            else:
                nodes[size], costs[size] = tree.nodes[child], cost
                size += 1
                if size == most:
                    _make_heap(nodes, costs, size)
            if size == most:
                limit = costs[0]
    return size


@inlined
def _cost(tree: Tree, model: _Model, asker: int, place: int) -> float:
    length = distance(model.metric, tree.positions, asker, place)
    return cost_of(model.decay, length) - tree.log_weights[place]  # type: ignore[no-any-return]


@inlined
def _sink(nodes: Nodes, costs: Floats, size: int, slot: int, node: int, cost: float) -> None:
    while 2 * slot + 1 < size:
        child = 2 * slot + 1
        child += costs[min(child + 1, size - 1)] > costs[child]
        if costs[child] <= cost:
            break
        nodes[slot], costs[slot] = nodes[child], costs[child]
        slot = child
    nodes[slot], costs[slot] = node, cost


@inlined
def _make_heap(nodes: Nodes, costs: Floats, size: int) -> None:
    for top in range(size // 2 - 1, -1, -1):
        _sink(nodes, costs, size, top, nodes[top], costs[top])


@inlined
def _sort(nodes: Nodes, costs: Floats, size: int, is_heap: bool) -> None:
    if not is_heap:
        _make_heap(nodes, costs, size)
    for last in range(size - 1, 0, -1):
        node, cost = nodes[last], costs[last]
        nodes[last], costs[last] = nodes[0], costs[0]
        _sink(nodes, costs, last, as_int64(0), node, cost)
