"""Non-edges drawn by importance: mostly near ones, each with a weight that makes their sum stand for all.

For each of its tokens and each curve, a node draws a partner at an offset whose chance falls as 1 / offset.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from netdim.base.arrays import Array, Floats, Ints, Nodes
from netdim.kernels.bits import as_int64, unsigned, unsigned32
from netdim.kernels.float_rows import fetch
from netdim.kernels.jit import kernel
from netdim.kernels.randomness import kernel_seed, random_bits, stream
from netdim.kernels.simd import smaller, splat, sum_lanes
from netdim.placement.curves import CURVES, Curves, new_curves
from netdim.placement.model import Observed
from netdim.placement.quads import VECTOR, quad_gap

_NEAREST = 2.0  # Added to every offset, so that the first few tokens are about equally likely.
_DRAW_BITS, _LEAST_TOKENS = 12, 1000


class NegativeSampler(NamedTuple):
    observed: Observed
    curves: Curves
    offsets: Floats
    """Equally likely ones. A step back is one forwards around the curve."""
    worth: float
    """1 over the chance of an offset, times that offset."""


class Pairs(NamedTuple):
    sources: Nodes
    others: Nodes
    weights: Array

    @classmethod
    def room_for(cls, count: int) -> "Pairs":
        return cls(np.empty(count, np.int32), np.empty(count, np.int32), np.empty(count, np.float32))


def new_sampler(observed: Observed, positions: Array, rng: np.random.Generator) -> NegativeSampler:
    return sampler_within(observed, new_curves(observed.degrees, positions, rng), 1.0)


def sampler_within(observed: Observed, curves: Curves, share: float) -> NegativeSampler:
    """Partners come from this share of each curve. Far ones are slow to fetch, and seldom matter."""
    length, count = curves.owners.shape[1], 1 << _DRAW_BITS - 1
    span = np.log1p(min(length, max(share * length, _LEAST_TOKENS)) / 2 / _NEAREST)
    ahead = _NEAREST * np.expm1(span * (np.arange(count) + 0.5) / count)
    return NegativeSampler(observed, curves, np.append(ahead, length - ahead), float(2 * span))


def weighted_non_edges(observed: Observed, positions: Array, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Pairs, and weights by which a sum over them estimates that over all non-edges, each counted once."""
    sampler, nodes = new_sampler(observed, positions, rng), len(positions)
    pairs = Pairs.room_for(sampler.curves.owners.size)
    draw_partners(
        0, nodes, sampler, 1 / sampler.curves.tokens, kernel_seed(rng), np.full(nodes, -1, np.int32), pairs
    )
    kept = pairs.weights > 0
    return np.array([pairs.sources[kept], pairs.others[kept]], np.int64), pairs.weights[kept] / np.float64(2)


@kernel
def draw_partners(
    start: int, stop: int, sampler: NegativeSampler, shares: Array, seed: int, marks: Nodes, pairs: Pairs
) -> int:
    """List the pairs that nodes `start` to `stop` draw, and return their number. `marks` starts at −1.

    A sum over a node's draws, by their weights, estimates the sum over all its non-edges. For that, a node's
    `shares` is 1 over its tokens; less makes it count for less.
    """
    (graph, classes, counted, _), (tokens, middles, owners, _) = sampler.observed, sampler.curves
    length, place = owners.shape[1], unsigned(0)
    for node in range(start, stop):
        u, state = unsigned(node), stream(seed, node)
        for _ in range(as_int64(tokens[u])):
            state, bits = random_bits(state)
            for curve in range(CURVES):
                offset = sampler.offsets[unsigned(bits >> _DRAW_BITS * curve & (1 << _DRAW_BITS) - 1)]
                token = as_int64(middles[u, curve] + offset)
                pairs.sources[place], pairs.others[place] = u, token - length * (token >= length)
                place += unsigned(1)
    # Loops without branches let many slow reads overlap.
    for pair in range(as_int64(place)):
        pairs.others[pair] = owners[pair & CURVES - 1, unsigned32(pairs.others[pair])]
    worth, around = np.float32(sampler.worth), np.float32(length)
    for pair in range(as_int64(place)):
        u, v = unsigned32(pairs.sources[pair]), unsigned32(pairs.others[pair])
        fetch(marks, v)
        pairs.weights[pair] = worth * shares[u] * shares[v] / _closeness(middles, u, v, around)
    if len(counted) > 1:
        for pair in range(as_int64(place)):
            pairs.weights[pair] *= counted[classes[pairs.sources[pair]], classes[pairs.others[pair]]]
    place = unsigned(0)
    for node in range(start, stop):
        marks[node] = node
        for arc in range(graph.offsets[node], graph.offsets[node + 1]):
            marks[unsigned32(graph.neighbours[unsigned(arc)])] = node
        for _ in range(as_int64(tokens[node])):
            for _ in range(CURVES):
                pairs.weights[place] *= marks[unsigned32(pairs.others[place])] != node
                place += unsigned(1)
    return as_int64(place)


def _declare_closeness(context: Any, middles: Any, u: Any, v: Any, length: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        gap = quad_gap(context, builder, middles, *[*arguments[:3], arguments[1].type(0)])
        gap = builder.fneg(smaller(builder, gap, builder.fneg(gap)))
        gap = smaller(builder, gap, builder.fsub(splat(builder, arguments[3], CURVES), gap))
        ones, nearest = (ir.Constant(VECTOR, [each] * CURVES) for each in (1.0, _NEAREST))
        return sum_lanes(builder, builder.fdiv(ones, builder.fadd(gap, nearest)))

    return types.float32(middles, types.intp, types.intp, types.float32), generate


_closeness = intrinsic(_declare_closeness)
"""(middles, u, v, length): the sum over the curves, which are closed, of 1 / (offset + `_NEAREST`)."""
