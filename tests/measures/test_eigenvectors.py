import networkx as nx
import numpy as np
import pytest

from netdim.measures.eigenvectors import leading_eigenvectors
from tests.support import from_networkx


@pytest.mark.parametrize("count", [1, 8, 40])
@pytest.mark.parametrize(
    "network",
    [
        nx.powerlaw_cluster_graph(600, 3, 0.5, seed=0),
        nx.grid_graph((20, 30)),
        nx.caveman_graph(100, 5),
        nx.star_graph(500),
        nx.planted_partition_graph(3, 150, 0.8, 0.2, seed=0),
        nx.gnm_random_graph(600, 200, seed=0),
    ],
    ids=["hubs", "grid", "repeated", "star", "dense", "scraps"],
)
def test_the_eigenvalues_are_those_of_the_dense_matrix(network, count):
    graph = from_networkx(nx.convert_node_labels_to_integers(network))
    matrix = graph.to_scipy()
    exact = np.linalg.eigvalsh(matrix.toarray())[::-1]
    found = leading_eigenvectors(
        graph.adjacency, matrix.data, 1.2 * exact[0], count, np.random.default_rng(0)
    )
    assert np.allclose(found.T @ found, np.eye(count), atol=1e-3)
    assert np.linalg.norm(matrix @ found - found * exact[:count], axis=0).max() < 3e-3 * exact[0]


def test_a_strong_direction_that_random_rows_barely_touch():
    graph = from_networkx(nx.disjoint_union(nx.complete_graph(30), nx.empty_graph(100_000)))
    found = leading_eigenvectors(graph.adjacency, np.ones(30 * 29), 29.0, 2, np.random.default_rng(0))
    assert np.allclose(abs(found[:30, 0]), 30**-0.5, atol=1e-3)
