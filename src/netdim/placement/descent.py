"""The descent on the likelihood, from one start.

A node's *mass* is its radius to the power of the dimension. Where nodes lie evenly, it is in proportion to its degree.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, unit_rows
from netdim.kernels.fast_math import exp2, log2
from netdim.kernels.float_rows import aligned
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import balanced_chunks, even_chunks, run_chunks
from netdim.kernels.randomness import kernel_seed
from netdim.placement.curves import CURVES, local_means, redraw
from netdim.placement.forces import FORCE_MEMORY, MOMENTUM, Field, Law, Scratch, move
from netdim.placement.levels import thresholds
from netdim.placement.model import Observed, Placement
from netdim.placement.partners import Pairs, new_sampler, sampler_within
from netdim.placement.quads import QUAD

_BLOCK_PAIRS, _BLOCKS_PER_CHUNK = 4096, 16
_JITTER = 0.1  # In steps. Nodes with the same neighbours start at one point, where no force has a direction.
_FILL = 0.7  # The masses' share of what would give each node its degree under a sharp threshold.
_LAST_FLOOR = 0.5  # Of the median mass.
_CROWD, _CROWDING, _CROWDING_EPOCHS = 40, 0.5, 24
_DENSITY_EXCESS = 1.0  # In doublings of the degrees around a node. All beyond it is put down to density.
_UNTANGLING_STEP, _STEP, _LAST_STEP, _RADIUS_STEP = 0.45, 0.25, 0.005, 0.45
_SOFTNESS, _STIFFNESS = 0.1, np.float32(0.35)
_LIGHT = np.float32(2)  # A node that is over so many times lighter than the median takes shorter steps.
_LOSS_EPOCHS = 5
_ONE, _TINY = np.float32(1), np.float32(1e-12)


class Sizes(NamedTuple):
    """For each node. Logarithms are of the squared radius, to base 2."""

    masses: Array
    """As the degrees suggest."""
    crowding: Array
    """The logarithm that the degrees around it add."""
    drifts: Array
    """The logarithm that the likelihood adds."""
    velocities: Array
    mean_squares: Array


class Descent:
    def __init__(
        self,
        observed: Observed,
        start: Floats,
        sphere_axes: int,
        room: float | None,
        rng: np.random.Generator,
    ) -> None:
        """Each run of `sphere_axes` axes is a unit vector: all on a sphere, two on a torus, and none on a flat map.

        `room` is the logarithm of the volume that the nodes have, in unit balls. None makes the median radius 1.
        """
        (nodes, axes), degrees = start.shape, observed.degrees
        self._axes, self._sphere_axes, self._rng = axes, sphere_axes, rng
        self._dimension = axes - (axes // sphere_axes if sphere_axes else 0)
        masses = _without_chance(degrees)
        self._root_room = math.sqrt(masses.sum() / _FILL) / float(np.median(masses))
        """The mass whose reach is the whole map. The median mass is 1."""
        self._log_unit = (
            0 if room is None else (room / math.log(2) - 2 * math.log2(self._root_room)) / self._dimension
        )
        self._sizes = Sizes(
            (masses / np.median(masses)).astype(np.float32), *np.zeros((4, nodes), np.float32)
        )
        start = start + _JITTER * 2**self._log_unit * rng.standard_normal(start.shape)
        self._places, self._moved = aligned((2, nodes, -(-axes // QUAD) * QUAD), np.zeros)
        self._places[:, :axes] = on_spheres(start, sphere_axes)
        sampler = new_sampler(observed, self._places[:, :axes], rng)
        pairs_before = observed.graph.offsets + CURVES * np.append(
            0, np.cumsum(sampler.curves.tokens, dtype=int)
        )
        blocks = np.array([0, *(stop for _, stop in balanced_chunks(pairs_before, _BLOCK_PAIRS))])
        self._most_pairs = int(np.diff(pairs_before[blocks]).max())
        sources = np.repeat(np.arange(nodes, dtype=np.int32), degrees)
        velocities = np.zeros((nodes, axes), np.float32)
        levels = thresholds(observed, self._dimension)
        self._field = Field(sampler, sources, *levels, blocks, velocities, *np.zeros((5, nodes), np.float32))
        self._epochs, self._top_mass = 0, float(self._sizes.masses.max())

    def untangle(self, epochs: int, reach: float, first: float, last: float) -> None:
        """Settle the large shape first: add a floor to every mass, and let it fall.

        Nodes first feel the share `reach` of the map. The steepness goes from `first` to `last`. The steeper, the
        less nodes push, and the more they gather in clumps.
        """
        first_floor = max(math.sqrt(reach) * self._root_room, _LAST_FLOOR)
        for epoch, floor in enumerate(np.geomspace(first_floor, _LAST_FLOOR, epochs)):
            if not epoch % _CROWDING_EPOCHS:
                self._see_crowding()
            self._epoch(first + (last - first) * epoch / epochs, 1, _UNTANGLING_STEP, floor, 0)

    def refine(self, epochs: int, steepness: float) -> float:
        """Climb the likelihood itself, in places and radii. Returns the last loss, in nats for each edge."""
        losses = []
        for done in np.linspace(0, 1, epochs):
            now, step = steepness * min(1, 0.6 + 0.6 * done), _STEP + (_LAST_STEP - _STEP) * done
            losses.append(self._epoch(now, _SOFTNESS, step, 0, _RADIUS_STEP / steepness))
        return float(np.mean(losses[-_LOSS_EPOCHS:])) * math.log(2) / max(1, len(self._field.arc_sources))

    def placement(self) -> Placement:
        positions = self._places[:, : self._axes].astype(np.float64)
        radii = self._field.inverse_squared_radii.astype(np.float64) ** -0.5
        return Placement(on_spheres(positions, self._sphere_axes), radii, self._sphere_axes > 0)

    def _see_crowding(self) -> None:
        """Where all degrees are high, that is partly because nodes lie close, and not because their radii are large."""
        around = local_means(self._field.sampler.curves, np.log2(self._sizes.masses), _CROWD)
        excess = around - np.median(around)
        by_density = _CROWDING * excess + (1 - _CROWDING) * np.maximum(0, excess - _DENSITY_EXCESS)
        self._sizes.crowding[:] = -2 / self._dimension * (by_density - by_density.mean())

    def _epoch(
        self, steepness: float, softness: float, step: float, floor: float, radius_step: float
    ) -> float:
        field, sizes = self._field, self._sizes
        if self._epochs % 2:
            # A curve passes near pairs the further apart, the more dimensions there are.
            reach = 4.0**self._dimension * (self._top_mass + floor) * (1 + floor) / self._root_room**2
            field = self._field = field._replace(sampler=sampler_within(*field.sampler[:2], reach))
            redraw(field.sampler.curves, self._epochs // 2 % CURVES, self._places, self._axes, self._rng)
        self._epochs += 1
        # Adam's correction for moments that start at zero.
        warm = math.sqrt(1 - float(FORCE_MEMORY) ** self._epochs) / (1 - float(MOMENTUM) ** self._epochs)
        numbers = np.array(
            [radius_step, sizes.drifts.mean(), floor, 2 / self._dimension, self._log_unit], np.float32
        )
        _resize(sizes, field, *numbers)
        self._moved[:] = 0
        numbers = np.array([steepness / 2, softness, step * warm], np.float32)
        law = Law(self._sphere_axes, kernel_seed(self._rng), *numbers)
        chunks = even_chunks(len(field.blocks) - 1, _BLOCKS_PER_CHUNK)
        losses = run_chunks(move, chunks, field, self._places, self._moved, law, scratch=self._scratch)
        self._places, self._moved = self._moved, self._places
        return sum(losses)

    def _scratch(self) -> Scratch:
        marks = np.full(len(self._places), -1, np.int32)
        return Scratch(marks, Pairs.room_for(self._most_pairs), *np.empty((2, self._most_pairs), np.float32))


def on_spheres(rows: Floats, sphere_axes: int) -> Floats:
    return unit_rows(rows.reshape(-1, sphere_axes)).reshape(rows.shape) if sphere_axes else rows


def _without_chance(degrees: Array) -> Floats:
    """Degrees drawn towards their mean, by the share of their variance that chance explains."""
    mean = max(float(degrees.mean()), 1)
    return np.asarray(mean + (np.maximum(degrees, 0.5) - mean) * (1 - mean / max(mean, degrees.var())))


@kernel
def _resize(
    sizes: Sizes, field: Field, step: Any, mean_drift: Any, floor: Any, power: Any, log_unit: Any
) -> None:
    """A step of Adam on the drifts, which a spring draws to their mean. Then what the next epoch needs of them."""
    masses, crowding, drifts, velocities, mean_squares = sizes
    for u in range(len(masses)):
        gradient = field.radius_gradients[u] - _STIFFNESS * (drifts[u] - mean_drift)
        field.radius_gradients[u] = 0
        velocities[u] = MOMENTUM * velocities[u] + (_ONE - MOMENTUM) * gradient
        mean_squares[u] = FORCE_MEMORY * mean_squares[u] + (_ONE - FORCE_MEMORY) * gradient * gradient
    for u in range(len(masses)):
        drifts[u] += step * velocities[u] / math.sqrt(mean_squares[u] + _TINY)
    for u in range(len(masses)):
        field.inverse_squared_radii[u] = exp2(
            -log_unit - crowding[u] - drifts[u] - power * log2(masses[u] + floor)
        )
    for u in range(len(masses)):
        field.units[u] = exp2(
            log_unit + crowding[u] + drifts[u] + power * log2(min(_ONE, _LIGHT * masses[u]) + floor)
        )
    for u in range(len(masses)):
        field.shares[u] = masses[u] / ((masses[u] + floor) * field.sampler.curves.tokens[u])
