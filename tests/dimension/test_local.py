import json

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import netdim
from netdim import generate
from netdim.dimension.api import group_dimensions
from netdim.dimension.local import cells
from netdim.dimension.local.merging import merged
from tests.naive import sides as naive

TRUTH = np.repeat([2, 5], 2000)


@pytest.fixture(scope="module")
def two_regions():
    low, high = (np.array(generate.neighbours(2000, each, 14, rng=each).graph.edges()) for each in (2, 5))
    bridges = np.random.default_rng(0).integers(4000, size=(2, 100))
    return netdim.Graph.from_edges(range(4001), *np.hstack([low, high + 2000, bridges]))


@pytest.mark.parametrize("largest", [3, 12, 500])
def test_nodes_move_as_defined(largest, monkeypatch):
    monkeypatch.setattr(cells, "_SWEEPS", 1)
    ties, sizes = sparse.random_array((60, 60), density=0.08, rng=largest), 1 + np.arange(60) % 2
    ties = sparse.triu(ties, 1) + sparse.triu(ties, 1).T
    order = np.random.default_rng(0).permutation(60)
    expected = naive.moved(ties.toarray(), order, sizes, largest, np.arange(60), cells._WEAKEST_CHOICE)
    found = cells.settled(ties.tocsr(), np.arange(60), sizes, largest, np.random.default_rng(0))
    assert (found == np.unique(expected, return_inverse=True)[1]).all()


def test_only_alike_neighbours_merge():
    traits, sure = np.array([[0.0], [0.05], [1.0], [0.02]]), np.zeros((4, 1))
    assert merged(traits, sure, 2, [(0, 1), (1, 2), (2, 3)]).tolist() == [2, 2, 0, 1]
    assert merged(traits, sure, 2).tolist() == [1, 1, 0, 1]
    assert not merged(traits, sure + 1, 2).any()


def test_regions_get_their_own_dimension_at_any_thread_count(two_regions, tmp_path):
    found = netdim.local_dimension(two_regions, rng=0, threads=1)
    assert (found.lid[:-1] == TRUTH).mean() > 0.98
    assert ((found.interval_low <= found.lid) & (found.lid <= found.interval_high)).all()
    assert found.to_frame().row(-1) == (4000, 0, 0, 0, 0, "inconclusive", 0)
    assert found.to_frame().equals(netdim.local_dimension(two_regions, rng=0, threads=3).to_frame())
    assert len(json.loads(json.dumps(found.to_dict(), allow_nan=False))["regions"]) == 2
    assert "2 regions" in str(found)
    assert len(found.plot(tmp_path / "local.png").axes) == 2


@pytest.mark.parametrize("process", [generate.girg, generate.closure])
def test_one_dimension_is_one_region(process):
    assert [
        each.dimension for each in netdim.local_dimension(process(5000, 3, 14, rng=1), rng=0).regions
    ] == [3]


@pytest.mark.parametrize(
    ("network", "value"),
    [
        (nx.empty_graph(3), 0),
        (nx.karate_club_graph(), 0),
        (nx.star_graph(300), 0),
        (nx.complete_graph(70), 0),
        (nx.path_graph(400), 1),
    ],
)
def test_odd_graphs(network, value):
    found = netdim.local_dimension(network, rng=0)
    assert (found.lid == value).all()
    assert found.plot().axes


def test_each_group_gets_a_row(two_regions):
    labels = dict(enumerate(np.where(TRUTH == 2, "$flat$", "deep").tolist())) | {0: "few", 1: "few"}
    result = group_dimensions(two_regions, labels, rng=0)
    assert result.to_frame().select("group", "nodes", "dimension").rows() == [
        ("deep", 2000, 5),
        ("$flat$", 1998, 2),
        ("few", 2, None),
    ]
    assert "$flat$ (1,998)" in [label.get_text() for label in result.plot().axes[0].get_yticklabels()]
    assert (
        group_dimensions(two_regions, labels, "bands", weights=two_regions.degrees).groups[0].result.method
        == "bands"
    )


def test_groups_without_edges_of_their_own_are_read_by_their_neighbours():
    graph = generate.bipartite(3000, 3, 20, rng=0).graph
    result = group_dimensions(graph, {node: node % 2 for node in range(1500)}, rng=0)
    assert [(each.dimension, each.result.basis) for each in result.groups] == [(3, "similarities")] * 2


def test_a_long_path_that_hangs_off_a_grid_is_a_region_of_its_own():
    network = nx.disjoint_union(nx.grid_2d_graph(40, 40), nx.path_graph(1500))
    network.add_edge(0, 1600)
    dimensions = netdim.local_dimension(network, rng=0).lid
    assert (np.median(dimensions[:1600]), np.median(dimensions[1600:])) == (2, 1)


def test_the_intervals_of_small_groups_allow_for_their_rims():
    drawn = netdim.generate.neighbours(2400, 4, 14, space="box", rng=0)
    corners = (drawn.positions[:, :3] > 0.5) @ [1, 2, 4]
    groups = netdim.group_dimensions(drawn.graph, corners, rng=0).groups
    assert all(group.interval[0] <= 4 <= group.interval[1] for group in groups)
