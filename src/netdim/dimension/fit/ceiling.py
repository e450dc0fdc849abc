"""The largest dimension whose noise-free surrogate is still as clustered as the graph."""

import numpy as np

from netdim.dimension.fit.search import Search
from netdim.dimension.fit.surrogates import EUCLIDEAN, MAXIMUM, Parameters

MAX_CEILING = 20


def find_ceiling(search: Search, margin: float) -> int | None:
    """None if the graph is more clustered than even one dimension allows.

    Noise only lowers clustering, so this holds at any temperature. The norm that clusters more counts, and
    a surrogate may fall short by `margin`, for chance.
    """
    reached, too_high = 0, MAX_CEILING + 1
    while too_high - reached > 1:
        dimension = (2 * reached + too_high + 2) // 3  # Low dimensions are likelier, and cheaper to draw.
        points = np.array([Parameters(dimension, norm) for norm in (MAXIMUM, EUCLIDEAN)], np.float64)
        if search.measure(points, "Finding the ceiling")[:, 0].max() + margin >= search.observed[0]:
            reached = dimension
        else:
            too_high = dimension
    return reached or None
