import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netdim
from netdim.core.vectors import degree_radii
from netdim.embedding.geometric import descent
from netdim.embedding.geometric.field import new_field, scratch_maker
from netdim.kernels.bits import as_int64
from netdim.kernels.float_rows import padded_zeros
from netdim.kernels.jit import kernel
from netdim.measures import ordering
from tests.naive.geometric import force
from tests.support import graphs, to_networkx


@kernel
def listed(field, mover, places, draws, scratch):
    descent.walk_batch(field, mover, mover + 1, draws.seed, places, scratch.walks)
    return descent.list_others(field, as_int64(field.movers[mover]), 0, draws.shifts, scratch)


@given(graphs(), st.sampled_from([3, 20]))
def test_a_pass_follows_the_gradient_over_the_nodes_that_it_lists(graph, dimensions):
    network, rng = to_networkx(graph), np.random.default_rng(0)
    field = new_field(graph, degree_radii(graph) / 3, dimensions)
    places, moved = padded_zeros(2, graph.node_count, dimensions)
    places[:, :dimensions] = rng.normal(0, dimensions**-0.5, (graph.node_count, dimensions))
    scratch = scratch_maker(field)()
    for seed in range(2):  # The second pass has intruders to remember.
        field.velocities[:], field.mean_squares[:] = 0, 0
        draws = descent.Draws(seed, rng.integers(graph.node_count, size=graph.node_count + 1))
        for mover, u in enumerate(field.movers.tolist()):
            degree, count = listed(field, mover, places, draws, scratch)
            others, limits = scratch.others[:count].copy(), scratch.limits[:count].copy()
            assert others[:degree].tolist() == sorted(network[u])
            assert len({u, *others}) == count + 1
            near = nx.single_source_shortest_path_length(network, u, descent.WALK_STEPS)
            assert seed or set(others[limits < descent.FAR]) <= set(near)
            expected, scratch.listed[:] = (
                force(places.astype(float), field.radii, u, others, limits, degree),
                False,
            )
            descent.move(mover, mover + 1, field, places, moved, 0.5, draws, scratch)
            assert not scratch.listed.any()
            step = 0.5 * 0.2 * expected / (np.linalg.norm(expected) + 1e-3)
            assert moved[u] - places[u] == pytest.approx(step, abs=2e-4)


def test_vectors_and_radii_give_back_a_graph_at_any_thread_count():
    graph = netdim.generate.girg(3000, 2, rng=1).graph
    one, three = (netdim.embed(graph, dimensions=16, rng=2, threads=threads) for threads in (1, 3))
    assert np.array_equal(one.vectors, three.vectors)
    assert one.radii / one.radii[0] == pytest.approx((graph.degrees.clip(1 / 16) / graph.degrees[0]) ** 0.25)
    scores = netdim.evaluate(graph, one, lid=False)
    assert scores.f1 > 0.9 > scores.euclidean_f1 == netdim.evaluate(graph, one, "euclidean", lid=False).f1


def test_components_keep_apart():
    network = nx.disjoint_union_all(
        [nx.cycle_graph(size) for size in range(3, 40)] + [nx.path_graph(2)] * 100
    )
    assert netdim.evaluate(network, netdim.embed(network, dimensions=16, rng=0), lid=False).f1 > 0.97


@pytest.mark.parametrize("dimensions", [1, 2, 50])
@pytest.mark.parametrize("network", [nx.path_graph(2), nx.complete_graph(5), nx.star_graph(9)], ids=str)
def test_symmetric_graphs_get_distinct_vectors(network, dimensions):
    vectors = netdim.embed(network, dimensions=dimensions, rng=0).vectors
    assert len(np.unique(vectors, axis=0)) == len(network)


def test_strong_edges_are_short_whatever_the_unit_and_weight_zero_is_no_edge():
    def lengths(unit):
        network = nx.Graph([(u, (u + 1) % 60, {"weight": unit * (1 + 9 * (u % 2))}) for u in range(60)])
        network.add_edge(0, 30, weight=0)
        vectors = netdim.embed(network, dimensions=8, rng=0).vectors
        return np.linalg.norm(vectors - np.roll(vectors, -1, axis=0), axis=1), np.linalg.norm(
            vectors[0] - vectors[30]
        )

    around, across = lengths(1)
    assert around[1::2].mean() < 0.9 * around[::2].mean() < across / 2
    assert lengths(2.0**900)[0] == pytest.approx(around)


def test_only_weights_of_zero_leave_nothing_to_learn_from():
    with pytest.raises(netdim.InputError, match="no edges of weight above 0"):
        netdim.embed(nx.Graph([(0, 1, {"weight": 0}), (1, 2, {"weight": 0})]))


@pytest.mark.parametrize(
    ("settings", "method"),
    [
        ({}, "geometric"),
        ({"passes": 9}, "geometric"),
        ({"q": 2}, "node2vec"),
        ({"epochs": 1}, "node2vec"),
        ({"alpha": 1, "p": 2}, "lid-rw"),
    ],
)
def test_settings_select_their_method(settings, method):
    assert netdim.embed("example:karate", dimensions=2, **settings).settings["method"] == method


def test_settings_of_two_methods_are_refused():
    with pytest.raises(netdim.SettingError, match="`p=` needs `method='node2vec'`"):
        netdim.embed("example:karate", p=2, passes=3)


def test_edges_of_weight_zero_count_nowhere():
    weighted, rest = nx.les_miserables_graph(), nx.les_miserables_graph()
    empty = list(weighted.edges)[::6]
    nx.set_edge_attributes(weighted, dict.fromkeys(empty, 0), "weight")
    rest.remove_edges_from(empty)

    def results(network):
        scores = [
            entry.scores
            for entry in netdim.compare(network, "geometric", repeats=1, holdout=0.1, rng=0).entries
        ]
        return (
            scores,
            netdim.evaluate(network, netdim.embed(network, rng=0)).to_dict() | {"notes": ()},
            netdim.missing_links(network, rng=0).to_dict() | {"notes": ()},
        )

    assert results(weighted) == results(rest)


def test_isolated_nodes_cap_the_score_and_leave_the_size_alone():
    network = nx.karate_club_graph()
    padded = nx.disjoint_union(network, nx.empty_graph(34))
    embedding = netdim.embed(padded, rng=0)
    assert embedding.size_curve == netdim.embed(network, rng=0).size_curve
    assert "at most 0.500" in str(netdim.evaluate(padded, embedding))


def test_the_most_similar_nodes_go_by_the_radii():
    embedding = netdim.Embedding("abc", [[0.0], [1.0], [2.0]], [1, 1, 7])
    assert embedding.most_similar("a") == [("c", 0.25), ("b", 0.5)]
    assert embedding.most_similar("a", 1, "euclidean") == [("b", 1)]


def test_a_graph_that_is_reordered_for_speed_comes_back_in_its_own_order(monkeypatch):
    plain = netdim.embed("example:lesmis", dimensions=16, rng=0)
    monkeypatch.setattr(ordering, "_CACHED_NODES", 0)
    reordered = netdim.embed("example:lesmis", dimensions=16, rng=0)
    assert not np.array_equal(reordered.vectors, plain.vectors)
    assert reordered.radii == pytest.approx(plain.radii)
    assert netdim.evaluate("example:lesmis", reordered).f1 > 0.95
