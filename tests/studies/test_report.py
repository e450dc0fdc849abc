import html
import shlex
from dataclasses import replace

import networkx as nx
import pytest

import netdim
from netdim.cli.app import run
from tests.browser import visit

NAMES = ["<script>alert(1)</script>", "$x^$", "=1+1", "{{ 7*7 }}", "\U00020001", "w" * 200]


def named(first):
    """A graph whose node of highest NC-LID has this name."""
    network = nx.karate_club_graph()
    top = [row["node"] for row in netdim.nc_lid(network).top(len(NAMES))]
    return nx.relabel_nodes(network, dict(zip(top, dict.fromkeys([first, *NAMES]), strict=True)))


@pytest.mark.parametrize(
    ("verdict", "make", "pictures"),
    [
        ("fits", lambda: netdim.generate.girg(600, 1, rng=0), 5),
        ("spatial", lambda: nx.grid_2d_graph(50, 50), 6),
        ("hierarchical", lambda: nx.transitive_closure_dag(nx.balanced_tree(3, 5, nx.DiGraph)), 5),
        ("no-geometry", lambda: nx.gnm_random_graph(1000, 4000, seed=0), 5),
        ("inconclusive", lambda: nx.empty_graph(3), 3),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_verdict_has_a_quiet_page_that_fits_a_phone(browser, tmp_path, verdict, make, pictures):
    report = netdim.report(make(), tmp_path / "page.html", rng=0)
    assert report.dimension.verdict == verdict
    for width in (1280, 360):
        with visit(browser, tmp_path / "page.html", width) as page:
            assert page.locator("p").first.inner_text() == report.dimension.answer()
            has_map = page.locator("img").first.get_attribute("alt") == "A map of the network"
            assert has_map == (verdict != "inconclusive")
            assert page.locator("#others summary").all_inner_texts() == ["The fit of a GIRG", "The band test"]
            assert page.locator("img:visible").count() == pictures


def test_names_stay_text_on_the_page(browser, tmp_path):
    network = named(NAMES[0])
    netdim.report(
        network, tmp_path / "page.html", embedding=netdim.embed(network, dimensions=4), title="</title><b>"
    )
    with visit(browser, tmp_path / "page.html", 360) as page:
        assert page.locator("#top td:first-child").all_inner_texts()[: len(NAMES)] == NAMES
        assert (page.locator("script, b").count(), page.title()) == (0, "</title><b> · netdim")
        assert "Reconstruction F1" in page.inner_text("body")


def test_a_name_stays_text_in_a_plot(tmp_path):
    (label,) = netdim.nc_lid(named("$x^$")).plot(tmp_path / "plot.png").axes[1].texts
    assert (label.get_text(), label.get_parse_math()) == ("$x^$", False)
    assert not netdim.nc_lid(named("\U00020001")).plot().axes[1].texts


def test_the_command_on_the_page_repeats_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my net.txt").write_text("a;b\nb;c\nc;a\nx;y\n")
    assert (
        run(
            shlex.split("report 'my net.txt' -o first.html --no-header --largest-component --no-lid --seed 4")
        )
        == 0
    )
    page = (tmp_path / "first.html").read_text()
    assert run(shlex.split(html.unescape(page.split("<pre>")[1].split("</pre>")[0]))[1:]) == 0
    assert (tmp_path / "report.html").read_text() == page


def test_results_display_in_a_notebook():
    network = named(NAMES[0])
    shown = netdim.nc_lid(network)._repr_html_()
    assert "<script>" not in shown
    assert "&lt;script&gt;" in shown
    assert "<img" in shown
    assert "<img" in netdim.embed(network)._repr_html_()
    assert "<img" not in netdim.info(network)._repr_html_()
    assert netdim.report(network)._repr_html_().startswith("<iframe sandbox")
    assert netdim.nc_lid(network).plot()._repr_png_().startswith(b"\x89PNG")


def test_a_blend_of_two_dimensions_is_called_one():
    parts = [netdim.generate.neighbours(1500, d, space="box", rng=0).graph.to_networkx() for d in (2, 5)]
    report = netdim.report(nx.disjoint_union_all(parts), map=False, rng=0)
    assert "Its parts differ" in report.to_html()
    assert "They read from" not in report.to_html()
    unnoticed = replace(report, dimension=replace(report.dimension, parts=()))
    assert "They read from 2 to" in unnoticed.to_html()
