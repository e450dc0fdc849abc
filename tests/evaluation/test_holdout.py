import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import netdim
from netdim.evaluation.holdout import auc, hold_out
from netdim.measures.pairs import adamic_adar, are_edges
from tests.support import graphs, to_networkx


@given(
    graphs(), st.sampled_from([0.1, 0.5, 0.99]), st.integers(0, 99), st.sampled_from(["uniform", "connected"])
)
def test_a_split_holds_out_its_share_and_draws_true_non_edges(graph, share, seed, rule):
    assume(graph.edge_count)
    split = hold_out(graph, share, np.random.default_rng(seed), rule)
    whole, training, held = to_networkx(graph), to_networkx(split.training), split.held_out.T.tolist()
    assert sorted(map(tuple, held + list(training.edges))) == sorted(whole.edges)
    spare = graph.edge_count - 1
    if rule == "connected":
        components = list(nx.connected_components(whole))
        assert list(nx.connected_components(training)) == components
        spare = graph.edge_count - graph.node_count + len(components)
    assert len(held) == min(spare, max(1, round(share * graph.edge_count)))
    assert (split.sides is not None) == (nx.is_bipartite(whole) and not nx.is_forest(whole))
    for u, v in {*map(tuple, split.random.T.tolist())}:
        assert u != v
        assert not whole.has_edge(u, v)
        assert split.sides is None or split.sides[u] != split.sides[v]
    for u, v in {*map(tuple, split.hard.T.tolist())}:
        assert not whole.has_edge(u, v)
        assert nx.shortest_path_length(training, u, v) == (2 if split.sides is None else 3)


def test_by_default_a_bridge_is_as_likely_to_go_as_any_edge():
    graph = netdim.as_graph(nx.lollipop_graph(45, 990))
    assert (hold_out(graph, 0.5, np.random.default_rng(0)).held_out[1] >= 45).mean() == pytest.approx(
        0.5, abs=0.05
    )


@pytest.mark.parametrize("bipartite", [False, True])
def test_precision_is_that_of_sorting_all_pairs(bipartite):
    network = (
        nx.bipartite.random_graph(40, 50, 0.3, seed=0) if bipartite else nx.gnp_random_graph(90, 0.3, seed=0)
    )
    rng = np.random.default_rng(0)
    split, points, radii = (
        hold_out(netdim.as_graph(network), 0.3, rng),
        rng.random((90, 3)),
        1 + rng.random(90),
    )
    training = to_networkx(split.training)
    pairs = [(u, v) for u, v in nx.non_edges(training) if not bipartite or (u < 40) != (v < 40)]

    def precision(key):
        return np.mean([network.has_edge(*pair) for pair in sorted(pairs, key=key)[: split.held_count]])

    def ratio(pair):
        return np.linalg.norm(points[pair[0]] - points[pair[1]]) / radii[list(pair)].sum()

    assert split.vector_precision(points, radii, None) == precision(ratio)
    if not bipartite:
        scores = {(u, v): score for u, v, score in nx.adamic_adar_index(training, pairs)}
        assert split.adamic_adar_precision(None, rng) == precision(lambda pair: -scores[pair])


def test_edges_keep_their_weights():
    graph = netdim.as_graph(nx.les_miserables_graph(), weight_column="weight")
    training = hold_out(graph, 0.3, np.random.default_rng(0)).training
    assert set(training.to_frame().rows()) < set(graph.to_frame().rows())


@given(graphs(max_nodes=15))
def test_pair_kernels_match_networkx(graph):
    network, pairs = to_networkx(graph), np.array(np.triu_indices(graph.node_count, 1))
    expected = [score for *_, score in nx.adamic_adar_index(network, pairs.T.tolist())]
    assert adamic_adar(graph.adjacency, pairs) == pytest.approx(expected)
    assert are_edges(graph.adjacency, pairs).tolist() == [network.has_edge(*pair) for pair in pairs.T]


@given(*[st.lists(st.integers(0, 5), min_size=1, max_size=20)] * 2)
def test_auc_matches_scikit_learn_with_ties(positives, negatives):
    truth = [1] * len(positives) + [0] * len(negatives)
    assert auc(np.array(positives), np.array(negatives)) == pytest.approx(
        roc_auc_score(truth, positives + negatives)
    )


def test_random_vectors_score_one_half_and_the_true_positions_nearly_one():
    drawn, rng = netdim.generate.sphere(4000, 2, rng=0), np.random.default_rng(0)
    split = hold_out(drawn.graph, 0.1, rng)
    assert split.vector_aucs(rng.normal(size=(4000, 16)), None) == pytest.approx((0.5, 0.5), abs=0.03)
    assert min(split.vector_aucs(drawn.positions, None)) > 0.9
