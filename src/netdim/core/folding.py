"""From pairs of nodes to a simple undirected graph.

Arcs are dealt into buckets of consecutive sources. Within a bucket, an arc's source, target and direction fit
32 bits, so each bucket is sorted in the processor's cache, in the very array that ends up as the neighbours.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes, frozen
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import unsigned
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import balanced_chunks, even_chunks, run_chunks, run_each, thread_count

Pairs = tuple[Nodes, Nodes]

_PAIRS_PER_PIECE = 1 << 18
_MOST_DEALERS = 8
_MOST_SOURCE_BITS = 11


class Folded(NamedTuple):
    """A simple undirected graph, and how many of the given pairs it has no edge of its own for."""

    adjacency: Adjacency
    self_loops: int
    repeated: int
    reciprocal: int


def fold(node_count: int, parts: Sequence[Pairs]) -> Folded:
    """The graph of all pairs (sources[i], targets[i]) of all parts."""
    pieces = [
        (frozen(sources[start:stop], np.int32), frozen(targets[start:stop], np.int32))
        for sources, targets in parts
        for start, stop in even_chunks(len(sources), _PAIRS_PER_PIECE)
    ]
    source_bits = min(_MOST_SOURCE_BITS, 31 - node_count.bit_length())
    arcs, bucket_starts = _deal(pieces, (node_count >> source_bits) + 1, source_bits)
    offsets = np.zeros(node_count + 1, np.int64)
    kept = np.zeros(len(bucket_starts) - 1, np.int64)

    def finish(start: int, stop: int) -> int:
        bounds = bucket_starts[start : stop + 1]
        filled = np.flatnonzero(np.diff(bounds))
        for begin, end in zip(bounds[filled].tolist(), bounds[filled + 1].tolist(), strict=True):
            arcs[begin:end].sort()
        return _unpack(start, stop, arcs, bucket_starts, source_bits, offsets[1:], kept)

    repeated = sum(run_chunks(finish, balanced_chunks(bucket_starts, 2 * _PAIRS_PER_PIECE))) // 2
    np.cumsum(offsets, out=offsets)
    neighbours = arcs
    if offsets[-1] < len(arcs):
        neighbours = np.empty(offsets[-1], np.uint32)
        _close_gaps(arcs, bucket_starts, kept, neighbours)
    self_loops = sum(len(sources) for sources, _ in pieces) - len(arcs) // 2
    reciprocal = (len(arcs) - len(neighbours)) // 2 - repeated
    return Folded(
        Adjacency(frozen(offsets), frozen(neighbours.view(np.int32))), self_loops, repeated, reciprocal
    )


def _deal(pieces: Sequence[Pairs], buckets: int, source_bits: int) -> tuple[Array, Ints]:
    """Sorting follows, so here alone the split of work may depend on the thread count."""
    dealers = range(max(1, min(thread_count(), _MOST_DEALERS, len(pieces))))
    cursors = np.zeros((len(dealers), buckets), np.int64)

    def visit_all(arcs: Array) -> None:
        def visit(dealer: int) -> None:
            for sources, targets in pieces[dealer :: len(dealers)]:
                _visit(sources, targets, source_bits, cursors[dealer], arcs)

        run_each(visit, dealers)

    visit_all(np.empty(0, np.uint32))
    bucket_starts = np.append(0, np.cumsum(cursors.sum(axis=0)))
    cursors[:] = bucket_starts[:-1] + np.cumsum(cursors, axis=0) - cursors
    arcs = np.empty(bucket_starts[-1], np.uint32)
    visit_all(arcs)
    return arcs, bucket_starts


@kernel
def _visit(sources: Nodes, targets: Nodes, source_bits: int, cursors: Ints, arcs: Array) -> None:
    """Put both arcs of each pair in their buckets. Without room for arcs, only count them."""
    for pair in range(len(sources)):
        u, v = np.int64(sources[pair]), np.int64(targets[pair])
        if u == v:
            continue
        for backward in range(2):
            bucket = unsigned(u >> source_bits)
            if len(arcs):
                arcs[unsigned(cursors[bucket])] = (
                    (u << (32 - source_bits)) | (v << 1) | backward
                ) & 0xFFFFFFFF
            cursors[bucket] += 1
            u, v = v, u


@kernel
def _unpack(
    start: int, stop: int, arcs: Array, bucket_starts: Ints, source_bits: int, degrees: Ints, kept: Ints
) -> int:
    """Leave each distinct arc's target at the front of its bucket. Returns the number of exact repeats."""
    repeats = 0
    for bucket in range(start, stop):
        cursor, previous = bucket_starts[bucket], np.int64(-1)
        for place in range(bucket_starts[bucket], bucket_starts[bucket + 1]):
            arc = np.int64(arcs[unsigned(place)])
            if arc >> 1 != previous >> 1:
                arcs[unsigned(cursor)] = (arc >> 1) & (0x7FFFFFFF >> source_bits)
                degrees[unsigned((bucket << source_bits) + (arc >> (32 - source_bits)))] += 1
                cursor += 1
            repeats += arc == previous
            previous = arc
        kept[bucket] = cursor - bucket_starts[bucket]
    return repeats


@kernel
def _close_gaps(arcs: Array, bucket_starts: Ints, kept: Ints, neighbours: Array) -> None:
    cursor = 0
    for bucket in range(len(kept)):
        for place in range(kept[bucket]):
            neighbours[cursor + place] = arcs[bucket_starts[bucket] + place]
        cursor += kept[bucket]
