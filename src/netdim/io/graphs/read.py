"""Choose a reader for a graph file, and apply what the user said of it."""

import os
import pkgutil
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from netdim.base.errors import InputError, require, setting
from netdim.core.graph import Graph
from netdim.io.graphs import dimacs, examples, lists
from netdim.io.graphs.edges import AS_EDGE_LIST, Edges
from netdim.io.graphs.node_list import with_listed_nodes
from netdim.io.graphs.objects import from_object
from netdim.io.graphs.sides import with_sides
from netdim.io.graphs.weights import as_strengths
from netdim.io.matrices.market import BANNER
from netdim.io.matrices.read import ARRAY_FORMATS
from netdim.io.sources.foreign import refuse_foreign_graph
from netdim.io.sources.source import Location, Source, opened, prefix_errors
from netdim.io.sources.text import as_utf8, excerpt
from netdim.io.sources.urls import is_url
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.sheets import table_text

if TYPE_CHECKING:
    from netdim.io.graphs.points.graph import PointTable

# A module of this folder, which is imported when it is needed, and its function of `(source, options)`.
READERS = {
    "edgelist": "edge_table:read_edge_table",
    "matrix": "edge_table:read_edge_table",
    "mtx": "matrix_market:read_matrix_market",
    "adjlist": "lists:read_adjacency_list",
    "sif": "lists:read_sif",
    "metis": "lists:read_metis",
    "dimacs": "dimacs:read_dimacs",
    "pajek": "pajek:read_pajek",
    "gml": "gml:read_gml",
    "graphml": "xml:read_xml",
    "gexf": "xml:read_xml",
    "json": "node_link:read_json",
    "parquet": "binary:read_parquet",
    "xlsx": "binary:read_workbook",
    "npz": "binary:read_npz",
    "npy": "binary:read_array",
    "mat": "binary:read_array",
}
_WITH_COLUMNS = ("edgelist", "parquet", "xlsx", "npy", "mat")
# .net, .col, .mat and their like are also given to plain tables, so those formats go by their content.
_SUFFIXES = {
    **{f".{name}": name for name in READERS if name not in ("pajek", "mat")},
    **{".adj": "adjlist", ".graph": "metis", ".chaco": "metis", ".cyjs": "json"},
}
_TITLE_LINES = 20


def read(location: Location, options: ReadOptions, node_list: Location | None = None) -> Graph:
    if not isinstance(location, str | os.PathLike):
        raise InputError(f"a graph is read from a path or a URL, not from a {type(location).__name__}")
    options = checked(options)
    if options.points:
        return _read_cloud(location, options, node_list)
    if isinstance(location, str) and location.startswith(examples.PREFIX):
        with prefix_errors(location):
            edges = _as_told(examples.example(location.removeprefix(examples.PREFIX)), options)
            graph = edges.fold()
    else:
        with opened(location, options.member) as source:
            edges = _read_edges(source, options)
            if not len(edges.ids) and node_list is None:
                raise InputError("the graph in it has no nodes")
            graph = edges.fold()
            if is_url(location) and options.format is None:
                _refuse_notice(edges, graph)
    if node_list is None:
        return graph
    with opened(node_list) as source:
        return with_listed_nodes(edges, table_text(source, options.encoding)).noting(*source.notes).fold()


def read_point_table(location: Location, options: ReadOptions) -> "PointTable":
    from netdim.io.graphs.points.read import read_points

    require(not str(location).startswith(examples.PREFIX), "the examples are graphs, and not points")
    with opened(location, options.member) as source:
        table = read_points(source, options, _format(source, options))
        return replace(table, notes=[*source.notes, *table.notes])


