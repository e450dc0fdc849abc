"""What the default estimator returns."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Self

from netdim.base.results import NOT_IN_JSON, Panel, side_by_side
from netdim.dimension.fit.closest import ModelFit
from netdim.dimension.growth.result import GrowthResult
from netdim.dimension.learned import text
from netdim.dimension.learned.decide import Answer, decide, decide_alone, decide_cuts, patch_dimensions
from netdim.dimension.learned.evidence import Basis, Evidence, Reading, SideName
from netdim.dimension.learned.model import MOST_DIMENSIONS
from netdim.dimension.result import DimensionResult, Verdict

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class SideDimension:
    """What the similarities on one side of a bipartite graph say alone."""

    side: str
    nodes: int
    hub: Hashable
    """Its node of highest degree, to know it by."""
    verdict: Verdict
    dimension: int | None
    interval: tuple[int, int] | None
    or_none: bool

    @classmethod
    def of(cls, name: SideName, readings: list[Reading]) -> Self:
        found = decide_alone(readings)
        return cls(*name, found.verdict, found.dimension, found.interval, found.or_none)


@dataclass(frozen=True)
class PartDimension:
    """What one of two parts that differ says alone."""

    share: float
    """Of the nodes that were read."""
    dimension: int
    interval: tuple[int, int]

    @classmethod
    def of(cls, reading: Reading) -> Self:
        found = decide_alone([reading])
        assert found.dimension
        assert found.interval
        return cls(round(reading.size, 2), found.dimension, found.interval)


@dataclass(frozen=True)
class CutDimension:
    """What one cut of a weighted graph says alone."""

    ties: int | None
    """How many of its heaviest ties each node keeps; None for all edges."""
    balanced: bool
    """Whether the weights were first scaled to give all nodes one strength."""
    share: float
    """Its say in the answer."""
    verdict: Verdict
    dimension: int | None
    estimate: float | None
    interval: tuple[int, int] | None
    or_none: bool


@dataclass(frozen=True, kw_only=True)
class LearnedResult(DimensionResult):
    """The default's answer. Its verdict, number, interval and process all follow from its chances."""

    basis: Basis
    """What was read: the edges alone, with the similarities on each side or among all nodes, or the points."""
    draws: int
    """How often the statistics were sampled."""
    sides: tuple[SideDimension, ...]
    cuts: tuple[CutDimension, ...]
    """Empty unless edge weights were used."""
    parts: tuple[PartDimension, ...]
    """The lower and the higher, where two large parts differ in dimension. The interval then covers both."""
    or_none: bool
    """Whether the interval goes on to no geometry at all."""
    by_growth: bool
    """Whether ball growth had most of the say."""
    witnesses: dict[str, str]
    """What the learned model and each check that was made said alone."""
    dimension_chances: dict[int, float] | None
    """The last stands for so many or more."""
    no_geometry_chance: float | None
    process: str | None
    """The rule of `netdim.generate` that it most resembles."""
    girg_chance: float | None
    """That it is a plain GIRG or S^D graph, before the fit is asked."""
    strangeness: float | None
    """The share of simulations that are more like the others than this network is."""
    patches: tuple[int | None, ...]
    """The dimension of each patch of a large network; None for no geometry."""
    left_out_components: int
    left_out_nodes: int
    growth: GrowthResult
    model: ModelFit | None
    """Under `fits`, the model that does."""
    evidence: Evidence = field(repr=False, compare=False, metadata=NOT_IN_JSON)
    decision: Answer = field(repr=False, compare=False, metadata=NOT_IN_JSON)

    @classmethod
    def of(cls, evidence: Evidence, method: str = "learned") -> Self:
        found, lead = decide(evidence), evidence.lead if evidence.readings else None
        fit = evidence.fit if found.verdict == "fits" else None
        return cls(
            method=method,
            witnesses=text.witnesses(evidence),
            verdict=found.verdict,
            dimension=found.dimension,
            estimate=found.estimate,
            estimate_error=found.estimate_error,
            interval=found.interval,
            open_ended=found.open_ended,
            or_none=found.or_none,
            by_growth=found.by_growth,
            dimension_chances=dict(enumerate(found.chances[1:], 1)) or None,
            no_geometry_chance=found.none if found.chances else None,
            process=found.process,
            reason=text.reason(found, evidence),
            temperature=fit.temperature if fit else None,
            ceiling=fit.ceiling if fit else None,
            model=fit.model if fit else None,
            basis=evidence.basis,
            draws=sum(len(each.draws) for each in evidence.readings if each.scope in ("whole", "cut")),
            sides=tuple(SideDimension.of(name, evidence.scoped(name.side)) for name in evidence.sides),
            cuts=tuple(
                CutDimension(
                    *name,
                    round(say, 3),
                    alone.verdict,
                    alone.dimension,
                    alone.estimate,
                    alone.interval,
                    alone.or_none,
                )
                for name, say, alone in decide_cuts(evidence)
            ),
            parts=tuple(map(PartDimension.of, evidence.scoped("part"))),
            girg_chance=round(lead.plain, 4) if lead and found.process else None,
            strangeness=round(float(lead.strangeness[0]), 4) if lead else None,
            patches=tuple(patch_dimensions(evidence)),
            left_out_components=len(evidence.tiny_components),
            left_out_nodes=sum(evidence.tiny_components),
            growth=evidence.growth,
            notes=evidence.notes,
            consulted=(evidence.growth, *filter(None, [evidence.fit])),
            evidence=evidence,
            decision=found,
        )

    def answer(self) -> str:
        return text.answer(self.decision, self.evidence)

    def explanation(self) -> str:
        return text.explanation(self.decision, self.evidence)

    def facts(self) -> list[tuple[str, str]]:
        return text.facts(self.decision, self.evidence)

    def panels(self) -> list[Panel]:
        from netdim.dimension.learned import plot

        if not self.evidence.readings:
            return self.growth.panels()
        low, high = self.interval or (MOST_DIMENSIONS + 1, MOST_DIMENSIONS + 1)
        cuts = Panel(
            "cuts",
            "The dimension of each cut of the weights, with its interval. If they agree, the answer does not depend "
            "on which ties are kept.",
            partial(plot.draw_cuts, decide_cuts(self.evidence)),
        )
        return [
            Panel(
                "chances",
                "The chance of each dimension, and of no geometry. The answer's range is in blue.",
                partial(
                    plot.draw_chances, text.named_chances(self.decision), range(low - 1, high + self.or_none)
                ),
            ),
            Panel(
                "simulations",
                "The simulations whose statistics are nearest to the network's, each written as its true "
                "dimension. If they all lie above the dashed line, the network is unlike them.",
                partial(plot.draw_surroundings, self.evidence.lead),
            ),
            *[cuts] * bool(self.cuts),
            *self.growth.panels() * (self.verdict == "spatial" and not self.cuts),
        ]

    def _figure(self) -> "Figure":
        return side_by_side(self.panels(), self.answer())
