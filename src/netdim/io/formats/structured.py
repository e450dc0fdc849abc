"""GraphML, GML and Pajek, through igraph."""

import html
import re
import tempfile
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from netdim.errors import InputError, refusing
from netdim.io.edges import Edges, attribute_weights
from netdim.io.formats.xml import count_elements
from netdim.io.ids import declared_ids
from netdim.io.limits import check_declared_nodes
from netdim.io.options import ReadOptions
from netdim.io.source import Source
from netdim.io.text import as_utf8

_HARMLESS = re.compile("attribute|entit|vertex ids|unknown tag|skipping unknown element", re.IGNORECASE)


def read_graphml(source: Source, options: ReadOptions) -> Edges:
    elements, node_ids = count_elements(source.data, "node")
    if elements["graph"] != 1 or elements["hyperedge"]:
        held = (
            "hyperedges" if elements["hyperedge"] else f"{elements['graph']} graphs, side by side or nested"
        )
        raise InputError(f"it holds {held}. Export one flat graph")
    # A data key named `id` would hide the real ids from igraph.
    graph, notes = _parse(
        re.sub(rb"""attr\.name\s*=\s*["']id["']""", b'attr.name="own id"', source.take()), "GraphML"
    )
    found = (
        [node.replace("&#38;", "&") for node in graph.vs["id"]] if graph.vcount() else []
    )  # igraph leaves this one.
    if len(found) != len(node_ids) or set(found) != set(node_ids) or graph.ecount() != elements["edge"]:
        raise InputError("a node's id is repeated, or an edge names a node that is not declared")
    written_by_igraph = found == [f"n{index}" for index in range(len(found))]
    if written_by_igraph and (names := _distinct(graph, "name")):
        return _edges(graph, names, options, notes)
    # igraph numbers nodes as it meets them, also in edges that come before them.
    place = {node: index for index, node in enumerate(node_ids)}
    places = np.array([place[node] for node in found], np.int32)
    edges = _edges(graph, node_ids, options, notes)
    return replace(edges, sources=places[edges.sources], targets=places[edges.targets])


def read_gml(source: Source, options: ReadOptions) -> Edges:
    data = as_utf8(source.take(), options.encoding)
    if len(re.findall(rb"(?m)^graph\s*\[", data)) > 1:
        raise InputError("it holds several graphs. Save each in a file of its own")
    graph, notes = _parse(data, "GML")
    labels = _distinct(graph, "label") or _distinct(graph, "name")
    if labels:  # GML is ASCII, so other characters come as entities. igraph leaves the numbered ones.
        labels = [
            re.sub("&#x?[0-9a-fA-F]+;", lambda entity: html.unescape(entity[0]), label) for label in labels
        ]
    elif "label" in graph.vs.attributes():
        notes.append("some labels are missing or repeated, so nodes go by their ids")
    return _edges(graph, labels or _distinct(graph, "id") or range(graph.vcount()), options, notes)


def read_pajek(source: Source, options: ReadOptions) -> Edges:
    data = as_utf8(source.take(), options.encoding)
    if len(re.findall(rb"(?im)^\s*\*network", data)) > 1:
        raise InputError("it holds several networks. Save each in a file of its own")
    for declared in re.findall(rb"(?i)\*vertices\s+([0-9]{1,30})", data):
        check_declared_nodes(int(declared), len(data), free=5_000_000)
    # igraph does not know the relation names of a multi-relational network, which a simple graph folds anyway.
    graph, notes = _parse(
        re.sub(rb"(?im)^(\s*\*(?:arcs|edges)(?:list)?)[ \t]+:.*$", rb"\1", data) + b"\n", "Pajek"
    )
    labels = _distinct(graph, "name")
    if not labels and "name" in graph.vs.attributes():
        notes.append("some labels are missing or repeated, so nodes go by their numbers")
    return _edges(graph, labels or range(1, graph.vcount() + 1), options, notes)


def _parse(data: bytes, format_name: str) -> tuple[Any, list[str]]:
    import igraph

    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        path = Path(folder, "graph")  # igraph reads only from files.
        path.write_bytes(data)
        with refusing(f"it is not valid {format_name}", tidy=_without_location):
            graph = getattr(igraph.Graph, f"Read_{format_name}")(str(path))
    remarks = (_without_location(str(warning.message)) for warning in raised)
    return graph, list(dict.fromkeys(remark for remark in remarks if not _HARMLESS.search(remark)))[:3]


def _without_location(message: str) -> str:
    return re.sub(r"^Error at \S+ |\.? -- .*$|\.? (?:at|Location:) src/\S+$", "", message.strip())


def _distinct(graph: Any, attribute: str) -> list[str] | None:
    """The attribute as text, if it tells all nodes apart."""
    if attribute not in graph.vs.attributes():
        return None
    with refusing(f"a node's {attribute} is not text"):
        values = [
            f"{value:.0f}" if isinstance(value, float) and value.is_integer() else value
            for value in graph.vs[attribute]
        ]
    named = all(value and value == value for value in values)
    return [str(value) for value in values] if named and len(set(values)) == len(values) else None


def _edges(graph: Any, ids: Sequence[str] | range, options: ReadOptions, notes: list[str]) -> Edges:
    sources, targets = np.array(graph.get_edgelist(), np.int32).reshape(-1, 2).T
    weights = attribute_weights(graph.es.attributes(), lambda name: graph.es[name], options.weight_column)
    return Edges(
        ids if isinstance(ids, range) else declared_ids(ids), sources, targets, weights, notes, declared=True
    )
