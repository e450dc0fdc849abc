"""The outcome of a survey."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePath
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
    rows: tuple[Row, ...] = field(repr=False)
    """One for each network that was asked for, in the order of their names."""
    computed: int
    """The rest were in the table already."""
    notes: tuple[str, ...]

    @property
    def method(self) -> str | None:
        return self.rows[0]["method"] if self.rows else None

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
        names = "computed", "verdicts", "errors", "notes"
        return dict(
            plain(
                {"networks": len(self.rows), "method": self.method}
                | {name: getattr(self, name) for name in names}
            )
        )

    def answer(self) -> str:
        counts, dimensions = self.verdicts, self.values("dimension")
        sure = counts["fits"] + counts["spatial"] + counts["geometric"]
        parts = [
            f"{counted(len(self.rows), 'network')}: {sure:,} with a geometry, {counts['approximate']:,} approximate."
        ]
        if dimensions:
            parts.append(f"Their dimensions: {_span(dimensions)} (median {np.median(dimensions):g}).")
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
        from netdim.dimension.learned.model import MOST_DIMENSIONS
        from netdim.dimension.local.plot import Row as Mark
        from netdim.studies.survey.plot import survey_figure

        rows, marks = (
            sorted(
                (row for row in self.rows if row["verdict"]), key=lambda row: _counting_order(row["file"])
            ),
            [],
        )
        for name, row in zip(_distinct_parts([row["file"] for row in rows]), rows, strict=True):
            low, high = row["interval_low"], row["interval_high"]
            interval = (low, high or max(low, MOST_DIMENSIONS)) if low else None
            marks.append(
                Mark(
                    name,
                    row["nodes"] or 0,
                    row["dimension"],
                    interval,
                    bool(low and not high),
                    row["verdict"],
                )
            )
        return survey_figure(self.answer(), marks, self.values("band_estimate"))


def _counting_order(name: str) -> list[str]:
    """So that snapshot 9 comes before snapshot 10."""
    return [part.zfill(20) if part.isdecimal() else part.casefold() for part in re.split(r"(\d+)", name)]


def _distinct_parts(files: list[str]) -> list[str]:
    """The shortest form that tells all the files apart.

    >>> _distinct_parts(["/data/a.edges.gz", "/data/b.txt"]), _distinct_parts(["/2001/net.txt", "/2002/net.txt"])
    (['a', 'b'], ['2001/net', '2002/net'])
    """
    paths = [PurePath(file) for file in files]
    bare = [path.with_name(re.sub(r"(?<=.)(\.[a-z]\w*)+$", "", path.name) or "_") for path in paths]
    for depth, forms in itertools.product((1, 2, 3), (bare, paths)):
        if len(set(names := ["/".join(form.parts[-depth:]) for form in forms])) == len(files):
            return list(map(_shortened, names))
    return list(map(_shortened, files))


def _shortened(name: str) -> str:
    """Snapshots often differ only at the end."""
    return name if len(name) <= 24 else f"{name[:11]}…{name[-12:]}"


def _span(values: list[int]) -> str:
    return " to ".join(map(str, sorted({min(values), max(values)})))
