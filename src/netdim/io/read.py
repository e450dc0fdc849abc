"""Choose a reader for a graph file."""

from collections.abc import Callable

from netdim.errors import InputError, require
from netdim.graph import Graph
from netdim.io import examples
from netdim.io.edge_table import read_edge_table
from netdim.io.edges import Edges
from netdim.io.matrix_market import BANNER, read_matrix_market
from netdim.io.options import ReadOptions
from netdim.io.source import Location, Source, blaming, load

READERS: dict[str, Callable[[Source, ReadOptions], Edges]] = {
    "edgelist": read_edge_table,
    "mtx": read_matrix_market,
}


def read(location: Location, options: ReadOptions) -> Graph:
    known = options.format is None or options.format in READERS
    require(known, f"the format must be one of {', '.join(READERS)}, not {options.format!r}")
    with blaming(location):
        if isinstance(location, str) and location.startswith(examples.PREFIX):
            return examples.example(location.removeprefix(examples.PREFIX))
        source = load(location)
        graph = READERS[options.format or _recognise(source)](source, options).fold()
        if not graph.node_count:
            raise InputError("the graph in it has no nodes")
        return graph


def _recognise(source: Source) -> str:
    if source.suffix == ".mtx" or BANNER.match(source.data[:100].decode("ascii", "ignore").replace("\0", "")):
        return "mtx"
    return "edgelist"
