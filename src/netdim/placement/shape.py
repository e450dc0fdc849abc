"""Whether a map takes its large shape from all ties, or from the backbone.

Hubs that are joined across the map fold it, since the likelihood gains more from their many edges than it loses
along the tear. The backbone has few such edges.
"""

import numpy as np

from netdim.core.adjacency import Adjacency
from netdim.measures.balls import hop_counts
from netdim.placement.connected import Plan, Space, place_connected
from netdim.placement.model import Observed, Placement
from netdim.placement.tears import find_tears
from netdim.placement.trials import Epochs, Trial

_MANY_TIES = 14  # As a mean degree. A sparser graph needs its hubs' long edges to find its shape.
_LANDMARKS = 32
_LONGER_WAYS = 1.6  # A backbone whose ways are so many times longer has a shape that the other ties hide.
_MOST_REFINING = 60  # In epochs. With more, hubs that fit nowhere wander off the map.


def place_untorn(
    observed: Observed, backbone: Adjacency, dimension: int, space: Space, rng: np.random.Generator
) -> Placement:
    """The map of a connected graph. Where weights chose the backbone from many ties, it is always the better guide."""
    if not (observed.is_weighted and observed.degrees.mean() > _MANY_TIES):
        found = place_connected(observed, dimension, Plan.for_map(observed, dimension, space), rng)
        if not (_hides_shape(observed.graph, backbone, rng) and find_tears(backbone, found)):
            return found
    skeleton = Observed(backbone, observed.classes, observed.counted)
    plan = Plan.for_map(skeleton, dimension, space)
    brief = Epochs(plan.finishing.untangling, plan.trying.refining)
    rough = place_connected(skeleton, dimension, plan._replace(finishing=brief), rng)
    # With no untangling, which would let the hubs fold it again.
    trial, epochs = Trial(rough.spherical, True), Epochs(0, min(plan.finishing.refining, _MOST_REFINING))
    return trial.descend(observed, rough.positions, plan.steepness, epochs, 0, rng)[0]


def _hides_shape(graph: Adjacency, backbone: Adjacency, rng: np.random.Generator) -> bool:
    landmarks = rng.integers(len(graph.offsets) - 1, size=(_LANDMARKS, 1))
    return bool(hop_counts(backbone, landmarks).mean() > _LONGER_WAYS * hop_counts(graph, landmarks).mean())
