"""The weights of a mapped network, as a product of two sizes and a decay with distance.

A pair is tied with some chance. A tie then has the least weight of all, plus a negative binomial count of units. The
unit is the smallest step between weights: 1 for counts, and so small for money or correlations that the law is a gamma.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from netdim.base.arrays import Flags, Floats, Ints
from netdim.core.graph import Graph
from netdim.maps.surroundings import Surroundings
from netdim.placement.likelihood import Examples
from netdim.placement.model import Observed
from netdim.placement.partners import weighted_non_edges

_FITTED_TIES = 100  # For each node. More would hardly make its size surer.
_ROUNDING = 1e-9  # Weights that differ by a smaller share are equal.
_LEAST_UNIT = 1e-6  # Of the median weight.
_STARTING_ROUNDS = 8
_ROUNDS = 25
_MOST_DEVIATIONS = 4.0  # A heavier tie is fitted as if it lay here, so that it does not explain itself.
_OUTLYING_NATS = 7.0  # A tie that is more surprising has next to no say in the dispersion.
_RIDGE = 1.0
_LOG_DISPERSIONS = (-7.0, 3.0)
_MOST_LOG_MEAN = 100.0  # Far short of overflow.
_MOST_COUNT = 1e18  # NumPy draws no larger Poisson number.


class Counts(NamedTuple):
    """Negative binomial laws, with a variance of mean + dispersion × mean²."""

    means: Floats
    dispersions: Floats

    def log_tails(self, counts: Floats) -> Floats:
        """The log chance of so many or more, from the root of the deviance: the exact one would underflow."""
        means, shapes, below = self.means, 1 / self.dispersions, (counts - 0.5).clip(0)
        # Written so that no two large terms cancel where counts are huge.
        gain = shapes * np.log((means + shapes) / (below + shapes))
        gain += special.xlog1py(below, shapes / means) - special.xlog1py(
            below, shapes / below.clip(_ROUNDING)
        )
        roots = np.sign(below - means) * np.sqrt(2 * gain.clip(0))
        return np.where(below > 0, special.log_ndtr(-roots), 0.0)

    def draw(self, rng: np.random.Generator) -> Floats:
        rates = rng.gamma(1 / self.dispersions, self.dispersions * self.means)
        return np.asarray(rng.poisson(rates.clip(max=_MOST_COUNT)), np.float64)


class Excess(NamedTuple):
    """By how many units a tie exceeds the least weight."""

    sizes: Floats
    """The logarithm of each node's factor, beyond what its degree gives."""
    decay: Floats
    """The coefficients of the design in the log mean."""
    spread: Floats
    """Those of the design, and then of the sizes, in the log dispersion."""

    def log_means(self, design: Floats, pairs: Ints) -> Floats:
        return np.asarray(self.decay @ design + self.sizes[pairs].sum(axis=0))

    def with_sizes(self, design: Floats, pairs: Ints) -> Floats:
        return np.vstack([design, self.sizes[pairs].sum(axis=0)])

    def counts(self, design: Floats, pairs: Ints) -> Counts:
        log_means = self.log_means(design, pairs).clip(-_MOST_LOG_MEAN, _MOST_LOG_MEAN)
        log_dispersions = (self.spread @ self.with_sizes(design, pairs)).clip(*_LOG_DISPERSIONS)
        return Counts(np.exp(log_means), np.exp(log_dispersions))


