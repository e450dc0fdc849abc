"""Features of nodes: from a table with ids, or a matrix with a row for each node."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing
from netdim.base.wording import counted
from netdim.core.features import Features, varies
from netdim.core.graph import Graph
from netdim.core.vectors import Embedding, match_nodes
from netdim.io.graphs.objects import as_polars
from netdim.io.matrices.read import holds_matrix, read_matrix
from netdim.io.sources.source import Location, opened
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables.columns import MISSING, numbers, shows_decimal_comma
from netdim.io.tables.names import LABELS, are_numbered, is_id, is_index, names_nodes, simplified
from netdim.io.tables.node_rows import NodeRows, read_node_rows
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import SPACES, Rows
from netdim.io.tables.sheets import table_text

_LIKE_NUMBER = r"^\W*\d[\d.,\s]*(e[+-]?\d+)?\W*$"  # Also (5), $5 and 5%, which must not pass for text.
_TRUTH = {"true": "1", "false": "0"}
_LABEL_NAMES = {name + ending for name in LABELS for ending in ("", "s", "es", "id")}


def as_features(features: Any, graph: Graph, notes: list[str]) -> Features:
    """From a file, a frame, a mapping from ids, an `Embedding`, or a matrix. What is left out is added to `notes`."""
    if isinstance(features, str | os.PathLike):
        return _read(features, graph, notes)
    with refusing("the features cannot be used"):
        if isinstance(features, Embedding):
            return _by_id(features.nodes.tolist(), features.vectors, graph, notes)
        if hasattr(features, "columns"):
            return _from_frame(as_polars(features), graph, notes)
        if hasattr(features, "items") and not hasattr(features, "tocsr"):
            ids, rows = zip(*features.items(), strict=True)
            return _by_id(ids, np.array(rows, np.float64), graph, notes)
        return _in_node_order(features, graph, notes)


def _read(location: Location, graph: Graph, notes: list[str]) -> Features:
    with opened(location) as source:
        if not holds_matrix(source):
            table = read_node_rows(table_text(source), set(map(str, graph.ids.tolist())))
            return _by_id(table.ids().to_list(), _table_numbers(table, notes), graph, notes)
        with refusing("the matrix cannot be read"):
            matrix, ids, *_ = read_matrix(source, ReadOptions(points=True))
            if ids is not None:
                return _by_id(ids.tolist(), matrix, graph, notes)
            if graph.ids.dtype == object:
                raise InputError(
                    "its rows have no ids, and the graph's are not numbers. Give a table with the ids first"
                )
            return _in_node_order(matrix, graph, notes, np.argsort(np.argsort(graph.ids)))


def _table_numbers(table: NodeRows, notes: list[str]) -> Array:
    top, rows, id_place, separator = table
    width = len(top.names) or int(rows.widths().mode().max())  # type: ignore[arg-type]
    if separator == SPACES:
        rows.refuse(
            rows.widths() < width, "has fewer cells than the other rows. Write NA for a missing value"
        )
    if top.names or separator == SPACES:
        rows.refuse(rows.widths() > width, "has more cells than there are columns")
    width = max(width, int(rows.widths().max()))  # type: ignore[arg-type]
    decimal_comma = separator != "," and shows_decimal_comma(cell for row in top.sample for cell in row[1:])
    columns, words, labels = [], [], []
    for place in range(top.margin, width):
        name = top.names[place] if top.names else f"number {place + 1}"
        if place == id_place or (is_index(name) and (name or place < id_place)):
            continue
        if _names_labels(name, top.names):
            labels.append(name)
        elif (values := _column_numbers(rows, place, decimal_comma)) is None:
            words.append(name)
        else:
            columns.append(values)
    return _stacked(columns, words, labels, notes)


def _column_numbers(rows: Rows, place: int, decimal_comma: bool) -> Array | None:
    """NaN for a missing value. None for a column of text."""
    cells = rows.column(place)
    if not decimal_comma and not (values := cells.cast(pl.Float64, strict=False)).has_nulls():
        return values.to_numpy()
    cells = cells.fill_null("").str.to_lowercase().replace(_TRUTH)
    given = ~cells.is_in(MISSING)
    if 2 * (given & cells.str.contains(_LIKE_NUMBER)).sum() < given.sum():
        return None
    found, single = np.full(len(cells), np.nan), Rows(rows.numbers, cells.str.split("\0"), rows.comments)
    found[given.to_numpy()] = numbers(
        single.filter(given), 0, f"feature in column {place + 1}", decimal_comma
    )
    return found


def _from_frame(table: pl.DataFrame, graph: Graph, notes: list[str]) -> Features:
    """The ids are the column named `node` or `id`, or else pandas' index, or else a first column that names nodes."""
    names = table.columns
    indices = [name for name in names if is_index(name)]
    is_named = names_nodes(names[0]) and not are_numbered(names) and not table.dtypes[0].is_float()
    first = names[: is_named or table.dtypes[0] == pl.String]
    id_name = next(iter([*filter(is_id, names), *indices, *first]), None)
    columns, words, labels = [], [], []
    for column in table.drop({*indices, *[id_name] * (id_name is not None)}):  # type: ignore[arg-type]
        if _names_labels(column.name, names):
            labels.append(column.name)
        elif column.dtype.is_numeric() or column.dtype == pl.Boolean:
            columns.append(column.cast(pl.Float64).to_numpy())
        elif column.dtype.is_nested():
            columns += list(np.array(column.to_list(), np.float64).T)
        else:
            words.append(column.name)
    matrix = _stacked(columns, words, labels, notes)
    if id_name is None:
        return _in_node_order(matrix, graph, notes)
    return _by_id(table[id_name].to_list(), matrix, graph, notes)


