"""Arithmetic on rows of float32 that are padded to whole vector registers.

Left to the optimiser, a loop of unknown length is unrolled so far that rows of 16 never reach its vector part.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from netdim.base.arrays import Array
from netdim.kernels.simd import shuffle, splat, sum_lanes

WIDTH = 8
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_LINE = 16  # Numbers in a cache line.
_FUSE = ("contract",)


def padded_zeros(*shape: int) -> Array:
    """The last axis is rounded up to `WIDTH`. It starts on a cache line, so that no load straddles two."""
    return aligned((*shape[:-1], -(-shape[-1] // WIDTH) * WIDTH), np.zeros)


def aligned(shape: tuple[int, ...], allocate: Callable[..., Array] = np.empty) -> Array:
    """float32 numbers that start on a cache line."""
    size = math.prod(shape)
    spare = allocate(size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return np.asarray(spare[start : start + size].reshape(shape))


def constant(value: float) -> Any:
    return ir.Constant(VECTOR, [float(value)] * WIDTH)


def multiply_add(builder: Any, first: Any, second: Any, third: Any) -> Any:
    return builder.fadd(builder.fmul(first, second, flags=_FUSE), third, flags=_FUSE)


class Row:
    """Emits the loads and stores of one row of a matrix, a block of `WIDTH` at a time."""

    def __init__(self, context: Any, builder: Any, kind: Any, matrix: Any, index: Any) -> None:
        array = context.make_array(kind)(context, builder, matrix)
        length = cgutils.unpack_tuple(builder, array.shape)[1]
        start = builder.gep(array.data, [builder.mul(index, length)])
        self._builder, self._start = builder, builder.bitcast(start, VECTOR.as_pointer())
        self.blocks = builder.udiv(length, length.type(WIDTH))

    def __getitem__(self, block: Any) -> Any:
        return self._builder.load(self._builder.gep(self._start, [block]), align=4)

    def __setitem__(self, block: Any, value: Any) -> None:
        self._builder.store(value, self._builder.gep(self._start, [block]), align=4)


def lane_sums(builder: Any, vectors: list[Any]) -> Any:
    """Lane i of the result is the sum of vector i."""

    def pairwise(first: Any, second: Any, low: list[int], high: list[int]) -> Any:
        return builder.fadd(shuffle(builder, first, second, low), shuffle(builder, first, second, high))

    vectors = vectors + [constant(0)] * (WIDTH - len(vectors))
    for _ in range(2):
        low, high = [0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15]
        vectors = [
            pairwise(first, second, low, high)
            for first, second in zip(vectors[::2], vectors[1::2], strict=True)
        ]
    return pairwise(vectors[0], vectors[1], [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15])


def squared_gaps(builder: Any, centre: Row, others: list[Row]) -> Any:
    """Emits the squared distances from `centre` to `WIDTH` other rows, as one vector."""
    totals = [cgutils.alloca_once_value(builder, constant(0)) for _ in others]
    with cgutils.for_range(builder, centre.blocks) as loop:
        block = centre[loop.index]
        for total, other in zip(totals, others, strict=True):
            gap = builder.fsub(other[loop.index], block)
            builder.store(multiply_add(builder, gap, gap, builder.load(total)), total)
    return lane_sums(builder, [builder.load(total) for total in totals])


def _declare_length(context: Any, rows: Any, u: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row, total = Row(context, builder, rows, *arguments), cgutils.alloca_once_value(builder, constant(0))
        with cgutils.for_range(builder, row.blocks) as loop:
            builder.store(multiply_add(builder, row[loop.index], row[loop.index], builder.load(total)), total)
        return sum_lanes(builder, builder.load(total))

    return types.float32(rows, types.intp), generate


def _declare_mix(context: Any, mixed: Any, u: Any, a: Any, first: Any, b: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        mixed, first, second = (
            Row(context, builder, signature.args[index], arguments[index], arguments[1])
            for index in (0, 3, 5)
        )
        a, b = (splat(builder, arguments[index], WIDTH) for index in (2, 4))
        with cgutils.for_range(builder, mixed.blocks) as loop:
            mixed[loop.index] = multiply_add(
                builder, a, first[loop.index], builder.fmul(b, second[loop.index])
            )
        return context.get_dummy_value()

    return types.none(mixed, types.intp, types.float32, first, types.float32, second), generate


def _declare_sum(
    context: Any, others: Any, weights: Any, rows: Any, sums: Any, u: Any, own: Any, first: Any, stop: Any
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        others, weights, rows, sums = (
            context.make_array(signature.args[index])(context, builder, arguments[index])
            for index in range(4)
        )
        u, own, first, stop = arguments[4:]
        length = builder.extract_value(rows.shape, 1)

        def sum_block(column: Any, width: int) -> None:
            def address(array: Any, node: Any) -> Any:
                number = builder.gep(array.data, [builder.add(builder.mul(node, length), column)])
                return builder.bitcast(number, ir.VectorType(ir.FloatType(), width).as_pointer())

            def term(node: Any, weight: Any) -> Any:
                return builder.fmul(builder.load(address(rows, node), align=4), splat(builder, weight, width))

            total = cgutils.alloca_once_value(builder, term(u, own))
            with cgutils.for_range(builder, stop, start=first) as loop:
                v, weight = (builder.load(builder.gep(each.data, [loop.index])) for each in (others, weights))
                builder.store(builder.fadd(builder.load(total), term(builder.zext(v, u.type), weight)), total)
            builder.store(builder.load(total), address(sums, u), align=4)

        # The widest blocks whose sums stay in registers come first, and narrower ones take what is left.
        done = length.type(0)
        for width in (4 * WIDTH, 2 * WIDTH, WIDTH):
            end = builder.and_(length, length.type(-width))
            with cgutils.for_range_slice(builder, done, end, length.type(width)) as (column, _):
                sum_block(column, width)
            done = end
        return context.get_dummy_value()

    signature = types.none(others, weights, rows, sums, types.intp, types.float32, types.intp, types.intp)
    return signature, generate


def _declare_fetch(context: Any, array: Any, u: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        made = context.make_array(array)(context, builder, arguments[0])
        length = builder.extract_value(made.shape, 1) if array.ndim == 2 else arguments[1].type(1)
        start, flag = builder.gep(made.data, [builder.mul(arguments[1], length)]), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [start.type, flag, flag, flag])
        prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        with cgutils.for_range_slice(builder, length.type(0), length, length.type(_LINE)) as (column, _):
            builder.call(prefetch, [builder.gep(start, [column]), flag(0), flag(3), flag(1)])
        return context.get_dummy_value()

    return types.none(array, types.intp), generate


fetch = intrinsic(_declare_fetch)
"""(array, u): start to bring array[u], a row or a number, into the processor's cache."""
squared_length = intrinsic(_declare_length)
"""(rows, u): |rows[u]|²."""
mix_rows = intrinsic(_declare_mix)
"""(mixed, u, a, first, b, second): mixed[u] = a · first[u] + b · second[u]."""
sum_rows = intrinsic(_declare_sum)
"""(others, weights, rows, sums, u, own, first, stop): sums[u] = own · rows[u] + Σ weights[i] · rows[others[i]]."""
