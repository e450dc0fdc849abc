import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netdim import estimate_dimension
from netdim.measures.components import find_components
from netdim.measures.search import ball_sizes
from tests.support import graphs, to_networkx


@given(graphs(), st.integers(1, 35))
def test_ball_sizes_match_networkx(graph, most):
    sizes = ball_sizes(graph.adjacency, np.arange(graph.node_count), most, 6)
    for centre, row in enumerate(sizes):
        distances = nx.single_source_shortest_path_length(to_networkx(graph), centre).values()
        expected = [sum(distance <= radius for distance in distances) for radius in range(7)]
        assert row.tolist() == [size if size <= most else 0 for size in expected]


@given(graphs())
def test_bipartite_graphs_and_forests_match_networkx(graph):
    components, network = find_components(graph.adjacency), to_networkx(graph)
    assert (components.bipartite, components.forest) == (nx.is_bipartite(network), nx.is_forest(network))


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
    assert result.reason in str(result)
