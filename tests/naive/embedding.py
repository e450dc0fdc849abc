"""Transition probabilities, a step of skip-gram, and reconstruction, straight from their definitions."""

import itertools

import numpy as np
from scipy.special import expit


def transitions(network, previous, node, p, q, lid=None, communities=None):
    if lid is not None:
        p += 0 if previous in communities[node] else lid[node]
        q += 0 if node in communities[previous] else lid[previous]
    masses = {
        other: data.get("weight", 1) / (p if other == previous else 1 if other in network[previous] else q)
        for other, data in network[node].items()
    }
    return {other: mass / sum(masses.values()) for other, mass in masses.items()}


def train_step(rows, source, targets, active, rate):
    new = rows.astype(np.float64)
    for lane, target in enumerate(targets):
        sign = 1 if lane == 0 else -1
        margin = sign * float(rows[source] @ rows[target])
        step = sign * rate * expit(-max(margin, -6)) * (active >> lane & 1) * (margin < 6)
        new[target] += step * rows[source]
        new[source] += step * rows[target]
    return new


def reconstruction(network, points):
    """Each node's precision and recall."""
    pairs = sorted(
        itertools.combinations(network, 2), key=lambda pair: np.linalg.norm(points[pair[0]] - points[pair[1]])
    )
    predicted = {node: set() for node in network}
    for u, v in pairs[: network.number_of_edges()]:
        predicted[u].add(v)
        predicted[v].add(u)
    right = {node: len(predicted[node] & set(network[node])) for node in network}
    return [
        [right[node] / len(of[node]) if len(of[node]) else 0 for node in network]
        for of in (predicted, network)
    ]
