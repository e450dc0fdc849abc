import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import netdim
from netdim.dimension.cycles.densities import cycle_densities
from netdim.dimension.cycles.vote import vote
from netdim.dimension.shared.ensemble import Ensemble
from tests.naive import cycles as naive
from tests.support import graphs, to_networkx


@given(graphs(16))
def test_densities_follow_their_definition(graph):
    assert cycle_densities(graph.adjacency) == pytest.approx(naive.densities(to_networkx(graph)))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cora_ml", (0.383793298, 0.0813697362, 0.00206711763)),
        ("ca-GrQc", (0.774618060, 0.00499498208, 0.000156812790)),
    ],
)
def test_densities_are_those_of_the_authors_program(data, name, expected):
    graph = netdim.read_graph(data / f"graphs/{name}.edges.gz")
    assert cycle_densities(graph.adjacency) == pytest.approx(expected, rel=1e-8)


def test_samples_of_edges_give_the_same_on_average():
    graph = netdim.generate.girg(3000, 2, rng=0).graph.adjacency
    samples = [cycle_densities(graph, 5000, np.random.default_rng(seed)) for seed in range(30)]
    assert np.mean(samples, axis=0) == pytest.approx(list(cycle_densities(graph)), rel=0.05)


@pytest.mark.parametrize("temperature", [0.1, 0.8])
def test_surrogates_have_the_graphs_degrees(temperature):
    degrees = netdim.generate.girg(4000, 2, beta=2.3, rng=0).graph.degrees
    drawn = np.diff(Ensemble(degrees).sphere(3, temperature, np.random.default_rng(0)).offsets)
    shares = [0.25, 0.5, 0.9, 0.99, 1]
    assert np.quantile(drawn[drawn > 0], shares) == pytest.approx(
        np.quantile(degrees[degrees > 0], shares), rel=0.15, abs=1
    )


def test_near_points_outvote_far_ones():
    points = np.array([[0.0], [0.1], [0.2], [5.0], [5.1], [5.2], [5.3]])
    shares, accuracy, is_outlier = vote(points, np.array([1, 1, 1, 2, 2, 2, 2]), np.array([1.0]))
    assert (shares.argmax(), shares.sum(), accuracy, is_outlier) == (1, pytest.approx(1), 1, True)


@pytest.mark.parametrize("dimension", [1, 2])
def test_it_finds_the_dimension_of_its_own_model(dimension):
    result = netdim.estimate_dimension(
        netdim.generate.sphere(1200, dimension, temperature=0.3, rng=0), "cycles", rng=0
    )
    assert (result.dimension, result.verdict, result.outlier) == (dimension, None, False)
    assert result.to_dict()["votes"][str(dimension)] > 0.5
    assert result.plot().axes[0].collections


@pytest.mark.parametrize(
    ("network", "reason"),
    [
        (nx.gnm_random_graph(500, 2000, seed=0), "no more clustered"),
        (nx.connected_caveman_graph(20, 8), "more triangles than any"),
    ],
    ids=["random", "cliques"],
)
def test_it_gives_no_dimension_beyond_the_range_of_its_model(network, reason):
    result = netdim.estimate_dimension(network, "cycles", rng=0)
    assert (result.dimension, result.verdict) == (None, "inconclusive")
    assert reason in str(result)


def test_small_surrogates_stand_for_a_large_graph(monkeypatch):
    monkeypatch.setattr("netdim.dimension.cycles.vote._SURROGATE_EDGES", 6000)
    graph = netdim.generate.sphere(8000, 2, 10, beta=2.7, temperature=0.3, rng=0).graph
    result = netdim.estimate_dimension(graph, "cycles", rng=0)
    assert result.dimension == 2
    assert result.densities == cycle_densities(graph.adjacency)._asdict() != result.compared
