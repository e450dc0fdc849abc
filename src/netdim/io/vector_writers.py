"""Write vectors and walks."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from netdim.arrays import Array
from netdim.errors import InputError
from netdim.frames import id_column
from netdim.io.output import Destination, check_destination, replacing
from netdim.io.tables import STREAM_SUFFIXES, TABLE_SUFFIXES, write_table
from netdim.io.text import excerpt
from netdim.vectors import Embedding

_WORD2VEC_SUFFIXES = (".emb", ".txt", ".vec")
WALK_SUFFIXES = (".txt", ".walks")
VECTOR_SUFFIXES = (".npz", *TABLE_SUFFIXES, *_WORD2VEC_SUFFIXES)


def check_vector_destination(destination: Destination, nodes: Array) -> Path:
    """Refuse, before any training, ids that the format cannot hold."""
    path = check_destination(destination, VECTOR_SUFFIXES)
    if path.suffix.lower() in _WORD2VEC_SUFFIXES:
        check_words(nodes, "word2vec text", "Write .npz, .parquet or .csv")
    names = id_column(nodes).cast(pl.String)
    unfit = names.filter(
        names.str.contains(r"^$|^\s|\s$|[\n\r\t\x00]" if path.suffix.lower() in STREAM_SUFFIXES else r"\x00$")
    )
    if len(unfit):
        raise InputError(f"a {path.suffix} file cannot hold the id {excerpt(unfit[0])}. Rename that node")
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
