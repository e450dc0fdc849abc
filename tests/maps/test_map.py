import json
import re
from dataclasses import replace

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import spatial, stats

import netdim
from benchmarks.maps import beside_layouts, connected, known, observed, scores
from netdim import InputError, SettingError, generate, network_map
from netdim.maps.routing import arrivals
from netdim.measures.nearness import possible_pairs
from tests.naive import placement as naive
from tests.support import from_networkx, graphs


@pytest.fixture(scope="module")
def globe():
    graph, truth = connected(generate.sphere(800, 2, 12, beta=2.7, temperature=0.3, rng=0))
    return network_map(graph, 2, rng=0), truth


def test_a_sphere_is_found(globe):
    found, truth = globe
    assert (found.space, found.positions.shape) == ("sphere", truth.shape)
    assert (scores(found.positions, truth) > [0.97, 0.7]).all()
    assert found.routing_success > 0.99
    assert found.likelihood_gain > 2.5
    np.testing.assert_allclose(np.linalg.norm(found.positions, axis=1), 1)


def test_a_ring_is_found():
    graph, truth = connected(generate.sphere(1000, 1, 12, beta=2.7, temperature=0.3, rng=0))
    assert (scores(network_map(graph, 1, rng=0).positions, truth) > [0.97, 0.7]).all()


@pytest.mark.parametrize(
    "drawn",
    [
        lambda: generate.infrastructure(700, 2, space="box", rng=0),
        lambda: generate.gravity(700, 3, space="box", beta=2.7, temperature=0.3, rng=0),
    ],
)
def test_a_flat_network_is_flat_and_truer_than_the_usual_layouts(drawn):
    graph, truth = connected(drawn())
    found, table = beside_layouts(graph, truth, truth.shape[1], np.random.default_rng(0))
    assert found.space == "flat"
    assert (table[0] >= table[1:]).all()


def test_flight_routes_give_the_continents(data):
    graph, truth = known("airports")
    found = network_map(graph, 2, rng=0)
    assert scores(found.positions, truth)[0] > 0.78
    assert found.routing_success > 0.9


def test_two_sides_are_mapped_and_sampled_across():
    drawn = generate.bipartite(900, 2, 12, space="box", rng=0)
    found = network_map(drawn.graph, 2, rng=0)
    assert scores(found.positions, drawn.positions)[0] > 0.95
    other = found.sample(0)
    assert np.not_equal(*drawn.graph.sides[np.array(other.edges())]).all()
    assert other.edge_count == pytest.approx(drawn.graph.edge_count, rel=0.02)


def test_the_dimension_is_the_estimated_one_or_two():
    graph = generate.neighbours(500, 3, space="box", rng=0).graph
    assert network_map(graph, rng=3).dimension == netdim.estimate_dimension(graph, rng=3).dimension == 3
    random = network_map(nx.gnm_random_graph(300, 900, seed=0), rng=0)
    assert random.dimension == 2
    assert "for want of another" in str(random)


def test_a_large_map_is_the_same_at_any_thread_count(monkeypatch):
    monkeypatch.setattr("netdim.placement.connected._SMALL_ARCS", 0)
    monkeypatch.setattr("netdim.placement.descent._BLOCKS_PER_CHUNK", 1)
    graph = generate.girg(600, 2, 6, rng=0).graph
    one, three = (network_map(graph, 2, rng=1, threads=threads) for threads in (1, 3))
    assert one.to_frame().equals(three.to_frame())
    assert one.to_dict() == three.to_dict()
    assert one.sample(0, threads=1) == three.sample(0, threads=3) != one.sample(1)


@settings(max_examples=20)
@given(graphs(), st.sampled_from([1, 2, 3, 9]))
def test_any_graph_gets_a_finite_map_a_lookalike_and_a_drawing(graph, dimension):
    assume(0 < graph.edge_count < possible_pairs(graph))
    found = network_map(graph, dimension, rng=0)
    assert found.positions.shape == (graph.node_count, dimension + (found.space == "sphere"))
    assert np.isfinite(found.to_frame().drop("node").to_numpy()).all()
    assert (found.radii > 0).all()
    assert json.dumps(found.to_dict(), allow_nan=False)
    assert found.sample(0).edge_count == graph.edge_count
    assert np.isfinite(found.drawing.sheet.points).all()


@pytest.mark.parametrize("wraps", [False, True])
def test_components_lie_apart_and_each_keeps_its_shape(wraps):
    largest = (
        generate.sphere(900, 2, rng=0).graph.to_networkx() if wraps else nx.triangular_lattice_graph(9, 9)
    )
    parts = [largest, nx.cycle_graph(40), *[nx.path_graph(9), nx.complete_graph(3), nx.empty_graph(1)] * 4]
    found = network_map(nx.disjoint_union_all(parts), 2, rng=0)
    labels = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    ratios = spatial.distance.cdist(found.positions, found.positions) / np.outer(found.radii, found.radii)
    assert found.space == ("sphere" if wraps else "flat")
    assert (
        ratios[1:, 1:][(labels[:, None] != labels)[1:, 1:] & (labels[1:] > 0) & (labels[1:, None] > 0)].min()
        > 1
    )
    path = spatial.distance.pdist(found.positions[labels == 2])
    assert stats.spearmanr(path, spatial.distance.pdist(np.arange(9)[:, None]))[0] > 0.9
    assert "components are set side by side" in str(found)


