"""The dimension around each node: cells are read, alike ones join into regions, and each region is read whole."""

from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.base.results import noting
from netdim.core.graph import Graph
from netdim.dimension.learned.estimate import glance, pooled, quick_dimension
from netdim.dimension.learned.result import LearnedResult
from netdim.dimension.local.cells import Ties, between, find_cells
from netdim.dimension.local.merging import log_dimensions, merged
from netdim.dimension.local.parts import members_of, part_of
from netdim.dimension.local.result import LocalDimension
from netdim.dimension.shared.screening import LEAST_NODES, SURE_NODES
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each, tracked
from netdim.kernels.randomness import kernel_seed
from netdim.measures.components import find_components
from netdim.measures.cuts import main_cut

_CELL_DEVIATIONS, _REGION_DEVIATIONS = 2.0, 1.4
# In the log of the dimension. The model learned on whole graphs, and is too sure of a cell.
_CELL_DOUBT = 0.15
_SMALL_DOUBT = 0.3  # Below `SURE_NODES`, a region's added doubt rises to this.
_FAINT_OVERLAP = 0.05  # Differences far below this are noise.
_LEAST_UNREAD = 500
_CLOSE = 0.15  # Of the strongest tie of either cell. Cells with less between them are first read apart.
# Each region costs a full reading. More than so many are first sorted into such steps of their cells' log dimension.
_MOST_REGIONS, _LOG_STEP = 24, 0.2


def local_dimension(graph: Graph, rng: np.random.Generator) -> LocalDimension:
    notes = list[str]()
    graph = main_cut(graph, notes, rng)
    seed, ties = kernel_seed(rng), Ties.of(graph.adjacency, rng)
    cells = find_cells(ties.firm, rng)

    with one_blas_thread():
        regions = _completed(graph, ties.strengths, _first_regions(graph, ties, cells, seed))
        parts = [_read(graph, nodes, seed) for nodes in tracked(members_of(regions), "Reading regions")]
        parts = [part for part in parts if part.result.verdict != "inconclusive"]
        if len(parts) > 1:
            parts = _joined(graph, parts, _alike(parts), seed)
            dimensions = [part.result.dimension or 0 for part in parts]
            parts = _joined(graph, parts, np.unique(dimensions, return_inverse=True)[1], None)
    return noting(LocalDimension.of(graph, parts), notes)


class _Part(NamedTuple):
    nodes: Ints
    result: LearnedResult


def _read(graph: Graph, nodes: Ints, seed: int) -> _Part:
    return _Part(nodes, quick_dimension(part_of(graph, nodes), np.random.default_rng(seed)))


def _alike(parts: list[_Part]) -> Ints:
    means, variances = log_dimensions(np.array([part.result.decision.chances for part in parts]))
    shares = (np.array([len(part.nodes) for part in parts]) / SURE_NODES).clip(max=1)
    variances = variances / shares + (_SMALL_DOUBT * (1 - shares)) ** 2
    return merged(means[:, None], variances[:, None], _REGION_DEVIATIONS)


def _joined(graph: Graph, parts: list[_Part], groups: Ints, seed: int | None) -> list[_Part]:
    """Small parts read too low, so given a `seed` they are read again as one. Large ones may differ in other ways."""
    joined = []
    for members in members_of(groups):
        nodes, results = zip(*(parts[member] for member in members), strict=True)
        sizes, union = np.array(list(map(len, nodes))), np.sort(np.concatenate(nodes))
        if seed is not None and len(members) > 1 and 2 * sizes[sizes < SURE_NODES].sum() > len(union):
            joined.append(_read(graph, union, seed))
        else:
            joined.append(_Part(union, pooled(results, sizes / len(union))))
    return joined


def _first_regions(graph: Graph, ties: Ties, cells: Ints, seed: int) -> Ints:
    """For each node, or −1 where its cell cannot be read. Cutting lowers a cell's dimension, but not its overlap."""
    members = members_of(cells)
    large = [cell for cell, nodes in enumerate(members) if len(nodes) >= LEAST_NODES]

    def read(cell: int) -> Floats | None:
        return glance(part_of(graph, members[cell]), np.random.default_rng([seed, cell]))

    glances = zip(large, run_each(read, large, label="Reading cells"), strict=True)
    chances, groups = {cell: row for cell, row in glances if row is not None}, np.full(len(members), -1)
    if not (known := list(chances)):
        return groups[cells]
    dimensions, variances = log_dimensions(np.array(list(chances.values())))
    overlaps = np.log([ties.overlaps[members[cell]].mean() + _FAINT_OVERLAP for cell in known])
    traits = np.column_stack([dimensions, overlaps])
    variances = np.column_stack([variances + _CELL_DOUBT**2, np.zeros(len(known))])
    joined = merged(
        traits, variances, _CELL_DEVIATIONS, _close_pairs(between(ties.firm, cells)[known][:, known])
    )
    if joined.max() >= _MOST_REGIONS:
        means = np.bincount(joined, dimensions) / np.bincount(joined)
        joined = np.unique((means // _LOG_STEP)[joined], return_inverse=True)[1]
    groups[known] = joined
    return groups[cells]


def _close_pairs(ties: Any) -> list[list[int]]:
    strongest, pairs = ties.max(axis=1).toarray().ravel(), ties.tocoo()
    is_close = pairs.data >= _CLOSE * np.maximum(strongest[pairs.row], strongest[pairs.col])
    return np.column_stack(pairs.coords)[is_close & (pairs.row < pairs.col)].tolist()  # type: ignore[no-any-return]


def _completed(graph: Graph, ties: Any, regions: Ints) -> Ints:
    """Nodes without a region take that of their neighbours, unless they are many, as in a long path or a tree.

    Components with no region at all share one, unless they are too small.
    """
    from scipy.sparse import csgraph

    unread = np.flatnonzero(regions < 0)
    pieces = find_components(part_of(graph, unread).adjacency)
    is_apart = pieces.sizes >= _LEAST_UNREAD
    numbers = np.where(is_apart, regions.max() + np.cumsum(is_apart), -1)
    regions[unread] = numbers[pieces.labels]
    if (regions >= 0).any():
        sources = np.flatnonzero(regions >= 0)
        *_, nearest = csgraph.dijkstra(
            ties.power(-1), indices=sources, min_only=True, return_predecessors=True
        )
        regions = np.where(nearest >= 0, regions[nearest.clip(0)], -1)
    components = find_components(graph.adjacency)
    is_large = components.sizes[components.labels] >= LEAST_NODES
    return np.where((regions < 0) & is_large, regions.max() + 1, regions)
