"""Getting a graph, and a first look at it."""

import os
from typing import Any

from netdim.api.running import running
from netdim.errors import InputError
from netdim.graph import Graph
from netdim.io.options import ReadOptions
from netdim.io.output import Destination
from netdim.io.read import read
from netdim.io.source import Location
from netdim.io.write import write
from netdim.measures import components
from netdim.measures.summary import Summary, summarise


def read_graph(
    location: Location,
    *,
    format: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    comments: bool | None = None,
    source_column: str | int | None = None,
    target_column: str | int | None = None,
    weight_column: str | int | None = None,
    largest_component: bool = False,
    threads: int | None = None,
    progress: bool = False,
) -> Graph:
    """Read a path, `-` (standard input) or `example:NAME` as a simple undirected graph.

    Options left at None are told from the file; docs/formats.md says how. A column is a name, or a number
    from 1. `graph.cleaning` records what was dropped or merged.

    >>> read_graph("example:karate")
    Graph(34 nodes, 78 edges)
    """
    options = ReadOptions(
        format, encoding, separator, header, comments, source_column, target_column, weight_column
    )
    with running(threads, progress):
        graph = read(location, options)
        return components.largest_component(graph) if largest_component else graph


def as_graph(graph: Any) -> Graph:
    """A `Graph` from a `Graph` or a location."""
    if isinstance(graph, Graph):
        return graph
    if isinstance(graph, str | os.PathLike):
        return read_graph(graph)
    raise InputError(f"a {type(graph).__name__} cannot be read as a graph")


def write_graph(graph: Any, destination: Destination) -> None:
    """Write an edge list (.edges, .txt), Matrix Market (.mtx), GraphML (.graphml) or SciPy's .npz.

    Add .gz, .bz2 or .xz to compress the first three. Ids, weights and isolated nodes are all read back.
    """
    write(as_graph(graph), destination)


def info(graph: Any, *, threads: int | None = None, progress: bool = False) -> Summary:
    """Size, components, degrees, clustering and assortativity.

    >>> round(info("example:karate").clustering, 4)
    0.5706
    """
    with running(threads, progress):
        return summarise(as_graph(graph))
