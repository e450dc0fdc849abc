"""One pass of the geometric descent, from its definition."""

import numpy as np

from netdim.embedding.geometric.hinge import SOFTNESS


def force(places, radii, u, others, limits, degree):
    """Minus the gradient of the smoothed hinges, each scaled by its pair's radii, by finite differences."""

    def loss(place):
        reaches = radii[u] + radii[others]
        excess = np.linalg.norm(places[others] - place, axis=1) / reaches - limits
        signs = np.where(np.arange(len(others)) < degree, 1, -1)
        return (reaches * (signs * excess + np.hypot(excess, SOFTNESS)) / 2).sum()

    steps = 1e-6 * np.eye(places.shape[1])
    return np.array([loss(places[u] - step) - loss(places[u] + step) for step in steps]) / 2e-6
