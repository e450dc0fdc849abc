"""The map of a connected graph: the best of a few descents, flat and on the sphere."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.kernels.parallel import run_each, tracked
from netdim.placement.curves import near_nodes_together
from netdim.placement.descent import Descent, unit_vectors
from netdim.placement.line import lined_up
from netdim.placement.model import Observed, Placement
from netdim.placement.starts import hop_counts, scaled_hops, slowest_modes

_STEEPNESS = 3.0  # For each dimension, so that the temperature of the descent is a third.
_USUAL_ARCS, _SEEN_NODES = 2_000_000, 500
_SMALL_ARCS = 100_000  # Below it, trials run side by side, and not each on all threads.
_FLAT_ROOM = 0.7  # Of the ellipsoid that the start would fill. Real networks leave gaps.
_MESH_AGREEMENT, _SPHERE_HANDICAP = 0.7, 1.2


class Trial(NamedTuple):
    spherical: bool
    from_hops: bool
    """Hop counts suit meshes and maps, and the slowest modes suit graphs with long edges."""
    steepness: float
    """While untangling, as a share of the last."""


TRIALS = (Trial(False, True, 0.85), Trial(False, False, 0.85), Trial(True, False, 0.5), Trial(True, True, 1))
"""The last gathers clumps, as the continents are, where the one before it covers the sphere evenly."""


class Plan(NamedTuple):
    trials: Sequence[Trial]
    steepness: float
    landmarks: int
    untangling: int
    judging: int
    """Epochs of refinement before the trials are compared."""
    refining: int
    shape_matters: bool = True
    """If not, trials are compared by their likelihood alone."""

    @classmethod
    def for_map(cls, observed: Observed, dimension: int, may_wrap: bool = False) -> "Plan":
        """A small graph can afford more landmarks and epochs."""
        scale = float(np.clip((_USUAL_ARCS / max(len(observed.graph.neighbours), 1)) ** 0.35, 1, 4))
        trials = [trial for trial in TRIALS if may_wrap or not trial.spherical]
        landmarks, untangling, judging, refining = (round(scale * count) for count in (64, 35, 10, 45))
        return cls(trials, _STEEPNESS * dimension, landmarks, untangling, judging, refining)


def place_connected(observed: Observed, dimension: int, plan: Plan, rng: np.random.Generator) -> Placement:
    nodes, arcs = len(observed.classes), len(observed.graph.neighbours)
    landmarks = rng.choice(nodes, min(nodes, plan.landmarks), replace=False)
    hops = hop_counts(observed.graph, landmarks[:, None])
    by_hops = scaled_hops(hops, dimension + 1)
    seen = rng.choice(nodes, min(nodes, _SEEN_NODES), replace=False)
    hops, by_modes = hops[:, seen], slowest_modes(observed.graph, by_hops, rng)
    # In this order an epoch finds most of what it reads in the processor's cache.
    order = near_nodes_together(by_modes, rng)
    observed, back = observed.among(order), np.argsort(order)

    def attempt(task: tuple[Trial, np.random.Generator]) -> tuple[float, Descent]:
        trial, source = task
        start = (by_hops if trial.from_hops else by_modes)[order, : dimension + trial.spherical]
        descent = _untangled(
            observed, start, trial.spherical, plan.untangling, trial.steepness * plan.steepness, source
        )
        loss = descent.refine(plan.judging, plan.steepness)
        if not plan.shape_matters:
            return loss, descent
        agreement = _agreement(descent.placement().positions, back[landmarks], back[seen], hops)
        return _badness(loss, agreement, trial.spherical), descent

    tasks = list(zip(plan.trials, rng.spawn(len(plan.trials)), strict=True))
    attempts = (
        run_each(attempt, tasks) if arcs < _SMALL_ARCS else map(attempt, tracked(tasks, "Placing nodes"))
    )
    best = min(attempts, key=lambda each: each[0])[1]
    best.refine(plan.refining, plan.steepness)
    return best.placement().of(back)


def _untangled(
    observed: Observed,
    start: Floats,
    spherical: bool,
    epochs: int,
    steepness: float,
    rng: np.random.Generator,
) -> Descent:
    dimension = start.shape[1] - spherical
    if dimension == 1:
        start = lined_up(observed.graph, start, spherical, 2 * epochs)
        return Descent(observed, start, spherical, _sphere_room(1) if spherical else 0, rng)
    start = unit_vectors(start) if spherical else (start - start.mean(axis=0)) / (start.std() + 1e-300)
    descent = Descent(
        observed, start, spherical, _sphere_room(dimension) if spherical else _flat_room(start), rng
    )
    descent.untangle(epochs, steepness)
    return descent


def _flat_room(start: Floats) -> float:
    """A start that is flat along some axis must still leave room there."""
    variances = np.maximum(np.linalg.eigvalsh(np.cov(start.T)), 1e-4)
    return float(np.log(variances * (len(variances) + 2)).sum() / 2 + math.log(_FLAT_ROOM))


def _sphere_room(dimension: int) -> float:
    """The logarithm of the sphere's area over the volume of a unit ball."""
    return math.log(4 * math.pi) / 2 + math.lgamma(dimension / 2 + 1) - math.lgamma(dimension / 2 + 0.5)


def _agreement(positions: Floats, landmarks: Ints, nodes: Ints, hops: Array) -> float:
    """The correlation of distances with hop counts, less what makes a hub near to everything."""
    distances = np.linalg.norm(positions[landmarks, None] - positions[nodes], axis=2)
    mine, theirs = (
        table - table.mean(axis=0) - table.mean(axis=1, keepdims=True) + table.mean()
        for table in (distances, hops)
    )
    return float(np.vdot(mine, theirs) / (np.linalg.norm(mine) * np.linalg.norm(theirs) + 1e-300))


def _badness(loss: float, agreement: float, spherical: bool) -> float:
    """The likelihood hardly sees the large shape: a flat network wrapped around the sphere does as well.

    Hop counts see it, and best on a mesh. The more they agree with a flat map there, the more a sphere must gain.
    """
    credit = 0 if spherical else _SPHERE_HANDICAP * max(0, agreement - _MESH_AGREEMENT)
    return math.log(loss + 1e-3) - agreement - credit
