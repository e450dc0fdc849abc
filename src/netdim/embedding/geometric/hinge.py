"""The forces between a node and eight others at once.

The *ratio* of a pair is its distance over the sum of its radii. A force is the slope of a smoothed hinge at the
pair's limit: from 0 to 1 towards a neighbour, whose limit is below 1, and away from any other node.
"""

from typing import Any

from numba import types
from numba.extending import intrinsic

from netdim.kernels.float_rows import VECTOR, WIDTH, Row, constant, multiply_add, squared_gaps
from netdim.kernels.simd import apply, splat

SOFTNESS = 0.05
_LEAST_DISTANCE = 1e-6


def _declare(
    context: Any,
    places: Any,
    radii: Any,
    others: Any,
    limits: Any,
    ratios: Any,
    factors: Any,
    u: Any,
    at: Any,
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        radii, others, limits, ratios, factors = (
            context.make_array(signature.args[index])(context, builder, arguments[index]).data
            for index in range(1, 6)
        )
        u, at = arguments[6:]

        def lanes(array: Any) -> Any:
            return builder.bitcast(builder.gep(array, [at]), VECTOR.as_pointer())

        nodes = [
            builder.zext(builder.load(builder.gep(others, [builder.add(at, at.type(lane))])), u.type)
            for lane in range(WIDTH)
        ]
        centre, *rows = (Row(context, builder, places, arguments[0], node) for node in (u, *nodes))
        distance = builder.fadd(
            apply(builder, "sqrt", squared_gaps(builder, centre, rows)), constant(_LEAST_DISTANCE)
        )
        reach = constant(0)
        for lane, node in enumerate(nodes):
            reach = builder.insert_element(reach, builder.load(builder.gep(radii, [node])), u.type(lane))
        reach = builder.fadd(reach, splat(builder, builder.load(builder.gep(radii, [u])), WIDTH))
        ratio, limit = builder.fdiv(distance, reach), builder.load(lanes(limits), align=4)
        excess = builder.fsub(ratio, limit)
        root = apply(builder, "sqrt", multiply_add(builder, excess, excess, constant(SOFTNESS**2)))
        sign = builder.select(builder.fcmp_ordered("<", limit, constant(1)), constant(1), constant(-1))
        factor = builder.fdiv(
            multiply_add(builder, sign, root, excess), builder.fmul(builder.fadd(root, root), distance)
        )
        builder.store(ratio, lanes(ratios), align=4)
        builder.store(factor, lanes(factors), align=4)
        return context.get_dummy_value()

    return types.none(places, radii, others, limits, ratios, factors, types.intp, types.intp), generate


weigh = intrinsic(_declare)
"""(places, radii, others, limits, ratios, factors, u, at): eight ratios, and forces over distances, from `at` on."""
