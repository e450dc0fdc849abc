"""How well vectors predict the nodes' labels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints
from netdim.base.errors import InputError
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.neighbours import map_exact, prepare

FOLDS, NEIGHBOURS = 5, 10
_MOST_NODES, _MOST_CLASSES = 50_000, 1000


class Labels(NamedTuple):
    """For each node of the graph."""

    names: Array
    given: Flags


@dataclass(frozen=True)
class Classification:
    """By logistic regression on standardised vectors, in stratified 5-fold cross-validation."""

    accuracy: float
    macro_f1: float
    neighbour_accuracy: float
    """That of a vote among each node's ten nearest other nodes."""
    majority: float
    """The accuracy of always guessing the most common label."""
    nodes: int
    classes: int


class Folds(NamedTuple):
    """Some of the labelled nodes, each guessed by a model that did not see its label."""

    vectors: Floats
    classes: Ints
    guesses: Ints

    @property
    def accuracy(self) -> float:
        return float((self.classes == self.guesses).mean())


def classify(vectors: Array, labels: Array, rng: np.random.Generator) -> Classification:
    features, classes, guesses = folds = cross_validate(vectors, labels, rng, _MOST_NODES)
    sizes, guessed, right = (
        np.bincount(values, minlength=classes.max() + 1)
        for values in (classes, guesses, classes[guesses == classes])
    )
    return Classification(
        folds.accuracy,
        float((2 * right / (sizes + guessed)).mean()),
        _vote(features, classes),
        float(sizes.max() / len(classes)),
        len(classes),
        len(sizes),
    )


def cross_validate(vectors: Array, labels: Array, rng: np.random.Generator, most_nodes: int) -> Folds:
    chosen = rng.permutation(len(labels))[:most_nodes]
    names, classes = np.unique(labels[chosen], return_inverse=True)
    if not 2 <= len(names) <= min(_MOST_CLASSES, len(chosen) / 2) or len(chosen) < 2 * FOLDS:
        raise InputError(
            f"classification needs at least {2 * FOLDS} labelled nodes in 2 to {_MOST_CLASSES:,} classes, with "
            f"two nodes to a class on average. There are {len(chosen):,} in {len(names):,}"
        )
    features = vectors[chosen].astype(np.float64)
    folds = np.empty(len(chosen), np.int64)
    folds[np.argsort(classes, kind="stable")] = np.arange(len(chosen)) % FOLDS
    guesses = np.empty_like(classes)

    def guess(fold: int) -> None:
        known = folds != fold
        spread = features[known].std(axis=0)
        standard = np.column_stack(
            [(features - features[known].mean(axis=0)) / np.where(spread, spread, 1), np.ones(len(known))]
        )
        guesses[~known] = (
            standard[~known] @ _fit_softmax(standard[known], classes[known], len(names))
        ).argmax(axis=1)

    with one_blas_thread():
        run_each(guess, range(FOLDS), label="Classifying")
    return Folds(features, classes, guesses)


def _vote(vectors: Floats, classes: Ints) -> float:
    """Of labels with equally many votes, the nearest wins."""

    def count_right(first: int, neighbours: Ints) -> int:
        nodes, votes = np.arange(first, first + len(neighbours)), classes[neighbours]
        counts = (
            neighbours != nodes[:, None]
        )  # Among equal vectors, a node may be listed as its own neighbour.
        support = ((votes[:, :, None] == votes[:, None]) & counts[:, None]).sum(axis=2) * counts
        return int((votes[nodes - first, support.argmax(axis=1)] == classes[nodes]).sum())

    return sum(map_exact(count_right, prepare(vectors), min(NEIGHBOURS, len(classes) - 1))) / len(classes)


def _fit_softmax(features: Floats, classes: Ints, class_count: int) -> Floats:
    """Multinomial, with a unit penalty on all coefficients but the last feature's, which is the intercept."""
    from scipy import optimize, special

    rows, penalised = np.arange(len(classes)), np.append(np.ones(features.shape[1] - 1), 0)[:, None]

    def loss(flat: Floats) -> tuple[float, Floats]:
        coefficients = flat.reshape(-1, class_count)
        logs = special.log_softmax(features @ coefficients, axis=1)
        errors = np.exp(logs)
        errors[rows, classes] -= 1
        value = (penalised * coefficients**2).sum() / 2 - logs[rows, classes].sum()
        return value / len(rows), (features.T @ errors + penalised * coefficients).ravel() / len(rows)

    start = np.zeros(features.shape[1] * class_count)
    found = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200, "gtol": 1e-4}
    )
    return np.asarray(found.x.reshape(-1, class_count))
