"""The large shape: the leading eigenvalues and eigenvectors of the normalised adjacency, roughly."""

import numpy as np

from netdim.base.arrays import Array, Floats, unit_rows
from netdim.core.adjacency import Adjacency
from netdim.dimension.learned.statistics.clouds import cloud_profile
from netdim.dimension.learned.statistics.diffusion import random_signs
from netdim.measures.eigenvectors import amplify, ritz_pairs
from netdim.measures.smoothing import COLUMNS, smoothed

_REGULARISER = 0.2  # Of the mean degree. It keeps the eigenvectors off small, loosely attached groups.
_ROUNDS, _DEGREE = 3, 8
_LEAST_VARIANCE = 1e-14  # So long a filter needs its products in double precision.
_VALUES = 25
_PREFIXES = np.array([1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24])
_EDGES, _RIVALS = 96, 400


def spectral_profiles(graph: Adjacency, rng: np.random.Generator) -> dict[str, Array]:
    values, vectors = leading_eigenpairs(graph, rng)
    drops = np.log(values[0] - values[1:_VALUES] + 1e-4)
    squares = vectors[:, :_VALUES] ** 2
    localised = np.log(len(vectors) * np.einsum("ij,ij->j", squares, squares) + 1e-9)
    points = unit_rows(vectors[:, 1:_VALUES])
    return {
        "eigenvalues": np.array([values[0], values[_VALUES - 1], drops[0], *np.log(np.diff(drops) + 0.02)]),
        "localisation": np.add.reduceat(localised, [0, 1, 2, 4, 8, 16]),
        "edge ranks": _edge_ranks(graph, points, rng),
        "cloud of 8 eigenvectors": cloud_profile(unit_rows(vectors[:, 1:9]), rng),
        "cloud of 24 eigenvectors": cloud_profile(points, rng),
    }


def leading_eigenpairs(graph: Adjacency, rng: np.random.Generator) -> tuple[Floats, Array]:
    """Subspace iteration with Chebyshev polynomials, which damp all below the last value found so far."""
    degrees = np.diff(graph.offsets)
    scales = ((degrees + _REGULARISER * degrees.mean() + 1e-9) ** -0.5).astype(np.float32)
    weights, zeros = np.repeat(scales, degrees) * scales[graph.neighbours], np.zeros(len(degrees), np.float32)
    rows, cut = random_signs(len(degrees), COLUMNS, rng), 0.3
    for _ in range(_ROUNDS):
        rows = amplify(graph, weights, cut, _DEGREE, rows, np.empty_like(rows))[0]
        basis = rows.astype(np.float64)
        matrix = basis.T @ smoothed(graph, weights, zeros, rows)
        values, mixes = ritz_pairs(basis.T @ basis, matrix, _LEAST_VARIANCE)
        rows, cut = (basis @ mixes).astype(np.float32), max(float(values[-1]), 0.15)
    return values, rows


def _edge_ranks(graph: Adjacency, points: Array, rng: np.random.Generator) -> Array:
    """The mean log share of nodes that are nearer than a neighbour, as more eigenvectors are used."""
    arcs = rng.integers(len(graph.neighbours), size=_EDGES)
    centres = points[np.searchsorted(graph.offsets, arcs, side="right") - 1]
    lengths = np.cumsum((centres - points[graph.neighbours[arcs]]) ** 2 - centres**2, axis=1)
    rivals = points[:_RIVALS]
    norms = np.cumsum(rivals**2, axis=1)
    nearer = [
        np.count_nonzero(
            norms[:, used - 1] - 2 * centres[:, :used] @ rivals[:, :used].T < lengths[:, used - 1, None],
            axis=1,
        )
        for used in _PREFIXES
    ]
    ranks = np.log((np.array(nearer) + 0.5) / len(rivals)).mean(axis=1)
    return np.append(ranks[-1], np.diff(ranks, prepend=0)[:-1])
