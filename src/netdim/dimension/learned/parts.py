"""Noticing that a network's large parts differ in dimension, so that its answer is a blend.

Overlaps and degrees are cheap, and vary with the dimension. They only propose a split: its two parts are then read.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.dimension.learned.judgement import Judgement, judge
from netdim.dimension.learned.model import MOST_DIMENSIONS, load_model
from netdim.dimension.learned.reading import Readable
from netdim.dimension.learned.result import LearnedResult, PartDimension
from netdim.dimension.learned.statistics.scales import BARE_EDGE, common_neighbours
from netdim.dimension.shared.screening import LEAST_NODES, SURE_NODES
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.components import find_components
from netdim.measures.patches import induced

_STEPS, _STAYING = 16, 0.25  # Of the walk that smooths a trait. If none stayed, it would swing on a lattice.
_LEAST_SHARE = 0.15
_LEAST_EXPLAINED = 0.7  # The best split of a bell curve explains 2/π of its variance, or 0.64.
# Of the ties that a random split would cut. Parts with more between them are full of holes, and read too low.
_MOST_CUT = 0.08


class _Split(NamedTuple):
    explained: float
    """The share of the trait's variance."""
    is_high: Flags


def with_parts(graph: Graph, nodes: Ints, result: LearnedResult, rng: np.random.Generator) -> LearnedResult:
    """`result`, widened if the `nodes` that it was read from fall into two parts of clearly different dimension."""
    if result.dimension is None or result.interval is None or len(nodes) < 2 * LEAST_NODES:
        return result
    is_high = _proposed_split(induced(graph.adjacency, nodes.astype(np.int32)), graph.degrees[nodes])
    if is_high is None:
        return result
    members = nodes[~is_high], nodes[is_high]
    with one_blas_thread():
        readings = run_each(lambda job: _read(graph, *job), list(zip(members, rng.spawn(2), strict=True)))
    parts, chances, or_none = [], np.zeros(MOST_DIMENSIONS + 1), result.or_none
    for own, found in zip(members, readings, strict=True):
        if found is None or found.dimension is None or found.interval is None:
            return result
        low, high = found.interval
        interval = low, min(high + (len(own) < SURE_NODES), MOST_DIMENSIONS)
        parts.append(PartDimension(round(len(own) / len(nodes), 2), found.dimension, interval))
        chances += found.chances * len(own) / len(nodes)
        or_none |= found.or_none
    lower, higher = sorted(parts, key=lambda part: part.dimension)
    if lower.interval[1] >= higher.interval[0]:
        return result
    low, high = min(lower.interval[0], result.interval[0]), max(higher.interval[1], result.interval[1])
    return replace(
        result,
        verdict="approximate",
        dimension=min(max(result.dimension, lower.dimension), higher.dimension),
        interval=(low, high),
        open_ended=high == MOST_DIMENSIONS,
        or_none=or_none,
        by_growth=False,
        no_geometry_chance=round(float(chances[0]), 4),
        dimension_chances=dict(enumerate(chances[1:].round(4).tolist(), 1)),
        parts=(lower, higher),
    )


def _proposed_split(graph: Adjacency, whole_degrees: Ints) -> Flags | None:
    """Two sets with few ties between them, and with two levels of overlap or of degree. Most graphs have none."""
    from scipy import sparse

    common, degrees = common_neighbours(graph), np.diff(graph.offsets)
    count, near, far = len(degrees), np.repeat(degrees, degrees), degrees[graph.neighbours]

    def on_arcs(values: Floats) -> sparse.csr_array:
        return sparse.csr_array((values, graph.neighbours, graph.offsets), (count, count))

    overlaps = on_arcs(common / np.maximum(np.minimum(near, far) - 1, 1)).sum(axis=1) / np.maximum(degrees, 1)
    ties = on_arcs((common + BARE_EDGE) / (near * far))
    totals, splits = ties.sum(axis=1) + 1e-12, []
    for trait in (overlaps, np.log(whole_degrees)):
        for _ in range(_STEPS):
            trait = _STAYING * trait + (1 - _STAYING) * (ties @ trait) / totals
        split = _best_split(trait)
        share, cut = split.is_high.mean(), (ties @ split.is_high)[~split.is_high].sum() / totals.sum()
        if split.explained > _LEAST_EXPLAINED and cut < _MOST_CUT * share * (1 - share):
            splits.append(split)
    return max(splits, key=lambda split: split.explained).is_high if splits else None


def _best_split(values: Floats) -> _Split:
    """Otsu's threshold: that which leaves the most variance between the two sides."""
    count, order = len(values), np.argsort(values, kind="stable")
    least = int(_LEAST_SHARE * count)
    sizes = np.arange(least, count - least + 1)
    between = np.cumsum(values[order] - values.mean())[sizes - 1] ** 2 / (sizes * (count - sizes))
    is_high = np.ones(count, np.bool_)
    is_high[order[: sizes[between.argmax()]]] = False
    return _Split(float(between.max() / (values.var() + 1e-12)), is_high)


def _read(graph: Graph, nodes: Ints, rng: np.random.Generator) -> Judgement | None:
    part = induced(graph.adjacency, nodes.astype(np.int32))
    readable = Readable.of(part, find_components(part), rng)
    return judge(load_model(), readable.read(rng)[None], False) if readable.large_enough else None
