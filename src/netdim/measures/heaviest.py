"""Each node's heaviest ties, with or without balancing the weights first."""

import numpy as np

from netdim.base.arrays import Floats, Nodes, frozen
from netdim.core.adjacency import Adjacency, node_chunks
from netdim.core.folding import fold
from netdim.kernels.bits import unsigned
from netdim.kernels.jit import kernel, summing_kernel
from netdim.kernels.parallel import run_chunks
from netdim.kernels.randomness import stream, uniform

_BALANCING_STEPS = (
    12  # A sparse graph may have no exact balance, and the order of ties settles long before one.
)
_TIE_BREAK = 1e-9


def balancing_scales(graph: Adjacency, weights: Floats) -> Floats:
    """Sinkhorn's: with each weight multiplied by the scales of its ends, all nodes have about one strength."""
    scales, sums = np.ones(len(graph.offsets) - 1), np.empty(len(graph.offsets) - 1)
    for _ in range(_BALANCING_STEPS):
        run_chunks(_scaled_sums, node_chunks(graph), graph, frozen(weights), scales, sums)
        scales = np.sqrt(scales) / np.sqrt(np.where(sums > 0, sums, 1))
    return scales


def heaviest_partners(graph: Adjacency, weights: Floats, scales: Floats, count: int, seed: int) -> Nodes:
    """For each node, the `count` neighbours v of largest weight × scales[v], in falling order, and −1 past its last."""
    partners = np.full((len(scales), count), -1, np.int32)
    arguments = graph, frozen(weights), frozen(scales), seed, partners
    run_chunks(_choose, node_chunks(graph), *arguments, scratch=lambda: np.empty(count))
    return partners


def joined_to(partners: Nodes) -> Adjacency:
    """The graph that joins each node to those in its row."""
    return fold(
        len(partners), [(np.nonzero(partners >= 0)[0].astype(np.int32), partners[partners >= 0])]
    ).adjacency


@summing_kernel
def _scaled_sums(
    start: int, stop: int, graph: Adjacency, weights: Floats, scales: Floats, sums: Floats
) -> None:
    for u in range(start, stop):
        total = 0.0
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            total += weights[unsigned(arc)] * scales[unsigned(graph.neighbours[unsigned(arc)])]
        sums[u] = total


@kernel
def _choose(
    start: int,
    stop: int,
    graph: Adjacency,
    weights: Floats,
    scales: Floats,
    seed: int,
    partners: Nodes,
    keys: Floats,
) -> None:
    """Equal ties are chosen at random, or the earliest nodes would become hubs."""
    last = len(keys) - 1
    for u in range(start, stop):
        state = stream(seed, u)
        for place in range(len(keys)):
            keys[place] = -np.inf
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            v = graph.neighbours[arc]
            state, luck = uniform(state)
            key = weights[arc] * scales[unsigned(v)] * (1 + _TIE_BREAK * luck)
            if key > keys[last]:
                place = last
                while place and keys[place - 1] < key:
                    keys[place], partners[u, place] = keys[place - 1], partners[u, place - 1]
                    place -= 1
                keys[place], partners[u, place] = key, v
