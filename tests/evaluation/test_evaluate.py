import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import pdist

import netdim
from netdim import Embedding, InputError
from netdim.evaluation import api
from netdim.evaluation import closest_pairs as search
from netdim.evaluation.closest_pairs import closest_pairs
from tests.naive import embedding as naive
from tests.support import graphs, to_networkx


@given(graphs(), st.integers(0, 999), st.sampled_from(["euclidean", "cosine"]))
def test_scores_match_sorting_all_pairs(graph, seed, metric):
    assume(graph.edge_count)
    points = np.random.default_rng(seed).normal(size=(graph.node_count, 3))
    compared = points if metric == "euclidean" else points / np.linalg.norm(points, axis=1, keepdims=True)
    precision, recall = naive.reconstruction(to_networkx(graph), compared)
    result = netdim.evaluate(graph, points, metric, lid=False)
    assert (result.per_node.precision.tolist(), result.per_node.recall.tolist()) == (precision, recall)
    assert result.per_node.f1 == pytest.approx(
        [stats.hmean(pair) for pair in zip(precision, recall, strict=True)]
    )
    assert result.f1 == pytest.approx(stats.hmean([np.mean(precision), np.mean(recall)]))


def test_pairs_are_exact_across_tiles_where_a_matrix_product_is_not():
    rng = np.random.default_rng(0)
    points = 1e4 * rng.normal(size=(5, 12))[rng.integers(5, size=2600)] + 1e-3 * rng.normal(size=(2600, 12))
    lower, upper = closest_pairs(points, None, 5000)
    assert np.sort(np.linalg.norm(points[lower] - points[upper], axis=1)) == pytest.approx(
        np.sort(pdist(points))[:5000]
    )


def test_ties_do_not_reward_node_order_or_depend_on_threads():
    one, four = (
        netdim.evaluate(nx.star_graph(2500), np.zeros((2501, 2)), threads=threads, lid=False)
        for threads in (1, 4)
    )
    assert one.f1 < 0.01
    assert one.to_frame().equals(four.to_frame())


def test_a_sample_estimates_the_whole():
    drawn = netdim.generate.sphere(4000, 2, temperature=0.3, rng=0)
    whole, sampled = (netdim.evaluate(drawn, drawn.positions, sample=sample) for sample in (None, 800))
    assert (len(sampled.nodes), sampled.f1) == (800, pytest.approx(whole.f1, abs=0.02))
    assert whole.correlations["nc_lid"] == pytest.approx(
        stats.spearmanr(whole.per_node.f1, netdim.nc_lid(drawn).lid).statistic, abs=1e-4
    )


def test_a_large_graph_is_sampled_unless_all_is_asked_for_and_the_interval_holds(monkeypatch):
    drawn = netdim.generate.sphere(2000, 2, temperature=0.3, rng=0)
    monkeypatch.setattr(api, "EXACT_NODES", 1000)
    monkeypatch.setattr(api, "PRECISE_SAMPLE", 300)
    whole = netdim.evaluate(drawn, drawn.positions, exact=True, lid=False)
    samples = [netdim.evaluate(drawn, drawn.positions, lid=False, rng=seed) for seed in range(40)]
    assert (len(whole.nodes), whole.f1_interval, len(samples[0].nodes)) == (2000, None, 300)
    assert (
        sum(low < whole.f1 < high < low + 0.1 for low, high in (each.f1_interval for each in samples)) >= 34
    )
    assert "95%" in str(samples[0])


def test_a_limit_that_is_guessed_too_low_costs_only_time(monkeypatch):
    points = np.random.default_rng(0).normal(size=(300, 3))
    expected = set(zip(*closest_pairs(points, None, 500), strict=True))
    monkeypatch.setattr(search, "_likely_limit", lambda *_: 1e-4)
    assert set(zip(*closest_pairs(points, None, 500), strict=True)) == expected


def test_only_the_overlap_is_scored():
    result = netdim.evaluate(nx.path_graph(5), Embedding(["2", "0", "1", "x"], [[2.0], [0], [1], [0.5]]))
    assert (result.nodes.tolist(), result.f1, len(result.notes)) == ([0, 1, 2], 1, 2)
    with pytest.raises(InputError, match="no vector belongs"):
        netdim.evaluate(nx.path_graph(5), {"x": [1.0]})


def test_classification_scores_chance_for_random_vectors_and_all_for_telling_ones():
    rng, network = np.random.default_rng(0), nx.path_graph(900)
    labels = rng.integers(3, size=900)
    noise = rng.normal(size=(900, 20))
    random, telling = (
        netdim.evaluate(network, points, labels=labels, lid=False).classification
        for points in (noise, noise + 9 * np.eye(20)[labels])
    )
    assert (random.accuracy, random.macro_f1) == pytest.approx((1 / 3, 1 / 3), abs=0.06)
    assert (telling.accuracy, telling.macro_f1, telling.classes) == (1, 1, 3)


@pytest.mark.parametrize("header", ["", "node,class\n", "My labels\nId,Label\n"])
def test_labels_from_a_file(write, header):
    rows = "".join(f"{node},{'even' if node % 2 else 'odd one'}\n" for node in [*range(19, 0, -1), 77])
    result = netdim.evaluate(nx.path_graph(20), np.arange(20)[:, None] % 2, labels=write(header + rows))
    assert (result.classification.accuracy, result.classification.nodes, len(result.notes)) == (1, 19, 2)
    with pytest.raises(InputError, match="second label"):
        netdim.evaluate(nx.path_graph(20), np.eye(20), labels=write(header + rows + "3,other\n"))


def test_frames_and_missing_labels_in_python(write):
    network, points = nx.path_graph(20), np.arange(20.0)[:, None] % 2 + 0.5
    labels = pd.Series([0, 1] * 8 + [None] * 4, dtype="Int64")
    for frame in (Embedding(range(20), points).to_frame(), pd.DataFrame(points)):
        assert netdim.evaluate(network, frame, labels=labels).classification.nodes == 16
    with pytest.raises(InputError, match="several columns"):
        netdim.evaluate(network, points, labels=write("id,days,kind\n0,1,2\n"))
