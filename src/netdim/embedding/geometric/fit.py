"""The whole fit: radii from the degrees, a smooth start, and passes of descent."""

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.core.graph import Graph
from netdim.core.vectors import degree_radii
from netdim.embedding.geometric.field import descend, new_field
from netdim.embedding.geometric.settings import GeometricSettings
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import Learnt
from netdim.kernels.float_rows import padded_zeros
from netdim.measures.ordering import renumbered
from netdim.measures.smoothing import average, lazy_walk
from netdim.measures.subspace import normalise, slow_directions

_JITTER = 0.5  # Lengths are in units of the mean diameter of a ball.
# A short descent cannot draw together a start that is spread far, and is not worth many rounds.
_PASSES, _SPREADS, _ROUNDS = (12, 100), (3.2, 5.5), (2, 10)


def fit_geometry(
    network: GraphWithLid, dimensions: int, settings: GeometricSettings, rng: np.random.Generator
) -> Learnt:
    graph, _, numbers = renumbered(network.graph)
    places, radii = _start(graph, dimensions, settings.passes, rng), degree_radii(graph)
    radii /= 2 * radii.mean()
    places = descend(new_field(graph, radii, dimensions), places, settings.passes, rng)
    return Learnt(places[numbers, :dimensions], radii[numbers])


def move_nodes(
    graph: Graph,
    vectors: Array,
    radii: Floats,
    new: Ints,
    settings: GeometricSettings,
    rng: np.random.Generator,
) -> None:
    """Descend with the `new` rows of `vectors` alone, from where they are."""
    dimensions, unit = vectors.shape[1], 2 * radii.mean()
    places = padded_zeros(*vectors.shape)
    places[:, :dimensions] = vectors / unit
    places[new, :dimensions] += _jitter(len(new), dimensions, rng)
    places = descend(new_field(graph, radii / unit, dimensions, new), places, settings.passes, rng)
    vectors[new] = places[new, :dimensions] * unit


def _start(graph: Graph, dimensions: int, passes: int, rng: np.random.Generator) -> Array:
    walk = lazy_walk(graph)
    places = slow_directions(walk, dimensions, int(np.interp(passes, _PASSES, _ROUNDS)), rng)
    average(walk, places, 2)
    normalise(places)
    places *= np.float32(np.interp(passes, _PASSES, _SPREADS))
    places[:, :dimensions] += _jitter(len(places), dimensions, rng)
    return places


def _jitter(nodes: int, dimensions: int, rng: np.random.Generator) -> Array:
    """Nodes with the same neighbours start at one point, where no force has a direction."""
    return rng.standard_normal((nodes, dimensions), np.float32) * np.float32(_JITTER / dimensions**0.5)
