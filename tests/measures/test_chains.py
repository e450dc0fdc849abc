import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from netdim import Graph, as_graph
from netdim.measures.chains import with_short_chains
from netdim.measures.patches import without_trees
from tests.support import graphs, to_networkx


def drawn_out(network, rng):
    longer, count = nx.empty_graph(network), len(network)
    for u, v in network.edges:
        inner = range(count, count := count + int(rng.integers(5)))
        nx.add_path(longer, [u, *inner, v])
    return longer


def naive_shortened(network):
    core = nx.k_core(network, 2)
    shortened = core.copy()
    for chain in nx.connected_components(core.subgraph(node for node, degree in core.degree if degree == 2)):
        if len(chain) > 1:
            ends = [end for node in chain for end in core[node] if end not in chain]
            shortened.remove_nodes_from(chain)
            nx.add_path(shortened, [*ends[:1], *[min(chain)] * (len(chain) % 2), *ends[1:]])
    shortened.remove_edges_from(list(nx.selfloop_edges(shortened)))
    return nx.k_core(shortened, 2)


@given(graphs(), st.integers(0, 2**32))
def test_chains_shrink_as_they_do_one_by_one(graph, seed):
    network = drawn_out(to_networkx(graph), np.random.default_rng(seed))
    longer = as_graph(network)
    adjacency, degrees = with_short_chains(longer.adjacency, without_trees(longer.adjacency, longer.degrees))
    found = Graph(longer.ids, adjacency).to_networkx().subgraph(longer.ids[degrees > 0].tolist())
    expected = naive_shortened(network)
    assert (
        sorted(degrees[degrees > 0])
        == sorted(dict(found.degree).values())
        == sorted(dict(expected.degree).values())
    )
    assert nx.is_bipartite(found) or not nx.is_bipartite(network)
    assert nx.faster_could_be_isomorphic(found, expected)
