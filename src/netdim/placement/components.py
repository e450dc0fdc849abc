"""The map of any graph. Nothing says where components lie to each other, so they are set side by side."""

import math

import numpy as np

from netdim.base.arrays import Ints, inverse, unit_rows
from netdim.core.adjacency import Adjacency
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.balls import hop_counts
from netdim.measures.components import find_components
from netdim.measures.patches import induced
from netdim.placement.connected import Plan, Space
from netdim.placement.descent import Descent
from netdim.placement.model import Observed, Placement
from netdim.placement.shape import place_untorn
from netdim.placement.starts import scaled_hops

_MOST_ALONE, _LEAST_ALONE = 20, 30  # Components, and nodes. Smaller ones share one descent.
_SPHERE_SHARE = 0.8  # Of the edges, that the largest component needs to have the sphere to itself.
_LANDMARKS = 6
_MARGIN = 1.5  # In squared radii.
_ASPECT, _SPOTS = 2.0, 2000


def place(
    observed: Observed, backbone: Adjacency, dimension: int, space: Space, rng: np.random.Generator
) -> Placement:
    """On a flat map the median radius is 1. A sphere is the largest component's, and the others are laid on it."""
    components = find_components(observed.graph)
    by_size = np.argsort(-components.sizes, kind="stable")
    order = np.argsort(inverse(by_size)[components.labels], kind="stable")
    sizes = components.sizes[by_size]
    bounds = np.append(0, np.cumsum(sizes))
    alone = max(1, int((sizes[:_MOST_ALONE] >= _LEAST_ALONE).sum()))
    if space == "auto" and observed.degrees[order[: sizes[0]]].sum() < _SPHERE_SHARE * observed.degrees.sum():
        space = "flat"

    def solve(task: tuple[int, np.random.Generator]) -> Placement:
        index, source = task
        nodes = order[bounds[index] : bounds[index + 1]].astype(np.int32)
        part = (observed, backbone) if len(sizes) == 1 else (observed.among(nodes), induced(backbone, nodes))
        found = place_untorn(*part, dimension, "flat" if index else space, source)
        return found if found.spherical else _in_own_units(_lengthwise(found))

    with one_blas_thread():
        tasks = list(enumerate(rng.spawn(alone)))
        parts = [*map(solve, tasks[:1]), *run_each(solve, tasks[1:])]
        if alone < len(sizes):
            parts.append(_place_small(observed.among(order[bounds[alone] :]), sizes[alone:], dimension, rng))
        if not parts[0].spherical:
            whole = _in_own_units(_packed(_joined(parts), sizes))
        elif len(parts) > 1:
            whole = _joined([parts[0], _harboured(_packed(_joined(parts[1:]), sizes[1:]), parts[0], rng)])
        else:
            whole = parts[0]
    return whole.of(inverse(order))


def _place_small(observed: Observed, sizes: Ints, dimension: int, rng: np.random.Generator) -> Placement:
    """Components in falling order of size, with the isolated nodes last. They overlap until they are packed."""
    positions, radii, sizes = np.zeros((sizes.sum(), dimension)), np.full(sizes.sum(), 0.5), sizes[sizes > 1]
    if nodes := int(sizes.sum()):
        observed, firsts = observed.among(np.arange(nodes)), np.cumsum(sizes) - sizes
        # Landmarks are spread evenly over a component's nodes, so that a tiny one has each as a landmark.
        turns = (np.arange(_LANDMARKS)[:, None] * sizes // _LANDMARKS + rng.integers(sizes)) % sizes
        start = scaled_hops(hop_counts(observed.graph, firsts + turns), dimension, firsts)
        start = _packed(Placement(start, np.full(nodes, 2.0), False), sizes).positions
        descent = Descent(observed, start, 0, None, rng)
        plan = Plan.for_map(observed, dimension)
        descent.untangle(plan.trying.untangling, 0, plan.steepness, plan.steepness)
        descent.refine(plan.finishing.refining, plan.steepness)
        positions[:nodes], radii[:nodes], _ = _in_own_units(descent.placement())
    return Placement(positions, radii, False)


def _in_own_units(flat: Placement) -> Placement:
    return flat.scaled(float(np.median(flat.radii)) ** -2)


def _lengthwise(flat: Placement) -> Placement:
    """Turned so that its longest axis comes first."""
    centred = flat.positions - flat.positions.mean(axis=0)
    return flat._replace(positions=centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1])


def _joined(parts: list[Placement]) -> Placement:
    positions, radii, spherical = zip(*parts, strict=True)
    return Placement(np.concatenate(positions), np.concatenate(radii), spherical[0])


def _packed(flat: Placement, sizes: Ints) -> Placement:
    """Each run of `sizes` nodes gets a box on the first two axes. Boxes stand in rows, the tallest at the top."""
    firsts, positions = np.cumsum(sizes) - sizes, flat.positions
    low, high = np.minimum.reduceat(positions, firsts), np.maximum.reduceat(positions, firsts)
    reaches = np.add.reduceat(flat.radii**2, firsts) / sizes
    boxes = (high - low + 2 * _MARGIN * reaches[:, None])[:, :2]
    order = np.argsort(-boxes[:, -1], kind="stable")
    widths, heights = boxes[order, 0], boxes[order, -1]
    # A dominant component has the first row to itself.
    length = (
        max(widths.max(), math.sqrt(_ASPECT * widths[1:] @ heights[1:])) if boxes.shape[1] > 1 else math.inf
    )
    lefts = np.cumsum(widths) - widths
    _, row_firsts, rows = np.unique((lefts + widths / 2) // length, return_index=True, return_inverse=True)
    across = lefts - lefts[row_firsts][rows] + widths / 2
    down = heights[row_firsts] / 2 - np.cumsum(heights[row_firsts])
    centres = np.zeros_like(low)
    centres[order, :2] = np.column_stack([across, down[rows]])[:, : positions.shape[1]]
    positions = positions + np.repeat(centres - (low + high) / 2, sizes, axis=0)
    return flat._replace(positions=positions - positions.mean(axis=0))


def _harboured(flat: Placement, host: Placement, rng: np.random.Generator) -> Placement:
    """`flat`, laid on the emptiest spot of the sphere, and shrunk if it does not fit there."""
    from scipy.spatial import KDTree

    spots = unit_rows(rng.standard_normal((_SPOTS, host.positions.shape[1])))
    clearances = KDTree(host.positions).query(spots, eps=0.2)[0]
    spot, extent = spots[clearances.argmax()], np.linalg.norm(flat.positions, axis=1).max() + 1
    flat = flat.scaled(min(float(np.median(host.radii)) ** 2, clearances.max() / 2 / extent))
    tangents = np.linalg.svd(spot[None])[2][1:]
    # Stereographic projection changes no chance, if radii follow it.
    squares = (flat.positions**2).sum(axis=1, keepdims=True) / 4
    positions = ((1 - squares) * spot + flat.positions @ tangents) / (1 + squares)
    return Placement(positions, flat.radii / np.sqrt(1 + squares[:, 0]), True)
