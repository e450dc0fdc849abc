"""The tail and the mixing of degrees."""

from dataclasses import dataclass

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.core.graph import Graph
from netdim.measures.centrality import neighbour_sums

_MIN_TAIL_NODES = 10
_MIN_TAIL_VALUES = 3
_MAX_CUTOFFS = 200
_EXPONENT_RANGE = (1.01, 30.0)
_SUMMED_TERMS = 24
_BERNOULLI_TERMS = (1 / 12, -1 / 720, 1 / 30240, -1 / 1209600, 1 / 47900160)  # B(2j) / (2j)!


@dataclass(frozen=True)
class Tail:
    """P(degree = k) ∝ k^(−exponent), fitted to the `nodes` nodes of degree `min_degree` or more."""

    exponent: float
    min_degree: int
    nodes: int


def fit_tail(degrees: Ints) -> Tail | None:
    """The discrete maximum-likelihood power law, above the cut-off of least Kolmogorov–Smirnov distance.

    This does not test whether the tail is a power law. None where too few distinct degrees exist.
    """
    histogram = np.bincount(degrees, minlength=1)
    values = np.flatnonzero(histogram[1:]) + 1
    at_least = np.cumsum(histogram[values][::-1])[::-1]
    log_sums = np.cumsum((histogram[values] * np.log(values))[::-1])[::-1]
    cutoffs = np.flatnonzero(at_least[: 1 - _MIN_TAIL_VALUES] >= _MIN_TAIL_NODES)[:_MAX_CUTOFFS]
    if not len(cutoffs):
        return None
    exponents = _likeliest_exponents(values[cutoffs], log_sums[cutoffs] / at_least[cutoffs])

    def distance(cutoff: int) -> float:
        seen = at_least[cutoff:] / at_least[cutoff]
        tails = hurwitz_zeta(exponents[cutoff], values[cutoff:])
        from_value = tails / tails[0]
        above_value = from_value - values[cutoff:] ** -exponents[cutoff] / tails[0]
        return float(max(abs(seen - from_value).max(), abs(np.append(seen[1:], 0) - above_value).max()))

    best = min(range(len(cutoffs)), key=distance)
    return Tail(float(exponents[best]), int(values[best]), int(at_least[best]))


def _likeliest_exponents(min_degrees: Ints, mean_logs: Floats) -> Floats:
    """Bisect on the slope of the log-likelihood, which is concave, for all cut-offs at once."""
    low, high = (np.full(len(min_degrees), bound) for bound in _EXPONENT_RANGE)
    step = 1e-5
    for _ in range(25):
        middle = (low + high) / 2
        ratio = hurwitz_zeta(middle - step, min_degrees) / hurwitz_zeta(middle + step, min_degrees)
        too_shallow = np.log(ratio) / (2 * step) > mean_logs
        low, high = np.where(too_shallow, middle, low), np.where(too_shallow, high, middle)
    exponents: Floats = (low + high) / 2
    return exponents


def hurwitz_zeta(exponents: Array, starts: Array) -> Floats:
    """The sum of k^(−exponent) from k = start on, by Euler–Maclaurin. SciPy's is slow to import."""
    bases = starts + np.arange(_SUMMED_TERMS + 1.0)[:, None]
    terms, last = bases**-exponents, bases[-1]
    rest, derivative = last / (exponents - 1) - 0.5, exponents / last
    for order, factor in enumerate(_BERNOULLI_TERMS):
        rest += factor * derivative
        derivative = derivative * (exponents + 2 * order + 1) * (exponents + 2 * order + 2) / last**2
    return np.asarray(terms.sum(axis=0) + rest * terms[-1])


def assortativity(graph: Graph) -> float | None:
    """The correlation of the degrees at an edge's two ends. None where those degrees are all equal."""
    degrees = graph.degrees
    if not graph.edge_count or degrees[degrees > 0].min() == degrees.max():
        return None
    centred = degrees - np.average(degrees, weights=degrees)
    covariance = (centred * neighbour_sums(graph.adjacency, centred)).sum()
    return float(covariance / (degrees * centred**2).sum())
