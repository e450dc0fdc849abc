"""Files that a release wrote, all about example:lesmis, open whole in every later one."""

import json
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import netdim
from netdim.cli.app import run

RELEASES = sorted((Path(__file__).parent / "stored").iterdir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.mark.parametrize("name", ["graph.edges", "graph.mtx", "graph.graphml", "graph.npz"])
def test_graphs(release, name):
    assert netdim.read_graph(release / name) == netdim.read_graph("example:lesmis")


@pytest.mark.parametrize("name", ["vectors.npz", "vectors.parquet", "vectors.csv", "vectors.emb"])
def test_vectors_with_their_radii(release, name):
    embedding, arrays = netdim.read_vectors(release / name), np.load(release / "vectors.npz")
    assert embedding.nodes.tolist() == arrays["nodes"].tolist()
    assert np.array_equal(embedding.vectors.astype(np.float32), arrays["vectors"])
    assert np.array_equal(embedding.radii, arrays["radii"])


def test_vectors_without_radii(release):
    embedding = netdim.read_vectors(release / "walk_vectors.npz")
    assert np.array_equal(embedding.vectors, np.load(release / "walk_vectors.npz")["vectors"])
    assert embedding.radii is None


@pytest.mark.parametrize(("name", "read"), [("survey.csv", pl.read_csv), ("survey.parquet", pl.read_parquet)])
def test_a_survey_goes_on_and_keeps_its_rows(release, tmp_path, name, read):
    before, table = read(release / name), shutil.copy(release / name, tmp_path)
    netdim.survey("example:florentine", table, threads=1)
    after = read(table).select(before.columns)
    assert after.height == before.height + 1
    assert after.filter(pl.col("file") != "example:florentine").rows() == before.rows()


@pytest.mark.parametrize(("rule", "added"), [("connected", 2), ("uniform", 6)])
def test_a_comparison_keeps_its_runs_and_reuses_them_under_their_rule(release, tmp_path, rule, added):
    before, runs = pl.read_csv(release / "runs.csv"), Path(shutil.copy(release / "runs.csv", tmp_path))
    settings = {"repeats": 2, "holdout": 0.1, "holdout_rule": rule, "rng": 0, "runs": runs}
    result = netdim.compare("example:lesmis", ["geometric", "node2vec"], 8, **settings)
    after = pl.read_csv(runs)
    assert (after.select(before.columns).rows()[:4], after.height) == (before.rows(), 4 + added)
    assert (result.best.scores["auc"].values == tuple(before["radii_auc"][::2])) == (rule == "connected")


def test_json_keeps_its_format_and_its_keys(release, capsys):
    before = json.loads((release / "dimension.json").read_text())
    assert run(["dimension", "example:lesmis", "--method", "fit", "--json"]) == 0
    now = json.loads(capsys.readouterr().out)
    assert before.keys() <= now.keys()
    assert before["graph"].items() <= now["graph"].items()
    assert [now[key] for key in ("format", "dimension", "verdict")] == [
        before[key] for key in ("format", "dimension", "verdict")
    ]


def test_rows_of_the_fit_stay_beside_those_of_the_default_and_a_summary_counts_one_method(release, tmp_path):
    table = tmp_path / "survey.csv"
    netdim.survey("example:lesmis", table, method="fit", threads=1)
    pl.read_csv(table).select(pl.read_csv(release / "survey.csv").columns).write_csv(table)
    default, fit = (
        netdim.survey("example:lesmis", table, method=name, threads=1) for name in ("auto", "fit")
    )
    assert (default.computed, fit.computed) == (1, 0)
    assert [(len(each.rows), each.method) for each in (default, fit)] == [(1, "auto"), (1, "fit")]
    assert pl.read_csv(table)["method"].to_list() == ["fit", "auto"]
