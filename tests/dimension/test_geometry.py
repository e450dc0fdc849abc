import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import netdim
from netdim import generate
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
    result = netdim.geometry_tests(generate.chung_lu(1000, beta=2.4, rng=0), rng=0)
    assert result.signed.p_value < 1e-6
    assert (result.uneven_degrees, result.clustered, result.geometric) == (True, False, False)
    assert result.explanation == "chance"
    assert result.weighted.statistic == pytest.approx(result.weighted.expected, rel=0.4)
    assert "no evidence" in str(result)


def test_both_tests_see_a_geometry():
    result = netdim.geometry_tests(generate.sphere(500, 3, beta=np.inf, rng=0), rng=0)
    assert (result.clustered, result.uneven_degrees) == (True, False)
    assert max(result.weighted.p_value, result.signed.p_value) <= 0.001


def test_null_graphs_are_calibrated_once(spy):
    calibrations, draws = spy(ensemble, "solve_scale"), spy(ensemble, "chung_lu_edges")
    netdim.geometry_tests(nx.gnm_random_graph(200, 800, seed=0), rng=0, threads=1)
    assert len(calibrations) == 1 < len(draws)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: generate.gravity(1000, 3, 12, temperature=0.3, beta=2.8, rng=0).graph,
        lambda: generate.bipartite(1000, 2, 12, rng=0).graph,
        lambda: generate.gravity(1500, 2, 200, temperature=0.3, rng=0).graph,
        lambda: generate.neighbours(30_000, 2, 12, rng=0).graph,
    ],
    ids=["hubs", "bipartite", "dense", "large"],
)
def test_position_explains_a_geometry(draw):
    result = netdim.geometry_tests(draw(), rng=0)
    assert (result.explanation, result.geometric, result.reason) == ("position", True, None)
    assert f"{result.rivals[0].beyond.nats:.3f} ± " in result.answer()


@pytest.mark.parametrize(
    ("network", "explanation"),
    [
        (nx.planted_partition_graph(25, 60, 0.17, 0.003, seed=0), "groups"),
        (nx.powerlaw_cluster_graph(1500, 8, 0.8, seed=0), "closure"),
    ],
)
def test_triangles_without_a_geometry_are_put_down_to_their_cause(network, explanation):
    result = netdim.geometry_tests(network, rng=0)
    assert (result.clustered, result.explanation, result.geometric) == (True, explanation, False)
    assert result.answer().startswith(explanation.capitalize())


def test_cliques_leave_it_open():
    rng = np.random.default_rng(0)
    network = nx.compose_all(
        nx.complete_graph(rng.choice(1000, 8, replace=False).tolist()) for _ in range(200)
    )
    result = netdim.geometry_tests(network, rng=0)
    assert (result.explanation, result.geometric) == ("unclear", None)
    assert "cliques" in result.answer()


@pytest.mark.parametrize(
    "network", [nx.empty_graph(3), nx.karate_club_graph(), nx.path_graph(500), nx.complete_graph(80)]
)
def test_it_says_why_nothing_can_be_hidden(network):
    result = netdim.geometry_tests(network, rng=0)
    assert (result.explanation, result.geometric, result.to_frame()["beyond"].null_count()) == (
        "unclear",
        None,
        3,
    )
    assert result.reason in result.answer()
    assert result.plot().axes[0].texts


def test_labels_that_tell_the_place_take_its_gain_and_others_do_not():
    drawn = generate.gravity(1000, 2, 14, temperature=0.3, rng=0)
    cells = (drawn.positions * 8).astype(int) @ [8, 1]
    telling, shuffled = (
        netdim.geometry_tests(drawn.graph, given=labels, rng=0)
        for labels in (cells, np.random.default_rng(0).permutation(cells))
    )
    assert telling.to_frame()["explanation"].to_list() == ["position", "groups", "closure", "given"]
    assert abs(shuffled.rivals[3].alone.nats) < 0.02
    assert telling.rivals[3].alone.nats > 1
    assert telling.rivals[0].beyond.nats < shuffled.rivals[0].beyond.nats
    assert shuffled.explanation == "position"


def test_given_labels_can_be_the_explanation_though_some_are_missing():
    network = nx.planted_partition_graph(10, 100, 0.06, 0.004, seed=0)
    result = netdim.geometry_tests(network, given={u: u // 100 for u in range(10, 1000)}, rng=0)
    assert result.explanation == "groups"
    assert result.answer().startswith("The given labels explain")
    assert "In no group for lack of a label: 10 nodes." in result.notes


def test_the_thread_count_changes_nothing():
    graph = generate.gravity(300, 2, 20, rng=0).graph
    assert netdim.geometry_tests(graph, rng=1, threads=1) == netdim.geometry_tests(graph, rng=1, threads=3)
