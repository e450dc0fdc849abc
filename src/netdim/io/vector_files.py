"""Vectors in and out: .npz, Parquet, CSV and word2vec text."""

import io
import itertools
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from netdim.arrays import Array
from netdim.errors import InputError, refusing
from netdim.frames import id_column
from netdim.io import headers
from netdim.io.archives import listing
from netdim.io.columns import compact_ids, is_number, join_ids, numbers, shows_decimal_comma
from netdim.io.head import read_head
from netdim.io.ids import declared_ids
from netdim.io.limits import check_expansion
from netdim.io.options import ReadOptions
from netdim.io.output import Destination, check_destination, replacing
from netdim.io.rows import SPACED_COMMENT, SPACES, Dialect, Rows, map_rows
from netdim.io.source import Location, blaming, load
from netdim.io.tables import TABLE_SUFFIXES, as_written, write_table
from netdim.io.text import as_utf8, excerpt
from netdim.vectors import Embedding

_WORD2VEC_SUFFIXES = (".emb", ".txt", ".vec")
_WORD2VEC_HEAD = re.compile(rb"([0-9]{1,18})[ \t]+([0-9]{1,9})[ \t]*\n")
WALK_SUFFIXES = (".txt", ".walks")
VECTOR_SUFFIXES = (".npz", *TABLE_SUFFIXES, *_WORD2VEC_SUFFIXES)


def read_vectors(location: Location) -> Embedding:
    with blaming(location):
        source = load(location)
        if source.container == "npz":
            return _read_npz(source.data)
        if source.data.startswith(b"\x93NUMPY"):
            raise InputError("a .npy file has no node ids. Use numpy.savez(file, nodes=ids, vectors=array)")
        if source.data.startswith(b"PAR1") and b"\0" in source.data:
            return _read_parquet(source.data)
        return _read_text(as_utf8(source.take(), None))


def _read_npz(data: bytes) -> Embedding:
    with refusing("the arrays cannot be used"):
        arrays = np.load(io.BytesIO(data), allow_pickle=False)
        if not {"nodes", "vectors"} <= set(arrays.files):
            raise InputError(f"it needs the arrays `nodes` and `vectors`, and has {listing(arrays.files)}")
        nodes = arrays["nodes"]
        return Embedding(
            _typed(pl.Series(nodes.astype(str) if nodes.dtype.kind == "S" else nodes)), arrays["vectors"]
        )


def _read_parquet(data: bytes) -> Embedding:
    with refusing("the Parquet file cannot be used", also=pl.exceptions.PanicException):
        lazy = pl.scan_parquet(io.BytesIO(data))
        check_expansion(lazy.select(pl.len()).collect().item() * len(lazy.collect_schema()), len(data))
        table = lazy.collect()
        # pandas puts a named index last.
        named = [
            name
            for name in table.columns
            if name == "__index_level_0__" or headers.simplified(name) in ("node", "id")
        ]
        ids = table[named[0] if named else table.columns[0]]
        values = table.drop(ids.name)
        nested = values.width == 1 and values.dtypes[0].is_nested()
        return Embedding(_typed(ids), np.array(values.to_series().to_list()) if nested else values.to_numpy())


