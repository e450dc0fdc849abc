"""One weight for each edge, from the rows that name its pair."""

from typing import Literal, get_args

import numpy as np

from netdim.base.arrays import Floats, Nodes, frozen
from netdim.base.errors import require, setting
from netdim.core.adjacency import Adjacency, arc_index, reverse_arcs
from netdim.kernels.jit import kernel

Merge = Literal["sum", "max", "mean", "count"]
_ROUNDING = 1e-3  # Two listings of one weight may differ by this share, unless all are whole numbers.


def check_merge(merge: object) -> None:
    ways = get_args(Merge)
    require(merge in (None, *ways), f"{setting('merge')} must be one of {', '.join(ways)}, not {merge!r}")


def largest_weights(graph: Adjacency, sources: Nodes, targets: Nodes, weights: Floats) -> Floats:
    """For each arc."""
    largest = np.full(len(graph.neighbours), -np.inf)
    _keep_largest(graph, frozen(sources), frozen(targets), frozen(weights), largest)
    return largest


def merged_weights(
    graph: Adjacency, sources: Nodes, targets: Nodes, weights: Floats, merge: Merge | None
) -> tuple[Floats, str]:
    """For each arc, with the words for what was done. To count rows, give each the weight 1."""
    # Infinite weights of both signs have no sum.
    if merge == "max" or (np.isposinf(weights).any() and np.isneginf(weights).any()):
        return largest_weights(graph, sources, targets, weights), "the largest weight of each pair kept"
    totals, rows = np.zeros(len(graph.neighbours)), np.zeros(len(graph.neighbours), np.int32)
    _add_up(graph, frozen(sources), frozen(targets), frozen(weights), totals, rows)
    back = reverse_arcs(graph)
    totals_back, rows_back = totals[back], rows[back]
    if merge is None:
        are_shares, has_repeats = np.abs(weights[sources != targets]).max() <= 1, bool(rows.max() > 1)
        both = (rows > 0) & (rows_back > 0)
        tolerance = _ROUNDING * bool((weights != weights.round()).any())
        agree = both.any() and np.allclose(totals[both], totals_back[both], tolerance, 0)
        if agree and not (are_shares and has_repeats):
            done = "pairs that are listed both ways counted once" + ", and repeats added up" * has_repeats
            return (totals + totals_back) / (1 + both), done
        merge = "mean" if are_shares else "sum"
    if merge == "mean":
        return (totals + totals_back) / (rows + rows_back), "the weights of each pair averaged"
    done = (
        "the rows of each pair counted as its weight"
        if merge == "count"
        else "the weights of each pair added up"
    )
    return totals + totals_back, done


@kernel
def _keep_largest(graph: Adjacency, sources: Nodes, targets: Nodes, weights: Floats, largest: Floats) -> None:
    for row in range(len(sources)):
        u, v = sources[row], targets[row]
        if u != v:
            there, back = arc_index(graph, u, v), arc_index(graph, v, u)
            largest[there] = largest[back] = max(largest[there], weights[row])


@kernel
def _add_up(
    graph: Adjacency, sources: Nodes, targets: Nodes, weights: Floats, totals: Floats, rows: Nodes
) -> None:
    """Each row goes to the arc of its own direction."""
    for row in range(len(sources)):
        if sources[row] != targets[row]:
            arc = arc_index(graph, sources[row], targets[row])
            totals[arc] += weights[row]
            rows[arc] += 1
