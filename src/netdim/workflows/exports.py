"""Files of values for every node."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from netdim.frames import id_column
from netdim.graph import Graph
from netdim.io.output import Destination, replacing
from netdim.io.tables import TABLE_SUFFIXES, stream_table, write_table
from netdim.io.write import write_graphml
from netdim.lid.graph_based import each_community

NODE_SUFFIXES = (*TABLE_SUFFIXES, ".graphml")


def write_node_values(graph: Graph, table: pl.DataFrame, destination: Destination) -> None:
    """As a table, or as attributes of the graph's nodes in GraphML."""
    if Path(destination).suffix.lower() != ".graphml":
        write_table(table, destination)
        return
    nodes = id_column(graph.ids).cast(pl.String).to_frame()
    attributes = nodes.join(
        table.cast({"node": pl.String}), on="node", how="left", maintain_order="left"
    ).drop("node")
    with replacing(destination) as draft, draft.open("wb") as file:
        write_graphml(graph, file, "", attributes)


def write_communities(graph: Graph, alpha: float, destination: Destination) -> None:
    """A `node, member` row for each member of each community. They are never all in memory."""
    names = id_column(graph.ids)

    def parts() -> Iterator[pl.DataFrame]:
        for seeds, (starts, members) in each_community(
            graph, np.arange(graph.node_count, dtype=np.int32), alpha
        ):
            yield pl.DataFrame(
                {"node": names.gather(np.repeat(seeds, np.diff(starts))), "member": names.gather(members)}
            )

    stream_table(parts(), destination)
