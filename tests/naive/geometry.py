"""All pairs of a random graph, straight from the definitions."""

import math

import numpy as np

from netdim import theory


def pair_probabilities(drawn):
    """(u, v, ball volume, edge probability) for each pair u < v."""
    model = drawn.model
    u, v = np.triu_indices(model.nodes, 1)
    affinity = drawn.scale * drawn.weights[u] * drawn.weights[v] / model.nodes
    if model.kind == "chung-lu":
        return u, v, affinity, np.minimum(1, affinity)
    gaps = np.abs(drawn.positions[u] - drawn.positions[v])
    if model.kind == "sphere":
        volume = theory.cap_volume(np.linalg.norm(gaps, axis=1), model.dimension)
    else:
        distance = np.linalg.norm(np.minimum(gaps, 1 - gaps), ord=model.norm, axis=1)
        volume = (
            (2 * distance) ** model.dimension
            if model.norm == math.inf
            else theory.ball_volume(distance, model.dimension, model.norm)
        )
    return u, v, volume, theory.edge_probability(volume, affinity, model.temperature, model.kind == "sphere")


def adjacent(graph, u, v):
    matrix = np.zeros((graph.node_count,) * 2, bool)
    matrix[graph.edges()] = True
    return matrix[u, v]