def test_hidden_degrees_and_hyperbolic_radii_are_those_of_the_model(globe):
    found, _ = globe
    assert found.hidden_degrees.mean() == pytest.approx(found.graph.degrees.mean())
    assert stats.spearmanr(found.hidden_degrees, found.graph.degrees)[0] > 0.7
    u, v = np.argsort(found.radii)[[10, 400]]
    threshold = 2 * np.log(found.radii[u] * found.radii[v] / 2)
    assert found.hyperbolic_radii[[u, v]].sum() + threshold == pytest.approx(found.hyperbolic_radii.max())


def test_messages_arrive_where_a_plain_walk_does():
    rng, network = np.random.default_rng(0), nx.connected_watts_strogatz_graph(60, 6, 0.3, seed=0)
    positions, factors, pairs = rng.random((60, 2)), rng.uniform(1, 2, 60), rng.integers(60, size=(2, 400))
    expected = sum(naive.arrives(network, positions, factors, *pair) for pair in pairs.T)
    assert arrivals(from_networkx(network).adjacency, positions, factors, pairs) == expected > 50


@pytest.mark.parametrize("suffix", [".npz", ".csv", ".tsv", ".parquet", ".emb"])
def test_a_written_map_reads_as_its_positions_and_radii(globe, suffix, tmp_path):
    found, _ = globe
    netdim.write_map(found, tmp_path / f"map{suffix}")
    vectors = netdim.read_vectors(tmp_path / f"map{suffix}")
    assert vectors.nodes.tolist() == found.nodes.tolist()
    np.testing.assert_allclose(vectors.vectors, found.positions, atol=1e-6)
    np.testing.assert_allclose(vectors.radii, found.radii, rtol=1e-6)


def test_files_have_what_their_users_expect(globe, tmp_path):
    found, _ = globe
    for name in ("m.npz", "m.csv", "m.graphml"):
        netdim.write_map(found, tmp_path / name)
    assert np.load(tmp_path / "m.npz")["positions"].tolist() == found.positions.tolist()
    assert pl.read_csv(tmp_path / "m.csv").columns[-3:] == ["radius", "hidden_degree", "hyperbolic_radius"]
    network = nx.read_graphml(tmp_path / "m.graphml")
    assert network.number_of_edges() == found.graph.edge_count
    assert {"x", "y", "size", "r", "g", "b", "x3", "hidden_degree"} <= set(network.nodes[str(found.nodes[0])])


@pytest.mark.parametrize("dimension", [0, 33, 2.5, "2"])
def test_a_wrong_dimension_is_refused(dimension):
    with pytest.raises(SettingError, match="from 1 to 32"):
        network_map("example:karate", dimension)


@pytest.mark.parametrize(
    ("color", "cause"),
    [([1, 2], "2 colours for 34"), ({"x": 1}, "no colour belongs"), (3, "one colour for each")],
)
def test_wrong_colours_are_refused(color, cause):
    with pytest.raises(InputError, match=cause):
        network_map("example:karate", 2, color=color)


def test_a_stray_hub_does_not_bend_a_mesh():
    graph, truth = connected(generate.neighbours(900, 2, space="box", rng=0))
    network = graph.to_networkx()
    network.add_edges_from(("hub", node) for node in graph.ids[::4].tolist())
    assert scores(network_map(network, 2, rng=0).positions[:-1], truth)[0] > 0.98


@pytest.mark.parametrize("space", ["auto", "sphere"])
@pytest.mark.parametrize("dimension", [21, 32])
def test_many_dimensions_explain_a_small_graph(dimension, space):
    found = network_map("example:lesmis", dimension, space=space, rng=0)
    assert np.isfinite(found.to_frame().drop("node").to_numpy()).all()
    assert found.likelihood_gain > 2


def test_a_sphere_laid_flat_is_torn_and_says_where(globe):
    whole, truth = globe
    flat = network_map(whole.graph, 2, space="flat", rng=0)
    assert (flat.space, flat.torn, whole.torn) == ("flat", True, False)
    ends = whole.graph.locate(map(int, re.search(r"between (\d+) and (\d+)", str(flat)).groups()))
    on_map, truly = (
        stats.percentileofscore(spatial.distance.pdist(each), spatial.distance.pdist(each[ends])[0])
        for each in (flat.positions, truth)
    )
    assert on_map > 3 * truly


def test_a_flat_network_can_be_put_on_a_sphere_with_its_picture():
    found = network_map(
        nx.disjoint_union(nx.grid_2d_graph(7, 7), nx.path_graph(40)), 3, space="sphere", rng=0
    )
    np.testing.assert_allclose(np.linalg.norm(found.positions, axis=1), 1)
    assert "on a sphere" in found.drawing.title
    with pytest.raises(SettingError, match="auto, flat or sphere"):
        network_map("example:karate", 2, space="torus")


@pytest.mark.parametrize("weighted", [False, True])
def test_large_cities_do_not_fold_a_country(data, weighted):
    graph, nodes, truth = observed("migration-us")
    found = network_map(graph if weighted else replace(graph, weights=None), 2, rng=0)
    assert scores(found.positions[nodes], truth)[0] > 0.75
