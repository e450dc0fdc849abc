"""Which walks a method takes, and in what order. Walks are made again whenever they are needed."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints, Nodes, frozen
from netdim.base.errors import MAX_COUNT
from netdim.core.graph import Graph
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.walks.sampler import Walker, accumulate_weights, write_walks
from netdim.embedding.walks.settings import ElasticBiasSettings, ElasticSettings, WalkSettings
from netdim.kernels.parallel import balanced_chunks
from netdim.kernels.randomness import kernel_seed


class Batch(NamedTuple):
    starts: Nodes
    first_index: int
    tokens: int


class Corpus:
    """The walks come in `num_walks` passes. Each has its share of every node's walks, in random order."""

    def __init__(self, network: GraphWithLid, settings: WalkSettings, rng: np.random.Generator) -> None:
        graph = network.graph
        weights, scales, cumulative = _weight_tables(graph)
        self.stranded: Flags = graph.degrees == 0
        """Nodes that no walk can leave or reach."""
        lid, divisors = np.zeros(graph.node_count), np.ones(graph.node_count)
        if isinstance(settings, ElasticSettings):
            lid = network.lid
            divisors = np.where(lid > 0, lid, 1) if settings.length_rule == "authors" else 1 + lid
        self.counts: Ints = np.floor((1 + lid) * settings.num_walks).astype(np.int64)
        lengths = np.where(self.stranded, 1, np.clip(np.floor(settings.walk_length / divisors), 2, MAX_COUNT))
        elastic = isinstance(settings, ElasticBiasSettings)
        self.walker = Walker(
            graph.adjacency,
            weights,
            scales,
            cumulative,
            float(settings.p),
            float(settings.q),
            frozen(lid if elastic else [], np.float64),
            network.arcs_inside if elastic else np.empty(0, np.uint8),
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
    scales, cumulative = np.empty(graph.node_count), np.empty(len(graph.weights))
    accumulate_weights(graph.adjacency, graph.weights, scales, cumulative)
    return graph.weights, scales, cumulative
