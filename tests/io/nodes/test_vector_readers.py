import contextlib

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netdim
from netdim import Embedding, InputError, read_vectors, write_vectors
from tests.io.samples import CASES

VECTORS = np.array([[0.5, -1, 2], [1e-7, 3, 4.25]])


@pytest.mark.parametrize("suffix", [".npz", ".parquet", ".csv", ".tsv", ".emb"])
@pytest.mark.parametrize(
    "nodes",
    [
        [7, 3],
        ["007", "7"],
        ["#tag", "=1+1"],
        ["NA", "a,b"],
        [2**70, 1],
        ["node", "Zoë"],
        ["0.5", "1.5"],
        ["0.0", "1.0"],
    ],
)
@pytest.mark.parametrize("dimensions", [1, 3])
def test_what_we_write_reads_back(tmp_path, suffix, nodes, dimensions):
    vectors = np.random.default_rng(0).normal(size=(2, dimensions)).astype(np.float32)
    write_vectors(Embedding(nodes, vectors), tmp_path / f"v{suffix}")
    embedding = read_vectors(tmp_path / f"v{suffix}")
    assert embedding.nodes.tolist() == nodes
    assert np.array_equal(embedding.vectors.astype(np.float32), vectors)


SAMPLES = [
    "2 3\na 0.5 -1 2 \nb 1e-07 3 4.25 \n",
    "a 0.5 -1 2\r\nb 1e-07 3 4.25",
    "a\t0.5\t-1\t2\nb\t1e-07\t3\t4.25\n",
    ",0,1,2\na,0.5,-1,2\nb,1e-07,3,4.25\n",
    ",node,0,1,2\n0,a,0.5,-1,2\n1,b,1e-07,3,4.25\n",
    "id,0,1,2\na,0.5,-1,2\nb,1e-07,3,4.25\n",
    "My vectors\nNode;x;y;z\na;0,5;-1;2\nb;1E-07;3;4,25\n",
    "# remark\na,0.5,-1,2\nb,1e-07,3,4.25\n",
]


@pytest.mark.parametrize("text", SAMPLES)
def test_other_tools_files(write, text):
    embedding = read_vectors(write(text))
    assert (embedding.nodes.tolist(), embedding.vectors.tolist()) == (["a", "b"], VECTORS.tolist())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 2\na 1 2\nb 3 4\n", "declares 3 vectors, and 2 follow"),
        ("2 2\na 1 2\nb 3", "line 3 .*cut off"),
        ("a 1 2\nb nan 4\n", "line 2 .*not a number"),
        ("a 1 2\nb inf 4\n", "'b' is not finite"),
        ("a 1 2\na 3 4\n", "'a' has two vectors"),
        ("0.25 1 2\n0.75 3 4\n", "id first"),
    ],
)
def test_broken_files_are_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_vectors(write(text))


@pytest.mark.parametrize(
    "save",
    [
        lambda frame, path: frame.to_csv(path),
        lambda frame, path: frame.reset_index(drop=True).rename(columns={"node": "movieId"}).to_csv(path),
        lambda frame, path: frame.reset_index(drop=True).reset_index().to_csv(path, index=False),
        lambda frame, path: frame.set_index("node").rename_axis(None).set_axis([1, 2], axis=1).to_csv(path),
        lambda frame, path: frame.to_excel(path, engine="openpyxl"),
        lambda frame, path: pl.DataFrame(
            {**frame.to_dict("list"), "__index_level_0__": range(12)}
        ).write_parquet(path),
        lambda frame, path: (
            pl.DataFrame(frame.to_dict("list")).select("a", "b", gene="node").write_parquet(path)
        ),
    ],
)
def test_a_frames_index_is_neither_the_ids_nor_a_coordinate(tmp_path, save):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"node": rng.permutation(12), "a": rng.random(12), "b": rng.random(12)}, index=rng.permutation(12)
    )
    save(frame, tmp_path / "vectors.xlsx")
    embedding = read_vectors(tmp_path / "vectors.xlsx")
    assert embedding.nodes.tolist() == frame["node"].tolist()
    assert embedding.vectors == pytest.approx(frame[["a", "b"]].to_numpy())


