import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import special, stats

import netdim
from netdim.measures.components import find_components
from netdim.measures.degrees import fit_tail, hurwitz_zeta
from netdim.measures.ties import largest_component
from netdim.measures.triangles import node_triangles
from tests.support import from_networkx, graphs, to_networkx


@given(graphs())
def test_triangles_match_networkx(graph):
    assert node_triangles(graph.adjacency).tolist() == list(nx.triangles(to_networkx(graph)).values())


@given(graphs())
def test_components_match_networkx(graph):
    labels = find_components(graph.adjacency).labels
    expected = list(nx.connected_components(to_networkx(graph)))
    assert [set(np.flatnonzero(labels == label)) for label in range(labels.max() + 1)] == expected
    assert set(largest_component(graph).ids) == max(expected, key=len)


@given(graphs())
def test_summary_matches_networkx(graph):
    network, summary = to_networkx(graph), netdim.info(graph)
    assert summary.clustering == pytest.approx(nx.average_clustering(network))
    assert summary.isolated_nodes == nx.number_of_isolates(network)
    if len(set(graph.degrees) - {0}) > 1:
        assert summary.assortativity == pytest.approx(nx.degree_assortativity_coefficient(network), abs=1e-9)
    else:
        assert summary.assortativity is None
    assert "nan" not in str(summary)


@pytest.mark.parametrize("exponent", [2.1, 2.5, 3.2])
def test_tail_exponent_is_found_above_a_body_of_another_shape(exponent):
    rng = np.random.default_rng(0)
    tail = stats.zipf(exponent).rvs(400_000, random_state=rng)
    degrees = np.concatenate([tail[tail >= 4], rng.integers(0, 4, 5000)])
    assert fit_tail(degrees).exponent == pytest.approx(exponent, abs=0.08)


def test_a_star_has_no_tail_and_no_triangles():
    summary = netdim.info(from_networkx(nx.star_graph(50)))
    assert (summary.tail, summary.clustering, summary.assortativity) == (None, 0, pytest.approx(-1))


@pytest.mark.parametrize("exponent", [1.01, 2.5, 9, 30])
def test_the_zeta_function_is_scipys(exponent):
    starts = np.geomspace(1, 10**7, 50).astype(int)
    assert np.allclose(
        hurwitz_zeta(np.float64(exponent), starts) / special.zeta(exponent, starts), 1, 1e-14, 0
    )
