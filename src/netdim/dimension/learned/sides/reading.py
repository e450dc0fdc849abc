"""Readings of a graph together with the similarities on each of its sides."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Ints
from netdim.core.adjacency import Adjacency
from netdim.dimension.learned.reading import Readable
from netdim.dimension.learned.sides.views import Side, alone, joined, whole_view
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.components import Components

SIDES_MODEL = Path(__file__).with_name("model.npz")
_READINGS = 2


class SideReadings(NamedTuple):
    together: Array
    alone: list[Array | None]
    """For each of two sides. None where it is too small to read."""


def read_sides(
    graph: Adjacency,
    components: Components,
    sides: Flags | None,
    statistics: Array,
    in_patches: bool,
    rng: np.random.Generator,
) -> SideReadings | None:
    """`statistics` are the readings of the graph itself. None where no side has enough different nodes."""
    degrees = Readable.unthinned(graph, components)
    each = Side.each_of(graph, degrees, sides)
    own = statistics if in_patches else [statistics.mean(axis=0)] * _READINGS
    jobs = [(side, source) for _ in own for side, source in zip(each, rng.spawn(len(each)), strict=True)]
    with one_blas_thread():
        views = np.array(run_each(lambda job: job[0].view(job[1]), jobs)).reshape(len(own), len(each), -1)
        wholes = [whole_view(row, degrees, sides is not None) for row in own]
    was_read = np.asarray(views.any(axis=2).all(axis=0))
    if not was_read.any():
        return None
    views[:, ~was_read] = 0
    rows = np.array([joined(whole, list(view)) for whole, view in zip(wholes, views, strict=True)])
    singly = [rows[:, place] if was_read[place - 1] else None for place in range(1, rows.shape[1])]
    return SideReadings(rows[:, 0], singly)


def read_alone(graph: Adjacency, nodes: Ints, rng: np.random.Generator) -> Array | None:
    """Readings of some nodes as if they were one side of a graph. None where they are too few."""
    side = Side.of(graph, np.diff(graph.offsets).astype(np.int32), nodes)
    with one_blas_thread():
        views = [side.view(rng) for _ in range(_READINGS)]
    return np.array(list(map(alone, views))) if np.any(views, axis=1).all() else None
