"""Counts between places, by the gravity law."""

import math

import numpy as np
from scipy import optimize

from netdim.base.arrays import Floats, Ints, Nodes
from netdim.generate.processes.population import Population
from netdim.generate.processes.recipe import Rule
from netdim.generate.processes.weighted.all_pairs import WeightedPairs, histogram, kept_pairs
from netdim.kernels.randomness import kernel_seed

_LOG_RANGE = 300.0  # Holds the logarithm of any product of two masses.
_LARGEST_MEAN = 1e15  # Above it, floats no longer hold every whole number.
_LEAST_DISPERSION = 1e-30  # Below it, counts are Poisson to the last digit.
_EMPTY_PAIRS = 1e-3  # How many are expected in a table that is to be complete.


def flows(nodes: Population, rule: Rule, edges: int, rng: np.random.Generator) -> WeightedPairs:
    """Negative binomial counts, of which about `edges` are above 0."""
    unit = nodes.radius_holding(rule.reach, rng) if nodes.dimension else math.nan
    log_masses, seed = np.log(nodes.weights), kernel_seed(rng)

    def log_means(sources: Nodes, targets: Nodes) -> Floats:
        if nodes.dimension:
            closeness = _log_decay(nodes.distances(sources, targets) / unit, nodes.dimension, rule)
        else:
            closeness = nodes.log_group_affinities(sources, targets)
        return np.asarray(log_masses[sources] + log_masses[targets] + closeness)

    log_scale = _log_scale(*histogram(len(nodes), log_means, -_LOG_RANGE, _LOG_RANGE), edges, rule.dispersion)

    def counted(sources: Nodes, targets: Nodes) -> WeightedPairs:
        own = np.random.default_rng([seed, sources[0]])
        means = np.exp(log_scale + log_means(sources, targets))
        if rule.dispersion > _LEAST_DISPERSION:
            means *= own.gamma(1 / rule.dispersion, rule.dispersion, len(means))
        counts = own.poisson(means)
        return WeightedPairs(sources, targets, counts).where(counts > 0)

    return kept_pairs(len(nodes), counted)


def _log_decay(distances: Floats, dimension: int, rule: Rule) -> Floats:
    if rule.decay == "exponential":
        return -rule.steepness * dimension * distances
    with np.errstate(over="ignore"):
        return -rule.steepness * np.log1p(distances**dimension)


def _log_scale(log_means: Floats, pairs: Ints, edges: int, dispersion: float) -> float:
    """What to add to the log means for so many counts above 0, or for as many as whole numbers allow."""
    wanted = max(pairs.sum() - edges, _EMPTY_PAIRS)

    def spare_zeros(log_scale: float) -> float:
        means = np.exp(log_means + log_scale)
        rates = np.log1p(dispersion * means) / dispersion if dispersion > _LEAST_DISPERSION else means
        return float((pairs * np.exp(-rates)).sum() - wanted)

    lowest, highest = (-log_means[-1] + math.log(mean) for mean in (1 / _LARGEST_MEAN, _LARGEST_MEAN))
    return float(highest if spare_zeros(highest) > 0 else optimize.brentq(spare_zeros, lowest, highest))
