import networkx as nx
import numpy as np
import pytest

from netdim.measures.louvain import louvain_groups
from tests.support import from_networkx


@pytest.mark.parametrize("resolution", [0.3, 1, 10])
@pytest.mark.parametrize(
    "network",
    [nx.random_geometric_graph(300, 0.1, seed=0), nx.planted_partition_graph(10, 20, 0.4, 0.02, seed=0)],
)
def test_modularity_is_as_high_as_that_of_networkx(network, resolution):
    graph = from_networkx(network)
    groups = louvain_groups(graph.adjacency, resolution, np.random.default_rng(0))
    ours = [graph.ids[groups == group].tolist() for group in range(groups.max() + 1)]
    theirs = nx.community.louvain_communities(network, resolution=resolution, seed=0)
    found, expected = (
        nx.community.modularity(network, each, resolution=resolution) for each in (ours, theirs)
    )
    assert found == pytest.approx(expected, abs=0.015)
