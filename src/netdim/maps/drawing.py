"""What the picture and the page of a map both show."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.maps.colours import Colouring
from netdim.maps.projection import Sheet

_MOST_EDGES = 60_000
_NAMED, _LONGEST_NAME = 15, 24
_LETTER, _LINE = 0.011, 0.024  # The room of a name, in widths of the picture.


class Drawing(NamedTuple):
    title: str
    names: Array
    degrees: Ints
    edges: Ints
    sheet: Sheet
    colouring: Colouring

    def diameters(self, width: float) -> Floats:
        """Areas follow the degrees. In the units of the picture's `width`, they cover about a tenth of it."""
        areas = np.maximum(self.degrees, 0.5)
        shares = np.sqrt(0.06 * areas / max(areas.sum(), 300 * areas.mean()))
        return np.asarray(width * shares.clip(0.0012, 0.025))

    def named(self, text_size: float) -> list[int]:
        """The largest nodes whose names do not cover each other. `text_size` is 1 in a picture of the usual size."""
        points, taken = self.sheet.points, dict[int, int]()
        spans = np.ptp(np.vstack([points, self.sheet.outline]), axis=0)
        unit = text_size * max(spans[0], 1.4 * spans[1])
        for node in np.argsort(-self.degrees, kind="stable")[: 10 * _NAMED].tolist():
            letters = min(len(str(self.names[node])), _LONGEST_NAME)
            gaps = np.abs(points[list(taken)] - points[node]) / unit
            needed = _LETTER * (np.array([*taken.values()]) + letters + 1) / 2
            if len(taken) < _NAMED and ((gaps[:, 0] > needed) | (gaps[:, 1] > _LINE)).all():
                taken[node] = letters
        return list(taken)

    def lines(self) -> Floats:
        """One path through the edges, with a gap of NaN after each. Empty where there are too many to see."""
        edges = self.edges[:, self.sheet.whole_edges]
        if edges.shape[1] > _MOST_EDGES:
            return np.empty((0, 2))
        path = np.full((edges.shape[1], 3, 2), np.nan)
        path[:, :2] = self.sheet.points[edges.T]
        return path.reshape(-1, 2)

    def line_opacity(self) -> float:
        """Edges get about the same ink in all, however many and long they are."""
        points = self.sheet.points
        length = np.linalg.norm(np.subtract(*points[self.edges[:, self.sheet.whole_edges]]), axis=1).sum()
        return float(np.clip(40 * np.ptp(points, axis=0).max() / (length + 1e-300), 0.03, 0.5))
