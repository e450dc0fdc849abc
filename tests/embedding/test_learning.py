"""Labels, features and new nodes."""

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score

import netdim
from netdim import InputError, SettingError
from netdim.embedding.features import feature_components, standardised

NODES = 600
NETWORK = nx.planted_partition_graph(4, NODES // 4, 0.07, 0.004, seed=0)
GRAPH = netdim.as_graph(nx.convert_node_labels_to_integers(NETWORK))
GROUPS = np.arange(NODES) // (NODES // 4)
IS_NEW = np.arange(NODES) % 10 == 0
FEATURES = np.random.default_rng(0).normal(size=(NODES, 6))


def accuracy(vectors, labels):
    vectors = np.asarray(vectors)
    return LogisticRegression().fit(vectors[~IS_NEW], labels[~IS_NEW]).score(vectors[IS_NEW], labels[IS_NEW])


def test_smooth_vectors_hold_the_groups_for_clustering():
    embedding = netdim.embed(GRAPH, "smooth", rng=0)
    assert (embedding.shape, embedding.radii) == ((NODES, 128), None)
    assert adjusted_rand_score(GROUPS, KMeans(4, n_init=3, random_state=0).fit_predict(embedding)) > 0.9


@pytest.mark.parametrize("dimensions", [1, 3, 200])
@pytest.mark.parametrize("network", [nx.path_graph(2), nx.complete_graph(9), nx.star_graph(9)], ids=str)
def test_smooth_vectors_of_symmetric_graphs_are_of_a_usual_length(network, dimensions):
    padded = nx.disjoint_union(network, nx.empty_graph(1))
    for features in (None, np.arange(len(padded))):
        embedding = netdim.embed(padded, "smooth", dimensions, features=features, rng=0)
        assert embedding.shape == (len(padded), dimensions)
        assert np.abs(embedding).max() < 40


def test_features_add_what_the_edges_do_not_know_whatever_their_unit():
    plain, mixed = (netdim.embed(GRAPH, "smooth", 32, features=each, rng=0) for each in (None, FEATURES))
    assert accuracy(plain, FEATURES[:, 0] > 0) < 0.7
    assert min(accuracy(mixed, FEATURES[:, 0] > 0), accuracy(mixed, GROUPS)) > 0.9
    rescaled = netdim.embed(GRAPH, dimensions=32, features=FEATURES * [1e200, 1e-200, 1, 1, 1, 1], rng=0)
    assert rescaled.vectors == pytest.approx(mixed.vectors, abs=1e-3)


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_feature_components_are_those_of_the_dense_matrix(kind):
    words = (
        np.random.default_rng(0).random((NODES, 40)) < 0.02 + 0.3 * np.eye(4).repeat(10, 1)[GROUPS]
    ) * 1.0
    own, step = standardised(words), GRAPH.to_scipy().toarray() + np.eye(NODES)
    step /= step.sum(axis=1, keepdims=True)
    both = np.hstack([own, 2 * step @ step @ own])
    left, values, _ = np.linalg.svd(both - both.mean(axis=0), full_matrices=False)
    found = feature_components(GRAPH, kind(words), 3, np.random.default_rng(0))
    assert np.abs(found) == pytest.approx(np.abs(left[:, :3] * values[:3]), abs=0.02)


def test_labels_pick_the_most_accurate_and_reach_no_vector():
    embedding = netdim.embed(GRAPH, labels=dict(enumerate(GROUPS[:500])), rng=3)
    curve = embedding.size_curve
    best = max(curve.scores, key=lambda score: score.accuracy)
    assert {score.method for score in curve.scores} == {"smooth", "geometric"}
    assert (curve.method, curve.dimensions, curve.nodes) == (best.method, best.dimensions, 500)
    assert np.array_equal(embedding, netdim.embed(GRAPH, best.method, best.dimensions, rng=3))
    fixed = netdim.embed(GRAPH, "smooth", 5, labels=GROUPS, rng=0).size_curve
    assert [(score.method, score.dimensions) for score in fixed.scores] == [("smooth", 5)]


def test_a_column_that_repeats_the_labels_is_left_out():
    labels = np.random.default_rng(1).integers(3, size=NODES)
    features = np.column_stack([FEATURES, 7 - labels, np.eye(3)[labels]])
    embedding = netdim.embed(GRAPH, dimensions=32, features=features, labels=labels, rng=0)
    assert embedding.size_curve.scores[0].accuracy < 0.42
    assert "repeating the labels: 4 columns" in str(embedding)


@pytest.mark.parametrize("method", ["geometric", "smooth", "node2vec"])
def test_old_nodes_keep_their_vectors_and_new_ones_join_their_groups(method, tmp_path):
    old = netdim.embed(
        GRAPH.subgraph(~IS_NEW), method, 16, rng=0, **{"epochs": 1} if method == "node2vec" else {}
    )
    grown = netdim.embed(GRAPH, start=old, rng=0)
    assert np.array_equal(grown[old.nodes], old)
    assert grown.settings["method"] == method
    assert accuracy(grown, GROUPS) > 0.9
    if method == "geometric":
        assert np.array_equal(grown.radii[~IS_NEW], old.radii)
        averaged = netdim.embed(GRAPH, start=netdim.Embedding(old.nodes, old.vectors), rng=0)
        fitted, plain = (
            netdim.evaluate(GRAPH, each, "radii", lid=False).per_node.f1 for each in (grown, averaged)
        )
        assert fitted[IS_NEW].mean() > plain[IS_NEW].mean() + 0.1
    netdim.write_vectors(old, tmp_path / "old.npz")
    assert np.array_equal(netdim.embed(GRAPH, start=tmp_path / "old.npz", rng=0, threads=3), grown)


def test_new_nodes_lie_between_their_neighbours_and_those_with_no_old_one_are_reported():
    network = nx.union(nx.path_graph(5), nx.path_graph([7, 8]))
    nx.add_path(network, [4, *range(100, 300)])
    grown = netdim.embed(network, start={0: [0.0], 4: [4.0], 99: [1.0]}, rng=0)
    assert grown[[1, 2, 3, 299]].ravel() == pytest.approx([1, 2, 3, 4], abs=1e-3)
    assert grown[7] == pytest.approx(grown[8])
    assert "no path to an old node: 2 nodes, such as 7, 8" in str(grown)
    assert "not being in the graph: 1 vector" in str(grown)


def test_a_new_node_does_not_follow_a_fragment_that_only_it_joins_to_the_rest():
    network = nx.disjoint_union(nx.path_graph(5), nx.empty_graph(1))
    network.add_edges_from([("new", 0), ("new", 5)])
    grown = netdim.embed(network, start={**{node: [1.0] for node in range(5)}, 5: [99.0]})
    assert grown[["new", 5]].ravel().tolist() == [1, 99]


def test_new_nodes_bring_their_features():
    old = netdim.embed(GRAPH.subgraph(~IS_NEW), dimensions=32, features=FEATURES[~IS_NEW], rng=0)
    grown = netdim.embed(GRAPH, features=FEATURES, start=old, rng=0)
    assert np.array_equal(grown[old.nodes], old)
    assert min(accuracy(grown, FEATURES[:, 0] > 0), accuracy(grown, GROUPS)) > 0.9


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"start": np.ones((34, 2)), "dimensions": 3}, "have 2 dimensions"),
        ({"start": np.ones((34, 2)), "method": "geometric"}, "have no radii"),
        ({"start": np.ones((34, 2)), "labels": [0] * 34}, "nothing to choose"),
        ({"start": netdim.Embedding([0], [[1.0]], [1]), "features": np.eye(34)}, "have radii"),
        ({"features": np.eye(34), "method": "node2vec"}, "needs `method='smooth'`"),
    ],
)
def test_settings_that_contradict_each_other_are_refused(settings, message):
    with pytest.raises(SettingError, match=message):
        netdim.embed("example:karate", **settings)


def test_a_start_from_another_graph_is_refused():
    with pytest.raises(InputError, match="no vector belongs"):
        netdim.embed("example:karate", start={"x": [1.0]})
