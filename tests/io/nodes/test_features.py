import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import io, sparse

import netdim
from netdim import InputError
from netdim.io.nodes.features import as_features

GRAPH = netdim.as_graph(nx.path_graph(4))
VALUES = np.array([[1.5, 0], [0, 1], [2.5, 0], [4, 1]])


def read(features, graph=GRAPH):
    notes = []
    found = as_features(features, graph, notes)
    return (found.toarray() if sparse.issparse(found) else found).tolist(), " ".join(notes)


@pytest.mark.parametrize(
    "text",
    [
        "node,size,flag\n3,4,1\n0,1.5,0\n1,0,1\n2,2.5,0\n",
        "0 1.5 0\n1 0 1\n2 2.5 0\n3 4 1\n",
        "Sizes\nid;size;flag\n0;1,5;FALSE\n1;0;TRUE\n2;2,5;FALSE\n3;4;TRUE\n",
        ",id,size,flag\n0,3,4,1\n1,0,1.5,0\n2,1,0,1\n3,2,2.5,0\n",
        "size,node,flag,same\n1.5,0,0,7\n0,1,1,7\n2.5,2,0,7\n4,3,1,7\n",
        "node,name,size,flag,class\n0,2020-01-02,1.5,0,1\n1,Bo,0,1,1\n2,Cy,2.5,0,2\n3,Di,4,1,2\n",
        "0\t1.5\t0\tTheory\n1\t0\t1\tTheory\n2\t2.5\t0\tRules\n3\t4\t1\tRules\n",
    ],
)
def test_tables_give_their_numbers_and_never_their_labels(write, text):
    assert read(write(text))[0] == VALUES.tolist()


def test_matrices_in_files_and_objects_in_python(tmp_path):
    sparse.save_npz(tmp_path / "sparse.npz", sparse.csr_array(VALUES))
    np.savez(tmp_path / "ids.npz", nodes=[3, 2, 1, 0], vectors=VALUES[::-1])
    np.save(tmp_path / "dense.npy", VALUES)
    io.mmwrite(tmp_path / "market.mtx", sparse.coo_array(VALUES))
    frame = pl.DataFrame(
        {"a": VALUES[::-1, 0], "b": VALUES[::-1, 1] > 0, "node": [3, 2, 1, 0], "label": range(4)}
    )
    frame.write_parquet(tmp_path / "frame.parquet")
    objects = VALUES, sparse.dok_array(VALUES), dict(enumerate(VALUES)), pd.DataFrame(VALUES)[::-1], frame
    for features in (*tmp_path.iterdir(), *objects, pl.DataFrame(VALUES)):
        assert read(features)[0] == VALUES.tolist()


def test_rows_of_a_file_follow_the_ids_and_those_of_an_array_the_node_order(tmp_path):
    np.save(tmp_path / "x.npy", VALUES)
    backwards = netdim.as_graph(nx.path_graph([3, 2, 1, 0]))
    assert read(tmp_path / "x.npy", backwards)[0] == VALUES[::-1].tolist()
    assert read(VALUES, netdim.as_graph(nx.path_graph("dcba")))[0] == VALUES.tolist()
    assert read(VALUES, netdim.as_graph([(0, 3)]))[0] == VALUES[[0, 3]].tolist()
    with pytest.raises(InputError, match="rows have no ids"):
        read(tmp_path / "x.npy", netdim.as_graph(nx.path_graph("abcd")))


def test_what_is_missing_is_average_and_reported(write):
    values, notes = read(write("node,a,b\n0,1,NA\n1,,2\n2,3,4\n9,5,5\n"))
    assert values == [[1, 3], [2, 2], [3, 4], [2, 3]]
    assert all(part in notes for part in ("1 node", "1 feature row", "2 values"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("node,a\n0,1\n1,2\n2,x\n", "line 4 .* not a number"),
        ("node,a,b\n0,1,$5\n1,2,(6)\n", "line 2 .* not a number"),
        ("node,a\n0,1\n1,2\n1,3\n", "node 1 has a second"),
        ("node,a\n0,1\n1,inf\n", "infinite"),
        ("node,a\n0,1\n1,1\n", "the same for every node"),
        ("node,a\nx,1\ny,2\n", "no feature row belongs to a node"),
        ("node,class\n0,1\n1,2\n", "no column"),
        ("node,a\n0,1\n1,2,5\n", "line 3 .* more cells"),
        ("0 1 2\n1 2\n2 3 4\n", "line 2 .* fewer cells"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 1\n", "2 rows of features for 4 nodes"),
    ],
)
def test_faults_are_named(write, text, message):
    with pytest.raises(InputError, match=message):
        read(write(text))
