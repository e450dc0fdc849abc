"""The dimension of networks whose weights carry it, say nothing, or are no strengths."""

import json

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import netdim
from netdim import generate
from tests.dimension.test_consistency import check
from tests.support import read_table


def trips(origins, destinations, rng):
    """Counts between nearly all pairs, with masses and noise."""
    distances = cdist(origins, destinations)
    masses = np.outer(rng.lognormal(0, 0.7, len(origins)), rng.lognormal(0, 0.7, len(destinations)))
    means = masses * (distances + 0.02) ** (-1.5 * origins.shape[1])
    return rng.poisson(5 * means / np.median(means) * rng.gamma(10, 0.1, means.shape))


@pytest.fixture(scope="module")
def places():
    return np.random.default_rng(0).random((500, 2))


@pytest.fixture(scope="module")
def complete(places):
    return netdim.as_graph(trips(places, places, np.random.default_rng(0)))


def test_a_complete_matrix_is_read_from_its_cuts(complete, tmp_path):
    result = netdim.estimate_dimension(complete, rng=0, threads=1)
    check(result)
    assert result.dimension == 2
    assert [(cut.ties, cut.balanced) for cut in result.cuts] == [
        (k, b) for b in (False, True) for k in (10, 16, 24)
    ]
    assert sum(cut.share for cut in result.cuts) == pytest.approx(1, abs=0.01)
    assert "16 heaviest, balanced" in str(result)
    assert (
        json.loads(json.dumps(result.to_dict()))
        == netdim.estimate_dimension(complete, rng=0, threads=3).to_dict()
    )
    assert result.plot(tmp_path / "cuts.png").axes[-1].get_title("left") == "By cut of the weights"
    assert "dense" in netdim.estimate_dimension(netdim.as_graph(complete, weight_column="none"), rng=0).reason


def test_groups_regions_and_prediction_use_the_weights_too(complete, places):
    groups = netdim.group_dimensions(complete, places[:, 0] > 0.5, rng=0)
    local, predicted = (
        netdim.local_dimension(complete, rng=0),
        netdim.estimate_dimension(complete, "prediction", rng=0),
    )
    assert [*(each.dimension for each in groups.groups), np.median(local.lid), predicted.dimension] == [2] * 4
    assert netdim.geometry_tests(complete, rng=0).geometric
    assert all(
        str(each).count("The edge weights choose what is read") == 1 for each in (groups, local, predicted)
    )


def test_a_full_table_of_two_kinds_of_node_has_its_sides():
    rng = np.random.default_rng(0)
    table = trips(rng.random((300, 2)), rng.random((200, 2)), rng)
    result = netdim.estimate_dimension(netdim.as_graph(table, bipartite=True), rng=0)
    assert (result.basis, result.dimension) == ("sides", 2)
    assert [side.nodes for side in result.sides] == [300, 200]


def test_weights_that_only_follow_groups_give_no_dimension():
    rng = np.random.default_rng(0)
    groups = rng.integers(6, size=500)
    counts = rng.poisson(np.where(groups[:, None] == groups, 30, 3) * rng.gamma(5, 0.2, (500, 500)))
    assert netdim.estimate_dimension(counts, rng=0).verdict == "no-geometry"


@pytest.mark.parametrize("kind", ["shuffled", "lengths", "equal"])
def test_weights_that_say_nothing_leave_the_answer_of_a_sparse_graph_as_it_is(kind):
    drawn = generate.neighbours(1000, 3, 24, space="box", rng=0)
    ends = drawn.graph.edges()
    lengths = np.linalg.norm(np.subtract(*(drawn.positions[end] for end in ends)), axis=1)
    weights = {
        "shuffled": np.random.default_rng(0).permutation(lengths),
        "lengths": lengths,
        "equal": 0 * lengths + 2,
    }
    result = netdim.estimate_dimension(netdim.Graph.from_edges(range(1000), *ends, weights[kind]), rng=0)
    assert result.dimension_chances == netdim.estimate_dimension(drawn, rng=0).dimension_chances
    assert "weights play no part" in str(result)


@pytest.mark.parametrize("method", [netdim.estimate_dimension, netdim.network_map, netdim.embed])
def test_a_full_matrix_of_distances_is_a_stop(places, method):
    with pytest.raises(netdim.InputError, match=r"edge_weights='distances'.*edge_weights='strengths'"):
        method(cdist(places, places))


def test_the_user_may_say_what_the_weights_are(places):
    distances = cdist(places, places)
    assert (
        netdim.estimate_dimension(netdim.as_graph(distances, edge_weights="distances"), rng=0).dimension == 2
    )
    assert netdim.distance_lid(netdim.as_graph(distances, edge_weights="strengths")).lid.shape == (500,)


def test_published_weighted_networks(data):
    outside = 0
    for row in read_table(data / "observed.tsv"):
        if row["weight"] and row["truth"].replace(" to ", "").isdigit() and int(row["nodes"]) < 1000:
            result = netdim.estimate_dimension(data / f"observed/{row['name']}.edges.gz", rng=0)
            low, high = int(row["truth"][0]), int(row["truth"][-1])
            assert result.interval[0] <= high, row["name"]
            assert result.interval[1] >= low, row["name"]
            outside += max(low - result.dimension, result.dimension - high, 0)
    assert outside <= 2
