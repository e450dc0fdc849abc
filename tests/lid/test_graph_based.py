import math
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph

import netdim
from netdim import Graph, InputError, SettingError
from netdim.lid import table
from netdim.lid.batching import batch_order, connected_cells
from netdim.measures import ordering
from tests.naive import lid as naive
from tests.support import from_networkx, graphs, read_table, to_networkx

alphas = st.sampled_from([Fraction(1), Fraction(1), Fraction(23, 20), Fraction(1, 2), Fraction(2)])


def assert_matches_the_rules(graph, alpha):
    network, result = to_networkx(graph), netdim.nc_lid(graph, float(alpha))
    for node, members in netdim.natural_communities(graph, alpha=float(alpha)):
        assert members == sorted(naive.natural_community(network, node, alpha))
        radius, ball_size = naive.covering_ball(network, node, members)
        assert (result.community_size[node], result.radius[node], result.ball_size[node]) == (
            len(members),
            radius,
            ball_size,
        )
        assert result.lid[node] == pytest.approx(-math.log(len(members) / ball_size))


@given(graphs(max_nodes=20), alphas)
def test_communities_and_balls_match_exact_fractions(graph, alpha):
    assert_matches_the_rules(graph, alpha)


@given(graphs(max_nodes=7), alphas, st.integers(0, 10**6))
def test_twins_share_work_and_keep_the_tie_rule(skeleton, alpha, seed):
    rng = random.Random(seed)
    owners = [node for node in range(skeleton.node_count) for _ in range(rng.randint(1, 5))]
    rng.shuffle(owners)
    links = to_networkx(skeleton)
    links.add_edges_from((node, node) for node in list(links) if rng.random() < 0.4)
    edges = [
        (u, v)
        for u, first in enumerate(owners)
        for v, second in enumerate(owners)
        if links.has_edge(first, second)
    ]
    assert_matches_the_rules(
        Graph.from_edges(range(len(owners)), [u for u, _ in edges], [v for _, v in edges]), alpha
    )


def test_a_graph_of_several_words_and_batches():
    assert_matches_the_rules(from_networkx(nx.powerlaw_cluster_graph(150, 2, 0.5, seed=0)), Fraction(1))


@pytest.mark.parametrize("held", [0, 10**6])
@pytest.mark.parametrize(
    "network", [nx.barabasi_albert_graph(3000, 2, seed=0), nx.grid_graph((20, 30))], ids=["hubs", "grid"]
)
def test_balls_that_are_put_off_get_their_true_size(network, held, monkeypatch, spy):
    for name, value in {"_FEW_NODES": 0, "_LEAST_CHUNKS": 4, "_MOST_HELD_MEMBERS": held}.items():
        monkeypatch.setattr(table, name, value)
    graph, sortings = from_networkx(network), spy(table, "by_radius")
    result, distances = netdim.nc_lid(graph), csgraph.shortest_path(graph.to_scipy(), unweighted=True)
    radii = [
        distances[node, graph.locate(members)].max()
        for node, (_, members) in enumerate(netdim.natural_communities(graph))
    ]
    assert sortings
    assert result.radius.tolist() == radii
    assert np.array_equal(result.ball_size, (distances <= result.radius[:, None]).sum(axis=1))


@given(graphs())
def test_batches_hold_each_centre_once(graph):
    centres = np.arange(0, graph.node_count, 2, dtype=np.int32)
    assert sorted(batch_order(graph.adjacency, centres)) == centres.tolist()


@given(graphs(), st.integers(1, 6))
def test_cells_are_connected_and_hold_each_node_once(graph, size):
    cells, network = connected_cells(graph.adjacency, size), to_networkx(graph)
    assert sorted(np.concatenate(cells)) == list(range(graph.node_count))
    assert all(len(cell) <= 2 * size and nx.is_connected(network.subgraph(cell.tolist())) for cell in cells)


def test_searches_that_drop_most_of_their_members():
    assert_matches_the_rules(from_networkx(nx.full_rary_tree(2, 45)), Fraction(1))


