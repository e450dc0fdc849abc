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
