"""Single instructions on 64-bit sets, for kernels."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _declare_count(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, values: builder.ctpop(values[0])


def _declare_lowest(context: Any, bits: Any) -> Any:
    never_empty = ir.Constant(ir.IntType(1), 1)
    return types.int64(types.int64), lambda context, builder, signature, values: builder.cttz(
        values[0], never_empty
    )


count_bits = intrinsic(_declare_count)
lowest_bit = intrinsic(_declare_lowest)
