import numpy as np
import pytest
from scipy.spatial.distance import cdist

from netdim.kernels.parallel import execution
from netdim.measures import neighbour_index
from netdim.measures.neighbour_index import find_neighbours


def curved(count, dimension, rng):
    return np.sin(rng.normal(size=(count, dimension)) @ rng.normal(size=(dimension, 20)) / 2)


def by_all_pairs(vectors, rows, k):
    return np.argsort(cdist(vectors[rows], vectors), axis=1, kind="stable")[:, 1 : k + 1]


@pytest.mark.parametrize("coordinates", [3, 20])
def test_few_points_are_searched_exactly(coordinates):
    vectors = 1e9 * curved(300, 3, np.random.default_rng(0))[:, :coordinates]
    found = find_neighbours(vectors, 7)
    assert (found.recall, found.notes()) == (None, ())
    assert (found.indices == by_all_pairs(vectors, slice(None), 7)).all()
    assert (found.indices == np.argsort(cdist(vectors, vectors))[:, 1:8]).all()


@pytest.mark.parametrize("dimension", [2, 9])
def test_the_index_finds_what_it_says_at_any_thread_count(dimension, monkeypatch):
    monkeypatch.setattr(neighbour_index, "MOST_EXACT", 1000)
    vectors = curved(6000, dimension, np.random.default_rng(1))
    vectors[0] = 1e6  # Alone in its cell.
    with execution(1):
        found = find_neighbours(vectors, 10)
    with execution(3):
        assert (find_neighbours(vectors, 10).indices == found.indices).all()
    recall = np.mean(list(map(np.isin, by_all_pairs(vectors, slice(400), 10), found.indices)))
    assert recall > 0.96
    assert found.recall == pytest.approx(recall, abs=0.02)
    assert (np.diff(np.linalg.norm(vectors[found.indices] - vectors[:, None], axis=2)) >= 0).all()
    assert (np.diff(np.sort(np.column_stack([found.indices, range(6000)]))) > 0).all()
    assert find_neighbours(vectors[:1500], 10, exact=True).recall is None
