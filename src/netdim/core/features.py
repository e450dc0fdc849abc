"""Numbers that describe nodes, dense or sparse."""

from typing import Any

import numpy as np

from netdim.base.arrays import Array, Flags

Features = Any
"""A NumPy array or a SciPy CSR array of finite floats, with a row for each node. No column is constant."""


def flat(values: Any) -> Array:
    """A value for each column, which SciPy may give as a sparse array."""
    return np.ravel(values.toarray() if hasattr(values, "toarray") else values)


def varies(features: Features) -> Flags:
    return np.asarray(flat(features.max(axis=0)) > flat(features.min(axis=0)))
