"""Patterns around nodes, with sets."""

from itertools import permutations

import numpy as np

from netdim.dimension.fit import motifs
from tests.support import to_networkx


def count_motifs(graph, degree_classes):
    near = {node: set(others) for node, others in to_networkx(graph).adjacency()}
    kind = {node: degree_classes.of_degree[len(others)] for node, others in near.items()}
    counts = np.zeros((motifs.CLASSES, motifs.CLASSES, motifs.COUNTS))
    for u in (node for node in near if 2 <= len(near[node]) <= motifs.MAX_CENTRE_DEGREE):
        for v in near.keys() - {u}:
            shared = near[u] & near[v]
            a, b, t = len(near[u]) - 1, len(near[v]) - 1, len(shared)
            adjacent = sum(y in near[x] for x, y in permutations(shared, 2))
            if v in near[u]:
                falling = [a, a * (a - 1), a * (a - 1) * (a - 2), t, t * (t - 1), t * (t - 1) * (t - 2)]
                counts[kind[u], kind[v], :11] += [
                    *falling,
                    adjacent,
                    a * (t == 0),
                    a * (t == a),
                    a * (b + 1),
                    b - t,
                ]
            elif max(kind[u], kind[v]) < degree_classes.with_squares:
                counts[0, 0, 11:] += [t * (t - 1), t * (t - 1) - adjacent]
    return counts
