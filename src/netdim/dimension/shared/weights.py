"""Node weights, estimated from degrees."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy

from netdim.base.arrays import Array, Floats, Ints
from netdim.measures.degrees import fit_tail
from netdim.theory.edges import mean_edge_probability

_LEAST_WEIGHT, _WEIGHT_CLASSES, _EM_STEPS = 0.3, 64, 1500
_AFFINITIES = np.geomspace(1e-12, 1e3, 400)


def likeliest_weights(degrees: Ints, temperature: float = 0.0) -> Floats:
    """max(w0, degree − β·T), where w0 is the least weight of a Pareto law with the degrees' mean and tail.

    There is no floor where the tail gives no β above 2. Isolated nodes do not count, since an edge list hides them.
    """
    tail = fit_tail(degrees)
    if tail is None:
        return degrees.astype(np.float64)
    beta = tail.exponent
    floor = (beta - 2) / (beta - 1) * degrees[degrees > 0].mean() if beta > 2 else -np.inf
    weights: Floats = np.maximum(floor, degrees - beta * temperature)
    return weights


def deconvolve(degree_counts: Floats) -> tuple[Floats, Floats]:
    """Weights, and how many nodes have each, such that Poisson degrees give these counts. Found by EM.

    The count of degree 0 is not used, since an edge list does not show it.
    """
    degrees = np.flatnonzero(degree_counts[1:]) + 1
    counts = degree_counts[degrees]
    # Evenly spaced in the square root, in which Poisson noise has the same width everywhere.
    weights = np.linspace(math.sqrt(_LEAST_WEIGHT), math.sqrt(degrees[-1]), _WEIGHT_CLASSES) ** 2
    visible = -np.expm1(-weights)
    likelihood = (
        np.exp(degrees[:, None] * np.log(weights) - weights - scipy.special.gammaln(degrees + 1)[:, None])
        / visible
    )
    nodes = np.full(len(weights), counts.sum() / len(weights))
    for _ in range(_EM_STEPS):
        nodes *= (counts / (likelihood @ nodes)) @ likelihood
    return weights, nodes / visible


def degree_classes(degrees: Array, per_doubling: int) -> tuple[Floats, Ints]:
    """The mean and the size of each class of nearly equal degrees."""
    classes = np.unique(np.round(per_doubling * np.log2(degrees)), return_inverse=True)[1]
    sizes = np.bincount(classes)
    return np.bincount(classes, degrees) / sizes, sizes


def whole_classes(degrees: Floats, nodes: Floats) -> tuple[Floats, Ints]:
    """The classes that keep a node when their sizes are rounded so that the total stays."""
    sizes = np.diff(np.round(np.cumsum(nodes)), prepend=0).astype(np.int64)
    return degrees[sizes > 0], sizes[sizes > 0]


def calibrated(wanted: Floats, sizes: Ints, temperature: float, logistic: bool, steps: int) -> Floats:
    """The weight of each class that gives it the `wanted` degree, though the chance of an edge stops at 1."""
    chance: Callable[[Floats], Any] = partial(
        mean_edge_probability, temperature=temperature, logistic=logistic
    )
    if logistic and temperature:  # That is slow to compute, and smooth.
        chance = partial(np.interp, xp=_AFFINITIES, fp=chance(_AFFINITIES))
    weights = wanted
    for _ in range(steps):
        shortfall = wanted / (chance(np.outer(weights, weights) / (weights @ sizes)) @ sizes)
        weights = weights * np.minimum(shortfall, 2)
        if np.abs(shortfall - 1).max() < 0.003:
            break
    return weights
