"""What the seen pairs say about the hidden ones: a set of features for each explanation, a row for each feature."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints
from netdim.core.adjacency import Adjacency
from netdim.dimension.hidden.paths import short_paths, walk_lifts
from netdim.dimension.hidden.split import LOG_CORE, STEEPNESS, Split
from netdim.measures.louvain import louvain_groups
from netdim.measures.triangles import node_triangles

MAPS = ((1, STEEPNESS), (2, STEEPNESS), (3, STEEPNESS), (6, 2 * STEEPNESS))
"""Dimensions and steepnesses. In many dimensions only a steep map can follow a geometry with little noise."""
_HINGES = (LOG_CORE, 0.0, 0.7)  # The log odds may bend at these log ratios.
_RESOLUTIONS, _RUNS = (0.3, 1, 3, 10, 30, 100), 3
_WALK_STEPS, _LEAST_LIFT = 6, 0.1
_DRAWS = 1.5  # The non-edges that each guess picks, for each hidden edge.
_SAMPLING, _GROUPING = (0, 1), (0, 2)  # The purposes of random streams.


class Sample(NamedTuple):
    """The hidden edges, and some of the other hidden pairs, which by their weights stand for all."""

    pairs: Ints
    truth: Flags
    weights: Floats
    features: dict[str, Floats]


def sample_of(split: Split, labels: Ints | None) -> Sample:
    """`labels` are those of the whole graph's nodes."""
    graph = split.observed.graph
    lifts = walk_lifts(graph, split.pairs, _WALK_STEPS)
    ratios = np.array([split.map(*each).log_ratios(split.pairs) for each in MAPS])
    chosen, weights = _draw(split, lifts, ratios)
    pairs = split.pairs[:, chosen]
    features = {
        "degrees": _degrees(graph, pairs),
        "closure": _closure(graph, pairs, lifts[:, chosen].astype(np.float64)),
        "groups": _groups(graph, pairs, split.rng(*_GROUPING)),
        "position": _position(ratios[:, chosen]),
    }
    if labels is not None:
        features["given"] = _labels(graph, pairs, labels[split.nodes])
    return Sample(pairs, chosen < split.edges, weights, features)


def _labels(graph: Adjacency, pairs: Ints, labels: Ints) -> Floats:
    """Whether two nodes share a label, and how much more often than by chance their two labels are joined."""
    degrees, labelled = np.diff(graph.offsets), labels >= 0
    names, groups = np.unique(labels, return_inverse=True)
    volumes, (first, second) = np.bincount(groups, degrees), groups[pairs]
    arcs = np.sort(np.repeat(groups, degrees) * len(names) + groups[graph.neighbours])
    low, high = (np.searchsorted(arcs, first * len(names) + second, side) for side in ("left", "right"))
    lifts = (high - low + 1) / (volumes[first] * volumes[second] / len(arcs) + 1)
    together = _together(groups, degrees, pairs) * labelled[pairs[0]]
    return np.array([together > 0, together, np.log(lifts)])


def _draw(split: Split, lifts: Array, ratios: Floats) -> tuple[Ints, Floats]:
    """Nearly all pairs are easy. So a non-edge is the likelier to be drawn, the more any guess takes it for an edge."""
    products = split.observed.degrees[split.pairs].prod(axis=0)
    by_maps = 1 / (1 + np.exp(np.array(MAPS)[1:, :1] * ratios[1:]))
    guesses = [np.ones(len(products)), products, *(lifts[:3] * products), *by_maps]
    shares = sum(guess / (guess[split.edges :].sum() or 1) for guess in guesses)
    chances = np.minimum(1, _DRAWS * split.edges * shares)
    chances[: split.edges] = 1
    chosen = np.flatnonzero(split.rng(*_SAMPLING).random(len(chances)) < chances)
    return chosen, 1 / chances[chosen]


def _degrees(graph: Adjacency, pairs: Ints) -> Floats:
    """What each node is like by itself. A map's radii know that too, and it must not count for position."""
    degrees = np.diff(graph.offsets)
    logs = np.log(degrees)
    around = np.add.reduceat(logs[graph.neighbours], graph.offsets[:-1]) / degrees
    clustering = np.log(2 * node_triangles(graph) / degrees + 0.3)
    low, high = _ordered(logs[pairs])
    size = np.full(len(low), np.log(degrees.sum()))
    return np.array(
        [size, low, high, low * high, low**2, high**2, *_ordered(around[pairs]), *_ordered(clustering[pairs])]
    )


def _closure(graph: Adjacency, pairs: Ints, lifts: Floats) -> Floats:
    """Whatever of the short paths is left out here would be credited to position, since a map knows them too."""
    degrees, paths = np.diff(graph.offsets)[pairs], short_paths(graph, pairs)
    common, three_steps = paths.common[0], paths.three_steps[0]
    two, three = np.log1p(common), np.log1p(lifts[1])
    walks = np.log(lifts[2:] + _LEAST_LIFT)
    triangles = [common > 0, two, common / degrees.min(axis=0), np.log1p(lifts[0])]
    squares = [three_steps > 0, three, np.log1p(three_steps), np.log1p(paths.bridges.min(axis=0))]
    copies = [_ordered(each) for each in (paths.bridges / degrees[::-1], paths.likeness, paths.copied)]
    by_degree = [each * _ordered(np.log(degrees)) for each in (two, three, walks[0])]
    return np.vstack([*triangles, *squares, *copies, walks, *by_degree, two**2, two * three, three**2])


def _groups(graph: Adjacency, pairs: Ints, rng: np.random.Generator) -> Floats:
    degrees = np.diff(graph.offsets)
    runs = [
        [_together(louvain_groups(graph, resolution, rng), degrees, pairs) for _ in range(_RUNS)]
        for resolution in _RESOLUTIONS
    ]
    return np.asarray(np.mean(runs, axis=1))


def _position(ratios: Floats) -> Floats:
    return np.vstack([np.logaddexp(ratios, LOG_CORE).clip(hinge) for hinge in _HINGES])


def _together(groups: Ints, degrees: Ints, pairs: Ints) -> Floats:
    """0 unless the two share a group, and the more, the smaller that is."""
    first, second = groups[pairs]
    return np.asarray((first == second) * np.log1p(degrees.sum() / np.bincount(groups, degrees))[first])


def _ordered(values: Floats) -> Floats:
    """Two rows, of which the first has the smaller value of each pair."""
    return np.array([np.minimum(*values), np.maximum(*values)])
