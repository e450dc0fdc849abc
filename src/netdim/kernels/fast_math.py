"""Logarithms and powers of float32 numbers, good to four digits. Unlike `math.log`, they let a loop vectorise."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from netdim.kernels.jit import inlined

_MANTISSA_BITS, _EXPONENT_BIAS = 23, 127
_LARGEST_POWER = np.float32(100)
# Least-squares polynomials on [0, 1], exact at both ends: log2(1 + x) / x and (2^x − 1) / x.
_L1, _L2, _L3, _L4 = np.array([1.43807, -0.67477, 0.31697, -0.08027], np.float32)
_E1, _E2, _E3 = np.array([0.69543, 0.22694, 0.07763], np.float32)
_ONE = np.float32(1)


def _declare_bits(context: Any, number: Any) -> Any:
    return types.int32(types.float32), lambda _, builder, __, given: builder.bitcast(given[0], ir.IntType(32))


def _declare_number(context: Any, bits: Any) -> Any:
    return types.float32(types.int32), lambda _, builder, __, given: builder.bitcast(given[0], ir.FloatType())


_bits_of, _number_of = intrinsic(_declare_bits), intrinsic(_declare_number)


@inlined
def log2(number: Any) -> Any:
    """Of a number above 0."""
    bits = _bits_of(number)
    x = _number_of(np.int32(bits & (1 << _MANTISSA_BITS) - 1 | _EXPONENT_BIAS << _MANTISSA_BITS)) - _ONE
    whole = np.float32(np.int32((bits >> _MANTISSA_BITS) - _EXPONENT_BIAS))
    return whole + x * (_L1 + x * (_L2 + x * (_L3 + x * _L4)))


@inlined
def exp2(power: Any) -> Any:
    """Powers are clipped to ±100."""
    power = min(max(power, -_LARGEST_POWER), _LARGEST_POWER)
    whole = np.floor(power)
    x, scale = power - whole, _number_of(np.int32(np.int32(whole) + _EXPONENT_BIAS << _MANTISSA_BITS))
    return scale * (_ONE + x * (_E1 + x * (_E2 + x * _E3)))
