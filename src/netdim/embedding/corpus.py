"""Which walks a method takes, and in what order. Walks are made again whenever they are needed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Literal, NamedTuple

import numpy as np

from netdim.adjacency import Adjacency, arc_index
from netdim.arrays import Array, Flags, Floats, Ints, Nodes, frozen
from netdim.bits import wide
from netdim.embedding.walks import BACKWARD_INSIDE, FORWARD_INSIDE, Walker, accumulate_weights, write_walks
from netdim.errors import require
from netdim.graph import Graph
from netdim.jit import kernel
from netdim.lid.balls import BATCH, Localities
from netdim.lid.communities import Communities, Scratch
from netdim.lid.graph_based import nc_lid
from netdim.parallel import balanced_chunks, even_chunks, run_chunks
from netdim.randomness import kernel_seed

Method = Literal["node2vec", "lid-rw", "lid-rwpq"]
LengthRule = Literal["budget", "authors"]

MAX_COUNT = 1_000_000


def check_count(name: str, value: int, least: int = 1, most: int = MAX_COUNT) -> None:
    require(
        isinstance(value, Integral) and least <= value <= most,
        f"{name} must be a whole number from {least} to {most:,}, not {value!r}",
    )


@dataclass(frozen=True)
class WalkSettings:
    method: Method = "node2vec"
    p: float = 1.0
    q: float = 1.0
    num_walks: int = 10
    walk_length: int = 80
    alpha: float = 1.0
    length_rule: LengthRule = "budget"

    def __post_init__(self) -> None:
        require(
            self.method in ("node2vec", "lid-rw", "lid-rwpq"),
            f"the method must be node2vec, lid-rw or lid-rwpq, not {self.method!r}",
        )
        require(
            self.length_rule in ("budget", "authors"),
            f"the length rule must be budget or authors, not {self.length_rule!r}",
        )
        require(
            1e-12 <= self.p <= 1e12 and 1e-12 <= self.q <= 1e12,
            f"p and q must be from 1e-12 to 1e12, not {self.p} and {self.q}",
        )
        check_count("the number of walks", self.num_walks)
        check_count("the walk length", self.walk_length, least=2)
        elastic = self.alpha != 1 or self.length_rule != "budget"
        require(
            self.method != "node2vec" or not elastic,
            "--alpha and --length-rule need --method lid-rw or lid-rwpq",
        )


class Batch(NamedTuple):
    starts: Nodes
    first_index: int
    tokens: int


class Corpus:
    """The walks come in `num_walks` passes. Each has its share of every node's walks, in random order."""

    def __init__(self, graph: Graph, settings: WalkSettings, rng: np.random.Generator) -> None:
        weights, scales, cumulative = _weight_tables(graph)
        self.stranded: Flags = (graph.degrees if graph.weights is None else scales) == 0
        """Nodes that no walk can leave or reach."""
        lid = (
            np.zeros(graph.node_count)
            if settings.method == "node2vec"
            else nc_lid(graph, settings.alpha, "hops").lid
        )
        divisors = 1 + lid if settings.length_rule == "budget" else np.where(lid > 0, lid, 1)
        self.counts: Ints = np.floor((1 + lid) * settings.num_walks).astype(np.int64)
        lengths = np.where(self.stranded, 1, np.clip(np.floor(settings.walk_length / divisors), 2, MAX_COUNT))
        elastic = settings.method == "lid-rwpq"
        self.walker = Walker(
            graph.adjacency,
            weights,
            scales,
            cumulative,
            float(settings.p),
            float(settings.q),
            frozen(lid if elastic else [], np.float64),
            _arcs_inside_communities(graph, lid, settings.alpha) if elastic else np.empty(0, np.uint8),
            lengths.astype(np.int64),
            kernel_seed(rng),
        )
        self.tokens = int((self.counts * self.walker.lengths).sum())
        self.passes = settings.num_walks

    def batches(self, tokens: int, passes: int | None = None) -> Iterator[Batch]:
        """Runs of consecutive walks, of about `tokens` each."""
        nodes, first_index = np.arange(len(self.counts), dtype=np.int32), 0
        for number in range(self.passes if passes is None else min(passes, self.passes)):
            shares = (number + 1) * self.counts // self.passes - number * self.counts // self.passes
            starts = np.random.default_rng([self.walker.seed, number]).permutation(np.repeat(nodes, shares))
            ends = np.append(0, np.cumsum(self.walker.lengths[starts]))
            for begin, end in balanced_chunks(ends, math.ceil(ends[-1] / math.ceil(ends[-1] / tokens))):
                yield Batch(starts[begin:end], first_index + begin, int(ends[end] - ends[begin]))
            first_index += len(starts)

    def walk(self, batch: Batch) -> Nodes:
        tokens = np.empty(batch.tokens, np.int32)
        write_walks(self.walker, batch.starts, batch.first_index, tokens)
        return tokens


def _weight_tables(graph: Graph) -> tuple[Floats, Floats, Floats]:
    if graph.weights is None:
        return frozen([], np.float64), np.empty(0), np.empty(0)
    graph.check_weights("walks")
    scales, cumulative = np.empty(graph.node_count), np.empty(len(graph.weights))
    accumulate_weights(graph.adjacency, graph.weights, scales, cumulative)
    return graph.weights, scales, cumulative


def _arcs_inside_communities(graph: Graph, lid: Floats, alpha: float) -> Array:
    """Only the communities of nodes whose LID is above 0 change any step."""
    communities, seeds = Communities(graph, alpha), np.flatnonzero(lid).astype(np.int32)
    # Each arc is written by its source in one row and by its target in the other, so threads never meet.
    insides = np.zeros((2, len(graph.adjacency.neighbours)), np.uint8)

    def mark(start: int, stop: int, scratch: tuple[Scratch, Flags]) -> None:
        _mark_arcs(
            graph.adjacency,
            seeds[start:stop],
            communities.find(seeds[start:stop], scratch[0]),
            insides,
            scratch[1],
        )

    run_chunks(
        mark,
        even_chunks(len(seeds), BATCH),
        scratch=lambda: (communities.scratch(), np.zeros(len(lid), np.bool_)),
        label="Marking communities",
    )
    return np.asarray(insides[0] * FORWARD_INSIDE | insides[1] * BACKWARD_INSIDE)


@kernel
def _mark_arcs(graph: Adjacency, seeds: Nodes, found: Localities, insides: Array, is_member: Flags) -> None:
    for index in range(len(seeds)):
        seed, members = wide(seeds[index]), found.members[found.starts[index] : found.starts[index + 1]]
        for member in members:
            is_member[member] = True
        for arc in range(graph.offsets[seed], graph.offsets[seed + 1]):
            if is_member[graph.neighbours[arc]]:
                insides[0, arc] = insides[1, arc_index(graph, wide(graph.neighbours[arc]), seed)] = 1
        for member in members:
            is_member[member] = False
