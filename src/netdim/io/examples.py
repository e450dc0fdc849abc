"""Graphs that need no file."""

import math

import numpy as np

from netdim.errors import InputError
from netdim.graph import Graph

PREFIX = "example:"

_CLASSICS = {
    "karate": "karate_club_graph",
    "lesmis": "les_miserables_graph",
    "florentine": "florentine_families_graph",
}


def example(name: str) -> Graph:
    """The classics come unweighted and ordered by id, as they would from an edge list."""
    if name == "girg":
        from netdim.sampling.models import Model, draw

        return draw(
            Model("girg", 20_000, 10, 2.5, dimension=3, norm=math.inf), None, np.random.default_rng(0)
        ).graph
    if name not in _CLASSICS:
        raise InputError(
            f"there is no such example. Try {', '.join(PREFIX + known for known in ['girg', *_CLASSICS])}"
        )
    import networkx

    classic = getattr(networkx, _CLASSICS[name])()
    ids = sorted(classic)
    sources, targets = zip(*((ids.index(u), ids.index(v)) for u, v in classic.edges), strict=True)
    return Graph.from_edges(ids, sources, targets)
