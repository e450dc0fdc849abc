"""Choose a reader for a file or an object of points."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from netdim.base.errors import InputError, refusing, setting
from netdim.core.vectors import Embedding
from netdim.io.graphs.arrays import as_numpy
from netdim.io.graphs.points.columns import as_points
from netdim.io.graphs.points.graph import PointTable
from netdim.io.matrices.read import read_matrix
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, excerpt
from netdim.io.tables.node_table import frame_table, is_frame
from netdim.io.tables.node_text import text_table, word2vec_table
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.sheets import read_whole_parquet, sheet_text

_FORMATS = ("edgelist", "matrix", "mtx", "parquet", "xlsx", "npz", "npy", "mat")
_MARKED_ROW = re.compile(rb"^[#%][^\s#%,;]\S*?(?:[,;\t ]+-?[0-9][-+.0-9eE]*){2}.*", re.MULTILINE)


def read_points(source: Source, options: ReadOptions, name: str) -> PointTable:
    """`name` is the format, as a graph's would be told."""
    if name not in _FORMATS:
        raise InputError(f"it is a graph in the {name} format, so {setting('points', True)} cannot hold")
    if name == "parquet":
        return points_of(read_whole_parquet(source))
    if name == "xlsx":
        return _read_text(sheet_text(source, ("points", "data")), replace(options, separator="tab"))
    if name in ("edgelist", "matrix"):
        return _read_text(as_utf8(source.take(), options.encoding), options)
    values, ids, first = read_matrix(source, replace(options, points=True))
    with refusing("the arrays cannot be used"):
        table = points_of(values if ids is None or hasattr(values, "tocoo") else Embedding(ids, values))
    return PointTable(values, range(first, first + values.shape[0])) if first else table


def points_of(thing: Any) -> PointTable:
    if isinstance(thing, Embedding):
        return PointTable(thing.vectors, thing.nodes)
    if hasattr(thing, "tocoo"):
        return PointTable(thing)
    with refusing("give the points as an array, a sparse matrix or a data frame, with a row for each"):
        if is_frame(thing):
            return as_points(frame_table(thing))
        values = (
            np.ma.filled(thing.astype(np.float64), np.nan) if np.ma.isMaskedArray(thing) else as_numpy(thing)
        )
        values = values.astype(np.float64) if values.dtype == object else values
    return PointTable(values[:, None] if values.ndim == 1 else values)


def _read_text(data: bytes, options: ReadOptions) -> PointTable:
    if table := word2vec_table(data, is_likely=False):
        return as_points(table)
    if options.comments is None and (marked := _MARKED_ROW.search(data)):
        line = data.count(b"\n", 0, marked.start()) + 1
        choice = f"{setting('comments', True)} or {setting('comments', False)}"
        raise InputError(
            f"line {line:,} ({excerpt(marked[0].decode())}) may be a comment or a point. Pass {choice}"
        )
    return as_points(text_table(data, options))
