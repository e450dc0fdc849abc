"""Searching and selecting by order, inside kernels."""

from netdim.base.arrays import Array, Floats, Nodes
from netdim.kernels.bits import as_int64, unsigned
from netdim.kernels.jit import inlined


@inlined
def last_at_most(rising: Array, limit: float, first: int, stop: int) -> int:
    """The last place before `stop` whose value is at most `limit`, or else `first`, whose value is never read.

    A binary search without branches, which random queries would mispredict.
    """
    count = stop - first
    while count > 1:
        half = count >> 1
        first += half * as_int64(rising[unsigned(first + half)] <= limit)
        count -= half
    return first


@inlined
def partition(positions: Floats, nodes: Nodes, axis: int, low: int, high: int, middle: int) -> None:
    """Hoare's selection among rows `low` to `high`, which `nodes` follow: on `axis`, `middle` gets its sorted value.

    No row before it is then larger, and none after it smaller.
    """
    while low < high:
        pivot, left, right = positions[middle, axis], low, high
        while left <= right:
            while positions[left, axis] < pivot:
                left += 1
            while positions[right, axis] > pivot:
                right -= 1
            if left <= right:
                nodes[left], nodes[right] = nodes[right], nodes[left]
                for each in range(positions.shape[1]):
                    kept = positions[left, each]
                    positions[left, each], positions[right, each] = positions[right, each], kept
                left, right = left + 1, right - 1
        low, high = left if right < middle else low, right if middle < left else high
