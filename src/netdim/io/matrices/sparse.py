"""Sparse matrices that SciPy loads, with the checks that it leaves out."""

import io
from typing import Any

from netdim.io.sources.limits import check_declared_nodes


def load_sparse(arrays: Any, data: bytes, prefix: str = "") -> Any:
    """From the `arrays` of the .npz `data`: in SciPy's layout, or as compressed rows whose names have a `prefix`."""
    from scipy import sparse

    shape = tuple(arrays[f"{prefix}shape"].tolist())
    check_declared_nodes(shape[0], 8 * len(data))  # Columns cost nothing, and hashed features have very many.
    if "format" in arrays:
        matrix = sparse.load_npz(io.BytesIO(data))
    else:
        matrix = sparse.csr_array(
            tuple(arrays[prefix + part] for part in ("data", "indices", "indptr")), shape
        )
    check_indices(matrix)
    return matrix


def check_indices(matrix: Any) -> None:
    """SciPy's own loops trust the indices, and write out of bounds if they are wrong."""
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)
        # That check passes over a matrix whose last pointer says that it is empty.
        if (matrix.indptr[1:] < matrix.indptr[:-1]).any():
            raise ValueError("indptr must be a non-decreasing sequence")
