"""Slow twins of the kernels that make and use maps."""

import numpy as np


def morton_keys(places, turn, shift, bits):
    cells = (places @ turn.T + shift).astype(int) % 2**bits
    return [
        sum(
            (int(cell) >> bit & 1) << (bit * len(row) + axis)
            for axis, cell in enumerate(row)
            for bit in range(bits)
        )
        for row in cells
    ]


def loss(places, log_squared_radii, pairs, weights, exponent, softness, others=None):
    """In nats. An edge has the weight −1. `others` are the places and radii of the pairs' second ends."""
    other_places, other_logs = others or (places, log_squared_radii)
    squares = ((places[pairs[0]] - other_places[pairs[1]]) ** 2).sum(axis=1)
    against = exponent * np.log(
        squares / np.exp(log_squared_radii[pairs[0]] + other_logs[pairs[1]]) + softness
    )
    return np.where(weights < 0, np.logaddexp(0, against), weights * np.logaddexp(0, -against)).sum()


def level_loss(places, log_squared_radii, pairs, own, above, exponent, softness, others):
    """Each tie reaches its own level, and not the one above. Those are factors of the squared ratio."""
    squares = ((places[pairs[0]] - others[0][pairs[1]]) ** 2).sum(axis=1)
    squares /= np.exp(log_squared_radii[pairs[0]] + others[1][pairs[1]])
    reached, exceeded = (1 / (1 + (squares * level + softness) ** exponent) for level in (own, above))
    return -np.log(reached * (1 - exceeded)).sum()


def slopes(function, values):
    result = np.zeros(values.shape)
    for index in np.ndindex(values.shape):
        nudge = np.zeros(values.shape)
        nudge[index] = 1e-6
        result[index] = (function(values + nudge) - function(values - nudge)) / 2e-6
    return result


def barycentre_steps(network, ranks, radii, blur, period):
    steps = []
    for u in network:
        others = list(network[u])
        gaps = (ranks[others] - ranks[u] + period / 2) % period - period / 2
        steps.append(np.average(gaps, weights=1 / (gaps**2 + (radii[u] * radii[others]) ** 2 + blur**2)))
    return np.array(steps)


def arrives(network, positions, factors, here, target):
    visited = set()
    while here not in visited and here != target:
        visited.add(here)
        here = min(network[here], key=lambda v: factors[v] * ((positions[v] - positions[target]) ** 2).sum())
    return here == target


def prices(costs, degrees, sweeps):
    """`costs` is a matrix, with NaN where there is no candidate."""
    result = np.zeros(len(costs))
    for u in list(range(len(costs))) * sweeps:
        needs = np.sort((costs[u] - result)[~np.isnan(costs[u])])
        if len(needs):
            result[u] = (
                needs[degrees[u] - 1 : degrees[u] + 1].mean() if len(needs) > degrees[u] else needs[-1] + 1
            )
    return result


def mean_with_peers(matrix, light, peers, u, v):
    values = [matrix[a, peer] for a, b in ((u, v), (v, u)) for peer in peers[b] if peer not in (u, v)]
    return np.mean([light, *values])
