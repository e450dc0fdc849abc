"""Vectors for new nodes, among old ones that keep theirs."""

from typing import Any

import numpy as np

from netdim.base.arrays import Array, Flags, Ints
from netdim.base.wording import counted
from netdim.core.adjacency import select_arcs
from netdim.core.features import Features
from netdim.core.graph import Graph
from netdim.core.vectors import Embedding, Matched, degree_radii
from netdim.embedding.features import feature_components
from netdim.embedding.geometric.fit import move_nodes
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import random_like
from netdim.embedding.recipe import Recipe
from netdim.kernels.blas import one_blas_thread
from netdim.measures.components import find_components
from netdim.measures.smoothing import mean_matrix

_SWEEPS = 30
_FRAGMENT = 100  # Nodes.
_COMPONENTS, _EXAMPLES = 256, 20_000


def extend(network: GraphWithLid, old: Matched, recipe: Recipe, rng: np.random.Generator) -> Embedding:
    graph, new = network.graph, np.flatnonzero(~old.has_vector)
    vectors, radii = np.zeros((graph.node_count, old.vectors.shape[1]), old.vectors.dtype), old.radii
    vectors[old.has_vector] = old.vectors
    notes = [f"Kept {counted(len(old.vectors), 'vector')}, and placed {counted(len(new), 'new node')}."]
    if len(new):
        linked = _without_fragments(graph, old.has_vector)
        means = mean_matrix(linked)
        if network.features is None:
            adrift = _interpolate(means, new, vectors, random_like(old.vectors, len(new), rng))
            notes += _adrift_note(graph, new[adrift])
            if old.radii is None:
                _restore_lengths(means, new, vectors)
        else:
            _place_with_features(graph, network.features, means, old.has_vector, vectors, rng)
        if old.radii is not None:
            radii = degree_radii(graph)
            radii *= np.median(old.radii / radii[old.has_vector])
            radii[old.has_vector] = old.radii
            move_nodes(linked, vectors, radii, new, recipe.options, rng)
    if len(new) > len(old.vectors):
        notes.append("Most nodes are new, so a fresh embedding would hold them better.")
    notes += old.unknown_notes()
    return Embedding(graph.ids, vectors, radii, settings=recipe.settings, notes=tuple(notes))


def _without_fragments(graph: Graph, is_old: Flags) -> Graph:
    """Drop the edges from new nodes to small old components, where they also reach one twice as large.

    Such a fragment was cut off from the rest when it got its vectors, so those say nothing about where it belongs.
    """
    neighbours, from_old = graph.adjacency.neighbours, np.repeat(is_old, graph.degrees)
    keep = from_old == is_old[neighbours]
    parts, sizes, *_ = find_components(select_arcs(graph.adjacency, keep))
    arcs = np.flatnonzero(~keep)
    ends = parts[np.searchsorted(graph.adjacency.offsets, arcs, "right") - 1], parts[neighbours[arcs]]
    old_part, new_part = np.where(from_old[arcs], ends, ends[::-1])
    largest = np.zeros_like(sizes)
    np.maximum.at(largest, new_part, sizes[old_part])
    keep[arcs] = sizes[old_part] > np.minimum(_FRAGMENT, largest[new_part] / 2)
    return graph.with_arcs(keep)


def _interpolate(means: Any, new: Ints, vectors: Array, fallbacks: Array) -> Flags:
    """Make each new row of `vectors`, which is 0, the mean of its neighbours' rows.

    A component with no old node gets one of the `fallbacks`. Returns which new nodes those are.
    """
    from scipy.sparse import csgraph

    outward, is_old = means[new], np.ones(len(vectors), np.float32)
    is_old[new] = 0
    among, pulls, held = outward[:, new], outward @ vectors, outward @ is_old
    # A node starts where the nearest one with an old neighbour does, so that a long chain needs no more sweeps.
    nearest = csgraph.dijkstra(
        among, indices=np.flatnonzero(held), unweighted=True, min_only=True, return_predecessors=True
    )[2]
    rows, adrift = fallbacks[csgraph.connected_components(among, directed=False)[1]], nearest < 0
    rows[~adrift] = pulls[nearest[~adrift]] / held[nearest[~adrift], None]
    coupled = np.flatnonzero(np.diff(among.indptr))
    among, pulls = among[coupled], pulls[coupled]
    for _ in range(_SWEEPS):
        rows[coupled] = pulls + among @ rows
    vectors[new] = rows
    return np.asarray(adrift)


def _restore_lengths(means: Any, new: Ints, vectors: Array) -> None:
    """A mean is shorter than its parts, which a classifier would take for doubt."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    wanted = means[new] @ lengths
    vectors[new] *= np.divide(
        wanted, lengths[new], out=np.ones_like(wanted), where=wanted * lengths[new] > 0
    )[:, None]


def _place_with_features(
    graph: Graph, features: Features, means: Any, is_old: Flags, vectors: Array, rng: np.random.Generator
) -> None:
    """A node differs from its neighbours' mean as its features differ from theirs. Old nodes show by how much."""
    new, examples = np.flatnonzero(~is_old), rng.permutation(np.flatnonzero(is_old))[:_EXAMPLES]
    with one_blas_thread():
        own = feature_components(graph, features, _COMPONENTS, rng)
        around = means[examples]
        weights = around @ is_old.astype(np.float32)
        gaps, differences = (
            (values[examples] * np.where(weights, weights, 1)[:, None] - around @ values).astype(np.float64)
            for values in (own * is_old[:, None], vectors)
        )
        products = gaps.T @ gaps
        ridge = (products.trace() / len(examples) + 1e-12) * np.eye(len(products))
        explained = (own @ np.linalg.solve(products + ridge, gaps.T @ differences)).astype(vectors.dtype)
    rest = (vectors - explained) * is_old[:, None]
    _interpolate(means, new, rest, np.tile(rest[examples].mean(axis=0), (len(new), 1)))
    vectors[new] = rest[new] + explained[new]


def _adrift_note(graph: Graph, nodes: Ints) -> list[str]:
    first = repr(graph.ids[nodes[:3]].tolist())[1:-1]
    text = f"Placed at random, with no path to an old node: {counted(len(nodes), 'node')}, such as {first}."
    return [text] * bool(len(nodes))
