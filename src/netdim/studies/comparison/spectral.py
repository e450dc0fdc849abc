"""The baseline that any embedding should beat: eigenvectors of the normalised adjacency matrix."""

import numpy as np

from netdim.base.arrays import unit_rows
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import Learnt, random_like
from netdim.embedding.settings import EmbeddingSettings
from netdim.kernels.blas import one_blas_thread
from netdim.measures.eigenvectors import leading_eigenvectors
from netdim.measures.ordering import renumbered

SPECTRAL = "spectral"
_DENSE_NODES = 500
_NOTHING = 1e-9


def spectral_vectors(
    network: GraphWithLid, dimensions: int, settings: EmbeddingSettings, rng: np.random.Generator
) -> Learnt:
    """With the mean degree added to each degree, and rows at unit length, as in regularised spectral clustering."""
    graph, _, numbers = renumbered(network.graph)
    matrix = graph.to_scipy()
    matrix /= matrix.max()
    totals = matrix.sum(axis=1)
    scales = (totals + totals.mean()) ** -0.5
    matrix.data *= np.repeat(scales, graph.degrees) * scales[matrix.indices]
    if len(totals) <= max(_DENSE_NODES, 3 * dimensions):
        with one_blas_thread():
            found = np.linalg.eigh(matrix.toarray())[1][:, -dimensions:]
    else:
        bound = float((totals * scales**2).max())
        found = leading_eigenvectors(graph.adjacency, matrix.data, bound, dimensions, rng)[numbers]
    vectors = np.zeros((len(totals), dimensions), np.float32)
    vectors[:, : found.shape[1]] = unit_rows(found)
    # No eigenvector reaches most small components, and their rows are rounding error.
    unreached = np.abs(found).max(axis=1) < _NOTHING
    vectors[unreached] = random_like(vectors[~unreached], int(unreached.sum()), rng)
    return Learnt(vectors)
