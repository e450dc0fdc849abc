"""Which method and settings suit a graph. docs/comparing.md gives the method."""

import inspect
import itertools
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, TypeVar, get_args

import numpy as np

from netdim.base.arrays import Seed
from netdim.base.errors import InputError, check_count, require, setting
from netdim.base.output import Destination
from netdim.core.graph import Graph
from netdim.core.vectors import match_vectors
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.learnt import Learnt, random_like
from netdim.embedding.methods import METHODS
from netdim.embedding.recipe import Recipe, given_settings
from netdim.embedding.settings import EmbeddingSettings
from netdim.evaluation.api import as_labels
from netdim.evaluation.holdout import HoldoutRule, check_rule
from netdim.io.api import as_embedding, ties_of
from netdim.kernels.randomness import whole_seed
from netdim.kernels.running import running
from netdim.studies.comparison.ranking import rank
from netdim.studies.comparison.result import Comparison, Score
from netdim.studies.comparison.runs import Experiment
from netdim.studies.comparison.spectral import SPECTRAL, spectral_vectors

Value = TypeVar("Value")
Several: TypeAlias = Value | Iterable[Value]
Tool = Callable[[Graph, int, int], Any]


@METHODS.documenting
def compare(
    graph: Any,
    methods: Several[str | Tool | Mapping[str, Tool]] = tuple(METHODS),
    dimensions: Several[int] = 32,
    *,
    alpha: float | None = None,
    repeats: int = 5,
    holdout: float | None = None,
    holdout_rule: HoldoutRule = "uniform",
    labels: Any = None,
    by: Score | None = None,
    runs: Destination | None = None,
    scheduler: Any = None,
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
    **settings: Any,
) -> Comparison:
    """Train each method with each combination of the settings that it has, all with the same `repeats` seeds.

    Args:
        graph: Anything that `as_graph` takes.
        methods: One or several of the methods below, or other tools: functions `(graph, dimensions, seed)` that
            return vectors as `evaluate` takes them. A mapping gives tools their names. "spectral" adds the
            baseline that `holdout` and `labels` always have.
        dimensions: One or several sizes of vector.
        alpha: That of NC-LID, which all runs share.
        repeats: The number of seeds, counting from `rng`.
        holdout: The share of edges to keep from training, and predict.
        holdout_rule: Which edges: any ("uniform"), or none that splits a component ("connected").
        labels: For classification: a file, a mapping from ids, or a list in node order.
        by: The score that ranks. By default "auc" with `holdout`, and else "f1".
        runs: A table that keeps each finished run. A later call reuses those that the same code made.
        scheduler: A Dask address or `Client`, over which the runs are spread.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.
        **settings: One or several values for any of the settings below.

    >>> compare("example:karate", "node2vec", [2, 16], repeats=3, rng=0).best.settings["dimensions"]
    16
    """
    predicts = holdout is not None or labels is not None
    recipes = _recipes(methods, dimensions, given_settings(settings | {"alpha": alpha}), predicts)
    check_count("the number of repeats", repeats, most=1000)
    require(
        holdout is None or 0 < holdout < 1, f"the share to hold out must be between 0 and 1, not {holdout}"
    )
    check_rule(holdout_rule)
    by = by or ("f1" if holdout is None else "auc")
    require(by in get_args(Score), f"the score must be one of {', '.join(get_args(Score))}, not {by!r}")
    require(by in ("f1", "accuracy") or holdout, f"ranking by {by} needs {setting('holdout')}")
    require(by != "accuracy" or labels is not None, f"ranking by accuracy needs {setting('labels')}")
    first = whole_seed(0 if rng is None and runs else rng)  # Fresh seeds would never find their runs.
    require(first < 2**62, f"the seed of a comparison must be below 2^62, not {first}")
    seeds, notes = range(first, first + repeats), list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        given = None if labels is None else as_labels(labels, graph, notes)
        experiment = Experiment(GraphWithLid(graph, alpha), holdout, given, holdout_rule)
        return rank(experiment, recipes, seeds, experiment.run(recipes, seeds, runs, scheduler), by, notes)


