"""One step of skip-gram: an input row against six output rows, in vector instructions.

Left to the optimiser, the six dot products are reduced one by one and the sigmoid is scalar, which takes several
times as long.
"""

import functools
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from netdim.kernels.float_rows import VECTOR, WIDTH, Row, constant, lane_sums, multiply_add
from netdim.kernels.simd import larger, shuffle, splat

TARGETS = 6

_SATURATION = 6.0
_BITS = ir.VectorType(ir.IntType(32), WIDTH)


def _error(builder: Any, margins: Any) -> Any:
    """sigmoid(−margin), by a Padé approximant good to 3e-4. As in word2vec, it is 0 past a safe margin."""
    x = larger(builder, margins, constant(-_SATURATION))
    square = builder.fmul(x, x)

    def polynomial(*coefficients: float) -> Any:
        return functools.reduce(
            lambda total, term: multiply_add(builder, total, square, term), map(constant, coefficients)
        )

    half_tanh = builder.fdiv(builder.fmul(x, polynomial(1, 420, 15120)), polynomial(60, 6720, 60480))
    learning = builder.fcmp_ordered("<", margins, constant(_SATURATION))
    return builder.select(learning, builder.fsub(constant(0.5), half_tanh), constant(0))


def _generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array, source, targets, active, rate = arguments
    own, *others = (
        Row(context, builder, signature.args[0], array, index)
        for index in [source, *cgutils.unpack_tuple(builder, targets)]
    )
    totals = [cgutils.alloca_once_value(builder, constant(0)) for _ in others]
    with cgutils.for_range(builder, own.blocks) as loop:
        block = own[loop.index]
        for total, other in zip(totals, others, strict=True):
            builder.store(multiply_add(builder, block, other[loop.index], builder.load(total)), total)

    signs = ir.Constant(VECTOR, [1.0] + [-1.0] * (WIDTH - 1))
    margins = builder.fmul(lane_sums(builder, [builder.load(total) for total in totals]), signs)
    bits = builder.and_(
        splat(builder, builder.trunc(active, _BITS.element), WIDTH),
        ir.Constant(_BITS, [1 << lane for lane in range(WIDTH)]),
    )
    rates = builder.fmul(splat(builder, rate, WIDTH), signs)
    rates = builder.select(builder.icmp_unsigned("!=", bits, ir.Constant(_BITS, None)), rates, constant(0))
    steps = builder.fmul(_error(builder, margins), rates)
    each_step = [shuffle(builder, steps, steps, [lane] * WIDTH) for lane in range(TARGETS)]

    with cgutils.for_range(builder, own.blocks) as loop:
        block = moved = own[loop.index]
        for step, other in zip(each_step, others, strict=True):
            before = other[loop.index]
            moved = multiply_add(builder, step, before, moved)
            other[loop.index] = multiply_add(builder, step, block, before)
        own[loop.index] = moved
    return context.get_dummy_value()


def _declare(context: Any, rows: Any, source: Any, targets: Any, active: Any, rate: Any) -> Any:
    return types.none(
        rows, types.intp, types.UniTuple(types.intp, TARGETS), types.intp, types.float32
    ), _generate


train_step = intrinsic(_declare)
"""(rows, source, targets, active, rate): pull the first target towards the source, and push the others away.

Only the targets whose bit is set in `active` take part.
"""
