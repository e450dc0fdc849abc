"""What the picture and the page of a map both show."""

import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.base.colours import Colouring
from netdim.maps.projection import Sheet

_MOST_EDGES = 100_000
_INK, _FAINTEST, _DARKEST = 60, 0.06, 0.5  # The first in opaque widths of the picture.
_NAMED, _LONGEST_NAME = 15, 24
_LETTER, _LINE = 0.011, 0.024  # The room of a name, in widths of the picture.


class Drawing(NamedTuple):
    title: str
    names: Array
    degrees: Ints
    edges: Ints
    sheet: Sheet
    colouring: Colouring
    degree_name: str = "degree"

    def diameters(self, width: float) -> Floats:
        """Areas follow the degrees. In the units of the picture's `width`, they cover about a tenth of it."""
        areas = np.maximum(self.degrees, 0.5)
        shares = np.sqrt(0.06 * areas / max(areas.sum(), 300 * areas.mean()))
        return np.asarray(width * shares.clip(0.0012, 0.025))

    def for_gephi(self) -> dict[str, Array]:
        """The node attributes by which Gephi draws."""
        points, (red, green, blue) = (
            self.sheet.points,
            (255 * self.colouring.shades().T).round().astype(np.int64),
        )
        sizes = self.diameters(np.ptp(points, axis=0).max() or 1000) / 2
        return {"x": points[:, 0], "y": points[:, 1], "size": sizes, "r": red, "g": green, "b": blue}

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

    def lines(self) -> tuple[Floats, float]:
        """The two ends of each edge that is drawn, and their opacity.

        Edges get about the same ink in all. Where even faint ones would hide the map, a sample is drawn.
        """
        ends = self.sheet.points[self.edges[:, self.sheet.whole_edges].T]
        length = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1).sum()
        opacity = float(_INK * np.ptp(self.sheet.points, axis=0).max() / (length + 1e-300))
        count = min(len(ends), _MOST_EDGES, len(ends) * opacity / _FAINTEST)
        drawn = np.random.default_rng(0).permutation(len(ends))[: math.ceil(count)]
        return ends[drawn], float(np.clip(opacity, _FAINTEST, _DARKEST))
