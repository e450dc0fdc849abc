"""Training one small network, with NumPy alone."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from netdim.dimension.learned.model import HEADS, MOST_DIMENSIONS, PROCESSES, activations, chances


@dataclass(frozen=True)
class Schedule:
    widths: tuple[int, ...] = (256, 160, 128)
    epochs: int = 40
    batch: int = 256
    rate: float = 3e-3
    decay: float = 0.3
    input_noise: float = 0.08
    """In standard deviations of each statistic. It keeps the network from leaning on fine detail."""
    input_dropout: float = 0.03


_SCORES = MOST_DIMENSIONS + 1 + len(PROCESSES) + 2
_HEAD_WEIGHTS = {"dimension": 1.0, "kind": 0.25, "plain": 0.25}
_ORDER_WEIGHT = 0.5  # Of the term that makes a near miss cheaper than a far one.
_MOMENTUM, _VARIANCE_MOMENTUM = 0.9, 0.99


def fit_network(inputs, labels: dict[str, np.ndarray], schedule: Schedule, rng: np.random.Generator) -> list:
    """AdamW with a cosine schedule. Each layer is a matrix whose last row is the bias."""
    widths = inputs.shape[1], *schedule.widths, _SCORES
    layers = [
        np.vstack([rng.standard_normal((rows, columns)) / math.sqrt(rows), np.zeros(columns)]).astype(
            np.float32
        )
        for rows, columns in itertools.pairwise(widths)
    ]
    means, variances = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    # Slices of one table stand in for fresh random numbers, which would cost as much as the training.
    table = (40 * schedule.batch, inputs.shape[1])
    noise = schedule.input_noise * rng.standard_normal(table, np.float32)
    kept = (rng.random(table) >= schedule.input_dropout) / np.float32(1 - schedule.input_dropout)
    size = min(schedule.batch, len(inputs))
    batches = len(inputs) // size
    steps = schedule.epochs * batches
    for step in range(steps):
        if step % batches == 0:
            order = rng.permutation(len(inputs))
        rows = order[step % batches * size :][:size]
        batch, (one, other) = inputs[rows], rng.integers(len(noise) - size, size=2)
        batch *= kept[one : one + size]
        batch += noise[other : other + size]
        rate = schedule.rate * min(1, 30 * (step + 1) / steps) * (1 + math.cos(math.pi * step / steps)) / 2
        slopes = gradients(layers, batch, {name: values[rows] for name, values in labels.items()})
        for layer, slope, mean, variance in zip(layers, slopes, means, variances, strict=True):
            mean += (1 - _MOMENTUM) * (slope - mean)
            variance += (1 - _VARIANCE_MOMENTUM) * (slope * slope - variance)
            layer *= 1 - rate * schedule.decay
            layer -= (
                rate * math.sqrt(1 - _VARIANCE_MOMENTUM ** (step + 1)) * mean / (np.sqrt(variance) + 1e-8)
            )
    return layers


def gradients(layers: list, batch, labels: dict[str, np.ndarray]) -> list:
    """Of the mean loss: each head's cross-entropy, and the squared errors of the dimension's cumulative chances."""
    *values, scores = activations(layers, batch)
    error = np.empty_like(scores)
    for name, head in HEADS.items():
        predicted = chances(scores[:, head])
        missed = predicted - np.eye(predicted.shape[1], dtype=np.float32)[labels[name]]
        error[:, head] = _HEAD_WEIGHTS[name] * missed
        if name == "dimension":
            by_chance = missed @ _ORDER
            error[:, head] += predicted * (by_chance - (predicted * by_chance).sum(axis=1, keepdims=True))
    error /= len(batch)
    slopes = []
    for layer, below in zip(layers[::-1], values[::-1], strict=True):
        slopes.append(np.vstack([below.T @ error, error.sum(axis=0)]))
        if below is not batch:
            error = (error @ layer[:-1].T) * (below > 0)
    return slopes[::-1]


def _order_matrix():
    """Class d is within "1 to k" for k from d on, and class 0 within none. Low dimensions lie further apart."""
    within = np.triu(np.ones((MOST_DIMENSIONS + 1, MOST_DIMENSIONS + 1)))[:, 1:]
    within[0] = 0
    return (
        2 * _ORDER_WEIGHT * (within * np.minimum(1, 4 / np.arange(1, MOST_DIMENSIONS + 1))) @ within.T
    ).astype(np.float32)


_ORDER = _order_matrix()
