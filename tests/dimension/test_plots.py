import networkx as nx
import pytest

import netdim


def test_the_band_plot_has_a_circle_for_each_band_and_a_labelled_line_for_each_dimension(tmp_path):
    result = netdim.estimate_dimension("example:lesmis", "bands", weights="degree")
    (axes,) = result.plot(tmp_path / "bands.SVG").axes
    drawn = [[band.weight, band.clustering] for band in result.bands if band.clustering]
    assert axes.collections[0].get_offsets().tolist() == drawn
    dashed = [line.get_ydata()[0] for line in axes.lines if line.get_linestyle() == "--"]
    assert dashed[:3] == pytest.approx([0.75, 0.75**2, 0.75**3])
    assert [text.get_text() for text in axes.texts][:3] == ["d = 1", "d = 2", "d = 3"]
    assert [path.name for path in tmp_path.iterdir()] == ["bands.SVG"]


def test_an_inconclusive_plot_gives_the_reason():
    (axes,) = netdim.estimate_dimension("example:karate", "bands", weights=[1] * 34).plot().axes
    assert "In no band" in axes.texts[-1].get_text()


def test_the_fit_plot_puts_the_graph_among_its_surrogates():
    result = netdim.estimate_dimension("example:lesmis", "fit", rng=0)
    dots, *_, star = result.plot().axes[0].collections
    assert len(dots.get_offsets()) > 0.9 * len(result.model.surrogates)
    assert star.get_offsets()[0, 0] == result.model.comparisons[0].graph


@pytest.mark.parametrize("method", ["fit", "growth"])
@pytest.mark.parametrize(
    "network", [nx.empty_graph(1), nx.grid_graph((30, 30)), nx.gnm_random_graph(500, 3000, seed=0)]
)
def test_a_result_without_a_model_shows_its_balls(tmp_path, network, method):
    result = netdim.estimate_dimension(network, method, rng=0)
    drawn = result.plot(tmp_path / "plot.png").axes[0].lines[0].get_ydata()
    assert tuple(drawn) == getattr(result, "growth", result).ball_sizes
