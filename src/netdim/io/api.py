"""Getting a graph, and a first look at it."""

import os
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from netdim.base.errors import InputError, refusing, require
from netdim.base.output import Destination
from netdim.core.graph import Graph
from netdim.core.ids import id_array
from netdim.core.matching import Keyed, has_plain_index, matched_rows
from netdim.core.merging import Merge
from netdim.core.vectors import Embedding
from netdim.io.graphs.read import read, read_object, read_point_table
from netdim.io.sources.source import Location
from netdim.io.tables.options import DEFAULT_NEIGHBOURS, ReadOptions
from netdim.kernels.running import running
from netdim.measures import ties as tied
from netdim.measures.summary import Summary, summarise


def read_graph(
    location: Location,
    *,
    format: str | None = None,
    member: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    comments: bool | None = None,
    source_column: str | int | None = None,
    target_column: str | int | None = None,
    weight_column: str | int | None = None,
    edge_weights: Literal["strengths", "distances"] | None = None,
    merge: Merge | None = None,
    positive: bool = False,
    bipartite: bool | None = None,
    points: bool | None = None,
    neighbours: int | None = None,
    node_list: Location | None = None,
    largest_component: bool = False,
    threads: int | None = None,
    progress: bool = False,
) -> Graph:
    """Read a path, a URL, `-` (standard input) or `example:NAME` as a simple undirected graph.

    Options left at None are told from the file; docs/formats.md says how. `graph.cleaning` records what was
    dropped, merged or assumed.

    - `location`: where the graph is.
    - `format`: edgelist, matrix, mtx, adjlist, sif, metis, dimacs, pajek, gml, graphml, gexf, json, parquet, xlsx,
      npz, npy or mat.
    - `member`: a file in an archive, a sheet of a workbook, or a variable of a MATLAB file.
    - `encoding`: of text, such as "cp1251".
    - `separator`: comma, semicolon, tab, bar or space.
    - `header`: whether the first row names the columns.
    - `comments`: whether # and % start comment lines.
    - `source_column`, `target_column`: the ends of the edges, each by name or by number from 1.
    - `weight_column`: likewise the weights, or an edge attribute. "none" leaves them out.
    - `edge_weights`: whether they are "strengths", or "distances" d that become the weights 1/d.
    - `merge`: what the rows of one pair, in either direction, become: their "sum", "max" or "mean", or their
      "count", which needs no weights. By default strengths add up, weights within [−1, 1] are averaged, distances
      keep the shortest, and a listing that is the same both ways counts once.
    - `positive`: drop the edges of weight 0 or less. No method counts them in any case.
    - `bipartite`: whether there are two sets of nodes, which in a table are its two columns.
    - `points`: whether the rows are points. The graph then joins each to its nearest, as `from_points` does.
    - `neighbours`: to how many; 15 by default.
    - `node_list`: a table of nodes to add, whose named columns become `graph.attributes`.
    - `largest_component`: keep only that.
    - `threads`: how many to use; all cores by default.
    - `progress`: show it on standard error.

    >>> read_graph("example:karate")
    Graph(34 nodes, 78 edges)
    """
    options = ReadOptions.among(locals())
    with running(threads, progress):
        graph = read(location, options, node_list)
        return tied.largest_component(graph) if largest_component else graph


def as_graph(
    graph: Any,
    *,
    source_column: str | int | None = None,
    target_column: str | int | None = None,
    weight_column: str | int | None = None,
    edge_weights: Literal["strengths", "distances"] | None = None,
    merge: Merge | None = None,
    positive: bool = False,
    bipartite: bool | None = None,
) -> Graph:
    """A `Graph` from anything graph-like. The caller's object is left as it is.

    `graph` is a location, a networkx or igraph graph, a SciPy sparse matrix or array, an array or list of pairs, a
    pandas or polars frame, an object or a dict with `edge_index`, or what `netdim.generate` returns.
    `source_column`, `target_column`, `weight_column`, `edge_weights`, `merge`, `positive` and `bipartite` are as
    for `read_graph`.

    >>> as_graph([(1, "1"), ("1", "b")]).ids.tolist()
    [1, '1', 'b']
    """
    options = ReadOptions.among(locals())
    if not isinstance(held := getattr(graph, "graph", graph), Graph):
        return read(graph, options) if isinstance(graph, str | os.PathLike) else read_object(graph, options)
    if options == ReadOptions():
        return held
    changed = read_object(held, options)
    notes = dict.fromkeys(held.cleaning.notes + changed.cleaning.notes)
    known, cleaning = (
        held.known_strengths or changed.known_strengths,
        replace(held.cleaning, notes=tuple(notes)),
    )
    return replace(changed, known_strengths=known, cleaning=cleaning, every_pair=held.every_pair)


