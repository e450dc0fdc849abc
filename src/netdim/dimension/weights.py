"""Node weights, estimated from degrees."""

import numpy as np

from netdim.arrays import Floats, Ints
from netdim.measures.degrees import fit_tail


def likeliest_weights(degrees: Ints, temperature: float = 0.0) -> Floats:
    """max(w0, degree − β·T), where w0 is the least weight of a Pareto law with the degrees' mean and tail.

    There is no floor where the tail gives no β above 2.
    """
    tail = fit_tail(degrees)
    if tail is None:
        return degrees.astype(np.float64)
    beta = tail.exponent
    floor = (beta - 2) / (beta - 1) * degrees.mean() if beta > 2 else -np.inf
    weights: Floats = np.maximum(floor, degrees - beta * temperature)
    return weights
