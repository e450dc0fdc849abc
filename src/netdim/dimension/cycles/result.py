"""What the vote on chordless cycles returns."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from netdim.base.results import Panel, side_by_side
from netdim.dimension.result import DimensionResult

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LAST_DIMENSION = 10


@dataclass(frozen=True)
class Voter:
    """A surrogate graph, with its densities of cycles."""

    dimension: int
    temperature: float
    triangles: float
    squares: float
    pentagons: float


@dataclass(frozen=True, kw_only=True)
class CycleResult(DimensionResult):
    """The dimension by a vote of the surrogates with the closest densities of cycles."""

    method: str = "cycles"
    densities: dict[str, float]
    """Of chordless `triangles`, `squares` and `pentagons`."""
    compared: dict[str, float] | None = None
    """Those of the part of a large graph that is set beside the surrogates."""
    votes: dict[int, float] | None = None
    accuracy: float | None = None
    """How often the same vote finds a surrogate's own dimension. It does not say whether the model fits."""
    outlier: bool | None = None
    """Whether the graph is far from all surrogates, so that the vote means little."""
    surrogates: tuple[Voter, ...] = ()

    def _figure(self) -> "Figure":
        return side_by_side(self.panels(), self.answer())

    def _rows(self) -> list[dict[str, Any]]:
        return [vars(voter) for voter in self.surrogates]

    def answer(self) -> str:
        if self.dimension is None:
            return f"Chordless cycles are inconclusive: {self.reason}."
        more = " or more" * (self.dimension == LAST_DIMENSION)
        caveat = ", but the network is unlike every model graph, so that means little" if self.outlier else ""
        return f"Chordless cycles give dimension {self.dimension}{more}{caveat}."

    def facts(self) -> list[tuple[str, str]]:
        rows = [(name.capitalize(), f"{value:.4g}") for name, value in self.densities.items()]
        if self.votes:
            rows += [
                (
                    "Votes",
                    ", ".join(f"{share:.0%} for {dimension}" for dimension, share in self.votes.items()),
                ),
                ("Accuracy", f"{self.accuracy:.0%} on its own {len(self.surrogates)} surrogates"),
            ]
        return rows

    def panels(self) -> list[Panel]:
        from netdim.dimension.cycles.plot import draw_cycles

        surrogates = [(voter.dimension, voter.squares, voter.pentagons) for voter in self.surrogates]
        densities = self.compared or self.densities
        own = densities["squares"], densities["pentagons"]
        caption = "The network takes the dimension of the random geometric graphs that lie nearest to it."
        return [Panel("cycles", caption, partial(draw_cycles, surrogates, own, self.answer()))]
