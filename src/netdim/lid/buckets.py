"""Nodes in buckets by their links into a community, arranged so that the best one is found without scanning them all.

Nodes are numbered by degree, so that the lowest number in a bucket is the best. A bucket is a bit set with two levels
of summary above it. It has room only for the nodes of high enough degree, so all buckets take one bit for each arc.

A node's bit is not cleared when it leaves a bucket. It is dropped when it comes to the front.
"""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes
from netdim.kernels.bits import lowest_bit, unsigned, unsigned32
from netdim.kernels.jit import inlined

EMPTY = 2**31 - 1


class Buckets(NamedTuple):
    bases: Ints
    """Node x of bucket a is bit `bases[a] + x`."""
    last_words: Ints
    words: Ints
    summary: Ints
    """A bit for each word that is not zero."""
    outline: Ints
    """The same for the summary."""
    fronts: Nodes
    """The lowest node of each bucket, or EMPTY. Bucket 0 is a sink that is never read."""
    in_use: Nodes
    """The buckets that are not empty. One that empties and fills again while they are gone through is there twice."""


def new_buckets(first_nodes: Array, last_nodes: Array) -> Buckets:
    """Each bucket has room for its own range of nodes."""
    last_words = np.cumsum((last_nodes >> 6) - (first_nodes >> 6) + 1) - 1
    fronts = np.full(len(last_words), EMPTY, np.int32)
    fronts[0] = -1
    words, summary, outline = (np.zeros((last_words[-1] + 1 >> shift) + 1, np.int64) for shift in (0, 6, 12))
    bases = last_words - (last_nodes >> 6) << 6
    return Buckets(bases, last_words, words, summary, outline, fronts, np.empty(2 * len(fronts), np.int32))


@inlined
def insert(buckets: Buckets, used: int, bucket: int, node: int) -> int:
    """Returns the new number of buckets in use."""
    bit = buckets.bases[unsigned(bucket)] + node
    buckets.words[unsigned(bit >> 6)] |= 1 << (bit & 63)
    buckets.summary[unsigned(bit >> 12)] |= 1 << ((bit >> 6) & 63)
    buckets.outline[unsigned(bit >> 18)] |= 1 << ((bit >> 12) & 63)
    front = buckets.fronts[unsigned(bucket)]
    buckets.fronts[unsigned(bucket)] = min(front, node)
    buckets.in_use[unsigned(used)] = bucket
    return used + (front == EMPTY)  # type: ignore[no-any-return]


@inlined
def _word_after(buckets: Buckets, bucket: int, emptied: int) -> int:
    """Takes a word that has lost its last bit out of the summaries. Returns the bucket's next one, or −1."""
    last, group = buckets.last_words[unsigned(bucket)], emptied >> 6
    buckets.summary[unsigned(group)] &= ~(1 << (emptied & 63))
    if not buckets.summary[unsigned(group)]:
        buckets.outline[unsigned(group >> 6)] &= ~(1 << (group & 63))
    marks = buckets.summary[unsigned(group)] & (-1 << (emptied & 63))
    if not marks:
        block = group >> 6
        groups = buckets.outline[unsigned(block)] & (-2 << (group & 63))
        while not groups and block < last >> 12:
            block += 1
            groups = buckets.outline[unsigned(block)]
        if not groups:
            return -1
        group = (block << 6) + lowest_bit(groups)
        marks = buckets.summary[unsigned(group)]
    found = (group << 6) + lowest_bit(marks)
    return found if found <= last else -1


@inlined
def true_front(buckets: Buckets, bucket: int, bucket_of: Nodes) -> int:
    """The lowest node that still belongs in the bucket, or EMPTY."""
    node, base = buckets.fronts[unsigned(bucket)], buckets.bases[unsigned(bucket)]
    while node != EMPTY and bucket_of[unsigned32(node)] != bucket:
        word = (base + node) >> 6
        buckets.words[unsigned(word)] &= buckets.words[unsigned(word)] - 1
        if not buckets.words[unsigned(word)]:
            word = _word_after(buckets, bucket, word)
        node = EMPTY if word < 0 else (word << 6) + lowest_bit(buckets.words[unsigned(word)]) - base
    buckets.fronts[unsigned(bucket)] = node
    return node  # type: ignore[no-any-return]


@inlined
def clear(buckets: Buckets, used: int) -> None:
    for index in range(used):
        bucket = buckets.in_use[index]
        word = (buckets.bases[bucket] + buckets.fronts[bucket]) >> 6
        while word >= 0:
            buckets.words[unsigned(word)] = 0
            word = _word_after(buckets, bucket, word)
        buckets.fronts[bucket] = EMPTY
