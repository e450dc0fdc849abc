"""How well a map explains the edges."""

import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.measures.logistic import fit_logistic
from netdim.placement.model import Observed, Placement
from netdim.placement.partners import weighted_non_edges

_MOST_PAIRS = 100_000  # Of each kind.
_RIDGE = 0.05
_TOLERANCE = 1e-5  # In nats for each edge.


class Examples(NamedTuple):
    """Edges, and then non-edges. A sum over them, by their weights, stands for that over all pairs."""

    pairs: Ints
    weights: Floats
    edges: int

    @classmethod
    def of(cls, edges: Ints, non_edges: Ints, weights: Floats, rng: np.random.Generator) -> "Examples":
        """A sample of each, if there are many. `weights` are the non-edges'."""
        (edges, ones), (non_edges, weights) = (
            _thinned(edges, np.ones(edges.shape[1]), rng),
            _thinned(non_edges, weights, rng),
        )
        return cls(np.hstack([edges, non_edges]), np.append(ones, weights), len(ones))

    def fit(self, *features: Floats) -> tuple[Floats, float]:
        """Logistic regression: the intercept and then the slopes, and the loss in nats for each edge."""
        design, edges = np.array([np.ones(len(self.weights)), *features]), self.weights[: self.edges].sum()
        truth, ridge = np.arange(len(self.weights)) < self.edges, np.full(len(design), _RIDGE)
        coefficients, loss = fit_logistic(design, truth, self.weights, ridge, _TOLERANCE * edges)
        return coefficients, loss / edges

    def log_degrees(self, degrees: Array) -> Floats:
        return np.asarray(np.log(np.maximum(degrees, 0.5))[self.pairs].sum(axis=0))


class Calibrated(NamedTuple):
    placement: Placement
    """Its radii are scaled so that the chance is a half where the distance is their product."""
    steepness: float
    gain: float
    """In nats for each edge, over a model that knows only the degrees."""


def calibrated(observed: Observed, edges: Ints, placement: Placement, rng: np.random.Generator) -> Calibrated:
    """The steepness and the common scale of the radii, by maximum likelihood."""
    usual = float(placement.dimension)
    examples = Examples.of(edges, *weighted_non_edges(observed, placement.positions, rng), rng)
    (intercept, slope), loss = examples.fit(placement.log_ratios(examples.pairs))
    gain = examples.fit(examples.log_degrees(observed.degrees))[1] - loss
    if slope > -usual / 2:  # Distance says next to nothing, as in a clique.
        return Calibrated(placement, usual, gain)
    return Calibrated(
        placement._replace(radii=placement.radii * math.exp(-intercept / slope / 2)), -slope, gain
    )


def _thinned(pairs: Ints, weights: Floats, rng: np.random.Generator) -> tuple[Ints, Floats]:
    if len(weights) <= _MOST_PAIRS:
        return pairs, weights
    kept = rng.choice(len(weights), _MOST_PAIRS, replace=False)
    return pairs[:, kept], weights[kept] * (len(weights) / _MOST_PAIRS)
