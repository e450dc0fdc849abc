"""The whole fit: radii from the degrees, a smooth start, and passes of descent at a falling rate."""

from collections.abc import Callable

import numpy as np

from netdim.base.arrays import Array, Ints
from netdim.core.graph import Graph
from netdim.core.vectors import degree_radii
from netdim.embedding.geometric.descent import SPARE_SLOTS, WALK_STEPS, Field, Scratch, move
from netdim.embedding.geometric.settings import GeometricSettings
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import Learnt
from netdim.kernels.float_rows import padded_zeros
from netdim.kernels.parallel import Chunk, balanced_chunks, reporter, run_chunks
from netdim.kernels.randomness import kernel_seed
from netdim.measures.smoothing import average, lazy_walk
from netdim.measures.subspace import normalise, slow_directions

# Lengths are in units of the mean diameter of a ball.
_SPREAD, _JITTER, _FIRST_RATE = 5.5, 0.05, 0.25
_TARGET, _STRONGEST_TARGET = 0.9, 0.4
_CHUNK_COST, _CACHED_NODES = 1 << 12, 50_000


def fit_geometry(
    network: GraphWithLid, dimensions: int, settings: GeometricSettings, rng: np.random.Generator
) -> Learnt:
    graph, passes = network.graph, settings.passes
    with reporter().task("Fitting", passes) as advance:
        walk, order = lazy_walk(graph), np.arange(graph.node_count)
        places = slow_directions(walk, dimensions, 10, rng)
        average(walk, places, 2)
        normalise(places)
        places *= _SPREAD
        # Nodes with the same neighbours start at one point, where no force has a direction.
        jitter = _JITTER / dimensions**0.5
        places[:, :dimensions] += jitter * rng.standard_normal((len(places), dimensions), np.float32)
        if graph.node_count > _CACHED_NODES:
            order, graph = _near_nodes_together(graph, places)
            places[:] = places[order]
        field, chunks, moved = new_field(graph, dimensions), _chunks(graph), padded_zeros(*places.shape)
        scratch = scratch_maker(field)
        for done in range(passes):
            rate = _FIRST_RATE * (1 - done / passes)
            run_chunks(move, chunks, field, places, moved, rate, kernel_seed(rng), scratch=scratch)
            places, moved = moved, places
            advance(1)
    back = np.argsort(order)
    return Learnt(places[back, :dimensions], field.radii[back].astype(np.float64))


def _chunks(graph: Graph) -> list[Chunk]:
    return balanced_chunks(
        graph.adjacency.offsets + SPARE_SLOTS * np.arange(graph.node_count + 1), _CHUNK_COST
    )


def _near_nodes_together(graph: Graph, places: Array) -> tuple[Ints, Graph]:
    """An order in which a pass finds most rows in the processor's cache, and the graph in that order."""
    from scipy.spatial import KDTree

    order = KDTree(places[:, :16]).indices
    sources, targets = np.argsort(order)[np.array(graph.edges())]
    return order, Graph.from_edges(np.arange(graph.node_count), sources, targets, graph.edge_weights())


def new_field(graph: Graph, dimensions: int) -> Field:
    radii, arcs = degree_radii(graph), len(graph.adjacency.neighbours)
    return Field(
        graph.adjacency,
        (radii / (2 * radii.mean())).astype(np.float32),
        _targets(graph),
        probe_counts(graph),
        np.full(arcs + SPARE_SLOTS * graph.node_count, -1, np.int32),
        padded_zeros(graph.node_count, dimensions),
        np.zeros(graph.node_count, np.float32),
    )


def scratch_maker(field: Field) -> Callable[[], Scratch]:
    most = (2 * np.diff(field.graph.offsets) + (WALK_STEPS + 1) * field.probes).max() + SPARE_SLOTS + 1
    nodes = len(field.radii)
    return lambda: Scratch(
        np.zeros(nodes, np.bool_), np.empty(most, np.int64), *np.empty((3, most), np.float32)
    )


def probe_counts(graph: Graph) -> Ints:
    return graph.degrees // 2 + 1


def _targets(graph: Graph) -> Array:
    """Stronger edges are drawn tighter. Only the order of the weights counts, so their unit does not matter."""
    if graph.weights is None:
        return np.full(len(graph.adjacency.neighbours), _TARGET, np.float32)
    weaker = np.searchsorted(np.sort(graph.weights), graph.weights) / len(graph.weights)
    return np.asarray(_TARGET + (_STRONGEST_TARGET - _TARGET) * weaker, np.float32)
