import numpy as np
import pytest
import scipy.io
from scipy import sparse

from netdim import InputError, read_graph
from tests.io.samples import PATH, WEIGHTED_PATH, saved

MATRIX = WEIGHTED_PATH.to_scipy()


def matlab(variables, **options):
    return saved(lambda file: scipy.io.savemat(file, variables, **options))


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "variables",
    [
        {"W": MATRIX.toarray(), "n": 5, "about": "text", "cell": np.array([1, "a"], object)},
        {"network": MATRIX, "group": sparse.csc_array(np.ones((5, 2)))},
        {"Problem": {"name": "path", "A": MATRIX, "Zeros": MATRIX * 0, "aux": {"coord": np.ones((5, 2))}}},
    ],
)
def test_the_graph_among_the_variables(write, variables, packed):
    assert read_graph(write(matlab(variables, do_compression=packed))) == WEIGHTED_PATH


def test_logical_matrices_and_pairs(write):
    assert read_graph(write(matlab({"A": MATRIX.astype(bool)}))) == PATH
    assert read_graph(write(matlab({"E": [[1.0, 2], [2, 3], [3, 4], [5, 5]]}))) == PATH


def test_several_graphs_need_a_choice(write):
    path = write(matlab({"A": MATRIX, "B": PATH.to_scipy()}))
    with pytest.raises(InputError, match=r"member=.*'A', 'B'"):
        read_graph(path)
    assert read_graph(path, member="B") == PATH


def test_unpacking_has_a_limit(write):
    with pytest.raises(InputError, match="unpacks to more than"):
        read_graph(write(matlab({"A": np.zeros((4200, 4200))}, do_compression=True)))
