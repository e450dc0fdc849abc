import networkx as nx
import numpy as np
import pytest

import netdim
from netdim import Embedding, InputError
from netdim.measures import neighbours
from tests.naive import lid as naive


def lid(points, estimator="mle", k=20, **settings):
    return netdim.embedding_lid(nx.empty_graph(len(points)), points, estimator, k, **settings)


@pytest.mark.parametrize("estimator", ["mle", "tle"])
@pytest.mark.parametrize("dimensions", [3, 20])
def test_estimators_match_their_definitions(estimator, dimensions):
    points = np.random.default_rng(0).normal(size=(300, dimensions))
    expected = [getattr(naive, estimator)(points, row, 8) for row in range(12)]
    assert lid(points, estimator, 8).lid[:12] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("estimator", ["MLE", "TLE"])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_estimators_agree_with_scikit_dimension(estimator):
    skdim = pytest.importorskip("skdim", reason="scikit-dimension is in the bench group")
    points = np.random.default_rng(0).normal(size=(400, 12))
    expected = getattr(skdim.id, estimator)().fit(points, n_neighbors=20).dimension_pw_
    assert lid(points, estimator.lower()).lid == pytest.approx(expected, rel=1e-6)


def test_neighbours_are_exact_where_a_matrix_product_is_not():
    rng = np.random.default_rng(0)
    points = 1e4 * rng.normal(size=(10, 16))[rng.integers(10, size=2500)] + 1e-3 * rng.normal(size=(2500, 16))
    found = np.concatenate(
        neighbours.map_exact(lambda first, indices: indices, neighbours.prepare(points), 5)
    )
    for row in range(0, 2500, 50):
        assert np.array_equal(points[found[row]], naive.nearest(points, row, 5)[0])


@pytest.mark.parametrize("estimator", ["mle", "tle"])
def test_a_plane_has_dimension_two_at_any_scale_and_thread_count(estimator):
    rng = np.random.default_rng(0)
    points = rng.random((3000, 2)) @ rng.normal(size=(2, 24))
    result = lid(points, estimator, threads=1)
    assert result.mean == pytest.approx(2, abs=0.2)
    assert np.array_equal(lid(points * 2.0**-600, estimator, threads=4).lid, result.lid)


@pytest.mark.parametrize("estimator", ["mle", "tle"])
def test_duplicates_and_ties_get_finite_values(estimator):
    points = np.random.default_rng(0).normal(size=(60, 4))
    result = lid(np.vstack([points, points[[7] * 40]]), estimator)
    assert np.array_equal(result.lid, lid(points, estimator).lid[[*range(60), *[7] * 40]])
    assert np.isfinite(lid(np.eye(12), estimator).lid).all()
    with pytest.raises(InputError, match="3 different vectors"):
        lid(np.ones((30, 4)), estimator)


def test_vectors_are_matched_by_id_and_the_rest_is_reported():
    points = np.random.default_rng(0).normal(size=(30, 3))
    result = netdim.embedding_lid(
        nx.path_graph(31), Embedding([*map(str, range(29, 0, -1)), "x"], points), k=5
    )
    assert result.nodes.tolist() == list(range(1, 30))
    assert np.array_equal(result.lid, lid(points[:29], k=5).lid[::-1])
    assert result.notes == (
        "Left out for lack of a vector: 2 nodes.",
        "Left out for not being in the graph: 1 vector.",
    )
