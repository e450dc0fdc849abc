"""Chordless cycles and the triangle statistics, from their definitions."""

import itertools
import math

import networkx as nx
import numpy as np


def densities(network):
    cycles = [set(cycle) for cycle in nx.chordless_cycles(network, length_bound=5)]
    rows = []
    for u, v in network.edges:
        a, b = network.degree[u] - 1, network.degree[v] - 1
        if a and b:
            t, squares, pentagons = (
                sum(len(cycle) == size and {u, v} <= cycle for cycle in cycles) for size in (3, 4, 5)
            )
            xs, ys = set(network[u]) - {v, *network[v]}, set(network[v]) - {u, *network[u]}
            room = sum(
                (network.degree[x] - 1) * (network.degree[y] - 1)
                for x in xs
                for y in ys
                if y not in network[x]
            )
            rows.append((t / min(a, b), squares / ((a - t) * (b - t) or 1), pentagons / (room or 1)))
    return np.mean(rows or [(0, 0, 0)], axis=0)


def weighted_triangles(network):
    triples = itertools.combinations(network, 3)
    return sum(
        1 / math.prod(network.degree[node] for node in triple)
        for triple in triples
        if all(network.has_edge(*pair) for pair in itertools.combinations(triple, 2))
    )


def signed_triangles(network):
    density = nx.density(network)
    return sum(
        math.prod(network.has_edge(*pair) - density for pair in itertools.combinations(triple, 2))
        for triple in itertools.combinations(network, 3)
    )
