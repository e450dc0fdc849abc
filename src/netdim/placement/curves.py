"""Nodes lined up along a few curves that fill the map, each turned and shifted at random.

Near nodes are mostly near on a curve, and a near pair that one curve splits is seldom split by all. On a curve a
node takes up one *token* for every four of its edges, so that hubs are met as often as they matter.
"""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes
from netdim.kernels.bits import as_int64, unsigned
from netdim.kernels.float_rows import aligned
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.placement.quads import QUAD

CURVES = QUAD
_MOST_AXES, _TABLE_BITS = 12, 10
_CHUNK, _SAMPLE = 1 << 15, 256


class Curves(NamedTuple):
    tokens: Array
    """For each node."""
    middles: Array
    """For each node and curve, where the middle of its tokens lies."""
    owners: Nodes
    """For each curve and token."""
    orders: Nodes
    """For each curve, the nodes along it."""


def new_curves(degrees: Ints, positions: Array, rng: np.random.Generator) -> Curves:
    tokens, nodes = np.maximum(1, -(-degrees // CURVES)), len(degrees)
    owners, orders = np.empty((CURVES, tokens.sum()), np.int32), np.empty((CURVES, nodes), np.int32)
    curves = Curves(tokens.astype(np.float32), aligned((nodes, CURVES)), owners, orders)
    for curve in range(CURVES):
        redraw(curves, curve, positions, positions.shape[1], rng)
    return curves


def redraw(curves: Curves, curve: int, places: Array, axes: int, rng: np.random.Generator) -> None:
    """`places` may be padded beyond its `axes`."""
    _line_up(_sorted_keys(places, axes, rng), len(places).bit_length(), curves, curve)


def curve_order(positions: Array, rng: np.random.Generator) -> Nodes:
    keys = _sorted_keys(positions, positions.shape[1], rng)
    return (keys & np.uint64((1 << len(keys).bit_length()) - 1)).astype(np.int32)


def local_means(curves: Curves, values: Array, reach: int) -> Floats:
    """For each node, the mean of the values of about `reach` nodes around it."""
    means, width = np.zeros(len(values)), min(reach, len(values))
    firsts = (np.arange(len(values)) - width // 2).clip(0, len(values) - width)
    for order in curves.orders:
        sums = np.append(0, np.cumsum(values[order], dtype=np.float64))
        means[order] += sums[firsts + width] - sums[firsts]
    return means / (CURVES * width)


def _sorted_keys(places: Array, axes: int, rng: np.random.Generator) -> Array:
    """Each node's place on Morton's curve, with the node in the lowest bits."""
    places, used = np.ascontiguousarray(places, np.float32), min(axes, _MOST_AXES)
    node_bits, sample = len(places).bit_length(), places[:: 1 + len(places) // _SAMPLE, :axes]
    bits, centre = min(2 * _TABLE_BITS, (64 - node_bits) // used), sample.mean(axis=0)
    cells = 2**bits / (4 * float(np.abs(sample - centre).max()) + 1e-9)
    turn = np.ascontiguousarray(np.linalg.qr(rng.standard_normal((axes, used)))[0].T * cells)
    shift = rng.uniform(0.35, 0.65, used) * 2**bits - turn @ centre
    powers = np.arange(min(bits, _TABLE_BITS))
    spread = (np.arange(1 << len(powers))[:, None] >> powers & 1) @ (1 << powers * used)
    keys = np.empty(len(places), np.uint64)
    run_chunks(
        _interleave, even_chunks(len(keys), _CHUNK), places, turn, shift, spread, bits, node_bits, keys
    )
    keys.sort()
    return keys


@kernel
def _interleave(
    start: int,
    stop: int,
    places: Array,
    turn: Floats,
    shift: Floats,
    spread: Ints,
    bits: int,
    node_bits: int,
    keys: Array,
) -> None:
    """`spread` has the bits of a small number, with room between them for those of the other axes."""
    upper = min(_TABLE_BITS * len(turn), 63)
    for u in range(start, stop):
        key = 0
        for axis in range(len(turn)):
            coordinate = shift[axis]
            for source in range(turn.shape[1]):
                coordinate += turn[axis, source] * places[unsigned(u), source]
            cell = as_int64(coordinate) & (1 << bits) - 1
            low, high = unsigned(cell & (1 << _TABLE_BITS) - 1), unsigned(cell >> _TABLE_BITS)
            key |= (spread[low] | spread[high] << upper) << axis
        keys[unsigned(u)] = key << node_bits | u


@kernel
def _line_up(keys: Array, node_bits: int, curves: Curves, curve: int) -> None:
    place = 0
    for index in range(len(keys)):
        u = unsigned(as_int64(keys[index]) & (1 << node_bits) - 1)
        tokens = as_int64(curves.tokens[u])
        curves.orders[curve, index], curves.middles[u, curve] = u, place + tokens / 2
        for token in range(place, place + tokens):
            curves.owners[curve, unsigned(token)] = u
        place += tokens