def from_points(
    points: Any,
    neighbours: int = DEFAULT_NEIGHBOURS,
    *,
    exact: bool = False,
    threads: int | None = None,
    progress: bool = False,
) -> Graph:
    """The graph that joins each point to its nearest, by Euclidean distance. It keeps the points for their distances.

    Args:
        points: An array, a sparse matrix, a data frame, an `Embedding` or a file, with a row for each point.
        neighbours: How many each point is joined to. Copies and near copies count as one point.
        exact: Whether to compare all pairs even of over 20,000 points, in place of an approximate index.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> from_points([[0, 0], [0, 1], [5, 5], [5, 7]], neighbours=1)
    Graph(4 nodes, 2 edges)
    """
    from netdim.io.graphs.points.graph import neighbour_graph
    from netdim.io.graphs.points.read import points_of

    options = ReadOptions(points=True, neighbours=neighbours)
    with running(threads, progress):
        is_file = isinstance(points, str | os.PathLike)
        return neighbour_graph(
            read_point_table(points, options) if is_file else points_of(points), neighbours, exact
        )


def graph_with_nodes(graph: Any) -> Graph:
    converted = as_graph(graph)
    if not converted.node_count:
        raise InputError("the graph has no nodes")
    return converted


def ties_of(graph: Any, notes: list[str]) -> Graph:
    """What a method works on. If that is not all the edges, a note is added to `notes`."""
    return tied.ties(graph_with_nodes(graph), notes)


def write_graph(graph: Any, destination: Destination) -> None:
    """Write `graph`, which is anything that `as_graph` takes, to the path `destination`.

    Its suffix chooses an edge list (.edges, .txt), Matrix Market (.mtx), GraphML (.graphml) or SciPy's .npz. Add .gz,
    .bz2, .xz or .zst to compress the first three. Ids, weights, sides and isolated nodes are all read back, and from
    GraphML the nodes' attributes too.
    """
    from netdim.io.graphs.write import write

    write(as_graph(graph), destination)


def info(graph: Any, *, threads: int | None = None, progress: bool = False) -> Summary:
    """Size, components, degrees, clustering and assortativity of `graph`, which is anything that `as_graph` takes.

    `threads` limits the cores, and `progress` shows it on standard error.

    >>> round(info("example:karate").clustering, 4)
    0.5706
    """
    with running(threads, progress):
        return summarise(graph_with_nodes(graph))


def read_vectors(location: Location) -> Embedding:
    """Read any tool's .npz (arrays `nodes` and `vectors`), Parquet, CSV or word2vec text at `location`."""
    from netdim.io.nodes import vector_readers

    return vector_readers.read_vectors(location)


def write_vectors(embedding: Embedding, destination: Destination) -> None:
    """Write `embedding` to the path `destination`: .npz, .parquet, .csv, .tsv, or word2vec text (.emb, .txt, .vec)."""
    from netdim.io.nodes import vector_writers

    require(isinstance(embedding, Embedding), "give an Embedding, such as netdim.Embedding(nodes, vectors)")
    vector_writers.write_vectors(embedding, destination)


def as_embedding(vectors: Any, graph: Graph) -> Embedding:
    """From an `Embedding`, a file, gensim's vectors, a frame, a mapping from ids, or an array in node order."""
    from netdim.io.nodes import vector_readers
    from netdim.io.tables.node_table import frame_table, is_frame

    if isinstance(vectors, Embedding):
        return vectors
    if isinstance(vectors, str | os.PathLike):
        return read_vectors(vectors)
    with refusing("the vectors cannot be used"):
        if hasattr(vectors, "index_to_key"):
            return Embedding(vectors.index_to_key, vectors.vectors)
        if is_frame(vectors):
            found = vector_readers.table_vectors(frame_table(vectors))
        elif hasattr(vectors, "items"):
            found = Embedding(id_array(vectors.keys()), np.array([row for _, row in vectors.items()]))
        else:
            return Embedding(graph.ids, np.asarray(vectors))
    if has_plain_index(vectors) and np.array_equal(vectors.index, found.nodes):
        matched_rows(graph.ids, Keyed(found.nodes, found.vectors, from_index=True), "vector", [])
    return found
