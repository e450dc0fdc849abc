"""Random columns, averaged again and again over the strong edges."""

import numpy as np

from netdim.base.arrays import Array, unit_rows
from netdim.dimension.learned.statistics.clouds import cloud_profile
from netdim.dimension.learned.statistics.scales import Scale
from netdim.measures.smoothing import COLUMNS, smoothed

_STEPS = (4, 16)
_STAY = 0.2  # Damps the oscillation of bipartite graphs.


def random_signs(count: int, columns: int, rng: np.random.Generator) -> Array:
    bits = np.unpackbits(rng.integers(256, size=(count, columns // 8), dtype=np.uint8), axis=1)
    return np.asarray(bits * np.float32(2) - np.float32(1))


def diffusion_profiles(scale: Scale, rng: np.random.Generator) -> dict[str, Array]:
    arc_weights = ((1 - _STAY) * scale.strengths / scale.totals[scale.sources]).astype(np.float32)
    own_weights = np.full(len(scale.totals), _STAY, np.float32)
    stationary = (scale.totals / scale.totals.sum()).astype(np.float32)
    rows = random_signs(len(own_weights), 2 * COLUMNS, rng)
    rows -= stationary @ rows
    profiles = {}
    for step in range(1, _STEPS[-1] + 1):
        rows = smoothed(scale.graph, arc_weights, own_weights, rows)
        if step in _STEPS:
            # A row's mean square is about the chance that two walks from its node meet.
            meeting = np.log(np.einsum("ij,ij->i", rows, rows) / rows.shape[1] + 1e-8)
            shape = cloud_profile(unit_rows(rows), rng)
            profiles[f"diffusion of {step} steps"] = np.append(shape, [meeting.mean(), meeting.std()])
    return profiles
