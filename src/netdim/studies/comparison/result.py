"""The outcome of a comparison."""

from dataclasses import astuple, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from netdim.base.results import Plottable, plain
from netdim.base.wording import columns, counted, printable
from netdim.core.vectors import Embedding
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.recipe import Recipe, learn
from netdim.evaluation.holdout import HoldoutRule

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Score = Literal["f1", "auc", "hard_auc", "precision", "accuracy"]
TITLES = {
    "f1": "F1",
    "euclidean_f1": "Euclidean F1",
    "auc": "AUC",
    "euclidean_auc": "Euclidean AUC",
    "hard_auc": "hard AUC",
    "precision": "precision",
    "accuracy": "accuracy",
    "neighbour_accuracy": "10-NN accuracy",
}


@dataclass(frozen=True)
class Estimate:
    """A score over the seeds of a comparison."""

    mean: float
    interval: tuple[float, float] | None
    """At 95%. None from a single seed."""
    values: tuple[float, ...]
    """One for each seed."""

    def __format__(self, sign: str) -> str:
        return f"{self.mean:{sign}z.3f}" + (f" ±{self.interval[1] - self.mean:.3f}" if self.interval else "")


@dataclass(frozen=True)
class Entry:
    """A method with its settings, or a baseline, which cannot be the best."""

    method: str
    recipe: Recipe | None
    baseline: bool
    scores: dict[str, Estimate]
    tokens: int | None = None
    """The total length of the walks of one epoch."""
    seconds: float | None = None
    """The median time of training, without NC-LID."""
    gap: Estimate | None = None
    """Its score less the best's."""

    @property
    def settings(self) -> dict[str, Any]:
        """As `netdim.embed` takes them."""
        return self.recipe.settings if self.recipe else {}

    @property
    def standing(self) -> Literal["best", "tied", "behind", "ahead"] | None:
        if self.gap is None:
            return None if self.baseline else "best"
        if self.gap.interval is None:
            return None
        low, high = self.gap.interval
        return "behind" if high < 0 else "ahead" if low > 0 else "tied"


@dataclass(frozen=True, eq=False)
class Comparison(Plottable):
    """`entries` has the best first and the baselines last. `plot` draws every seed's scores."""

    by: Score
    seeds: tuple[int, ...]
    holdout: float | None
    entries: tuple[Entry, ...]
    notes: tuple[str, ...]
    network: GraphWithLid = field(repr=False)
    """The whole graph, with its NC-LID as `network.lid`."""
    holdout_rule: HoldoutRule | None = None

    @property
    def best(self) -> Entry:
        return self.entries[0]

    def embed_best(self) -> Embedding:
        """Train the best entry on the whole graph, with the first seed."""
        assert self.best.recipe
        return learn(self.network, self.best.recipe, np.random.default_rng(self.seeds[0]))

    @property
    def shown_scores(self) -> list[str]:
        shown = [name for name in TITLES if name in self.best.scores]
        if all(entry.scores.get("f1") == entry.scores.get("euclidean_f1") for entry in self.entries):
            return [name for name in shown if not name.startswith("euclidean")]
        return shown

    def label(self, entry: Entry) -> str:
        """The method, its size, and the settings in which entries differ."""
        parts = [printable(entry.method)]
        for name, value in entry.settings.items():
            if name == "dimensions":
                parts.append(f"{value}d")
            elif name != "method" and len({other.settings.get(name) for other in self.entries} - {None}) > 1:
                parts.append(value if isinstance(value, str) else f"{name}={value:g}")
        return " ".join(parts)

    def to_dict(self) -> dict[str, Any]:
        entries = [
            entry.settings
            | {
                name: getattr(entry, name)
                for name in ("method", "baseline", "standing", "gap", "tokens", "seconds")
            }
            | {name: entry.scores.get(name) for name in TITLES}
            for entry in self.entries
        ]
        head = {
            "by": self.by,
            "seeds": self.seeds,
            "holdout": self.holdout,
            "holdout_rule": self.holdout_rule,
        }
        return dict(plain(head | {"best": self.best.settings, "entries": entries, "notes": self.notes}))

    def _rows(self) -> list[dict[str, Any]]:
        rows = self.to_dict()["entries"]
        for row in rows:
            for name in ("gap", *TITLES):
                if found := row.pop(name):
                    low, high = found["interval"] or (None, None)
                    row |= {name: found["mean"], f"{name}_low": low, f"{name}_high": high}
        return list(rows)

    def answer(self) -> str:
        title, rivals = TITLES[self.by], [entry for entry in self.entries[1:] if not entry.baseline]
        score = f"{title} {self.best.scores[self.by].mean:.3f} over {counted(len(self.seeds), 'seed')}"
        if not rivals:
            return f"{self.label(self.best)} has {score}."
        if len(self.seeds) == 1:
            ending = "One seed cannot tell that from noise."
        elif tied := sum(entry.standing == "tied" for entry in rivals):
            ending = f"It cannot be told from {counted(tied, 'other')} (tied); more repeats may settle that."
        else:
            ending = "Its lead is beyond noise."
        return f"The best is {self.label(self.best)}, with {score}. {ending}"

    def __str__(self) -> str:
        names = self.shown_scores
        rows = [["", *(TITLES[name] for name in names), f"gap in {TITLES[self.by]}", "", "tokens", "seconds"]]
        for entry in self.entries:
            scores = [format(entry.scores.get(name, "")) for name in names]
            gap = [f"{entry.gap:+}" if entry.gap else "", entry.standing or ""]
            effort = [
                f"{entry.tokens:,}" if entry.tokens else "",
                f"{entry.seconds:.2f}" if entry.seconds else "",
            ]
            rows.append([self.label(entry), *scores, *gap, *effort])
        legend = ["± is a 95% interval over seeds. Gaps to the best are paired by seed."] * (
            len(self.seeds) > 1
        )
        return "\n\n".join(filter(None, [self.answer(), columns(rows), "\n".join([*legend, *self.notes])]))

    def _figure(self) -> "Figure":
        from netdim.studies.comparison.plot import Line, comparison_figure

        lines = [
            Line(
                self.label(entry),
                entry.baseline,
                entry.standing in ("best", "tied"),
                {TITLES[name]: astuple(score) for name, score in entry.scores.items()},
            )
            for entry in self.entries
        ]
        return comparison_figure(
            lines, [TITLES[name] for name in self.shown_scores], TITLES[self.by], self.answer()
        )
