"""LID from hop distances.

Hop distances are mostly ties, on which the usual estimator is infinite. So a node at h hops is taken to lie somewhere
below h + ½, and within the ball of radius R the share of nodes below r is (r / (R + ½))^LID. With the distances
censored into an inner ball and the rest, the maximum-likelihood estimate has a closed form.
"""

import numpy as np

from netdim.base.errors import require
from netdim.core.graph import Graph
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.lid.batching import batch_order
from netdim.lid.result import LidResult
from netdim.measures.balls import BATCH, Sweep, balls_past, new_sweep
from netdim.measures.components import find_components
from netdim.measures.ordering import renumbered

_COMPONENT_SHARE = 3  # A ball that nears its component's size stops growing, whatever the dimension.


def distance_lid(graph: Graph, k: int) -> LidResult:
    """R is the first radius that holds k other nodes, or a third of the component."""
    require(k >= 1 and k % 1 == 0, f"k must be 1, 2, 3, …, not {k}")
    ordered, _, numbers = renumbered(graph, with_weights=False)
    adjacency = ordered.adjacency
    components = find_components(adjacency)
    component_sizes = components.sizes[components.labels]
    least_sizes = np.minimum(
        component_sizes, 1 + np.clip(component_sizes // _COMPONENT_SHARE, 1, min(int(k), 2**31))
    )
    centres = batch_order(adjacency, np.arange(graph.node_count, dtype=np.int32))
    radii, ball_sizes = np.zeros((2, graph.node_count), np.int64)
    lid, most_radius = np.zeros(graph.node_count), int(least_sizes.max())

    def measure(start: int, stop: int, sweep: Sweep) -> None:
        batch, rows = centres[start:stop], np.arange(stop - start)
        outer, history = balls_past(adjacency, batch, least_sizes[batch], most_radius, sweep)
        inner = np.clip((outer + 1) // 2, 0, np.maximum(outer - 1, 0))
        radii[batch], ball_sizes[batch] = outer, history[rows, outer]
        widening = np.log((np.maximum(outer, 1) + 0.5) / (inner + 0.5))
        lid[batch] = np.log(history[rows, outer] / history[rows, inner]) / widening

    run_chunks(
        measure,
        even_chunks(len(centres), BATCH),
        scratch=lambda: new_sweep(len(centres)),
        label="Growing balls",
    )
    notes = () if graph.weights is None else ("Edge weights play no part.",)
    columns = {"radius": radii[numbers], "ball_size": ball_sizes[numbers]}
    return LidResult("distance", graph, lid[numbers], columns, notes)
