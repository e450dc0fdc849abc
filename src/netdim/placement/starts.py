"""Rough coordinates that carry a network's large shape, which the descent cannot find alone."""

from typing import Any

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.core.adjacency import Adjacency
from netdim.kernels.float_rows import padded_zeros
from netdim.measures.eigenvectors import amplify, growth_rate, ritz_pairs
from netdim.measures.smoothing import smooth_into
from netdim.placement.descent import on_spheres

_MOST_ROUNDS, _STEPS, _SPARE_MODES = 16, 25, 10
_SETTLED = 0.9  # A round that leaves this share of the modes' rate of decay is the last.
_MOST_GROWTH = 8  # In e-folds a round. More would lose the weaker modes to rounding.
_LEAST_VARIANCE = 1e-5
_CIRCLE_SAMPLE, _CIRCLE_TRIES, _CIRCLE_STEPS = 1500, 4, 12
_DRAG, _MOST_DRAG = 0.5, 0.1


def scaled_hops(hops: Array, axes: int, firsts: Ints | None = None) -> Floats:
    """Classical scaling of the hop counts from some landmarks, the longest axis first, in about steps.

    With `firsts`, the nodes from each of those to the next are a component that is scaled alone.
    """
    squares = np.square(hops.T, order="C")
    squares -= squares.mean(axis=1, keepdims=True)
    if firsts is None:
        squares -= squares.mean(axis=0, dtype=np.float64).astype(np.float32)
        return np.asarray(squares @ _scaling(squares.T @ squares, len(squares), axes), np.float64)
    sizes = np.diff(firsts, append=len(squares))
    squares -= np.repeat(np.add.reduceat(squares, firsts) / sizes[:, None], sizes, axis=0)
    products = np.add.reduceat(squares[:, :, None] * squares[:, None], firsts)
    scalings = np.repeat(_scaling(products, sizes[:, None], axes), sizes, axis=0)
    return np.asarray(np.einsum("ul,ula->ua", squares, scalings), np.float64)


def _scaling(products: Array, nodes: Any, axes: int) -> Array:
    """An axis with variance s has the eigenvalue 4s² for each pair of a node and a landmark."""
    values, directions = np.linalg.eigh(products.astype(np.float64))
    values = np.maximum(values, 1e-8 * values[..., -1:] + 1e-8) / nodes * products.shape[-1]
    scaling = (directions / (4 * values[..., None, :]) ** 0.25)[..., ::-1][..., :axes]
    missing = np.zeros((*scaling.shape[:-1], axes - scaling.shape[-1]))
    return np.concatenate([scaling, missing], axis=-1).astype(np.float32)


def slowest_modes(graph: Adjacency, guess: Floats, rng: np.random.Generator) -> Floats:
    """The leading eigenvectors of a random walk, after the constant one, by Chebyshev's iteration from `guess`.

    The walk loses a little at each node of low degree, or its slowest modes would lie in dangling trees. That drag
    must stay below the modes' own rate of decay, or on a large mesh it would trap them in its densest spots.
    """
    (nodes, axes), degrees = guess.shape, np.diff(graph.offsets)
    rows = padded_zeros(nodes, axes + _SPARE_MODES)
    rng.standard_normal(dtype=np.float32, out=rows)
    rows[:, 0], rows[:, 1 : axes + 1] = 1, guess / (guess.std(axis=0) + 1e-30)
    spare, drag, cut, decay = padded_zeros(*rows.shape), 0.0, 0.5, np.inf
    for done in range(_MOST_ROUNDS):
        masses = (degrees + drag * degrees.mean()).astype(np.float32)
        steps = 1 + min(_STEPS, int(_MOST_GROWTH / growth_rate(cut, 1)))
        rows, spare = amplify(graph, np.repeat(1 / masses, degrees), cut, steps, rows, spare)
        smooth_into(graph, np.ones(len(graph.neighbours), np.float32), np.zeros_like(masses), rows, spare)
        values, mixes = ritz_pairs((rows.T * masses) @ rows, rows.T @ spare, _LEAST_VARIANCE)
        rows, spare = np.matmul(rows, mixes.astype(np.float32), out=spare), rows
        cut = float(np.clip(values[-1], 0, 1 - 1e-6))
        before, decay = decay, float(values[0] - values[1 : axes + 1].mean())
        if done > 1 and decay > _SETTLED * before:
            break
        drag = float(np.clip(_DRAG * (values[0] - values[(axes + 2) // 2]), 0, drag or _MOST_DRAG))
    return rows[:, 1 : axes + 1].astype(np.float64)


def as_circles(modes: Floats, rng: np.random.Generator) -> Floats:
    """A torus's slowest modes are a cosine and a sine for each circle, mixed by some turn. This undoes the turn.

    A circle's squared length is the same at every node. So the quadratic forms that vary least are sums of those, and
    their eigenvectors come in the pairs that are sought.
    """
    sample, axes = modes[:: 1 + len(modes) // _CIRCLE_SAMPLE], modes.shape[1]
    rows, columns = np.triu_indices(axes)
    scales = np.where(rows == columns, 1, 2**0.5)
    steadiest = np.linalg.eigh(np.cov((sample[:, rows] * sample[:, columns] * scales).T))[1][:, : axes // 2]

    def settled(mix: Floats) -> tuple[float, Floats]:
        form = np.zeros((axes, axes))
        form[rows, columns] = steadiest @ mix / scales
        turn = np.linalg.eigh(form, "U")[1]
        for _ in range(_CIRCLE_STEPS):
            left, strengths, right = np.linalg.svd(sample.T @ on_spheres(sample @ turn, 2))
            turn = left @ right
        return float(strengths.sum()), turn

    tries = map(settled, rng.standard_normal((_CIRCLE_TRIES, axes // 2)))
    return on_spheres(modes @ max(tries, key=lambda each: each[0])[1], 2)
