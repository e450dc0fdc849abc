"""Graphs from random recipes, with a few ideal models and meshes."""

import math
from dataclasses import replace

import numpy as np
from scipy.spatial import Delaunay

from netdim import generate
from netdim.core.folding import fold
from netdim.dimension.learned.readable import MOST_WHOLE_NODES
from netdim.generate.processes.damage import damaged
from netdim.generate.processes.drawing import draw_network, populate
from netdim.generate.processes.extremes import to_extremes
from netdim.generate.processes.random_recipes import draw_recipe
from netdim.generate.processes.recipe import MOST_GROUP_LEVELS, Damage, Recipe
from training.families.simulation import Simulation

_SIZES = {(100, 1500): 0.41, (1500, MOST_WHOLE_NODES): 0.57, (MOST_WHOLE_NODES, math.inf): 0.02}
_MODEL_SHARE, _MESH_SHARE = 0.04, 0.012
_NESTED_GROUPS = 12


def ordinary(rng: np.random.Generator, is_extreme: bool = False) -> Simulation:
    low, high = list(_SIZES)[rng.choice(len(_SIZES), p=list(_SIZES.values()))]
    recipe = draw_recipe(
        rng, round(low * (min(high, 2 * low if high == math.inf else high) / low) ** rng.random())
    )
    if high == math.inf:
        # Above a few dimensions the search for near pairs is almost quadratic.
        most = 150_000 if recipe.dimension <= 3 else 60_000 if recipe.dimension <= 6 else 20_000
        nodes = round(low * (most / low) ** rng.random() ** 1.5)
        recipe = draw_recipe(rng, nodes, recipe.process, recipe.dimension)
    if is_extreme:
        return from_recipe(to_extremes(recipe, rng), rng)
    draw = rng.random()
    if draw < _MODEL_SHARE and recipe.dimension and recipe.avg_degree:
        return released_model(recipe, rng)
    if draw > 1 - _MESH_SHARE and recipe.nodes <= MOST_WHOLE_NODES:
        return mesh(recipe.nodes, int(rng.choice([2, 2, 3, 3, 4])), rng)
    return from_recipe(recipe, rng)


def extreme(rng: np.random.Generator) -> Simulation:
    return ordinary(rng, is_extreme=True)


def teams(rng: np.random.Generator) -> Simulation:
    """Cliques hide a geometry better than anything else does, so the model gets more practice on them."""
    return from_recipe(draw_recipe(rng, round(1500 * 4 ** rng.random()), "teams"), rng)


def nested(rng: np.random.Generator) -> Simulation:
    """The process `blocks`, with groups within groups."""
    while True:
        recipe = draw_recipe(rng, round(400 * 20 ** rng.random()), "blocks")
        first = replace(recipe.rules[0], levels=int(rng.integers(2, MOST_GROUP_LEVELS + 1)), memberships=1.0)
        if is_nested(recipe := replace(recipe, rules=(first,))):
            return from_recipe(recipe, rng)


def data_set(rng: np.random.Generator) -> Simulation:
    """The nearest neighbours of points on several curves or surfaces, which may touch."""
    while True:
        recipe = to_extremes(draw_recipe(rng, round(300 * 15 ** rng.random()), "packing"), rng)
        if recipe.space.shape == "islands":
            return from_recipe(recipe, rng)


def is_plain(recipe: Recipe) -> bool:
    first = recipe.rules[0]
    return (
        (first.name, first.assortativity, len(recipe.rules)) == ("gravity", 1, 1)
        and recipe.dimension > 0
        and not recipe.weights.regional
        and recipe.space.shape in ("torus", "sphere")
        and replace(recipe.damage, lost=0, added=0, fragments=0) == Damage()
    )


def is_nested(recipe: Recipe) -> bool:
    """Whether it has groups within groups, and room for a few of the outer ones."""
    first = recipe.rules[0]
    return first.levels > 1 and first.memberships <= 1 and recipe.nodes > _NESTED_GROUPS * first.group_size


def from_recipe(recipe: Recipe, rng: np.random.Generator) -> Simulation:
    adjacency = draw_network(recipe, rng).adjacency
    kind = "hierarchy" if is_nested(recipe) else recipe.process
    return Simulation(adjacency, kind, recipe.dimension, is_plain(recipe), recipe.to_dict())


def released_model(recipe: Recipe, rng: np.random.Generator) -> Simulation:
    """A GIRG or an S^D graph of the recipe's size. Their edge probabilities differ a little from gravity's."""
    beta = math.inf if rng.random() < 0.2 else rng.uniform(2.1, 3.6)
    settings = {"beta": beta, "temperature": max(0.0, rng.uniform(-0.3, 0.8)), "rng": rng}
    dimension = min(recipe.dimension, 10 if recipe.nodes <= MOST_WHOLE_NODES else 6)
    size = recipe.nodes, dimension, recipe.avg_degree
    if rng.random() < 0.35:
        drawn = generate.sphere(*size, **settings)
    else:
        drawn = generate.girg(*size, norm=rng.choice([math.inf, math.inf, 2]), **settings)
    damage = Damage(lost=recipe.damage.lost, added=recipe.damage.added)
    described = drawn.to_dict()["model"] | {"damage": vars(damage)}
    return Simulation(
        damaged(drawn.graph.adjacency, damage, rng).adjacency, "gravity", dimension, True, described
    )


def mesh(nodes: int, dimension: int, rng: np.random.Generator) -> Simulation:
    """A Delaunay triangulation, as finite elements and foams are."""
    recipe = draw_recipe(rng, min(nodes, 1500) if dimension > 3 else nodes, "packing", dimension)
    space = (
        replace(recipe.space, shape="box", norm=2.0)
        if recipe.space.shape in ("torus", "sphere")
        else recipe.space
    )
    rules = recipe.rules if rng.random() < 0.5 else (replace(recipe.rules[0], name="gravity"),)
    recipe = replace(recipe, space=space, rules=rules)
    cells = Delaunay(populate(recipe, rng).positions[:, :dimension], qhull_options="QJ").simplices
    sides = [(cells[:, one], cells[:, other]) for one in range(dimension + 1) for other in range(one)]
    adjacency = damaged(fold(recipe.nodes, sides).adjacency, recipe.damage, rng).adjacency
    return Simulation(adjacency, "packing", dimension, False, recipe.to_dict() | {"kind": "mesh"})
