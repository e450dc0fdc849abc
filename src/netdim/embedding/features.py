"""Nodes' features, boiled down to a few columns."""

import numpy as np

from netdim.base.arrays import Array
from netdim.base.errors import InputError
from netdim.base.wording import counted
from netdim.core.features import Features, flat, varies
from netdim.core.graph import Graph
from netdim.evaluation.classification import Labels
from netdim.measures.smoothing import mean_matrix
from netdim.measures.subspace import whiten

_COMMON = 0.25  # A column that is not 0 for this share of the nodes has full weight.
_NEIGHBOURS_WEIGHT = 2.0  # Averaging shrinks a feature, and mostly its noise.
_ROUNDS, _SPARE_COLUMNS = 4, 16
_ROUNDING = 1e-6  # Of the largest variance. What lies below is no direction.


def without_labels(features: Features, labels: Labels | None, notes: list[str]) -> Features:
    """Leave out the columns that give the labels away: those that are the same throughout each class."""
    if labels is None:
        return features
    _, firsts, classes = np.unique(labels.names[labels.given], return_index=True, return_inverse=True)
    known = features[np.flatnonzero(labels.given)]
    leaking = (flat(abs(known - known[firsts[classes]]).max(axis=0)) == 0) & varies(known)
    if leaking.all():
        raise InputError("the features hold nothing but the labels")
    if leaking.any():
        notes.append(
            f"Left out of the features for repeating the labels: {counted(int(leaking.sum()), 'column')}."
        )
    return features[:, np.flatnonzero(~leaking)] if leaking.any() else features


def standardised(features: Features) -> Features:
    """Whatever its unit, a column has variance 1, or less if it is rare: most rare words say little."""
    from scipy import sparse

    features = features * (1 / np.maximum(flat(abs(features).max(axis=0)), np.finfo(np.float64).tiny))
    shares, means = flat((features != 0).mean(axis=0)), flat(features.mean(axis=0))
    if not sparse.issparse(features):
        features, means = features - means, 0 * means
    spreads = np.sqrt(np.maximum(flat((features * features).mean(axis=0)) - means**2, 1e-30))
    scaled = (features * (np.minimum(shares / _COMMON, 1) ** 0.25 / spreads)).astype(np.float32)
    return scaled.tocsr() if sparse.issparse(scaled) else scaled


def feature_components(graph: Graph, features: Features, most: int, rng: np.random.Generator) -> Array:
    """The principal components of each node's features beside their average within two steps.

    The averages are never formed, since those of sparse features are dense.
    """
    from scipy import sparse

    own, staying = standardised(features), (1 / (graph.degrees + 1)).astype(np.float32)
    step = sparse.diags_array(staying) + sparse.diags_array(1 - staying) @ mean_matrix(graph)

    def loadings(basis: Array) -> tuple[Array, Array]:
        return own.T @ basis, own.T @ (step.T @ (step.T @ basis)) * np.float32(_NEIGHBOURS_WEIGHT)

    def combined(first: Array, second: Array) -> Array:
        rows = own @ first + step @ (step @ (own @ second)) * np.float32(_NEIGHBOURS_WEIGHT)
        return np.asarray(rows - rows.mean(axis=0, dtype=np.float64).astype(np.float32))

    width = min(most + _SPARE_COLUMNS, 2 * own.shape[1])
    axes = rng.standard_normal((2 * own.shape[1], width), np.float32)
    for _ in range(_ROUNDS if width < len(axes) else 0):
        whiten(basis := combined(*np.split(axes, 2)))
        axes = np.vstack(loadings(basis))
    rows = combined(*np.split(np.linalg.qr(axes)[0], 2))
    variances = whiten(rows)[:most]
    kept = int((variances > _ROUNDING * variances[0]).sum())
    return np.asarray(rows[:, :kept] * np.sqrt(variances[:kept]), np.float32)
