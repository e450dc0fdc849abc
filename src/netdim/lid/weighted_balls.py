"""Balls by weighted distance, in which an edge of weight w has length 1/w."""

import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints, Nodes, frozen
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.kernels.jit import inlined, kernel
from netdim.measures.balls import UNREACHED, Localities
from netdim.measures.neighbours import prepare
from netdim.measures.pairs import pair_distances

_TIE = 1 + 1e-12  # Sums of the same lengths in another order differ in their last digits.


class Dijkstra(NamedTuple):
    """Work space: a binary heap of nodes, with each one's place in it."""

    distances: Floats
    heap: Nodes
    places: Nodes
    touched: Nodes
    wanted: Flags


def new_dijkstra(nodes: int) -> Dijkstra:
    heap, places, touched = np.zeros((3, nodes), np.int32)
    return Dijkstra(np.full(nodes, np.inf), heap, places, touched, np.zeros(nodes, np.bool_))


def arc_weights(graph: Graph) -> Floats | None:
    """In a graph of points, those that make each edge as long as it is."""
    if graph.cloud is None:
        return graph.weights
    points, rows = prepare(graph.cloud.coordinates), graph.cloud.rows
    ends = np.array([np.repeat(rows, graph.degrees), rows[graph.adjacency.neighbours]])
    with np.errstate(divide="ignore"):
        return frozen(1 / np.ldexp(pair_distances(points.exact, None, ends), points.exponent))


def covering_weighted_balls(
    graph: Adjacency, weights: Floats, centres: Nodes, localities: Localities, space: Dijkstra
) -> tuple[Floats, Ints]:
    """The radius and size of the smallest ball that holds each locality. The radius is `UNREACHED` if none does."""
    radii, sizes = np.zeros(len(centres)), np.zeros(len(centres), np.int64)
    _cover(graph, weights, frozen(centres, np.int32), localities, space, radii, sizes)
    return radii, sizes


@kernel
def _cover(
    graph: Adjacency,
    weights: Floats,
    centres: Nodes,
    localities: Localities,
    space: Dijkstra,
    radii: Floats,
    sizes: Ints,
) -> None:
    for index in range(len(centres)):
        members = localities.members[localities.starts[index] : localities.starts[index + 1]]
        for member in members:
            space.wanted[member] = True
        space.distances[centres[index]] = 0
        space.heap[0] = space.touched[0] = centres[index]
        missing, queued, touched = len(members), 1, 1
        while queued and (missing or space.distances[space.heap[0]] <= radii[index] * _TIE):
            node = space.heap[0]
            queued -= 1
            _sink(space, space.heap[queued], queued)
            sizes[index] += 1
            if space.wanted[node]:
                missing, radii[index] = missing - 1, space.distances[node]
            for arc in range(graph.offsets[node], graph.offsets[node + 1]):
                other, distance = graph.neighbours[arc], space.distances[node] + 1 / abs(weights[arc])
                if distance < space.distances[other]:
                    if space.distances[other] == math.inf:
                        space.touched[touched], space.places[other] = other, queued
                        touched, queued = touched + 1, queued + 1
                    space.distances[other] = distance
                    _rise(space, other)
        if missing:
            radii[index] = UNREACHED
        for member in members:
            space.wanted[member] = False
        for place in range(touched):
            space.distances[space.touched[place]] = math.inf


@inlined
def _rise(space: Dijkstra, node: int) -> None:
    place = np.int64(space.places[node])
    while place and space.distances[space.heap[(place - 1) >> 1]] > space.distances[node]:
        parent = space.heap[(place - 1) >> 1]
        space.heap[place], space.places[parent] = parent, place
        place = (place - 1) >> 1
    space.heap[place], space.places[node] = node, place


@inlined
def _sink(space: Dijkstra, node: int, queued: int) -> None:
    """Put `node` at the root, and let it down to its place."""
    place = 0
    while 2 * place + 1 < queued:
        child = 2 * place + 1
        child += (
            child + 1 < queued and space.distances[space.heap[child + 1]] < space.distances[space.heap[child]]
        )
        if space.distances[space.heap[child]] >= space.distances[node]:
            break
        space.heap[place], space.places[space.heap[child]] = space.heap[child], place
        place = child
    space.heap[place], space.places[node] = node, place
