"""The map of a connected graph: a few short trials, flat and on the sphere, and then the best at length."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.kernels.parallel import run_each
from netdim.measures.balls import hop_counts
from netdim.measures.components import find_components
from netdim.placement.model import Observed, Placement
from netdim.placement.starts import scaled_hops, slowest_modes
from netdim.placement.trials import LARGE_ARCS, TRIALS, Epochs, Trial, badness_of, best_trial, hop_agreement

Space = Literal["auto", "flat", "sphere"]

_STEEPNESS = 3.0  # For each dimension, so that the temperature of the descent is a third.
_USUAL_ARCS, _SEEN_NODES = 2_000_000, 500
_TRYING, _FINISHING = Epochs(21, 7), Epochs(52, 33)  # From `_USUAL_ARCS` up.
_SMALL_ARCS = 100_000  # Below it, trials run side by side, and not each on all threads.
_STRAY_FACTOR, _FEW_HUBS, _LEAST_CORE = 4, 0.01, 0.95
# A map that agrees so well with the hop counts has its shape. Feeling far would only round its corners.
_SETTLED, _SETTLED_REACH = 0.975, 0.002
_USUAL_REACH = 0.03
_MESH_HOPS = 10  # A large graph tries one kind of start: hop counts, if their mean is above this.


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
    def for_map(cls, observed: Observed, dimension: int, space: Space = "flat") -> "Plan":
        """A small graph can afford more landmarks and epochs."""
        scale = float(np.clip((_USUAL_ARCS / max(len(observed.graph.neighbours), 1)) ** 0.9, 1, 3.4))
        trials = [trial for trial in TRIALS if space == "auto" or trial.spherical == (space == "sphere")]
        trying, finishing = (
            Epochs(*(round(scale * count) for count in epochs)) for epochs in (_TRYING, _FINISHING)
        )
        return cls(trials, _STEEPNESS * dimension, 64 * round(1.1 * scale), trying, finishing)


def place_connected(observed: Observed, dimension: int, plan: Plan, rng: np.random.Generator) -> Placement:
    arcs, core = len(observed.graph.neighbours), _without_stray_hubs(observed)
    graph = observed.graph if len(core) == len(observed.classes) else observed.among(core).graph
    landmarks, seen = (
        rng.choice(len(core), min(len(core), most), replace=False) for most in (plan.landmarks, _SEEN_NODES)
    )
    hops = hop_counts(graph, landmarks[:, None])
    by_hops, hops = (
        scaled_hops(hops, max(dimension + 1, *(each.axes(dimension) for each in plan.trials))),
        hops[:, seen],
    )
    trials = [
        each for each in plan.trials if arcs < LARGE_ARCS or each.from_hops == (hops.mean() > _MESH_HOPS)
    ]
    by_modes = by_hops if all(each.from_hops for each in trials) else slowest_modes(graph, by_hops, rng)

    def attempt(task: tuple[Trial, np.random.Generator]) -> tuple[float, Floats]:
        trial, source = task
        start = np.zeros((len(observed.classes), trial.axes(dimension)))
        start[core] = (by_hops if trial.from_hops else by_modes)[:, : start.shape[1]]
        found, loss = trial.descend(observed, start, plan.steepness, plan.trying, _USUAL_REACH, source)
        if plan.shape_matters:
            loss = badness_of(loss, hop_agreement(found.positions[core], landmarks, seen, hops), trial)
        return loss, found.positions

    tasks = list(zip(trials, rng.spawn(len(trials)), strict=True))
    attempts = run_each(attempt, tasks) if arcs < _SMALL_ARCS else map(attempt, tasks)
    badness, starts = (dict(zip(trials, column, strict=True)) for column in zip(*attempts, strict=True))
    best = best_trial(badness) if plan.shape_matters else min(trials, key=badness.__getitem__)
    is_settled = hop_agreement(starts[best][core], landmarks, seen, hops) > _SETTLED
    reach = _SETTLED_REACH if is_settled else _USUAL_REACH
    return best.descend(observed, starts[best], plan.steepness, plan.finishing, reach, rng)[0]


def _without_stray_hubs(observed: Observed) -> Ints:
    """The nodes that the starts are made from. A few hubs in a mesh would make every way short, and hide its shape."""
    degrees = observed.degrees
    usual = np.quantile(degrees, 1 - _FEW_HUBS)
    kept = np.flatnonzero(degrees <= _STRAY_FACTOR * usual)
    if len(kept) < len(degrees) and usual <= _STRAY_FACTOR * np.median(degrees):
        components = find_components(observed.among(kept).graph)
        if components.sizes.max() >= _LEAST_CORE * len(degrees):
            return np.asarray(kept[components.in_largest])
    return np.arange(len(degrees))
