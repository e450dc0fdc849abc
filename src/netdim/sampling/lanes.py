"""A first test of distance for sixteen nodes at once.

Coordinates are rounded to 16 bits, so that subtraction wraps around the torus by itself. The code is LLVM's
portable vector type, because the optimiser does not vectorise loops as short as these.
"""

import math
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from netdim.arrays import Array
from netdim.jit import inlined
from netdim.sampling.space import Space

WIDTH = 16
UNITS = 1 << 16

_SHORTS, _FLOATS = ir.VectorType(ir.IntType(16), WIDTH), ir.VectorType(ir.FloatType(), WIDTH)


def _splat(builder: Any, value: Any) -> Any:
    vector = ir.Constant(ir.VectorType(value.type, WIDTH), ir.Undefined)
    first = builder.insert_element(vector, value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, vector, ir.Constant(ir.VectorType(cgutils.int32_t, WIDTH), None))


def _within(norm: float) -> Any:
    """An intrinsic whose bit i says whether node `first + i` is within `limit` of node `centre`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, first, centre, limit = arguments
        coordinates = context.make_array(signature.args[0])(context, builder, array)
        axes, length = cgutils.unpack_tuple(builder, coordinates.shape)
        total = cgutils.alloca_once_value(
            builder, ir.Constant(_SHORTS if norm == math.inf else _FLOATS, None)
        )
        with cgutils.for_range(builder, axes) as loop:
            row = builder.gep(coordinates.data, [builder.mul(loop.index, length)])
            others = builder.load(builder.bitcast(builder.gep(row, [first]), _SHORTS.as_pointer()), align=2)
            gap = builder.sub(others, _splat(builder, builder.load(builder.gep(row, [centre]))))
            zero = ir.Constant(_SHORTS, None)
            gap = builder.select(builder.icmp_signed("<", gap, zero), builder.sub(zero, gap), gap)
            so_far = builder.load(total)
            if norm == math.inf:
                builder.store(builder.select(builder.icmp_unsigned(">", gap, so_far), gap, so_far), total)
            else:
                gap = builder.uitofp(gap, _FLOATS)
                builder.store(builder.fadd(so_far, gap if norm == 1 else builder.fmul(gap, gap)), total)
        if norm == math.inf:
            bound = _splat(builder, builder.fptoui(limit, _SHORTS.element))
            inside = builder.icmp_unsigned("<=", builder.load(total), bound)
        else:
            bound = _splat(builder, builder.fptrunc(limit, _FLOATS.element))
            inside = builder.fcmp_ordered("<=", builder.load(total), bound)
        return builder.zext(builder.bitcast(inside, ir.IntType(WIDTH)), ir.IntType(64))

    def declare(context: Any, coordinates: Any, first: Any, centre: Any, limit: Any) -> Any:
        return types.int64(coordinates, types.intp, types.intp, types.float64), generate

    return intrinsic(declare)


_within_sum, _within_squares, _within_largest = _within(1), _within(2), _within(math.inf)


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
    return _within_squares(coordinates, first, centre, limit)  # type: ignore[no-any-return]
