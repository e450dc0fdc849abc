"""Natural communities and LID, straight from their definitions."""

import math
from fractions import Fraction

import networkx as nx
import numpy as np
from scipy import optimize


def natural_community(network, seed, alpha=Fraction(1)):
    def fitness(members):
        """Raised to the power of α's denominator, which keeps the order and makes it an exact fraction."""
        inner = sum(other in members for node in members for other in network[node])
        volume = sum(len(network[node]) for node in members)
        return Fraction(inner**alpha.denominator, volume**alpha.numerator) if volume else 0

    def best_step(members, candidates):
        best = max(sorted(candidates), key=lambda node: fitness(members ^ {node}), default=None)
        return best if best is not None and fitness(members ^ {best}) > fitness(members) else None

    members = {seed}
    while True:
        step = best_step(members, members - {seed})
        if step is None:
            step = best_step(members, {other for node in members for other in network[node]} - members)
        if step is None:
            return members
        members ^= {step}


def covering_ball(network, centre, members, length=lambda u, v, data: 1):
    distances = nx.single_source_dijkstra_path_length(network, centre, weight=length)
    radius = max(distances[member] for member in members)
    return radius, sum(distance <= radius for distance in distances.values())


def nearest(points, row, k):
    distances = np.linalg.norm(points - points[row], axis=1)
    order = [other for other in np.argsort(distances, kind="stable") if other != row][:k]
    return points[order], distances[order]


def mle(points, row, k):
    distances = nearest(points, row, k)[1]
    return (k - 1) / np.log(distances[-1] / distances).sum()


def tle(points, row, k):
    """Each adjusted distance is found by search, as the size at which a moving, growing ball meets a point."""
    neighbours, distances = nearest(points, row, k)
    offsets = (neighbours - points[row]) / distances[-1]

    def adjusted(start, goal):
        return optimize.brentq(
            lambda size: np.linalg.norm(goal - start * (1 - size)) - size, 0, 1 + 1e-9, xtol=1e-14
        )

    logs = [math.log(distance / distances[-1]) for distance in distances]
    logs += [
        (math.log(adjusted(offsets[i], offsets[j])) + math.log(adjusted(offsets[i], -offsets[j]))) / 2
        for i in range(k)
        for j in range(k)
        if i != j
    ]
    return -len(logs) / sum(logs)
