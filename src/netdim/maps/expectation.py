"""What a map expects of pairs, and the edges that it explains least."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import special

from netdim.base.arrays import Flags, Floats, Ints
from netdim.base.errors import check_count, refusing
from netdim.base.frames import id_column
from netdim.core.graph import Graph
from netdim.core.merging import largest_weights
from netdim.kernels.randomness import generator
from netdim.maps.gravity import Gravity
from netdim.measures.components import find_components
from netdim.measures.pairs import pair_distances
from netdim.placement.model import Placement

if TYPE_CHECKING:
    import polars as pl

_PAIRS_AT_ONCE = 1 << 16


@dataclass(frozen=True, eq=False)
class Expectation:
    graph: Graph
    placement: Placement
    temperature: float
    sides: Flags | None
    seed: int

    @cached_property
    def gravity(self) -> Gravity | None:
        """None without weights."""
        if self.graph.weights is None:
            return None
        return Gravity(
            self.graph, self.placement.positions, self.sides, self._components, generator(self.seed)
        )

    def of_ids(self, pairs: Any) -> Floats:
        ends = _located(self.graph, pairs)
        first, second = ends if self.sides is None else self.sides[ends]
        return np.where(
            (first != second) & np.equal(*self._components[ends]), _in_blocks(self._expected, ends), 0.0
        )

    def surprises(self, count: int) -> "pl.DataFrame":
        import polars as pl

        check_count("the number of surprises", count)
        edges, weights = np.array(self.graph.edges(), np.int64), self.graph.edge_weights()
        if self.gravity:
            nats = _in_blocks(self.gravity.surprises, edges, np.asarray(weights))
        else:
            nats = -special.log_expit(self._log_odds(edges))
        top = pl.Series(nats).arg_sort(descending=True).head(count).to_numpy()
        ids, ends = id_column(self.graph.ids), edges[:, top]
        columns = {"source": ids.gather(ends[0]), "target": ids.gather(ends[1])}
        observed = {} if weights is None else {"weight": weights[top]}
        return pl.DataFrame(
            {**columns, **observed, "expected": _in_blocks(self._expected, ends), "surprise": nats[top]}
        )

    def with_weights(self, drawn: Graph, rng: np.random.Generator) -> Graph:
        """The network's weights, if it has any, dealt to the edges of `drawn` in the order of a draw from the model."""
        if self.gravity is None:
            return drawn
        ties, weights = np.array(drawn.edges(), np.int64), np.empty(drawn.edge_count)
        order = np.lexsort([rng.random(len(weights)), _in_blocks(partial(self.gravity.draw, rng=rng), ties)])
        weights[order] = np.sort(
            rng.choice(np.asarray(self.graph.edge_weights()), len(weights), replace=False)
        )
        by_arc = largest_weights(drawn.adjacency, *drawn.edges(), weights)
        return replace(drawn, weights=by_arc, known_strengths=True)

    @cached_property
    def _components(self) -> Ints:
        return find_components(self.graph.adjacency).labels.astype(np.int64)

    def _expected(self, pairs: Ints) -> Floats:
        if self.gravity:
            return self.gravity.expected(pairs)
        return np.asarray(special.expit(self._log_odds(pairs)))

    def _log_odds(self, pairs: Ints) -> Floats:
        positions, radii, _ = self.placement
        with np.errstate(divide="ignore"):
            log_ratios = np.log(pair_distances(positions, None, pairs) / radii[pairs].prod(axis=0))
        return np.asarray(-self.placement.dimension / self.temperature * log_ratios)


def _in_blocks(function: Callable[..., Floats], pairs: Ints, *values: Floats) -> Floats:
    """`function` of the pairs and their values, a few at a time, since each takes dozens of numbers on the way."""
    results = np.empty(pairs.shape[1])
    for start in range(0, len(results), _PAIRS_AT_ONCE):
        block = slice(start, start + _PAIRS_AT_ONCE)
        results[block] = function(*(np.ascontiguousarray(each[..., block]) for each in (pairs, *values)))
    return results


def _located(graph: Graph, pairs: Any) -> Ints:
    """Of shape (2, pairs)."""
    with refusing("give a list of pairs of ids, or a frame that starts with two columns of ids"):
        if hasattr(pairs, "columns"):
            first, second, *_ = pairs.columns
            pairs = zip(pairs[first], pairs[second], strict=True)
        # Text would unpack into its letters.
        rows = ([pair] if isinstance(pair, str) else pair for pair in pairs)
        ids = [end for source, target in rows for end in (source, target)]
    return np.ascontiguousarray(graph.locate(ids).reshape(-1, 2).T, np.int64)
