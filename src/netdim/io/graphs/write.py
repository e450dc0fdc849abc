"""Write a graph so that reading it gives the same ids, edges, weights, sides and isolated nodes."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import numpy as np
import polars as pl
from xopen import xopen

from netdim.base.arrays import Array
from netdim.base.errors import require
from netdim.base.forks import check_polars
from netdim.base.frames import id_column, storable_ids
from netdim.base.output import Destination, check_destination, replacing
from netdim.base.suffixes import PACKED_SUFFIXES, format_suffix
from netdim.core.graph import Graph
from netdim.io.graphs import marks
from netdim.io.sources.text import listing
from netdim.io.tables.write import refuse_ids
from netdim.kernels.parallel import reporter

_ROWS_PER_BATCH = 1 << 19
_IDS_PER_LINE = 10
_SIDES_PER_LINE = 100
_GRAPHML_TYPES: dict[str, set[type]] = {"boolean": {bool}, "long": {int}, "double": {int, float}}
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"


def write(graph: Graph, destination: Destination, comment: str = "") -> None:
    check_polars()
    path = check_destination(destination, GRAPH_SUFFIXES, packed=True)
    writer = _WRITERS[format_suffix(path.name)]
    require(
        writer is not _write_npz or path.suffix.lower() == ".npz", "an .npz file cannot be compressed again"
    )
    with replacing(destination) as draft, _open(draft) as file:
        writer(graph, file, " ".join(comment.split()))
    if graph.attributes and writer is not _write_graphml:
        reporter().note(
            f"Only .graphml holds node attributes, so these are left out: {listing(list(graph.attributes))}."
        )


def _open(path: Path) -> IO[bytes]:
    packing = path.suffix.lower()
    return xopen(path, "wb", threads=0, format=packing[1:]) if packing in PACKED_SUFFIXES else path.open("wb")


def _write_lines(file: IO[bytes], *lines: str) -> None:
    file.write("".join(f"{line}\n" for line in lines if line).encode())


def _write_rows(file: IO[bytes], template: str, *columns: Any) -> None:
    table = pl.DataFrame({f"column{index}": column for index, column in enumerate(columns)})
    for batch in table.iter_slices(_ROWS_PER_BATCH):
        text = batch.select(pl.format(template + "\n", *batch.columns).str.join(""))
        file.write(text.item().encode())


def _write_edge_list(graph: Graph, file: IO[bytes], comment: str) -> None:
    names = id_column(graph.ids)
    if names.dtype == pl.String:
        refuse_ids(names, r"^$|[\t\r\n\x00]", "an edge list")
        quoted = '"' + names.str.replace_all('"', '""', literal=True) + '"'
        names = quoted.zip_with(names.str.contains(r'[\s"]|^[#%{]|^[,;|]+$'), names)
    sources, targets = (names.gather(ends) for ends in graph.edges())
    size = f"# {graph.node_count} nodes, {graph.edge_count} edges"
    _write_lines(file, marks.EDGE_LIST, size, comment and f"# {comment}")
    _write_rows(file, marks.ISOLATED + "{}", names.filter(graph.degrees == 0))
    if graph.sides is not None:
        _write_rows(file, marks.RIGHT + "{}", names.filter(graph.sides))
    if graph.weights is not None:
        _write_rows(file, marks.WEIGHT + "{} {} {}", sources, targets, graph.edge_weights())
    _write_rows(file, "{} {}", sources, targets)


def _write_matrix_market(graph: Graph, file: IO[bytes], comment: str) -> None:
    count, weighted = graph.node_count, graph.weights is not None
    banner = f"%%MatrixMarket matrix coordinate {'real' if weighted else 'pattern'} symmetric"
    _write_lines(file, banner, comment and f"% {comment}")
    names = id_column(graph.ids)
    if names.dtype == pl.String or not count or (np.diff(graph.ids) != 1).any():
        ids = graph.ids.tolist() if {type(node) for node in graph.ids} <= {int} else names.to_list()
        _write_lines(file, *(marks.IDS + json.dumps(part) for part in _parts(ids, _IDS_PER_LINE)))
    elif names[0] != 1:
        _write_lines(file, f"{marks.FIRST_ID}{names[0]}")
    if graph.sides is not None:
        flags = (graph.sides.astype(np.uint8) + ord("0")).tobytes().decode()
        _write_lines(file, *(marks.SIDES + part for part in _parts(flags, _SIDES_PER_LINE)))
    _write_lines(file, f"{count} {count} {graph.edge_count}")
    lower, upper = graph.edges()
    weights = [graph.edge_weights()] if weighted else []
    _write_rows(file, "{} {}" + " {}" * weighted, upper + 1, lower + 1, *weights)


def _parts(whole: Any, size: int) -> list[Any]:
    return [whole[start : start + size] for start in range(0, len(whole), size)]


def _write_graphml(graph: Graph, file: IO[bytes], comment: str) -> None:
    """Written row by row: networkx builds the whole tree in memory, and igraph replaces the ids."""
    from xml.sax.saxutils import quoteattr  # It imports all of urllib.

    names = id_column(graph.ids).cast(pl.String)
    refuse_ids(names, f"^$|{_NOT_XML}", "GraphML")
    names = pl.Series([quoteattr(name) for name in names], dtype=pl.String)
    weighted = graph.weights is not None
    file.write(
        b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    )
    file.write(b'<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n' * weighted)
    values = pl.repeat("", len(names), eager=True)
    for place, (name, column) in enumerate(graph.node_columns().items()):
        key, (kind, cells) = f"{marks.KEY}{place}", _graphml_values(column)
        title = quoteattr(pl.Series([name]).str.replace_all(_NOT_XML, "\ufffd").item())
        file.write(f'<key id="{key}" for="node" attr.name={title} attr.type="{kind}"/>\n'.encode())
        values += (f'<data key="{key}">' + cells + "</data>").fill_null("")
    file.write(b'<graph edgedefault="undirected">\n')
    _write_rows(file, "<node id={}>{}</node>", names, values)
    ends = [names.gather(end) for end in graph.edges()]
    row = "<edge source={} target={}" + ('><data key="weight">{}</data></edge>' if weighted else "/>")
    _write_rows(file, row, *ends, *[graph.edge_weights()] * weighted)
    file.write(b"</graph>\n</graphml>\n")


def _graphml_values(column: Array) -> tuple[str, pl.Series]:
    """GraphML's name for the type, and the values as XML text."""
    values = column.tolist()
    kinds = {type(value) for value in values if value is not None}
    kind = next((name for name, types in _GRAPHML_TYPES.items() if kinds and kinds <= types), "string")
    text = pl.Series([None if value is None else str(value) for value in values], dtype=pl.String)
    if kind != "string":
        return kind, text.str.to_lowercase().replace({"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"})
    escaped = text.str.replace_many(["&", "<", ">", "\r"], ["&amp;", "&lt;", "&gt;", "&#13;"])
    return kind, escaped.str.replace_all(_NOT_XML, "\ufffd")


def _write_npz(graph: Graph, file: IO[bytes], comment: str) -> None:
    """SciPy's CSR layout, which `scipy.sparse.load_npz` reads, with the ids beside it."""
    refuse_ids(id_column(graph.ids), r"\x00$", "an .npz file")
    offsets, neighbours = graph.adjacency
    sides: dict[str, Any] = {} if graph.sides is None else {"sides": graph.sides}
    np.savez(
        file,
        format=b"csr",
        shape=(graph.node_count, graph.node_count),
        indptr=offsets,
        indices=neighbours,
        data=np.ones(len(neighbours), np.bool_) if graph.weights is None else graph.weights,
        nodes=storable_ids(graph.ids),
        _is_array=True,
        **sides,
    )


_WRITERS: dict[str, Callable[[Graph, IO[bytes], str], None]] = {
    **dict.fromkeys((".edges", ".txt", ".edgelist", ".el"), _write_edge_list),
    ".mtx": _write_matrix_market,
    ".graphml": _write_graphml,
    ".npz": _write_npz,
}
GRAPH_SUFFIXES = tuple(_WRITERS)