def _read_cloud(location: Location, options: ReadOptions, node_list: Location | None) -> Graph:
    from netdim.io.graphs.points.graph import neighbour_graph

    table = read_point_table(location, options)
    with prefix_errors(location):
        graph = neighbour_graph(table, options.neighbours)
    if node_list is None:
        return graph
    with opened(node_list) as source:
        listed = with_listed_nodes(from_object(graph, options), table_text(source, options.encoding))
        if len(listed.ids) > graph.node_count:
            raise InputError(f"it lists {excerpt(str(listed.ids[-1]))}, and there is no such point")
    return replace(graph, attributes=listed.attributes)


def read_object(thing: Any, options: ReadOptions) -> Graph:
    return _as_told(from_object(thing, options), options).fold()


def checked(options: ReadOptions) -> ReadOptions:
    if options.format is None:
        return options
    name = options.format.lower()
    options = replace(options, format="edgelist" if name in ("csv", "tsv", "edges") else name)
    require(options.format in READERS, f"the format must be one of {', '.join(READERS)}, not {name!r}")
    return options


def _as_told(edges: Edges, options: ReadOptions) -> Edges:
    return with_sides(as_strengths(edges, options), options)


def _format(source: Source, options: ReadOptions) -> str:
    name = options.format or source.binary_format or _recognise(source)
    if READERS[name] == READERS["edgelist"] and source.binary_format in ("xlsx", "parquet"):
        name = source.binary_format
    if source.member is not None and name not in ("xlsx", *ARRAY_FORMATS):
        raise InputError(
            f"{setting('member')} chooses within an archive, a workbook or a file of arrays, and this is none"
        )
    return name


def _read_edges(source: Source, options: ReadOptions) -> Edges:
    name = _format(source, options)
    require(
        name in _WITH_COLUMNS or not options.names_ends,
        f"source and target columns belong to tables, and this is {name}",
    )
    reader = pkgutil.resolve_name(f"{__package__}.{READERS[name]}")
    edges = _as_told(reader(source, options), options)
    edges = replace(edges, notes=source.notes + edges.notes)
    if source.node_table is None:
        return edges
    return with_listed_nodes(edges, as_utf8(source.node_table, options.encoding))


def _recognise(source: Source) -> str:
    """By content where the format has a signature, and else by suffix."""
    head = source.head
    if BANNER.match(head):
        return "mtx"
    if head.startswith("<") and (root := re.search(r"<(?:\w+:)?(graphml|gexf)\b", head)):
        return root[1]
    content = [line.strip() for line in head.splitlines() if line.strip() and line.lstrip()[0] not in "#%"]
    opening = "".join(f"{line}\n" for line in content[:_TITLE_LINES])
    if re.search(r"(?im)^\*[ \t]*(vertices[ \t]+[0-9]|network\b)", opening):
        return "pajek"
    if re.match(r'(?:\w+\s+(?:"[^"]*"|\S+)\s+){0,5}graph\s*\[', opening):
        return "gml"
    if dimacs.PROBLEM_LINE.fullmatch(next((line for line in content if line[0] not in "cC"), "")):
        return "dimacs"
    refuse_foreign_graph(opening, source.suffix)
    if head.startswith("<?xml"):
        raise InputError("it is XML, but neither GraphML nor GEXF")
    if re.match(r'\{\s*"[^"]*"\s*:|\[\s*[{\[]', head):
        return "json"
    name = _SUFFIXES.get(source.suffix, "edgelist")
    return "metis" if name in ("edgelist", "adjlist") and lists.is_metis(source.data, content) else name


def _refuse_notice(edges: Edges, graph: Graph) -> None:
    """A server that is down may say so in a few words, and with the status of success."""
    is_tiny = not edges.declared and 0 < graph.edge_count < 3
    if is_tiny and graph.degrees.max() == 1 and isinstance(graph.ids[0], str):
        words = " ".join(graph.ids[[edges.sources[0], edges.targets[0]]])
        raise InputError(
            f"the server sent a few words ({excerpt(words)}), which look like a notice. "
            f"If they are a graph, pass {AS_EDGE_LIST}"
        )
