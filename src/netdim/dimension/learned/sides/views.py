"""What the model of sides sees: the default model's opinion of the graph itself, and of each side's similarities.

Any change here needs a new model: see training/README.md.
"""

from dataclasses import dataclass

import numpy as np

from netdim.base.arrays import Array, Flags, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.dimension.learned.model import load_model
from netdim.dimension.learned.readable import Readable
from netdim.dimension.learned.sides.similarity import factor_strengths, similarity_graph
from netdim.dimension.shared.screening import LEAST_NODES
from netdim.lid.twins import first_twins
from netdim.measures.components import find_components
from netdim.measures.patches import grow_patch

_MOST_NODES, _MOST_PATCH_ARCS, _STARTS = 4000, 2_000_000, 1000
_RANKS = [0, 1, 4, 9]
_DIMENSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16]
_FACTORS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 20, -1]
_AXES = 6
_OPINION = 6 + 2 * len(_DIMENSIONS) + _AXES
_WHOLE = _OPINION + 4
_VIEW = _OPINION + 4 + len(_RANKS) + 2 * len(_FACTORS) - 1
"""The numbers that describe one side. They are all 0 for a side that is too small to read."""


@dataclass(frozen=True)
class Side:
    """Nodes that are compared with each other. Of twins, only one is among them."""

    graph: Adjacency
    degrees: Nodes
    nodes: Ints

    @classmethod
    def each_of(cls, graph: Adjacency, degrees: Nodes, sides: Flags | None) -> list["Side"]:
        """Without `sides`, all nodes are one. Those of degree 0 in `degrees` are left out."""
        members = [np.ones(len(degrees), np.bool_)] if sides is None else [~sides, sides]
        return [cls.of(graph, degrees, np.flatnonzero(each)) for each in members]

    @classmethod
    def of(cls, graph: Adjacency, degrees: Nodes, nodes: Ints) -> "Side":
        nodes = nodes[degrees[nodes] > 0]
        return cls(graph, degrees, nodes[first_twins(graph, nodes) == nodes])

    def view(self, rng: np.random.Generator) -> Array:
        if len(self.nodes) < LEAST_NODES:
            return np.zeros(_VIEW)
        nodes = self._patch(rng) if len(self.nodes) > _MOST_NODES else self.nodes
        similar = similarity_graph(self.graph, nodes, rng)
        readable = Readable.of(similar.graph, find_components(similar.graph))
        if not readable.large_enough:
            return np.zeros(_VIEW)
        logs = np.log(self.degrees[nodes])
        cosines = np.log(similar.cosines[:, _RANKS].mean(axis=0) + 1e-3)
        sizes = np.log(len(readable.nodes)), logs.mean(), logs.std(), (self.degrees[nodes] <= 3).mean()
        factors = np.log(np.abs(factor_strengths(self.graph, self.nodes, *rng.spawn(1))[_FACTORS]) + 1e-3)
        return np.concatenate(
            [opinion(readable.read(rng)), sizes, np.diff(cosines, prepend=0), factors, np.diff(factors)]
        )

    def _patch(self, rng: np.random.Generator) -> Ints:
        both_sides = 2 * _MOST_NODES * int(np.count_nonzero(self.degrees)) // len(self.nodes)
        patch = grow_patch(
            self.graph, self.degrees, rng.choice(self.nodes, _STARTS), both_sides, _MOST_PATCH_ARCS
        )
        return patch[np.isin(patch, self.nodes)][:_MOST_NODES].astype(np.int64)


def opinion(statistics: Array) -> Array:
    """The default model's chances for one reading, and where it lies among the simulations."""
    model, row = load_model(), statistics[None]
    chances, places = model.predict(row)["dimension"][0], model.placed(row)
    given_geometry = chances[1:] / chances[1:].sum()
    logs = np.log(np.arange(1, len(chances)))
    mean = given_geometry @ logs
    shares = np.add.reduceat(chances, _DIMENSIONS)
    summary = 1, mean, np.sqrt(given_geometry @ (logs - mean) ** 2), np.log(model.distances(places)[0])
    none = chances[0], np.log(chances[0] + 1e-3)
    return np.concatenate([summary, none, shares.cumsum(), np.log(shares + 1e-3), places[0, :_AXES]])


def all_views(readable: Readable, sides: list[Side], rng: np.random.Generator) -> Array:
    """A row of the graph itself with all `sides`, and then, if they are two, a row with the view of each alone."""
    linked = readable.degrees[readable.nodes]
    shape = len(sides) == 2, np.log(len(linked)), np.log(linked.mean()), readable.density
    whole, views = opinion(readable.read(rng)), [side.view(rng) for side in sides]
    larger_first = sorted([*views, np.zeros(_VIEW)], key=lambda view: -view[_OPINION])[:2]
    singly = map(alone, views if len(sides) == 2 else [])
    return np.array([np.concatenate([whole, shape, *larger_first]), *singly], np.float32)


def alone(view: Array) -> Array:
    return np.pad(view, (_WHOLE, _VIEW)).astype(np.float32)


def shows_a_side(rows: Array) -> Flags:
    return np.asarray(rows[:, _WHOLE:].any(axis=1))
