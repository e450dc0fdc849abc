"""Paths between two nodes, and leaving out one case, straight from the definitions."""

import numpy as np
from scipy import optimize


def short_paths(network, u, v):
    own, others = set(network[u]), [set(network[w]) for w in network[v]]
    return (
        len(own & set(network[v])),
        sum(len(own & other) for other in others),
        sum(bool(own & other) for other in others),
        max((len(own & other) / len(own | other) for other in others), default=0),
        max((len(own & other) / max(len(own), 1) for other in others), default=0),
    )


def walk_lifts(matrix, steps):
    degrees = matrix.sum(axis=1)
    return np.linalg.matrix_power(matrix / degrees[:, None], steps) * degrees.sum() / degrees


def held_out_losses(features, truth):
    design = np.vstack(
        [np.ones(len(truth)), (features - features.mean(1)[:, None]) / features.std(1)[:, None]]
    )

    def losses(coefficients):
        return np.logaddexp(0, np.where(truth, -1, 1) * (coefficients @ design))

    def without(case):
        fit = optimize.minimize(
            lambda c: np.delete(losses(c), case).sum() + c[1:] @ c[1:] / 2, np.zeros(len(design))
        )
        return losses(fit.x)[case]

    return np.array([without(case) for case in range(len(truth))])
