"""Simulated bipartite, nearly bipartite and dense graphs, and the views that the model of sides learns from."""

import math
from dataclasses import replace

import numpy as np
from scipy.spatial.distance import cdist

from netdim import generate
from netdim.core.folding import fold
from netdim.dimension.learned.model import SIDES_MODEL
from netdim.dimension.learned.readable import Readable
from netdim.dimension.learned.sides.views import Side, all_views
from netdim.generate.processes.damage import damaged
from netdim.generate.processes.dice import Dice
from netdim.generate.processes.drawing import draw_network, populate
from netdim.generate.processes.recipe import Damage, Space
from netdim.kernels.blas import one_blas_thread
from netdim.measures.components import find_components
from training.families.simulation import Simulation
from training.network import Schedule
from training.simulate import columns

GRAPHS, OUTPUT = 6000, SIDES_MODEL
SCHEDULE = Schedule(widths=(128, 64), epochs=30, batch=128, decay=1.0, input_noise=0.1)
_DIMENSIONS = {
    0: 20,
    1: 11,
    2: 13,
    3: 12,
    4: 11,
    5: 10,
    6: 9,
    7: 5,
    8: 4,
    9: 2,
    10: 2,
    11: 1,
    12: 1,
    14: 1,
    16: 1,
    24: 1,
}
_DENSE_PROCESSES = {"gravity": 4, "neighbours": 2, "latent": 3, "closure": 1, "teams": 1}
_DENSE_WITHOUT_GEOMETRY = {"gravity": 2, "blocks": 4, "closure": 1, "teams": 1, "duplication": 1}
_MOST_PAIRS = 1.2e6


def simulate(rng: np.random.Generator) -> Simulation:
    dice = Dice(rng)
    dimension, family = dice.pick(_DIMENSIONS), dice.pick({choices: 4.5, table: 4, dense: 1.5})
    drawn = family(dice, dimension, rng)
    if family is table and dice.chance(0.15):  # Nearly bipartite.
        stray = Damage(added=dice.scaled(0.001, 0.15))
        return replace(drawn, adjacency=damaged(drawn.adjacency, stray, rng).adjacency)
    return drawn


def choices(dice: Dice, dimension: int, rng: np.random.Generator) -> Simulation:
    """The process `bipartite`, also with very unequal sides."""
    nodes = round(dice.scaled(*dice.pick({(200, 1500): 3, (1500, 6000): 6.5, (9000, 25_000): 0.5})))
    recipe = generate.random_recipe(
        nodes,
        dimension,
        dice.scaled(3, min(50, nodes / 12)),
        process="bipartite",
        extreme=dice.chance(0.2),
        rng=rng,
    )
    share = dice.pick({recipe.rules[0].side_share: 5, dice.between(0.8, 0.95): 1, dice.between(0.05, 0.3): 1})
    damage = replace(recipe.damage, added=0, hubs=0, subdivided=0, whiskers=0, fragments=0)
    recipe = replace(recipe, rules=(replace(recipe.rules[0], side_share=share),), damage=damage)
    return Simulation(draw_network(recipe, rng).adjacency, "bipartite", dimension, False, recipe.to_dict())


def table(dice: Dice, dimension: int, rng: np.random.Generator) -> Simulation:
    """Every pair across the sides gets a score, and the best are edges. Up to half of them may be."""
    rows = round(dice.scaled(30, 1100))
    count = rows + round(dice.scaled(max(rows, 100), min(4000, _MOST_PAIRS / rows)))
    rule = dice.pick({_gravity: 3, _latent: 2, _cuts: 4}) if dimension else _blocks
    recipe = generate.random_recipe(count, dimension, process="gravity", rng=rng)
    # Distances are Euclidean here, and the planes that cut a curved space have more freedom than its points.
    if dimension and recipe.space.shape not in ("box", "cloud", "clumps", "nested"):
        shape = dice.pick({"box": 1, "cloud": 2, "sphere": rule is not _cuts})
        recipe = replace(recipe, space=Space(dimension, shape))
    nodes, order = populate(recipe, rng), rng.permutation(count)
    sides = order[:rows], order[rows:]
    left, right = sides[::-1] if dice.chance(0.3) else sides
    places = [nodes.positions[side] if dimension else side for side in (left, right)]
    scores, sizes = rule(dice, *places, dimension), np.log(nodes.weights) * (0.3 if rule is _cuts else 1)
    scores = scores + sizes[left, None] + sizes[right]
    scores += (dice.sometimes(0.85, 0.05, 0.7) if dimension else 1.0) * _noise(dice, scores.shape, dimension)
    density = dice.scaled(0.15 if rule is _cuts else min(0.2, max(3 / rows, 0.005)), 0.55)
    is_edge = scores > np.quantile(scores.ravel()[::7], 1 - density)
    if rule is _cuts and dice.chance(0.4):  # Each answer to a question is a node.
        is_edge[:, 1::2] = ~is_edge[:, :-1:2]
    sources, targets = np.nonzero(is_edge)
    adjacency = fold(count, [(left[sources], right[targets])]).adjacency
    adjacency = damaged(adjacency, Damage(lost=dice.sometimes(0.4, 0, 0.35)), rng).adjacency
    return Simulation(adjacency, "bipartite", dimension, False, {"rule": rule.__name__, "density": density})


