"""Graphs as fieldwork gives them: uneven samples, crowds of visitors, many separate parts, winding streets."""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from netdim.core.graph import Graph
from netdim.generate.processes.dice import Dice
from netdim.generate.processes.drawing import draw_network
from netdim.generate.processes.population import by_weight, group_sizes
from netdim.generate.processes.random_recipes import draw_recipe
from netdim.generate.processes.recipe import Damage
from training.families.simulation import Simulation, pairs_within, partners_within, roughened

_DIMENSIONS = {1: 3, 2: 6, 3: 5, 4: 3, 5: 2, 6: 2, 8: 1}


def uneven_neighbours(rng: np.random.Generator) -> Simulation:
    """The nearest neighbours of points whose density spans orders of magnitude, as towns and earthquakes do."""
    dice = Dice(rng)
    count, dimension = (
        round(dice.scaled(*dice.pick({(120, 1000): 3, (1000, 4000): 1}))),
        dice.pick(_DIMENSIONS),
    )
    each = round(dice.scaled(4, min(20, count / 15)))
    clumps = round(dice.scaled(1, max(1, count / (3 * each))))
    homes = by_weight(rng.lognormal(0, dice.between(0.3, 1.5), clumps), count, rng)
    widths = (
        dice.scaled(0.05, 0.6) * clumps ** (-1 / dimension) * rng.lognormal(0, dice.between(0.2, 1.2), clumps)
    )
    # Along coasts and faults, clumps are drawn out. They stay a few neighbours wide.
    room = (np.bincount(homes, minlength=clumps) / each).clip(1) ** (1 / dimension)
    shapes = np.minimum(room, dice.scaled(1, 6))[:, None] ** -rng.random((clumps, dimension))
    offsets = rng.standard_normal((count, dimension)) * rng.lognormal(
        0, dice.sometimes(0.7, 0.2, 1.5), (count, 1)
    )
    points = rng.random((clumps, dimension))[homes] + offsets * (widths[:, None] * shapes)[homes]
    background = rng.random(count) < dice.sometimes(0.5, 0.02, 0.4)
    points[background] = rng.random((background.sum(), dimension))
    near = KDTree(points).query(points, each + 1)[1]
    drawn = roughened(
        dice, count, [(np.repeat(near[:, 0], each), near[:, 1:].ravel())], "neighbours", dimension
    )
    return replace(drawn, settings=drawn.settings | {"name": "neighbours", "each": each, "clumps": clumps})


