import inspect
import re
import shlex
import shutil
from pathlib import Path

import networkx as nx
import pytest
import typer.main

import netdim
from netdim.cli.app import application, run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture
def files(tmp_path, monkeypatch):
    """What the examples call theirs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("POLARS_MAX_THREADS", "2")
    (tmp_path / "networks").mkdir()
    network = nx.karate_club_graph()
    for name in ("network.txt", "networks/a.txt"):
        netdim.write_graph(network, name)
    (tmp_path / "labels.csv").write_text("".join(f"{node},{club}\n" for node, club in network.nodes("club")))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(python|sh)", page.read_text())],
    ids=lambda page: page.name,
)
def test_examples_run_and_print_what_the_page_shows(page, files, capsys, request):
    text, scope, printed = page.read_text(), {}, ""
    if any("openflights_usa" in block for block in re.findall(r"```.*?```", text, re.DOTALL)):
        shutil.copy(request.getfixturevalue("data") / "files/openflights_usa.graphml.gz", ".")
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if kind == "python":
            assert "assert " in block
            exec(block, scope)
        elif kind == "sh":
            lines = re.findall(r"^(?:uv run )?netdim (.*)", block, re.MULTILINE)
            assert [run(shlex.split(line)) for line in lines] == [0] * len(lines)
            printed = " ".join(capsys.readouterr().out.split())
        elif kind == "text":
            for piece in re.split("[…\n]", block):
                assert " ".join(piece.split()) in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_reference_has_every_option_and_public_name():
    text = (ROOT / "docs/reference.md").read_text()
    shared = text.partition("## Commands")[0]
    linked = {"generate": (ROOT / "docs/generating.md").read_text()}
    for name, command in typer.main.get_command(application()).commands.items():
        (row,) = re.findall(rf"^\| \[?`{name} .*", text, re.MULTILINE)
        row += linked.get(name, "")
        options = [
            [*option.opts, *option.secondary_opts] for option in command.params if option.opts[0][0] == "-"
        ]
        assert [
            names for names in options if not any(re.search(f"`{name}[` ]", shared + row) for name in names)
        ] == []
    assert [name for name in netdim.__all__ if not re.search(f"`{name}[`(]", text)] == []


@pytest.mark.parametrize(
    "module", [netdim, netdim.theory, netdim.generate], ids=lambda module: module.__name__
)
def test_public_functions_document_every_parameter(module):
    functions = filter(inspect.isfunction, (getattr(module, name) for name in module.__all__))
    assert [
        f"{function.__name__}({name})"
        for function in functions
        for name in inspect.signature(function).parameters
        if not re.search(rf"`{name}`|\b{name}[:,]", function.__doc__)
    ] == []
