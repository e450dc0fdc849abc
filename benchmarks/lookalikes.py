"""Clustered graphs with no geometry, from code that shares nothing with netdim's processes."""

import networkx as nx
import numpy as np
from scipy import sparse

from benchmarks.scenarios import as_edge_list, seed_of
from netdim import as_graph


def random_graph(rng, nodes, degree):
    return nx.gnm_random_graph(nodes, round(nodes * degree / 2), seed_of(rng))


def nested_groups(rng, nodes):
    """A node chooses a level of a tree of groups, and then any member of its group there."""
    branches, smallest = int(rng.integers(2, 7)), int(rng.integers(5, 30))
    sizes = smallest * branches ** np.arange(1 + int(np.log(nodes / smallest) / np.log(branches)))
    sizes, sources = np.append(sizes, nodes), rng.integers(nodes, size=round(nodes * rng.uniform(3, 10)))
    odds = rng.uniform(0.2, 0.8) ** np.arange(len(sizes))
    chosen = rng.choice(sizes, len(sources), p=odds / odds.sum())
    return as_edge_list(sources, (sources // chosen * chosen + rng.integers(chosen)) % nodes)


def random_parents(rng, nodes):
    """A tree, whose inner nodes have two to eight children on average."""
    inner = np.ceil(np.arange(nodes) / rng.uniform(2, 8)).astype(int).clip(1)
    return rng.integers(inner // 2 * (rng.random() < 0.5), inner)


def tree_with_ancestors(rng, nodes):
    parents, share = random_parents(rng, nodes), rng.choice([1, rng.uniform(0.3, 1)])
    below, above = np.arange(1, nodes), parents[1:]
    edges = [np.array([below, above])]
    while above.any():
        below, above = below[above > 0], parents[above[above > 0]]
        edges.append(np.array([below, above])[:, rng.random(len(below)) < share])
    return as_edge_list(*np.hstack(edges))


def tree_with_siblings(rng, nodes):
    parents, share = random_parents(rng, nodes), rng.choice([1, rng.uniform(0.3, 1)])
    siblings = np.array(np.nonzero(np.triu(parents[:, None] == parents, 1)))
    kept = siblings[:, rng.random(siblings.shape[1]) < share]
    return as_edge_list(*np.hstack([[np.arange(1, nodes), parents[1:]], kept]))


def product_of(multiply, degrees):
    def product(rng, nodes):
        first = round(nodes ** rng.uniform(0.35, 0.5))
        factors = (random_graph(rng, size, rng.uniform(*degrees)) for size in (first, nodes // first))
        return as_graph(nx.convert_node_labels_to_integers(multiply(*factors)))

    return product


def friends_of_friends(rng, nodes, share=None):
    """A sparse random graph, in which a share of the pairs with a common neighbour are joined too."""
    friends = nx.to_scipy_sparse_array(random_graph(rng, nodes, rng.uniform(2.2, 5)))
    further = np.array(sparse.triu(friends @ friends, 1).nonzero())
    kept = further[:, rng.random(further.shape[1]) < (share or rng.uniform(0.1, 0.7))]
    return as_edge_list(*np.hstack([friends.nonzero(), kept]))


ALL = {
    "Nested groups": nested_groups,
    "Tree with ancestors": tree_with_ancestors,
    "Tree with siblings": tree_with_siblings,
    "Cartesian product": product_of(nx.cartesian_product, (3, 7)),
    "Strong product": product_of(nx.strong_product, (2.5, 4.5)),
    "Square of a random graph": lambda rng, nodes: friends_of_friends(rng, nodes, 1),
    "Friends of friends": friends_of_friends,
}
