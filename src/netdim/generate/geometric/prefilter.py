"""A first test of distance for 32 nodes at once.

Coordinates are rounded to 16 bits, so that subtraction wraps around the torus by itself. The code is LLVM's
portable vector type, because the optimiser does not vectorise loops as short as these.
"""

import math
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from netdim.base.arrays import Array
from netdim.generate.geometric.space import Space
from netdim.kernels.jit import inlined
from netdim.kernels.simd import apply, splat

WIDTH = 32
UNITS = 1 << 16

_SHORTS, _INTS, _FLOATS = (
    ir.VectorType(kind, WIDTH) for kind in (ir.IntType(16), ir.IntType(32), ir.FloatType())
)


def _larger(builder: Any, total: Any, gap: Any) -> Any:
    return builder.select(builder.icmp_unsigned(">", gap, total), gap, total)


def _add_high_square(builder: Any, total: Any, gap: Any) -> Any:
    """The upper 16 bits of the square, in a sum that saturates."""
    wide = builder.zext(gap, _INTS)
    square = builder.trunc(builder.lshr(builder.mul(wide, wide), ir.Constant(_INTS, 16)), _SHORTS)
    return apply(builder, "uadd.sat", total, square)


def _add(builder: Any, total: Any, gap: Any) -> Any:
    return builder.fadd(total, builder.uitofp(gap, _FLOATS))


def _add_square(builder: Any, total: Any, gap: Any) -> Any:
    gap = builder.uitofp(gap, _FLOATS)
    return builder.fadd(total, builder.fmul(gap, gap))


def _within(accumulate: Any, kind: Any) -> Any:
    """An intrinsic whose bit i says whether the gaps from `centre` to `first + i` add up to at most `limit`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, first, centre, limit = arguments
        coordinates = context.make_array(signature.args[0])(context, builder, array)
        axes, length = cgutils.unpack_tuple(builder, coordinates.shape)
        total = cgutils.alloca_once_value(builder, ir.Constant(kind, None))
        with cgutils.for_range(builder, axes) as loop:
            row = builder.gep(coordinates.data, [builder.mul(loop.index, length)])
            others = builder.load(builder.bitcast(builder.gep(row, [first]), _SHORTS.as_pointer()), align=2)
            gap = builder.sub(others, splat(builder, builder.load(builder.gep(row, [centre])), WIDTH))
            zero = ir.Constant(_SHORTS, None)
            gap = builder.select(builder.icmp_signed("<", gap, zero), builder.sub(zero, gap), gap)
            builder.store(accumulate(builder, builder.load(total), gap), total)
        convert, compare = (
            (builder.fptoui, builder.icmp_unsigned)
            if kind is _SHORTS
            else (builder.fptrunc, builder.fcmp_ordered)
        )
        inside = compare("<=", builder.load(total), splat(builder, convert(limit, kind.element), WIDTH))
        return builder.zext(builder.bitcast(inside, ir.IntType(WIDTH)), ir.IntType(64))

    def declare(context: Any, coordinates: Any, first: Any, centre: Any, limit: Any) -> Any:
        return types.int64(coordinates, types.intp, types.intp, types.float64), generate

    return intrinsic(declare)


_within_largest, _within_high_squares = _within(_larger, _SHORTS), _within(_add_high_square, _SHORTS)
_within_sum, _within_squares = _within(_add, _FLOATS), _within(_add_square, _FLOATS)


@inlined
def lane_limit(space: Space, axes: int, distance: float) -> float:
    """The limit that passes every node within `distance`, whatever the rounding."""
    units = distance * space.filter_scale * UNITS * 1.001
    if space.filter_norm == math.inf:
        return min(units + 2, UNITS - 1.0)
    return units + axes if space.filter_norm == 1 else (units + math.sqrt(axes)) ** 2


@inlined
def lanes_within(space: Space, coordinates: Array, first: int, centre: int, limit: float) -> int:
    """`coordinates` has a row for each axis, padded by WIDTH entries."""
    if space.filter_norm == math.inf:
        return _within_largest(coordinates, first, centre, limit)  # type: ignore[no-any-return]
    if space.filter_norm == 1:
        return _within_sum(coordinates, first, centre, limit)  # type: ignore[no-any-return]
    if 100 * UNITS < limit < UNITS * (UNITS - 1):  # 16 bits are twice as fast, where they are enough.
        return _within_high_squares(coordinates, first, centre, limit * (1 / UNITS))  # type: ignore[no-any-return]
    return _within_squares(coordinates, first, centre, limit)  # type: ignore[no-any-return]
