import copy
import subprocess
import sys
from types import SimpleNamespace

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from scipy import sparse

import netdim
from netdim import Graph, InputError, as_graph
from tests.support import edge_set, graphs, pairs

ROWS = [(7, 3), (3, 7), (10**12, 3), (5, 5)]
FOLDED = Graph.from_edges([3, 5, 7, 10**12], [0, 0], [2, 3])


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_keeps_order_isolated_nodes_and_any_ids(kind):
    network = kind()
    network.add_nodes_from(["z", (0, 1), 1, "1"])
    network.add_edges_from([(1, "1", {"weight": 2}), ("1", 1, {"weight": 3}), (1, (0, 1)), (1, 1)])
    before = copy.deepcopy(network)
    graph = as_graph(network)
    assert graph == Graph.from_edges(["z", (0, 1), 1, "1"], [2, 2], [3, 1], [3 if kind is nx.Graph else 5, 1])
    assert nx.utils.graphs_equal(network, before)
    assert as_graph(graph.to_networkx()) == graph


def test_igraph_goes_by_names_where_it_has_them():
    network = igraph.Graph(3, [(2, 0)], directed=True)
    assert as_graph(network) == Graph.from_edges(range(3), [0], [2])
    network.vs["name"], network.es["weight"] = ["c", "b", "a"], [4]
    assert as_graph(network) == Graph.from_edges("cba", [0], [2], [4])


@pytest.mark.parametrize("family", ["array", "matrix"])
@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"])
def test_any_sparse_matrix(layout, family):
    matrix = getattr(sparse, f"{layout}_{family}")(np.array([[0, 2, 0], [5, 0, 0], [0, 0, 0]]))
    assert as_graph(matrix) == Graph.from_edges(range(3), [0], [1], [7])


def test_a_sparse_matrix_is_read_by_its_values_and_left_as_it_is():
    matrix = sparse.coo_array(([1.0, 2.0, 0.0], ([0, 0, 1], [1, 1, 2])), shape=(3, 3))
    assert as_graph(matrix) == Graph.from_edges(range(3), [0], [1], [3])
    assert (matrix.nnz, matrix.data.flags.writeable) == (3, True)


@pytest.mark.parametrize(
    "table",
    [
        ROWS,
        nx.MultiDiGraph(ROWS).edges(),
        np.array(ROWS),
        np.array(ROWS, np.uint64).T,
        np.array(ROWS, float),
        np.column_stack([ROWS, [9, 9, 9, 9]]),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, columns=["Target", "Source"], dtype="Int64").assign(time=1),
        pl.DataFrame(ROWS, orient="row"),
        pl.DataFrame(ROWS, orient="row").lazy(),
    ],
)
def test_tables_of_edges(table):
    assert as_graph(table) == FOLDED


def test_text_in_a_frame_stays_text_and_named_weights_count():
    frame = pd.DataFrame({"a": [1, "1"], "b": pd.Categorical(["1", "NA"]), "weight": [2, 3]})
    assert as_graph(frame) == Graph.from_edges([1, "1", "NA"], [0, 1], [1, 2], [2, 3])
    frame = pl.DataFrame({"n": [0.5], "x": ["10"], "y": ["2"]})
    assert as_graph(frame, source_column="x", target_column="y", weight_column="n") == Graph.from_edges(
        ["10", "2"], [0], [1], [0.5]
    )


def test_edge_index_keeps_its_declared_nodes():
    data = SimpleNamespace(edge_index=np.array([[0, 1], [1, 0]]), num_nodes=4)
    assert as_graph(data) == Graph.from_edges(range(4), [0], [1])
    assert data.edge_index.flags.writeable


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (np.zeros((3, 3)), "ambiguous"),
        (np.array([[0.5, 1], [1, 2]]), "floats"),
        (pd.DataFrame({"a": ["x", None], "b": ["y", "z"]}), "row 2 has no id"),
        (pl.DataFrame({"a": [1, None], "b": [2, 3]}), "row 2 has no id"),
        (pl.DataFrame({"a": [1]}), "two columns"),
        (nx.Graph([(1, 2, {"weight": np.nan}), (2, 3, {"weight": 2})]), "not always a number"),
        (nx.Graph([(1, 2, {"weight": "heavy"})]), "not always a number"),
        (SimpleNamespace(edge_index=np.array([[0], [9]]), num_nodes=2), "from 0 to 1"),
        ([(1, 2), (3,)], "pair"),
        (pd.DataFrame({"target": ["a", "b"], "weight": [1, 2]}), "'weight' does not look like nodes"),
        (([0, 1, 2], [1, 2, 0]), "pair"),
        (pd.DataFrame({"a": list("xyz"), "k": ["r"] * 3, "c": list("yzx")}), "target_column=3"),
        (42, "cannot be read"),
    ],
)
def test_what_is_no_graph_is_refused(thing, message):
    with pytest.raises(InputError, match=message):
        as_graph(thing)


@given(graphs())
def test_the_ways_out_lead_back(graph):
    assert as_graph(graph.to_scipy()) == as_graph(graph.to_networkx()) == graph
    assert edge_set(as_graph(graph.to_frame())) == edge_set(graph)


def test_results_become_frames():
    assert netdim.info([(1, 2)]).to_frame().select("nodes", "degrees_max").row(0) == (2, 1)
    assert netdim.estimate_dimension([(1, 2)], "bands").to_frame().shape == (299, 4)
    assert netdim.estimate_dimension([(1, 2)]).to_frame()["verdict"].to_list() == ["inconclusive"]
    assert edge_set(as_graph(netdim.generate.chung_lu(2, 1, rng=0))) == pairs((0, 1))


def test_no_graph_library_is_imported_up_front():
    code = "import netdim, sys; netdim.as_graph([(1, 2)]); print({'networkx', 'igraph', 'pandas'} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120).stdout
        == "set()\n"
    )


@pytest.mark.parametrize(
    "thing",
    [
        nx.DiGraph([(0, 1), (1, 0), (1, 2)]),
        igraph.Graph([(0, 1), (1, 0), (1, 2)], directed=True),
        sparse.csr_array([[0, 1, 0], [1, 0, 1], [0, 0, 0]]),
        {"edge_index": np.array([[0, 1, 1], [1, 0, 2]])},
    ],
)
def test_lost_direction_is_recorded(thing):
    assert str(as_graph(thing).cleaning) == "1 reverse edge merged; direction dropped from 1 one-way edge"


def test_node_attributes_are_kept():
    assert as_graph(nx.karate_club_graph()).attributes["club"][[0, 33]].tolist() == ["Mr. Hi", "Officer"]
    data = SimpleNamespace(edge_index=np.array([[0], [1]]), y=np.array([[4], [5]]))
    assert as_graph(data).attributes["y"].tolist() == [4, 5]


def test_attributes_that_each_node_has_alone_take_no_quadratic_memory():
    network = nx.empty_graph(4000)
    nx.set_node_attributes(network, {node: {f"own{node}": 1, "shared": 2} for node in network})
    graph = as_graph(network)
    assert "shared" in graph.attributes
    assert len(graph.attributes) < 1200
    assert "rare node attributes ignored" in str(graph.cleaning)
