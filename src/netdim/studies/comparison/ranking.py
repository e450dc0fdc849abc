"""From runs over paired seeds to a ranking with intervals."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from netdim.base.errors import InputError
from netdim.base.wording import counted
from netdim.embedding.recipe import Recipe
from netdim.embedding.trial import SCORES
from netdim.evaluation.reconstruction import EXACT_NODES, SAMPLED_NODES, isolated_note
from netdim.studies.comparison.result import Comparison, Entry, Estimate, Score
from netdim.studies.comparison.runs import Experiment
from netdim.studies.comparison.spectral import SPECTRAL
from netdim.studies.jobs.checkpoint import Row

_ERROR_RATE = 0.05


def estimate(values: Sequence[float | None], tail: float = _ERROR_RATE / 2) -> Estimate | None:
    """The mean with Student's interval, which leaves out `tail` on each side. None if a value is missing."""
    from scipy import special

    known = np.array([value for value in values if value is not None])
    if len(known) < len(values):
        return None
    mean, interval = float(known.mean()), None
    if len(known) > 1:
        margin = float(special.stdtrit(len(known) - 1, 1 - tail) * known.std(ddof=1) / np.sqrt(len(known)))
        interval = mean - margin, mean + margin
    return Estimate(mean, interval, tuple(known.tolist()))


def gap(values: Sequence[float], others: Sequence[float], rivals: int = 1) -> Estimate | None:
    """Seed by seed. The best of many is partly lucky, so the interval widens with the number of its rivals."""
    return estimate(np.subtract(values, others).tolist(), _ERROR_RATE / max(2, rivals))


def rank(
    experiment: Experiment,
    recipes: Sequence[Recipe],
    seeds: Sequence[int],
    runs: list[list[Row]],
    by: Score,
    notes: list[str],
) -> Comparison:
    entries = [entry for recipe, rows in zip(recipes, runs, strict=True) for entry in _entries(recipe, rows)]
    graph = experiment.network.graph
    if experiment.holdout is not None:
        (held, *_), found = zip(*map(experiment.baseline, seeds), strict=True)
        short = ", all that can go" if held < round(experiment.holdout * graph.edge_count) else ""
        drawn = "uniformly" if experiment.holdout_rule == "uniform" else "so that no component splits"
        notes.append(
            f"Each seed holds out its own {counted(held, 'edge')}{short}, drawn {drawn}. "
            "F1 is on the edges that are left."
        )
        if found[0]:
            scores = _estimates({name: [each[name] for each in found] for name in found[0]})
            entries.append(Entry("Adamic–Adar", None, True, scores))
        else:
            notes.append(
                "The graph is bipartite, so all pairs join its sides, and hard ones are three steps apart."
            )
    notes += isolated_note(graph.degrees)
    if graph.node_count > EXACT_NODES:
        notes.append(f"F1 and precision are estimated from a random {SAMPLED_NODES:,} nodes for each seed.")
    if by not in entries[0].scores:
        raise InputError(f"the graph has no non-edges a few steps apart, so nothing can be ranked by {by}")
    entries.sort(key=lambda entry: (entry.baseline, -entry.scores[by].mean if by in entry.scores else 0))
    best, rivals = entries[0].scores[by].values, sum(not entry.baseline for entry in entries) - 1
    entries[1:] = [
        replace(entry, gap=gap(entry.scores[by].values, best, rivals)) if by in entry.scores else entry
        for entry in entries[1:]
    ]
    rule = experiment.holdout_rule if experiment.holdout else None
    return Comparison(
        by, tuple(seeds), experiment.holdout, tuple(entries), tuple(notes), experiment.network, rule
    )


def _entries(recipe: Recipe, rows: list[Row]) -> list[Entry]:
    def column(name: str) -> list[Any]:
        return [row[name] for row in rows]

    def scores(scoring: str) -> dict[str, Estimate]:
        columns = {score: column(f"{scoring}_{score}") for score in SCORES}
        return _estimates(
            columns
            | {
                name: column(name)
                for name in ("euclidean_f1", "euclidean_auc", "accuracy", "neighbour_accuracy")
            }
        )

    tokens = None if rows[0]["tokens"] is None else round(np.mean(column("tokens")))
    entry = Entry(
        recipe.method,
        recipe,
        recipe.method == SPECTRAL,
        scores("euclidean"),
        tokens,
        float(np.median(column("seconds"))),
    )
    if rows[0]["radii_f1"] is None:
        return [entry]
    with_radii = replace(entry, scores=scores("radii"))
    if recipe.method == "node2vec":
        return [entry, replace(with_radii, method="node2vec + radii", baseline=True)]
    return [with_radii]


def _estimates(columns: dict[str, Any]) -> dict[str, Estimate]:
    return {name: found for name, values in columns.items() if (found := estimate(values))}
