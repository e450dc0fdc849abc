"""The smooth method: the graph's slow directions, weighed by how slow they are, beside the nodes' features."""

import numpy as np

from netdim.base.arrays import Array, Floats
from netdim.core.graph import Graph
from netdim.embedding.features import feature_components
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import Learnt, random_like
from netdim.embedding.settings import EmbeddingSettings
from netdim.kernels.blas import one_blas_thread
from netdim.measures.ordering import renumbered
from netdim.measures.smoothing import COLUMNS, average, lazy_walk
from netdim.measures.subspace import normalise, principal_axes, slow_directions, transform

_STAYING, _ROUNDS, _LAST_STEPS = 0.1, 5, 8
_FIRST_RANK = 4  # The k-th direction spreads in proportion to 1 / (k + 3).
_ROUNDING = 1e-6  # Of the largest variance. What lies below is no direction.
_LENGTH = 8.0  # Of a typical vector. It suits a linear model with the usual penalty of 1.


def fit_smooth(
    network: GraphWithLid, dimensions: int, settings: EmbeddingSettings, rng: np.random.Generator
) -> Learnt:
    graph, linked = network.graph, network.graph.degrees > 0
    with one_blas_thread():
        described = np.empty((graph.node_count, 0), np.float32)
        if network.features is not None:
            described = feature_components(graph, network.features, -(-dimensions // 2), rng)
            described = _at_length(described @ _rotation(described.shape[1], rng).astype(np.float32))
        if not (width := dimensions - described.shape[1]):
            return Learnt(described)
        vectors = _structure(graph if linked.all() else graph.subgraph(linked), width, rng)
    if not linked.all():
        vectors, among_linked = np.zeros((graph.node_count, width), np.float32), vectors
        vectors[linked] = among_linked
        if network.features is None:
            vectors[~linked] = random_like(among_linked, int((~linked).sum()), rng)
    return Learnt(np.hstack([vectors, described]) if described.size else vectors)


def _structure(graph: Graph, dimensions: int, rng: np.random.Generator) -> Array:
    """Whitened, all directions would count alike, and a classifier with few labels would fit the quick ones' noise."""
    graph, _, numbers = renumbered(graph)
    walk = lazy_walk(graph, _STAYING)
    rows = slow_directions(walk, -(-dimensions // COLUMNS) * COLUMNS, _ROUNDS, rng)
    normalise(rows)
    average(walk, rows, _LAST_STEPS)
    variances, axes = (part[..., :dimensions] for part in principal_axes(rows))
    spreads = (variances > _ROUNDING * variances[0]) / (_FIRST_RANK + np.arange(dimensions))
    transform(rows, axes * (spreads / np.sqrt(variances)) @ _rotation(dimensions, rng))
    # A short row is a node between groups. Half of that is kept.
    normalise(rows[:, :dimensions], 0.5)
    return _at_length(rows[numbers, :dimensions])


def _rotation(dimensions: int, rng: np.random.Generator) -> Floats:
    """Every column gets a part of every direction, so that standardising the columns keeps their weights."""
    return np.asarray(np.linalg.qr(rng.standard_normal((dimensions, dimensions)))[0], np.float64)


def _at_length(rows: Array) -> Array:
    rows *= np.float32(_LENGTH / (np.sqrt(np.einsum("ij,ij->i", rows, rows).mean(dtype=np.float64)) or 1))
    return rows
