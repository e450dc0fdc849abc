"""Which centres share a batch. A batch costs as much as the union of its searches, so they should be alike."""

import numpy as np

from netdim.base.arrays import Flags, Ints, Nodes, frozen
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import kernel
from netdim.measures.balls import BATCH, Localities


def batch_order(graph: Adjacency, centres: Nodes) -> Nodes:
    """Centres whose searches overlap most come together: those beside one hub or, with no hubs, in one patch."""
    centres = frozen(centres, np.int32)
    if has_hubs(graph):
        hubs = np.empty(len(centres), np.int64)
        _find_hubs(graph, centres, hubs)
        return centres[np.argsort(hubs, kind="stable")]
    waiting, order = np.zeros(len(graph.offsets) - 1, np.bool_), np.empty(len(centres), np.int32)
    waiting[centres] = True
    _gather_patches(graph, centres, waiting, order)
    return order


def connected_cells(graph: Adjacency, size: int) -> list[Nodes]:
    """Connected sets of nodes, most with about `size`. Each node is in one."""
    nodes = len(graph.offsets) - 1
    cells, loads, queue = np.full(nodes, -1, np.int32), np.zeros(nodes, np.int32), np.empty(size, np.int32)
    _gather_cells(graph, cells, loads, queue)
    return np.split(np.argsort(cells, kind="stable").astype(np.int32), np.cumsum(loads[loads > 0])[:-1])


@kernel
def _gather_cells(graph: Adjacency, cells: Nodes, loads: Nodes, queue: Nodes) -> None:
    """A cell is named for its first node. One that is hemmed in while small joins its smallest neighbour."""
    for seed in range(len(cells)):
        if cells[seed] >= 0:
            continue
        queue[0], cells[seed], head, tail, host = seed, seed, 0, 1, seed
        while head < tail < len(queue):
            for v in graph.neighbours[graph.offsets[queue[head]] : graph.offsets[queue[head] + 1]]:
                if cells[v] < 0 and tail < len(queue):
                    queue[tail], cells[v], tail = v, seed, tail + 1
                elif cells[v] not in (-1, seed) and (host == seed or loads[cells[v]] < loads[host]):
                    host = as_int64(cells[v])
            head += 1
        if 2 * tail > len(queue) or loads[host] + tail > 2 * len(queue):
            host = seed
        loads[host] += tail
        for node in queue[:tail]:
            cells[node] = host


def has_hubs(graph: Adjacency) -> bool:
    return bool(np.diff(graph.offsets).max() > BATCH)


@kernel
def _gather_patches(graph: Adjacency, seeds: Nodes, waiting: Flags, order: Nodes) -> None:
    """Fill each batch by a breadth-first search over the nodes that are in none yet."""
    head = tail = 0
    for seed in seeds:
        if waiting[seed]:
            head, order[tail], waiting[seed] = tail, seed, False
            tail += 1
        while head < tail and tail % BATCH:
            for arc in range(graph.offsets[order[head]], graph.offsets[order[head] + 1]):
                if waiting[graph.neighbours[arc]] and tail % BATCH:
                    order[tail], waiting[graph.neighbours[arc]] = graph.neighbours[arc], False
                    tail += 1
            head += 1


@kernel
def _find_hubs(graph: Adjacency, centres: Nodes, hubs: Ints) -> None:
    """The hub of the hub beside each centre, and then that hub, as one key."""
    for index in range(len(centres)):
        node, key = as_int64(centres[index]), 0
        for shift in (0, 31):
            start, most = node, graph.offsets[node + 1] - graph.offsets[node]
            for arc in range(graph.offsets[start], min(graph.offsets[start + 1], graph.offsets[start] + 64)):
                other = graph.neighbours[arc]
                if graph.offsets[other + 1] - graph.offsets[other] > most:
                    node, most = as_int64(other), graph.offsets[other + 1] - graph.offsets[other]
            key |= node << shift
        hubs[index] = key


def by_radius(graph: Adjacency, centres: Nodes, localities: Localities) -> Nodes:
    """In a small world, the centres by falling radius. The longest walk within a locality is a cheap guess at it."""
    if not has_hubs(graph):
        return centres
    radii, nodes = np.zeros(len(centres), np.int64), len(graph.offsets) - 1
    _walk_within(graph, centres, localities, np.zeros(nodes, np.bool_), np.empty(nodes, np.int32), radii)
    return centres[np.argsort(-radii, kind="stable")]


@kernel
def _walk_within(
    graph: Adjacency, centres: Nodes, localities: Localities, waiting: Flags, queue: Nodes, radii: Ints
) -> None:
    for index in range(len(centres)):
        members = localities.members[localities.starts[index] : localities.starts[index + 1]]
        for member in members:
            waiting[member] = member != centres[index]
        queue[0], head, tail, level_end = centres[index], 0, 1, 0
        while head < tail < len(members):
            if head == level_end:
                radii[index], level_end = radii[index] + 1, tail
            for arc in range(graph.offsets[queue[head]], graph.offsets[queue[head] + 1]):
                if waiting[graph.neighbours[arc]]:
                    queue[tail], waiting[graph.neighbours[arc]] = graph.neighbours[arc], False
                    tail += 1
            head += 1
        for member in members:
            waiting[member] = False
