"""Gephi's GEXF.

networkx's reader refuses files that Gephi writes: mixed edge types, and several spellings of the namespace.
"""

import numpy as np

from netdim.errors import InputError
from netdim.io.edges import Edges, attribute_weights
from netdim.io.formats.xml import walk
from netdim.io.ids import declared_ids
from netdim.io.options import ReadOptions
from netdim.io.source import Source
from netdim.io.text import excerpt


def read_gexf(source: Source, options: ReadOptions) -> Edges:
    places: dict[str, int] = {}
    edges: list[tuple[str | None, str | None, str | None, int]] = []

    def visit(name: str, attributes: dict[str, str], line: int) -> None:
        if name == "edge":
            edges.append((attributes.get("source"), attributes.get("target"), attributes.get("weight"), line))
        elif name == "node":
            if not attributes.get("id") or attributes["id"] in places:
                raise InputError(f"line {line:,} has a node whose id is missing or repeated")
            places[attributes["id"]] = len(places)

    walk(source.take(), visit)
    for *ends, _, line in edges:
        if unknown := [end for end in ends if end not in places]:
            raise InputError(
                f"line {line:,} has an edge to {excerpt(unknown[0])}, which is not a declared node"
            )
    sources, targets = (np.array([places[str(edge[end])] for edge in edges], np.int32) for end in (0, 1))
    names = ["weight"] if any(edge[2] is not None for edge in edges) else []
    weights = attribute_weights(names, lambda name: [edge[2] for edge in edges], options.weight_column)
    return Edges(declared_ids(list(places)), sources, targets, weights, declared=True)
