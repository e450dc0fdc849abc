import os
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import networkx as nx
import polars as pl
import psutil
import pytest

import netdim
from netdim.cli.app import run
from netdim.studies.jobs.checkpoint import Checkpoint
from netdim.studies.jobs.cluster import connected
from netdim.studies.survey.result import Survey
from netdim.studies.survey.row import ADDED_COLUMNS, COLUMNS, Job
from tests.studies import work
from tests.studies.clusters import free_port, process, real_cluster, wait_until


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with real_cluster(tmp_path_factory.mktemp("workers")) as client:
        yield client


def rings(folder, names):
    """Graphs that take no time, told apart by their size."""
    folder.mkdir(exist_ok=True)
    for size, name in enumerate(names, 5):
        netdim.write_graph(nx.cycle_graph(size), folder / f"{name}.edges")
    return folder


def sizes(table):
    return {Path(file).stem: nodes for file, nodes in pl.read_csv(table).select("file", "nodes").rows()}


def with_work(monkeypatch, function):
    monkeypatch.setattr("netdim.studies.survey.api.survey_one", function)


def test_a_cluster_gives_the_rows_of_a_local_run_and_of_one_call(cluster, tmp_path):
    folder = rings(tmp_path / "graphs", "ab")
    netdim.write_graph(netdim.generate.girg(400, 1, rng=0), folder / "girg.edges.gz")
    (folder / "bad.txt").write_text("junk")
    script = tmp_path / "unguarded.py"  # Spawned workers must not run it again.
    script.write_text(
        f"import netdim\nprint(netdim.survey({str(folder)!r}, 'local.csv', rng=3, threads=1).computed)"
    )
    local = subprocess.run(
        [sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=200
    )
    assert (local.stdout, local.stderr) == ("4\n", "")
    survey = netdim.survey(folder, tmp_path / "cluster.csv", scheduler=cluster.scheduler.address, rng=3)
    assert (tmp_path / "cluster.csv").read_text() == (tmp_path / "local.csv").read_text()
    alone, row = netdim.estimate_dimension(folder / "girg.edges.gz", rng=3), survey.rows[-1]
    names = "dimension", "estimate", "estimate_error", "verdict", "temperature"
    assert [row[name] for name in names] == [getattr(alone, name) for name in names]
    assert list(survey.errors) == [str(folder / "bad.txt")]
    assert len(survey.plot().axes) == 3


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_a_second_run_does_what_is_missing_or_changed(cluster, tmp_path, monkeypatch, suffix):
    folder = rings(tmp_path / "graphs", "abc")
    table = folder / f"results{suffix}"

    def computed(paths=folder, **options):
        return netdim.survey(paths, table, scheduler=cluster, **options).computed

    assert (computed(), computed()) == (3, 0)
    monkeypatch.chdir(folder)
    (tmp_path / "link").symlink_to(folder)
    assert computed(["./a.edges", "*.edges", tmp_path / "link"]) == 0
    changed, before = folder / "b.edges", (folder / "b.edges").stat()
    changed.write_text(changed.read_text().replace("4 5", "1 5"))
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    netdim.write_graph(nx.path_graph(3), folder / "d.edges")
    assert computed() == 2
    assert (computed("a.edges", rng=1), computed(rng=1), computed(rng=1, largest_component=True)) == (1, 3, 4)
    assert len((pl.read_csv if suffix == ".csv" else pl.read_parquet)(table)) == 4


def test_rows_of_another_model_are_kept_and_neither_reused_nor_counted(cluster, tmp_path):
    folder, table = rings(tmp_path / "graphs", "ab"), tmp_path / "results.csv"
    first = netdim.survey(folder, table, scheduler=cluster)
    other = pl.read_csv(table).with_columns(model=pl.lit("other"), dimension=9, estimate=9.25)
    other.write_csv(table)
    again = netdim.survey(folder, table, scheduler=cluster)
    assert (again.computed, again.rows, again.answer()) == (2, first.rows, first.answer())
    assert "2 other rows" in str(again)
    assert pl.read_csv(table)["model"].to_list() == ["other", first.model] * 2
    assert pl.read_csv(table).filter(model="other").rows() == other.rows()
    assert netdim.survey(folder, table, scheduler=cluster).computed == 0


def test_rows_of_the_fit_stay_beside_those_of_the_default(cluster, tmp_path):
    folder, table = rings(tmp_path / "graphs", "a"), tmp_path / "results.csv"
    surveys = [
        netdim.survey(folder, table, method=name, scheduler=cluster) for name in ("fit", "auto", "fit")
    ]
    assert [(len(each.rows), each.method, each.computed) for each in surveys] == [
        (1, "fit", 1),
        (1, "auto", 1),
        (1, "fit", 0),
    ]
    assert pl.read_csv(table)["method"].to_list() == ["fit", "auto"]


def test_a_cluster_with_another_model_is_refused(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "run", lambda *_: {"worker": "sha256:other"})
    with pytest.raises(netdim.InputError, match="the cluster has other methods or models"):
        netdim.survey(rings(tmp_path, "a"), scheduler=cluster)


def test_the_users_own_columns_and_other_tables_are_kept(cluster, tmp_path):
    folder, table = rings(tmp_path / "graphs", "ab"), tmp_path / "results.csv"
    netdim.survey(folder / "a.edges", table, scheduler=cluster)
    pl.read_csv(table).with_columns(field=pl.lit("007")).write_csv(
        table, include_bom=True, line_terminator="\r\n"
    )
    netdim.survey(folder, table, scheduler=cluster, rng=1)
    assert pl.read_csv(table, infer_schema=False)["field"].to_list() == ["007", None]
    table.write_text("my,data\n1,2\n")
    with pytest.raises(netdim.InputError, match="not a table of this command"):
        netdim.survey(folder, table, scheduler=cluster)
    assert table.read_text() == "my,data\n1,2\n"


def test_the_exit_status_says_whether_a_file_failed(cluster, tmp_path, capsys):
    folder = rings(tmp_path / "graphs", "a")
    line = [
        "survey",
        str(folder),
        "-o",
        str(tmp_path / "results.csv"),
        "--scheduler",
        cluster.scheduler.address,
    ]
    assert run(line) == 0
    assert run([*line, str(tmp_path / "missing.txt")]) == 1
    assert "1 failed" in capsys.readouterr().out
    assert sizes(tmp_path / "results.csv") == {"a": 5, "missing": None}


def test_a_killed_worker_loses_nothing_and_a_deadly_graph_becomes_an_error(cluster, tmp_path, monkeypatch):
    with_work(monkeypatch, work.dying)
    names = ["a", "deadly", "e", "once", "x", "y"]
    survey = netdim.survey(rings(tmp_path / "graphs", names), tmp_path / "results.csv", scheduler=cluster)
    assert sizes(tmp_path / "results.csv") == dict(zip(names, [5, None, 7, 8, 9, 10], strict=True))
    (error,) = survey.errors.values()
    assert "kept killing its worker" in error


def test_a_killed_client_resumes_with_no_row_lost_or_doubled(cluster, tmp_path):
    names, table = [f"{number:03}" for number in range(150)], tmp_path / "results.csv"
    folder = rings(tmp_path / "graphs", names)
    with process("-m", "netdim", "survey", folder, "-o", table, "--scheduler", cluster.scheduler.address):
        wait_until(table.exists)
    saved = len(sizes(table))
    assert 0 < saved < 150
    assert netdim.survey(folder, table, scheduler=cluster).computed == 150 - saved
    assert pl.read_csv(table)["nodes"].to_list() == list(range(5, 155))


def test_a_file_that_workers_cannot_see_stops_the_survey(cluster, tmp_path, monkeypatch):
    with_work(monkeypatch, work.blind)
    with pytest.raises(netdim.InputError, match=r"a\.edges: a worker cannot see it"):
        netdim.survey(rings(tmp_path, "a"), scheduler=cluster)


def test_an_unreachable_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("netdim.studies.jobs.cluster._CONNECT_SECONDS", 0.5)
    with pytest.raises(netdim.InputError, match=r"no Dask scheduler answers at 127\.0\.0\.1"):
        netdim.survey(rings(tmp_path, "a"), scheduler=f"127.0.0.1:{free_port()}")


def test_a_scheduler_that_dies_is_an_error_and_no_hang(tmp_path):
    with real_cluster(tmp_path, workers=0) as client:
        threading.Timer(1, psutil.Process(client.run_on_scheduler(os.getpid)).kill).start()
        with pytest.raises(netdim.InputError, match="the scheduler was lost"):
            netdim.survey(rings(tmp_path, "a"), scheduler=client.scheduler.address)


def test_our_own_cluster_listens_on_loopback_only():
    def listening():
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        return {
            link.laddr for member in family for link in member.net_connections() if link.status == "LISTEN"
        }

    before = listening()
    with connected(None, 1):
        assert {address.ip for address in listening() - before} == {"127.0.0.1"}


def test_a_comparison_on_a_cluster_equals_a_local_one(cluster):
    call = partial(
        netdim.compare, "example:karate", ["geometric", "lid-rwpq"], 4, repeats=2, holdout=0.1, rng=0
    )
    assert [entry.scores for entry in call(scheduler=cluster).entries] == [
        entry.scores for entry in call().entries
    ]


def test_a_failure_does_not_cost_a_result_that_still_holds(cluster, tmp_path):
    folder, table = rings(tmp_path / "graphs", "ab"), tmp_path / "results.csv"
    netdim.survey(folder, table, scheduler=cluster)
    saved = table.read_text()
    assert len(netdim.survey(folder, table, scheduler=cluster, member="typo").errors) == 2
    assert table.read_text() == saved
    (folder / "a.edges").write_text("junk")
    netdim.survey(folder, table, scheduler=cluster)
    assert sizes(table) == {"a": None, "b": 6}


def test_a_file_that_vanishes_or_has_an_odd_name_stops_nothing(cluster, tmp_path, monkeypatch):
    folder, table = rings(tmp_path / "graphs", ["=a", os.fsdecode(b"caf\xe9")]), tmp_path / "results.csv"
    assert [netdim.survey(folder, table, scheduler=cluster).computed for _ in range(2)] == [2, 0]
    with_work(monkeypatch, work.vanishing)
    assert set(netdim.survey(folder, scheduler=cluster).errors.values()) == {
        "it was changed or removed during the survey"
    }


def test_a_table_of_the_first_format_resumes_with_the_users_cells_as_they_were(tmp_path):
    header = (
        "file,nodes,edges,clustering,dimension,interval_low,interval_high,verdict,ceiling,temperature,"
        "band_estimate,error,cleaning,settings,input,version,mine"
    )
    rows = ["," * 16 + cell for cell in ("-1.5E-05", "=A1")]
    (tmp_path / "results.csv").write_text("\n".join([header, *rows]))
    with Checkpoint(tmp_path / "results.csv", COLUMNS, ["file"], optional=ADDED_COLUMNS) as checkpoint:
        checkpoint.add({"file": "=x"})
    expected = [",".join([header, *ADDED_COLUMNS]), *(f"{row},,,,,," for row in rows), "'=x" + "," * 22]
    assert (tmp_path / "results.csv").read_text().splitlines() == expected


def test_a_password_stays_out_of_the_table():
    assert (
        Job("https://me:secret@127.0.0.1/a@b?id=1", None, None, False, 0, "auto").name
        == "https://127.0.0.1/a@b#8d8d15c5"
    )


def test_our_own_cluster_leaves_the_environment_as_it_was(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    for name in ("MKL_NUM_THREADS", "PYTHONHASHSEED"):
        monkeypatch.delenv(name, raising=False)
    before = dict(os.environ)
    with connected(None, 1) as client:
        assert client.submit(os.getenv, "MKL_NUM_THREADS").result() == "1"
    assert dict(os.environ) == before


def test_the_summary_has_the_mean_estimate_and_the_plot_each_estimate():
    found = dict.fromkeys(COLUMNS) | {"nodes": 99, "dimension": 2, "verdict": "geometric"}
    rows = [found | {"file": str(value), "estimate": value} for value in (1.8, 2.4, None)]
    survey = Survey(tuple(rows), 3, ())
    assert "Mean estimate: 2.10 ± 0.30." in survey.answer()
    assert survey.to_dict()["mean_estimate_error"] == pytest.approx(0.3)
    points = [point for dots in survey.plot().axes[2].collections for point in dots.get_offsets()]
    assert [height for _, height in points] == [1.8, 2.4, 2]
    assert Survey((), 0, ()).to_dict()["mean_estimate"] is None


def test_the_plot_names_few_networks_in_counting_order_and_counts_many():
    def surveyed(count):
        found = {"nodes": 99, "dimension": 3, "interval_low": 2, "verdict": "geometric", "method": "auto"}
        names = sorted(f"/data/a_very_long_name_of_$one$_network_{year}.txt" for year in range(8, 8 + count))
        return Survey(tuple(dict.fromkeys(COLUMNS) | found | {"file": name} for name in names), count, ())

    labels = [label.get_text() for label in surveyed(3).plot().axes[0].get_yticklabels()]
    assert [label.split("_")[-1] for label in labels] == ["8 (99)", "9 (99)", "10 (99)"]
    assert surveyed(101).plot().axes[0].get_ylabel() == "networks"
    assert surveyed(3).plot().get_suptitle().startswith("3 networks")
    assert surveyed(3).plot(title=False).get_suptitle() == ""
