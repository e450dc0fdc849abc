"""Files of values for every node."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from netdim.base.output import Destination
from netdim.core.graph import Graph
from netdim.core.matching import match_nodes
from netdim.io.graphs.records import attribute_array
from netdim.io.graphs.write import write
from netdim.io.tables.write import TABLE_SUFFIXES, write_table

NODE_SUFFIXES = (*TABLE_SUFFIXES, ".graphml")


def write_node_values(graph: Graph, table: pl.DataFrame, destination: Destination) -> None:
    """As a table, or as attributes of the graph's nodes in GraphML. The input's own of that name become `input_…`."""
    if Path(destination).suffix.lower() != ".graphml":
        write_table(table, destination)
        return
    rows, attributes = match_nodes(graph.ids, table["node"]).tolist(), dict(graph.attributes)
    for column in table.drop("node"):
        cells = [*column, None]
        values = attribute_array([cells[row] for row in rows])
        if column.name in attributes and attributes[column.name].tolist() != values.tolist():
            name = f"input_{column.name}"
            while name in attributes:
                name = f"input_{name}"
            attributes[name] = attributes[column.name]
        attributes[column.name] = values
    write(replace(graph, attributes=attributes), destination)
