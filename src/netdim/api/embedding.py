"""Vectors for nodes. docs/embedding.md gives the methods."""

from collections.abc import Hashable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from netdim.api.graphs import graph_with_nodes
from netdim.api.running import running
from netdim.arrays import Seed
from netdim.embedding.corpus import Corpus, LengthRule, Method, WalkSettings
from netdim.embedding.skipgram import TrainingSettings, train
from netdim.errors import InputError
from netdim.randomness import generator
from netdim.results import counted
from netdim.vectors import Embedding


def embed(
    graph: Any,
    method: Method = "node2vec",
    dimensions: int = 64,
    *,
    p: float = 1.0,
    q: float = 1.0,
    num_walks: int = 10,
    walk_length: int = 80,
    window_size: int = 5,
    negatives: int = 5,
    epochs: int | None = None,
    alpha: float = 1.0,
    length_rule: LengthRule = "budget",
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
) -> Embedding:
    """A vector for every node, in node order. The same `rng` gives the same vectors at any thread count.

    A small `p` favours stepping back, and a small `q` moving away. "lid-rw" gives nodes of high NC-LID more and
    shorter walks, and "lid-rwpq" also raises p and q on leaving a community; `alpha` is NC-LID's. `epochs` defaults
    to five on a small graph, falling to one on a large one.

    >>> embed("example:karate", "lid-rwpq", dimensions=8, rng=0).vectors.shape
    (34, 8)
    """
    walks = WalkSettings(method, p, q, num_walks, walk_length, alpha, length_rule)
    training, source = TrainingSettings(dimensions, window_size, negatives, epochs), generator(rng)
    with running(threads, progress):
        graph = graph_with_nodes(graph)
        if not graph.edge_count:
            raise InputError("the graph has no edges, so there is nothing to learn from")
        training.check_memory(graph.node_count)
        corpus = Corpus(graph, walks, source)
        vectors = train(corpus, training, source)
    notes = []
    if stranded := int(corpus.stranded.sum()):
        cause = "isolated" if graph.weights is None else "isolated, or with only edges of weight 0"
        first = graph.ids[corpus.stranded][:3].tolist()
        notes.append(
            f"Random vectors, which mean nothing: {counted(stranded, 'node')} ({cause}), such as {repr(first)[1:-1]}."
        )
    settings = asdict(walks) | asdict(training) | {"epochs": training.epochs_for(corpus)}
    return Embedding(graph.ids, vectors, settings=settings, tokens=corpus.tokens, notes=tuple(notes))


def random_walks(
    graph: Any,
    method: Method = "node2vec",
    *,
    p: float = 1.0,
    q: float = 1.0,
    num_walks: int = 10,
    walk_length: int = 80,
    alpha: float = 1.0,
    length_rule: LengthRule = "budget",
    rng: Seed = None,
) -> Iterator[list[Hashable]]:
    """The walks that `embed` learns from with the same settings and seed, as lists of ids, made as they are asked for.

    >>> next(random_walks([("a", "b")], walk_length=3, rng=0)) in (["a", "b", "a"], ["b", "a", "b"])
    True
    """
    settings = WalkSettings(method, p, q, num_walks, walk_length, alpha, length_rule)
    graph = graph_with_nodes(graph)
    corpus = Corpus(graph, settings, generator(rng))
    return (
        walk.tolist()
        for batch in corpus.batches(1 << 16)
        for walk in np.split(
            graph.ids[corpus.walk(batch)], np.cumsum(corpus.walker.lengths[batch.starts[:-1]])
        )
    )