def _names_labels(name: str, names: Sequence[str]) -> bool:
    """Beside an `x`, a `y` is a coordinate."""
    return simplified(name) in _LABEL_NAMES or (simplified(name) == "y" and "x" not in map(simplified, names))


def _stacked(columns: list[Array], words: list[str], labels: list[str], notes: list[str]) -> Array:
    if not columns:
        raise InputError("no column beside the ids and any labels holds numbers")
    for names, cause in ((words, "not being numbers"), (labels, "being named like labels")):
        notes += [f"Left out of the features for {cause}: {listing(names)}."] * bool(names)
    return np.column_stack(columns)


def _in_node_order(matrix: Any, graph: Graph, notes: list[str], rows: Array | None = None) -> Features:
    """Where ids count from 0 with gaps, as isolated nodes leave, and there are rows to spare, an id is its row."""
    count, ids = np.shape(matrix)[0], graph.ids
    if count > len(ids) and ids.dtype != object and ids.min() == 0 and len(ids) <= ids.max() < count:
        rows = ids
    elif count != len(ids):
        raise InputError(f"there are {count:,} rows of features for {counted(len(ids), 'node')}")
    return _checked(matrix, np.arange(count) if rows is None else rows, notes)


def _by_id(ids: Sequence[Any], matrix: Any, graph: Graph, notes: list[str]) -> Features:
    if len(ids) != np.shape(matrix)[0]:
        raise InputError(f"there are {np.shape(matrix)[0]:,} rows of features for {counted(len(ids), 'id')}")
    rows, places = match_nodes(graph, ids), graph.match(ids)
    if (rows < 0).all():
        raise InputError(
            f"no row is for a node: their ids are like {excerpt(ids[0])}, and the graph's {excerpt(graph.ids[0])}. "
            "Put the ids first, or name their column `node`"
        )
    if (counts := np.bincount(places[places >= 0])).max() > 1:
        raise InputError(
            f"node {excerpt(graph.ids[counts.argmax()])} has two rows of features. Put the ids first"
        )
    if missing := int((rows < 0).sum()):
        notes.append(f"Without a row of features: {counted(missing, 'node')}.")
    if unknown := int((places < 0).sum()):
        notes.append(f"Left out for not being in the graph: {counted(unknown, 'row')} of features.")
    return _checked(matrix, rows, notes)


def _checked(matrix: Any, rows: Array, notes: list[str]) -> Features:
    """The `rows` of `matrix`, where −1 is none. A missing value becomes its column's mean, or 0 if that is sparse."""
    from scipy import sparse

    if sparse.issparse(matrix):
        # Hashed features declare far more columns than they use.
        entries = sparse.coo_array(matrix, dtype=np.float64)
        used, columns = np.unique(entries.col, return_inverse=True)
        shape = (entries.shape[0] + 1, max(1, len(used)))
        matrix = sparse.csr_array((entries.data, (entries.row, columns)), shape)[rows]
        values = matrix.data
        values[np.isnan(values)] = 0
    else:
        values = matrix = np.asarray(matrix, np.float64).reshape(np.shape(matrix)[0], -1)[rows]
        gaps = np.isnan(matrix)
        if count := int(gaps[rows >= 0].sum()):
            notes.append(f"Missing from the features, and so taken as average: {counted(count, 'value')}.")
        gaps[rows < 0] = True
        if gaps.any() and not np.isinf(matrix).any():
            lowest = np.where(gaps, np.inf, matrix).min(axis=0, initial=np.finfo(np.float64).max)
            means = lowest + np.where(gaps, 0, matrix - lowest).sum(axis=0) / np.maximum(
                (~gaps).sum(axis=0), 1
            )
            np.copyto(matrix, means, where=gaps)
    if np.isinf(values).any():
        raise InputError("a feature is infinite")
    if not (kept := varies(matrix)).any():
        raise InputError("the features are the same for every node")
    return matrix if kept.all() else matrix[:, np.flatnonzero(kept)]
