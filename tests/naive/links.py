"""The sums over a pair's short paths, from their definition."""

import networkx as nx


def path_sums(network, u, v):
    common, degree = nx.common_neighbors(network, u, v), network.degree
    inner = [
        (w, x) for w in network[u] for x in network[w] if x in network[v] and x != u and x not in network[u]
    ]
    return (
        sum(1 / degree[w] for w in common),
        len(common),
        sum(nx.clustering(network, w) for w in common),
        sum(1 / (degree[w] * degree[x]) for w, x in inner),
    )
