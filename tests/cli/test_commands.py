import gzip
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("command", ["", "dimension"])
def test_help_loads_no_heavy_library(command):
    call = [sys.executable, "-X", "importtime", "-m", "netdim", *command.split(), "--help"]
    result = subprocess.run(call, capture_output=True, text=True, check=True, timeout=60)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "polars", "scipy", "matplotlib", "networkx"}


def test_standard_input_may_be_compressed():
    call = [sys.executable, "-m", "netdim", "info", "-"]
    result = subprocess.run(
        call, input=gzip.compress(b"1 2\n2 3\n"), capture_output=True, check=True, timeout=120
    )
    assert result.stdout.split()[:4] == [b"Nodes", b"3", b"Edges", b"2"]


@pytest.mark.parametrize(
    ("name", "nodes", "edges"), [("karate", 34, 78), ("lesmis", 77, 254), ("florentine", 15, 20)]
)
def test_info_as_json(netdim, name, nodes, edges):
    document = netdim(f"info example:{name} --json --seed 3").json
    assert (document["format"], document["settings"]["seed"]) == (1, 3)
    assert (document["graph"]["nodes"], document["graph"]["edges"], document["components"]) == (
        nodes,
        edges,
        1,
    )


def test_bands_as_json_with_a_plot(netdim, tmp_path):
    result = netdim("dimension example:lesmis --method bands --test 1 --json --plot bands.png")
    assert {"version", "interval", "verdict", "temperature", "ceiling", "estimate"} < result.json.keys()
    assert result.json["bands"][0].keys() == {"weight", "size", "support", "clustering"}
    assert (result.json["method"], result.json["settings"]["band_ratio"]) == ("bands", 1.15)
    assert (tmp_path / "bands.png").read_bytes().startswith(b"\x89PNG")
    assert "Read 77 nodes and 254 edges" in result.err


def test_inconclusive_is_a_result_and_quiet_is_quiet(netdim):
    result = netdim("dimension example:karate --method bands --weights degree --quiet")
    assert (result.status, result.err) == (0, "")
    assert "inconclusive" in result.out


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("info absent.txt", 1, "absent.txt: no such file"),
        ("info example:nope", 1, "example:karate"),
        ("info", 2, "GRAPH"),
        ("info example:karate --threads 0", 2, "--threads"),
        ("info example:karate --format nope", 2, "edgelist"),
        ("dimension example:karate --method nope", 2, "bands"),
        ("dimension example:karate --method bands --test 2 --band-ratio 1.33", 2, "2/√3"),
        ("dimension example:karate --plot bands.txt", 2, ".png"),
        ("dimension example:karate --plot absent/bands.png", 1, "folder"),
    ],
)
def test_a_mistake_gets_one_line_and_its_status(netdim, line, status, message):
    result = netdim(line)
    assert (result.status, result.out) == (status, "")
    assert message in result.err.splitlines()[-1]
    assert len(result.err.splitlines()) <= 2


def test_ctrl_c_exits_with_130(netdim, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("netdim.io.api.read", interrupt)
    assert netdim("info example:karate").status == 130


def test_the_default_leads_with_what_can_be_quoted(netdim):
    netdim("generate neighbours --nodes 2000 --dimension 3 --space box -o g.txt")
    document, text = netdim("dimension g.txt --json").json, netdim("dimension g.txt").out
    assert (document["method"], document["dimension"], document["ceiling"]) == ("auto", 3, None)
    assert text.startswith("About 3 dimensions (90%: ")
    assert "Most like neighbours" in " ".join(text.split())
    assert "Band" not in text


def test_the_fit_leads_with_its_answer(netdim):
    document = netdim("dimension example:lesmis --method fit --json").json
    assert (document["method"], document["verdict"], document["interval"][0]) == ("fit", "approximate", 1)
    assert 0 <= document["temperature"] < 1
    text = netdim("dimension example:lesmis --method fit").out
    assert text.startswith("No GIRG fits this network")
    assert f"Band test      {document['band_estimate']:.2f}" in text


def test_convert_keeps_the_graph_and_spares_its_input(netdim, tmp_path):
    (tmp_path / "in.txt").write_text("b a\na b\n")
    (tmp_path / "nodes.csv").write_text("id\nc\n")
    result = netdim("convert in.txt --node-list nodes.csv -o out.graphml")
    assert "1 reverse edge merged" in result.err
    assert netdim("info out.graphml --json").json["isolated_nodes"] == 1
    assert netdim("convert in.txt -o ./in.txt").status == 2
    assert (tmp_path / "in.txt").read_text() == "b a\na b\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no device that is always full")
@pytest.mark.parametrize("line", ["info example:karate", "--help"])
def test_a_full_disk_on_standard_output_gets_one_line(line):
    with Path("/dev/full").open("w") as full:
        call = [sys.executable, "-m", "netdim", *line.split()]
        result = subprocess.run(call, stdout=full, stderr=subprocess.PIPE, text=True, timeout=120)
    assert (result.returncode, result.stderr.splitlines()[-1]) == (
        1,
        "netdim: standard output: no space left on device.",
    )
    assert "Traceback" not in result.stderr


def test_an_unexpected_end_of_file_is_not_taken_for_ctrl_c(netdim, monkeypatch):
    monkeypatch.setattr("netdim.io.api.read", lambda *arguments: pickle.loads(b""))
    with pytest.raises(EOFError):
        netdim("info example:karate")


@pytest.mark.parametrize("closed", [["stdout"], ["stdout", "stderr"]], ids=str)
def test_a_closed_pipe_costs_no_file(closed, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    call = [
        sys.executable,
        "-u",
        "-m",
        "netdim",
        "map",
        "example:karate",
        "--dimension",
        "2",
        "--plot",
        "x.html",
    ]
    streams = {"stderr": subprocess.PIPE} | dict.fromkeys(closed, writer)
    result = subprocess.run(call, cwd=tmp_path, timeout=600, **streams)
    os.close(writer)
    assert (result.returncode, (tmp_path / "x.html").exists()) == (0, True)
    assert b"Traceback" not in (result.stderr or b"")
