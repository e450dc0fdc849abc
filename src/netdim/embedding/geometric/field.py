"""What the descent works on, and its passes at a falling rate."""

from collections.abc import Callable

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.core.graph import Graph
from netdim.embedding.geometric.descent import (
    BATCH_WALKS,
    SPARE_SLOTS,
    WALK_STEPS,
    Draws,
    Field,
    Scratch,
    move,
)
from netdim.kernels.float_rows import WIDTH, aligned, padded_zeros
from netdim.kernels.parallel import balanced_chunks, run_chunks, tracked
from netdim.kernels.randomness import kernel_seed
from netdim.measures.ordering import in_runs_of_one_degree

_TARGET, _STRONGEST_TARGET = 0.9, 0.4
_RATE, _HIGHEST_RATE = 4.0, 0.9  # In diameters of a ball. Fewer passes must take longer steps.
_LEAST_CHUNK_COST, _MOST_CHUNKS = 1 << 13, 256


def descend(field: Field, places: Array, passes: int, rng: np.random.Generator) -> Array:
    """The new places. `places` is used up."""
    costs = np.append(0, np.cumsum(np.diff(field.graph.offsets)[field.movers] + SPARE_SLOTS))
    chunks = balanced_chunks(costs, max(_LEAST_CHUNK_COST, costs[-1] / _MOST_CHUNKS))
    moved, scratch, partners = aligned(places.shape), scratch_maker(field), field.probes.max() + 1
    moved[:], first_rate = places, min(_RATE / passes**0.5, _HIGHEST_RATE)
    for done in tracked(range(passes), "Fitting"):
        draws = Draws(kernel_seed(rng), rng.integers(len(places), size=partners))
        run_chunks(
            move, chunks, field, places, moved, first_rate * (1 - done / passes), draws, scratch=scratch
        )
        places, moved = moved, places
    return places


def new_field(graph: Graph, radii: Floats, dimensions: int, movers: Ints | None = None) -> Field:
    movers = np.arange(graph.node_count) if movers is None else movers
    return Field(
        graph.adjacency,
        radii.astype(np.float32),
        in_runs_of_one_degree(graph, movers).astype(np.int32),
        _targets(graph),
        probe_counts(graph),
        np.full(len(graph.adjacency.neighbours) + SPARE_SLOTS * graph.node_count, -1, np.int32),
        padded_zeros(graph.node_count, dimensions),
        np.zeros(graph.node_count, np.float32),
    )


def scratch_maker(field: Field) -> Callable[[], Scratch]:
    """Forces are weighed `WIDTH` at a time, so entries past a node's last must be nodes too."""
    most = (2 * np.diff(field.graph.offsets) + (WALK_STEPS + 1) * field.probes).max() + SPARE_SLOTS + WIDTH
    nodes, walks = len(field.radii), (WALK_STEPS, BATCH_WALKS + field.probes.max())
    return lambda: Scratch(
        np.empty(walks, np.int64),
        np.zeros(nodes, np.bool_),
        np.zeros(most, np.int32),
        *np.zeros((3, most), np.float32),
    )


def probe_counts(graph: Graph) -> Ints:
    return graph.degrees // 2 + 1


def _targets(graph: Graph) -> Array:
    """Stronger edges are drawn tighter. Only the order of the weights counts, so their unit does not matter."""
    if graph.weights is None:
        return np.full(len(graph.adjacency.neighbours), _TARGET, np.float32)
    weaker = np.searchsorted(np.sort(graph.weights), graph.weights) / len(graph.weights)
    return np.asarray(_TARGET + (_STRONGEST_TARGET - _TARGET) * weaker, np.float32)
