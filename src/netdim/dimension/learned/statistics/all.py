"""All statistics of one piece of a graph."""

import numpy as np

from netdim.base.arrays import Array
from netdim.core.adjacency import Adjacency
from netdim.dimension.learned.statistics.balls import ball_profile
from netdim.dimension.learned.statistics.degrees import degree_profiles
from netdim.dimension.learned.statistics.diffusion import diffusion_profiles
from netdim.dimension.learned.statistics.neighbourhoods import neighbourhood_profile
from netdim.dimension.learned.statistics.scales import Scale
from netdim.dimension.learned.statistics.spectrum import spectral_profiles
from netdim.measures.overlap import common_neighbours

_DEGREE_CLASSES = {"low": (0.0, 0.4), "middle": (0.4, 0.88), "high": (0.88, 1.0)}
_CENTRES = 160
_STRONG, _DIFFUSING = 6, 14  # The edges that each node keeps.
_MERGES = 4


def measure(graph: Adjacency, inside: float, rng: np.random.Generator) -> Array:
    """`graph` has its nodes in random order. `inside` is the share of its nodes' arcs that stay within it."""
    return np.concatenate([*named_statistics(graph, inside, rng).values()], dtype=np.float32)


def named_statistics(graph: Adjacency, inside: float, rng: np.random.Generator) -> dict[str, Array]:
    common = common_neighbours(graph)
    named = {"edges that leave": np.array([1 - inside])} | degree_profiles(graph, common, rng)
    by_degree = np.argsort(np.diff(graph.offsets), kind="stable")
    for name, bounds in _DEGREE_CLASSES.items():
        members = by_degree[slice(*(round(bound * len(by_degree)) for bound in bounds))]
        named[f"around {name} degrees"] = neighbourhood_profile(graph, np.sort(members)[:_CENTRES], rng)
    named["balls"] = ball_profile(graph, rng)
    named |= spectral_profiles(graph, rng)
    scale = Scale.finest(graph, common, rng)
    named |= diffusion_profiles(scale.strongest(_DIFFUSING), rng)
    for merges in range(_MERGES + 1):
        profiles, centres = scale.profile(), rng.permutation(len(scale.inner))[:_CENTRES]
        if merges % 2 == 0:
            strong = scale.strongest(_STRONG).graph
            profiles["strong neighbourhoods"] = neighbourhood_profile(strong, centres, rng)
            profiles["strong balls"] = ball_profile(strong, rng)
        if merges == 2:
            profiles["neighbourhoods"] = neighbourhood_profile(scale.graph, centres, rng)
        named |= {f"{name} after {merges} merges": values for name, values in profiles.items()}
        scale = scale.merged() if merges < _MERGES else scale
    return named
