"""Harsher recipes, in the directions in which real networks lie outside the ordinary ones."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from netdim.generate.processes.dice import Dice
from netdim.generate.processes.recipe import KINDS, Damage, Recipe, Rule, Space, Weights


def to_extremes(recipe: Recipe, rng: np.random.Generator, kept: Collection[str] = ()) -> Recipe:
    """`kept` names those of the recipe's nodes, dimension, avg_degree and process that must stay."""
    dice, any_process = Dice(rng), "process" not in kept
    if recipe.space.shape in ("lattice", "periodic-lattice", "triangular"):
        return _partly_seen(dice, recipe)
    if recipe.process == "infrastructure" or (
        any_process and recipe.process == "packing" and dice.chance(0.4)
    ):
        return _like_a_grid(dice, recipe, kept)
    if (
        recipe.dimension
        and (any_process or recipe.process == "neighbours")
        and (recipe.process == "packing" or dice.chance(0.3 * (recipe.process == "neighbours") + 0.03))
    ):
        return _like_a_data_set(dice, recipe, kept)
    if recipe.process == "latent" and dice.chance(0.8):
        # As in Waxman's model, even the nearest pairs are far from sure of an edge.
        return replace(
            recipe, rules=(replace(recipe.rules[0], temperature=dice.between(0.7, 2.4)), *recipe.rules[1:])
        )
    skewed = KINDS[recipe.process].weighted and dice.chance(0.8)
    recipe = _skewed(dice, recipe) if skewed else recipe
    return _partly_seen(dice, recipe) if not skewed or dice.chance(0.35) else recipe


def _skewed(dice: Dice, recipe: Recipe) -> Recipe:
    """A rich core with long edges, and many nodes that have only a few edges, to hubs near them."""
    space, rules = recipe.space, list(recipe.rules)
    regional = dice.sometimes(0.5, 0.2, 1) if space != Space(0) else 0.0
    weights = Weights(dice.pick({math.inf: 3, dice.between(2.05, 3): 1}), dice.between(1.1, 2.1), regional)
    if space.dimension:
        if space.dimension <= 8 and recipe.nodes > 500 and dice.chance(0.5):
            clumps = round(dice.scaled(4, max(5, min(200, recipe.nodes / 40))))
            space = Space(
                space.dimension,
                dice.pick({"clumps": 1, "nested": 2}),
                clumps=clumps,
                contrast=dice.between(0.8, 2),
            )
        if "temperature" in KINDS[recipe.process].settings and dice.chance(0.6):
            rules[0] = replace(rules[0], temperature=dice.between(0.3, 0.9))
        if recipe.process == "gravity":
            rules[0] = replace(rules[0], assortativity=dice.between(0.6, 1.7))
    if recipe.process != "bipartite" and KINDS[recipe.process].with_geometry and dice.chance(0.5):
        name = "neighbours" if recipe.process != "neighbours" else "gravity"
        rules.insert(1, Rule(name, dice.scaled(0.1, 0.6), rules[0].temperature))
    return replace(recipe, space=space, weights=weights, rules=tuple(rules))


def _partly_seen(dice: Dice, recipe: Recipe) -> Recipe:
    """As when cell types limit who connects, or an experiment probes only some of the nodes."""
    if (recipe.avg_degree or 0) > 8 and dice.chance(0.55):
        return replace(recipe, damage=replace(recipe.damage, typed=dice.between(0.15, 0.65)))
    return replace(recipe, damage=replace(recipe.damage, unwatched=dice.between(0.3, 0.92)))


def _like_a_grid(dice: Dice, recipe: Recipe, kept: Collection[str]) -> Recipe:
    """Few loops, long chains and some longer lines, as railways and power grids have."""
    dimension = recipe.dimension if "dimension" in kept else dice.pick({2: 5, 3: 2, 4: 1})
    subdivided = dice.scaled(0.1, 4)
    nodes = max(50, round(recipe.nodes / (1 + subdivided)))
    nodes = recipe.nodes if "nodes" in kept or "avg_degree" in kept else nodes
    space = Space(dimension, dice.pick({"box": 2, "cloud": 1, "clumps": 2}))
    rules = (
        Rule("infrastructure", clearance=dice.between(0.6, 1)),
        Rule(
            dice.pick({"gravity": 2, "neighbours": 1, "teams": 0.5}),
            dice.scaled(0.03, 0.8),
            dice.between(0, 0.7),
        ),
    )
    damage = Damage(
        lost=dice.sometimes(0.6, 0, 0.25),
        subdivided=subdivided,
        whiskers=dice.sometimes(0.2, 0, 0.1),
        leaves=dice.sometimes(0.5, 0, 0.4),
    )
    degree = recipe.avg_degree if "avg_degree" in kept else dice.between(2.6, 4)
    return Recipe(nodes, degree, rules, space, Weights(sigma=dice.between(0, 1)), damage)


def _like_a_data_set(dice: Dice, recipe: Recipe, kept: Collection[str]) -> Recipe:
    """The nearest neighbours of points on several surfaces, which may touch."""
    dimension = (
        recipe.dimension if "dimension" in kept else dice.pick({1: 4, 2: 3, 3: 2, recipe.dimension: 4})
    )
    degree = min(dice.scaled(5, 24), recipe.nodes / 8)
    degree = recipe.avg_degree if "avg_degree" in kept and recipe.avg_degree else degree
    islands = round(dice.scaled(1, max(1, min(100, recipe.nodes / (7 * degree * min(dimension, 3))))))
    space = Space(
        dimension,
        "islands",
        stretch=dice.scaled(1, 1 + 20 / dimension**3),
        clumps=islands,
        jitter=dice.scaled(0.03, 1),
        spacing=dice.pick({10.0: 1, dice.scaled(0.4, 3): 2}),
    )
    rule = Rule("neighbours", temperature=dice.sometimes(0.5, 0, 0.5), mutual=dice.chance(0.15))
    weights = Weights(sigma=dice.sometimes(0.4, 0.05, 0.4))
    return Recipe(
        recipe.nodes, degree, (rule,), space, weights, recipe.damage if dice.chance(0.25) else Damage()
    )
