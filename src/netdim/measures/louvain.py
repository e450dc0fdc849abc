"""Groups of high modularity, by the Louvain method of Blondel et al."""

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints
from netdim.core.adjacency import Adjacency
from netdim.kernels.jit import kernel

_LEAST_RISE = 1e-9  # A move must gain more than rounding does, or a node could swing for ever.


def louvain_groups(graph: Adjacency, resolution: float, rng: np.random.Generator) -> Ints:
    """A number for each node's group. The higher the resolution, the smaller the groups."""
    volumes = np.diff(graph.offsets).astype(np.float64)
    offsets, neighbours = graph.offsets.copy(), graph.neighbours.astype(np.int64)
    weights, groups = np.ones(len(neighbours)), np.arange(len(volumes))
    price = resolution / max(len(neighbours), 1)
    while True:
        count = len(volumes)
        joined, queue, is_queued = np.arange(count), rng.permutation(count), np.ones(count, np.bool_)
        scratch = np.zeros(count), np.empty(count, np.int64)
        _move(
            offsets, neighbours, weights, volumes, price, joined, volumes.copy(), queue, is_queued, *scratch
        )
        kept, joined = np.unique(joined, return_inverse=True)
        if len(kept) == count:
            return groups
        groups, volumes = joined[groups], np.bincount(joined, volumes).astype(np.float64)
        offsets, neighbours, weights = _between(joined, len(kept), offsets, neighbours, weights)


def _between(
    groups: Ints, count: int, offsets: Ints, neighbours: Ints, weights: Floats
) -> tuple[Ints, Ints, Floats]:
    """The weighted graph of the groups, without loops."""
    sources, targets = np.repeat(groups, np.diff(offsets)), groups[neighbours]
    apart = sources != targets
    keys, arcs = np.unique((sources * count + targets)[apart], return_inverse=True)
    summed = np.bincount(arcs, weights[apart]).astype(np.float64)
    return np.searchsorted(keys, count * np.arange(count + 1)), keys % count, summed


@kernel
def _move(
    offsets: Ints,
    neighbours: Ints,
    weights: Floats,
    volumes: Floats,
    price: float,
    groups: Ints,
    group_volumes: Floats,
    queue: Ints,
    is_queued: Flags,
    links: Floats,
    linked: Ints,
) -> None:
    """Each node joins its best group. If it moves, its neighbours outside that group queue again, in a ring."""
    head, tail = 0, len(queue)
    while head < tail:
        u = queue[head % len(queue)]
        head, is_queued[u], count = head + 1, False, 0
        for arc in range(offsets[u], offsets[u + 1]):
            group = groups[neighbours[arc]]
            if not links[group]:
                linked[count], count = group, count + 1
            links[group] += weights[arc]
        best = groups[u]
        group_volumes[best] -= volumes[u]
        most = links[best] - price * volumes[u] * group_volumes[best]
        for place in range(count):
            group = linked[place]
            worth = links[group] - price * volumes[u] * group_volumes[group]
            links[group] = 0
            if worth > most + _LEAST_RISE:
                best, most = group, worth
        group_volumes[best] += volumes[u]
        if best != groups[u]:
            groups[u] = best
            for arc in range(offsets[u], offsets[u + 1]):
                v = neighbours[arc]
                if groups[v] != best and not is_queued[v]:
                    queue[tail % len(queue)], is_queued[v], tail = v, True, tail + 1
