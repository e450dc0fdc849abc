import networkx as nx
import numpy as np
import pytest

import netdim
from netdim.core.size_curve import SizeScore
from netdim.embedding import sizing
from netdim.embedding.geometric.settings import GeometricSettings
from netdim.embedding.sizing import gains


@pytest.mark.parametrize("method", ["geometric", "node2vec", "lid-rwpq"])
def test_the_size_doubles_while_that_gains_and_the_vectors_are_those_of_that_size(method):
    embedding = netdim.embed("example:lesmis", method, rng=4)
    scores, sizes = (
        list(embedding.size_curve.scores),
        [score.dimensions for score in embedding.size_curve.scores],
    )
    assert sizes == [sizes[0] << step for step in range(len(scores))]
    picked = sizes.index(embedding.dimensions)
    assert [gains(scores[at], scores[:at], 0.03) for at in range(1, len(scores))] == [
        at <= picked for at in range(1, len(scores))
    ]
    assert picked < len(scores) - 1 or scores[picked].f1 > 0.97
    assert np.array_equal(
        embedding.vectors, netdim.embed("example:lesmis", method, embedding.dimensions, rng=4).vectors
    )


@pytest.mark.parametrize(
    ("f1", "auc", "expected"),
    [(0.83, 0.9, True), (0.5, 0.906, True), (0.81, 0.904, False), (0.8, 0.9, False)],
)
def test_either_score_must_beat_all_smaller_sizes(f1, auc, expected):
    assert gains(SizeScore(16, f1, auc), [SizeScore(4, 0.8, 0.9), SizeScore(8, 0.7, 0.8)], 0.02) == expected


@pytest.mark.parametrize("network", [nx.balanced_tree(2, 6), nx.complete_graph(12)], ids=["tree", "clique"])
def test_reconstruction_decides_alone_where_edges_cannot_be_held_out(network):
    curve = netdim.embed(network, rng=0).size_curve
    assert {score.auc for score in curve.scores} == {None}
    assert "decides alone" in str(curve)


def test_more_true_dimensions_need_more_room():
    low, high = (netdim.generate.girg(2000, dimension, rng=0).graph for dimension in (1, 10))
    at_eight = [
        netdim.embed(graph, rng=0).size_curve.to_frame().filter(dimensions=8)["f1"][0]
        for graph in (low, high)
    ]
    assert at_eight[0] > at_eight[1] + 0.2


def test_the_trials_of_a_large_graph_are_short_and_on_a_patch(spy, monkeypatch):
    monkeypatch.setattr(GeometricSettings, "least_patch", 600)
    fits = spy(sizing, "learn")
    netdim.embed(netdim.generate.girg(2000, 2, rng=0), rng=0)
    efforts = [(network.graph.node_count, recipe.options.passes) for network, recipe, *_ in fits]
    assert efforts == [(600, 12)] * (len(fits) - 1) + [(2000, 100)]
