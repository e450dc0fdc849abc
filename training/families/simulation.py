"""A simulated graph and the truth about it."""

from dataclasses import dataclass

import numpy as np

from netdim.core.adjacency import Adjacency
from netdim.core.folding import fold
from netdim.generate.processes.damage import damaged
from netdim.generate.processes.dice import Dice
from netdim.generate.processes.recipe import Damage


@dataclass(frozen=True)
class Simulation:
    adjacency: Adjacency
    kind: str
    dimension: int
    plain: bool
    """Whether it is a model that the fit knows: a GIRG or an S^D graph, perhaps with lost and added edges."""
    settings: dict
    other_cuts: tuple[Adjacency, ...] = ()
    """Of a weighted graph, which is dear to draw."""


def roughened(dice: Dice, count: int, pairs: list, kind: str, dimension: int, **settings) -> Simulation:
    """The graph of these sources and targets. Every other one loses and gains some edges."""
    adjacency = fold(count, [(np.asarray(one), np.asarray(other)) for one, other in pairs]).adjacency
    damage = Damage()
    if dice.chance(0.5):
        damage = Damage(
            lost=dice.sometimes(0.6, 0, 0.3),
            added=dice.scaled(0.002, 0.15) * dice.chance(0.6),
            twins=dice.scaled(0.02, 0.3) * dice.chance(0.1),
            leaves=dice.scaled(0.05, 0.5) * dice.chance(0.1),
        )
    adjacency = damaged(adjacency, damage, dice.rng).adjacency
    return Simulation(adjacency, kind, dimension, False, settings | {"nodes": count, "damage": vars(damage)})


def pairs_within(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All pairs of nodes that have the same label."""
    order = np.argsort(labels, kind="stable")
    later = np.searchsorted(labels[order], labels[order], side="right") - np.arange(len(order)) - 1
    firsts = np.repeat(np.arange(len(order)), later)
    steps = 1 + np.arange(len(firsts)) - np.repeat(np.cumsum(later) - later, later)
    return order[firsts], order[firsts + steps]


def partners_within(labels: np.ndarray, askers: np.ndarray, weights: np.ndarray, rng) -> np.ndarray:
    """For each asker, a node with its label, in proportion to the weights."""
    order = np.argsort(labels, kind="stable")
    ends = np.append(0, np.cumsum(weights[order]))
    low, high = (
        ends[np.searchsorted(labels[order], labels[askers], side=side)] for side in ("left", "right")
    )
    return order[np.searchsorted(ends[1:-1], rng.uniform(low, high), side="right")]
