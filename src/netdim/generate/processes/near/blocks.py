"""Which of a cell's children may hold a cheap enough node: all of them at once, in vector registers.

The logarithm and the exponential are read off a float's bits. That interpolates linearly between powers of two,
which errs low for the one and high for the other: just what an upper bound on the odds needs.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from netdim.base.arrays import Array, Floats
from netdim.generate.processes.near.metric import LEAST_DISTANCE, Decay, Metric, norm_floors
from netdim.kernels.simd import apply, larger, smaller, splat

LANE_BITS = 5
LANES = 1 << LANE_BITS
DRAW_RANGE = 2.0**31
_WORD = ir.IntType(32)
_FLOATS, _WORDS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_WORD, LANES)
_MANTISSA, _BIAS = 2.0**23, 127.0
_LOG_ODDS_RANGE = (-100.0, 8.0)  # In bits: below and above every arrival time.
_COST_MARGIN = 1e-3  # Covers the rounding of costs to single precision.
_COLDEST = 1e-5  # Stands for temperature 0: within the margin, the odds rise from nothing to the top.


def as_blocks(rows: Floats) -> Array:
    """`LANES` rows to a block, transposed. The last column is the rank, by which no search wants the padding."""
    padded = np.zeros((-(-len(rows) // LANES) * LANES, rows.shape[1]), np.float32)
    padded[: len(rows)], padded[len(rows) :, -1] = rows, -np.inf
    return np.ascontiguousarray(padded.reshape(-1, LANES, rows.shape[1]).transpose(0, 2, 1))


def filter_terms(metric: Metric, decay: Decay, temperature: float, positions: Floats) -> Array:
    axes = positions.shape[1]
    rounding = axes * 2.0**-21 * max(1.0, float(positions.max()), -float(positions.min()))
    per_bit = decay.logarithmic * math.log(2)
    sharpness = 1 / (max(temperature, _COLDEST) * math.log(2))
    terms = [metric.period, *norm_floors(metric.norm, axes), rounding, per_bit, *decay[1:], sharpness]
    return np.array(terms, np.float32)


def _floats(value: float) -> Any:
    return ir.Constant(_FLOATS, [float(np.float32(value))] * LANES)


def _words(value: int) -> Any:
    return ir.Constant(_WORDS, [value] * LANES)


class _Lanes:
    """Emits arithmetic on `LANES` numbers."""

    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def spread(self, pointer: Any, index: Any) -> Any:
        return splat(self.builder, self.builder.load(self.builder.gep(pointer, [index])), LANES)

    def log2_below(self, value: Any) -> Any:
        bits = self.builder.sitofp(self.builder.bitcast(value, _WORDS), _FLOATS)
        return self.builder.fsub(self.builder.fmul(bits, _floats(1 / _MANTISSA)), _floats(_BIAS))

    def exp2_above(self, value: Any) -> Any:
        lowest, highest = map(_floats, _LOG_ODDS_RANGE)
        biased = self.builder.fadd(
            smaller(self.builder, larger(self.builder, value, lowest), highest), _floats(_BIAS)
        )
        bits = self.builder.fptosi(self.builder.fmul(biased, _floats(_MANTISSA)), _WORDS)
        return self.builder.bitcast(bits, _FLOATS)

    def draws(self, seed: Any) -> Any:
        """31 random bits for each lane: MurmurHash3's finaliser on consecutive multiples of the golden ratio."""
        steps = ir.Constant(_WORDS, [lane * 0x9E3779B9 % 2**32 for lane in range(LANES)])
        bits = self.builder.add(splat(self.builder, seed, LANES), steps)
        for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
            mixed = self.builder.xor(bits, self.builder.lshr(bits, _words(shift)))
            bits = self.builder.mul(mixed, _words(factor))
        return self.builder.lshr(bits, _words(1))


def _emit_filter(context: Any, builder: Any, signature: Any, arguments: Any, boxes: bool) -> Any:
    lanes, add, less, times = _Lanes(builder), builder.fadd, builder.fsub, builder.fmul
    table, point, terms, out = (
        context.make_array(signature.args[index])(context, builder, arguments[index]) for index in range(4)
    )
    block = arguments[4]
    limit, least_rank, arrival, unit, seed, first_lane = cgutils.unpack_tuple(builder, arguments[5])
    period, by_sum, by_square, rounding, per_bit, linear, square, sharpness = (
        lanes.spread(terms.data, _WORD(index)) for index in range(8)
    )
    height, axes = builder.extract_value(table.shape, 1), builder.extract_value(point.shape, 0)
    rows = builder.gep(builder.bitcast(table.data, _FLOATS.as_pointer()), [builder.mul(block, height)])

    def row(index: Any) -> Any:
        return builder.load(builder.gep(rows, [index]), align=4)

    largest, summed, squared = (cgutils.alloca_once_value(builder, _floats(0)) for _ in range(3))
    with cgutils.for_range(builder, axes) as loop:
        gap = apply(builder, "fabs", less(row(loop.index), lanes.spread(point.data, loop.index)))
        gap = smaller(builder, less(period, gap), gap)
        if boxes:
            gap = larger(builder, less(gap, row(builder.add(axes, loop.index))), _floats(0))
        builder.store(larger(builder, gap, builder.load(largest)), largest)
        builder.store(add(gap, builder.load(summed)), summed)
        builder.store(add(times(gap, gap), builder.load(squared)), squared)
    length = larger(builder, builder.load(largest), times(by_sum, builder.load(summed)))
    length = larger(builder, length, times(by_square, apply(builder, "sqrt", builder.load(squared))))
    length = larger(builder, less(length, rounding), _floats(LEAST_DISTANCE))
    cost = add(times(per_bit, lanes.log2_below(length)), times(length, add(linear, times(length, square))))
    log_weights, ranks = (row(builder.sub(height, height.type(back))) for back in (2, 1))
    allowed = add(add(splat(builder, limit, LANES), _floats(_COST_MARGIN)), log_weights)
    odds = lanes.exp2_above(times(sharpness, less(allowed, cost)))

    draws = lanes.draws(seed)
    builder.store(draws, builder.bitcast(out.data, _WORDS.as_pointer()), align=4)
    is_first = builder.icmp_signed(
        "==", ir.Constant(_WORDS, [*range(LANES)]), splat(builder, first_lane, LANES)
    )
    delays = builder.select(
        is_first, _floats(0), times(builder.sitofp(draws, _FLOATS), splat(builder, unit, LANES))
    )
    early = builder.fcmp_ordered("<", add(splat(builder, arrival, LANES), delays), odds)
    wanted = builder.and_(early, builder.fcmp_ordered(">=", ranks, splat(builder, least_rank, LANES)))
    return builder.zext(builder.bitcast(wanted, ir.IntType(LANES)), ir.IntType(64))


def _filter(boxes: bool) -> Any:
    def declare(context: Any, blocks: Any, point: Any, terms: Any, draws: Any, block: Any, query: Any) -> Any:
        query = types.Tuple([*[types.float32] * 4, types.int32, types.int32])
        return types.int64(blocks, point, terms, draws, types.intp, query), partial(_emit_filter, boxes=boxes)

    return intrinsic(declare)


# (blocks, point, terms, draws, block, (limit, least_rank, arrival, unit, seed, first_lane))
# Both give a bit for each lane whose odds of a cost below `limit` may exceed its arrival time, and leave each lane's
# draw in `draws`. That time is at least `arrival` + `unit` × draw, but only `arrival` in `first_lane`.
promising_nodes = _filter(boxes=False)
promising_cells = _filter(boxes=True)
