"""Local intrinsic dimensionality (LID) of nodes. docs/lid.md defines each kind."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from netdim.base.arrays import Nodes
from netdim.base.errors import InputError
from netdim.base.frames import id_column
from netdim.base.output import Destination
from netdim.base.results import noting
from netdim.core.graph import Graph
from netdim.core.vectors import match_vectors
from netdim.io.api import as_embedding, ties_of
from netdim.io.tables.write import stream_table
from netdim.kernels.running import running
from netdim.lid import distances, estimators, graph_based
from netdim.lid.estimators import Estimator
from netdim.lid.graph_based import each_community
from netdim.lid.result import LidResult
from netdim.lid.table import Distance
from netdim.measures.balls import Localities

GivenLocalities = Mapping[Hashable, Iterable[Hashable]] | Callable[[Hashable], Iterable[Hashable]]

_BALL_NODES = 200


def nc_lid(
    graph: Any,
    alpha: float = 1.0,
    *,
    distance: Distance = "hops",
    threads: int | None = None,
    progress: bool = False,
) -> LidResult:
    """NC-LID: how far each node's natural community is from being a ball around it. An isolated node has 0.

    Args:
        graph: Anything that `as_graph` takes.
        alpha: A larger one gives smaller communities. Communities ignore edge weights.
        distance: "hops", or "weighted", in which an edge of weight w has length 1/w.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> round(nc_lid("example:karate").mean, 4)
    0.7128
    """
    notes = list[str]()
    with running(threads, progress):
        return noting(graph_based.nc_lid(ties_of(graph, notes), alpha, distance), notes)


def gb_lid(
    graph: Any,
    localities: GivenLocalities,
    *,
    distance: Distance = "hops",
    threads: int | None = None,
    progress: bool = False,
) -> LidResult:
    """GB-LID for your own localities. A node always belongs to its own.

    Args:
        graph: Anything that `as_graph` takes.
        localities: A mapping or a function from each node's id to ids. A function may be called from several threads.
        distance: "hops", or "weighted", in which an edge of weight w has length 1/w.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> gb_lid([(1, 2), (2, 3)], {1: [3], 2: [1, 3], 3: []}).lid.round(3).tolist()
    [0.405, 0.0, 0.0]
    """
    notes = list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        return noting(graph_based.gb_lid(graph, _Given(graph, localities), distance), notes)


def distance_lid(
    graph: Any, k: int | None = None, *, threads: int | None = None, progress: bool = False
) -> LidResult:
    """The exponent at which balls grow around each node. An isolated node has 0.

    Args:
        graph: Anything that `as_graph` takes.
        k: A ball grows until it holds this many other nodes (200), or a third of its component. In a graph from
            `from_points`, distances are the points' own, and the result is that of `embedding_lid`.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.
    """
    notes = list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        if graph.cloud is not None:
            return embedding_lid(graph) if k is None else embedding_lid(graph, k=k)
        return noting(distances.distance_lid(graph, _BALL_NODES if k is None else k), notes)


def embedding_lid(
    graph: Any,
    vectors: Any = None,
    estimator: Estimator = "mle",
    k: int = 20,
    *,
    exact: bool = False,
    threads: int | None = None,
    progress: bool = False,
) -> LidResult:
    """LID of each node's vector among its nearest, by Euclidean distance.

    Args:
        graph: Anything that `as_graph` takes.
        vectors: An `Embedding`, a file, a mapping from ids, or an array in node order. By default the points
            of a graph from `from_points`.
        estimator: "mle" (maximum likelihood), or "tle", which also measures between the neighbours.
        k: The number of neighbours.
        exact: Whether to compare all pairs even of over 20,000 vectors, in place of an approximate index.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.
    """
    notes = list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        if vectors is None:
            return estimators.own_points_lid(graph, estimator, k, exact)
        matched = match_vectors(graph, as_embedding(vectors, graph))
        return noting(estimators.embedding_lid(graph, matched, estimator, k, exact), notes)


def natural_community(graph: Any, node: Hashable, alpha: float = 1.0) -> list[Hashable]:
    """The ids of the natural community of `node` in `graph`, in node order. A larger `alpha` makes it smaller.

    For many nodes, `natural_communities` is faster.

    >>> natural_community("example:karate", 16)
    [4, 5, 6, 10, 16]
    """
    ((_, members),) = natural_communities(graph, [node], alpha)
    return members


def natural_communities(
    graph: Any, nodes: Iterable[Hashable] | None = None, alpha: float = 1.0
) -> Iterator[tuple[Hashable, list[Hashable]]]:
    """(node, its community) for these `nodes` of `graph` or for all, found as they are asked for.

    A larger `alpha` gives smaller communities.
    """
    graph = ties_of(graph, [])
    seeds = np.arange(graph.node_count, dtype=np.int32) if nodes is None else graph.locate(nodes)
    for batch, (starts, members) in graph_based.each_community(graph, seeds, alpha):
        for node, found in zip(
            graph.ids[batch].tolist(), np.split(graph.ids[members], starts[1:-1]), strict=True
        ):
            yield node, found.tolist()


class _Given:
    def __init__(self, graph: Graph, localities: GivenLocalities) -> None:
        if not callable(localities):
            if not isinstance(localities, Mapping):
                raise InputError("localities must be a mapping or a function from a node's id to ids")
            if lacking := [node for node in graph.ids.tolist() if node not in localities]:
                raise InputError(f"no locality is given for node {lacking[0]!r}")
        self._graph, self._of = graph, localities if callable(localities) else localities.__getitem__

    def scratch(self) -> None:
        pass

    def find(self, seeds: Nodes, scratch: None) -> Localities:
        nodes = self._graph.ids[seeds].tolist()
        return Localities.of([np.unique(self._graph.locate([node, *self._of(node)])) for node in nodes])


def write_communities(graph: Graph, alpha: float, destination: Destination) -> None:
    """A `node, member` row for each member of each community. They are never all in memory."""
    import polars as pl

    graph, names = ties_of(graph, []), id_column(graph.ids)

    def parts() -> Iterator[pl.DataFrame]:
        for seeds, (starts, members) in each_community(
            graph, np.arange(graph.node_count, dtype=np.int32), alpha
        ):
            yield pl.DataFrame(
                {"node": names.gather(np.repeat(seeds, np.diff(starts))), "member": names.gather(members)}
            )

    stream_table(parts(), destination)
