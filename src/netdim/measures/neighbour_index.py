"""Each point's nearest neighbours: exact for few points or few coordinates, and else from an approximate index.

Faiss divides the points into cells. Each point is listed in the cells nearest to it, and looks for its neighbours
in the list of its own. A cell's search is then one matrix product, several times faster than a scan for each point.
Nothing is random, and the thread count changes nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.measures.neighbours import (
    ROWS,
    TREE_DIMENSIONS,
    Points,
    map_exact,
    nearest_among,
    prepare,
)

MOST_EXACT = 20_000
_CELL_POINTS, _MOST_CELLS = 128, 2**13
_TRAINING_POINTS, _TRAINING_ROUNDS = 24, 3  # For each cell.
_AIMED_RECALL, _MOST_LISTINGS = 0.98, 64
_CHECKED_POINTS = 200
_LOOKUPS_PER_CHUNK, _CELLS_PER_CHUNK = 4096, 16


class Neighbours(NamedTuple):
    points: Points
    indices: Ints
    """A row for each point: its k nearest, in order."""
    recall: float | None
    """The share of the true neighbours that were found, in a sample. None after an exact search."""

    def notes(self) -> tuple[str, ...]:
        if self.recall is None:
            return ()
        return (f"an approximate index found about {min(self.recall, 0.99):.0%} of the nearest neighbours",)


def find_neighbours(vectors: Array, k: int, exact: bool = False) -> Neighbours:
    """Among more than k distinct vectors. Up to `MOST_EXACT` of them the search is always exact."""
    points = prepare(vectors)
    if exact or len(vectors) <= MOST_EXACT or vectors.shape[1] <= TREE_DIMENSIONS:
        return Neighbours(points, np.concatenate(map_exact(lambda _, indices: indices, points, k)), None)
    import faiss  # noqa: F401 (it brings a BLAS of its own, which must be there to be limited)

    with one_blas_thread():
        return _search_cells(points, k)


def _search_cells(points: Points, k: int) -> Neighbours:
    centred, count = points.right[:, :-2], len(points.exact)
    checked = np.random.default_rng(0).integers(count, size=_CHECKED_POINTS)
    truth = nearest_among(points, checked, k)[0]
    index = _cell_index(centred)
    listings = _needed_listings(index, centred[checked], centred[truth.ravel()])
    cells = np.empty((listings, count), np.uint16)

    def look_up(start: int, stop: int) -> None:
        cells[:, start:stop] = _nearest_cells(index, centred[start:stop], listings).T

    run_chunks(look_up, even_chunks(count, _LOOKUPS_PER_CHUNK), label="Indexing points")
    # A list starts with the cell's own points, which spares the search most of its exact distances.
    starts = np.append(0, np.cumsum(sum(np.bincount(row, minlength=index.ntotal) for row in cells)))
    own_counts, listed = np.bincount(cells[0], minlength=index.ntotal), np.empty(cells.size, np.int32)
    _list_points(cells, starts.copy(), listed)
    indices = np.empty((count, k), np.int64)

    def search(first: int, last: int) -> None:
        for cell in range(first, last):
            others = listed[starts[cell] : starts[cell + 1]].astype(np.int64)
            for start, stop in even_chunks(own_counts[cell], 2 * ROWS):
                rows = others[start:stop]
                indices[rows] = nearest_among(points, rows, k, others if len(others) > k else None)[0]

    run_chunks(search, even_chunks(index.ntotal, _CELLS_PER_CHUNK), label="Finding neighbours")
    return Neighbours(points, indices, float(np.mean(list(map(np.isin, truth, indices[checked])))))


def _cell_index(centred: Array) -> Any:
    import faiss

    cells = min(_MOST_CELLS, len(centred) // _CELL_POINTS)
    sample = np.random.default_rng(0).permutation(len(centred))[: cells * _TRAINING_POINTS]
    means = faiss.Kmeans(centred.shape[1], cells, niter=_TRAINING_ROUNDS, min_points_per_centroid=1)
    with _one_faiss_thread():
        means.train(centred[sample])
    return means.index


def _needed_listings(index: Any, checked: Array, their_neighbours: Array) -> int:
    """In how many cells each point must be listed. That grows with the dimension of the cloud."""
    most = min(_MOST_LISTINGS, index.ntotal)
    homes = np.repeat(_nearest_cells(index, checked, 1), len(their_neighbours) // len(checked), axis=0)
    recalls = (_nearest_cells(index, their_neighbours, most) == homes).mean(axis=0).cumsum()
    # The sample says little of the rarest misses, and a few more listings cost next to nothing.
    return int(min(most, 3 + np.searchsorted(recalls, _AIMED_RECALL)))


def _nearest_cells(index: Any, rows: Array, count: int) -> Array:
    with _one_faiss_thread():
        return np.asarray(index.search(rows, count)[1])


@contextmanager
def _one_faiss_thread() -> Iterator[None]:
    """OpenMP keeps this number for each thread of ours."""
    import faiss

    before = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(before)


@kernel
def _list_points(cells: Array, cursors: Ints, listed: Nodes) -> None:
    for rank in range(cells.shape[0]):
        for point in range(cells.shape[1]):
            listed[cursors[cells[rank, point]]] = point
            cursors[cells[rank, point]] += 1
