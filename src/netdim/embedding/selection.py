"""Choosing the method and the size by how well the vectors predict labels."""

import copy
from dataclasses import replace

import numpy as np

from netdim.core.size_curve import ACCURACY_TOLERANCE, AccuracyCurve, AccuracyScore
from netdim.core.vectors import Embedding
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.recipe import Recipe, learn
from netdim.evaluation.classification import Labels, cross_validate
from netdim.kernels.parallel import reporter

CLASSIFYING_METHODS = ("smooth", "geometric")
"""Those that are tried if none is named. Walks take many times as long."""
SIZES = (16, 32, 64, 128, 256)
_MOST_LABELS = 10_000


def learn_for_labels(
    network: GraphWithLid,
    recipes: list[Recipe],
    sizes: tuple[int, ...],
    labels: Labels,
    rng: np.random.Generator,
) -> Embedding:
    """No label reaches the vectors: they are those that the same `rng` gives when the pick is asked for."""
    origin, seed = copy.deepcopy(rng), int(rng.integers(2**31))
    scores, best, most = list[AccuracyScore](), None, -1.0
    with reporter().task("Choosing by the labels", None):
        for recipe in recipes:
            before = -1.0
            for size in sizes:
                embedding = learn(network, replace(recipe, dimensions=size), copy.deepcopy(origin))
                # All candidates get the same folds, so that their differences are not the folds'.
                folds = cross_validate(
                    embedding.vectors[labels.given],
                    labels.names[labels.given],
                    np.random.default_rng(seed),
                    _MOST_LABELS,
                )
                scores.append(AccuracyScore(recipe.method, size, folds.accuracy))
                if folds.accuracy > most:
                    best, most = embedding, folds.accuracy
                if folds.accuracy <= before + ACCURACY_TOLERANCE or size >= network.graph.node_count:
                    break
                before = folds.accuracy
    assert best is not None
    curve = AccuracyCurve(best.settings["method"], best.dimensions, tuple(scores), len(folds.classes))
    return replace(best, size_curve=curve)
