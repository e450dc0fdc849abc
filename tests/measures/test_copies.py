import numpy as np
import pytest

from netdim.measures import copies
from netdim.measures.copies import without_copies
from netdim.measures.neighbours import prepare
from tests.naive import sides as naive


@pytest.mark.parametrize("width", [2, 40])
@pytest.mark.parametrize(("originals", "jitter"), [(1, 0), (1, 1e-15), (3, 1e-7), (300, 1e-7)])
def test_near_copies_are_their_earliest(width, originals, jitter):
    rng = np.random.default_rng(width)
    points = rng.normal(size=(300, width))
    copies = points[rng.integers(originals, size=900 if originals != 3 else 100)]
    vectors = rng.permutation(np.vstack([points, copies * (1 + jitter * rng.normal(size=copies.shape))]))
    cloud = without_copies(vectors)
    assert len(cloud.coordinates) == 300
    assert (cloud.coordinates[cloud.rows] == vectors[naive.copies(vectors, 1e-5)]).all()


def test_points_that_are_only_close_are_kept():
    rng = np.random.default_rng(0)
    far_clusters = rng.normal(size=(900, 3)) + 1e9 * rng.integers(3, size=(900, 1))
    whole_numbers = (2.0**23 + np.indices((20, 20)).reshape(2, -1).T).astype(np.float32)
    for vectors in (far_clusters, whole_numbers, np.arange(5000.0)[:, None]):
        assert len(without_copies(vectors).coordinates) == len(vectors)


@pytest.mark.parametrize("dimension", [2, 6])
def test_rounded_and_jittered_replicas_are_copies_but_tight_clusters_are_not(dimension):
    rng = np.random.default_rng(0)
    points, digits = rng.random((600, dimension)), 2 if dimension > 2 else 4
    for replicas in (
        points[:150].round(digits),
        np.tile(points, (4, 1)) + 10.0**-digits * rng.random((2400, dimension)),
    ):
        assert len(without_copies(np.vstack([points, replicas])).coordinates) == pytest.approx(600, abs=6)
    far_apart = points + 1e4 * rng.random((10, dimension))[np.arange(600) % 10]
    assert len(without_copies(np.column_stack([far_apart, np.full(600, 1.7e15)])).coordinates) == 600


@pytest.mark.parametrize(("width", "reach"), [(1, 0.002), (2, 0.03), (5, 0.2), (30, 1.6), (3, 0.0)])
def test_each_point_joins_the_latest_leader_within_reach(width, reach, spy):
    vectors = np.random.default_rng(width).uniform(0, 0.99, (400, width))[np.arange(500) % 400]
    calls = spy(copies, "_sweep")
    kept, rows = copies._merged(prepare(vectors), lambda points: reach)
    leaders, expected = [], np.empty(len(vectors), int)
    for point in calls[0][1]:
        near = [other for other in leaders if np.linalg.norm(vectors[other] - vectors[point]) <= reach]
        expected[point] = near[-1] if near else point
        leaders += [point] * (not near)
    assert 1 < len(kept) == len(leaders) <= 400
    assert np.array_equal(rows, rows[expected])
