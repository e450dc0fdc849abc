"""Array types, and read-only arrays."""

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