def _noise(dice: Dice, shape: tuple[int, int], dimension: int) -> np.ndarray:
    """Logistic. Beside a geometry, a part of it may come from many faint factors, as errors are rarely independent."""
    draws = dice.rng.random(shape, np.float32).clip(1e-7)
    noise = np.log(draws / (1 - draws))
    if not dimension or dice.chance(0.5):
        return noise
    factors, share = round(dice.scaled(6, 40)), dice.between(0.1, 0.7)
    left, right = (dice.rng.standard_normal((count, factors), np.float32) for count in shape)
    return math.sqrt(1 - share) * noise + noise.std() * math.sqrt(share / factors) * left @ right.T


def _blocks(dice: Dice, left, right, dimension: int) -> np.ndarray:
    """Kinds of rows that favour kinds of columns, or nothing but chance."""
    kinds = [round(dice.scaled(1, max(2, min(40, min(len(left), len(right)) / 6)))) for _ in range(2)]
    affinities = np.eye(kinds[0]) if dice.chance(0.6) else dice.rng.random(kinds) < dice.between(0.1, 0.5)
    homes = map(dice.rng.integers, (0, 0), affinities.shape, (len(left), len(right)))
    return dice.sometimes(0.7, 1, 6) * affinities[np.ix_(*homes)]


def _cuts(dice: Dice, left, right, dimension: int) -> np.ndarray:
    """Each node on the right takes all those beyond a plane, as a vote or a question of a test does."""
    rng, left = dice.rng, (left - left.mean(axis=0)) / np.sqrt(left.var(axis=0).max())
    left[:, 0] += dice.sometimes(0.4, 0.5, 2.5) * rng.choice([-1, 1], len(left))  # Two camps.
    leanings = left @ rng.standard_normal((dimension, len(right)))
    leanings /= np.sqrt(leanings.var(axis=0).mean())
    leanings /= leanings.std(axis=0) ** rng.random()
    return 2 * (leanings + dice.between(0.4, 1) * rng.standard_normal(len(right)))


def _gravity(dice: Dice, left, right, dimension: int) -> np.ndarray:
    return -dimension * np.log(cdist(left, right) + 1e-12)


def _latent(dice: Dice, left, right, dimension: int) -> np.ndarray:
    distances = cdist(left, right)
    distances /= np.quantile(distances.ravel()[::7], 0.1)
    return -2 * math.sqrt(dimension) * distances ** dice.pick({1: 1, 2: 1})


def dense(dice: Dice, dimension: int, rng: np.random.Generator) -> Simulation:
    """One set of nodes, each beside a tenth to a half of the others."""
    nodes = round(dice.scaled(80, 900))
    process = dice.pick(_DENSE_PROCESSES if dimension else _DENSE_WITHOUT_GEOMETRY)
    recipe = generate.random_recipe(nodes, dimension, nodes * dice.scaled(0.1, 0.6), process=process, rng=rng)
    return Simulation(draw_network(recipe, rng).adjacency, process, dimension, False, recipe.to_dict())


def measured(seed: int, indices: range) -> dict[str, np.ndarray]:
    """A row for each graph, and one for each of its sides alone."""
    rows = []
    with one_blas_thread():
        for index in indices:
            rng = np.random.default_rng([seed, index])
            drawn = simulate(rng)
            components = find_components(drawn.adjacency)
            readable = Readable.of(drawn.adjacency, components)
            if not readable.large_enough:
                continue
            is_right = components.sides if components.bipartite else None
            sides = Side.each_of(drawn.adjacency, readable.degrees, is_right)
            for place, row in enumerate(all_views(readable, sides, rng)):
                rows += [(row, 3 * index + place, drawn)] * bool(row.any())
    return columns(rows)


def fingerprint() -> np.ndarray:
    """The first simulations. A test compares them with the model's."""
    return measured(0, range(3))["statistics"]
