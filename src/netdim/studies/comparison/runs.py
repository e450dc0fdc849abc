"""Every recipe with every seed, leaving out the runs that a checkpoint already has."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

import netdim
from netdim.base.arrays import Array
from netdim.base.errors import InputError
from netdim.base.output import Destination
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.methods import METHODS
from netdim.embedding.recipe import Recipe
from netdim.embedding.trial import RUN_COLUMNS, Trial, run_trial
from netdim.evaluation.classification import Labels
from netdim.evaluation.holdout import HoldoutRule, Split, hold_out
from netdim.evaluation.reconstruction import EXACT_NODES, SAMPLED_NODES, node_sample
from netdim.kernels.parallel import reporter
from netdim.measures.components import find_components, two_sides
from netdim.studies.comparison.spectral import SPECTRAL
from netdim.studies.jobs.checkpoint import Checkpoint, Row
from netdim.studies.jobs.cluster import connected
from netdim.studies.jobs.dispatch import Killed, run_all
from netdim.studies.jobs.fingerprint import fingerprint

Task = tuple[Trial, Recipe]

_SETTINGS = {name: type(setting.default) for name, setting in METHODS.fields.items()}
_KEYS: dict[str, type] = {
    "method": str,
    "dimensions": int,
    **_SETTINGS,
    "seed": int,
    "holdout": float,
    "holdout_rule": str,
    "input": str,
    "model": str,
}
_COLUMNS = _KEYS | {"version": str} | RUN_COLUMNS
_ADDED_COLUMNS = dict.fromkeys(
    [*_SETTINGS, "holdout_rule", "model", "euclidean_precision", "radii_precision"]
)


class Baseline(NamedTuple):
    """How Adamic–Adar ranks one seed's held-out edges."""

    held_out: int
    scores: dict[str, float | None]


@dataclass(frozen=True)
class Experiment:
    network: GraphWithLid
    holdout: float | None = None
    labels: Labels | None = None
    holdout_rule: HoldoutRule = "uniform"
    _baselines: dict[int, Baseline] = field(default_factory=dict)

    def trial(self, seed: int, with_lid: bool = False) -> Trial:
        graph, rng = self.network.graph, np.random.default_rng([seed, 1])
        split = _usable(hold_out(graph, self.holdout, rng, self.holdout_rule)) if self.holdout else None
        sample = node_sample(graph, EXACT_NODES, SAMPLED_NODES, rng)
        if split:
            scores: dict[str, float | None] = {}
            if split.sides is None:  # Across two sides, no pair has a common neighbour.
                scores = dict(zip(("auc", "hard_auc"), split.adamic_adar_aucs(), strict=True))
                scores["precision"] = split.adamic_adar_precision(sample, rng)
            self._baselines[seed] = Baseline(split.held_count, scores)
        network = GraphWithLid(split.training, self.network.alpha) if split else self.network
        return Trial(network, seed, split, sample, self.labels, with_lid)

    def baseline(self, seed: int) -> Baseline:
        """With `holdout`. A seed's split is made here only if all its runs were known already."""
        if seed not in self._baselines:
            self.trial(seed)
        return self._baselines[seed]

    def run(
        self, recipes: Sequence[Recipe], seeds: Sequence[int], runs: Destination | None, scheduler: Any = None
    ) -> list[list[Row]]:
        """A row for each recipe, and in it for each seed."""
        rule = self.holdout_rule if self.holdout else None
        shared = {"holdout": self.holdout, "holdout_rule": rule, "input": self._digest()}

        def key(recipe: Recipe, seed: int) -> Row:
            return recipe.settings | shared | {"seed": seed, "model": runs and _model(recipe.method)}

        def stored(recipe: Recipe, seed: int) -> Row:
            return checkpoint.find(key(recipe, seed)) or {}

        def is_done(recipe: Recipe, seed: int) -> bool:
            """Another tool may have changed under the same name, so it always runs."""
            is_ours = recipe.function is None or recipe.method == SPECTRAL
            return is_ours and None not in map(stored(recipe, seed).get, ("seconds", "euclidean_f1"))

        with Checkpoint(runs, _COLUMNS, list(_KEYS), optional=_ADDED_COLUMNS) as checkpoint:
            missing = {seed: [recipe for recipe in recipes if not is_done(recipe, seed)] for seed in seeds}
            count, with_lid = sum(map(len, missing.values())), any(recipe.alpha for recipe in recipes)
            if reused := len(recipes) * len(seeds) - count:
                reporter().note(f"{reused:,} of {reused + count:,} runs are in {runs} already.")

            def tasks() -> Iterator[Task]:
                for seed, waiting in missing.items():
                    if waiting:
                        trial = self.trial(seed, with_lid)
                        for recipe in waiting:
                            trial.prepare(recipe)
                            yield trial, recipe

            with reporter().task("Comparing", count) as advance:
                for (trial, recipe), row in _finished(tasks(), scheduler if count else None, checkpoint):
                    checkpoint.add(key(recipe, trial.seed) | row | {"version": netdim.__version__})
                    advance(1)
            return [[stored(recipe, seed) for seed in seeds] for recipe in recipes]

    def _digest(self) -> str:
        graph, digest = self.network.graph, hashlib.sha256()
        arrays: list[Array | None] = [*graph.adjacency, graph.weights, *(self.labels or ())]
        arrays.append(two_sides(graph) if self.holdout else None)  # They decide which non-edges are drawn.
        for array in arrays:
            digest.update(b"" if array is None else array.tobytes())
        return f"sha256:{digest.hexdigest()[:16]}"


def _model(method: str) -> str:
    """This module imports all that splits and scores, and the spectral baseline."""
    trainer = [METHODS[method].location.partition(":")[0]] if method in METHODS else []
    return fingerprint(__name__, *trainer)


def _finished(tasks: Iterator[Task], scheduler: Any, checkpoint: Checkpoint) -> Iterator[tuple[Task, Row]]:
    if scheduler is None:
        yield from ((task, _run(task)) for task in tasks)
        return
    with connected(scheduler, 0, [__name__, "netdim.embedding"]) as client:
        for task, row in run_all(client, _run, tasks, checkpoint.save_if_due):
            if isinstance(row, Killed):
                raise InputError(f"{task[1].method} at {task[1].dimensions} dimensions failed: {row.reason}")
            yield task, row


def _run(task: Task) -> Row:
    return run_trial(*task)


def _usable(split: Split) -> Split:
    if find_components(split.whole.adjacency).forest:
        raise InputError("no edge can be held out: the graph has no cycle, so each would split a component")
    if not split.random.size:
        raise InputError(
            "held-out edges cannot be ranked against non-edges, since every pair of nodes is an edge"
            + " or lies on one side" * (split.sides is not None)
        )
    return split
