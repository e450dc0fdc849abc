"""Weighted networks, and the cuts in which the default reads them."""

import math
from dataclasses import replace

import numpy as np

from netdim import generate
from netdim.generate.processes.dice import Dice
from netdim.generate.processes.random_recipes import draw_recipe
from netdim.generate.processes.recipe import Recipe, Rule, Space, Weights
from netdim.measures.cuts import cuts_of
from training.families.simulation import Simulation

_DIMENSIONS = {0: 20, 1: 11, 2: 14, 3: 13, 4: 11, 5: 10, 6: 9, 7: 5, 8: 3, 10: 2, 12: 1, 16: 1}
_CUTS = 3


def weighted_recipe(dice: Dice, process: str, nodes: int, dimension: int) -> Recipe:
    """Of `flows`, of `correlations`, or with weights on the edges of any other process."""
    if process == "other":
        recipe = draw_recipe(dice.rng, nodes, None, dimension, dice.scaled(15, min(120, nodes / 4)))
        return replace(recipe, weight_noise=dice.scaled(0.1, 2))
    space = Space(0, "groups", clumps=round(dice.scaled(2, nodes / 12)), leak=dice.scaled(0.03, 0.6))
    if dimension:
        space = replace(draw_recipe(dice.rng, nodes, "latent", dimension, 16).space, norm=2.0)
    if process == "correlations":
        rule = Rule(process, observations=round(dice.scaled(100, 1500)), noise=dice.scaled(0.03, 1.5))
        shape = {"reach": round(dice.scaled(8, nodes / 4)), "power": dice.pick({1.0: 1, 2.0: 1})}
        degree, sigma = nodes - 1, dice.sometimes(0.5, 0.1, 0.8)
    else:
        rule = Rule(process, dispersion=dice.scaled(0.01, 1) * dice.chance(0.9))
        shape = {
            "decay": "exponential",
            "reach": round(dice.scaled(3, nodes / 8)),
            "steepness": dice.scaled(0.6, 2),
        }
        if dimension and dice.chance(0.6):
            exponent = dice.scaled(1, 3) * dice.pick({1: 1, math.sqrt(dimension): 1, dimension: 1})
            shape = {"reach": round(dice.scaled(1, 6)), "steepness": round(exponent / dimension, 3)}
        degree, sigma = min(nodes - 1, dice.scaled(25, 2 * nodes)), dice.sometimes(0.85, 0.2, 1.6)
    rule = replace(rule, **shape) if dimension else rule
    return Recipe(nodes, degree, (rule,), space, Weights(sigma=sigma))


def weighted(rng: np.random.Generator) -> Simulation:
    dice = Dice(rng)
    nodes = round(dice.scaled(*dice.pick({(80, 300): 2, (300, 1200): 7, (1200, 3500): 1})))
    process = dice.pick({"flows": 5, "correlations": 3.5, "other": 1.5})
    recipe = weighted_recipe(dice, process, nodes, dice.pick(_DIMENSIONS))
    # The heaviest ties are all that is read, and a complete table would cost far more.
    recipe = replace(recipe, avg_degree=min(recipe.avg_degree, 150_000 / nodes + 60))
    cuts = cuts_of(generate.from_recipe(recipe, rng=rng).graph, [], rng)
    first, *others = (cuts[place].graph.adjacency for place in rng.permutation(len(cuts))[:_CUTS])
    return Simulation(first, recipe.process, recipe.dimension, False, recipe.to_dict(), tuple(others))
