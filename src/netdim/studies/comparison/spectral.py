"""The baseline that any embedding should beat: eigenvectors of the normalised adjacency matrix."""

import numpy as np

from netdim.core.vectors import unit_rows
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import Learnt, random_like
from netdim.embedding.settings import EmbeddingSettings
from netdim.kernels.blas import one_blas_thread

SPECTRAL = "spectral"
_DENSE_NODES, _TOLERANCE = 500, 1e-3
_NOTHING = 1e-9


def spectral_vectors(
    network: GraphWithLid, dimensions: int, settings: EmbeddingSettings, rng: np.random.Generator
) -> Learnt:
    """With the mean degree added to each degree, and rows at unit length, as in regularised spectral clustering."""
    from scipy import sparse
    from scipy.sparse import linalg

    matrix = network.graph.to_scipy()
    matrix /= matrix.max()
    totals = matrix.sum(axis=1)
    scales = sparse.diags_array((totals + totals.mean()) ** -0.5)
    matrix, vectors = scales @ matrix @ scales, np.zeros((len(totals), dimensions))
    with one_blas_thread():
        if len(totals) <= max(_DENSE_NODES, 3 * dimensions):
            found = np.linalg.eigh(matrix.toarray())[1][:, -dimensions:]
        else:
            found = linalg.eigsh(matrix, dimensions, which="LA", tol=_TOLERANCE, v0=rng.random(len(totals)))[
                1
            ]
    vectors[:, : found.shape[1]] = unit_rows(found)
    # No eigenvector reaches most small components, and their rows are rounding error.
    unreached = np.abs(found).max(axis=1) < _NOTHING
    vectors[unreached] = random_like(vectors[~unreached], int(unreached.sum()), rng)
    return Learnt(vectors.astype(np.float32))
