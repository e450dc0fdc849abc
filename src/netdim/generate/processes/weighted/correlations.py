"""Correlations between the nodes' readings of a random field."""

import math

import numpy as np

from netdim.base.arrays import Floats, Nodes, unit_rows
from netdim.generate.processes.population import Population
from netdim.generate.processes.recipe import Rule
from netdim.generate.processes.weighted.all_pairs import WeightedPairs, histogram, kept_pairs
from netdim.kernels.blas import one_blas_thread

# For each observation. Any number gives the right covariance, and more give a more Gaussian field.
_WAVES = 8
_NEARLY_ONE = 1 - 1e-9  # Nodes with the same readings have at least this, however it is rounded.


def correlations(nodes: Population, rule: Rule, edges: int, rng: np.random.Generator) -> WeightedPairs:
    """About the `edges` largest of Pearson's coefficients."""
    count = len(nodes)
    with one_blas_thread():
        series = _field(nodes, rule, rng) if nodes.dimension else _group_factors(nodes, rule, rng)
        series += np.sqrt(rule.noise / nodes.weights)[:, None] * rng.standard_normal(series.shape)
        series = unit_rows(series - series.mean(axis=1, keepdims=True))

        def coefficients(sources: Nodes, targets: Nodes) -> Floats:
            first = sources[0]
            block = series[first : sources[-1] + 1] @ series[first:].T
            return np.asarray(block[sources - first, targets - first].clip(-1, 1))

        least = -math.inf
        if edges < math.comb(count, 2):
            values, pairs = histogram(count, coefficients, -1, 1)
            least = min(np.interp(pairs.sum() - edges, np.cumsum(pairs) - pairs / 2, values), _NEARLY_ONE)

        def largest(sources: Nodes, targets: Nodes) -> WeightedPairs:
            weights = coefficients(sources, targets)
            return WeightedPairs(sources, targets, weights).where(weights >= least)

        return kept_pairs(count, largest)


def _field(nodes: Population, rule: Rule, rng: np.random.Generator) -> Floats:
    """A row for each node, with covariance exp(−distance^power): random Fourier features, after Rahimi and Recht."""
    assert nodes.positions is not None
    points = nodes.positions
    if nodes.metric.period == 1:  # Each axis becomes a circle, so that the field has no seam.
        points = np.column_stack([np.cos(math.tau * points), np.sin(math.tau * points)]) / math.tau
    points = points / nodes.radius_holding(rule.reach, rng)
    field, shape = np.zeros((len(nodes), rule.observations)), (points.shape[1], rule.observations)
    for _ in range(_WAVES):
        # The spectrum of exp(−x²) is normal, and that of exp(−x) is Cauchy's.
        spreads = math.sqrt(2) if rule.power == 2 else 1 / rng.standard_normal(rule.observations)
        phases = rng.uniform(0, math.tau, rule.observations)
        field += np.cos(points @ (spreads * rng.standard_normal(shape)) + phases)
    return field * math.sqrt(2 / _WAVES)


def _group_factors(nodes: Population, rule: Rule, rng: np.random.Generator) -> Floats:
    """A node reads the factors of all nodes, of its family and of its group, together of variance 1."""
    field = np.zeros((len(nodes), rule.observations))
    for labels, share in nodes.circles:
        present, places = np.unique(labels, return_inverse=True)
        field += math.sqrt(share) * rng.standard_normal((len(present), rule.observations))[places]
    return field
