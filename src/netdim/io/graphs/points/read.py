"""Choose a reader for a file or an object of points."""

from dataclasses import replace
from typing import Any

import numpy as np

from netdim.base.errors import InputError, refusing, setting
from netdim.core.vectors import Embedding
from netdim.io.graphs.arrays import as_numpy
from netdim.io.graphs.objects import as_polars
from netdim.io.graphs.points.columns import from_frame
from netdim.io.graphs.points.graph import PointTable
from netdim.io.graphs.points.text import read_point_text
from netdim.io.matrices.read import read_matrix
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.sheets import read_whole_parquet, sheet_text

_FORMATS = ("edgelist", "matrix", "mtx", "parquet", "xlsx", "npz", "npy", "mat")


def read_points(source: Source, options: ReadOptions, name: str) -> PointTable:
    """`name` is the format, as a graph's would be told."""
    if name not in _FORMATS:
        raise InputError(f"it is a graph in the {name} format, so {setting('points', True)} cannot hold")
    if name == "parquet":
        return from_frame(read_whole_parquet(source))
    if name == "xlsx":
        text, notes = sheet_text(source, None if source.from_archive else options.member, ("points", "data"))
        table = read_point_text(text, replace(options, separator="tab"))
        return replace(table, notes=[*notes, *table.notes])
    if name in ("edgelist", "matrix"):
        return read_point_text(as_utf8(source.take(), options.encoding), options)
    values, ids, first, notes = read_matrix(source, replace(options, points=True))
    with refusing("the arrays cannot be used"):
        table = points_of(values if ids is None or hasattr(values, "tocoo") else Embedding(ids, values))
    table = PointTable(values, range(first, first + values.shape[0])) if first else table
    return replace(table, notes=notes)


def points_of(thing: Any) -> PointTable:
    if isinstance(thing, Embedding):
        return PointTable(thing.vectors, thing.nodes)
    if hasattr(thing, "tocoo"):
        return PointTable(thing)
    with refusing("give the points as an array, a sparse matrix or a data frame, with a row for each"):
        if hasattr(thing, "rename_axis") and hasattr(thing, "columns"):
            return _from_pandas(thing)
        if hasattr(thing, "collect_schema") or hasattr(thing, "columns"):
            return from_frame(as_polars(thing))
        values = (
            np.ma.filled(thing.astype(np.float64), np.nan) if np.ma.isMaskedArray(thing) else as_numpy(thing)
        )
        values = values.astype(np.float64) if values.dtype == object else values
    return PointTable(values[:, None] if values.ndim == 1 else values)


def _from_pandas(frame: Any) -> PointTable:
    """Whatever their names and values, the index and the categories of a pandas frame are no coordinates."""
    index = frame.index
    index = index.map(lambda levels: " ".join(map(str, levels))) if index.nlevels > 1 else index
    categories = frame.select_dtypes("category")
    numbered = [name for name in categories if categories[name].cat.categories.dtype.kind in "biuf"]
    table = from_frame(as_polars(frame.drop(columns=numbered).set_axis(index.rename(None))))
    labels = {str(name): frame[name].to_numpy(object, na_value=None) for name in numbered}
    return replace(table, attributes={**table.attributes, **labels})
