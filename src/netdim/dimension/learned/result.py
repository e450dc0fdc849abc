"""What the default estimator returns."""

import textwrap
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints
from netdim.base.results import NOT_IN_JSON, Panel, side_by_side
from netdim.base.wording import aligned, printable
from netdim.core.graph import Graph
from netdim.dimension.fit.closest import ModelFit
from netdim.dimension.growth.result import GrowthResult
from netdim.dimension.learned.judgement import STRANGE
from netdim.dimension.learned.model import MOST_DIMENSIONS
from netdim.dimension.result import DimensionResult, Verdict, range_text
from netdim.dimension.shared.screening import left_out

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_GEOMETRIC = {
    "gravity": "near pairs are joined, and heavy nodes reach further",
    "neighbours": "each node takes its nearest",
    "latent": "the odds of an edge fall with distance",
    "closure": "near pairs are joined, and then friends of friends",
    "teams": "events draw near nodes into cliques",
    "citations": "new nodes cite near ones, and copy their references",
    "infrastructure": "near pairs are joined unless a third node lies between",
    "packing": "evenly packed nodes touch their neighbours",
    "bipartite": "nodes of one side take their nearest of the other",
}
_NOT_GEOMETRIC = {
    "gravity": "random edges, perhaps within groups",
    "neighbours": "random choices, perhaps within groups",
    "closure": "random edges and friends of friends",
    "teams": "cliques of random members",
    "citations": "random citations and copied references",
    "bipartite": "random choices across two sides",
    "blocks": "groups with random edges between them",
    "attachment": "preferential attachment and friends of friends",
    "duplication": "new nodes that copy old ones",
}
_MEANINGS = {
    "fits": "Random graphs that link nearby points of such a space have the same small patterns as this network.",
    "spatial": "It is like a map or a mesh: the number of nodes within r steps grows as a power of r.",
    "geometric": "It is like simulated networks that grew in a space of so many dimensions.",
    "no-geometry": "It is like simulations that have none. Very many dimensions could look the same.",
    "inconclusive": "That is no evidence for a geometry, and none against one.",
}
_OF_POINTS = "Its neighbourhoods are like those of simulated points from a space of so many dimensions."
_STRANGE = "It is unlike all the simulations that netdim learned from, so this is a best guess, with a widened range."
_HIGH_OR_NONE = "It is like simulated networks with many dimensions, and like some with no geometry at all."
_SOME_OR_NONE = "It is like simulated networks with a geometry, and like some without."
_BLEND = (
    "No one number suits all of it, so the range covers both parts. Local dimension shows where they lie."
)
_MANY = 5
_SHOWN_CHANCE = 0.01
_WIDTH = 100


class Surroundings(NamedTuple):
    """The nearest simulations."""

    readings: Array
    distances: Array
    """In units of that beyond which a network is unlike them."""
    dimensions: Ints
    own_readings: Array


@dataclass(frozen=True)
class SideDimension:
    """What the similarities on one side of a bipartite graph say alone."""

    side: str
    nodes: int
    hub: Hashable
    """Its node of highest degree, to know it by."""
    verdict: Verdict = "inconclusive"
    dimension: int | None = None
    interval: tuple[int, int] | None = None
    or_none: bool = False

    @classmethod
    def of(cls, graph: Graph, side: str, members: Flags, result: "LearnedResult | None") -> Self:
        known_by = (
            int(np.count_nonzero(graph.degrees * members)),
            graph.ids[[(graph.degrees * members).argmax()]].tolist()[0],
        )
        if result is None or result.verdict is None:
            return cls(side, *known_by)
        return cls(side, *known_by, result.verdict, result.dimension, result.interval, result.or_none)

    def __str__(self) -> str:
        if self.interval is None:
            return "no geometry" if self.verdict == "no-geometry" else "too few different nodes to tell"
        span = range_text(self.interval, self.interval[1] == MOST_DIMENSIONS) + ", or none" * self.or_none
        return f"{'perhaps' if self.verdict == 'approximate' else 'about'} {_name(self.dimension)} ({span})"

    def heights(self) -> set[int]:
        """The dimensions that it allows. No geometry stands after the highest."""
        low, high = self.interval or (1 if self.verdict == "inconclusive" else _height(None), _height(None))
        return set(range(low, high + self.or_none + 1))


