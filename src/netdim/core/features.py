"""Numbers that describe nodes, dense or sparse."""

from typing import Any

import numpy as np

from netdim.base.arrays import Array, Flags
from netdim.base.errors import InputError
from netdim.base.wording import counted

Features = Any
"""A NumPy array or a SciPy CSR array of finite floats, with a row for each node. No column is constant."""


def flat(values: Any) -> Array:
    """A value for each column, which SciPy may give as a sparse array."""
    return np.ravel(values.toarray() if hasattr(values, "toarray") else values)


def varies(features: Features) -> Flags:
    return np.asarray(flat(features.max(axis=0)) > flat(features.min(axis=0)))


def feature_rows(matrix: Any, rows: Array, notes: list[str]) -> Features:
    """The `rows` of `matrix`, where −1 is none. A missing value becomes its column's mean, or 0 if that is sparse."""
    from scipy import sparse

    if sparse.issparse(matrix):
        # Hashed features declare far more columns than they use.
        entries = sparse.coo_array(matrix, dtype=np.float64)
        used, columns = np.unique(entries.col, return_inverse=True)
        shape = (entries.shape[0] + 1, max(1, len(used)))
        matrix = sparse.csr_array((entries.data, (entries.row, columns)), shape)[rows]
        values = matrix.data
        values[np.isnan(values)] = 0
    else:
        values = matrix = np.asarray(matrix, np.float64).reshape(np.shape(matrix)[0], -1)[rows]
        gaps = np.isnan(matrix)
        if count := int(gaps[rows >= 0].sum()):
            notes.append(f"Missing from the features, and so taken as average: {counted(count, 'value')}.")
        gaps[rows < 0] = True
        if gaps.any() and not np.isinf(matrix).any():
            lowest = np.where(gaps, np.inf, matrix).min(axis=0, initial=np.finfo(np.float64).max)
            means = lowest + np.where(gaps, 0, matrix - lowest).sum(axis=0) / np.maximum(
                (~gaps).sum(axis=0), 1
            )
            np.copyto(matrix, means, where=gaps)
    if np.isinf(values).any():
        raise InputError("a feature is infinite")
    if not (kept := varies(matrix)).any():
        raise InputError("the features are the same for every node")
    return matrix if kept.all() else matrix[:, np.flatnonzero(kept)]
