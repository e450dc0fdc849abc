"""The file of radii that lies beside word2vec text, which has no place for them.

Its rows repeat each vector's first number, so that radii left over from other vectors are noticed.
"""

from pathlib import Path

import numpy as np

from netdim.base.errors import InputError
from netdim.base.suffixes import PACKED_SUFFIXES
from netdim.core.ids import match_ids
from netdim.core.vectors import Embedding


def radii_path(vectors: Path) -> Path:
    """
    >>> radii_path(Path("vectors.emb.gz")).name
    'vectors.emb.radii'
    """
    plain = vectors.with_suffix("") if vectors.suffix.lower() in PACKED_SUFFIXES else vectors
    return plain.with_name(f"{plain.name}.radii")


def radii_part(embedding: Embedding) -> Embedding:
    return Embedding(embedding.nodes, embedding.vectors[:, :1], embedding.radii)


def with_radii(embedding: Embedding, part: Embedding) -> Embedding:
    rows = match_ids(part.indices, embedding.nodes.tolist())
    same = np.allclose(part.vectors[rows, 0], embedding.vectors[:, 0], rtol=1e-3, atol=1e-3)
    if part.radii is None or rows.min() < 0 or not same:
        raise InputError(
            "these are not the radii of the vectors beside them. Remove this file, or embed again"
        )
    return Embedding(embedding.nodes, embedding.vectors, part.radii[rows])
