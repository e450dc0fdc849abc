"""Read any tool's vectors: .npz, Parquet, tables and word2vec text."""

import io
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from netdim.base.arrays import Array
from netdim.base.errors import InputError, refusing
from netdim.base.wording import counted
from netdim.core.vectors import Embedding
from netdim.io.nodes.radii import radii_path, with_radii
from netdim.io.sources.source import Location, opened
from netdim.io.sources.text import excerpt, listing
from netdim.io.sources.urls import is_url, shareable
from netdim.io.tables.columns import is_missing, is_number, numbers, shows_decimal_comma
from netdim.io.tables.dialect import WORD2VEC_HEAD, read_head
from netdim.io.tables.header import Top, find_header
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.names import id_column, is_id, is_index, simplified
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.rows import SPACED_COMMENT, SPACES, Dialect, Rows, map_rows
from netdim.io.tables.sheets import read_whole_parquet, table_text
from netdim.io.tables.write import as_written
from netdim.kernels.parallel import reporter

_LEAST_ROWS_TO_TELL = 10
_MAP_COLUMNS = ("hidden_degree", "hyperbolic_radius")  # They follow from the radii, and are no coordinates.


def read_vectors(location: Location) -> Embedding:
    with opened(location) as source:
        for note in source.notes:
            reporter().note(f"{shareable(location)}: {note}.")
        if source.binary_format == "npz":
            return _read_npz(source.data)
        if source.binary_format == "npy":
            raise InputError("a .npy file has no node ids. Use numpy.savez(file, nodes=ids, vectors=array)")
        if source.binary_format == "parquet":
            return from_frame(read_whole_parquet(source))
        if WORD2VEC_HEAD.match(source.data) and b"\0" in source.data:
            raise InputError("it is binary word2vec. Save it with binary=False")
        embedding = _read_text(table_text(source))
    if (
        embedding.radii is not None
        or is_url(location)
        or not (beside := radii_path(Path(location).expanduser())).is_file()
    ):
        return embedding
    with opened(beside) as source:
        return with_radii(embedding, _read_text(table_text(source), "space"))


def _read_npz(data: bytes) -> Embedding:
    with refusing("the arrays cannot be used. Text ids must be numpy.array(ids, dtype=str), not objects"):
        arrays = np.load(io.BytesIO(data), allow_pickle=False)
        rows = "vectors" if "vectors" in arrays else "positions"  # As a map has.
        if not {"nodes", rows} <= set(arrays.files):
            raise InputError(f"it needs the arrays `nodes` and `vectors`, and has {listing(arrays.files)}")
        nodes = arrays["nodes"]
        return Embedding(
            _typed(pl.Series(nodes.astype(str) if nodes.dtype.kind == "S" else nodes)),
            arrays[rows],
            arrays.get("radii"),
        )


def from_frame(table: pl.DataFrame) -> Embedding:
    """The ids are the column named `node` or `id`, or else the one that is not floats, or else the index."""
    indices = [name for name in table.columns if is_index(name)]
    named = [name for name in table.columns if is_id(name)]
    others = [column.name for column in table if not (column.dtype.is_float() or column.dtype.is_nested())]
    candidates = named or [name for name in others if name not in indices] or indices
    if not candidates:
        raise InputError("no column holds the nodes' ids. Add one named `node`")
    values = table.drop({candidates[0], *indices})
    radii = values["radius"].to_numpy() if "radius" in values.columns else None
    if (
        values.width == 1 + (radii is not None)
        and (rest := values.drop("radius", strict=False)).dtypes[0].is_nested()
    ):
        with refusing("the vectors differ in length"):
            return Embedding(
                _typed(table[candidates[0]]), np.array(rest.to_series().to_list(), np.float64), radii
            )
    if words := [column.name for column in values if not column.dtype.is_numeric()]:
        raise InputError(f"the column {excerpt(words[0])} is neither the ids nor a coordinate. Drop it")
    return _checked(_typed(table[candidates[0]]), values.to_numpy(), values.columns)


