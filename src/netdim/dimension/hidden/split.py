"""Hiding a tenth of all pairs of a patch, and maps of what is left."""

from dataclasses import dataclass, field

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints, Nodes
from netdim.core.adjacency import Adjacency, select_arcs
from netdim.dimension.hidden.scores import by_node, held_out_losses
from netdim.kernels.randomness import kernel_seed
from netdim.measures.components import find_components
from netdim.measures.pairs import are_edges
from netdim.measures.patches import induced
from netdim.placement.connected import Plan, place_connected
from netdim.placement.model import Observed, Placement
from netdim.placement.trials import TORUS, TRIALS, Epochs

_CLASSES = 10  # A pair is hidden if its nodes' classes add up to a multiple of it.
STEEPNESS = 6.0  # The same in every dimension, so that maps of many do not learn the noise.
_LANDMARKS, _TRYING, _FINISHING = 64, Epochs(25, 10), Epochs(35, 40)
_LAST_TORUS = 8  # A torus of more dimensions is too narrow to show in a patch.
_NEAR_PAIRS, _FAR_PAIRS = 8, 4  # Hidden non-edges that are scored, for each hidden edge.
LOG_CORE = -1.5  # Nearer than this ratio, a map's distances are too rough to predict from.


@dataclass(frozen=True)
class Split:
    """A tenth of all pairs is hidden. What is left of the graph is connected."""

    nodes: Nodes
    """Their numbers in the whole graph. All else is numbered by place in this."""
    observed: Observed
    pairs: Ints
    """The hidden ones: first the edges, and then the others."""
    edges: int
    seed: int
    _maps: dict[tuple[int, float], Placement] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, graph: Adjacency, patch: Nodes, sides: Flags | None, rng: np.random.Generator) -> "Split":
        """The patch must be small, since all hidden pairs are listed."""
        graph = induced(graph, patch)
        degrees = np.diff(graph.offsets)
        classes = rng.integers(_CLASSES, size=len(patch)) + (0 if sides is None else _CLASSES * sides[patch])
        first, second = np.indices((2 * _CLASSES,) * 2)
        possible = (first // _CLASSES != second // _CLASSES) | (sides is None)
        hidden = possible & ((first + second) % _CLASSES == 0)
        seen = select_arcs(graph, ~hidden[np.repeat(classes, degrees), classes[graph.neighbours]])
        nodes = np.flatnonzero(find_components(seen).in_largest).astype(np.int32)
        observed = Observed(seen, classes.astype(np.uint8), possible & ~hidden).among(nodes)
        pairs = np.array(np.nonzero(np.triu(hidden[observed.classes][:, observed.classes], 1)))
        are_joined = are_edges(induced(graph, nodes), pairs)
        pairs = np.hstack([pairs[:, are_joined], pairs[:, ~are_joined]])
        return cls(patch[nodes], observed, pairs, int(are_joined.sum()), kernel_seed(rng))

    def rng(self, *purpose: int) -> np.random.Generator:
        """A stream for each purpose, so that nothing depends on what was asked for first."""
        return np.random.default_rng([self.seed, *purpose])

    def map(self, dimension: int, steepness: float = STEEPNESS) -> Placement:
        """Fitted once, to the pairs that are not hidden."""
        if (dimension, steepness) not in self._maps:
            trials = [*TRIALS[:3], *[TORUS] * (1 < dimension <= _LAST_TORUS)]
            plan = Plan(trials, steepness, _LANDMARKS, _TRYING, _FINISHING, shape_matters=False)
            self._maps[dimension, steepness] = place_connected(
                self.observed, dimension, plan, self.rng(dimension)
            )
        return self._maps[dimension, steepness]

    def map_gains(self, dimension: int) -> Floats:
        """For each node, the nats that a map adds to the degrees on its hidden pairs."""
        ratios = self.map(dimension).log_ratios(self.pairs)
        chosen, weights = self._near_and_far(ratios[self.edges :], self.rng(dimension, 1))
        pairs, truth = self.pairs[:, chosen], chosen < self.edges
        features = np.array(
            [np.log(self.observed.degrees)[pairs].sum(axis=0), np.logaddexp(ratios[chosen], LOG_CORE)]
        )
        gains = held_out_losses(features[:1], truth, weights) - held_out_losses(features, truth, weights)
        return by_node(pairs, gains, len(self.nodes))

    def _near_and_far(self, ratios: Floats, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """The edges, the non-edges that a map takes for edges, and a sample of the others, with their weights."""
        order = np.argpartition(ratios, min(_NEAR_PAIRS * self.edges, len(ratios) - 1))
        near, far = np.split(self.edges + order, [_NEAR_PAIRS * self.edges])
        drawn = rng.choice(far, min(len(far), _FAR_PAIRS * self.edges), replace=False)
        weights = np.repeat([1, len(far) / max(len(drawn), 1)], [self.edges + len(near), len(drawn)])
        return np.concatenate([np.arange(self.edges), near, drawn]), weights
