import numpy as np
import pytest
import scipy.io
import scipy.sparse

from netdim import InputError, read_graph
from tests.support import edge_set, pairs

BANNER = "%%MatrixMarket matrix coordinate pattern symmetric\n"


@pytest.mark.parametrize(("banner", "name"), [(BANNER, "g.txt"), (BANNER[1:].lower(), "g"), ("", "G.MTX")])
def test_declared_nodes_are_kept_and_the_size_line_is_no_edge(write, banner, name):
    graph = read_graph(write(f"{banner}% remark\n5 5 2\n2 1\n3 2\n", name))
    assert (graph.ids.tolist(), edge_set(graph)) == ([1, 2, 3, 4, 5], pairs((1, 2), (2, 3)))


def test_values_written_by_scipy_are_weights(tmp_path):
    matrix = scipy.sparse.random_array((30, 30), density=0.2, rng=0)
    scipy.io.mmwrite(tmp_path / "g.mtx", matrix)
    expected = np.triu(np.maximum(matrix.toarray(), matrix.toarray().T), 1)
    assert read_graph(tmp_path / "g.mtx", merge="max").edge_weights() == pytest.approx(expected[expected > 0])


def test_a_rectangular_matrix_is_bipartite(write):
    graph = read_graph(write(BANNER + "1 2 2\n1 1\n1 2\n"))
    assert edge_set(graph) == pairs(("L1", "R1"), ("L1", "R2"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("3 3 3\n1 2\n2 3\n", "line 2 declares 3 entries, and 2 follow.*cut off"),
        ("3 3 1\n1 2\n2 3\n", "line 2 declares 1 entries, and 2 follow"),
        ("3 3 2\n1 2\n2", "line 4 .*one field"),
        ("3 3 2\n1 2\n0 3\n", "line 4 .*outside"),
        ("3 3 2\n1 2\nx 3\n", "line 4 .*whole number"),
        ("1 2\n2 3\n", "line 2 .*format='edgelist'"),
        ("2000000000 2000000000 1\n1 2\n", "limit"),
    ],
)
def test_a_body_that_disagrees_with_its_size_line_is_refused(write, body, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(BANNER + body))


def test_a_first_entry_without_a_value_does_not_cost_the_others(write):
    with pytest.raises(InputError, match=r"line 3 .*has no value"):
        read_graph(write(BANNER.replace("pattern", "real") + "3 3 2\n2 1\n3 2 0.5\n"))


def test_in_an_array_nan_is_no_edge(write):
    graph = read_graph(write("%%MatrixMarket matrix array real symmetric\n3 3\nnan\n2\nNaN\n0\n3\n0\n"))
    assert edge_set(graph) == pairs((1, 2), (2, 3))
