"""Vectors for nodes. docs/embedding.md gives the methods."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from netdim.base.arrays import Seed
from netdim.base.errors import require, setting
from netdim.core.vectors import Embedding, match_vectors
from netdim.embedding.extending import extend
from netdim.embedding.features import without_labels
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.methods import METHODS, WALK_METHODS
from netdim.embedding.recipe import Recipe, given_settings, learn
from netdim.embedding.selection import CLASSIFYING_METHODS, SIZES, learn_for_labels
from netdim.embedding.sizing import FIRST_SIZE, learn_at_best_size
from netdim.embedding.walks.corpus import Corpus
from netdim.evaluation.api import as_labels
from netdim.io.api import as_embedding, graph_with_nodes
from netdim.io.nodes.features import as_features
from netdim.kernels.randomness import generator
from netdim.kernels.running import running

_TOKENS_PER_BATCH = 1 << 16


@METHODS.documenting
def embed(
    graph: Any,
    method: str | None = None,
    dimensions: int | Literal["auto"] = "auto",
    *,
    features: Any = None,
    labels: Any = None,
    start: Any = None,
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
    **settings: Any,
) -> Embedding:
    """A vector for every node, in node order. The same `rng` gives the same vectors at any thread count.

    Args:
        graph: Anything that `as_graph` takes.
        method: One of the methods below. By default, the first that has all the settings given; with `features`
            it is "smooth", and with `labels` the more accurate of "smooth" and "geometric".
        dimensions: Numbers in a vector. "auto" doubles them until that gains nothing, and keeps a `size_curve`.
            For "smooth" with no labels it is 128.
        features: Numbers that describe the nodes: a file, a frame with a column of ids, a mapping from ids, or an
            array or sparse matrix in node order.
        labels: Choose what is left open of method and size by the accuracy on these, which no vector learns from:
            a file, a mapping from ids, or a list in node order.
        start: Earlier vectors, as `evaluate` takes them. Their nodes keep them, and new nodes are placed among them.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.
        **settings: The method's own, as below.

    >>> embed("example:karate", "lid-rwpq", dimensions=8, rng=0).vectors.shape
    (34, 8)
    """
    source = generator(rng)
    require(
        start is None or labels is None,
        f"{setting('start')} fixes the method and the size, so {setting('labels')} has nothing to choose",
    )
    recipes = recipes_for(method, dimensions, features is not None, labels is not None, settings)
    with running(threads, progress):
        network = _with_lid(graph, recipes[0])
        graph, notes = network.graph, [*network.notes]
        known = None if labels is None else as_labels(labels, graph, notes)
        if features is not None:
            matrix = without_labels(as_features(features, graph, notes), known, notes)
            network = GraphWithLid(graph, features=matrix)
        if start is not None:
            old = as_embedding(start, graph)
            recipe = _continuing(
                old, recipes[0], bool(method or given_settings(settings) or features is not None), dimensions
            )
            embedding = extend(network, match_vectors(graph, old), recipe, source)
        elif known is not None:
            sizes = SIZES if dimensions == "auto" else (dimensions,)
            embedding = learn_for_labels(network, recipes, sizes, known, source)
        else:
            embedding = (learn_at_best_size if dimensions == "auto" else learn)(network, recipes[0], source)
    return replace(embedding, notes=(*embedding.notes, *notes)) if notes else embedding


def recipes_for(
    method: str | None, dimensions: Any, has_features: bool, has_labels: bool, settings: dict[str, Any]
) -> list[Recipe]:
    """The checked candidates, of which only labels leave more than one."""
    methods: tuple[str | None, ...] = (method,)
    if method is None and not given_settings(settings) and (has_features or has_labels):
        methods = ("smooth",) if has_features else CLASSIFYING_METHODS
    recipes = [
        Recipe.of(name, FIRST_SIZE if dimensions == "auto" else dimensions, **settings) for name in methods
    ]
    require(
        not has_features or recipes[0].options.takes_features,
        f"{setting('features')} needs {setting('method', 'smooth')}, not {recipes[0].method}",
    )
    return recipes


def _continuing(old: Embedding, asked: Recipe, is_chosen: bool, dimensions: int | str) -> Recipe:
    """Files do not say how their vectors were made, but only the geometric method's have radii."""
    require(
        dimensions in ("auto", old.dimensions),
        f"the vectors of {setting('start')} have {old.dimensions} dimensions, not {dimensions}",
    )
    if not is_chosen:
        made = old.settings.get("method", "smooth")
        return Recipe.of(made if old.radii is None else "geometric", old.dimensions)
    require(
        (asked.method == "geometric") == (old.radii is not None),
        f"the vectors of {setting('start')} have {'no ' * (old.radii is None)}radii, so the {asked.method} method "
        "cannot go on from them. Leave out the method, its settings and any features",
    )
    return replace(asked, dimensions=old.dimensions)


@WALK_METHODS.documenting
def random_walks(
    graph: Any, method: str = "node2vec", *, rng: Seed = None, **settings: Any
) -> Iterator[list[Hashable]]:
    """The walks that `embed` learns from with the same settings and seed, as lists of ids, made as they are asked for.

    Args:
        graph: Anything that `as_graph` takes.
        method: One of the methods below.
        rng: A seed or a NumPy generator.
        **settings: The method's own, as below. Those of training change nothing here.

    >>> next(random_walks([("a", "b")], walk_length=3, rng=0)) in (["a", "b", "a"], ["b", "a", "b"])
    True
    """
    recipe = Recipe.of(method, 1, **settings)
    require(recipe.method in WALK_METHODS, f"the {recipe.method} method has no walks")
    network = _with_lid(graph, recipe)
    corpus = Corpus(network, recipe.options, generator(rng))
    return (
        walk.tolist()
        for batch in corpus.batches(_TOKENS_PER_BATCH)
        for walk in np.split(
            network.graph.ids[corpus.walk(batch)], np.cumsum(corpus.walker.lengths[batch.starts[:-1]])
        )
    )


def _with_lid(graph: Any, recipe: Recipe) -> GraphWithLid:
    """The command line passes one `GraphWithLid` to both functions, so that they share its search."""
    return graph if isinstance(graph, GraphWithLid) else GraphWithLid(graph_with_nodes(graph), recipe.alpha)
