"""The weight of a pair that has several rows."""

from collections import defaultdict

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netdim import Graph, SettingError, as_graph, read_graph

ROWS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(-8, 8)), min_size=1, max_size=14)


def naive(rows, merge):
    one_way, pairs = defaultdict(list), defaultdict(list)
    for u, v, weight in rows:
        if u != v:
            one_way[u, v].append(weight)
            pairs[min(u, v), max(u, v)].append(weight)
    if merge is None:
        merge = "mean" if all(abs(weight) <= 1 for each in pairs.values() for weight in each) else "sum"
        both = [(u, v) for u, v in one_way if (v, u) in one_way]
        if merge == "sum" and all(sum(one_way[u, v]) == sum(one_way[v, u]) for u, v in both):
            return [sum(pairs[pair]) / (1 + (pair in both)) for pair in sorted(pairs)]
    return [
        {"sum": sum, "max": max, "mean": np.mean, "count": len}[merge](pairs[pair]) for pair in sorted(pairs)
    ]


@given(ROWS, st.sampled_from([None, "sum", "max", "mean", "count"]), st.sampled_from([1, 8]))
def test_weights_merge_as_defined(rows, merge, unit):
    rows = [(u, v, weight / unit) for u, v, weight in rows]
    graph = Graph.from_edges(range(5), *zip(*rows, strict=True), merge=merge)
    assert graph.edge_weights().tolist() == pytest.approx(naive(rows, merge))
    assert (graph.to_scipy() != graph.to_scipy().T).nnz == 0


@pytest.mark.parametrize(
    ("rows", "options", "weights", "said"),
    [
        ("a,b,3\nb,a,4\na,b,2\nb,c,2", {}, [9, 2], "added up"),
        ("a,b,5\nb,a,5\nb,c,2", {}, [5, 2], "counted once"),
        ("a,b,5.0001\nb,a,5\nb,c,2", {}, [5.00005, 2], "counted once"),
        ("a,b,5001\nb,a,5000\nb,c,2", {}, [10001, 2], "added up"),
        ("a,b,0.2\nb,a,0.4\nb,c,-1\nc,c,9", {}, [0.3, -1], "averaged"),
        ("a,b,5\nb,a,5\nb,c,2", {"merge": "sum"}, [10, 2], "added up"),
        ("a,b,4\nb,a,2\nb,c,1", {"edge_weights": "distances"}, [0.5, 1], "largest"),
        ("a,b,4\nb,a,2\nb,c,1", {"merge": "count"}, [2, 1], "counted"),
    ],
)
def test_the_line_about_reading_says_what_was_done(write, rows, options, weights, said):
    graph = read_graph(write(f"source,target,weight\n{rows}\n"), **options)
    assert graph.edge_weights().tolist() == pytest.approx(weights)
    assert said in str(graph.cleaning)


def test_objects_merge_as_files_do():
    trips = nx.MultiDiGraph([(1, 2, {"weight": 3}), (2, 1, {"weight": 4}), (1, 2, {"weight": 2})])
    assert as_graph(trips).weights[0] == as_graph(nx.to_scipy_sparse_array(trips)).weights[0] == 9
    assert as_graph(trips, merge="mean").weights[0] == 3


def test_many_repeats_without_weights_name_the_option_that_counts_them():
    pairs = [(node, node + 1) for node in range(9)] * 3
    assert "merge='count'" in str(as_graph(pairs).cleaning)
    assert as_graph(pairs, merge="count").edge_weights().tolist() == [3] * 9
    assert as_graph(pairs, merge="max").weights is None


@pytest.mark.parametrize("options", [{"merge": "median"}, {"merge": "count", "weight_column": 3}])
def test_a_wrong_way_to_merge_is_refused(options):
    with pytest.raises(SettingError, match="merge"):
        as_graph([(1, 2, 3)], **options)
