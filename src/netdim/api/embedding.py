"""Vectors for nodes. docs/embedding.md gives the methods."""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from netdim.api.graphs import graph_with_nodes
from netdim.api.running import running
from netdim.arrays import Seed
from netdim.embedding.corpus import Corpus, LengthRule
from netdim.embedding.elastic import Terrain
from netdim.embedding.recipe import Method, Recipe, learn
from netdim.randomness import generator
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
    alpha: float | None = None,
    length_rule: LengthRule | None = None,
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
    walks = {
        "p": p,
        "q": q,
        "num_walks": num_walks,
        "walk_length": walk_length,
        "alpha": alpha,
        "length_rule": length_rule,
    }
    recipe = Recipe.of(
        method, dimensions, **walks, window_size=window_size, negatives=negatives, epochs=epochs
    )
    source = generator(rng)
    with running(threads, progress):
        return learn(Terrain(graph_with_nodes(graph), recipe.alpha), recipe, source)


def random_walks(
    graph: Any,
    method: Method = "node2vec",
    *,
    p: float = 1.0,
    q: float = 1.0,
    num_walks: int = 10,
    walk_length: int = 80,
    alpha: float | None = None,
    length_rule: LengthRule | None = None,
    rng: Seed = None,
) -> Iterator[list[Hashable]]:
    """The walks that `embed` learns from with the same settings and seed, as lists of ids, made as they are asked for.

    >>> next(random_walks([("a", "b")], walk_length=3, rng=0)) in (["a", "b", "a"], ["b", "a", "b"])
    True
    """
    recipe = Recipe.of(
        method,
        1,
        p=p,
        q=q,
        num_walks=num_walks,
        walk_length=walk_length,
        alpha=alpha,
        length_rule=length_rule,
    )
    graph = graph_with_nodes(graph)
    corpus = Corpus(Terrain(graph, recipe.alpha), recipe.walks(), generator(rng))
    return (
        walk.tolist()
        for batch in corpus.batches(1 << 16)
        for walk in np.split(
            graph.ids[corpus.walk(batch)], np.cumsum(corpus.walker.lengths[batch.starts[:-1]])
        )
    )
