from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import netdim
from benchmarks.maps import connected, scores
from netdim import Graph, InputError, generate, network_map
from tests.support import graphs

PLACES = np.random.default_rng(0).random((400, 2))


def reweighted(graph, weights):
    return Graph.from_edges(graph.ids, *graph.edges(), weights)


def test_a_complete_matrix_is_mapped_and_shown_by_its_strong_ties():
    found = network_map(np.exp(-10 * cdist(PLACES, PLACES)), 2, rng=0)
    assert (found.weighted, found.torn, found.space) == (True, False, "flat")
    assert (scores(found.positions, PLACES) > [0.97, 0.8]).all()
    drawn = found.drawing.edges.shape[1]
    assert drawn == pytest.approx(8 * 400, rel=0.05)
    assert f"the strongest {drawn:,} of 79,800 edges" in found.drawing.title
    assert "arrive along strong ties" in str(found)
    assert found.likelihood_gain > 2


def test_a_matrix_of_noise_does_not_look_well_mapped():
    noise = np.random.default_rng(0).random((400, 400))
    assert network_map(noise + noise.T, 2, rng=0).likelihood_gain < 1


@pytest.mark.parametrize("process", [generate.flows, generate.correlations])
def test_flows_and_correlations_give_their_places(process):
    graph, truth = connected(process(400, 2, space="box", rng=0))
    assert (scores(network_map(graph, 2, rng=0).positions, truth) > [0.9, 0.8]).all()


def test_a_full_table_places_its_rows_and_columns_together():
    table = netdim.as_graph(np.exp(-5 * cdist(PLACES[:300], PLACES[300:])), bipartite=True)
    found = network_map(table, 2, rng=0)
    assert (scores(found.positions, PLACES) > [0.95, 0.7]).all()


def test_telling_weights_improve_a_sparse_map_and_others_leave_it_alone():
    graph, truth = connected(
        generate.gravity(600, 2, 12, space="box", temperature=0.5, weight_noise=0.3, rng=0)
    )
    plain, weighted = (network_map(each, 2, rng=0) for each in (replace(graph, weights=None), graph))
    assert scores(weighted.positions, truth)[1] > scores(plain.positions, truth)[1] + 0.03
    weights = graph.edge_weights()
    for useless in (np.random.default_rng(0).permutation(weights), 1 / weights):
        found = network_map(reweighted(graph, useless), 2, rng=0)
        assert found.positions.tolist() == plain.positions.tolist()
        assert not found.weighted
        assert "play no part" in str(found)


def test_a_matrix_of_distances_stops_the_map():
    with pytest.raises(InputError, match="seem to be distances"):
        network_map(cdist(PLACES, PLACES), 2)


@pytest.mark.parametrize(
    "graph",
    [nx.complete_graph(30), np.full((30, 30), 0.5), nx.complete_bipartite_graph(9, 20), nx.empty_graph(5)],
)
def test_a_graph_with_nothing_to_place_is_refused(graph):
    with pytest.raises(InputError, match="nothing to place"):
        network_map(graph)


def test_a_report_goes_on_without_a_map():
    report = netdim.report(nx.complete_graph(30), lid=False, rng=0)
    assert report.map is None
    assert "nothing to place" in str(report.to_dict())


def test_a_weighted_map_is_the_same_at_any_thread_count_and_in_any_unit():
    graph = generate.flows(300, 2, rng=0).graph
    one = network_map(graph, 2, rng=1, threads=1)
    other = network_map(reweighted(graph, graph.edge_weights() * 16), 2, rng=1, threads=3)
    assert scores(other.positions, one.positions)[0] > 0.98
    assert one.to_frame().equals(network_map(graph, 2, rng=1, threads=3).to_frame())


@settings(max_examples=25)
@given(graphs(), st.sampled_from([1, 2, 5]), st.sampled_from([2, 1000]))
def test_any_weights_that_are_used_give_a_finite_map(graph, dimension, values):
    assume(graph.edge_count)
    weights = np.random.default_rng(0).integers(1, values + 1, graph.edge_count) ** 3.0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("netdim.maps.evidence.follow_nearness", lambda graph: True)
        found = network_map(replace(reweighted(graph, weights), known_strengths=True), dimension, rng=0)
    assert np.isfinite(found.to_frame().drop("node").to_numpy()).all()
    assert np.isfinite([found.likelihood_gain, found.temperature, *found.drawing.sheet.points.ravel()]).all()
