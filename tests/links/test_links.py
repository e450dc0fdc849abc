import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import netdim
from netdim.evaluation.holdout import hold_out
from netdim.links import evidence
from netdim.links.candidates import THREE_STEPS, candidates, candidates_around, new_scratch, new_search
from netdim.links.model import fit_scorer
from netdim.measures import ordering
from netdim.measures.logistic import chances
from netdim.measures.pairs import are_edges
from tests.naive.links import path_sums
from tests.support import graphs, to_networkx


@given(graphs(12))
def test_candidates_are_two_or_three_steps_apart_and_have_the_sums_of_their_paths(graph):
    network, search = to_networkx(graph), new_search(graph, False, 0)
    steps = dict(nx.all_pairs_shortest_path_length(network))
    for u in network:
        (_, others), sums = candidates_around(search, u)
        assert sorted(others) == sorted(v for v in steps[u] if steps[u][v] in (2, 3))
        assert sums.ravel() == pytest.approx([x for v in others for x in path_sums(network, u, v)], rel=1e-5)
    scratch = new_scratch(search)
    pairs = candidates(search, 0, graph.node_count, scratch).pairs.T.tolist()
    assert sorted(pairs) == sorted([u, v] for u in steps for v in steps[u] if steps[u][v] in (2, 3) and u < v)
    assert not scratch.sums.any()


def test_coarse_grains_keep_the_sums_right_on_average():
    graph = netdim.as_graph(nx.barabasi_albert_graph(60, 4, seed=0))
    search, totals = new_search(graph, False, 0), np.zeros((60, 4))
    for seed in range(1000):
        coarse = search._replace(second_grain=0.1, third_grain=0.2, sure_mass=0.0, seed=seed)
        (_, others), sums = candidates(coarse, 30, 31, new_scratch(search))
        totals[others] += sums / 1000
    (_, others), exact = candidates_around(search, 30)
    assert totals[others] == pytest.approx(exact, rel=0.2, abs=0.015)
    assert totals[:, THREE_STEPS].sum() == pytest.approx(exact[:, THREE_STEPS].sum(), rel=0.03)


def test_coarse_grains_find_the_one_edge_that_a_clique_lacks():
    network = nx.complete_graph(81)
    network.remove_edge(0, 40)
    for seed in range(20):
        search = new_search(netdim.as_graph(network), False, seed)._replace(second_grain=0.1, third_grain=1.0)
        assert candidates(search, 0, 1, new_scratch(search)).pairs.tolist() == [[0], [40]]


def test_scores_are_chances_although_only_some_pairs_are_fitted():
    rng = np.random.default_rng(0)
    features = rng.normal(2, 1, (2, 200_000))
    truth = chances(features[0] * features[1] / 2 - 6)
    scorer = fit_scorer(features, rng.random(len(truth)) < truth, rng)
    assert np.abs(chances(scorer.log_odds(features)) - truth).mean() < 0.003


def test_hidden_edges_are_found_and_more_often_at_the_top():
    graph = netdim.generate.girg(2000, 2, temperature=0.3, rng=0).graph
    split = hold_out(graph, 0.1, np.random.default_rng(0))
    found = netdim.missing_links(split.training, count=400, rng=0)
    assert len(set(map(frozenset, found.pairs))) == 400
    assert not are_edges(split.training.adjacency, found.ends).any()
    assert found.scores.tolist() == sorted(found.scores, reverse=True)
    hits = are_edges(graph.adjacency, found.ends)
    assert hits[:100].mean() > hits[300:].mean() > 10 * found.base_rate


def test_the_reported_precision_is_what_fresh_hidden_edges_give():
    graph = netdim.generate.girg(3000, 2, temperature=0.3, rng=1).graph
    split, said = (
        hold_out(graph, 0.1, np.random.default_rng(0)),
        netdim.missing_links(graph, count=200, rng=1),
    )
    hits = are_edges(
        graph.adjacency, netdim.missing_links(split.training, count=split.held_count, rng=2).ends
    )
    assert (said.precision, said.top) == (pytest.approx(hits.mean(), abs=0.04), 200)
    assert said.top_precision == pytest.approx(hits[:200].mean(), abs=0.12)


@pytest.mark.parametrize("declared", [False, True])
def test_links_of_a_bipartite_graph_join_its_two_sides_and_find_what_is_missing(declared):
    rng = np.random.default_rng(0)
    pairs = [
        (u, 300 + v)
        for u in range(300)
        for v in range(300)
        if rng.random() < 0.7 * (u // 10 == v // 10) + 0.002
    ]
    graph = netdim.as_graph(pairs, bipartite=declared or None)
    found = netdim.missing_links(graph, count=100_000, rng=0)
    assert all(u < 300 <= v for u, v in map(tuple if declared else sorted, found.pairs))
    assert np.mean([abs(u // 10 - v // 10) == 30 for u, v in found.pairs[:500]]) > 0.97
    assert all(v >= 300 for _, v in netdim.missing_links(graph, 0, 1000, rng=0).pairs)


def test_a_graph_that_is_reordered_for_speed_gets_its_own_links_at_any_thread_count(monkeypatch):
    monkeypatch.setattr(ordering, "_CACHED_NODES", 0)
    monkeypatch.setattr("netdim.links.candidates._BLOCK_PAIRS", 100)
    network = nx.connected_caveman_graph(30, 8)
    one, three = (netdim.missing_links(network, count=30, rng=0, threads=threads) for threads in (1, 3))
    assert one.to_dict() == three.to_dict()
    assert sorted(one.pairs) == [(first, first + 1) for first in range(0, 240, 8)]
    assert netdim.missing_links(network, 16, 1, rng=0).pairs == [(16, 17)]


def test_one_node_gets_its_own_links_with_their_common_neighbours():
    network = nx.les_miserables_graph()
    found = netdim.missing_links(network, "Cosette", 5, rng=0)
    assert [u for u, _ in found.pairs] == ["Cosette"] * 5
    assert found.common_neighbours.tolist() == [
        len(nx.common_neighbors(network, *pair)) for pair in found.pairs
    ]
    assert found.to_dict() == netdim.missing_links(network, "Cosette", 5, rng=0, threads=1).to_dict()


def test_it_says_what_it_cannot_know():
    assert netdim.missing_links(nx.balanced_tree(2, 4), rng=0).scores is None
    assert netdim.missing_links(nx.complete_graph(6), rng=0).pairs == []
    lonely = nx.disjoint_union(nx.cycle_graph(5), nx.empty_graph(1))
    for node, message in ((5, "has no edge"), ("x", "no node 'x'")):
        with pytest.raises(netdim.InputError, match=message):
            netdim.missing_links(lonely, node)


@pytest.mark.parametrize("node", [None, 0])
@pytest.mark.parametrize("network", [nx.caveman_graph(3, 8), nx.complete_bipartite_graph(5, 7)], ids=str)
def test_nothing_is_trained_where_every_component_is_complete(network, node, spy):
    trainings = spy(evidence, "learn")
    found = netdim.missing_links(network, node, rng=0)
    assert (found.to_dict()["links"], trainings) == ([], [])
    assert str(found).startswith("No link can be suggested")