def _read_text(data: bytes, separator: str | None = None) -> Embedding:
    size = WORD2VEC_HEAD.match(data)
    options = ReadOptions(comments=False, separator="space" if size else separator)
    head = read_head(data, options)
    # With one dimension, `2 1` could be the first of the vectors.
    if size and len(head.lines) > 1 and (len(head.cells(head.lines[1])) > 2 or size[2] == b"1"):
        declared, width = int(size[1]), int(size[2]) + 1
        top = Top([], size.start(3), [*map(head.cells, head.lines[1:])], [])
        if width > top.width or width < 2:
            raise InputError(f"its first line declares {width - 1:,} dimensions, and no row has that many")
    else:
        # Ids such as hashtags may start with a comment mark, so remarks are passed over only above the rows.
        remarks = next(
            (place for place, line in enumerate(head.lines) if not re.match(SPACED_COMMENT, line.text)), 0
        )
        top = find_header(data, replace(head, lines=head.lines[remarks:]), options, known=())
        top = replace(top, start=top.start or head.lines[remarks].start)
        declared, width = None, Counter(map(len, top.sample)).most_common(1)[0][0]
        width = max(width, len(top.names)) if head.separator != SPACES else width
    names = top.names if len(top.names) == width else []
    id_place = top.margin + id_column(names[top.margin :])
    places = [
        place
        for place in range(top.margin, width)
        if place != id_place and not (names and is_index(names[place]))
    ]
    if not places:
        raise InputError("each row should hold a node's id and then only numbers, and none does")
    for place in places:
        cells = [cell for row in top.sample if len(row) == width for cell in row[place : place + 1]]
        if names and cells and not any(is_number(cell) or is_missing(cell) for cell in cells):
            raise InputError(
                f"the column {excerpt(names[place])} is neither the ids nor a coordinate. Drop it"
            )
    decimal_comma = head.separator != "," and shows_decimal_comma(
        cell for row in top.sample for cell in row[1:]
    )

    def read_block(rows: Rows) -> tuple[pl.Series, Array]:
        wanted = f"an id and {counted(len(places), 'number')}"
        cure = (
            "Ids cannot hold spaces here" if head.separator == SPACES else "Quote ids that hold the separator"
        )
        rows.refuse(rows.widths() > width, f"has more than {wanted}. {cure}")
        rows.refuse(rows.widths() < width, f"should have {wanted}. One is missing, or the file is cut off")
        rows.refuse(rows.column(id_place) == "", "has no id")
        columns = [numbers(rows, place, "coordinate", decimal_comma).to_numpy() for place in places]
        return rows.column(id_place), np.column_stack(columns)

    id_cells, blocks = zip(*map_rows(read_block, data, top.start, Dialect(head.separator, None)), strict=True)
    ids, vectors = pl.concat(id_cells), np.concatenate(blocks)
    if declared not in (None, len(ids)):
        raise InputError(
            f"its first line declares {declared:,} vectors, and {len(ids):,} follow. It may be cut off"
        )
    says_ids = declared is not None or (names and not is_number(names[id_place].removeprefix("x")))
    if not says_ids and 2 * ids.str.contains(r"^-?[0-9]*\.[0-9]*[1-9][0-9]*(e-[0-9]+)?$").sum() > len(ids):
        raise InputError(f"its rows start with numbers such as {excerpt(ids[0])}. Put each node's id first")
    nodes = _typed(ids if head.separator == SPACES else as_written(ids), from_text=True)
    if declared is not None:
        return Embedding(nodes, vectors)
    return _checked(nodes, vectors, [names[place] if names else f"number {place + 1}" for place in places])


def _checked(nodes: Array, vectors: Array, names: list[str]) -> Embedding:
    """A column of whole numbers among fractions is an id, a row number or a label, and would swamp the distances."""
    if derived := [place for place, name in enumerate(names) if name in _MAP_COLUMNS]:
        vectors, names = (
            np.delete(vectors, derived, axis=1),
            [name for name in names if name not in _MAP_COLUMNS],
        )
    place = next((place for place, name in enumerate(names) if simplified(name) == "radius"), None)
    if place is None:
        embedding = Embedding(nodes, vectors)
    else:
        embedding = Embedding(nodes, np.delete(vectors, place, axis=1), vectors[:, place])
        names = names[:place] + names[place + 1 :]
    whole = (embedding.vectors % 1 == 0).all(axis=0)
    for place in np.flatnonzero(whole & (np.ptp(embedding.vectors, axis=0) > 0)).tolist():
        if (
            len(nodes) >= _LEAST_ROWS_TO_TELL
            and not whole.all()
            and not re.fullmatch("x[0-9]+", names[place])
        ):
            raise InputError(
                f"the column {excerpt(names[place])} holds whole numbers, unlike the others. If it has the ids, "
                "name it `node`; if it is a coordinate, name it like `x1`; or else drop it"
            )
    return embedding


def _typed(ids: pl.Series, from_text: bool = False) -> Array:
    """Text becomes integers where the file could not have held them otherwise."""
    if ids.has_nulls():
        raise InputError("a vector has no id")
    if ids.dtype.is_integer():
        return ids.to_numpy()
    names = ids.cast(pl.String)
    if names.is_duplicated().any():
        raise InputError(f"node {excerpt(names.filter(names.is_duplicated())[0])} has two vectors")
    may_be_integers = from_text or (names.str.len_bytes() > 18).any()
    return np.array(declared_ids(names.to_list()) if may_be_integers else names.to_list(), dtype=object)
