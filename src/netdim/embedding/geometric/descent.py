"""One pass of the descent. A node reads the others' old places and moves itself alone, so threads never meet.

An edge pulls while its ratio is above its target, and a non-edge pushes while its ratio is below `NEAR` or, if it
was drawn at random, `FAR`.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.embedding.geometric.hinge import SOFTNESS, weigh
from netdim.kernels.bits import as_int64, unsigned
from netdim.kernels.float_rows import WIDTH, fetch, mix_rows, squared_length, sum_rows
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.randomness import below, stream

NEAR, FAR = np.float32(1.05), np.float32(2.5)
SPARE_SLOTS = 3
WALK_STEPS, BATCH_WALKS = 4, 128

_SMALL_GRAPH, _CACHED_NUMBERS = 200, 1 << 17
_SHARED_DRAWS = ~(15 << 5)  # Of 512 nodes in a row, every 32nd has the same random partners.
_INTRUDING = np.float32(NEAR + SOFTNESS)
_MOMENTUM, _FORCE_MEMORY = np.float32(0.8), np.float32(0.9)
_ZERO, _ONE = np.float32(0), np.float32(1)


class Field(NamedTuple):
    graph: Adjacency
    radii: Array
    movers: Nodes
    """The nodes that may move. Their order changes only the speed."""
    targets: Array
    """For each arc."""
    probes: Ints
    """For each node, the walks and the random nodes that it draws in a pass."""
    intruders: Nodes
    """The non-neighbours that a node last found too close, ended by −1. It has `SPARE_SLOTS` more than arcs."""
    velocities: Array
    mean_squares: Array
    """Of the recent forces on each node."""


class Draws(NamedTuple):
    """The randomness of one pass."""

    seed: int
    shifts: Ints
    """A node's random partners lie this far on in the order. Near nodes share some, which so stay in the cache."""


class Scratch(NamedTuple):
    walks: Ints
    """A row for each step, and a column for each walk of a batch of nodes."""
    listed: Flags
    others: Nodes
    """The nodes that act on one node. The arrays below have an entry for each."""
    limits: Array
    ratios: Array
    factors: Array


@kernel
def move(
    start: int,
    stop: int,
    field: Field,
    places: Array,
    moved: Array,
    rate: float,
    draws: Draws,
    scratch: Scratch,
) -> None:
    """Each stage is a loop of its own with no branch, so that its loads overlap."""
    _, listed, others, limits, ratios, factors = scratch
    batch_stop = first_walk = 0
    for mover in range(start, stop):
        if mover >= batch_stop:
            batch_stop, first_walk = walk_batch(field, mover, stop, draws.seed, places, scratch.walks), 0
        u = as_int64(field.movers[mover])
        edges, count = list_others(field, u, first_walk, draws.shifts, scratch)
        first_walk += field.probes[u] if edges else 0
        for at in range(0, count, WIDTH):
            weigh(places, field.radii, others, limits, ratios, factors, u, at)
        total, listed[u] = _ZERO, False
        for index in range(count):
            total += factors[index]
            listed[unsigned(others[index])] = False
        sum_rows(others, factors, places, moved, u, -total, 0, count)
        _remember_intruders(field, u, scratch, edges, count)
        _step(field, places, moved, u, np.float32(rate))


@inlined
def walk_batch(field: Field, mover: int, stop: int, seed: int, places: Array, walks: Ints) -> int:
    """The walks of the next few movers, and where those end.

    In a large graph each step waits for memory. So many walks step together, and their rows are sent for early.
    """
    offsets, neighbours = field.graph
    state, count, far = stream(seed, mover), 0, places.size > _CACHED_NUMBERS
    while mover < stop and count < BATCH_WALKS:
        u = unsigned(field.movers[mover])
        probes = field.probes[u] if offsets[u + unsigned(1)] > offsets[u] else 0
        for index in range(probes):
            walks[0, unsigned(count + index)] = u
        for arc in range(offsets[u], offsets[u + unsigned(far)]):
            _fetch_node(field, places, neighbours[arc])
        mover, count = mover + 1, count + probes
    for step in range(WALK_STEPS):
        for index in range(count):
            v = unsigned(walks[max(0, step - 1), index])
            state, choice = below(state, offsets[v + unsigned(1)] - offsets[v])
            walks[step, index] = offsets[v] + choice
        for index in range(count):
            walks[step, index] = neighbours[unsigned(walks[step, index])]
        for index in range(count if far and step else 0):
            _fetch_node(field, places, walks[step, index])
    return mover


@inlined
def _fetch_node(field: Field, places: Array, v: int) -> None:
    fetch(places, v)
    fetch(field.radii, v)


@inlined
def list_others(field: Field, u: int, first_walk: int, shifts: Ints, scratch: Scratch) -> tuple[int, int]:
    """Neighbours, then intruders, nodes met on short walks and random nodes, each once. The degree and the total."""
    offsets, neighbours = field.graph
    nodes, first_arc, probes = len(field.radii), offsets[unsigned(u)], field.probes[unsigned(u)]
    count = degree = offsets[unsigned(u + 1)] - first_arc
    scratch.listed[unsigned(u)] = True
    for index in range(degree):
        arc = unsigned(first_arc + index)
        _append(scratch, index, neighbours[arc], field.targets[arc])
    slot = first_arc + SPARE_SLOTS * u
    while field.intruders[unsigned(slot)] >= 0:
        count = _append(scratch, count, field.intruders[unsigned(slot)], NEAR)
        slot += 1
    for index in range(probes if degree else 0):
        for step in range(1, WALK_STEPS):
            count = _append(scratch, count, scratch.walks[step, unsigned(first_walk + index)], NEAR)
    # In a small graph a random node is often a near one, which must not be pushed far.
    for index in range(1 + probes * min(nodes, _SMALL_GRAPH) // _SMALL_GRAPH):
        drawn = (u & _SHARED_DRAWS) + shifts[index]
        count = _append(scratch, count, drawn - nodes * (drawn >= nodes), FAR)
    return degree, count


@inlined
def _append(scratch: Scratch, count: int, v: int, limit: Any) -> int:
    scratch.others[unsigned(count)], scratch.limits[unsigned(count)] = v, limit
    count += not scratch.listed[unsigned(v)]
    scratch.listed[unsigned(v)] = True
    return count


@inlined
def _remember_intruders(field: Field, u: int, scratch: Scratch, edges: int, count: int) -> None:
    slot = field.graph.offsets[u] + SPARE_SLOTS * u
    last = slot + edges + SPARE_SLOTS - 1
    for index in range(edges, count):
        field.intruders[unsigned(slot)] = scratch.others[unsigned(index)]
        slot += (scratch.ratios[unsigned(index)] < _INTRUDING) & (slot < last)
    field.intruders[slot] = -1


@inlined
def _step(field: Field, places: Array, forces: Array, u: int, rate: Any) -> None:
    """Turn u's force into its new place. Steps are relative to its recent forces, so hubs and leaves move alike."""
    square = squared_length(forces, u)
    before = field.mean_squares[u] or square
    field.mean_squares[u] = _FORCE_MEMORY * before + (_ONE - _FORCE_MEMORY) * square
    gain = (_ONE - _MOMENTUM) / (math.sqrt(field.mean_squares[u]) + np.float32(1e-3))
    mix_rows(field.velocities, u, _MOMENTUM, field.velocities, gain, forces)
    mix_rows(forces, u, _ONE, places, rate, field.velocities)
