"""What every estimator of dimension returns."""

import textwrap
from dataclasses import dataclass, field
from typing import Any, Literal

from netdim.base.results import NOT_IN_JSON, Plottable
from netdim.base.wording import aligned

Verdict = Literal[
    "fits", "spatial", "geometric", "approximate", "hierarchical", "no-geometry", "inconclusive"
]
_WIDTH = 100


@dataclass(frozen=True, kw_only=True)
class DimensionResult(Plottable):
    """An estimator adds its evidence as fields, and gives `answer`, `facts` and `panels`. Reports show those."""

    method: str
    dimension: int | None = None
    estimate: float | None = None
    """The dimension before rounding, where the method has one."""
    estimate_error: float | None = None
    """Its standard error, where the method has one."""
    interval: tuple[int, int] | None = None
    open_ended: bool = False
    """Whether the interval ends only because the search does, so that it means "or more"."""
    verdict: Verdict | None = None
    """None where a method gives a dimension without checking its model."""
    temperature: float | None = None
    ceiling: int | None = None
    reason: str | None = None
    """Why there is no dimension."""
    notes: tuple[str, ...] = ()
    consulted: tuple["DimensionResult", ...] = field(default=(), repr=False, metadata=NOT_IN_JSON)
    """The results of other methods that this one ran, at their default settings."""

    def answer(self) -> str:
        """One sentence."""
        raise NotImplementedError

    def explanation(self) -> str:
        """What the answer means, for a reader who does not know the method."""
        return ""

    def facts(self) -> list[tuple[str, str]]:
        """The evidence, as labels and values."""
        return []

    def __str__(self) -> str:
        lead = "\n".join(textwrap.fill(text, _WIDTH) for text in (self.answer(), self.explanation()) if text)
        return "\n\n".join(filter(None, [lead, aligned(self.facts(), "  "), "\n".join(self.notes)]))

    def _range(self) -> str:
        assert self.interval is not None
        return range_text(self.interval, self.open_ended)

    def _rows(self) -> list[dict[str, Any]]:
        low, high = self.interval or (None, None)
        return [{"interval_low": low, "interval_high": high} | row for row in super()._rows()]


def range_text(interval: tuple[int, int], open_ended: bool) -> str:
    low, high = interval
    return f"{low} or more" if open_ended else f"{low} only" if low == high else f"{low} to {high}"


def ignored_weights(weighted: bool) -> tuple[str, ...]:
    return ("Edge weights play no part in this method.",) if weighted else ()
