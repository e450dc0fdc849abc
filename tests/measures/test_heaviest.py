import numpy as np
import pytest

import netdim
from netdim.measures.heaviest import balancing_scales, heaviest_partners


def random_graph(seed, density):
    rng = np.random.default_rng(seed)
    matrix = np.triu(rng.lognormal(0, 2, (40, 40)) * (rng.random((40, 40)) < density), 1)
    return netdim.Graph.from_edges(range(40), *np.nonzero(matrix), matrix[matrix > 0]), matrix + matrix.T


@pytest.mark.parametrize("density", [0.05, 0.3, 1])
@pytest.mark.parametrize("sign", [1, -1])
def test_partners_are_those_that_sorting_finds(density, sign):
    graph, matrix = random_graph(0, density)
    scales = sign * np.random.default_rng(1).uniform(1, 3, 40)
    order = np.argsort(np.where(matrix > 0, -matrix * scales, np.inf))[:, :5]
    expected = np.where(np.take_along_axis(matrix, order, 1) > 0, order, -1)
    assert np.array_equal(heaviest_partners(graph.adjacency, graph.weights, scales, 5, 0), expected)


def test_equal_ties_make_no_hubs():
    graph = netdim.Graph.from_edges(range(200), *np.triu_indices(200, 1), np.ones(19_900))
    assert (
        np.bincount(heaviest_partners(graph.adjacency, graph.weights, np.ones(200), 5, 0).ravel()).max() < 20
    )


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_balancing_evens_out_the_strengths(unit):
    graph, matrix = random_graph(0, 1)
    scales = balancing_scales(graph.adjacency, graph.weights * unit)
    strengths = scales * (matrix * unit @ scales)
    assert strengths == pytest.approx(1, abs=0.15)
