"""Read any tool's vectors: .npz, Parquet, tables and word2vec text."""

import io
import re
from pathlib import Path

import numpy as np
import polars as pl

from netdim.base.errors import InputError, refusing
from netdim.core.vectors import Embedding
from netdim.io.nodes.radii import radii_path, with_radii
from netdim.io.sources.source import Location, opened
from netdim.io.sources.text import excerpt, listing
from netdim.io.sources.urls import is_url, shareable
from netdim.io.tables.dialect import WORD2VEC_HEAD
from netdim.io.tables.names import named_column
from netdim.io.tables.node_columns import NO_IDS, id_columns, value_columns
from netdim.io.tables.node_table import NodeTable, frame_table
from netdim.io.tables.node_text import LEAST_ROWS_TO_TELL, text_table, word2vec_table
from netdim.io.tables.options import ReadOptions
from netdim.io.tables.sheets import read_whole_parquet, table_text
from netdim.kernels.parallel import reporter

_MAP_COLUMNS = ("hidden_degree", "hyperbolic_radius")  # They follow from the radii, and are no coordinates.
# Ids such as hashtags may start with a comment mark, so remarks are passed over only above the rows.
_REMARKS = re.compile(rb"(?:(?:[#%]+(?: .*)?)?\n)*")


def read_vectors(location: Location) -> Embedding:
    with opened(location) as source:
        for note in source.notes:
            reporter().note(f"{shareable(location)}: {note}.")
        if source.binary_format == "npz":
            return _read_npz(source.data)
        if source.binary_format == "npy":
            raise InputError("a .npy file has no node ids. Use numpy.savez(file, nodes=ids, vectors=array)")
        if source.binary_format == "parquet":
            return table_vectors(frame_table(read_whole_parquet(source)))
        if WORD2VEC_HEAD.match(source.data) and b"\0" in source.data:
            raise InputError("it is binary word2vec. Save it with binary=False")
        embedding = _read_text(table_text(source))
    beside = None if is_url(location) else radii_path(Path(location).expanduser())
    if embedding.radii is not None or not (beside and beside.is_file()):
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
        ids = NodeTable([pl.Series(nodes.astype(str) if nodes.dtype.kind == "S" else nodes)]).ids(0)
        return Embedding(ids, arrays[rows], arrays.get("radii"))


def _read_text(data: bytes, separator: str | None = None) -> Embedding:
    if table := word2vec_table(data, is_likely=True):
        return table_vectors(table)
    remarks = _REMARKS.match(data)[0]  # type: ignore[index]
    data = b"\n" * remarks.count(b"\n") + data[len(remarks) :] if remarks else data
    return table_vectors(text_table(data, ReadOptions(comments=False, separator=separator)))


def table_vectors(table: NodeTable) -> Embedding:
    """A column of whole numbers among fractions is an id, a row number or a label, and would swamp the distances."""
    names = table.names
    if (ids := next(iter(id_columns(table)), None)) is None:
        raise InputError(NO_IDS)
    radius = named_column(names, ["radius"])
    places = [p for p in value_columns(table, ids) if p != radius and names[p] not in _MAP_COLUMNS]
    if not places:
        raise InputError("each row should hold a node's id and then only numbers, and none does")
    if words := [names[place] for place in places if table.has_header and not table.holds_numbers(place)]:
        raise InputError(f"the column {excerpt(words[0])} is neither the ids nor a coordinate. Drop it")
    radii = None if radius is None else table.matrix([radius], "radius")[:, 0]
    embedding = Embedding(table.ids(ids), vectors := table.matrix(places, "coordinate"), radii)
    whole = (vectors == vectors.round()).all(axis=0)
    if len(table) >= LEAST_ROWS_TO_TELL and len(whole) == len(places) and not whole.all():
        for place in np.compress(whole & (np.ptp(vectors, axis=0) > 0), places).tolist():
            if not re.fullmatch("x[0-9]+", names[place]):
                raise InputError(
                    f"the column {excerpt(names[place])} holds whole numbers, unlike the others. If it has the ids, "
                    "name it `node`; if it is a coordinate, name it like `x1`; or else drop it"
                )
    return embedding
