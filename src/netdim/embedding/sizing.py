"""Choosing the size of an embedding, by doubling it until that no longer pays."""

import copy
from dataclasses import replace

import numpy as np

from netdim.core.graph import Graph
from netdim.core.size_curve import AUC_TOLERANCE, F1_TOLERANCE, SizeCurve, SizeScore
from netdim.core.vectors import Embedding
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.recipe import Recipe, check_learnable, learn
from netdim.embedding.trial import Trial, score_vectors
from netdim.evaluation.holdout import USUAL_SHARE, hold_out
from netdim.evaluation.reconstruction import node_sample
from netdim.kernels.parallel import reporter
from netdim.measures.patches import grow_patch

LEAST_SIZE, FIRST_SIZE, LAST_SIZE = 4, 8, 512
_LEAST_SCORED, _MOST_SCORED = 500, 1000
_PATCH_SHARE = 0.25
_PATCH_GAIN = 2 / 3  # A patch lacks the long edges, so a size gains less on it than on the whole.
_SMALL_GRAPH = 400  # In so few nodes a short trial is too noisy, and a whole fit takes no time.


def learn_at_best_size(network: GraphWithLid, recipe: Recipe, rng: np.random.Generator) -> Embedding:
    """The vectors are those that the same `rng` gives when the picked size is asked for."""
    if usual := recipe.options.usual_size:
        return learn(network, replace(recipe, dimensions=min(usual, network.graph.node_count)), rng)
    curve = size_curve(network, recipe, copy.deepcopy(rng))
    return replace(learn(network, replace(recipe, dimensions=curve.dimensions), rng), size_curve=curve)


def size_curve(network: GraphWithLid, recipe: Recipe, rng: np.random.Generator) -> SizeCurve:
    graph, tolerance = network.graph, F1_TOLERANCE
    check_learnable(graph)
    if not graph.degrees.all():  # Isolated nodes score 0 at any size, and would shrink every gain.
        graph = graph.subgraph(graph.degrees > 0)
    if graph.node_count > 2 * (least := recipe.options.least_patch):
        graph, tolerance = _patch(graph, least, rng), round(_PATCH_GAIN * tolerance, 3)
    trial = _trial(network if graph is network.graph else GraphWithLid(graph, network.alpha), rng)
    options = recipe.options if graph.node_count < _SMALL_GRAPH else recipe.options.for_sizing()

    def score(size: int) -> SizeScore:
        with reporter().task(f"Trying {size} dimensions", None):
            fit = replace(recipe, dimensions=size, options=options)
            embedding = learn(trial.network, fit, np.random.default_rng(trial.seed))
            _, found = score_vectors(trial, embedding.vectors, embedding.radii)
        return SizeScore(size, found["f1"] or 0.0, found["auc"])

    with reporter().task("Choosing the size", None):
        scores = [score(FIRST_SIZE)]
        while (picked := scores[-1].dimensions) < min(LAST_SIZE, graph.node_count):
            if scores[-1].f1 > 1 - tolerance:
                break
            scores.append(score(2 * picked))
            if not gains(scores[-1], scores[:-1], tolerance):
                break
        if picked == FIRST_SIZE:  # Few graphs fit the least size, so it is tried last.
            scores.insert(0, score(LEAST_SIZE))
            picked = FIRST_SIZE if gains(scores[1], scores[:1], tolerance) else LEAST_SIZE
    return SizeCurve(picked, tuple(scores), tolerance)


def gains(score: SizeScore, smaller: list[SizeScore], tolerance: float) -> bool:
    """Over the best of the smaller sizes, so that a dip and a recovery do not count."""
    if score.f1 > max(other.f1 for other in smaller) + tolerance:
        return True
    return (score.auc or 0) > max(other.auc or 0 for other in smaller) + AUC_TOLERANCE


def _patch(graph: Graph, least: int, rng: np.random.Generator) -> Graph:
    """It grows from the end of a random edge, and so seldom from the graph's rim."""
    size, kept = max(least, int(_PATCH_SHARE * graph.node_count)), np.zeros(graph.node_count, np.bool_)
    starts = rng.choice(graph.adjacency.neighbours, size).astype(np.int64)
    patch = grow_patch(graph.adjacency, graph.degrees.astype(np.int32), starts, size, 2 * graph.edge_count)
    kept[patch] = True
    return graph.subgraph(kept)


def _trial(network: GraphWithLid, rng: np.random.Generator) -> Trial:
    graph = network.graph
    # A node that lost its last edge would add the same noise to every size, and more than tells them apart.
    split, seed = hold_out(graph, USUAL_SHARE, rng, "connected"), int(rng.integers(2**31))
    scored = int(np.clip(graph.node_count // 8, _LEAST_SCORED, _MOST_SCORED))
    sample = node_sample(graph, scored, scored, rng)
    if split.held_out.size and split.random.size:
        return Trial(GraphWithLid(split.training, network.alpha), seed, split, sample)
    return Trial(network, seed, None, sample)
