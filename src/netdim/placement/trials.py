"""The ways to start a map and descend from there, and which of them did best."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, inverse, unit_rows
from netdim.placement.curves import curve_order
from netdim.placement.descent import Descent
from netdim.placement.line import lined_up
from netdim.placement.model import Observed, Placement
from netdim.placement.starts import as_circles

LARGE_ARCS = 400_000
_FLAT_STEEPNESS = 0.8  # At first, as a share of the last.
# The first and last steepness for an even sphere. A large graph has too few long edges to pull it into a cap.
_GENTLE, _GENTLE_IF_LARGE = (3.5, 4.0), (4.0, 6.0)
_MESH_AGREEMENT, _FLAT_CREDIT = 0.7, 1.2
_EVEN_HANDICAP = 0.12  # Against a flat map. A true sphere gains about twice that.
_CLUMP_HANDICAP = 0.045  # A flat or an even network that is pulled into a cap loses hardly any likelihood.


class Epochs(NamedTuple):
    untangling: int
    refining: int


class Trial(NamedTuple):
    spherical: bool
    from_hops: bool
    """Hop counts suit meshes and maps, and the slowest modes suit graphs with long edges."""
    torus: bool = False
    """A circle for each dimension, in place of one sphere."""

    def axes(self, dimension: int) -> int:
        return 2 * dimension if self.torus else dimension + self.spherical

    def descend(
        self,
        observed: Observed,
        start: Floats,
        steepness: float,
        epochs: Epochs,
        reach: float,
        rng: np.random.Generator,
    ) -> tuple[Placement, float]:
        """The map, and its loss. Nodes first feel the share `reach` of the map."""
        dimension = start.shape[1] // 2 if self.torus else start.shape[1] - self.spherical
        if dimension == 1 and epochs.untangling:
            start = lined_up(observed.graph, start, self.spherical, 2 * epochs.untangling)
        elif self.spherical:
            start = as_circles(unit_rows(start), rng) if self.torus else unit_rows(start)
        else:
            start = (start - start.mean(axis=0)) / (start.std() + 1e-300)
        room = (
            (_torus_room if self.torus else _sphere_room)(dimension) if self.spherical else _flat_room(start)
        )
        sphere_axes = 2 if self.torus else self.spherical * start.shape[1]
        # In this order an epoch finds most of what it reads in the processor's cache.
        order = curve_order(start, rng)
        descent = Descent(observed.among(order), start[order], sphere_axes, room, rng)
        if dimension > 1:
            gentle = _GENTLE_IF_LARGE if len(observed.graph.neighbours) > LARGE_ARCS else _GENTLE
            steep = (1 if self.spherical else _FLAT_STEEPNESS) * steepness, steepness
            first, last = gentle if self.spherical and not self.from_hops else steep
            descent.untangle(epochs.untangling, reach, first, last)
        loss = descent.refine(epochs.refining, steepness)
        return descent.placement().of(inverse(order)), loss


FLAT_BY_HOPS, FLAT_BY_MODES = Trial(False, True), Trial(False, False)
EVEN_SPHERE, CLUMPED_SPHERE = Trial(True, False), Trial(True, True)
"""The first is untangled so gently that it covers the sphere. The second may leave oceans."""
TRIALS = (FLAT_BY_HOPS, FLAT_BY_MODES, EVEN_SPHERE, CLUMPED_SPHERE)
TORUS = Trial(True, False, torus=True)
"""No map is drawn on one, but prediction must allow for it."""


def _flat_room(start: Floats) -> float:
    """That of the ellipsoid with the start's variances. A start that is thin along an axis still leaves room there."""
    variances = np.maximum(np.linalg.eigvalsh(np.atleast_2d(np.cov(start.T))), 1e-4)
    return float(np.log(variances * (len(variances) + 2)).sum() / 2)


def _sphere_room(dimension: int) -> float:
    """The logarithm of the sphere's area over the volume of a unit ball."""
    return math.log(4 * math.pi) / 2 + math.lgamma(dimension / 2 + 1) - math.lgamma(dimension / 2 + 0.5)


def _torus_room(dimension: int) -> float:
    return dimension * math.log(2 * math.sqrt(math.pi)) + math.lgamma(dimension / 2 + 1)


def hop_agreement(positions: Floats, landmarks: Ints, nodes: Ints, hops: Array) -> float:
    """The correlation of distances with hop counts, less what makes a hub near to everything."""
    distances = np.linalg.norm(positions[landmarks, None] - positions[nodes], axis=2)
    mine, theirs = (
        table - table.mean(axis=0) - table.mean(axis=1, keepdims=True) + table.mean()
        for table in (distances, hops)
    )
    return float(np.vdot(mine, theirs) / (np.linalg.norm(mine) * np.linalg.norm(theirs) + 1e-300))


def badness_of(loss: float, agreement: float, trial: Trial) -> float:
    """The likelihood hardly sees the large shape: a flat network wrapped around the sphere does as well.

    Hop counts see it, and best on a mesh. The more they agree with a flat map there, the more a sphere must gain.
    """
    credit = 0 if trial.spherical else _FLAT_CREDIT * max(0, agreement - _MESH_AGREEMENT)
    return math.log(loss + 1e-3) - agreement - credit


def best_trial(badness: dict[Trial, float]) -> Trial:
    """A sphere has no rim, which lets it fit a little better even where the network has one."""

    def least(trials: Iterable[Trial], handicaps: dict[Trial, float]) -> Trial:
        return min(trials, key=lambda trial: badness[trial] + handicaps.get(trial, 0))

    first = least(badness, {CLUMPED_SPHERE: _CLUMP_HANDICAP})
    return least(
        [trial for trial in badness if trial == first or not trial.spherical], {EVEN_SPHERE: _EVEN_HANDICAP}
    )
