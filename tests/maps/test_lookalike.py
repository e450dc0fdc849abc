from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import stats

from netdim import Graph, as_graph, generate, network_map
from netdim.maps import lookalike
from netdim.measures.squares import square_count
from tests.naive import placement as naive
from tests.support import graphs


def triangles(graph):
    return sum(nx.triangles(graph.to_networkx()).values()) / 3


@pytest.mark.parametrize(
    "drawn",
    [
        lambda: generate.sphere(400, 2, 12, beta=2.7, temperature=0.1, rng=0),
        lambda: generate.sphere(400, 2, 12, beta=2.7, temperature=0.6, rng=0),
        lambda: generate.infrastructure(600, 2, rng=0),
    ],
)
def test_lookalikes_have_the_degrees_and_the_triangles_but_new_edges(drawn):
    graph = drawn().graph
    found = network_map(graph, 2, rng=0)
    others = [found.sample(seed) for seed in range(10)]
    counts = list(map(triangles, others))
    assert abs(triangles(graph) - np.mean(counts)) < 2 * np.std(counts) < 0.2 * triangles(graph)
    for other in others:
        assert other.ids.tolist() == graph.ids.tolist()
        assert (other.edge_count, other.weights) == (graph.edge_count, None)
        assert (graph.degrees == other.degrees).mean() > 0.9
        assert 0.2 < np.isin(other.arc_keys(), graph.arc_keys()).mean() < 0.97


@pytest.mark.parametrize("temperature", [0.1, 0.6])
def test_two_sides_keep_their_squares(temperature):
    graph = generate.bipartite(400, 2, 10, temperature=temperature, rng=0).graph
    found = network_map(graph, 2, rng=0)
    counts = [square_count(found.sample(seed).adjacency) for seed in range(10)]
    assert np.mean(counts) == pytest.approx(square_count(graph.adjacency), rel=0.05)


@pytest.mark.parametrize("degree", [20, 149])
def test_the_weights_are_dealt_out_anew_and_the_heavy_ones_to_near_pairs(degree):
    drawn = generate.correlations(150, 2, degree, space="box", reach=100, noise=0.05, rng=0)
    found = network_map(drawn.graph.with_arcs(drawn.graph.weights > 0), 2, rng=0)
    other = found.sample(0)
    assert sorted(other.weights) == sorted(found.graph.weights)
    assert found.graph != other == found.sample(0) != found.sample(1)

    def decay(graph):
        lengths = np.linalg.norm(np.subtract(*found.positions[np.array(graph.edges())]), axis=1)
        return stats.spearmanr(lengths, graph.edge_weights())[0]

    assert decay(other) == pytest.approx(decay(found.graph), abs=0.15)


def test_a_map_that_cannot_give_the_triangles_says_so():
    found = network_map(generate.sphere(300, 2, 12, temperature=0.3, rng=0).graph, 2, rng=0)
    assert not found.sample(0).cleaning.notes
    cliques = as_graph(nx.ring_of_cliques(25, 12))
    assert "cannot match the network's 5,500 triangles" in str(
        replace(found, graph=cliques).sample(0).cleaning
    )


@given(graphs())
def test_squares_are_the_closed_walks_that_repeat_no_node(graph):
    matrix = (graph.to_scipy().toarray() != 0).astype(int)
    walks = np.trace(np.linalg.matrix_power(matrix, 4))
    assert 8 * square_count(graph.adjacency) == walks - (2 * graph.degrees**2 - graph.degrees).sum()


def test_prices_are_those_of_plain_sorting():
    rng, network = np.random.default_rng(0), nx.gnm_random_graph(30, 150, seed=0)
    candidates = Graph.from_edges(range(30), *np.array(network.edges).T, rng.standard_normal(150))
    costs, degrees, prices = -candidates.to_scipy().toarray(), rng.integers(1, 10, 30), np.zeros(30)
    scratch = np.empty((30, 1)), np.empty(30, np.int32)
    lookalike._set_prices(candidates.adjacency, candidates.weights, degrees, prices, *scratch)
    np.testing.assert_allclose(
        prices, naive.prices(np.where(costs, costs, np.nan), degrees, lookalike._SWEEPS)
    )
