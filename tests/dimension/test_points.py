import numpy as np
import pytest

import netdim
from netdim.dimension.learned.points.statistics import measure_points
from netdim.measures.neighbours import prepare


def curved(count, dimension, seed):
    rng = np.random.default_rng(seed)
    return np.tanh(rng.normal(size=(count, dimension)) @ rng.normal(size=(dimension, 30)) / 4)


def read(points, **options):
    return netdim.estimate_dimension(netdim.from_points(points), rng=0, **options)


@pytest.mark.parametrize("dimension", [1, 3, 7, 11])
def test_a_curved_cloud_reads_its_dimension(dimension):
    result = read(curved(1200, dimension, dimension))
    assert (result.basis, result.dimension) == ("points", dimension)


def test_statistics_ignore_the_unit_the_origin_and_the_axes():
    points, turn = curved(300, 4, 0), np.linalg.qr(np.random.default_rng(0).normal(size=(30, 30)))[0]
    one, other = (
        measure_points(prepare(each), np.random.default_rng(0))
        for each in (points, 1e-40 * (points @ turn + 7))
    )
    assert one == pytest.approx(other, abs=0.02)


def test_copies_and_threads_change_nothing():
    points = curved(300, 4, 1)
    copies = points[np.arange(600) % 20] * (1 + 1e-7 * np.random.default_rng(0).normal(size=(600, 30)))
    plain, repeated = read(points, threads=1), read(np.vstack([points, copies]), threads=3)
    assert repeated.dimension_chances == plain.dimension_chances


def test_a_few_points_are_too_few_however_often_they_repeat():
    result = read(np.tile(curved(30, 1, 0), (5, 1)))
    assert result.verdict == "inconclusive"
    assert "30 different points" in result.answer()
