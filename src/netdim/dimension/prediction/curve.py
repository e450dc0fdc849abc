"""How well maps of several dimensions predict pairs that they have not seen."""

from dataclasses import dataclass

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints
from netdim.core.adjacency import Adjacency, select_arcs
from netdim.measures.components import find_components
from netdim.measures.pairs import are_edges
from netdim.measures.patches import induced
from netdim.placement.connected import Plan, place_connected
from netdim.placement.likelihood import Examples
from netdim.placement.model import Observed
from netdim.placement.trials import TORUS, TRIALS, Epochs

_CLASSES = 10  # A pair is hidden if its nodes' classes add up to a multiple of it.
# The steepness is the same in every dimension, so that maps of many do not learn the noise.
_PLAN = Plan(
    TRIALS[:3], 6.0, landmarks=64, trying=Epochs(25, 10), finishing=Epochs(35, 40), shape_matters=False
)
_LAST_TORUS = 8  # A torus of more dimensions is too narrow to show in a patch.
_LOG_CORE = -1.5  # Nearer than this ratio, a map's distances are too rough to predict from.
_NEAR_PAIRS, _FAR_PAIRS = 8, 4  # Hidden non-edges that are scored, for each hidden edge.


@dataclass(frozen=True)
class Split:
    """A tenth of all pairs is hidden. What is left of the graph is connected."""

    observed: Observed
    hidden_edges: Ints
    hidden_non_edges: Ints

    @classmethod
    def of(cls, graph: Adjacency, sides: Flags | None, rng: np.random.Generator) -> "Split":
        """The graph must be small, since all hidden pairs are listed."""
        degrees = np.diff(graph.offsets)
        classes = rng.integers(_CLASSES, size=len(degrees)) + (0 if sides is None else _CLASSES * sides)
        first, second = np.indices((2 * _CLASSES,) * 2)
        possible = (first // _CLASSES != second // _CLASSES) | (sides is None)
        hidden = possible & ((first + second) % _CLASSES == 0)
        seen = select_arcs(graph, ~hidden[np.repeat(classes, degrees), classes[graph.neighbours]])
        nodes = np.flatnonzero(find_components(seen).in_largest).astype(np.int32)
        observed = Observed(seen, classes.astype(np.uint8), possible & ~hidden).among(nodes)
        pairs = np.array(np.nonzero(np.triu(hidden[observed.classes][:, observed.classes], 1)))
        are_joined = are_edges(induced(graph, nodes), pairs)
        return cls(observed, pairs[:, are_joined], pairs[:, ~are_joined])

    def gain(self, dimension: int, rng: np.random.Generator) -> float:
        """In nats for each hidden edge: what a map adds to the degrees."""
        plan = _PLAN._replace(trials=[*_PLAN.trials, TORUS]) if 1 < dimension <= _LAST_TORUS else _PLAN
        placement = place_connected(self.observed, dimension, plan, rng)
        examples = self._examples(placement.log_ratios(self.hidden_non_edges), rng)
        degrees = examples.log_degrees(self.observed.degrees)
        ratios = np.logaddexp(placement.log_ratios(examples.pairs), _LOG_CORE)
        return examples.fit(degrees)[1] - examples.fit(degrees, ratios)[1]

    def _examples(self, ratios: Floats, rng: np.random.Generator) -> Examples:
        """The non-edges that the map takes for edges, and a sample of the others."""
        edges = self.hidden_edges.shape[1]
        order = np.argpartition(ratios, min(_NEAR_PAIRS * edges, len(ratios) - 1))
        near, far = order[: _NEAR_PAIRS * edges], order[_NEAR_PAIRS * edges :]
        drawn = rng.choice(far, min(len(far), _FAR_PAIRS * edges), replace=False)
        weights = np.append(np.ones(len(near)), np.full(len(drawn), len(far) / max(len(drawn), 1)))
        return Examples.of(self.hidden_edges, self.hidden_non_edges[:, np.append(near, drawn)], weights, rng)
