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


@given(graphs(), st.sampled_from([0.1, 0.5, 0.99]), st.integers(0, 99))
def test_a_split_keeps_components_and_draws_true_non_edges(graph, share, seed):
    assume(graph.edge_count)
    split = hold_out(graph, share, np.random.default_rng(seed))
    whole, training, held = to_networkx(graph), to_networkx(split.training), split.held_out.T.tolist()
    assert sorted(map(tuple, held + list(training.edges))) == sorted(whole.edges)
    components = list(nx.connected_components(whole))
    assert list(nx.connected_components(training)) == components
    spare = graph.edge_count - graph.node_count + len(components)
    assert len(held) == min(spare, max(1, round(share * graph.edge_count)))
    for u, v in {*map(tuple, split.random.T.tolist())}:
        assert u != v
        assert not whole.has_edge(u, v)
    for u, v in {*map(tuple, split.hard.T.tolist())}:
        assert not whole.has_edge(u, v)
        assert nx.shortest_path_length(training, u, v) == 2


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
