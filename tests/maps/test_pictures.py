import networkx as nx
import numpy as np
import pytest

from netdim import generate, network_map
from netdim.base.colours import colouring
from netdim.kernels.parallel import thread_count
from netdim.maps.projection import on_paper
from netdim.placement.components import place
from netdim.placement.model import Placement
from tests.browser import visit

HOSTILE = ["<script>alert(1)</script>", "</script><img src=x onerror=alert(1)>", "$\\frac$ &amp; <b>%{x}</b>"]


@pytest.mark.parametrize(
    ("values", "is_scale"),
    [
        (["0", "1", "2", None] * 10, False),
        (["a", "1", "2", ""] * 10, False),
        ([-1, 10115, 80331, float("nan")] * 10, False),
        ([1990 + 2 * index for index in range(20)] * 2, True),
        (["0,5", "1,25", "2", ""] * 10, True),
        (["0.5", "1.5", "2", "inf"] * 10, True),
        (list(range(40)), True),
        ([f"g{index % 30}" for index in range(40)], False),
    ],
)
def test_classes_get_a_legend_and_quantities_a_scale(values, is_scale):
    colours = colouring("title", values)
    assert (colours.values is not None) == is_scale
    assert colours.shades().shape == (40, 3)
    assert colours.shades().any(axis=1).all()


def test_a_sphere_is_cut_open_where_it_is_empty_and_keeps_its_areas():
    rng = np.random.default_rng(0)
    points = rng.standard_normal((20_000, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    drawn = on_paper(Placement(points, np.ones(len(points)), True), np.array([[0], [1]]))
    radius = np.ptp(drawn.outline[:, 1]) / 4
    area = abs(np.trapezoid(drawn.outline[:, 0], drawn.outline[:, 1]))
    for centre in ([0, 0], [2 * radius, 0.7 * radius]):
        inside = (np.linalg.norm(drawn.points - centre, axis=1) < radius).mean()
        assert inside == pytest.approx(np.pi * radius**2 / area, rel=0.06)
    half = np.flatnonzero(points[:, 0] > 0.2)
    assert on_paper(
        Placement(points[half], np.ones(len(half)), True), rng.integers(len(half), size=(2, 500))
    ).whole_edges.all()


@pytest.mark.parametrize(
    ("dimension", "color", "suffix"), [(1, "degree", ".pdf"), (2, "club", ".svg"), (4, "lid", ".png")]
)
def test_a_picture_is_flat_and_names_the_largest_as_text(dimension, color, suffix, tmp_path):
    network = nx.relabel_nodes(nx.karate_club_graph(), {33: HOSTILE[2], 0: "東京"})
    nx.set_node_attributes(network, {1: "$\\oops$", 2: "_大阪"}, "club")
    found = network_map(network, dimension, color=color, rng=0)
    axes = found.plot(tmp_path / f"map{suffix}").axes[0]
    assert found.drawing.sheet.points.shape == (34, 2)
    assert axes.texts[0].get_text() == f"{HOSTILE[2][:23]}…"
    assert (tmp_path / f"map{suffix}").stat().st_size > 5000


@pytest.mark.parametrize("renderer", ["SVG", "WebGL"])
def test_the_page_zooms_and_names_a_node_as_text(browser, renderer, tmp_path, monkeypatch):
    monkeypatch.setattr("netdim.maps.page._MOST_SVG_NODES", 1000 * (renderer == "SVG"))
    network = generate.gravity(150, 2, space="box", beta=2.5, rng=0).graph.to_networkx()
    hubs = sorted(network, key=network.degree)[-3:]
    network = nx.relabel_nodes(network, dict(zip(hubs, HOSTILE, strict=True)))
    found = network_map(network, 2, color=dict.fromkeys(HOSTILE, "<i>hub</i>"), rng=0)
    found.plot(tmp_path / "map.html")
    with visit(browser, tmp_path / "map.html", 1000) as page:
        page.wait_for_selector(".nsewdrag")
        to_screen = """([x, y]) => {
            const {xaxis, yaxis} = map._fullLayout, box = map.getBoundingClientRect();
            return [box.left + xaxis._offset + xaxis.l2p(x), box.top + yaxis._offset + yaxis.l2p(y)];
        }"""
        for name in HOSTILE:
            page.mouse.move(
                *page.evaluate(to_screen, found.drawing.sheet.points[found.graph.indices[name]].tolist())
            )
            hover = "name => document.querySelector('.hovertext')?.textContent.includes(name + 'degree')"
            page.wait_for_function(hover, arg=name)
            assert page.locator(".hovertext").text_content().endswith("value: <i>hub</i>")
            page.wait_for_timeout(100)  # plotly heeds the mouse only so often.
        before = page.evaluate("map._fullLayout.xaxis.range")
        page.mouse.wheel(0, -300)
        page.wait_for_function(
            "width => map.layout.xaxis.range[1] - map.layout.xaxis.range[0] < width",
            arg=0.95 * np.ptp(before),
        )
        assert page.locator("img").count() == 0


@pytest.mark.filterwarnings("error")
def test_a_letter_that_the_default_font_lacks_comes_from_another(tmp_path):
    network = nx.relabel_nodes(nx.karate_club_graph(), {33: "\U0001d49c"})  # matplotlib's own STIX has it.
    (label, *_) = network_map(network, 2, rng=0).plot(tmp_path / "map.png").axes[0].texts
    assert (label.get_text(), len(label.get_fontfamily())) == ("\U0001d49c", 2)


def test_the_flat_picture_of_a_deeper_map_keeps_to_its_threads(monkeypatch):
    found, seen = network_map("example:lesmis", 3, rng=0, threads=5), []
    monkeypatch.setattr("netdim.maps.result.place", lambda *task: seen.append(thread_count()) or place(*task))
    assert found.drawing.sheet.points.shape == (77, 2)
    assert seen == [5]
