"""What a missing edge looks like: logistic regression on a pair's features and their products.

Neither geometry nor common neighbours ranks best on all graphs, so each graph gets its own mix of them.
"""

from dataclasses import dataclass

import numpy as np

from netdim.base.arrays import Array, Flags, Floats
from netdim.measures.logistic import fit_logistic

_MOST_HIDDEN, _MOST_OTHERS = 10_000, 60_000
_PENALTY, _PRODUCT_PENALTY = 1.0, 30.0
_TOLERANCE = 1e-2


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
    cases = np.append(some_hidden, others)
    terms = _after_ones(features[:, cases])
    standardise = np.diag(np.append(1, 1 / (terms[1:].std(axis=1) + 1e-3)))
    standardise[1:, 0] = -terms[1:].mean(axis=1) * standardise.diagonal()[1:]
    terms, (first, second) = standardise @ terms, np.triu_indices(len(terms))
    penalties = np.where(first, _PRODUCT_PENALTY, np.where(second, _PENALTY, 1e-6))
    form = np.zeros_like(standardise)
    design = terms[first] * terms[second]
    form[first, second] = fit_logistic(design, hidden[cases], np.ones(len(cases)), penalties, _TOLERANCE)[0]
    # Undoes the sampling.
    form[0, 0] += np.log(len(kinds[0]) / len(some_hidden) * len(others) / len(kinds[1]))
    ends = features.min(axis=1, keepdims=True), features.max(axis=1, keepdims=True)
    return LinkScorer(*ends, standardise.T @ form @ standardise)


def _after_ones(features: Array) -> Floats:
    return np.vstack([np.ones(features.shape[1]), features])
