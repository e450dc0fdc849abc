"""How well some features predict hidden pairs, and how sure that is."""

from dataclasses import dataclass

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints
from netdim.measures.logistic import chances, fit_logistic

_RIDGE = 1.0  # On features of unit spread.
_FREE = 1e-6  # The intercept's ridge.
_TOLERANCE = 1e-4  # In nats for each edge.
_MOST_LEVERAGE = 0.9


@dataclass(frozen=True)
class Gain:
    """In nats for each hidden edge, with a standard error."""

    nats: float
    error: float

    @classmethod
    def of(cls, gains: Floats, edges: Floats) -> "Gain":
        """From each node's sums over its hidden pairs. The error is the jackknife's, since a node's pairs are alike."""
        nats = gains.sum() / edges.sum()
        return cls(float(nats), float(2 * np.linalg.norm(gains - nats * edges) / edges.sum()))


def by_node(pairs: Ints, values: Floats | None, nodes: int) -> Floats:
    """For each node, the sum of the values of its pairs, or their number."""
    return np.asarray(np.bincount(pairs[0], values, nodes) + np.bincount(pairs[1], values, nodes), np.float64)


def held_out_losses(features: Floats, truth: Flags, weights: Floats) -> Floats:
    """Each pair's weighted loss, in a logistic regression that is fitted to all the others.

    One Newton step from the fit to all of them stands for that fit, as in Rahnama Rad and Maleki.
    """
    spreads = features.std(axis=1, keepdims=True)
    standard = (features - features.mean(axis=1, keepdims=True)) / np.where(spreads > 1e-9, spreads, np.inf)
    design, ridge = (
        np.vstack([np.ones(len(truth)), standard]),
        np.append(_FREE, np.full(len(features), _RIDGE)),
    )
    log_odds = fit_logistic(design, truth, weights, ridge, _TOLERANCE * truth.sum())[0] @ design
    fitted = chances(log_odds)
    variances = fitted * (1 - fitted)
    scaled = design * np.sqrt(weights * variances)
    doubts = np.einsum("fp,fp->p", np.linalg.inv(scaled @ scaled.T + np.diag(ridge)) @ design, design)
    log_odds += (fitted - truth) * doubts / (1 - np.minimum(variances * doubts, _MOST_LEVERAGE))
    return np.asarray(weights * np.logaddexp(0, np.where(truth, -log_odds, log_odds)))
