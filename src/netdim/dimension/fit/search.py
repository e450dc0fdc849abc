"""Draw surrogates in rounds, each nearer to the graph than the last."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from netdim.base.arrays import Floats
from netdim.dimension.fit.emulator import Emulator
from netdim.dimension.fit.posterior import (
    NOISE_CHANCES,
    NOISE_LIMITS,
    Comparison,
    Posterior,
    as_parameters,
    energies,
    find_posterior,
)
from netdim.dimension.fit.samples import Samples
from netdim.dimension.fit.statistics import Statistics, measure, stabilised
from netdim.dimension.fit.surrogates import SPHERE, Parameters, Surrogates
from netdim.kernels.parallel import run_each

_SCOUT_DIMENSIONS = (1, 2, 3, 4, 5, 7, 1, 2, 3, 4, 6, 9, 1, 2, 3, 5, 8, 12, 16)
# Shares of the budget: of the first, even spread of surrogates, and of each round that closes in on the graph.
_SCOUT_SHARE, _ROUND_SHARES = 0.36, (0.16, 0.2, 0.36)
# The edges of all surrogates together, and the fixed cost of one surrogate counted in edges.
_EDGE_BUDGET, _OVERHEAD_EDGES = 10_000_000, 10_000
# A graph far larger than its surrogates has less noise, but their small size is a bias of its own.
_LEAST_NOISE_SHARE = 0.5
# From these dimensions on, a small surrogate's torus wraps and its sphere curves enough to matter.
_WRAPPING_DIMENSION, _CURVING_DIMENSION = 7, 4
_ENLARGEMENT, _LARGE_SURROGATES = 4, 4
# A true model's misfit is about 1 for each statistic. From this far off, more surrogates would not bring it there.
_HOPELESS_MISFIT_PER_STATISTIC = 30
_BORDERLINE = (1e-4, 0.1)  # At such p-values, more surrogates keep the verdict from hanging on the seed.
# For the three values of `_shape`, and then for missing edges, spurious edges and the sphere, which are barred.
_SHAPE_TOLERANCES = np.array([0.03, 0.05, 0.1, 1e-3, 1e-3, 1e-3])


@dataclass(frozen=True)
class Estimate:
    emulator: Emulator
    posterior: Posterior


class Search:
    def __init__(self, samples: Samples, observed: Statistics, rng: np.random.Generator) -> None:
        self._samples, self._rng = samples, rng
        self._surrogates = Surrogates(samples.degree_counts)
        self._budget = _EDGE_BUDGET / (self._surrogates.edges + _OVERHEAD_EDGES)
        self._noise_share = min(1.0, max(_LEAST_NOISE_SHARE, self._surrogates.edges / samples.edges))
        self.observed = stabilised(observed)
        self.size_effect = np.zeros(len(observed))
        """What the statistics gain from a surrogate's size to the graph's."""
        self.points, self.values = np.empty((0, len(Parameters._fields))), np.empty((0, len(observed)))

    def measure(self, points: Floats, label: str, surrogates: Surrogates | None = None) -> Floats:
        """The stabilised statistics of one new surrogate for each row of parameters."""

        def one(task: tuple[Floats, int]) -> Floats:
            graph = (surrogates or self._surrogates).draw(
                as_parameters(task[0]), np.random.default_rng(task[1])
            )
            return stabilised(measure(graph, self._samples.classes))

        seeds = self._rng.integers(2**63, size=len(points)).tolist()
        return np.array(run_each(one, list(zip(points, seeds, strict=True)), label=label))

    def best_fit(self) -> Estimate:
        """By all statistics and their noise. It gives up early on a graph that no model comes near."""
        self._draw(self._scouts(), "Scouting")
        estimate = self._estimate(self._strict, np.ones(len(self.points)))
        for share in _ROUND_SHARES:
            estimate = self._refine(estimate, self._strict, share)
            if self.misfit(estimate) > _HOPELESS_MISFIT_PER_STATISTIC * len(self.observed):
                return estimate
            if share != _ROUND_SHARES[0]:
                estimate = self._allow_for_size(estimate)
        if _BORDERLINE[0] < self.p_value(estimate) < _BORDERLINE[1]:
            estimate = self._refine(estimate, self._strict, 1.0)
        return estimate

    def closest(self) -> Estimate:
        """The nearest model to a graph that none fits, by a few statistics and fixed tolerances.

        Weighed by their noise, the least noisy statistics would decide, though they say little about dimension.
        """
        estimate = self._estimate(self._loose, np.ones(len(self.points)))
        for share in _ROUND_SHARES[:2]:
            estimate = self._refine(estimate, self._loose, share)
        return estimate

    def misfit(self, estimate: Estimate) -> float:
        nearest = np.argsort(estimate.posterior.energies)[:8]
        return float(
            estimate.emulator.misfit(
                estimate.posterior.points[nearest], self.observed - self.size_effect
            ).min()
        )

    def p_value(self, estimate: Estimate) -> float:
        """The share of surrogates with a misfit as large, by a log-normal law through theirs."""
        logs = np.log(estimate.emulator.null_misfits + 1e-9)
        return float(
            scipy.special.ndtr((logs.mean() - np.log(self.misfit(estimate) + 1e-9)) / (logs.std() + 1e-9))
        )

    def _allow_for_size(self, estimate: Estimate) -> Estimate:
        """In high dimensions, a small surrogate's torus wraps and its sphere curves. Large ones show by how much."""
        best = estimate.posterior.points[[estimate.posterior.energies.argmin()]]
        if best[0, 0] < (_CURVING_DIMENSION if best[0, 1] == SPHERE else _WRAPPING_DIMENSION):
            return estimate
        large = Surrogates(self._samples.degree_counts, _ENLARGEMENT)
        if large.edges < 1.3 * self._surrogates.edges:
            return estimate
        count = round(_LARGE_SURROGATES * _ENLARGEMENT * self._surrogates.edges / large.edges)
        values = self.measure(np.repeat(best, count, axis=0), "Allowing for size", large)
        self.size_effect = values.mean(axis=0) - estimate.emulator.predict(best)[0]
        return Estimate(estimate.emulator, find_posterior(self._strict(estimate.emulator)))

    def _scouts(self) -> Floats:
        """The same even spread for every seed."""
        index = np.arange(round(_SCOUT_SHARE * self._budget))
        spread = (0.5 + index[:, None] * np.sqrt([2, 3, 5])) % 1
        present = (1 + NOISE_CHANCES) / 2
        noise = np.maximum(0, spread - 1 + present) / present * NOISE_LIMITS
        return np.column_stack([np.resize(_SCOUT_DIMENSIONS, len(index)), index % 3, noise])

    def _draw(self, points: Floats, label: str) -> None:
        self.values = np.concatenate([self.values, self.measure(points, label)])
        self.points = np.concatenate([self.points, points])

    def _refine(self, estimate: Estimate, metric: Callable[[Emulator], Comparison], share: float) -> Estimate:
        count = round(share * self._budget)
        self._draw(estimate.posterior.propose(count, self._rng), "Fitting")
        # Surrogates are weighed by their parameters. Going by their statistics would bias the noise.
        distances = energies(metric(estimate.emulator), self.points) - estimate.posterior.energies.min()
        reach = max(1.0, 2 * np.quantile(distances[-count:], 0.8), np.quantile(distances, 0.5))
        return self._estimate(metric, (reach / np.maximum(reach, distances)) ** 1.5)

    def _estimate(self, metric: Callable[[Emulator], Comparison], weights: Floats) -> Estimate:
        emulator = Emulator(self.points, self.values, weights)
        return Estimate(emulator, find_posterior(metric(emulator)))

    def _strict(self, emulator: Emulator) -> Comparison:
        return partial(
            emulator.compare, observed=self.observed - self.size_effect, noise_share=self._noise_share
        )

    def _loose(self, emulator: Emulator) -> Comparison:
        def compare(points: Floats) -> tuple[Floats, Floats]:
            # Damage is held at none. Left free, it would mimic cliques and hide how the graph differs.
            # The sphere is left out too, since its curvature would be the surrogates' and not the graph's.
            shapes = _shape(self.observed) - _shape(emulator.predict(points))
            differences = np.column_stack([shapes, points[:, 3:], points[:, 1] == SPHERE])
            return differences, np.broadcast_to(_SHAPE_TOLERANCES**2, differences.shape)

        return compare


def _shape(values: Floats) -> Floats:
    """Logarithms of clustering, of how often shared neighbours are adjacent, and of how uneven overlaps are.

    The second follows the dimension, and the third the temperature.
    """
    clustering, pairs, cliques = 2 * np.log(np.maximum(values[..., :3], 0.01)).T
    return np.asarray(np.stack([clustering, cliques - pairs, pairs - 2 * clustering], axis=-1))
