"""Matrices that SciPy loads, with the checks that it leaves out."""

import io
from typing import Any

import numpy as np

from netdim.io.sources.limits import check_declared_nodes


def read_sparse_npz(data: bytes) -> Any:
    """A row for each node. Columns cost nothing, and hashed features declare very many."""
    from scipy import sparse

    check_declared_nodes(int(np.load(io.BytesIO(data), allow_pickle=False)["shape"][0]), 8 * len(data))
    matrix = sparse.load_npz(io.BytesIO(data))
    check_indices(matrix)
    return matrix


def read_mtx(data: bytes) -> Any:
    """A row for each node, dense or sparse as the file is."""
    from scipy.io import mminfo, mmread

    rows, _, entries, *_ = mminfo(io.BytesIO(data))
    check_declared_nodes(max(rows, entries), len(data))
    return mmread(io.BytesIO(data), spmatrix=False)


def check_indices(matrix: Any) -> None:
    """SciPy's own loops trust the indices, and write out of bounds if they are wrong."""
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)
        # That check passes over a matrix whose last pointer says that it is empty.
        if (matrix.indptr[1:] < matrix.indptr[:-1]).any():
            raise ValueError("indptr must be a non-decreasing sequence")
