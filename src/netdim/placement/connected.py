"""The map of a connected graph: the best of a few descents, flat and on the sphere."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.kernels.parallel import run_each
from netdim.measures.balls import hop_counts
from netdim.placement.curves import near_nodes_together
from netdim.placement.descent import Descent, unit_vectors
from netdim.placement.line import lined_up
from netdim.placement.model import Observed, Placement
from netdim.placement.starts import scaled_hops, slowest_modes

_STEEPNESS = 3.0  # For each dimension, so that the temperature of the descent is a third.
_USUAL_ARCS, _SEEN_NODES, _MOST_ROUNDS = 2_000_000, 500, 16
_SMALL_ARCS = 100_000  # Below it, trials run side by side, and not each on all threads.
_LARGE_ARCS, _MESH_HOPS = (
    400_000,
    10,
)  # A large graph tries one kind of start: hop counts, where they are many.
_FLAT_STEEPNESS = 0.8  # At first, as a share of the last.
# The first and last steepness for an even sphere. A large graph has too few long edges to pull it into a cap.
_GENTLE, _GENTLE_IF_LARGE = (3.5, 4.0), (4.0, 6.0)
_MESH_AGREEMENT, _FLAT_CREDIT = 0.7, 1.2
_EVEN_HANDICAP = 0.12  # Against a flat map. A true sphere gains about twice that.
_CLUMP_HANDICAP = 0.045  # A flat or an even network that is pulled into a cap loses hardly any likelihood.


class Trial(NamedTuple):
    spherical: bool
    from_hops: bool
    """Hop counts suit meshes and maps, and the slowest modes suit graphs with long edges."""


FLAT_BY_HOPS, FLAT_BY_MODES = Trial(False, True), Trial(False, False)
EVEN_SPHERE, CLUMPED_SPHERE = Trial(True, False), Trial(True, True)
"""The first is untangled so gently that it covers the sphere. The second may leave oceans."""
TRIALS = (FLAT_BY_HOPS, FLAT_BY_MODES, EVEN_SPHERE, CLUMPED_SPHERE)


class Epochs(NamedTuple):
    untangling: int
    refining: int


class Plan(NamedTuple):
    trials: Sequence[Trial]
    steepness: float
    landmarks: int
    trying: Epochs
    finishing: Epochs
    """For the best trial."""
    shape_matters: bool = True
    """If not, trials are compared by their likelihood alone."""

    @classmethod
    def for_map(cls, observed: Observed, dimension: int, may_wrap: bool = False) -> "Plan":
        """A small graph can afford more landmarks and epochs."""
        scale = float(np.clip(math.sqrt(_USUAL_ARCS / max(len(observed.graph.neighbours), 1)), 1, 2.5))
        trials = [trial for trial in TRIALS if may_wrap or not trial.spherical]
        trying, finishing = (
            Epochs(round(30 * scale), round(9 * scale)),
            Epochs(round(70 * scale), round(45 * scale)),
        )
        return cls(trials, _STEEPNESS * dimension, 64 * round(scale * 1.4), trying, finishing)


def place_connected(observed: Observed, dimension: int, plan: Plan, rng: np.random.Generator) -> Placement:
    nodes, arcs = len(observed.classes), len(observed.graph.neighbours)
    landmarks = rng.choice(nodes, min(nodes, plan.landmarks), replace=False)
    hops = hop_counts(observed.graph, landmarks[:, None])
    by_hops = scaled_hops(hops, dimension + 1)
    seen = rng.choice(nodes, min(nodes, _SEEN_NODES), replace=False)
    hops = hops[:, seen]
    is_mesh = hops.mean() > _MESH_HOPS
    trials = [trial for trial in plan.trials if arcs < _LARGE_ARCS or trial.from_hops == is_mesh]
    rounds = 1 if all(trial.from_hops for trial in trials) else _MOST_ROUNDS
    by_modes = slowest_modes(observed.graph, by_hops, rounds, rng)
    # In this order an epoch finds most of what it reads in the processor's cache.
    order = near_nodes_together(by_modes, rng)
    observed, back = observed.among(order), np.argsort(order)

    def attempt(task: tuple[Trial, np.random.Generator]) -> tuple[float, Floats]:
        trial, source = task
        start = (by_hops if trial.from_hops else by_modes)[order, : dimension + trial.spherical]
        found, loss = _descended(observed, start, trial, plan.steepness, plan.trying, source)
        if plan.shape_matters:
            loss = _badness(loss, _agreement(found.positions, back[landmarks], back[seen], hops), trial)
        return loss, found.positions

    tasks = list(zip(trials, rng.spawn(len(trials)), strict=True))
    attempts = run_each(attempt, tasks) if arcs < _SMALL_ARCS else map(attempt, tasks)
    badness, starts = (dict(zip(trials, column, strict=True)) for column in zip(*attempts, strict=True))
    trial = _best(badness) if plan.shape_matters else min(trials, key=badness.__getitem__)
    return _descended(observed, starts[trial], trial, plan.steepness, plan.finishing, rng)[0].of(back)


def _descended(
    observed: Observed,
    start: Floats,
    trial: Trial,
    steepness: float,
    epochs: Epochs,
    rng: np.random.Generator,
) -> tuple[Placement, float]:
    """With the loss."""
    dimension = start.shape[1] - trial.spherical
    if dimension == 1:
        start = lined_up(observed.graph, start, trial.spherical, 2 * epochs.untangling)
    elif trial.spherical:
        start = unit_vectors(start)
    else:
        start = (start - start.mean(axis=0)) / (start.std() + 1e-300)
    descent = Descent(
        observed,
        start,
        trial.spherical,
        _sphere_room(dimension) if trial.spherical else _flat_room(start),
        rng,
    )
    if dimension > 1:
        gentle = _GENTLE_IF_LARGE if len(observed.graph.neighbours) > _LARGE_ARCS else _GENTLE
        steep = (1 if trial.spherical else _FLAT_STEEPNESS) * steepness, steepness
        descent.untangle(epochs.untangling, *(gentle if trial == EVEN_SPHERE else steep))
    loss = descent.refine(epochs.refining, steepness)
    return descent.placement(), loss


def _flat_room(start: Floats) -> float:
    """That of the ellipsoid with the start's variances. A start that is thin along an axis still leaves room there."""
    variances = np.maximum(np.linalg.eigvalsh(np.atleast_2d(np.cov(start.T))), 1e-4)
    return float(np.log(variances * (len(variances) + 2)).sum() / 2)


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


def _badness(loss: float, agreement: float, trial: Trial) -> float:
    """The likelihood hardly sees the large shape: a flat network wrapped around the sphere does as well.

    Hop counts see it, and best on a mesh. The more they agree with a flat map there, the more a sphere must gain.
    """
    credit = 0 if trial.spherical else _FLAT_CREDIT * max(0, agreement - _MESH_AGREEMENT)
    return math.log(loss + 1e-3) - agreement - credit


def _best(badness: dict[Trial, float]) -> Trial:
    """A sphere has no rim, which lets it fit a little better even where the network has one."""

    def least(trials: Iterable[Trial], handicaps: dict[Trial, float]) -> Trial:
        return min(trials, key=lambda trial: badness[trial] + handicaps.get(trial, 0))

    first = least(badness, {CLUMPED_SPHERE: _CLUMP_HANDICAP})
    return least(
        [trial for trial in badness if trial == first or not trial.spherical], {EVEN_SPHERE: _EVEN_HANDICAP}
    )
