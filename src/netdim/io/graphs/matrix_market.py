"""A graph in a Matrix Market file, with the ids and sides that netdim writes into its comments."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from netdim.base.arrays import Flags
from netdim.base.errors import InputError
from netdim.io.graphs import marks
from netdim.io.graphs.arrays import from_entries, on_numbered_nodes
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.weights import weight_field
from netdim.io.matrices.market import read_entries
from netdim.io.sources.limits import check_declared_nodes
from netdim.io.sources.source import Source
from netdim.io.tables.options import ReadOptions


def read_matrix_market(source: Source, options: ReadOptions) -> Edges:
    file_bytes, field = len(source.data), weight_field(options, 2)
    rows, columns, values, shape, mirror, is_dense, comments = read_entries(source, options, field)
    check_declared_nodes(sum(set(shape)), file_bytes)
    if is_dense and values is not None:
        edges = replace(from_entries(rows, columns, np.where(np.isnan(values), 0, values)), every_pair=True)
    else:
        edges = Edges((), rows, columns, values, weight_name=options.chosen_weight)
    edges = on_numbered_nodes(edges, shape, 1, options)
    if shape[0] != shape[1]:
        return edges
    edges = replace(edges, ids=_ids(comments, shape[0]), sides=_sides(comments, shape[0]))
    return replace(edges, on_axes=False, directed=False) if mirror else edges


def _marked(comments: bytes, mark: str, pattern: str) -> list[bytes]:
    return re.findall(f"(?m)^{re.escape(mark)}{pattern}".encode(), comments)


def _sides(comments: bytes, count: int) -> Flags | None:
    lines = _marked(comments, marks.SIDES, "([01]*)")
    flags = np.frombuffer(b"".join(lines), np.uint8) == ord("1")
    return flags if lines and len(flags) == count else None


def _ids(comments: bytes, count: int) -> Sequence[object]:
    """1 to n, unless netdim wrote other ids into the comments."""
    first, lists = (
        _marked(comments, marks.FIRST_ID, r"(-?[0-9]{1,19})\s*$"),
        _marked(comments, marks.IDS, "(.*)"),
    )
    if not lists:
        start = int(first[0]) if first else 1
        numbers = range(start, start + count)
        return numbers if abs(start) + count < 2**63 else list(numbers)
    try:
        ids = [node for line in lists for node in json.loads(line)]
    except (ValueError, TypeError, RecursionError):
        ids = []
    if not {type(node) for node in ids} <= {int, str} or not len(ids) == len(set(ids)) == count:
        raise InputError(f"its '{marks.IDS.strip()}' lines do not name {count:,} different nodes")
    return ids
