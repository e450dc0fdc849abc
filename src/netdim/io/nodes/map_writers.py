"""Write a map: as vectors with more columns, or as a graph that Gephi lays out."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.frames import storable_ids
from netdim.base.output import Destination, check_destination, replacing
from netdim.core.graph import Graph
from netdim.core.vectors import Embedding
from netdim.io.nodes.exports import write_node_values
from netdim.io.nodes.vector_writers import VECTOR_SUFFIXES, check_vector_destination, write_vectors
from netdim.io.tables.write import TABLE_SUFFIXES, write_table

MAP_SUFFIXES = (*VECTOR_SUFFIXES, ".graphml")


def check_map_destination(destination: Destination, nodes: Array) -> Path:
    """Refuse, before any work, ids that the format cannot hold."""
    path = check_destination(destination, MAP_SUFFIXES)
    return path if path.suffix.lower() == ".graphml" else check_vector_destination(destination, nodes)


def write_map(
    graph: Graph,
    table: pl.DataFrame,
    space: str,
    layout: Callable[[], Mapping[str, Array]],
    destination: Destination,
) -> None:
    """`table` is a map's frame. `layout` gives the attributes by which Gephi draws, and is called only for those."""
    suffix = check_map_destination(destination, graph.ids).suffix.lower()
    positions, radii = table.select(r"^x\d+$").to_numpy(), table["radius"].to_numpy()
    if suffix == ".graphml":
        write_node_values(graph, table.with_columns(**layout()), destination)
    elif suffix in TABLE_SUFFIXES:
        write_table(table, destination)
    elif suffix == ".npz":
        with replacing(destination) as draft, draft.open("wb") as file:
            np.savez(
                file,
                nodes=storable_ids(graph.ids),
                positions=np.ascontiguousarray(positions),
                radii=radii,
                hidden_degrees=table["hidden_degree"],
                hyperbolic_radii=table["hyperbolic_radius"],
                space=space,
            )
    else:
        write_vectors(Embedding(graph.ids, positions, radii), destination)