def visitors(rng: np.random.Generator) -> Simulation:
    """Parties are cliques. On each day they arrive in bursts, and gather with others who are near in time or place."""
    dice = Dice(rng)
    count, dimension = round(dice.scaled(200, 6000)), dice.pick({0: 4, 1: 8, 2: 3, 3: 2, 4: 1, 6: 1})
    sizes = group_sizes(dice.scaled(2.2, 6), round(dice.scaled(8, 40)), count, rng) - dice.chance(0.8)
    parties = np.repeat(np.arange(count), sizes)[:count]
    days = max(1, round(count / dice.scaled(60, 500))) if dice.chance(0.75) else 1
    bursts = by_weight(rng.lognormal(0, 0.7, round(count / dice.scaled(10, 60))), count, rng)[parties]
    day = by_weight(rng.lognormal(0, dice.between(0.2, 0.9), days), count, rng)[bursts]
    weights = rng.lognormal(0, dice.between(0.1, 0.8), count)
    weights *= rng.lognormal(0, dice.between(0, 0.6), count)[parties]
    crowd = round(min(dice.scaled(8, 50), count / days / 3))
    if dimension:
        spread = dice.scaled(0.2, 2) * (crowd * days / count) ** (1 / dimension)
        places = rng.random((count, dimension))[bursts] + rng.normal(0, spread, (count, dimension))[parties]
        places = np.column_stack([places + rng.normal(0, 1e-4, places.shape), 100 * day])
        near, odds = _meeting_odds(dice, places, crowd, weights)
        activity = weights * odds.sum(axis=1) ** rng.random()
    else:
        leak, activity = dice.scaled(0.1, 1), weights
    hosts = by_weight(activity, round(dice.scaled(0.7, 6) * count), rng)

    def guests() -> np.ndarray:
        if dimension:
            rows = np.arange(odds.size) // odds.shape[1]
            return near.ravel()[partners_within(rows, hosts * odds.shape[1], odds.ravel(), rng)]
        from_afar = rng.random(len(hosts)) < leak
        return np.where(from_afar, *(partners_within(each, hosts, weights, rng) for each in (day, bursts)))

    one, other = pairs_within(parties)
    kept = rng.random(len(one)) < dice.between(0.55, 1.3)
    gathered = [hosts, guests()]
    pairs, staying = [(one[kept], other[kept]), tuple(gathered)], np.ones(len(hosts), bool)
    for _ in range(3):  # A gathering may grow, by a companion of a member or by a stranger.
        staying &= rng.random(len(hosts)) < dice.between(0.1, 0.7)
        companions = partners_within(parties, gathered[rng.integers(len(gathered))], weights, rng)
        new = np.where(rng.random(len(hosts)) < 0.5, companions, guests())
        pairs += [(old[staying], new[staying]) for old in gathered]
        gathered.append(new)
    pairs = [(one[day[one] == day[other]], other[day[one] == day[other]]) for one, other in pairs]
    return roughened(dice, count, pairs, "teams", dimension, name="teams", days=days)


def _meeting_odds(
    dice: Dice, places: np.ndarray, crowd: int, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each node's nearest. Its reach lies between a fixed distance and that which holds a `crowd`."""
    gaps, near = KDTree(places).query(places, 3 * crowd)
    fixed = dice.rng.random()
    reaches = np.median(gaps[:, crowd]) ** fixed * gaps[:, crowd].clip(max=1) ** (1 - fixed)
    reaches *= dice.rng.lognormal(0, dice.between(0, 0.5), len(places))
    ratios = 2 * gaps / (reaches[:, None] + reaches[near])
    return near, np.exp(-(ratios ** dice.pick({1: 1, 2: 2}))) * weights[near] + 1e-9


def separate_parts(rng: np.random.Generator) -> Simulation:
    """Many small networks of one process, as the villages or the molecules of one study are."""
    dice = Dice(rng)
    size = dice.scaled(50, 400)
    recipe = draw_recipe(rng, round(size), dimension=dice.pick(_DIMENSIONS | {0: 5}))
    pairs, count = [], 0
    for _ in range(round(dice.scaled(3, 20))):
        adjacency = draw_network(replace(recipe, nodes=round(size * dice.scaled(1, 2))), rng).adjacency
        part = Graph(np.arange(len(adjacency.offsets) - 1), adjacency)
        pairs.append(np.add(part.edges(), count))
        count += part.node_count
    return roughened(
        dice, count, pairs, recipe.process, recipe.dimension, parts=len(pairs), part=recipe.to_dict()
    )


def streets(rng: np.random.Generator) -> Simulation:
    """A sparse network in which many edges, or all, have a node in the middle. Longer chains shrink to that."""
    dice = Dice(rng)
    count, dimension = round(dice.scaled(80, 3000)), dice.pick({0: 3, 2: 6, 3: 3, 4: 1})
    is_planned = dimension and dice.chance(0.6)
    process = "infrastructure" if is_planned else dice.pick({"gravity": 1, "neighbours": 1})
    recipe = draw_recipe(rng, count, process, dimension, None if is_planned else dice.scaled(3, 7))
    damage = Damage(
        lost=dice.sometimes(0.5, 0, 0.25), subdivided=dice.pick({1.0: 2, dice.between(0.3, 1): 1})
    )
    recipe = replace(recipe, damage=damage)
    return Simulation(draw_network(recipe, rng).adjacency, process, dimension, False, recipe.to_dict())
