"""Estimating the dimension of a graph."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from netdim.base.arrays import Floats, Ints, Seed
from netdim.base.results import noting
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.dimension.bands.settings import BandSettings
from netdim.dimension.local.groups import GroupDimensions
from netdim.dimension.methods import DEFAULT_METHOD, METHODS
from netdim.dimension.result import DimensionResult
from netdim.io.api import ties_of
from netdim.io.nodes.values import node_weights
from netdim.kernels.randomness import generator, whole_seed
from netdim.kernels.running import running

if TYPE_CHECKING:
    from netdim.dimension.geometry.result import GeometryTests
    from netdim.dimension.local.result import LocalDimension


@METHODS.documenting
def estimate_dimension(
    graph: Any,
    method: str = DEFAULT_METHOD,
    *,
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
    **settings: Any,
) -> DimensionResult:
    """The number of dimensions of the graph's hidden geometry.

    The default and `prediction` use edge weights, where heavier ties are more local. The other methods ignore them.

    Args:
        graph: Anything that `as_graph` takes.
        method: One of the methods below.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.
        **settings: The method's own, as below. `weights` may also be a mapping from ids, or an array in node order.

    >>> result = estimate_dimension("example:girg", rng=0)
    >>> result.dimension, result.verdict
    (3, 'fits')
    """
    chosen, source, notes = _settings(method, settings), generator(rng), list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        chosen = _with_known_weights(graph, chosen, notes)
        result: DimensionResult = METHODS[method].function(graph, chosen, source)
    return noting(result, notes)


def local_dimension(
    graph: Any, *, rng: Seed = None, threads: int | None = None, progress: bool = False
) -> "LocalDimension":
    """The dimension around each node, with an interval: that of the region of like dimension in which it lies.

    Args:
        graph: Anything that `as_graph` takes.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> float(np.median(local_dimension("example:girg", rng=0).lid))
    3.0
    """
    from netdim.dimension.local import regions

    source, notes = generator(rng), list[str]()
    with running(threads, progress):
        return noting(regions.local_dimension(ties_of(graph, notes), source), notes)


def group_dimensions(
    graph: Any,
    labels: Any,
    method: str = DEFAULT_METHOD,
    *,
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
    **settings: Any,
) -> GroupDimensions:
    """The dimension of each group of nodes, with an interval.

    Args:
        graph: Anything that `as_graph` takes.
        labels: A file, the name of a node attribute, a mapping from ids, or a list in node order.
        method: As for `estimate_dimension`.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.
        **settings: The method's own.

    >>> from netdim.generate import neighbours
    >>> drawn = neighbours(2000, 2, space="box", rng=0)
    >>> group_dimensions(drawn.graph, drawn.positions[:, 0] > 0.5, rng=0).to_frame()["dimension"].to_list()
    [2, 2]
    """
    from netdim.dimension.local.labelled import read_groups
    from netdim.evaluation.api import as_labels

    chosen, seed, notes = _settings(method, settings), whole_seed(rng), list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        chosen = _with_known_weights(graph, chosen, notes)
        names, given = as_labels(labels, graph, notes)
        return read_groups(graph, names, given, method, chosen, seed, notes)


def second_opinion(result: DimensionResult, graph: Graph, method: str, rng: Seed = None) -> DimensionResult:
    """What `method` says of the same graph. It runs only if `result` has not consulted it already."""
    known = [other for other in (result, *result.consulted) if other.method == method]
    return known[0] if known else estimate_dimension(graph, method, rng=rng)


def geometry_tests(
    graph: Any, *, given: Any = None, rng: Seed = None, threads: int | None = None, progress: bool = False
) -> "GeometryTests":
    """What explains the edges: position, groups, closure or chance.

    A tenth of all pairs is hidden. Each explanation is scored by how well it predicts them, alone and beyond the
    others. Of a weighted network the heaviest ties are read, and of a large one a patch. Two tests of triangles come
    with the result.

    Args:
        graph: Anything that `as_graph` takes.
        given: Labels that are one more rival, such as party or topic: a file, the name of a node attribute, a mapping
            from ids, or a list in node order.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> result = geometry_tests("example:girg", rng=0)
    >>> result.explanation, result.geometric
    ('position', True)
    """
    from netdim.dimension.geometry.explain import explain_edges
    from netdim.measures.cuts import main_cut

    source, notes = generator(rng), list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        labels = None if given is None else _numbered_labels(given, graph, notes)
        return noting(explain_edges(main_cut(graph, notes, source), labels, source), notes)


def _numbered_labels(given: Any, graph: Graph, notes: list[str]) -> Ints:
    """A node without a label stays in the graph, and has −1."""
    from netdim.evaluation.api import as_labels

    names, has_label = as_labels(given, graph, notes, unlabelled="In no group")
    return np.where(has_label, np.unique(names, return_inverse=True)[1], -1)


def _settings(method: str, settings: dict[str, Any]) -> Any:
    return METHODS.settings(
        method, {name: value for name, value in settings.items() if not _is_default(name, value)}
    )


def _with_known_weights(graph: Graph, chosen: Any, notes: list[str]) -> Any:
    if isinstance(chosen, BandSettings) and not chosen.estimates_weights:
        return replace(chosen, weights=_known_weights(graph, chosen.weights, notes))
    return chosen


def _is_default(name: str, value: Any) -> bool:
    """Such a setting changes nothing, so any method may be given it."""
    field = METHODS.fields.get(name)
    return field is not None and (value is None or (np.isscalar(value) and value == field.default))


def _known_weights(graph: Graph, weights: Any, notes: list[str]) -> Floats:
    values = node_weights(weights, graph, notes)
    if missing := int(np.isnan(values).sum()):
        notes.append(f"No weight is given for {counted(missing, 'node')}, left out of every band.")
    return values
