import networkx as nx
import pytest

from netdim import estimate_dimension


@pytest.mark.parametrize("shape", [(2000,), (70, 70), (26, 26, 26)])
def test_a_torus_grows_with_its_dimension(shape):
    result = estimate_dimension(nx.grid_graph(shape, periodic=True), "growth")
    assert (result.dimension, result.verdict) == (len(shape), None)
    assert result.estimate == pytest.approx(len(shape), abs=0.1)


@pytest.mark.parametrize(
    "network",
    [
        nx.watts_strogatz_graph(5000, 4, 0.05, seed=0),
        nx.random_regular_graph(3, 5000, seed=0),
        nx.balanced_tree(2, 12),
        nx.empty_graph(1),
    ],
)
def test_a_small_world_has_no_growth_dimension(network):
    result = estimate_dimension(network, "growth")
    assert (result.verdict, result.dimension, result.estimate) == ("inconclusive", None, None)
    assert result.reason in " ".join(str(result).split())