def _recipes(methods: Any, dimensions: Any, grid: dict[str, Any], with_baseline: bool) -> list[Recipe]:
    (chosen, tools), sizes = _methods_and_tools(methods), _listed("dimensions", dimensions)
    grid = {name: _listed(name, values) for name, values in grid.items()}
    unused = [name for name in grid if set(METHODS.owners(name)).isdisjoint(chosen)]
    if SPECTRAL in chosen:
        chosen, with_baseline = [method for method in chosen if method != SPECTRAL], True
    require(chosen or tools, f"methods needs at least one value beside the baseline {SPECTRAL}")
    require(chosen or not grid, f"only netdim's own methods have settings such as {next(iter(grid), '')}")
    recipes = []
    for method in chosen:
        # A setting that none of the methods has is passed on, to be refused.
        names = [name for name in grid if method in METHODS.owners(name) or name in unused]
        for size, *values in itertools.product(sizes, *(grid[name] for name in names)):
            recipes.append(Recipe.of(method, size, **dict(zip(names, values, strict=True))))
    functions = {name: partial(_tool_vectors, name, tool) for name, tool in tools.items()}
    return recipes + [
        Recipe(name, size, EmbeddingSettings(), function)
        for name, function in (functions | ({SPECTRAL: spectral_vectors} if with_baseline else {})).items()
        for size in sizes
    ]


def _methods_and_tools(methods: Any) -> tuple[list[str], dict[str, Tool]]:
    own, tools = dict[str, None](), dict[str, Tool]()
    for method in (
        methods if isinstance(methods, Iterable) and not isinstance(methods, str | Mapping) else [methods]
    ):
        if isinstance(method, str):
            own[method] = None
            continue
        unnamed = {getattr(method, "__name__", type(method).__name__): method}
        for name, tool in (method if isinstance(method, Mapping) else unnamed).items():
            require(
                isinstance(name, str) and name not in (*METHODS, SPECTRAL, *tools),
                f"the name {name!r} is taken, or is no text. Name each tool, as in {{'mine': function}}",
            )
            require(
                _is_tool(tool), f"{name} must be a method's name, or a function of (graph, dimensions, seed)"
            )
            tools[name] = tool
    return list(own), tools


def _is_tool(tool: Any) -> bool:
    try:
        with suppress(ValueError):  # Compiled functions may have no signature.
            inspect.signature(tool).bind("graph", "dimensions", "seed")
    except TypeError:
        return False
    return True


def _tool_vectors(
    name: str,
    tool: Tool,
    network: GraphWithLid,
    dimensions: int,
    _: EmbeddingSettings,
    rng: np.random.Generator,
) -> Learnt:
    """Most tools give an isolated node no vector, or zeros. It gets a random one, as from netdim's methods."""
    graph, linked = network.graph, network.graph.degrees > 0
    returned = tool(graph, dimensions, int(rng.integers(2**31)))
    try:
        found = match_vectors(graph, as_embedding(returned, graph))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if found.vectors.shape[1] != dimensions:
        raise InputError(f"{name} was asked for {dimensions} dimensions, and gave {found.vectors.shape[1]}")
    if (missing := linked & ~found.has_vector).any():
        raise InputError(f"{name} gave no vector for node {graph.ids[missing][:1].tolist()[0]!r}")
    vectors, radii = np.zeros((graph.node_count, dimensions), found.vectors.dtype), None
    vectors[found.has_vector] = found.vectors
    blank = ~linked & ~vectors.any(axis=1)
    vectors[blank] = random_like(vectors[linked], int(blank.sum()), rng)
    if found.radii is not None:
        radii = np.full(graph.node_count, found.radii.min())
        radii[found.has_vector] = found.radii
    return Learnt(vectors, radii)


def _listed(name: str, values: Any) -> list[Any]:
    listed = list(
        dict.fromkeys(values if isinstance(values, Iterable) and not isinstance(values, str) else [values])
    )
    require(listed, f"{name} needs at least one value")
    return listed
