import json
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netdim
from netdim import Graph, InputError, SettingError
from netdim.dimension.shared.weights import likeliest_weights
from netdim.measures.degrees import fit_tail
from tests.naive import bands as naive
from tests.support import from_networkx, graphs, read_table


def bands(graph, **settings):
    return netdim.estimate_dimension(graph, "bands", **settings)


def ring(nodes=400, reach=3):
    return from_networkx(nx.watts_strogatz_graph(nodes, 2 * reach, 0))


@given(graphs(), st.sampled_from([1.0, 1.15, 1.33, 2.5]), st.integers(0, 999))
def test_sweep_matches_one_band_at_a_time(graph, ratio, seed):
    rng = np.random.default_rng(seed)
    centre = rng.choice([2, 20, 290])
    weights = np.round(centre * rng.uniform(0.7, 1.5, graph.node_count) * 2) / 2
    for band in bands(graph, weights=weights, band_ratio=ratio).bands:
        if band.size or abs(band.weight - centre) < 9:
            expected = naive.band(graph, weights, band.weight, ratio)
            assert (band.size, band.support, band.clustering) == pytest.approx(expected)


def test_published_networks_match_an_independent_implementation(data):
    rows = read_table(data / "expected" / "bands.tsv")
    results = {
        name: bands(data / "graphs" / f"{name}.edges.gz", weights="degree")
        for name in {row["graph"] for row in rows}
    }
    assert rows
    for row in rows:
        band = results[row["graph"]].bands[int(row["weight"]) - 2]
        assert (band.weight, band.size, band.support) == tuple(
            int(row[key]) for key in ("weight", "size", "support")
        )
        assert band.clustering == pytest.approx(float(row["clustering"]), abs=1e-9)


def test_a_band_includes_its_upper_end():
    result = bands(from_networkx(nx.complete_graph(3)), weights=[20, 23, 23])
    assert result.bands[20 - 2].support == 3


def test_the_result_is_the_same_at_any_thread_count():
    graph = from_networkx(nx.powerlaw_cluster_graph(20_000, 6, 0.7, seed=0))
    assert bands(graph, threads=1, band_ratio=3) == bands(graph, threads=5, band_ratio=3)


def test_the_median_counts_support_or_size():
    # A ring of clustering 0.6 at weight 6; at weight 2, one triangle among many nodes without support.
    network = nx.disjoint_union_all(
        [nx.watts_strogatz_graph(20, 6, 0), nx.complete_graph(3), nx.empty_graph(50)]
    )
    graph, weights = from_networkx(network), [6] * 20 + [2] * 53
    by_support, by_size = (bands(graph, weights=weights, median_by=vote) for vote in ("support", "size"))
    assert by_support.estimate == pytest.approx(math.log(0.6) / math.log(0.75))
    assert (by_support.dimension, by_support.verdict) == (2, None)
    assert (by_size.estimate, by_size.dimension) == (0, 1)


@pytest.mark.parametrize(
    ("network", "reason"),
    [
        (nx.empty_graph(3), "no band"),
        (nx.path_graph(2), "no band"),
        (nx.star_graph(100), "no band"),
        (nx.complete_bipartite_graph(5, 5), "no triangle"),
    ],
)
def test_without_a_usable_band_there_is_a_reason_and_no_number(network, reason):
    result = bands(from_networkx(network), test=2)
    assert (result.verdict, result.dimension, result.estimate) == ("inconclusive", None, None)
    assert reason in result.reason
    assert "nan" not in (str(result) + json.dumps(result.to_dict(), allow_nan=False)).lower()


def test_a_star_with_a_million_leaves():
    leaves = np.arange(1, 10**6 + 1)
    star = Graph.from_edges(range(10**6 + 1), np.zeros_like(leaves), leaves)
    assert bands(star, weights=np.full(star.node_count, 5.0)).bands[3].support == 1
    assert netdim.info(star).clustering == 0


@pytest.mark.parametrize("nodes", [100, 30_000])
def test_the_accepted_range_holds_the_dimensions_that_pass(nodes):
    graph = ring(nodes)
    tests = [bands(graph, test=dimension).test for dimension in range(1, 12)]
    margin = nodes**-0.2
    passing = [d for d in range(1, 12) if 0.75**d / 1.15 - margin <= 0.6 <= 1.15 * 0.75**d + margin]
    assert [test.dimension for test in tests if test.accepted] == passing
    assert {test.accepted_range for test in tests} == {(passing[0], passing[-1])}


def test_a_chosen_band_may_lie_outside_the_sweep():
    test = bands(ring(), weights=[1000.0] * 400, test=2, band=950.5).test
    assert (test.band.support, test.accepted) == (400, True)


@pytest.mark.parametrize(
    "settings",
    [
        {"test": 2, "band_ratio": 1.2},
        {"test": 0},
        {"band": 5},
        {"band_ratio": math.nan},
        {"temperature": 1},
        {"temperature": 0.5, "weights": "degree"},
    ],
)
def test_wrong_settings_are_refused(settings):
    with pytest.raises(SettingError):
        bands(ring(), **settings)


def test_likeliest_weights_follow_the_formula():
    degrees = np.random.default_rng(0).zipf(2.8, 5000) + 2
    degrees[:50] = 0
    beta = fit_tail(degrees).exponent
    expected = np.maximum((beta - 2) / (beta - 1) * degrees[50:].mean(), degrees - beta * 0.4)
    assert likeliest_weights(degrees, 0.4) == pytest.approx(expected)
    assert likeliest_weights(degrees[50:], 0.4) == pytest.approx(expected[50:])


@pytest.mark.parametrize(
    "table",
    [
        "weight,id\n4,a\n4.5,b\n4.5,c\n1,zz\n",
        "a 4\nb 4.5\nc 4.5\nzz 1\n",
        "My weights\n\nnode;weight\nc;4,5\na;4\nzz;1\nb;4,5\n",
        "id,x,weight\na,0,4\nb,0,4.5\nc,0,4.5\nzz,0,1",
    ],
)
def test_weights_from_a_file_are_matched_by_id(write, table):
    result = bands(write("a b\nb c\nc a\nc d\n"), weights=write(table, "weights.csv"))
    assert [(band.weight, band.support) for band in result.bands if band.size] == [(4, 3)]
    assert result.notes == (
        "Left out for not being in the graph: 1 weight.",
        "No weight is given for 1 node, left out of every band.",
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("x 1\ny 2\n", "no weight belongs to a node"),
        ("a 1\nb heavy\n", "line 2.*not a number"),
        ("a 1\nb -2\n", "line 2.*negative"),
        ("a 1\nb 2\na 3\n", "'a' has a second weight"),
        ("a 1\nb 2\nc\n", "line 3.*no weight"),
        ("a,1,5\nb,2,5\n", "line 1.*decimals"),
    ],
)
def test_a_bad_weights_file_is_refused(write, table, message):
    with pytest.raises(InputError, match=f"weights.csv.*{message}"):
        bands(write("a b\nb c\n"), weights=write(table, "weights.csv"))