class Gravity:
    """Fitted to a graph that has weights, and at least one edge."""

    def __init__(
        self, graph: Graph, positions: Floats, sides: Flags | None, components: Ints, rng: np.random.Generator
    ) -> None:
        ties, weights = np.array(graph.edges(), np.int64), np.asarray(graph.edge_weights())
        self._least, self._most, self._unit = weights.min(), weights.max(), _unit(weights)
        observed = Observed.whole(graph.adjacency, sides)
        fitted = rng.random(len(weights)) * graph.degrees[ties].min(axis=0) < _FITTED_TIES
        self._design = Surroundings(
            graph, positions, 2 * components + observed.classes, ties[:, fitted]
        ).design
        design, counts = self._design(ties[:, fitted]), self._in_units(weights[fitted])
        self._excess = _fit_excess(graph.node_count, ties[:, fitted], design, counts)
        others, shares = weighted_non_edges(observed, positions, rng)
        within = np.equal(*components[others])
        examples = Examples.of(ties, others[:, within], shares[within], rng)
        self._tying = examples.fit(
            *self._excess.with_sizes(self._design(examples.pairs), examples.pairs)[1:]
        )[0]

    def expected(self, pairs: Ints) -> Floats:
        log_chances, counts = self._laws(pairs)
        return np.asarray(
            np.exp(log_chances) * (self._least + self._unit * counts.means).clip(max=self._most)
        )

    def surprises(self, pairs: Ints, weights: Floats) -> Floats:
        """Minus the log chance of a tie that is at least so heavy."""
        log_chances, counts = self._laws(pairs)
        return np.asarray(-log_chances - counts.log_tails(self._in_units(weights)))

    def draw(self, ties: Ints, rng: np.random.Generator) -> Floats:
        """The units by which each exceeds the least weight."""
        return self._laws(ties)[1].draw(rng)

    def _in_units(self, weights: Floats) -> Floats:
        return np.asarray((weights - self._least) / self._unit)

    def _laws(self, pairs: Ints) -> tuple[Floats, Counts]:
        """The log chance of a tie, and its units if there is one."""
        design = self._design(pairs)
        log_odds = self._tying @ self._excess.with_sizes(design, pairs)
        return special.log_expit(log_odds), self._excess.counts(design, pairs)


def _unit(weights: Floats) -> float:
    ordered = np.sort(weights)
    steps = np.diff(ordered, prepend=0)
    return float(max(steps[steps > _ROUNDING * ordered].min(), _LEAST_UNIT * ordered[len(ordered) // 2]))


def _fit_excess(nodes: int, ties: Ints, design: Floats, counts: Floats) -> Excess:
    """Least squares on logarithms for a start, and then Fisher scoring."""
    excess, shrinkage = Excess(np.zeros(nodes), np.zeros(len(design)), np.zeros(len(design) + 1)), 1.0

    def at_nodes(values: Floats) -> Floats:
        return np.asarray(sum(np.bincount(ends, values, nodes) for ends in ties))

    def with_better_means(scores: Floats, information: Floats) -> Excess:
        """A step for the decay, and half a step for each size, since both ends of a tie move at once."""
        step = _step(design, excess.decay, scores, information)
        left = at_nodes(scores - information * (step @ design)) - shrinkage * excess.sizes
        growth = (left / (at_nodes(information) + shrinkage)).clip(max=2) / 2
        return excess._replace(sizes=excess.sizes + growth, decay=excess.decay + step)

    for _ in range(_STARTING_ROUNDS):
        excess = with_better_means(
            np.log(counts + 0.5) - excess.log_means(design, ties), np.ones(len(counts))
        )
    for _ in range(_ROUNDS):
        means, dispersions = laws = excess.counts(design, ties)
        information, shapes = means / (1 + dispersions * means), 1 / dispersions
        capped = np.minimum(counts, 1 + means + _MOST_DEVIATIONS * means / np.sqrt(information))
        scores = special.digamma(shapes) - special.digamma(capped + shapes) + np.log1p(means / shapes)
        scores = shapes * (scores + (capped - means) / (means + shapes))
        scores *= special.expit(_OUTLYING_NATS + laws.log_tails(counts))
        shares = information * dispersions  # Of the variance, that which the dispersion makes.
        step = _step(excess.with_sizes(design, ties), excess.spread, scores, shares**2)
        excess = with_better_means((capped / means - 1) * information, information)
        excess = excess._replace(spread=excess.spread + step)
        # MacKay's rule: where sizes hardly differ, a node's few ties must not make it large.
        known = at_nodes(information)
        shrinkage = float((np.sum(known / (known + shrinkage)) + 1) / (excess.sizes @ excess.sizes + 1))
    return excess


def _step(design: Floats, coefficients: Floats, scores: Floats, information: Floats) -> Floats:
    """Newton's, with a ridge that draws all coefficients but the first to 0, and only slows that one."""
    pull = _RIDGE * np.append(0, coefficients[1:])
    curvature = (design * information) @ design.T + _RIDGE * np.eye(len(design))
    return np.asarray(np.linalg.solve(curvature, design @ scores - pull))
