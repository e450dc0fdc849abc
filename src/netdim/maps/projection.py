"""A map of one or two dimensions, laid out on paper."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints
from netdim.placement.model import Placement

_TURNS, _SAMPLE = 400, 2000
_UNITS_PER_NODE = 60


class Sheet(NamedTuple):
    points: Floats
    """x and y for each node."""
    outline: Floats
    """Of a sphere or a ring. Empty for a flat map."""
    whole_edges: Flags
    """False for the edges that cross where a sphere was cut open."""
    caption: str


def hyperbolic_radii(placement: Placement) -> Floats:
    """Those of the S^D model: an edge has chance a half where r + r' + 2·ln(distance / 2) is the largest r.

    On a flat map, distances count in units of the farthest node's distance from the middle.
    """
    offsets = placement.positions - placement.positions.mean(axis=0)
    unit = 1.0 if placement.spherical else float(np.linalg.norm(offsets, axis=1).max()) or 1.0
    return np.asarray(np.maximum(0, 2 * np.log(2 * unit / (placement.radii * placement.radii.min()))))


def on_paper(placement: Placement, edges: Ints) -> Sheet:
    """In units that leave a node room for a mark of size 10, as Gephi draws them."""
    sheet = _projected(placement, edges)
    scale = _UNITS_PER_NODE * len(sheet.points) ** 0.5 / (np.ptp(sheet.points, axis=0).max() or 1)
    return sheet._replace(points=scale * sheet.points, outline=scale * sheet.outline)


def _projected(placement: Placement, edges: Ints) -> Sheet:
    positions, whole = placement.positions, np.ones(edges.shape[1], np.bool_)
    if placement.dimension == 1 and placement.spherical:
        radii, angles = hyperbolic_radii(placement), np.linspace(0, 2 * np.pi, 200)
        rim = radii.max() * np.column_stack([np.cos(angles), np.sin(angles)])
        return Sheet(
            positions * radii[:, None],
            rim,
            whole,
            "a ring, with the nodes of larger radius nearer the middle",
        )
    if placement.dimension == 1:
        heights = np.log(placement.radii)
        heights *= np.ptp(positions) / 3 / max(np.ptp(heights), 3)
        points = np.column_stack([positions[:, 0], heights])
        return Sheet(points, np.empty((0, 2)), whole, "a line, with the nodes of larger radius higher up")
    if not placement.spherical:
        return Sheet(positions, np.empty((0, 2)), whole, "a plane")
    longitudes, sines = _angles(positions @ _best_turn(positions, edges))
    edge = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 100))
    rim = _equal_area(np.repeat([np.pi, -np.pi], len(edge)), np.append(edge, -edge))
    rim = np.vstack([rim, rim[0]])
    return Sheet(
        _equal_area(longitudes, sines), rim, np.ptp(longitudes[edges], axis=0) < np.pi, "a sphere, cut open"
    )


def _best_turn(positions: Floats, edges: Ints) -> Floats:
    """Of some turns of the sphere, that which tears the fewest edges and leaves the fewest nodes near the poles."""
    ends = positions[edges[:, :: 1 + edges.shape[1] // _SAMPLE]]
    nodes = positions[:: 1 + len(positions) // _SAMPLE]
    # The draws are the same for every map, so that a picture needs no seed.
    turns = np.linalg.qr(np.random.default_rng(0).standard_normal((_TURNS, 3, 3)))[0]

    def badness(turn: Floats) -> float:
        longitudes, sines = _angles(nodes @ turn)
        torn = np.ptp(_angles(ends @ turn)[0], axis=0) > np.pi
        return float(5 * torn.mean() + (sines**4).mean() + ((longitudes / np.pi) ** 4).mean())

    return np.asarray(min(turns, key=badness))


def _angles(positions: Floats) -> tuple[Floats, Floats]:
    """Longitudes, and the sines of the latitudes."""
    return np.arctan2(positions[..., 1], positions[..., 0]), positions[..., 2].clip(-1, 1)


def _equal_area(longitudes: Floats, sines: Floats) -> Floats:
    """Wagner's first projection. Its poles are lines, so that little is squeezed there."""
    angles = np.arcsin(np.sqrt(3) / 2 * sines)
    return np.column_stack([2 / 3 * longitudes * np.cos(angles), angles])
