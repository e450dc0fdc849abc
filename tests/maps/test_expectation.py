import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import netdim
from benchmarks.surprises import inflated_among_surprises
from netdim import Graph, InputError, SettingError, generate, network_map
from netdim.cli.app import run
from netdim.maps import gravity, surroundings
from tests.naive import placement as naive
from tests.support import graphs


def all_pairs(graph):
    return graph.ids[np.transpose(np.triu_indices(graph.node_count, 1))]


def reweighted(graph, weights):
    return Graph.from_edges(graph.ids, *graph.edges(), weights, sides=graph.sides)


@pytest.fixture(scope="module")
def flows():
    return generate.flows(300, 2, 30, space="box", rng=0).graph


@pytest.fixture(scope="module")
def lesmis():
    return network_map("example:lesmis", 2, rng=0)


def test_chances_add_up_to_the_edges_and_a_false_edge_is_the_least_likely():
    drawn = generate.gravity(300, 2, 12, space="box", temperature=0.1, rng=0)
    far = drawn.positions.sum(axis=1).argsort()[[0, -1]]
    graph = Graph.from_edges(drawn.graph.ids, *np.column_stack([drawn.graph.edges(), far]))
    found = network_map(graph, 2, rng=0)
    assert found.expected(all_pairs(graph)).sum() == pytest.approx(graph.edge_count, rel=0.1)
    top = found.surprises(5)
    assert top.columns == ["source", "target", "expected", "surprise"]
    assert set(top.row(0)[:2]) == set(graph.ids[far])
    np.testing.assert_allclose(top["surprise"], -np.log(found.expected(top)))


@pytest.mark.parametrize("money", [False, True])
def test_inflated_flows_are_the_surprises(flows, money):
    rng = np.random.default_rng(0)
    prices = 1e6 * rng.lognormal(0, 0.2, flows.edge_count) if money else 1
    assert inflated_among_surprises(reweighted(flows, prices * flows.edge_weights()), 2, rng) >= 15


def test_expected_weights_follow_the_weights_in_any_unit(flows):
    found = network_map(flows, 2, rng=0)
    assert found.expected(all_pairs(flows)).sum() == pytest.approx(flows.edge_weights().sum(), rel=0.1)
    expected = found.expected(flows.to_frame())
    assert stats.spearmanr(expected, flows.edge_weights())[0] > 0.7
    scaled = network_map(reweighted(flows, flows.edge_weights() / 2**30), 2, rng=0)
    np.testing.assert_allclose(scaled.expected(flows.to_frame()) * 2**30, expected, rtol=0.01)


def test_two_sides_and_components_expect_nothing_where_no_edge_can_be():
    graph, rng = generate.bipartite(200, 2, 10, space="box", rng=0).graph, np.random.default_rng(0)
    ends, sides = np.hstack([graph.edges(), [[200], [201]]]), np.append(graph.sides, [0, 1, 0])
    for weights in (None, 1 + rng.poisson(3, ends.shape[1])):
        found = network_map(Graph.from_edges(range(203), *ends, weights, sides=sides), 2, rng=0)
        pairs = all_pairs(found.graph)
        expected, (u, v) = found.expected(pairs), pairs.T
        assert not expected[(sides[u] == sides[v]) | (u < 200) & (v >= 200) | (v == 202)].any()
        assert expected.sum() == pytest.approx(ends.shape[1] if weights is None else weights.sum(), rel=0.15)


def test_pairs_come_in_any_form_and_order(lesmis):
    pairs = [("Valjean", "Cosette"), ("Napoleon", "Gavroche"), ("Javert", "Javert")]
    near, far, own = expected = lesmis.expected(pairs)
    assert near > far > own == 0
    for same in (np.array(pairs)[:, ::-1], pl.DataFrame(pairs, orient="row"), iter(pairs)):
        np.testing.assert_allclose(lesmis.expected(same), expected)
    assert lesmis.expected([]).shape == (0,)


def test_bad_requests_are_refused(lesmis):
    with pytest.raises(InputError, match="no node 'Hugo'"):
        lesmis.expected([("Valjean", "Hugo")])
    for bad in (("Valjean", "Cosette"), [("Valjean", "Cosette", "Marius")], 3):
        with pytest.raises(InputError, match="pairs of ids"):
            lesmis.expected(bad)
    with pytest.raises(SettingError, match="number of surprises"):
        lesmis.surprises(-1)


@settings(max_examples=20)
@given(graphs(), st.sampled_from([0, 1, 20]))
def test_any_weights_get_finite_answers(graph, spread):
    network = nx.disjoint_union(graph.to_networkx(), nx.path_graph(4))
    graph, rng = netdim.as_graph(network), np.random.default_rng(0)
    found = network_map(reweighted(graph, rng.lognormal(0, spread, graph.edge_count)), 2, rng=0)
    ranked = found.surprises(10**6)
    assert ranked.height == graph.edge_count
    assert ranked["surprise"].is_sorted(descending=True)
    assert np.isfinite(ranked.select("expected", "surprise").to_numpy()).all()
    assert sorted(found.sample(0).weights) == sorted(found.graph.weights)


def test_tails_are_near_the_exact_ones():
    means, dispersions, counts = (each.ravel() for each in np.meshgrid([0.1, 3, 50], [0.01, 0.5], [0, 4, 90]))
    exact = stats.nbinom.logsf(counts - 1, 1 / dispersions, 1 / (1 + means * dispersions))
    np.testing.assert_allclose(
        gravity.Counts(means, dispersions).log_tails(counts), exact, rtol=0.01, atol=1.5
    )


def test_means_with_peers_are_those_of_a_matrix(flows):
    rng, means = np.random.default_rng(0), np.empty(50)
    peers, pairs = rng.integers(20, size=(20, 7)), rng.integers(20, size=(2, 50))
    surroundings._mean_with_peers(0, 50, flows.adjacency, np.array(flows.weights), 0.5, peers, pairs, means)
    matrix = flows.to_scipy().toarray()
    np.testing.assert_allclose(means, [naive.mean_with_peers(matrix, 0.5, peers, *pair) for pair in pairs.T])


def test_the_command_writes_them(lesmis, tmp_path):
    path = tmp_path / "surprises.parquet"
    assert run(["map", "example:lesmis", "--dimension", "2", "--seed", "0", "--surprises", str(path)]) == 0
    assert pl.read_parquet(path).equals(lesmis.surprises(1000))


@pytest.mark.parametrize("weight", ["weight", None])
def test_written_surprises_read_back_with_the_same_ids(weight, tmp_path):
    network = nx.relabel_nodes(nx.karate_club_graph(), "@user{}".format)
    edges, table = tmp_path / "edges.txt", tmp_path / "surprises.csv"
    nx.write_edgelist(network, edges, data=[weight] if weight else False)
    assert run(["map", str(edges), "--dimension", "2", "--seed", "0", "--surprises", str(table)]) == 0
    assert "'@user0" in table.read_text()
    assert set(netdim.read_graph(table).ids) == set(network)
