"""Points with too many coordinates to hold densely, such as counts of words."""

from typing import Any

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.kernels.parallel import even_chunks, run_chunks

SKETCH_COORDINATES = 512
_SPREAD = 8  # The coordinates of the sketch that each column adds to.
_PAIRS_PER_CHUNK = 1 << 22


def sketch(matrix: Any) -> Floats:
    """A random projection, which keeps each distance to about 3%."""
    from scipy import sparse

    rng, width, band = np.random.default_rng(0), matrix.shape[1], SKETCH_COORDINATES // _SPREAD
    places = rng.integers(band, size=(width, _SPREAD)) + band * np.arange(_SPREAD)
    signs = rng.choice([-1, 1], places.size) / np.sqrt(_SPREAD)
    offsets = _SPREAD * np.arange(width + 1)
    projection = sparse.csr_array((signs, places.ravel(), offsets), (width, SKETCH_COORDINATES))
    return np.asarray((matrix @ projection).toarray())


def sparse_neighbours(matrix: Any, k: int) -> Ints:
    """The k nearest rows of each, in no order. All pairs are compared: among words, a sketch would miss too many."""
    matrix = matrix / abs(matrix).max()
    squares, columns = (matrix * matrix).sum(axis=1), matrix.T.tocsr()

    def search(start: int, stop: int) -> Ints:
        gaps = squares - 2 * (matrix[start:stop] @ columns).toarray()
        gaps[np.arange(stop - start), np.arange(start, stop)] = np.inf
        return np.argpartition(gaps, k - 1, axis=1)[:, :k].copy()

    chunks = even_chunks(len(squares), 1 + _PAIRS_PER_CHUNK // len(squares))
    return np.concatenate(run_chunks(search, chunks, label="Finding neighbours"))
