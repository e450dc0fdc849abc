"""Array types, read-only arrays, and small operations that NumPy lacks."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Ints = NDArray[np.int64]
Nodes = NDArray[np.int32]
Seed = int | np.random.Generator | None


def frozen(values: Any, dtype: DTypeLike | None = None) -> Array:
    """A contiguous read-only view. A kernel compiles anew for each dtype and writability, so fix both."""
    view = np.ascontiguousarray(values, dtype=dtype).view()
    view.flags.writeable = False
    return view


def inverse(permutation: Array) -> Array:
    """
    >>> inverse(np.array([2, 0, 1])).tolist()
    [1, 2, 0]
    """
    places = np.empty_like(permutation)
    places[permutation] = np.arange(len(permutation))
    return places


def unit_rows(rows: Array) -> Array:
    """Each row of floats scaled to length 1. A row of zeros stays as it is."""
    squares = np.einsum("ij,ij->i", rows, rows)
    if not ((squares > 1e-30) & (squares < 1e30)).all():  # Powers of two bring the squares back into range.
        rows = np.ldexp(rows, -np.frexp(np.abs(rows).max(axis=1, keepdims=True, initial=0))[1])
        squares = np.einsum("ij,ij->i", rows, rows).clip(0.25)
    return np.asarray(rows / np.sqrt(squares)[:, None])
