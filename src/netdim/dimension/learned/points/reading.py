"""Readings of a point cloud."""

from pathlib import Path

import numpy as np

from netdim.base.arrays import Array
from netdim.core.cloud import Cloud
from netdim.dimension.learned.points.statistics import measure_points
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.neighbours import prepare

POINTS_MODEL = Path(__file__).with_name("model.npz")


def read_points(cloud: Cloud, readings: int, rng: np.random.Generator) -> Array:
    points, seeds = prepare(cloud.coordinates), rng.integers(2**63, size=readings).tolist()
    with one_blas_thread():
        return np.array(run_each(lambda seed: measure_points(points, np.random.default_rng(seed)), seeds))
