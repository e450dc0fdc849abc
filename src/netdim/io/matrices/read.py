"""One matrix from a file of Matrix Market, MATLAB or NumPy, which may hold several."""

import io
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing, setting
from netdim.io.matrices.market import BANNER, read_entries
from netdim.io.matrices.matlab import read_variables
from netdim.io.matrices.sparse import load_sparse
from netdim.io.sources.limits import MAX_LAYERS
from netdim.io.sources.source import Source
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables.options import ReadOptions

ARRAY_FORMATS = ("mat", "npy", "npz")
_USUAL_NAMES = ("a", "problem.a", "network", "adj", "adjacency")
_USUAL_POINT_NAMES = ("vectors", "positions")


class Matrix(NamedTuple):
    values: Any
    """An array, or a sparse matrix."""
    ids: Array | None
    """Of the rows, if the file names them."""
    first: int
    """The number of the first row, as the format counts."""


class SeveralMatricesError(InputError):
    networks: list[str]
    """The members that may each be a network."""


def holds_matrix(source: Source) -> bool:
    return source.binary_format in ARRAY_FORMATS or bool(BANNER.match(source.head))


def read_matrix(source: Source, options: ReadOptions) -> Matrix:
    """The file's one matrix, or else the source's `member`. Raises InputError if that leaves a choice.

    With `points` in the options, rows describe things, so a square matrix is no likelier than another.
    """
    kind = source.binary_format or options.format or source.suffix[1:]
    if kind not in ARRAY_FORMATS or BANNER.match(source.head):
        return Matrix(read_entries(source, options).matrix(), None, 1)
    first = int(kind == "mat")
    with refusing(f"the {'MATLAB' if first else 'NumPy'} file is damaged or cut off"):
        variables = read_variables(source.take()) if first else _numpy_arrays(source.take())
        ids = None if first else variables.pop("nodes", None)
        matrices = dict(part for name in variables for part in _unstacked(name, variables[name], first))
    name = _choose(matrices, variables, source.member, options.points)
    others = f", of {listing(list(matrices))}" if len(matrices) > 1 else ""
    source.notes += [f"read from the variable {excerpt(name)}{others}"] if first or others else []
    return Matrix(matrices[name], ids, first)


def _numpy_arrays(data: bytes) -> dict[str, Any]:
    try:
        arrays = np.load(io.BytesIO(data), allow_pickle=False)
        if isinstance(arrays, np.ndarray):
            return {"array": arrays}
        if "format" in arrays:
            return {"matrix": load_sparse(arrays, data), "nodes": arrays.get("nodes")}
        return dict(arrays)
    except ValueError as error:
        if "Object arrays" not in str(error):
            raise
        raise InputError(
            "it holds Python objects, such as matrices of different sizes, in a pickle that could run any code. "
            "Save each array under a name of its own with numpy.savez"
        ) from None


def _unstacked(name: str, array: Any, first: int) -> Iterator[tuple[str, Any]]:
    """The layers of a stack, numbered after a colon. Anything else stays whole."""
    if array.ndim <= 2 or (array := array.squeeze()).ndim <= 2:
        yield name, array
        return
    # Where nothing else tells, MATLAB's users stack along the last axes, and NumPy's along the first.
    stacks = [np.moveaxis(array, (0, 1), (-2, -1)), array][:: 1 if first else -1]
    stack = max(stacks, key=lambda stack: (stack.shape[-2] == stack.shape[-1], _is_symmetric(stack)))
    if math.prod(stack.shape[:-2]) > MAX_LAYERS:
        raise InputError(f"{excerpt(name)} is a stack of more than {MAX_LAYERS:,} matrices, the limit")
    for place in np.ndindex(stack.shape[:-2]):
        yield ":".join([name, *(str(index + first) for index in place)]), stack[place]


def _is_symmetric(stack: Array) -> bool:
    return np.array_equal(stack, stack.mT, equal_nan=True)


def _choose(
    matrices: dict[str, Any], variables: dict[str, Any], wanted: str | None, points: bool | None
) -> str:
    """The only matrix, or the only square one, or the one with the name that collections give theirs."""
    if wanted in matrices:
        return wanted
    names = [name for name in matrices if wanted is None or f":{wanted}:" in f":{name}:"]
    square = [name for name in names if matrices[name].ndim == 2 and len(set(matrices[name].shape)) == 1]
    usual = [name for name in names if name.lower() in (_USUAL_POINT_NAMES if points else _USUAL_NAMES)]
    layers = [name for name in names if ":" in name]
    outranks = usual == ["Problem.A"] or set(square) <= set(usual)
    for chosen in (names, usual) if points else (names, usual * outranks, square * (len(layers) < 2)):
        if len(chosen) == 1:
            return chosen[0]
    if not matrices:
        raise InputError("it holds no matrix of real numbers")
    networks = [] if points else square if set(square) & set(layers) else layers + square
    error = SeveralMatricesError(
        f"it holds {_contents(variables)}. Choose one matrix with {setting('member')}, "
        f"from: {listing(networks or names or list(matrices))}"
    )
    error.networks = networks
    raise error


def _contents(variables: dict[str, Any]) -> str:
    """Of a cell array, its first matrix and how many there are."""
    groups: dict[str, list[Any]] = {}
    for name, array in variables.items():
        groups.setdefault(name.partition(":")[0], []).append(array)
    parts = []
    for name, (array, *more) in list(groups.items())[:8]:
        kind = f"{len(more) + 1:,} matrices, the first " if more else "a stack of " * (array.ndim > 2)
        parts.append(f"{excerpt(name)} ({kind}{' × '.join(map(str, array.shape))})")
    return ", ".join(parts) + ", …" * (len(groups) > 8)
