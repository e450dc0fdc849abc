"""Where the curve of prediction against dimension flattens."""

from dataclasses import replace
from functools import partial

import numpy as np

from netdim.base.arrays import Floats
from netdim.core.graph import Graph
from netdim.dimension.learned.readable import Readable
from netdim.dimension.prediction.curve import Split
from netdim.dimension.prediction.result import PredictionResult
from netdim.dimension.shared.screening import LEAST_NODES
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.components import find_components, two_sides
from netdim.measures.cuts import main_cut
from netdim.measures.patches import grow_patch, induced

DIMENSIONS = (1, 2, 3, 4, 5, 6, 8, 11, 16)
_MOST_NODES, _MOST_ARCS, _STARTS = 4000, 60_000, 100
_LEAST_HIDDEN, _ENOUGH_HIDDEN, _MOST_SPLITS = 20, 600, 4
_LEAST_GAIN = 0.15  # Chung–Lu graphs stay below a third of it.
# How far below the best gain a dimension may stay, as a share of it: for the interval's ends, and for the answer.
_LOOSE, _USUAL, _TIGHT = 0.12, 0.07, 0.04
_NOISE = 2.0  # Over the root of the hidden edges: about what two maps of one dimension differ by, twice.
_SHARPNESS = 1.5  # The last dimension of a geometry adds so many times what all further ones do.
_LAST_PLATEAU = 8  # A curve that is flat only from a later dimension has not shown it.


def prediction_dimension(graph: Graph, settings: object, rng: np.random.Generator) -> PredictionResult:
    notes = list[str]()
    splits = _splits(main_cut(graph, notes, rng), rng)
    result = PredictionResult(notes=tuple(notes))
    hidden = [split.hidden_edges.shape[1] for split in splits]
    if not splits or min(hidden) == 0 or sum(hidden) < _LEAST_HIDDEN:
        return replace(
            result, reason=f"under {LEAST_NODES} of its nodes lie on cycles, or too few edges can be hidden"
        )
    if not all(split.hidden_non_edges.size for split in splits):
        return replace(result, reason="nearly all pairs are edges")
    tasks = [partial(split.gain, dimension, *rng.spawn(1)) for split in splits for dimension in DIMENSIONS]
    with one_blas_thread():
        found = run_each(lambda task: task(), tasks, "Fitting maps")
    gains = np.average(np.reshape(found, (len(splits), -1)), axis=0, weights=hidden)
    nodes = max(len(split.observed.classes) for split in splits)
    result = replace(
        result, dimensions=DIMENSIONS, gains=tuple(gains.tolist()), hidden_edges=sum(hidden), nodes=nodes
    )
    return with_plateau(result, gains, _NOISE / sum(hidden) ** 0.5)


def with_plateau(result: PredictionResult, gains: Floats, noise: float) -> PredictionResult:
    best = gains.max()
    if best < max(_LEAST_GAIN, noise):
        return replace(result, reason="no map predicts hidden pairs better than the degrees alone do")
    low, usual, high = (
        int(np.argmax(gains >= best - max(share * best, noise))) for share in (_LOOSE, _USUAL, _TIGHT)
    )
    interval = DIMENSIONS[low - 1] + 1 if low else 1, DIMENSIONS[high]
    last_step, still_to_come = np.diff(gains, prepend=0)[usual], best - gains[usual]
    if DIMENSIONS[high] > _LAST_PLATEAU or last_step < _SHARPNESS * still_to_come:
        reason = "more dimensions keep predicting better, as with groups or a geometry of many dimensions"
        return replace(result, interval=(interval[0], DIMENSIONS[-1]), open_ended=True, reason=reason)
    return replace(result, dimension=DIMENSIONS[usual], interval=interval)


def _splits(graph: Graph, rng: np.random.Generator) -> list[Split]:
    """Of the whole of a small graph, several times if it is tiny, and of a patch of a large one."""
    components = find_components(graph.adjacency)
    readable, sides = Readable.of(graph.adjacency, components).thinned(rng), two_sides(graph, components)
    splits: list[Split] = []
    while readable.large_enough and len(splits) < _MOST_SPLITS:
        starts = rng.choice(readable.nodes, _STARTS)
        nodes = grow_patch(graph.adjacency, readable.degrees, starts, _MOST_NODES, _MOST_ARCS)
        splits.append(Split.of(induced(graph.adjacency, nodes), None if sides is None else sides[nodes], rng))
        if sum(split.hidden_edges.shape[1] for split in splits) >= _ENOUGH_HIDDEN:
            break
    return splits