@dataclass(frozen=True)
class PartDimension:
    """What one of two parts that differ says alone."""

    share: float
    """Of the nodes that were read."""
    dimension: int
    interval: tuple[int, int]

    def __str__(self) -> str:
        span = range_text(self.interval, self.interval[1] == MOST_DIMENSIONS)
        return f"about {_name(self.dimension)} ({span})"


@dataclass(frozen=True, kw_only=True)
class LearnedResult(DimensionResult):
    method: str = "auto"
    basis: Literal["edges", "sides", "similarities", "points"] = "edges"
    """What was read: the edges alone, with the similarities on each side or among all nodes, or the points."""
    sides: tuple[SideDimension, ...] = ()
    parts: tuple[PartDimension, ...] = ()
    """The lower and the higher, where two large parts differ in dimension. The interval then covers both."""
    or_none: bool = False
    """Whether the interval goes on to no geometry at all."""
    by_growth: bool = False
    """Whether ball growth gave the answer. The interval is then the powers seen, and has no stated chance."""
    dimension_chances: dict[int, float] | None = None
    """The last stands for so many or more."""
    no_geometry_chance: float | None = None
    process: str | None = None
    """The rule of `netdim.generate` that it most resembles."""
    girg_chance: float | None = None
    """That it is a plain GIRG or S^D graph, before the fit is asked."""
    strangeness: float | None = None
    """The share of simulations that are more like the others than this network is."""
    patches: tuple[int | None, ...] = ()
    """The dimension of each patch of a large network; None for no geometry."""
    left_out_components: int = 0
    left_out_nodes: int = 0
    growth: GrowthResult
    model: ModelFit | None = None
    """Under `fits`, the model that does."""
    surroundings: Surroundings | None = field(default=None, repr=False, compare=False, metadata=NOT_IN_JSON)

    @property
    def strange(self) -> bool:
        """Whether it is unlike the simulations."""
        return (self.strangeness or 0) > STRANGE

    def answer(self) -> str:
        if self.parts:
            lower, higher = self.parts
            both = f"{lower} in {lower.share:.0%} of the nodes read, and {higher} in the rest"
            return f"{self._joint_answer()} Its parts differ: {both}."
        if not self.sides or self.sides[0].heights() & self.sides[1].heights():
            return self._joint_answer()
        left, right = self.sides
        return f"{self._joint_answer()} Its sides differ: {left} on the left, and {right} on the right."

    def _joint_answer(self) -> str:
        if self.verdict == "no-geometry":
            return f"No geometry: {self.reason}."
        if self.dimension is None or self.interval is None:
            return f"The dimension of this {self._subject()} cannot be told: {self.reason}."
        if self.or_none:
            low = self.interval[0]
            least = f"At least {low} dimensions" if low > 1 else "Any number of dimensions"
            return f"{least}, or none (if there is a geometry, about {self._count()})."
        dimensions = f"{self._count()} dimension{'s' * (self.dimension > 1)}"
        if self.verdict == "approximate":
            return f"Perhaps {dimensions} (range: {self._range()})."
        return f"About {dimensions} ({'range' if self.by_growth else '90%'}: {self._range()})."

    def explanation(self) -> str:
        if self.parts:
            return _BLEND
        if self.verdict != "approximate":
            meaning = _MEANINGS[str(self.verdict)]
        elif self.strange:
            meaning = _STRANGE
        else:
            meaning = _HIGH_OR_NONE if self.interval and self.interval[0] >= _MANY else _SOME_OR_NONE
        meaning = _OF_POINTS if (self.basis, self.verdict) == ("points", "geometric") else meaning
        return " ".join(filter(None, [meaning, self._disagreement()]))

    def explained_by(self) -> str:
        return f"it is explained as well by {_NOT_GEOMETRIC.get(str(self.process), 'chance')}"

    def chances(self) -> Floats:
        """Of no geometry, and then of each dimension. Where growth answered, they are even over its range."""
        if self.dimension_chances and not self.by_growth:
            odds = np.array([self.no_geometry_chance, *self.dimension_chances.values()])
        else:
            low, high = self.interval or (0, MOST_DIMENSIONS)
            odds = np.isin(range(MOST_DIMENSIONS + 1), range(low, high + 1))
        return np.asarray(odds / odds.sum())

    def facts(self) -> list[tuple[str, str]]:
        rows = [("Verdict", str(self.verdict))]
        if model := self.model:
            where = "S^D graph" if model.space == "sphere" else f"GIRG in the {model.norm} norm"
            rows.append(
                (
                    "Model",
                    f"{where.replace('euc', 'Euc')}, temperature {model.temperature:.2f} (p = {model.p_value:.2g})",
                )
            )
        elif self.process and not self.by_growth:
            meanings = _NOT_GEOMETRIC if (self.no_geometry_chance or 0) > 0.5 else _GEOMETRIC
            rows.append(("Most like", f"{self.process}: {meanings[self.process]}"))
        for side in self.sides:
            rows.append(
                (
                    f"{side.side.capitalize()} side",
                    f"{side}; {side.nodes:,} nodes, such as {printable(side.hub)}",
                )
            )
        if self.basis == "similarities":
            rows.append(("Read from", "the edges, and the graph of each node's most similar others"))
        if self.strangeness is not None:
            shown = [
                f"{name}: {chance:.0%}"
                for name, chance in self._named_chances().items()
                if chance >= _SHOWN_CHANCE
            ]
            rows.append(("Chances", ", ".join(shown)))
            odder = f"stranger than {min(self.strangeness, STRANGE):.0%} of the simulations"
            rows.append(
                ("Likeness", f"{odder}: unlike them" if self.strange else f"{odder}: within their range")
            )
        if self.patches:
            rows.append(("Patches", ", ".join(_name(each) for each in sorted(self.patches, key=_height))))
        if self.growth.dimension:
            rows += self.growth.facts()
        if self.left_out_components:
            rows.append(("Left out", left_out(self.left_out_components, self.left_out_nodes)))
        return rows

    def __str__(self) -> str:
        lead = "\n".join(textwrap.fill(text, _WIDTH) for text in (self.answer(), self.explanation()))
        return "\n\n".join([lead, aligned(self.facts(), "  "), *self.notes])

    def panels(self) -> list[Panel]:
        own = self._own_panels()
        return own + self.growth.panels() * (self.verdict == "spatial" or not own)

    def _own_panels(self) -> list[Panel]:
        from netdim.dimension.learned import plot

        if self.surroundings is None:
            return []
        low, high = self.interval or (MOST_DIMENSIONS + 1, MOST_DIMENSIONS + 1)
        return [
            Panel(
                "chances",
                "The chance of each dimension, and of no geometry. The answer's range is in blue.",
                partial(plot.draw_chances, self._named_chances(), range(low - 1, high + self.or_none)),
            ),
            Panel(
                "simulations",
                "The simulations whose statistics are nearest to the network's, each written as its true "
                "dimension. If they all lie above the dashed line, the network is unlike them.",
                partial(plot.draw_surroundings, *self.surroundings),
            ),
        ]

    def _figure(self) -> "Figure":
        return side_by_side(self.panels(), self.answer())

    def _named_chances(self) -> dict[str, float]:
        chances = {_name(dimension): chance for dimension, chance in (self.dimension_chances or {}).items()}
        return chances | {_name(None): self.no_geometry_chance or 0.0}

    def _subject(self) -> str:
        return "cloud" if self.basis == "points" else "network"

    def _count(self) -> str:
        return f"{self.dimension}{' or more' * (self.dimension == MOST_DIMENSIONS)}"

    def _disagreement(self) -> str:
        if not self.patches:
            return ""
        low, high = min(self.patches, key=_height), max(self.patches, key=_height)
        if _height(high) - _height(low) <= max(1, _height(low) // 2):
            return ""
        return f"Its patches disagree: they read from {_name(low)} to {_name(high)}."


def _name(dimension: int | None) -> str:
    return "none" if dimension is None else f"{dimension}{'+' * (dimension == MOST_DIMENSIONS)}"


def _height(dimension: int | None) -> int:
    return dimension or MOST_DIMENSIONS + 1
