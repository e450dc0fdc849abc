"""One epoch of the descent. A node reads the others' old places and moves itself alone, so threads never meet.

The *ratio* of a pair is its distance over the product of its radii. Each stage is a loop of its own over a block of
pairs, with no branch, so that it vectorises or its loads overlap.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes
from netdim.kernels.bits import unsigned, unsigned32
from netdim.kernels.fast_math import exp2, log2
from netdim.kernels.jit import inlined, summing_kernel
from netdim.placement.partners import NegativeSampler, Pairs, draw_partners
from netdim.placement.quads import QUAD, add_quad_gap, squared_quad_gap

MOMENTUM, FORCE_MEMORY = np.float32(0.8), np.float32(0.95)
# In pairs that are sure to be edges. A rare draw of great weight would throw a node off.
_MOST_PUSH = np.float32(5)
_MOST_LOG_ODDS = np.float32(100)  # Where `exp2` stops. The steep law of many dimensions goes beyond it.
_ZERO, _ONE, _TINY = np.float32(0), np.float32(1), np.float32(1e-12)


class Law(NamedTuple):
    """An edge has chance 1 / (1 + (ratio² + `softness`)^`exponent`). Numbers are float32."""

    sphere_axes: int
    """Each run of so many axes is a unit vector. 0 for a flat map."""
    seed: int
    exponent: Any
    softness: Any
    step: Any


class Field(NamedTuple):
    sampler: NegativeSampler
    arc_sources: Nodes
    own_levels: Array
    """For each arc, 1 over the squared ratio at which its level has an even chance. Empty without weights."""
    next_levels: Array
    """The same for the level above, which it does not reach."""
    blocks: Ints
    """The first node of each block, and then the number of nodes."""
    velocities: Array
    inverse_squared_radii: Array
    shares: Array
    """For `draw_partners`."""
    units: Array
    """The length of each node's step."""
    mean_squares: Array
    """Of the recent forces on each node."""
    radius_gradients: Array
    """Written here: the slope of the likelihood in each node's log radius."""


class Scratch(NamedTuple):
    marks: Nodes
    pairs: Pairs
    """An edge has the weight −1."""
    squares: Array
    scales: Array


@summing_kernel
def move(
    first: int, last: int, field: Field, places: Array, moved: Array, law: Law, scratch: Scratch
) -> float:
    """Write the new places of some blocks into `moved`, which is zero. Returns their loss in bits."""
    graph, loss = field.sampler.observed.graph, 0.0
    (sources, others, weights), squares, scales = scratch.pairs, scratch.squares, scratch.scales
    for block in range(first, last):
        start, stop = field.blocks[block], field.blocks[block + 1]
        draws = draw_partners(
            start, stop, field.sampler, field.shares, law.seed, scratch.marks, scratch.pairs
        )
        first_arc = graph.offsets[start]
        count = draws + graph.offsets[stop] - first_arc
        for index in range(count - draws):
            place, arc = unsigned(draws + index), unsigned(first_arc + index)
            sources[place], others[place], weights[place] = field.arc_sources[arc], graph.neighbours[arc], -1
        for pair in range(count):
            u, v = unsigned32(sources[pair]), unsigned32(others[pair])
            squares[pair] = squared_quad_gap(places, u, v, 0)
            scales[pair] = field.inverse_squared_radii[u] * field.inverse_squared_radii[v]
        for axis in range(QUAD, places.shape[1], QUAD):
            for pair in range(count):
                squares[pair] += squared_quad_gap(places, unsigned32(sources[pair]), others[pair], axis)
        plain = draws if len(field.own_levels) else count
        loss += _weigh(law, weights, squares, scales, plain)
        loss += _weigh_levels(law, field, first_arc, squares, scales, plain, count)
        for pair in range(count):
            u = unsigned32(sources[pair])
            add_quad_gap(moved, scales[pair], places, u, unsigned32(others[pair]), 0)
            field.radius_gradients[u] += squares[pair]
        for axis in range(QUAD, places.shape[1], QUAD):
            for pair in range(count):
                add_quad_gap(moved, scales[pair], places, unsigned32(sources[pair]), others[pair], axis)
        for u in range(start, stop):
            _step(field, places, moved, unsigned(u), law)
    return loss


@inlined
def _weigh(law: Law, weights: Array, squares: Array, scales: Array, count: int) -> Any:
    """`scales` becomes each pair's pull for its gap, and `squares` its pull on the log radius."""
    loss = _ZERO
    for pair in range(count):
        squared_ratio, is_edge = squares[pair] * scales[pair], weights[pair] < 0
        soft = squared_ratio + law.softness
        log_odds_against = max(law.exponent * log2(soft), -_MOST_LOG_ODDS)
        odds = exp2(-log_odds_against)
        chance = odds / (_ONE + odds)
        weight = _ONE if is_edge else min(weights[pair], _MOST_PUSH / chance)
        pull = (_ONE - chance if is_edge else -weight * chance) / soft
        squares[pair], scales[pair] = pull * squared_ratio, pull * scales[pair]
        loss += weight * log2(_ONE + odds) + (log_odds_against if is_edge else _ZERO)
    return loss


@inlined
def _weigh_levels(
    law: Law, field: Field, first_arc: int, squares: Array, scales: Array, first: int, stop: int
) -> Any:
    """As `_weigh`, for weighted ties. Each is an edge at its own level, and a non-edge at the next."""
    loss = _ZERO
    for index in range(stop - first):
        pair, arc = unsigned(first + index), unsigned(first_arc + index)
        squared_ratio, own, above = (
            squares[pair] * scales[pair],
            field.own_levels[arc],
            field.next_levels[arc],
        )
        soft, soft_above = squared_ratio * own + law.softness, squared_ratio * above + law.softness
        odds_against, odds = exp2(law.exponent * log2(soft)), exp2(-law.exponent * log2(soft_above))
        pull = odds_against / (_ONE + odds_against) * own / soft - odds / (_ONE + odds) * above / soft_above
        squares[pair], scales[pair] = pull * squared_ratio, pull * scales[pair]
        loss += log2(_ONE + odds_against) + log2(_ONE + odds)
    return loss


@inlined
def _step(field: Field, places: Array, forces: Array, u: int, law: Law) -> None:
    """Turn u's force into its new place by Adam, with one second moment for all axes."""
    velocities, unit, run = field.velocities, field.units[u], law.sphere_axes
    axes, square = velocities.shape[1], _ZERO
    for first in range(0, axes if run else 0, max(run, 1)):
        outward = _ZERO
        for axis in range(first, first + run):
            outward += forces[u, unsigned(axis)] * places[u, unsigned(axis)]
        for axis in range(first, first + run):
            forces[u, unsigned(axis)] -= outward * places[u, unsigned(axis)]
    for axis in range(axes):
        force = forces[u, axis] * unit
        velocities[u, axis] = MOMENTUM * velocities[u, axis] + (_ONE - MOMENTUM) * force
        square += force * force
    field.mean_squares[u] = FORCE_MEMORY * field.mean_squares[u] + (_ONE - FORCE_MEMORY) * square
    gain = law.step * unit / math.sqrt(field.mean_squares[u] + _TINY)
    for axis in range(axes):
        forces[u, axis] = places[u, axis] + gain * velocities[u, axis]
    for first in range(0, axes if run else 0, max(run, 1)):
        square = _TINY
        for axis in range(first, first + run):
            square += forces[u, unsigned(axis)] * forces[u, unsigned(axis)]
        for axis in range(first, first + run):
            forces[u, unsigned(axis)] *= _ONE / math.sqrt(square)
