"""Compact pieces of a large graph."""

import numpy as np

from netdim.base.arrays import Array, Flags, Ints, Nodes, frozen
from netdim.core.adjacency import Adjacency, node_chunks
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import run_chunks

_GRADES = 32  # Of the share of a node's edges that lead into the patch.
_INSIDE = -1


def degrees_among(graph: Adjacency, kept: Flags) -> Nodes:
    """0 for the nodes that are not kept."""
    degrees = np.empty(len(kept), np.int32)
    run_chunks(_count_kept, node_chunks(graph), graph, frozen(kept), degrees)
    return degrees


def without_trees(graph: Adjacency, degrees: Array) -> Nodes:
    """The degrees among some nodes, once the trees that hang off them are cut away."""
    left = degrees.astype(np.int32)
    _cut_trees(graph, left, np.flatnonzero(left == 1))
    return left


@kernel
def _count_kept(start: int, stop: int, graph: Adjacency, kept: Flags, degrees: Nodes) -> None:
    for u in range(start, stop):
        degrees[u] = 0
        for arc in range(graph.offsets[u], graph.offsets[u + kept[u]]):
            degrees[u] += kept[graph.neighbours[arc]]


@kernel
def _cut_trees(graph: Adjacency, degrees: Nodes, leaves: Ints) -> None:
    for u in leaves:
        while degrees[u] == 1:
            degrees[u], arc = 0, graph.offsets[u]
            while not degrees[graph.neighbours[arc]]:
                arc += 1
            u = graph.neighbours[arc]
            degrees[u] -= 1


def grow_patch(graph: Adjacency, degrees: Nodes, starts: Ints, most_nodes: int, most_arcs: int) -> Nodes:
    """From the first start, always take the node with the largest share of its edges into the patch.

    Unlike a ball, such a patch does not follow hubs and stray long edges. Nodes of degree 0 in `degrees` are left
    out. Where a component runs out, the patch goes on from the next start.
    """
    patch = np.empty(most_nodes, np.int32)
    queue = np.empty((2 * most_arcs, 2), np.int32)
    ends = np.full((_GRADES, 2), -1, np.int64)
    return patch[
        : _grow(graph, degrees, starts, most_arcs, patch, np.zeros(len(degrees), np.int32), queue, ends)
    ]


@kernel
def _grow(
    graph: Adjacency,
    degrees: Nodes,
    starts: Ints,
    most_arcs: int,
    patch: Nodes,
    links: Nodes,
    queue: Nodes,
    ends: Ints,
) -> int:
    """`queue` holds a linked list of nodes for each grade, oldest first, and `ends` its first and last entry."""
    size = arcs = entries = next_start = 0
    grade = -1
    while size < len(patch) and arcs < most_arcs:
        while grade >= 0 and ends[grade, 0] < 0:
            grade -= 1
        if grade >= 0:
            u, ends[grade, 0] = queue[ends[grade, 0], 0], queue[ends[grade, 0], 1]
        elif next_start < len(starts):
            u, next_start = starts[next_start], next_start + 1
        else:
            break
        if links[u] == _INSIDE:
            continue
        patch[size], size, arcs, links[u] = u, size + 1, arcs + 2 * links[u], _INSIDE
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            v = graph.neighbours[arc]
            if links[v] == _INSIDE or not degrees[v]:
                continue
            links[v] += 1
            # The first edge counts half, since it may be a stray one.
            new = (2 * links[v] - 1) * _GRADES // (2 * degrees[v])
            if new != (2 * links[v] - 3) * _GRADES // (2 * degrees[v]) and entries < len(queue):
                queue[entries, 0], queue[entries, 1] = v, -1
                if ends[new, 0] < 0:
                    ends[new, 0] = entries
                else:
                    queue[ends[new, 1], 1] = entries
                ends[new, 1], entries, grade = entries, entries + 1, max(grade, new)
    return size


def arcs_of(graph: Adjacency, nodes: Ints) -> tuple[Ints, Ints]:
    """The indices of their arcs, row by row, and where each row starts among those."""
    degrees = graph.offsets[nodes + 1] - graph.offsets[nodes]
    offsets = np.append(0, np.cumsum(degrees))
    return np.repeat(graph.offsets[nodes] - offsets[:-1], degrees) + np.arange(offsets[-1]), offsets


def induced(graph: Adjacency, nodes: Nodes) -> Adjacency:
    """The graph among `nodes`, numbered in the order given. The time follows their degrees, not the graph's size."""
    return induced_with(graph, np.empty(0, np.float32), nodes)[0]


def induced_with(graph: Adjacency, values: Array, nodes: Nodes) -> tuple[Adjacency, Array]:
    """`induced`, and the values of its arcs. `values` is empty, or the same for both arcs of an edge."""
    numbers, values = np.zeros(len(graph.offsets) - 1, np.int32), frozen(values, np.float32)
    numbers[nodes] = np.arange(1, len(nodes) + 1)
    nodes, offsets = frozen(nodes, np.int32), np.zeros(len(nodes) + 2, np.int64)
    _deal_arcs(graph, nodes, numbers, offsets[2:], np.empty(0, np.int32), values, np.empty(0, np.float32))
    np.cumsum(offsets, out=offsets)
    neighbours, dealt = np.empty(offsets[-1], np.int32), np.empty(min(offsets[-1], len(values)), np.float32)
    _deal_arcs(graph, nodes, numbers, offsets[1:], neighbours, values, dealt)
    return Adjacency(frozen(offsets[:-1]), frozen(neighbours)), frozen(dealt)


@kernel
def _deal_arcs(
    graph: Adjacency,
    nodes: Nodes,
    numbers: Nodes,
    cursors: Ints,
    neighbours: Nodes,
    values: Array,
    dealt: Array,
) -> None:
    """Each node enters itself in its neighbours' rows, which leaves them in rising order. Without room, only counts."""
    for new in range(len(nodes)):
        old = nodes[new]
        for arc in range(graph.offsets[old], graph.offsets[old + 1]):
            number = numbers[graph.neighbours[arc]]
            if number:
                if len(neighbours):
                    neighbours[cursors[number - 1]] = new
                if len(dealt):
                    dealt[cursors[number - 1]] = values[arc]
                cursors[number - 1] += 1
