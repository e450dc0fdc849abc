"""The outcome of a survey."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, get_args

import numpy as np
import polars as pl

from netdim.base.results import Plottable, plain
from netdim.base.wording import columns, counted, printable
from netdim.dimension.result import Verdict
from netdim.studies.jobs.checkpoint import Row
from netdim.studies.survey.row import COLUMNS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHOWN_ERRORS = 10


@dataclass(frozen=True, eq=False)
class Survey(Plottable):
    """The dimensions of many networks, all by one method and one model."""

    rows: tuple[Row, ...] = field(repr=False)
    """One for each network that was asked for, in the order of their names."""
    computed: int
    """The rest were in the table already."""
    notes: tuple[str, ...]

    @property
    def method(self) -> str | None:
        return self.rows[0]["method"] if self.rows else None

    @property
    def model(self) -> str | None:
        """The fingerprint of the code and the trained models that made the rows."""
        return self.rows[0]["model"] if self.rows else None

    @property
    def mean_estimate(self) -> float | None:
        """Over the networks that have an `estimate`."""
        return float(np.mean(estimates)) if (estimates := self.values("estimate")) else None

    @property
    def mean_estimate_error(self) -> float | None:
        """Its standard error, from the spread between the networks. That includes the noise of each."""
        estimates = self.values("estimate")
        return float(np.std(estimates, ddof=1) / np.sqrt(len(estimates))) if len(estimates) > 1 else None

    @property
    def errors(self) -> dict[str, str]:
        return {row["file"]: row["error"] for row in self.rows if row["error"]}

    @property
    def verdicts(self) -> dict[str, int]:
        counts = Counter(row["verdict"] for row in self.rows)
        return {verdict: counts[verdict] for verdict in get_args(Verdict)}

    def values(self, column: str, verdict: str | None = None) -> list[Any]:
        """Those that are not empty, of all networks or of those with one verdict."""
        return [
            row[column] for row in self.rows if row[column] is not None and verdict in (None, row["verdict"])
        ]

    def to_frame(self) -> pl.DataFrame:
        return pl.DataFrame(list(self.rows), pl.Schema(COLUMNS))

    def to_dict(self) -> dict[str, Any]:
        """The summary. `to_frame` has every network."""
        names = (
            "method",
            "model",
            "computed",
            "verdicts",
            "mean_estimate",
            "mean_estimate_error",
            "errors",
            "notes",
        )
        return dict(plain({"networks": len(self.rows)} | {name: getattr(self, name) for name in names}))

    def answer(self) -> str:
        counts, dimensions = self.verdicts, self.values("dimension")
        sure = counts["fits"] + counts["spatial"] + counts["geometric"]
        parts = [
            f"{counted(len(self.rows), 'network')}: {sure:,} with a geometry, {counts['approximate']:,} approximate."
        ]
        if dimensions:
            parts.append(f"Their dimensions: {_span(dimensions)} (median {np.median(dimensions):g}).")
        if (error := self.mean_estimate_error) is not None:
            parts.append(f"Mean estimate: {self.mean_estimate:.2f} ± {error:.2f}.")
        return " ".join(parts + [f"{len(self.errors):,} failed."] * bool(self.errors))

    def __str__(self) -> str:
        table = [["verdict", "networks", "dimensions"]]
        for verdict, count in self.verdicts.items():
            found = self.values("dimension", verdict)
            table += [[verdict, f"{count:,}", _span(found) if found else ""]] * (count > 0)
        errors = [printable(f"{file}: {error}") for file, error in self.errors.items()]
        if len(errors) > _SHOWN_ERRORS:
            errors[_SHOWN_ERRORS:] = [f"And {len(errors) - _SHOWN_ERRORS:,} more, in the column `error`."]
        reused = len(self.rows) - self.computed
        notes = [f"Unchanged since the last run: {counted(reused, 'network')}."] * (reused > 0) + list(
            self.notes
        )
        parts = self.answer(), columns(table) * (len(table) > 1), "\n".join(errors), "\n".join(notes)
        return "\n\n".join(filter(None, parts))

    def _figure(self) -> "Figure":
        from netdim.studies.survey.plot import survey_figure

        return survey_figure(self.answer(), [row for row in self.rows if row["verdict"]])


def _span(values: list[int]) -> str:
    return " to ".join(map(str, sorted({min(values), max(values)})))
