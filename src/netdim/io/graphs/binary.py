"""Parquet, Excel workbooks and the files of NumPy and MATLAB."""

import io
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing
from netdim.io.graphs.arrays import from_array, from_edge_index, from_sparse, node_arrays
from netdim.io.graphs.edge_table import read_edge_table
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.frames import from_frame
from netdim.io.graphs.matrices import from_matrix
from netdim.io.matrices.read import read_matrix
from netdim.io.matrices.sparse import load_sparse
from netdim.io.sources.limits import check_declared_nodes, check_expansion
from netdim.io.sources.source import Source
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.sheets import EDGE_SHEETS, sheet_text

_BYTES_PER_ROW = 4


def read_parquet(source: Source, options: ReadOptions) -> Edges:
    with refusing("the Parquet file is cut off or damaged", also=pl.exceptions.PanicException):
        table = pl.scan_parquet(io.BytesIO(source.data))
        check_expansion(_BYTES_PER_ROW * table.select(pl.len()).collect().item(), len(source.data))
        names = table.collect_schema().names()
        return from_frame(
            names, cache(lambda index: table.select(pl.nth(index)).collect().to_series()), options
        )


def read_workbook(source: Source, options: ReadOptions) -> Edges:
    text = Source(source.name, sheet_text(source, EDGE_SHEETS))
    return read_edge_table(text, replace(options, encoding="utf-8", separator="tab"))


def read_array(source: Source, options: ReadOptions) -> Edges:
    values, ids, first = read_matrix(source, options)
    with refusing("the array cannot be used"):
        if ids is None:
            read = from_array if isinstance(values, np.ndarray) else from_sparse
            return read(values, options, first)
        _check_ids(values, ids)
        return from_matrix(values, ids.tolist(), ids.tolist(), options)


def read_npz(source: Source, options: ReadOptions) -> Edges:
    """SciPy's layout (ours adds `nodes`), graph2gauss's, an `edge_index` or arrays. Pickles are never loaded."""
    with refusing("the arrays cannot be used"):
        arrays = np.load(io.BytesIO(source.data), allow_pickle=False)
        prefix = next((prefix for prefix in ("", "adj_", "adj_matrix.") if f"{prefix}shape" in arrays), None)
        if prefix is None and "edge_index" in arrays:
            return from_edge_index(partial(_unless_pickled, arrays), options, len(source.data))
        if prefix is None:
            return read_array(source, options)
        matrix = load_sparse(arrays, source.data, prefix)
        check_declared_nodes(sum(set(matrix.shape)), 8 * len(source.data))
        if "nodes" in arrays:
            return replace(_with_ids(matrix.tocoo(), arrays["nodes"]), sides=arrays.get("sides"))
        edges = from_sparse(matrix, options)
        return replace(edges, attributes=node_arrays(partial(_unless_pickled, arrays), len(edges.ids)))


def _unless_pickled(arrays: Any, name: str) -> Array | None:
    try:
        return arrays.get(name)  # type: ignore[no-any-return]
    except ValueError:
        if name.startswith("edge_"):
            raise
        return None


def _check_ids(matrix: Any, ids: Array) -> None:
    if matrix.shape != ids.shape * 2 or len(np.unique(ids)) < len(ids) or ids.dtype.kind not in "iuU":
        raise InputError("its `nodes` do not give each row and column an id of its own")


def _with_ids(entries: Any, ids: Array) -> Edges:
    """In our own files, every stored entry is an edge, and they are weights unless they are booleans."""
    _check_ids(entries, ids)
    weights = None if entries.dtype == bool else entries.data.astype(np.float64, casting="same_kind")
    # Integers too large for an array are stored as text.
    may_be_huge = ids.dtype.kind == "U" and np.strings.str_len(ids).max(initial=0) > 18
    named = declared_ids(ids.tolist()) if may_be_huge else ids
    return Edges(named, entries.row, entries.col, weights, declared=True)
