import numpy as np
import pytest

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
    with pytest.raises(InputError, match="it declares"):
        READERS[reader](tmp_path / "x.mtx")
