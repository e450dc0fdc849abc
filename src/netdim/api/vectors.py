"""Getting vectors, and saving them."""

import os
from typing import Any

import numpy as np

from netdim.errors import refusing, require
from netdim.graph import Graph
from netdim.io import vector_readers, vector_writers
from netdim.io.objects import as_polars
from netdim.io.output import Destination
from netdim.io.source import Location
from netdim.vectors import Embedding


def read_vectors(location: Location) -> Embedding:
    """Read .npz (arrays `nodes` and `vectors`), Parquet, CSV or word2vec text, from any tool."""
    return vector_readers.read_vectors(location)


def write_vectors(embedding: Embedding, destination: Destination) -> None:
    """Write .npz, .parquet, .csv, .tsv, or word2vec text (.emb, .txt, .vec)."""
    require(isinstance(embedding, Embedding), "give an Embedding, such as netdim.Embedding(nodes, vectors)")
    vector_writers.write_vectors(embedding, destination)


def as_embedding(vectors: Any, graph: Graph) -> Embedding:
    """From an `Embedding`, a file, gensim's vectors, a frame, a mapping from ids, or an array in node order."""
    if isinstance(vectors, Embedding):
        return vectors
    if isinstance(vectors, str | os.PathLike):
        return read_vectors(vectors)
    with refusing("the vectors cannot be used"):
        if hasattr(vectors, "index_to_key"):
            return Embedding(vectors.index_to_key, vectors.vectors)
        if hasattr(vectors, "columns"):
            return vector_readers.from_frame(as_polars(vectors))
        if hasattr(vectors, "items"):
            return Embedding(
                np.fromiter(vectors.keys(), object), np.array([row for _, row in vectors.items()])
            )
        return Embedding(graph.ids, np.asarray(vectors))
