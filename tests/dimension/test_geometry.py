import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import netdim
from netdim.dimension.geometry import triangles
from netdim.dimension.shared import ensemble
from tests.naive import cycles as naive
from tests.support import from_networkx, graphs, to_networkx


@given(graphs(16))
def test_statistics_follow_their_definitions(graph):
    network = to_networkx(graph)
    assert triangles.weighted_triangles(graph.adjacency) == pytest.approx(naive.weighted_triangles(network))
    assert triangles.signed_triangles(graph) == pytest.approx(naive.signed_triangles(network), abs=1e-9)


@pytest.mark.parametrize("density", [0.05, 0.2, 0.5, 0.8])
def test_signed_p_values_are_even_under_the_null_model(density):
    drawn = (from_networkx(nx.gnp_random_graph(70, density, seed=seed)) for seed in range(300))
    p_values = np.array([triangles.signed_test(graph).p_value for graph in drawn])
    assert [(p_values < level).mean() for level in (0.05, 0.5)] == pytest.approx(
        [0.05, 0.5], rel=0.25, abs=0.04
    )


def test_uneven_degrees_fool_the_signed_test_and_not_the_answer():
    result = netdim.geometry_tests(netdim.generate.chung_lu(1000, beta=2.4, rng=0), rng=0)
    assert result.signed.p_value < 1e-6
    assert (result.uneven_degrees, result.clustered, result.geometric) == (True, False, False)
    assert result.explanation == "chance"
    assert result.weighted.statistic == pytest.approx(result.weighted.expected, rel=0.4)
    assert "no evidence" in str(result)


def test_both_tests_see_a_geometry():
    result = netdim.geometry_tests(netdim.generate.sphere(500, 3, beta=np.inf, rng=0), rng=0)
    assert (result.clustered, result.uneven_degrees) == (True, False)
    assert max(result.weighted.p_value, result.signed.p_value) <= 0.001


def test_null_graphs_are_calibrated_once(spy):
    calibrations, draws = spy(ensemble, "solve_scale"), spy(ensemble, "chung_lu_edges")
    netdim.geometry_tests(nx.gnm_random_graph(200, 800, seed=0), rng=0, threads=1)
    assert len(calibrations) == 1 < len(draws)
