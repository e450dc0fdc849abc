import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

import netdim
from netdim import InputError
from netdim.io.nodes.features import as_features

READERS = {
    "features": lambda path: as_features(path, netdim.as_graph([(0, 1), (1, 3)]), []),
    "points": lambda path: netdim.read_graph(path, points=True),
    "graph": netdim.read_graph,
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("layout", "indices", "indptr"),
    [
        ("csr", [0, 9], [0, 1, 2, 2, 2]),
        ("csc", [0, -1], [0, 1, 2, 2, 2]),
        ("csr", [0, 1], [0, 10**8, 2, 2, 2]),
        ("csr", [0, 1], [0, 10**8, 0, 0, 0]),
    ],
)
def test_wrong_indices_are_refused(reader, layout, indices, indptr, tmp_path):
    np.savez(tmp_path / "x.npz", format=layout, shape=[4, 4], data=[1.0, 2], indices=indices, indptr=indptr)
    with pytest.raises(InputError, match=r"ind(ices|ptr) must be"):
        READERS[reader](tmp_path / "x.npz")


@pytest.mark.parametrize("reader", READERS)
def test_a_small_file_cannot_declare_billions_of_rows(reader, tmp_path):
    np.savez(tmp_path / "x.npz", format="coo", shape=[10**11, 2], data=[1.0], row=[0], col=[1])
    (tmp_path / "x.mtx").write_text(f"%%MatrixMarket matrix coordinate real general\n{10**11} 2 1\n1 2 1\n")
    for path in tmp_path.iterdir():
        with pytest.raises(InputError, match="it declares"):
            READERS[reader](path)


@pytest.mark.parametrize("reader", ["features", "points"])
@pytest.mark.parametrize(("layout", "size"), [("coordinate", f"4 2 {10**11}"), ("array", f"4 {10**11}")])
def test_nor_billions_of_entries(reader, layout, size, tmp_path):
    (tmp_path / "x.mtx").write_text(f"%%MatrixMarket matrix {layout} real general\n{size}\n1 2 1\n")
    with pytest.raises(InputError, match="declares 100,000,000,000"):
        READERS[reader](tmp_path / "x.mtx")


@pytest.mark.parametrize("reader", READERS)
def test_a_cut_off_exponent_is_refused(reader, tmp_path):
    (tmp_path / "x.mtx").write_text("%%MatrixMarket matrix array real general\n2 2\n1\n2\n3\n4.1E")
    with pytest.raises(InputError, match=r"line 6 .* not a number"):
        READERS[reader](tmp_path / "x.mtx")


@pytest.mark.parametrize(
    "text",
    [
        "array real general\n3 2\n1.5D+02\n2.5d-01\n3,75\n0\n0\n1",
        "coordinate real general\r\n3 2 4\r\n1 1 1.5D2\r\n2 1 .25\r\n3 1 3.75\r\n3 2 1 ",
    ],
)
def test_values_as_fortran_and_people_write_them(text, tmp_path):
    (path := tmp_path / "x.mtx").write_text(f"%%MatrixMarket matrix {text}")
    assert dense(READERS["features"](path)).tolist() == [[150, 0], [0.25, 0], [3.75, 1]]
    assert READERS["graph"](path).edge_weights().tolist() == [150, 0.25, 3.75, 1]


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.coo_array])
@pytest.mark.parametrize("sign", [0, 1, -1])
def test_what_scipy_wrote_reads_back_with_both_halves(form, sign, tmp_path):
    matrix = np.random.default_rng(0).integers(1, 99, (3, 3)) / 4
    matrix = matrix + sign * matrix.T
    scipy.io.mmwrite(tmp_path / "x.mtx", form(matrix))
    assert dense(READERS["features"](tmp_path / "x.mtx")).tolist() == matrix.tolist()


def dense(matrix):
    return scipy.sparse.coo_array(matrix).toarray()


RINGS = [nx.to_numpy_array(nx.circulant_graph(7, range(1, reach + 1))) for reach in (1, 2, 3)]
CELLS = np.fromiter(map(scipy.sparse.csc_array, RINGS), object)
RECORDS = np.array([(ring,) for ring in RINGS], [("A", object)])


@pytest.mark.parametrize(
    ("name", "nets", "second"),
    [
        ("x.mat", np.dstack(RINGS), "nets:2"),
        ("x.mat", np.stack(RINGS), "2"),
        ("x.mat", CELLS, "nets:2"),
        ("x.mat", RECORDS, "nets:2.A"),
        ("x.npz", np.stack(RINGS), "nets:1"),
        ("x.npy", np.dstack(RINGS), "1"),
        ("x.npy", np.dstack(RINGS * 3)[:, :, :7], "1"),
    ],
)
def test_a_stack_is_named_and_a_member_picks_a_layer(name, nets, second, tmp_path):
    path, variables = tmp_path / name, {"nets": nets, "coords": np.ones((7, 3))}
    if name == "x.mat":
        scipy.io.savemat(path, variables)
    else:
        np.save(path, nets) if name == "x.npy" else np.savez(path, **variables)
    with pytest.raises(InputError, match=rf"(a stack of|3 matrices).*member=.*{second}'"):
        netdim.read_graph(path)
    assert netdim.read_graph(path, member=second).edge_count == 14


def test_a_survey_takes_each_layer_and_resumes(tmp_path):
    scipy.io.savemat(path := tmp_path / "x.mat", {"nets": np.dstack(RINGS), "coords": np.ones((7, 3))})
    result = netdim.survey(path, table := tmp_path / "t.csv", threads=1)
    assert result.values("file") == [f"{path}[nets:{layer}]" for layer in (1, 2, 3)]
    table.write_text("".join(table.read_text().splitlines(keepends=True)[:-1]))
    resumed = netdim.survey(path, table, threads=1)
    assert (resumed.computed, resumed.values("edges")) == (1, [7, 14, 21])


def test_a_pickle_of_matrices_is_named(tmp_path):
    np.save(tmp_path / "x.npy", CELLS)
    with pytest.raises(InputError, match="Python objects"):
        netdim.read_graph(tmp_path / "x.npy")


def test_a_stack_of_two_mode_tables_is_not_passed_over(tmp_path):
    scipy.io.savemat(path := tmp_path / "x.mat", {"tables": np.ones((5, 6, 2)), "other": RINGS[0]})
    with pytest.raises(InputError, match="a stack of 5 × 6 × 2"):
        netdim.read_graph(path)
    assert netdim.read_graph(path, member="2", bipartite=True).edge_count == 30


def test_the_nodes_beside_a_stack_name_its_rows(tmp_path):
    np.savez(path := tmp_path / "x.npz", nets=np.stack(RINGS), nodes=list("abcdefg"))
    assert netdim.read_graph(path, member="0").ids.tolist() == list("abcdefg")
