"""Weights for the edges that a rule has drawn."""

import numpy as np

from netdim.base.arrays import Floats, Nodes
from netdim.generate.processes.population import Population

_LOG_RANGE = 700.0  # Keeps a weight finite and above 0.


def weights_from_costs(
    nodes: Population, sources: Nodes, targets: Nodes, noise: float, rng: np.random.Generator
) -> Floats:
    """exp(−cost) times log-normal noise, scaled so that the geometric mean is 1."""
    if nodes.dimension:
        lengths = nodes.distances(sources, targets)
        # Damage adds nodes at the places of old ones. Their edges count as the shortest of the others.
        closeness = -nodes.dimension * np.log(lengths.clip(min=lengths[lengths > 0].min(initial=1)))
    else:
        closeness = nodes.log_group_affinities(sources, targets)
    logs = np.log(nodes.weights[sources] * nodes.weights[targets]) + closeness
    logs += noise * rng.standard_normal(len(logs))
    return np.asarray(np.exp((logs - logs.sum() / max(len(logs), 1)).clip(-_LOG_RANGE, _LOG_RANGE)))
