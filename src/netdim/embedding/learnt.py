"""What a method returns, from which an `Embedding` is made."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats


class Learnt(NamedTuple):
    vectors: Array
    radii: Floats | None = None
    tokens: int | None = None


def random_like(vectors: Array, count: int, rng: np.random.Generator) -> Array:
    """Rows as long as `vectors`, for nodes of which nothing is known. At 0 they would all be each other's nearest."""
    spread = np.sqrt((vectors[:: 1 + len(vectors) // 10_000] ** 2).mean())
    return np.asarray(rng.standard_normal((count, vectors.shape[1]), np.float32) * spread)
