"""What a missing edge looks like: logistic regression on a pair's features and their products.

Neither geometry nor common neighbours ranks best on all graphs, so each graph gets its own mix of them.
"""

from dataclasses import dataclass

import numpy as np

from netdim.base.arrays import Array, Flags, Floats

_MOST_HIDDEN, _MOST_OTHERS = 10_000, 60_000
_PENALTY, _PRODUCT_PENALTY = 1.0, 30.0
_MOST_STEPS, _TOLERANCE = 30, 1e-2


@dataclass(frozen=True)
class LinkScorer:
    lowest: Array
    highest: Array
    """The range of each feature in training, beyond which a parabola cannot be trusted."""
    form: Floats
    """The log odds are xᵀ · form · x, where x is 1 and the features."""

    def log_odds(self, features: Array) -> Floats:
        terms = _after_ones(features.clip(self.lowest, self.highest))
        return np.asarray(np.einsum("ij,ij->j", self.form @ terms, terms))

    def mean_with(self, other: "LinkScorer") -> "LinkScorer":
        ends = np.minimum(self.lowest, other.lowest), np.maximum(self.highest, other.highest)
        return LinkScorer(*ends, (self.form + other.form) / 2)


def fit_scorer(features: Array, hidden: Flags, rng: np.random.Generator) -> LinkScorer:
    """`features` has a column for each pair. Both kinds of pair must occur."""
    kinds = np.flatnonzero(hidden), np.flatnonzero(~hidden)
    some_hidden, others = (
        rng.choice(kind, min(most, len(kind)), replace=False)
        for kind, most in zip(kinds, (_MOST_HIDDEN, _MOST_OTHERS), strict=True)
    )
    terms = _after_ones(features[:, np.append(some_hidden, others)])
    standardise = np.diag(np.append(1, 1 / (terms[1:].std(axis=1) + 1e-3)))
    standardise[1:, 0] = -terms[1:].mean(axis=1) * standardise.diagonal()[1:]
    terms, (first, second) = standardise @ terms, np.triu_indices(len(terms))
    penalties = np.where(first, _PRODUCT_PENALTY, np.where(second, _PENALTY, 1e-6))
    form = np.zeros_like(standardise)
    form[first, second] = _newton(terms[first] * terms[second], len(some_hidden), penalties)
    form[0, 0] += np.log(
        len(kinds[0]) / len(some_hidden) * len(others) / len(kinds[1])
    )  # Undoes the sampling.
    ends = features.min(axis=1, keepdims=True), features.max(axis=1, keepdims=True)
    return LinkScorer(*ends, standardise.T @ form @ standardise)


def chances(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _after_ones(features: Array) -> Floats:
    return np.vstack([np.ones(features.shape[1]), features])


def _newton(design: Floats, positives: int, penalties: Floats) -> Floats:
    """The weights, where the first columns of `design` are the positive cases and its first row is ones."""
    truth, weights = np.arange(design.shape[1]) < positives, np.zeros(len(design))
    weights[0] = np.log(positives / (len(truth) - positives))
    narrow = design.astype(np.float32)

    def loss(weights: Floats) -> float:
        odds = weights @ design
        return float(np.logaddexp(0, odds).sum() - odds[:positives].sum() + penalties @ weights**2 / 2)

    least = loss(weights)
    for _ in range(_MOST_STEPS):
        fitted = chances(weights @ design)
        slope = design @ (fitted - truth) + penalties * weights
        scaled = narrow * np.sqrt(fitted * (1 - fitted), dtype=np.float32)
        step = np.linalg.solve(scaled @ scaled.T + np.diag(penalties), slope)
        while step @ slope > _TOLERANCE and not (after := loss(weights - step)) < least:
            step /= 2
        if not step @ slope > _TOLERANCE:
            break
        weights, least = weights - step, after
    return weights