@pytest.mark.parametrize(
    "measure",
    [
        netdim.nc_lid,
        netdim.distance_lid,
        lambda graph: netdim.gb_lid(graph, lambda node: range(node // 10 * 10, node)),
    ],
)
def test_renumbering_changes_nothing(measure, monkeypatch):
    network = nx.powerlaw_cluster_graph(200, 2, 0.5, seed=0)
    nx.add_path(network, [0, *range(200, 260), 5])
    network.add_edges_from((7, leaf) for leaf in range(260, 270))
    graph = from_networkx(network)
    expected = measure(graph)
    correlations = expected.correlations
    monkeypatch.setattr(ordering, "_CACHED_NODES", 0)
    assert measure(graph).to_frame().equals(expected.to_frame())
    assert measure(graph).correlations == pytest.approx(correlations)


def test_published_networks_match_an_independent_implementation(data):
    sizes = {row["name"]: int(row["nodes"]) for row in read_table(data / "graphs.tsv")}
    rows = read_table(data / "expected" / "nc_lid.tsv")
    assert rows
    for row in rows:
        result = netdim.nc_lid(data / "graphs" / f"{row['graph']}.edges.gz")
        assert len(result.lid) == sizes[row["graph"]]
        found = result.mean, result.max, result.community_size.mean(), result.community_size.max()
        expected = [
            float(row[key]) for key in ("mean_nc_lid", "max_nc_lid", "mean_community", "max_community")
        ]
        assert found == pytest.approx(expected, abs=1e-6)


def test_the_result_is_the_same_at_any_thread_count():
    graph = netdim.generate.girg(3000, 2, 6, temperature=0.3, rng=0)
    assert netdim.nc_lid(graph, threads=1).to_frame().equals(netdim.nc_lid(graph, threads=5).to_frame())


@pytest.mark.parametrize("network", [nx.star_graph(20_000), nx.complete_graph(500)], ids=["star", "clique"])
def test_in_a_star_or_a_clique_every_community_is_the_whole_graph(network):
    result = netdim.nc_lid(network)
    assert (set(result.community_size), result.max) == ({len(network)}, 0)


@given(graphs(max_nodes=20), st.integers(0, 999))
def test_given_localities_with_weighted_distances(skeleton, seed):
    rng, network = random.Random(seed), to_networkx(skeleton)
    nx.set_edge_attributes(network, {edge: rng.choice([1, 2, 3, 6, 10]) for edge in network.edges}, "weight")
    localities = {
        node: [other for other in nx.node_connected_component(network, node) if rng.random() < 0.2]
        for node in network
    }
    lengths = {"hops": lambda u, v, data: 1, "weighted": lambda u, v, data: Fraction(1, data["weight"])}
    for distance in lengths if skeleton.edge_count else ["hops"]:
        result = netdim.gb_lid(network, localities, distance=distance)
        for node, members in localities.items():
            radius, size = naive.covering_ball(network, node, {node, *members}, lengths[distance])
            assert (result.radius[node], result.ball_size[node]) == (pytest.approx(float(radius)), size)
            assert result.lid[node] == pytest.approx(math.log(size / len({node, *members})))


def test_nc_lid_is_gb_lid_of_natural_communities():
    graph = netdim.as_graph(nx.les_miserables_graph())
    for distance in ("hops", "weighted"):
        general = netdim.gb_lid(graph, lambda node: netdim.natural_community(graph, node), distance=distance)
        assert np.array_equal(general.lid, netdim.nc_lid(graph, distance=distance).lid)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: netdim.nc_lid([(1, 2)], alpha=0), SettingError, "alpha"),
        (lambda: netdim.nc_lid([(1, 2)], distance="weighted"), InputError, "has none"),
        (
            lambda: netdim.nc_lid(nx.Graph([(1, 2, {"weight": np.inf})]), distance="weighted"),
            InputError,
            "finite",
        ),
        (lambda: netdim.natural_community([(1, 2)], "x"), InputError, "no node 'x'"),
        (lambda: netdim.gb_lid([(1, 2)], {1: [2]}), InputError, "for node 2"),
        (lambda: netdim.gb_lid([(1, 2), (3, 4)], lambda node: [1]), InputError, "node 3 cannot reach"),
    ],
)
def test_mistakes_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("shape", [(300,), (30, 30), (12, 12, 12)])
def test_lid_from_distances_is_the_dimension_of_a_torus(shape):
    assert netdim.distance_lid(nx.grid_graph(shape, periodic=True)).lid == pytest.approx(len(shape), abs=0.15)


@given(graphs(), st.integers(1, 12))
def test_lid_from_distances_is_finite_and_follows_its_formula(graph, k):
    result, network = netdim.distance_lid(graph, k), to_networkx(graph)
    for node in network:
        distances = sorted(nx.single_source_shortest_path_length(network, node).values())
        outer = distances[min(k, max(1, len(distances) // 3))] if len(distances) > 1 else 1
        inner = min(outer - 1, math.ceil(outer / 2))
        growth = sum(hops <= outer for hops in distances) / sum(hops <= inner for hops in distances)
        assert result.lid[node] == pytest.approx(math.log(growth, (outer + 0.5) / (inner + 0.5)))
