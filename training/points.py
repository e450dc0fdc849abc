"""Simulated point clouds: a sample of a simple space, folded into more coordinates, and then blurred."""

import math

import numpy as np

from netdim.dimension.learned.model import POINTS_MODEL
from netdim.dimension.learned.points.statistics import measure_points
from netdim.generate.processes.dice import Dice
from netdim.generate.processes.recipe import Space
from netdim.generate.processes.spaces import place
from netdim.kernels.blas import one_blas_thread
from netdim.measures.neighbours import nearest_among, prepare
from training.families.simulation import Simulation
from training.network import Schedule
from training.simulate import columns

GRAPHS, OUTPUT = 14_000, POINTS_MODEL
SCHEDULE = Schedule(widths=(160, 96), epochs=50, batch=128, decay=0.3, input_noise=0.04)
_DIMENSIONS = dict.fromkeys(range(1, 7), 8) | dict.fromkeys(range(7, 17), 5) | {18: 2, 22: 2, 30: 1, 50: 1}
_SHAPES = {
    "box": 3,
    "cloud": 2,
    "clumps": 2,
    "nested": 0.5,
    "islands": 1,
    "sphere": 2,
    "torus": 1,
    "lattice": 0.5,
}
_SCALE_RANK = 15


def cloud(dice: Dice, dimension: int, rng: np.random.Generator) -> np.ndarray:
    count = round(
        dice.scaled(*dice.pick({(50, 500): 2.5, (500, 5000): 6, (5000, 20_000): 1.3, (20_000, 80_000): 0.2}))
    )
    shape = dice.pick(_SHAPES if dimension <= 4 else _SHAPES | {"lattice": 0})
    points = _sample(dice, shape, count, dimension, rng)
    # Spheres and boxes are always bent, since benchmarks are made of the plain ones.
    for _ in range(dice.pick({0: 2 * (shape not in ("sphere", "box")), 1: 5, 2: 2})):
        points = _bent(dice, points, dimension, rng)
    if dice.chance(0.35):
        width = points.shape[1] + round(dice.sometimes(0.6, 0, 60))
        blur = dice.scaled(0.01, min(0.6, 0.12 * math.sqrt(width - dimension + 1))) * _spacing(points, 0.25)
        points = np.pad(points, [(0, 0), (0, width - points.shape[1])])
        points = points + blur / math.sqrt(width) * rng.standard_normal(points.shape, np.float32)
    if dice.chance(0.08):
        strays = round(dice.scaled(0.002, 0.04) * count)
        points[:strays] += points.std(axis=0) * rng.standard_normal((strays, points.shape[1]))
    return points


def _sample(dice: Dice, shape: str, count: int, dimension: int, rng: np.random.Generator) -> np.ndarray:
    if shape == "torus":
        angles = math.tau * rng.random((count, dimension))
        radii = dice.scaled(1, 2) ** rng.random(dimension)
        return np.hstack([radii * np.cos(angles), radii * np.sin(angles)])
    settings = (
        {"clumps": round(dice.scaled(2, max(3, min(30, count / 60))))}
        if shape in ("clumps", "nested", "islands")
        else {}
    )
    if shape in ("islands", "lattice"):
        settings["jitter"] = dice.sometimes(0.5, 0, 1)
    points = place(Space(dimension, shape, **settings), count, rng).flat
    if shape == "cloud" and dice.chance(0.4):  # Heavy tails.
        points = points * rng.lognormal(0, dice.between(0.1, 0.7), (count, 1))
    elif shape == "cloud" and dice.chance(0.3):  # Skewed.
        points = np.exp(dice.between(0.2, 0.9) * points)
    elif shape == "box" and dice.chance(0.4):  # Crowded against some walls.
        points = points ** (3 ** rng.uniform(-1, 1, dimension))
    if dice.chance(0.5):
        turn = (
            np.linalg.qr(rng.standard_normal((points.shape[1],) * 2))[0]
            if dice.chance(0.5)
            else np.eye(points.shape[1])
        )
        points = points @ turn * dice.scaled(1, 5) ** rng.random(points.shape[1])
    return points


def _bent(dice: Dice, points: np.ndarray, dimension: int, rng: np.random.Generator) -> np.ndarray:
    """With waves as further coordinates, or in place of the old ones. A wave is longer than a neighbourhood is wide."""
    width = points.shape[1]
    points = (points - points.mean(axis=0)) / np.sqrt(points.var(axis=0).sum())
    waves = round(dice.scaled(1, 80))
    vectors = rng.standard_normal((width, waves))
    if dice.chance(0.4):  # Each wave follows only a few of the coordinates.
        vectors *= rng.random(vectors.shape).argsort(axis=0) < dice.pick({1: 1, 2: 2, 3: 1})
    vectors /= np.linalg.norm(vectors, axis=0)
    phase_change = dice.scaled(0.05, 1.3)  # From a point to its neighbours.
    frequency = min(phase_change * math.sqrt(dimension) / _spacing(points, 0.75), 40)
    frequencies = frequency * dice.scaled(1, 4) ** -rng.random(waves)
    bends = (
        np.sin((points @ vectors * frequencies + math.tau * rng.random(waves)).astype(np.float32))
        / frequencies
    )
    spans = waves >= 2 * width + 2 and np.linalg.matrix_rank(vectors) == width
    if spans and np.linalg.cond(vectors) < 4 and dice.chance(0.5):
        return bends.astype(np.float64)
    return np.hstack([points, bends * dice.scaled(0.3, 3) * math.sqrt(dimension / max(waves, dimension / 2))])


def _spacing(points: np.ndarray, quantile: float) -> float:
    prepared = prepare(points)
    squares = nearest_among(prepared, np.linspace(0, len(points) - 1, 16).astype(np.int64), _SCALE_RANK)[1]
    return math.ldexp(math.sqrt(np.quantile(squares[:, -1], quantile)), prepared.exponent)


def measured(seed: int, indices: range) -> dict[str, np.ndarray]:
    rows = []
    with one_blas_thread():
        for index in indices:
            rng = np.random.default_rng([seed, index])
            dimension = Dice(rng).pick(_DIMENSIONS)
            points = cloud(Dice(rng), dimension, rng)
            truth = Simulation(None, "neighbours", dimension, False, {"shape": points.shape})
            rows.append((measure_points(prepare(points), rng), index, truth))
    return columns(rows)


def fingerprint() -> np.ndarray:
    """The first simulations. A test compares them with the model's."""
    return measured(0, range(3))["statistics"]
