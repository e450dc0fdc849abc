"""Similarities, copies and cells, straight from their definitions."""

import numpy as np
from scipy.spatial.distance import cdist


def cosines(graph, nodes):
    rows = graph.to_scipy().toarray()[nodes] / np.sqrt(np.maximum(graph.degrees, 1))
    similar = 1 - cdist(rows, rows, "cosine")
    np.fill_diagonal(similar, 0)
    return similar


def copies(vectors, reach):
    """Each row's first row within reach. Right where groups are far apart."""
    return (cdist(vectors, vectors) <= reach).argmax(axis=1)


def moved(ties, order, sizes, largest, groups, weakest):
    groups = groups.copy()
    for u in order:
        pulls, loads = np.bincount(groups, ties[u], len(groups)), np.bincount(groups, sizes, len(groups))
        allowed = pulls * ((loads + sizes[u] <= largest) | (np.arange(len(groups)) == groups[u]))
        if allowed.max() > 0 and allowed.max() >= weakest * pulls.max():
            groups[u] = allowed.argmax()
    return groups
