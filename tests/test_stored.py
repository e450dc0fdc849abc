"""Files that a release wrote open whole in every later one."""

import json
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import netdim
from netdim.cli.app import run

STORED = Path(__file__).parent / "stored"


def stored(*patterns):
    files = sorted(file for pattern in patterns for file in STORED.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("file", files, ids=lambda file: f"{file.parent.name}/{file.name}")


@stored("graph.*", "map.graphml")
def test_graphs(file):
    assert netdim.read_graph(file) == netdim.read_graph("example:lesmis")


@stored("weighted.*")
def test_weights(file):
    graph = netdim.read_graph(file)
    assert graph.ids.tolist() == list("abcde")
    assert np.array_equal(graph.to_scipy().data, np.load(file.with_suffix(".npz"))["data"])


@stored("sides.*")
def test_sides(file):
    graph, arrays = netdim.read_graph(file), np.load(file.with_suffix(".npz"))
    assert (graph.ids.tolist(), graph.edge_count) == (arrays["nodes"].tolist(), 5)
    assert np.array_equal(graph.sides, arrays["sides"])


@stored(
    "*vectors.npz",
    "geometric.npz",
    "smooth.npz",
    *(f"{stem}.{suffix}" for stem in ("vectors", "map") for suffix in ("parquet", "csv", "emb")),
    "map.npz",
)
def test_vectors_and_maps_with_their_radii(file):
    embedding, arrays = netdim.read_vectors(file), np.load(file.with_suffix(".npz"))
    vectors = arrays["vectors" if "vectors" in arrays else "positions"]
    assert embedding.nodes.tolist() == arrays["nodes"].tolist()
    assert np.array_equal(embedding.vectors.astype(np.float32), vectors.astype(np.float32))
    assert np.array_equal(embedding.radii, arrays.get("radii"))


@stored("map.csv", "map.parquet", "map.emb", "map.npz")
def test_a_map_as_points_has_only_its_positions(file):
    graph, arrays = netdim.read_graph(file, points=True), np.load(file.with_suffix(".npz"))
    assert graph.ids.tolist() == arrays["nodes"].tolist()
    assert graph.cloud.coordinates == pytest.approx(netdim.from_points(arrays["positions"]).cloud.coordinates)


@stored("survey.*")
def test_a_survey_keeps_its_rows_and_puts_new_ones_beside_them(file, tmp_path):
    read, table = pl.read_csv if file.suffix == ".csv" else pl.read_parquet, tmp_path / file.name
    network = tmp_path / "lesmis.edges"
    shutil.copy(STORED / "0a0bcd9" / "graph.edges", network)
    before = read(file).with_columns(
        pl.col("file").str.replace("/data/networks", str(tmp_path), literal=True)
    )
    (before.write_csv if file.suffix == ".csv" else before.write_parquet)(table)
    method = before["method"][0] if "method" in before else "fit"
    survey = netdim.survey(network, table, method=method, threads=1)
    after = read(table)
    (row,) = survey.rows
    assert (row["file"], row["input"], row["settings"]) in before.select("file", "input", "settings").rows()
    assert (survey.computed, after.height, set(after["method"])) == (1, before.height + 1, {method})
    assert after.filter(pl.col("model").is_null()).select(before.columns).rows() == before.rows()


@stored("runs.csv")
def test_a_comparison_keeps_its_runs_and_puts_new_ones_beside_them(file, tmp_path):
    before, runs = pl.read_csv(file), Path(shutil.copy(file, tmp_path))
    first = before.row(0, named=True)
    settings = {"repeats": 2, "holdout": 0.1, "holdout_rule": first.get("holdout_rule", "connected")}
    for _ in range(2):
        netdim.compare("example:lesmis", first["method"], first["dimensions"], **settings, runs=runs)
        after = pl.read_csv(runs)
        assert after.select(before.columns).rows()[:4] == before.rows()
        assert after["model"].is_null().to_list() == [True] * 4 + [False] * 4


@stored("dimension.json")
def test_json_keeps_its_format_and_its_keys(file, capsys):
    before = json.loads(file.read_text())
    assert run(["dimension", "example:lesmis", "--method", before["method"], "--json"]) == 0
    now = json.loads(capsys.readouterr().out)
    assert before.keys() <= now.keys()
    assert before["graph"].items() <= now["graph"].items()
    answer = (
        ("dimension", "verdict") if before["method"] == "fit" else ()
    )  # The default's models are retrained.
    assert all(now[key] == before[key] for key in ("format", *answer))
