"""Logistic regression of two classes, by Newton's method."""

import numpy as np

from netdim.base.arrays import Flags, Floats

_MOST_STEPS = 50


def chances(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def fit_logistic(
    design: Floats, truth: Flags, weights: Floats, ridge: Floats, tolerance: float
) -> tuple[Floats, float]:
    """The coefficients, and their loss in nats without the penalty `ridge` · coefficients² / 2.

    `design` has a row for each feature, of which the first is ones, and a column for each case. A case counts by its
    weight. The search ends where a step promises to gain less than about `tolerance`.
    """
    signs, coefficients = np.where(truth, -1.0, 1.0), np.zeros(len(design))
    coefficients[0] = np.log(weights[truth].sum() / max(weights[~truth].sum(), 1))

    def loss(coefficients: Floats) -> float:
        return float(weights @ np.logaddexp(0, signs * (coefficients @ design)) + ridge @ coefficients**2 / 2)

    least = loss(coefficients)
    for _ in range(_MOST_STEPS):
        fitted = chances(coefficients @ design)
        slope = design @ (weights * (fitted - truth)) + ridge * coefficients
        scaled = design * np.sqrt(weights * fitted * (1 - fitted))
        step = np.linalg.solve(scaled @ scaled.T + np.diag(ridge), slope)
        while step @ slope > tolerance and not (after := loss(coefficients - step)) < least:
            step /= 2
        if not step @ slope > tolerance:
            break
        coefficients, least = coefficients - step, after
    return coefficients, least - float(ridge @ coefficients**2) / 2
