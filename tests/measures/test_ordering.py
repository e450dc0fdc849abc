import numpy as np

from netdim import Graph
from netdim.measures.ordering import renumbered


def test_a_large_graph_keeps_its_edges_and_weights_under_new_numbers():
    rng, nodes = np.random.default_rng(0), np.arange(60_000)
    graph = Graph.from_edges(nodes, *rng.integers(len(nodes), size=(2, 100_000)), rng.random(100_000))
    ordered, originals, numbers = renumbered(graph)
    assert np.array_equal(numbers[originals], nodes)
    assert not np.array_equal(numbers, nodes)
    assert Graph.from_edges(nodes, *originals[np.array(ordered.edges())], ordered.edge_weights()) == graph
    assert renumbered(graph, with_weights=False).graph == Graph(nodes, ordered.adjacency)
