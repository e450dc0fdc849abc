"""Building blocks for intrinsics in LLVM's portable vector types."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

_INDEX = ir.IntType(32)


def shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, len(lanes)), lanes))


def splat(builder: Any, value: Any, width: int) -> Any:
    vector = builder.insert_element(
        ir.Constant(ir.VectorType(value.type, width), ir.Undefined), value, _INDEX(0)
    )
    return shuffle(builder, vector, vector, [0] * width)


def larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


def smaller(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", first, second), first, second)


def apply(builder: Any, name: str, *vectors: Any) -> Any:
    """LLVM's function of this name, such as sqrt, on each lane."""
    kind = vectors[0].type
    full_name = f"llvm.{name}.v{kind.count}{kind.element.intrinsic_name}"
    signature = ir.FunctionType(kind, [kind] * len(vectors))
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, full_name), vectors)


def sum_lanes(builder: Any, sums: Any) -> Any:
    while half := sums.type.count // 2:
        halves = (shuffle(builder, sums, sums, [*range(start, start + half)]) for start in (0, half))
        sums = builder.fadd(*halves)
    return builder.extract_element(sums, _INDEX(0))
