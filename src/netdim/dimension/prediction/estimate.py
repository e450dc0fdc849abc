"""Where the curve of prediction against dimension flattens."""

from dataclasses import replace

import numpy as np

from netdim.base.arrays import Floats
from netdim.core.graph import Graph
from netdim.dimension.hidden.pairs import HiddenPairs
from netdim.dimension.prediction.result import PredictionResult
from netdim.measures.cuts import main_cut

DIMENSIONS = (1, 2, 3, 4, 5, 6, 8, 11, 16)
_PATCH_NODES, _PATCH_ARCS = 4000, 60_000
_LEAST_GAIN = 0.15  # Chung–Lu graphs stay below a third of it.
# How far below the best gain a dimension may stay, as a share of it: for the interval's ends, and for the answer.
_LOOSE, _USUAL, _TIGHT = 0.12, 0.07, 0.04
_NOISE = 2.0  # Over the root of the hidden edges: about what two maps of one dimension differ by, twice.
_SHARPNESS = 1.5  # The last dimension of a geometry adds so many times what all further ones do.
_LAST_PLATEAU = 8  # A curve that is flat only from a later dimension has not shown it.


def prediction_dimension(graph: Graph, settings: object, rng: np.random.Generator) -> PredictionResult:
    notes = list[str]()
    hidden = HiddenPairs.of(main_cut(graph, notes, rng), rng, _PATCH_NODES, _PATCH_ARCS)
    if isinstance(hidden, str):
        return PredictionResult(reason=hidden, notes=tuple(notes))
    gains = hidden.gains(DIMENSIONS).nats
    result = PredictionResult(
        dimensions=DIMENSIONS, gains=gains, hidden_edges=hidden.edges, nodes=hidden.nodes, notes=tuple(notes)
    )
    return with_plateau(result, np.array(gains), _NOISE / hidden.edges**0.5)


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