def _read_text(data: bytes) -> Embedding:
    size = _WORD2VEC_HEAD.match(data)
    # Ids such as hashtags may start with a comment mark, so only a mark that stands alone opens a comment.
    head = read_head(data, ReadOptions(comments=False, separator="space" if size else None))
    sample = [head.cells(line) for line in head.lines]
    # With one dimension, `2 1` could be the first of the vectors.
    if size and len(sample) > 1 and (len(sample[1]) > 2 or size[2] == b"1"):
        declared, width, first = int(size[1]), int(size[2]) + 1, 1
    else:
        is_row = [len(row) > 1 and is_number(row[-1]) and not _counts_columns(row) for row in sample]
        if True not in is_row:
            raise InputError("each row should hold a node's id and then numbers, and none does")
        first = is_row.index(True)
        declared, width = None, len(sample[first])
    names = sample[first - 1] if first and declared is None else []
    # A data frame's nameless index may come before the ids.
    start = min(1, headers.id_column(names))
    decimal_comma = head.separator != "," and shows_decimal_comma(
        [cell for row in sample[first:] for cell in row[1:]]
    )

    def read_block(rows: Rows) -> tuple[pl.Series, Array]:
        rows.refuse(
            rows.widths() != width,
            f"should have an id and {width - 1 - start} numbers. The file may be cut off",
        )
        columns = [
            numbers(rows, index, "coordinate", decimal_comma).to_numpy() for index in range(start + 1, width)
        ]
        return compact_ids(rows.column(start)), np.column_stack(columns)

    if width > max(map(len, sample)) or width < start + 2:
        raise InputError(
            f"line {head.lines[first - 1].number} declares {width - 1:,} dimensions, and no row has that many"
        )
    blocks = map_rows(read_block, data, head.lines[first].start, Dialect(head.separator, SPACED_COMMENT))
    ids = join_ids([ids for ids, _ in blocks])
    if declared not in (None, len(ids)):
        raise InputError(
            f"its first line declares {declared:,} vectors, and {len(ids):,} follow. It may be cut off"
        )
    if ids.dtype == pl.String and head.separator != SPACES:
        ids = as_written(ids)
    if declared is None and ids.dtype == pl.String and ids.str.contains(r"^-?[0-9]*\.[0-9]*[1-9]").all():
        raise InputError(f"its rows start with numbers such as {excerpt(ids[0])}. Put each node's id first")
    return Embedding(_typed(ids), np.concatenate([vectors for _, vectors in blocks]))


def _counts_columns(row: list[str]) -> bool:
    """pandas names columns 0, 1, 2, … unless told otherwise."""
    names = list(itertools.takewhile(lambda cell: not is_number(cell), row))
    counted = row[len(names) :] == [str(index) for index in range(len(row) - len(names))]
    return counted and bool(names) and all(map(headers.names_a_node, names))


def _typed(ids: pl.Series) -> Array:
    if ids.has_nulls():
        raise InputError("a vector has no id")
    if ids.dtype.is_integer():
        return ids.to_numpy()
    if ids.is_duplicated().any():
        raise InputError(f"node {excerpt(ids.filter(ids.is_duplicated())[0])} has two vectors")
    names = join_ids([ids.cast(pl.String)]).cast(pl.String)
    return np.array(declared_ids(names.to_list()), dtype=object)


def check_vector_destination(destination: Destination, nodes: Array) -> Path:
    """Refuse, before any training, ids that the format cannot hold."""
    path = check_destination(destination, VECTOR_SUFFIXES)
    if path.suffix.lower() in _WORD2VEC_SUFFIXES:
        check_words(nodes, "word2vec text", "Write .npz, .parquet or .csv")
    else:
        id_column(nodes)
    return path


def check_words(nodes: Array, holder: str, cure: str) -> None:
    names = id_column(nodes).cast(pl.String)
    if len(unfit := names.filter(names.str.contains(r'[\s\x00]|^"|^[#%]*$'))):
        raise InputError(f"{holder} cannot hold the id {excerpt(unfit[0])}. {cure}")


def write_vectors(embedding: Embedding, destination: Destination) -> None:
    suffix = check_vector_destination(destination, embedding.nodes).suffix.lower()
    if suffix in TABLE_SUFFIXES:
        write_table(embedding.to_frame(), destination)
        return
    with replacing(destination) as draft, draft.open("wb") as file:
        if suffix == ".npz":
            names = id_column(embedding.nodes)
            nodes = np.array(names.to_list(), np.str_) if names.dtype == pl.String else embedding.nodes
            np.savez(file, nodes=nodes, vectors=embedding.vectors)
        else:
            file.write(f"{len(embedding)} {embedding.dimensions}\n".encode())
            file.flush()
            embedding.to_frame().write_csv(file, separator=" ", include_header=False, quote_style="never")


def write_walks(walks: Iterable[Iterable[object]], destination: Destination) -> None:
    with replacing(destination) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(" ".join(map(str, walk)) + "\n" for walk in walks)
