"""What every estimator of dimension returns."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from netdim.results import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Verdict = Literal["fits", "spatial", "approximate", "no-geometry", "inconclusive"]


@dataclass(frozen=True, kw_only=True)
class DimensionResult(Result):
    method: str
    dimension: int | None = None
    interval: tuple[int, int] | None = None
    verdict: Verdict | None = None
    """None where a method gives a dimension without checking its model."""
    temperature: float | None = None
    ceiling: int | None = None
    reason: str | None = None
    """Why there is no dimension."""
    notes: tuple[str, ...] = ()

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """Draw the evidence, and save it if a path (.png, .svg or .pdf) is given."""
        from netdim.display.plots import plot_result

        return plot_result(self, path)


def ignored_weights(weighted: bool) -> tuple[str, ...]:
    return ("Edge weights play no part in the dimension.",) if weighted else ()
