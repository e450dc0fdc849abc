import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import io, sparse
from sklearn.neighbors import kneighbors_graph

import netdim
from netdim.io.graphs.points import graph as making

POINTS = np.random.default_rng(0).normal(size=(60, 3)).round(4)
NAMES = [f"cell {row}" for row in range(60)]
FRAME = pd.DataFrame(POINTS, columns=list("xyz"))
WRITERS = {
    "spaces.txt": lambda path: np.savetxt(path, POINTS),
    "unnamed.csv": lambda path: pd.DataFrame(POINTS).to_csv(path, index=False),
    "indexed.csv": lambda path: pd.DataFrame(POINTS).to_csv(path),
    "numbered.csv": lambda path: FRAME.to_csv(path, header=False),
    "german.csv": lambda path: FRAME.assign(kind="a b").to_csv(path, sep=";", decimal=",", index=False),
    "labelled.tsv": lambda path: FRAME.assign(label=np.arange(60) % 3).to_csv(path, sep="\t", index=False),
    "book.xlsx": lambda path: FRAME.to_excel(path, index=False),
    "lists.parquet": lambda path: pl.DataFrame({"node": NAMES, "vector": POINTS}).write_parquet(path),
    "array.npy": lambda path: np.save(path, POINTS),
    "array.npz": lambda path: np.savez(path, POINTS),
    "map.npz": lambda path: np.savez(path, nodes=NAMES, positions=POINTS, radii=np.ones(60), space="flat"),
    "sparse.npz": lambda path: sparse.save_npz(path, sparse.csr_array(POINTS)),
    "sparse.mtx": lambda path: io.mmwrite(path, sparse.coo_array(POINTS)),
    "matrix.mat": lambda path: io.savemat(path, {"X": POINTS}),
    "vectors.emb": lambda path: netdim.write_vectors(netdim.Embedding(range(60), POINTS), path),
}


def joins_the_nearest(graph, points, k):
    nearest = kneighbors_graph(points, k)
    return ((nearest + nearest.T > 0) != (graph.to_scipy() > 0)).nnz == 0


@pytest.mark.parametrize("name", WRITERS)
def test_every_file_gives_the_same_graph(name, tmp_path):
    WRITERS[name](tmp_path / name)
    graph = netdim.read_graph(tmp_path / name, points=True, neighbours=4)
    assert graph.cloud.coordinates == pytest.approx(POINTS)
    assert joins_the_nearest(graph, POINTS, 4)


def test_ids_and_labels_are_no_coordinates(tmp_path):
    frame = FRAME.assign(cluster=np.arange(60) % 3).set_axis(pd.Index(NAMES, name="barcode"))
    frame.to_csv(tmp_path / "points.csv")
    for graph in map(netdim.from_points, (frame, tmp_path / "points.csv")):
        assert graph.ids.tolist() == NAMES
        assert graph.attributes["cluster"].tolist() == [0, 1, 2] * 20
        assert (pickle.loads(pickle.dumps(graph)).subgraph(NAMES[5:]).cloud.coordinates == POINTS[5:]).all()


def test_wide_sparse_rows_get_their_exact_neighbours(monkeypatch):
    monkeypatch.setattr(making, "_MOST_DENSE_ENTRIES", 0)
    matrix = sparse.random_array((120, 3000), density=0.03, rng=0).tocsr()
    graph = netdim.from_points(matrix, 5)
    assert joins_the_nearest(graph, matrix, 5)
    lengths = np.linalg.norm(matrix.toarray(), axis=1)
    assert np.linalg.norm(graph.cloud.coordinates, axis=1) == pytest.approx(lengths, rel=0.15)


def test_copies_change_no_other_node():
    graph, repeated = (
        netdim.from_points(POINTS, 5),
        netdim.from_points(np.vstack([POINTS, *[POINTS[0] + 1e-9] * 30]), 5),
    )
    assert repeated.subgraph(range(60)) == graph
    assert (repeated.degrees[60:] == 6).all()
    lid = netdim.distance_lid(graph).lid
    assert netdim.distance_lid(repeated).lid.tolist() == [*lid, *[lid[0]] * 30]
    assert (
        netdim.embedding_lid(
            repeated, np.vstack([POINTS, *POINTS[:1] * (1 + 1e-8 * np.arange(30)[:, None])])
        ).lid[:60]
        == lid
    ).all()


