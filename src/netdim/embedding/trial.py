"""One run of a comparison: train with one recipe and seed, and score the vectors."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.core.vectors import degree_radii
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.recipe import Recipe, learn
from netdim.evaluation.classification import Labels, classify
from netdim.evaluation.holdout import Split
from netdim.evaluation.reconstruction import reconstruct
from netdim.measures.centrality import core_numbers, rank_correlation

SCORES = ("f1", "auc", "hard_auc", "precision")
RUN_COLUMNS: dict[str, type] = {
    "tokens": int,
    "seconds": float,
    **{f"{scoring}_{score}": float for scoring in ("euclidean", "radii") for score in SCORES},
    **dict.fromkeys(("accuracy", "neighbour_accuracy"), float),
    **{f"{measure}_correlation": float for measure in ("lid", "degree", "core")},
}


@dataclass(frozen=True)
class Trial:
    """What all runs of one seed share. With a split, `network` knows the training graph alone."""

    network: GraphWithLid
    seed: int
    split: Split | None = None
    sample: Ints | None = None
    """The nodes on which reconstruction is scored, if not all."""
    labels: Labels | None = None
    with_lid: bool = False

    def prepare(self, recipe: Recipe) -> None:
        """Compute what runs share before the trial is copied to workers, and before a run is timed."""
        for name in ("lid",) * self.with_lid + recipe.options.needs:
            getattr(self.network, name)


def run_trial(trial: Trial, recipe: Recipe) -> dict[str, Any]:
    """A value for each of `RUN_COLUMNS`, or None where it does not apply."""
    graph, scored = trial.network.graph, slice(None) if trial.sample is None else trial.sample
    measures: dict[str, Array] = {"degree": graph.degrees, "core": core_numbers(graph.adjacency)}
    if trial.with_lid:
        measures["lid"] = trial.network.lid
    start = time.perf_counter()
    embedding = learn(trial.network, recipe, np.random.default_rng(trial.seed))
    row = dict.fromkeys(RUN_COLUMNS) | {"tokens": embedding.tokens, "seconds": time.perf_counter() - start}
    scorings: dict[str, Floats | None] = {"euclidean": None}
    if embedding.radii is not None or (trial.split and recipe.method == "node2vec"):
        scorings["radii"] = degree_radii(graph) if embedding.radii is None else embedding.radii
    for name, radii in scorings.items():
        node_f1, scores = score_vectors(trial, embedding.vectors, radii)
        if trial.split:
            scores["precision"] = trial.split.vector_precision(embedding.vectors, radii, trial.sample)
        row |= {f"{name}_{score}": value for score, value in scores.items()}
        if radii is embedding.radii:
            row |= {
                f"{measure}_correlation": rank_correlation(node_f1, values[scored])
                for measure, values in measures.items()
            }
    if trial.labels:
        names, has_label = trial.labels
        found = classify(embedding.vectors[has_label], names[has_label], np.random.default_rng(trial.seed))
        row |= {"accuracy": found.accuracy, "neighbour_accuracy": found.neighbour_accuracy}
    return row


def score_vectors(
    trial: Trial, vectors: Array, radii: Floats | None
) -> tuple[Floats, dict[str, float | None]]:
    """Each node's F1, and the F1 and AUCs of the whole."""
    per_node = reconstruct(trial.network.graph, vectors, radii, trial.sample)
    aucs = trial.split.vector_aucs(vectors, radii) if trial.split else (None, None)
    return per_node.f1, dict(zip(SCORES[:3], (per_node.overall_f1(), *aucs), strict=True))
