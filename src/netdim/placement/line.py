"""The order of nodes along a line or a ring.

In one dimension nodes that push each other cannot get past. So here each moves to a weighted mean of its neighbours,
and then all are spaced evenly again, which keeps them apart without any force.
"""

import numpy as np

from netdim.base.arrays import Array, Floats, inverse
from netdim.core.adjacency import Adjacency, node_chunks
from netdim.kernels.bits import unsigned, unsigned32
from netdim.kernels.jit import summing_kernel
from netdim.kernels.parallel import run_chunks

_STEP, _MOMENTUM = 0.6, 0.5
_FIRST_BLUR, _LAST_BLUR = 0.1, 3  # As a share of the line, and in nodes.


def lined_up(graph: Adjacency, start: Floats, ring: bool, rounds: int) -> Floats:
    """Evenly spaced positions, on the unit circle or from −1 to 1."""
    degrees, count = np.diff(graph.offsets), len(start)
    ranks = _ranks(np.arctan2(start[:, 1], start[:, 0]) if ring else start[:, 0])
    radii = (degrees / np.sqrt(2 * degrees.mean())).astype(np.float32)
    velocities, chunks, period = np.zeros(count), node_chunks(graph), count if ring else 4 * count
    for blur in np.geomspace(max(_FIRST_BLUR * count, _LAST_BLUR), _LAST_BLUR, rounds):
        run_chunks(_pull, chunks, graph, ranks, radii, np.float32(blur), np.float32(period), velocities)
        ranks = _ranks((ranks + velocities) % count if ring else ranks + velocities)
    shares = (ranks[:, None].astype(np.float64) + 0.5) / count
    return np.hstack([np.cos(2 * np.pi * shares), np.sin(2 * np.pi * shares)]) if ring else 2 * shares - 1


def _ranks(values: Floats) -> Array:
    return inverse(np.argsort(values)).astype(np.float32)


@summing_kernel
def _pull(
    start: int,
    stop: int,
    graph: Adjacency,
    ranks: Array,
    radii: Array,
    blur: float,
    period: float,
    velocities: Floats,
) -> None:
    """An edge counts little if it is longer than `blur` and than its ends' radii explain."""
    for u in range(start, stop):
        total = pull = np.float32(0)
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            v = unsigned32(graph.neighbours[unsigned(arc)])
            gap, reach = ranks[v] - ranks[u], radii[u] * radii[v]
            gap -= period * np.rint(gap / period)
            weight = np.float32(1) / (gap * gap + reach * reach + blur * blur)
            total, pull = total + weight, pull + weight * gap
        velocities[u] = _MOMENTUM * velocities[u] + _STEP * pull / total