@pytest.mark.parametrize("width", [2, 3, 7])
def test_points_taken_for_a_graph_name_the_option(width, tmp_path):
    points = np.random.default_rng(0).normal(size=(80, width)).round(1)
    np.savetxt(tmp_path / "points.csv", points, "%.1f", ",")
    for thing in (points, points.tolist(), pd.DataFrame(points), tmp_path / "points.csv"):
        with pytest.raises(netdim.InputError, match="points=True"):
            netdim.as_graph(thing)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n1.5,2.5\n0.5,NA\n3.5,1\n", "line 3 .* not a number"),
        ("x,y\n1.5,2.5\n0.5\n3.5,1\n", "line 3 .* no coordinate in 'y'"),
        ("x,y\n1.5,2.5\n0.5,1,7\n3.5,1\n", "line 3 .* more cells than the 2 columns"),
        ("x,share\n1.5,25%\n0.5,10%\n3.5,1%\n", "line 2 .* not a number"),
        ("name,kind\nAnn,a\nBo,b\n", "no column holds coordinates"),
        ("x,y\n" + "1.5,2.5\n0.5,1.5\n" * 10 + "20,40\n", "last row is the total"),
        ("1.5,2.5\n1.5,2.5\n", "all its points are the same"),
        ("".join(f"{row}.5,0.{row}1,{row % 2}\n" for row in range(30)), "names it `label`"),
    ],
)
def test_a_bad_table_names_its_fault(text, cause, tmp_path):
    (tmp_path / "points.csv").write_text(text)
    with pytest.raises(netdim.InputError, match=cause):
        netdim.from_points(tmp_path / "points.csv")


@pytest.mark.parametrize(
    "points", [[[1, np.nan], [0, 1]], np.ones((3, 2, 2)), [[1, 2], [3]], [["a"], ["b"]], [], None, [[1, 2]]]
)
def test_bad_points_are_refused(points):
    with pytest.raises(netdim.InputError):
        netdim.from_points(points)


@pytest.mark.parametrize(
    "options", [{"neighbours": 5}, {"points": True, "neighbours": 0}, {"points": True, "bipartite": True}]
)
def test_options_that_cannot_hold_are_refused(options):
    with pytest.raises(netdim.SettingError):
        netdim.read_graph("points.csv", **options)


def test_weighted_balls_take_each_edge_at_its_length():
    graph = netdim.from_points(POINTS, 5)
    sources, targets = graph.edges()
    lengths = np.linalg.norm(POINTS[sources] - POINTS[targets], axis=1)
    weighted = netdim.Graph.from_edges(graph.ids, sources, targets, 1 / lengths)
    ours, theirs = (netdim.nc_lid(each, distance="weighted") for each in (graph, weighted))
    assert (ours.ball_size == theirs.ball_size).all()
    assert ours.radius == pytest.approx(theirs.radius)


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"text": NAMES, "embedding": POINTS.tolist(), "tokens": np.arange(60) % 7}),
        pd.DataFrame({"id": NAMES, "embedding": list(POINTS)}),
        pd.concat([pd.Series(np.arange(60)[::-1] + 1001, name="patient"), FRAME], axis=1),
        FRAME.assign(target=np.linspace(0, 1, 60)),
    ],
    ids=["lists", "arrays", "numbered patients", "real target"],
)
def test_a_table_from_pandas_keeps_its_coordinates(frame, tmp_path):
    frame.to_csv(tmp_path / "points.csv", index=False)
    for graph in map(
        netdim.from_points, (frame, tmp_path / "points.csv", pd.read_csv(tmp_path / "points.csv"))
    ):
        assert graph.cloud.coordinates == pytest.approx(POINTS)
        assert ("target" in graph.attributes) == ("target" in frame)


def test_levels_of_an_index_and_categories_are_no_coordinates():
    frame = FRAME.assign(p=np.arange(60) // 6, q=np.arange(60) % 6, batch=pd.Categorical(np.arange(60) % 2))
    graph = netdim.from_points(frame.set_index(["p", "q"]))
    assert graph.cloud.coordinates == pytest.approx(POINTS)
    assert graph.attributes["batch"].tolist() == [0, 1] * 30


@pytest.mark.parametrize(
    ("text", "option", "nodes"),
    [
        ("label,a,b\nred,1.5,2\n#ff0000,2.5,1\nblue,3.5,0\n", "comments", 3),
        ("0,1,2\n5,3,9\n7,1,1\n", "header", 3),
    ],
)
def test_a_row_that_may_be_no_point_is_a_reason_to_stop(text, option, nodes, write):
    with pytest.raises(netdim.InputError, match=f"{option}=False"):
        netdim.read_graph(write(text, "p.csv"), points=True)
    assert netdim.read_graph(write(text, "p.csv"), points=True, **{option: False}).node_count == nodes


def test_points_have_no_more_dimensions_than_coordinates():
    result = netdim.estimate_dimension(
        netdim.from_points(np.random.default_rng(0).integers(0, 2, (900, 6))), rng=0
    )
    assert (result.interval[1], result.open_ended) == (6, False)
    assert sum(result.dimension_chances.values()) == pytest.approx(1)
