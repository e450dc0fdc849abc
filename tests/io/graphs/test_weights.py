from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from netdim import InputError, NetdimError, as_graph, read_graph
from tests.io.samples import BINARY, WEIGHTED

ROADS = "from,to,distance_km\na,b,4\nb,a,2\nb,c,0\nc,d,0.5\n"
ENDS = np.array([[0, 1], [1, 2]])
MATRIX = np.diag([2.0, 4, 0], 1)


def test_a_distance_is_no_strength(write):
    unweighted = read_graph(write(ROADS))
    assert unweighted.weights is None
    assert "`edge_weights='distances'` reads 'distance_km'" in str(unweighted.cleaning)
    for options in ({"edge_weights": "distances"}, {"weight_column": "distance_km"}, {"weight_column": 3}):
        assert read_graph(write(ROADS), **options).edge_weights().tolist() == [0.5, 2, 2]
    assert read_graph(write(ROADS), edge_weights="strengths").edge_weights().tolist() == [6, 0, 0.5]


@pytest.mark.parametrize(
    "thing",
    [
        nx.Graph([(0, 1, {"length": 2, "weight": 9}), (1, 2, {"length": 4, "weight": 9})]),
        pd.DataFrame({"u": [0, 1], "v": [1, 2], "weight": [2, 4]}),
        [(0, 1, 2), (1, 2, 4)],
        MATRIX,
        as_graph(MATRIX),
    ],
)
def test_any_weights_may_be_called_distances(thing):
    assert as_graph(thing, edge_weights="distances").edge_weights().tolist() == [0.5, 0.25]


@pytest.mark.parametrize(
    "thing",
    [
        SimpleNamespace(edge_index=ENDS, edge_weight=np.array([2, 4]), edge_attr=np.ones((2, 1))),
        SimpleNamespace(edge_index=ENDS, weight=np.array([2, 4])),
        SimpleNamespace(edge_index=ENDS, edge_attr=np.array([[2], [4]])),
        {"edge_index": ENDS, "edge_feat": np.array([[2], [4]]), "node_feat": None, "num_nodes": 3},
        sparse.csr_array(MATRIX),
        MATRIX,
        as_graph(MATRIX),
    ],
)
def test_weights_of_objects_are_read_or_left_out(thing):
    assert as_graph(thing).edge_weights().tolist() == [2, 4]
    assert as_graph(thing, weight_column="none").weights is None


def test_one_of_several_edge_features_is_a_weight_only_if_chosen():
    data = SimpleNamespace(edge_index=ENDS, edge_attr=np.array([[1, 5], [0, 6]]))
    assert "1 edge attribute ignored: 'edge_attr'" in str(as_graph(data).cleaning)
    assert as_graph(data, weight_column=2).edge_weights().tolist() == [5, 6]


@pytest.mark.parametrize("name", [*WEIGHTED, "g.mat"])
def test_every_format_leaves_weights_out_or_refuses_a_column_that_it_lacks(write, name):
    path = write(WEIGHTED.get(name) or BINARY[name], name)
    assert read_graph(path, weight_column="none").weights is None
    with pytest.raises(NetdimError):
        read_graph(path, weight_column="absent")


def test_dimacs_reads_the_field_that_is_asked_for(write):
    path = write("p min 2 1\na 1 2 4 8\n")
    assert [read_graph(path, weight_column=place).weights[0] for place in (4, 5)] == [4, 8]
    assert read_graph(path, edge_weights="distances").weights[0] == 0.25
    with pytest.raises(NetdimError, match="column 4 or a later one"):
        read_graph(path, weight_column=2)


@pytest.mark.parametrize(("text", "message"), [("1 2\n", "no weights"), ("1 2 -3\n", "distance -3")])
def test_what_cannot_be_distances_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(text), edge_weights="distances")


def test_a_strength_in_words_is_no_weight():
    assert as_graph(nx.Graph([(1, 2, {"strength": "weak"})])).weights is None
