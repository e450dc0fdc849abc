from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import netdim
from netdim import generate
from netdim.dimension.learned.model import load_model
from netdim.dimension.learned.sides import similarity
from tests.naive import sides as naive
from training import points, sides


@pytest.mark.parametrize("source", [sides, points])
def test_each_model_was_trained_on_what_is_measured_today(source):
    model = load_model(source.OUTPUT)
    assert (np.abs(source.fingerprint() - model.fingerprint) / model.spread).mean() < 0.03


@pytest.mark.parametrize("seed", range(3))
def test_each_node_is_linked_to_its_most_similar(seed):
    graph, rng = generate.girg(150, 2, 4 + 8 * seed, rng=seed).graph, np.random.default_rng(seed)
    nodes = rng.permutation(np.flatnonzero(graph.degrees))[:90]
    found, expected = similarity.similarity_graph(graph.adjacency, nodes, rng), naive.cosines(graph, nodes)
    assert found.cosines == pytest.approx(-np.sort(-expected)[:, :10], abs=2e-4)
    linked = netdim.Graph(nodes, found.graph).to_scipy().toarray() > 0
    least = np.minimum.outer(found.cosines[:, -1], found.cosines[:, -1])
    assert linked[expected > least + 2e-4].all()
    assert (expected > np.maximum(least - 2e-4, 0))[linked].all()


def test_the_largest_columns_are_thinned_first():
    sizes = np.repeat([10, 3000], [5000, 200])
    kept = sizes[similarity._affordable(sizes, np.random.default_rng(0))]
    assert (kept == 10).sum() == 5000
    assert 0 < (kept**2).sum() <= similarity._MOST_WEDGES


@pytest.mark.parametrize("dimension", [0, 2, 4])
def test_a_bipartite_graph_is_read_with_each_side(dimension):
    graph = generate.bipartite(2400, dimension, 16, rng=dimension).graph
    result = netdim.estimate_dimension(graph, rng=0, threads=1)
    assert (result.basis, result.dimension) == ("sides", dimension or None)
    assert [(side.nodes, side.dimension) for side in result.sides] == [(1200, dimension or None)] * 2
    assert "differ" not in result.answer()
    assert netdim.estimate_dimension(graph, rng=0, threads=3).to_dict() == result.to_dict()


def test_sides_that_differ_are_named():
    low, high = (
        netdim.estimate_dimension(generate.bipartite(1600, dimension, 16, rng=0).graph, rng=0)
        for dimension in (2, 0)
    )
    readings = (*low.evidence.readings[:2], *high.evidence.scoped("right"))
    answer = netdim.LearnedResult.of(replace(low.evidence, readings=readings)).answer()
    assert "Its sides differ: about 2" in answer
    assert "on the left, and no geometry on the right." in answer


def test_a_dense_table_of_votes_has_the_dimension_of_its_voters():
    rng = np.random.default_rng(0)
    leanings = rng.normal(size=(40, 2)) @ rng.normal(size=(2, 500)) + rng.normal(size=500)
    result = netdim.estimate_dimension(
        netdim.as_graph(leanings > rng.logistic(0, 0.1, (40, 500)), bipartite=True), rng=0
    )
    assert result.dimension == 2
    assert [side.verdict == "inconclusive" for side in result.sides] == [True, False]


def test_half_of_all_pairs_can_be_read_and_nearly_all_cannot():
    result = netdim.estimate_dimension(generate.gravity(400, 2, 190, rng=0).graph, rng=0)
    assert (result.basis, result.dimension) == ("similarities", 2)
    for network in (nx.complete_graph(80), nx.complete_bipartite_graph(60, 70)):
        assert netdim.estimate_dimension(network, rng=0).verdict == "inconclusive"


def test_a_lattice_has_no_sides():
    result = netdim.estimate_dimension(nx.grid_graph([5] * 5), rng=0)
    assert (result.dimension, result.sides) == (5, ())


def test_stray_edges_within_a_side_are_found_and_left_out():
    ends = np.array(generate.bipartite(2000, 3, 16, rng=0).graph.edges())
    strays = np.arange(1000).reshape(2, -1)
    result = netdim.estimate_dimension(
        netdim.Graph.from_edges(range(2000), *np.hstack([ends, strays])), rng=0
    )
    assert (result.basis, result.dimension) == ("sides", 3)
    assert result.notes == ("It is nearly bipartite: 500 edges within a side left out.",)


def test_unequal_sides_are_read_without_being_declared():
    rng = np.random.default_rng(0)
    users, items = rng.random((3000, 4)), rng.random((200, 4))
    nearest = np.argsort(np.linalg.norm(users[:, None] - items, axis=2), axis=1)[:, :5]
    pairs = np.column_stack([np.repeat(np.arange(3000), 5), 3000 + nearest.ravel()])
    assert netdim.estimate_dimension(netdim.Graph.from_edges(range(3200), *pairs.T), rng=0).basis == "sides"