def test_a_column_of_labels_is_no_coordinate(write):
    with pytest.raises(InputError, match="'kind' holds whole numbers"):
        read_vectors(write("node,a,kind\n" + "".join(f"{node},0.{node}1,{node % 2}\n" for node in range(12))))


def test_word2vec_text_refuses_an_id_that_other_tools_would_split(tmp_path):
    with pytest.raises(InputError, match="'Ann Lee'"):
        write_vectors(Embedding(["Ann Lee", "Bo"], VECTORS), tmp_path / "v.emb")


@given(
    st.sampled_from(SAMPLES), st.integers(0, 50), st.integers(0, 20), st.text(' \n,;"#019.e-x', max_size=4)
)
def test_a_mutated_file_gives_vectors_or_a_clear_error(tmp_path_factory, text, start, removed, inserted):
    path = tmp_path_factory.mktemp("mutated") / "v.txt"
    path.write_text(text[:start] + inserted + text[start + removed :])
    with contextlib.suppress(InputError):
        assert np.isfinite(read_vectors(path).vectors).all()


@pytest.mark.parametrize("suffix", [".npz", ".parquet", ".csv", ".tsv", ".emb"])
@pytest.mark.parametrize("dimensions", [1, 3])
@pytest.mark.parametrize("nodes", [[5, 7, 9], ["=1+1", "#tag", "007"]])
def test_radii_travel_with_the_vectors(tmp_path, suffix, dimensions, nodes):
    vectors, path = np.random.default_rng(0).normal(size=(3, dimensions)), tmp_path / f"v{suffix}"
    netdim.write_vectors(netdim.Embedding(nodes, vectors, [1, 0.25, 3]), path)
    back = netdim.read_vectors(path)
    assert (back.nodes.tolist(), back.radii.tolist()) == (nodes, [1, 0.25, 3])
    assert back.vectors == pytest.approx(vectors)
    netdim.write_vectors(netdim.Embedding(nodes, vectors), path)
    assert netdim.read_vectors(path).radii is None


def test_radii_of_other_vectors_are_refused(tmp_path):
    path = tmp_path / "v.emb"
    netdim.write_vectors(netdim.Embedding(["a", "b"], [[0.5, 1], [1.5, 2]], [1, 2]), path)
    path.write_text("2 2\nb 1.5 2\na 0.5 1\n")
    assert netdim.read_vectors(path).radii.tolist() == [2, 1]
    path.write_text("2 2\na 0.7 1\nb 1.5 2\n")
    with pytest.raises(netdim.InputError, match=r"v\.emb\.radii: these are not the radii"):
        netdim.read_vectors(path)


@pytest.mark.parametrize("radii", [[1], [1, 0], [1, np.nan], ["a", "b"]])
def test_unusable_radii_are_refused(radii):
    with pytest.raises(netdim.InputError, match="one radius"):
        netdim.Embedding([1, 2], [[0.0], [1.0]], radii)


def test_the_ids_may_come_last_but_not_be_missing(write):
    back = netdim.read_vectors(write("radius,x1,node\n2,0.5,a\n3,1.5,b\n", "v.csv"))
    assert back.to_frame().rows() == [("a", 0.5, 2), ("b", 1.5, 3)]
    with pytest.raises(netdim.InputError, match="Put each node's id first"):
        netdim.read_vectors(write("x1,x2\n0.5,1.5\n2.5,1.5\n", "v.csv"))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("vectors_first_row_empty.csv", "line 2 .*'x3'. One is missing"),
        ("vectors_first_row_na.csv", "line 2 .*not a number"),
        ("vectors_with_class.csv", "column 'class' is neither the ids nor a coordinate"),
        ("spaced_ids.emb", "line 2 .*cannot hold spaces"),
    ],
)
def test_an_error_names_the_right_line_and_cause(name, message):
    with pytest.raises(InputError, match=message):
        read_vectors(CASES / name)
