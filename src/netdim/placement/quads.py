"""Arithmetic on four axes of a row at a time. Most maps have no more, and then no loop over axes is left."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from netdim.kernels.simd import splat, sum_lanes

QUAD = 4
VECTOR = ir.VectorType(ir.FloatType(), QUAD)


def quad_address(context: Any, builder: Any, kind: Any, rows: Any, row: Any, axis: Any) -> Any:
    array = context.make_array(kind)(context, builder, rows)
    start = builder.add(builder.mul(row, builder.extract_value(array.shape, 1)), axis)
    return builder.bitcast(builder.gep(array.data, [start]), VECTOR.as_pointer())


def quad_gap(context: Any, builder: Any, kind: Any, rows: Any, u: Any, v: Any, axis: Any) -> Any:
    ends = (builder.load(quad_address(context, builder, kind, rows, row, axis), align=4) for row in (v, u))
    return builder.fsub(*ends)


def _declare_square(context: Any, rows: Any, u: Any, v: Any, axis: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        gap = quad_gap(context, builder, rows, *arguments)
        return sum_lanes(builder, builder.fmul(gap, gap))

    return types.float32(rows, types.intp, types.intp, types.intp), generate


def _declare_add(context: Any, sums: Any, factor: Any, rows: Any, u: Any, v: Any, axis: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total = quad_address(context, builder, sums, arguments[0], arguments[3], arguments[5])
        term = builder.fmul(
            quad_gap(context, builder, rows, *arguments[2:]), splat(builder, arguments[1], QUAD)
        )
        builder.store(builder.fadd(builder.load(total, align=4), term), total, align=4)
        return context.get_dummy_value()

    return types.none(sums, types.float32, rows, types.intp, types.intp, types.intp), generate


squared_quad_gap = intrinsic(_declare_square)
"""(rows, u, v, axis): |rows[v] − rows[u]|² over the four axes from `axis`."""
add_quad_gap = intrinsic(_declare_add)
"""(sums, factor, rows, u, v, axis): sums[u] += factor · (rows[v] − rows[u]) over the same."""
