"""What the fit returns."""

import textwrap
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from netdim.base.results import NOT_IN_JSON, Panel, side_by_side
from netdim.base.wording import aligned, counted
from netdim.dimension.fit.closest import ModelFit, comparison_table
from netdim.dimension.growth.result import GrowthResult
from netdim.dimension.result import DimensionResult
from netdim.dimension.shared.screening import Triangles

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MEANINGS = {
    "fits": "Random graphs that link nearby points of such a space have the same small patterns as this network.",
    "spatial": "The number of nodes within r steps grows as a power of r, and that power is the dimension.",
    "approximate": "It is more clustered than chance, but no random geometric graph has all its small patterns.",
    "no-geometry": "A hidden geometry would have left more triangles.",
    "inconclusive": "That is no evidence for a geometry, and none against one.",
}
_WIDTH = 100


@dataclass(frozen=True, kw_only=True)
class FitResult(DimensionResult):
    """The dimension of the closest GIRG, and whether that model fits."""

    method: str = "fit"
    differences: tuple[str, ...] = ()
    """Under `approximate`, how the graph departs from the model."""
    band_estimate: float | None
    band_tested: bool = field(default=False, metadata=NOT_IN_JSON)
    growth: GrowthResult
    triangles: Triangles | None = None
    model: ModelFit | None = None

    def explanation(self) -> str:
        return f"{_MEANINGS[str(self.verdict)]} {self.caveat()}".rstrip()

    def answer(self) -> str:
        if self.dimension is None or self.interval is None:
            if self.verdict == "no-geometry":
                return f"This network shows no geometry: {self.reason}."
            return f"The dimension of this network cannot be told: {self.reason}."
        dimensions = counted(self.dimension, "dimension")
        if self.verdict == "spatial":
            return f"This network is spatial, like a map or a mesh, with {dimensions}."
        if self.verdict == "fits":
            at_least = "at least " if self.open_ended and self.dimension == self.interval[1] else ""
            return f"This network fits a geometry of {at_least}{dimensions} (90% interval: {self._range()})."
        if self.ceiling is None:
            return (
                f"No GIRG fits this network, which is more clustered than any; the closest has {dimensions}."
            )
        if self.open_ended:
            return (
                f"No GIRG fits this network; the closest has {dimensions}, but its weak clustering "
                "rules out none."
            )
        return (
            f"No GIRG fits this network exactly; the closest has {dimensions}, and no GIRG of more than "
            f"{self.ceiling} is as clustered."
        )

    def caveat(self) -> str:
        if self.verdict != "approximate":
            return ""
        listed = " and ".join(filter(None, [", ".join(self.differences[:-1]), self.differences[-1]]))
        return (
            f"Beside the closest model, it has {listed}. These numbers describe GIRGs, and do not bound the "
            "network's own dimension: other processes cluster more in more dimensions, or with no geometry at all."
        )

    def __str__(self) -> str:
        paragraphs = [textwrap.fill(text, _WIDTH) for text in (self.answer(), self.caveat()) if text]
        tables = [aligned(self.facts(), "  "), *([comparison_table(self.model)] if self.model else [])]
        return "\n\n".join([*paragraphs, *tables, *self.notes])

    def facts(self) -> list[tuple[str, str]]:
        rows = [("Verdict", str(self.verdict))]
        if self.interval:
            kind = "90% interval" if self.verdict == "fits" else "range"
            rows.append(("Dimension", f"{self.dimension} ({kind}: {self._range()})"))
        if model := self.model:
            ceiling = "none: more clustered than any model" if self.ceiling is None else str(self.ceiling)
            noise = f"{model.missing_edges:.0%} of edges missing, {model.spurious_edges:.0%} spurious"
            chance = "p < 0.001" if model.p_value < 0.001 else f"p = {model.p_value:.2g}"
            where = "on a sphere" if model.space == "sphere" else f"{model.norm} norm".replace("euc", "Euc")
            rows += [
                (
                    "Ceiling",
                    ceiling
                    + (" (the highest dimension at which a GIRG is as clustered)" if self.ceiling else ""),
                ),
                ("Closest model", f"temperature {model.temperature:.2f}, {where}, {noise}"),
                (
                    "Misfit",
                    f"{model.misfit:,.0f}, where {model.usual_misfit:.0f} is usual for a true model ({chance})",
                ),
            ]
        if triangles := self.triangles:
            where = "in a sample without hubs" if triangles.sampled else "without hubs"
            digits = 0 if triangles.by_chance >= 10 else 1
            rows.append(
                ("Triangles", f"{triangles.found:,} {where}; chance gives {triangles.by_chance:,.{digits}f}")
            )
        rows += self.growth.facts()
        if self.band_tested:
            estimate = self.band_estimate
            rows.append(
                ("Band test", "inconclusive" if estimate is None else f"{estimate:.2f} (not calibrated)")
            )
        return rows

    def panels(self) -> list[Panel]:
        """The one on which the verdict rests comes first."""
        own, growth = self._own_panels(), self.growth.panels()
        return growth + own if self.verdict == "spatial" else own + growth

    def _own_panels(self) -> list[Panel]:
        from netdim.dimension.fit import plot

        if model := self.model:
            return [
                Panel(
                    "surrogates",
                    "Each dot is a random geometric graph with this network's degrees. A star outside the cloud is "
                    "unlike them all; one inside may still differ in other patterns.",
                    partial(plot.draw_surrogates, model),
                ),
                Panel(
                    "ratios",
                    "The network's small patterns, over those of the closest model. At 1 they agree.",
                    partial(plot.draw_ratios, model),
                ),
            ]
        if triangles := self.triangles:
            draw = partial(plot.draw_triangles, triangles.found, triangles.by_chance)
            return [Panel("triangles", "A hidden geometry makes more triangles than chance does.", draw)]
        return []

    def _figure(self) -> "Figure":
        return side_by_side(([] if self.model else self.growth.panels()) + self._own_panels(), self.answer())
