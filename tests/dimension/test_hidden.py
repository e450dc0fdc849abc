import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from netdim import generate
from netdim.dimension.hidden import paths, split
from netdim.dimension.hidden.pairs import HiddenPairs
from netdim.dimension.hidden.scores import Gain, by_node, held_out_losses
from tests.naive import hidden as naive
from tests.support import from_networkx, graphs, to_networkx


@pytest.mark.parametrize("two_sided", [False, True])
def test_a_tenth_of_the_pairs_is_hidden_from_the_map(two_sided):
    graph = (generate.bipartite if two_sided else generate.gravity)(400, 2, 20, rng=0).graph
    first = HiddenPairs.of(graph, np.random.default_rng(0)).splits[0]
    seen, classes, counted, *_ = first.observed
    possible = graph.sides.sum() * (~graph.sides).sum() if two_sided else 400 * 399 / 2
    assert first.pairs.shape[1] / possible == pytest.approx(0.1, rel=0.1)
    assert not counted[tuple(classes[first.pairs])].any()
    assert counted[np.repeat(classes, np.diff(seen.offsets)), classes[seen.neighbours]].all()
    assert len(seen.neighbours) // 2 + first.edges == graph.edge_count
    joined = graph.to_scipy().toarray()[tuple(first.nodes[first.pairs])]
    assert np.array_equal(joined, np.arange(len(joined)) < first.edges)


def test_maps_are_fitted_once_and_do_not_depend_on_what_was_asked_before(spy):
    graph = generate.gravity(600, 2, 20, rng=0).graph
    hidden, fresh = (HiddenPairs.of(graph, np.random.default_rng(0)) for _ in range(2))
    assert hidden.explain().has_power
    fits = spy(split, "place_connected")
    gains = hidden.gains((1, 2, 3))
    assert not fits
    assert fresh.gains((3, 2)).nats == gains.nats[:0:-1]
    assert gains.nats[1] - gains.nats[0] > 5 * gains.errors[1][0] > 0 == gains.errors[1][1]


def test_a_large_graph_is_read_in_a_patch():
    assert (
        HiddenPairs.of(generate.gravity(30_000, 2, 10, rng=0).graph, np.random.default_rng(0)).nodes <= 2500
    )


@given(graphs(12))
def test_short_paths_follow_their_definitions(graph):
    pairs, network = np.indices((graph.node_count,) * 2).reshape(2, -1), to_networkx(graph)
    expected = [[naive.short_paths(network, *pair[::order]) for pair in pairs.T] for order in (1, -1)]
    assert np.allclose(paths.short_paths(graph.adjacency, pairs), np.transpose(expected, (2, 0, 1)))


def test_walk_lifts_are_powers_of_the_walk():
    graph = from_networkx(nx.barabasi_albert_graph(300, 3, seed=0))
    pairs = np.random.default_rng(0).integers(300, size=(2, 2000))
    expected = [naive.walk_lifts(graph.to_scipy().toarray(), steps)[tuple(pairs)] for steps in (2, 3, 4)]
    assert np.allclose(paths.walk_lifts(graph.adjacency, pairs, 4), expected, rtol=1e-4)


def test_losses_are_those_of_fits_that_leave_the_case_out():
    rng = np.random.default_rng(0)
    features = rng.standard_normal((5, 100))
    truth = rng.logistic(size=100) < features[0]
    found = held_out_losses(features, truth, np.ones(100))
    assert found == pytest.approx(naive.held_out_losses(features, truth), rel=0.05)


@pytest.mark.parametrize("node_spread", [0, 3])
def test_errors_cover_the_spread_also_where_a_nodes_pairs_are_alike(node_spread):
    rng, found = np.random.default_rng(0), []
    for _ in range(300):
        pairs = rng.integers(200, size=(2, 2000))
        gains = 1 + rng.standard_normal(2000) + rng.normal(0, node_spread, 200)[pairs].sum(axis=0)
        found.append(Gain.of(by_node(pairs, gains, 200), by_node(pairs, None, 200)))
    assert 0.9 < np.mean([each.error for each in found]) / np.std([each.nats for each in found]) < 1.6
