import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netdim
from netdim.lid import patterns, table
from netdim.lid.batching import connected_cells
from netdim.measures.balls import Localities
from tests.naive import lid as naive
from tests.support import from_networkx, graphs, to_networkx


@given(graphs(), st.integers(1, 8), st.integers(0, 10**6))
def test_the_balls_of_a_cell_are_those_of_the_definition(graph, size, seed):
    rng, network = np.random.default_rng(seed), to_networkx(graph)
    field = patterns.new_field(graph.node_count)
    for cell in connected_cells(graph.adjacency, size):
        places = rng.permutation(len(cell))[: rng.integers(len(cell)) + 1]
        reachable = sorted(nx.node_connected_component(network, cell[0]))
        sets = [np.union1d(rng.choice(reachable, 2), centre).astype(np.int32) for centre in cell[places]]
        found = patterns.cell_balls(graph.adjacency, cell, places, Localities.of(sets), field)
        expected = [naive.covering_ball(network, *pair) for pair in zip(cell[places], sets, strict=True)]
        assert list(zip(*found, strict=True)) == expected


@pytest.fixture
def always_cells(monkeypatch):
    monkeypatch.setattr(table, "_LEAST_BALL", 10)
    monkeypatch.setattr(table, "_BALL_PER_CUBED_RADIUS", np.inf)


@pytest.mark.parametrize(("held", "most_patterns"), [(10**6, 24), (0, 24), (10**6, 2)])
@pytest.mark.parametrize(
    "network",
    [
        nx.grid_graph((50, 50)),
        nx.grid_graph((9, 9, 9), periodic=True),
        nx.triangular_lattice_graph(20, 40),
        nx.disjoint_union(nx.ladder_graph(200), nx.lollipop_graph(5, 60)),
        nx.watts_strogatz_graph(600, 4, 0.02, seed=0),
    ],
    ids=["grid", "torus", "triangles", "ladder", "shortcuts"],
)
def test_cells_and_batches_agree(network, held, most_patterns, monkeypatch, spy, request):
    graph = from_networkx(nx.convert_node_labels_to_integers(network))
    expected, calls = netdim.nc_lid(graph).to_frame(), spy(table, "cell_balls")
    assert not calls
    request.getfixturevalue("always_cells")
    monkeypatch.setattr(table, "_MOST_HELD_MEMBERS", held)
    monkeypatch.setattr(patterns, "_MOST_PATTERNS_PER_NODE", most_patterns)
    assert netdim.nc_lid(graph).to_frame().equals(expected)
    assert calls


@pytest.mark.usefixtures("always_cells")
def test_a_member_in_another_component_is_named():
    network = nx.disjoint_union(nx.path_graph(300), nx.path_graph(2))
    with pytest.raises(netdim.InputError, match="node 17 cannot reach"):
        netdim.gb_lid(network, lambda node: [301 if node == 17 or node > 299 else 0])


@pytest.mark.usefixtures("always_cells")
@pytest.mark.parametrize("most_patterns", [2, 24])
def test_localities_may_be_iterators(most_patterns, monkeypatch):
    monkeypatch.setattr(patterns, "_MOST_PATTERNS_PER_NODE", most_patterns)
    network = nx.convert_node_labels_to_integers(nx.grid_graph((8, 8, 8)))
    found = netdim.gb_lid(network, {node: iter([0, 511]) for node in network})
    assert (found.locality_size[1:-1] == 3).all()


def test_a_large_grid_is_measured_by_cells(spy):
    calls, side = spy(table, "cell_balls"), 130
    found = netdim.nc_lid(nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side)))
    rows, columns = np.divmod(np.arange(side**2), side)
    assert calls
    for node in range(0, side**2, 97):
        hops = abs(rows - rows[node]) + abs(columns - columns[node])
        assert found.ball_size[node] == (hops <= found.radius[node]).sum()
