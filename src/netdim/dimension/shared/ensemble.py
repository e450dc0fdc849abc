"""Random graphs of a given graph's size and degrees, hubs included."""

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.core.adjacency import Adjacency
from netdim.core.folding import fold
from netdim.dimension.shared.weights import calibrated, deconvolve, degree_classes, whole_classes
from netdim.generate.chung_lu_edges import chung_lu_edges
from netdim.generate.geometric.search import geometric_edges
from netdim.generate.geometric.space import as_searched, sphere_points
from netdim.generate.scale import solve_scale

_NOISY_DEGREE = 100  # Above it, a degree is close enough to its own expectation.
_CLASSES_PER_DOUBLING, _CALIBRATION_STEPS = 16, 30


class Ensemble:
    def __init__(self, degrees: Ints, share: float = 1.0) -> None:
        """The graphs have this `share` of the nodes, with the same shares of degrees."""
        low, high = degrees[degrees <= _NOISY_DEGREE], degrees[degrees > _NOISY_DEGREE]
        expected, nodes = deconvolve(np.bincount(low).astype(np.float64)) if low.any() else np.empty((2, 0))
        means, hubs = degree_classes(high, _CLASSES_PER_DOUBLING)
        self._degrees, self._sizes = whole_classes(
            np.append(expected, means), np.append(share * nodes, share * hubs)
        )
        self._nodes = int(self._sizes.sum())
        self._mean = min(self._nodes - 1, share * float(degrees.sum()) / self._nodes)
        self._calibrations: dict[tuple[float, bool], tuple[Floats, float]] = {}

    def chung_lu(self, rng: np.random.Generator) -> Adjacency:
        return fold(self._nodes, chung_lu_edges(*self._weights_and_scale(0.0, logistic=False), rng)).adjacency

    def sphere(self, dimension: int, temperature: float, rng: np.random.Generator) -> Adjacency:
        """The S^D model."""
        weights, scale = self._weights_and_scale(temperature, logistic=True)
        space, positions = as_searched(sphere_points(self._nodes, dimension, rng))
        parts = geometric_edges(space, weights, positions, scale, temperature, rng, logistic=True)
        return fold(self._nodes, parts).adjacency

    def _weights_and_scale(self, temperature: float, logistic: bool) -> tuple[Floats, float]:
        """They are found once for each temperature, and kept by class, which takes little room."""
        if (temperature, logistic) not in self._calibrations:
            classes = calibrated(self._degrees, self._sizes, temperature, True, _CALIBRATION_STEPS)
            classes = classes * (self._mean / np.repeat(classes, self._sizes).mean())
            scale = solve_scale(np.repeat(classes, self._sizes), self._mean, temperature, logistic)
            self._calibrations[temperature, logistic] = classes, scale
        classes, scale = self._calibrations[temperature, logistic]
        return np.repeat(classes, self._sizes), scale
