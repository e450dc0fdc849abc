from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import netdim
from netdim.lid import chains
from tests.naive import lid as naive


def subdivided(rng):
    """With loops, parallel chains, dead ends and bare rings, and its nodes in random order."""
    network, count = nx.cycle_graph(range(5, 12)), 12
    for u, v in rng.integers(5, size=(rng.integers(2, 7), 2)).tolist():
        length = int(rng.integers(2 * (u == v), 9))
        nx.add_path(network, [u, *range(count, count + length), v])
        count += length
    return nx.relabel_nodes(network, dict(enumerate(rng.permutation(count).tolist())))


@pytest.mark.parametrize("seed", range(16))
def test_chains_get_the_values_of_the_definition(seed, monkeypatch):
    monkeypatch.setattr(chains, "_LEAST_NODES", 3)
    network, alpha = subdivided(np.random.default_rng(seed)), [Fraction(1), Fraction(3, 4)][seed % 2]
    found = netdim.nc_lid(sorted(network.edges), float(alpha))
    for node, size, radius, ball in found.to_frame()["node", "community_size", "radius", "ball_size"].rows():
        community = naive.natural_community(network, node, alpha)
        assert (size, radius, ball) == (len(community), *naive.covering_ball(network, node, community))


def test_a_long_path_is_one_community():
    found = netdim.nc_lid(np.column_stack([np.arange(99_999), np.arange(1, 100_000)]))
    assert (found.community_size == 100_000).all()
    assert found.radius[[0, 30_000, 99_998]].tolist() == [99_999, 69_999, 99_998]
