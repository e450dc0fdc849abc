"""What the curve of prediction returns."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from netdim.base.results import Panel
from netdim.base.wording import counted
from netdim.dimension.result import DimensionResult


@dataclass(frozen=True, kw_only=True)
class PredictionResult(DimensionResult):
    """The fewest dimensions whose map predicts hidden pairs as well as any."""

    method: str = "prediction"
    dimensions: tuple[int, ...] = ()
    gains: tuple[float, ...] = ()
    """For each of `dimensions`: the nats for each hidden edge that its map adds to the degrees."""
    hidden_edges: int = 0
    nodes: int = 0
    """Those that were mapped: no trees, and a patch of a large graph."""

    def answer(self) -> str:
        if self.interval is None:
            return f"Prediction names no dimension: {self.reason}."
        if self.dimension is None:
            return f"Prediction needs {self._range()} dimensions, if there is a geometry: {self.reason}."
        return f"Prediction needs {counted(self.dimension, 'dimension')} ({self._range()})."

    def facts(self) -> list[tuple[str, str]]:
        if not self.gains:
            return []
        curve = ", ".join(f"{d}: {gain:.2f}" for d, gain in zip(self.dimensions, self.gains, strict=True))
        hidden = f"{counted(self.hidden_edges, 'edge')} among {counted(self.nodes, 'node')}"
        return [("Hidden", hidden), ("Nats gained, by dimension", curve)]

    def panels(self) -> list[Panel]:
        from netdim.dimension.prediction.plot import draw_gains

        caption = (
            "How much better than the degrees alone a map predicts pairs that were hidden from it. "
            "A geometry makes the curve jump and then flatten. Groups keep it rising."
        )
        draw = partial(draw_gains, self.dimensions, self.gains, self.dimension, self.interval, self.reason)
        return [Panel("prediction", caption, draw)]

    def _rows(self) -> list[dict[str, Any]]:
        return [{"dimension": d, "gain": gain} for d, gain in zip(self.dimensions, self.gains, strict=True)]
