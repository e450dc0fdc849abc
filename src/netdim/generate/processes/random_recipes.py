"""Recipes drawn at random, as varied as real networks are."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from netdim.base.errors import require
from netdim.generate.processes.dice import Dice
from netdim.generate.processes.recipe import KINDS, Damage, Recipe, Rule, Shape, Space, Weights

_GEOMETRIC = {
    "gravity": 4,
    "neighbours": 3,
    "latent": 2,
    "closure": 2.5,
    "teams": 3,
    "citations": 2.5,
    "infrastructure": 2,
    "packing": 1.5,
    "bipartite": 1,
}
_NOT_GEOMETRIC = {
    "blocks": 6,
    "attachment": 2.5,
    "duplication": 2,
    "teams": 3.5,
    "closure": 2.5,
    "citations": 2,
    "gravity": 1,
    "neighbours": 0.4,
    "bipartite": 0.8,
}
_SHARE_WITHOUT_GEOMETRY = 0.22
_DIMENSIONS = dict(enumerate((9, 12, 12, 11, 10, 9, 6, 5, 4, 3.5, 3, 2.5, 2, 1.5, 1.5, 1.5), 1)) | {
    20: 1,
    28: 0.5,
}
_SHAPES: dict[Shape, float] = {
    "torus": 4,
    "sphere": 2,
    "box": 3,
    "cloud": 2,
    "clumps": 3,
    "nested": 2,
    "sheet": 1.5,
}
_LATTICES: dict[Shape, float] = {"lattice": 2, "periodic-lattice": 1.5, "triangular": 1}
_MOST_ARCS = 250_000  # Caps the mean degree of all but the largest graphs, which keeps them quick to draw.


def draw_recipe(
    rng: np.random.Generator,
    nodes: int | None = None,
    process: str | None = None,
    dimension: int | None = None,
    avg_degree: float | None = None,
    hottest: float = 0.75,
    damaged: bool | None = None,
) -> Recipe:
    dice = Dice(rng)
    nodes = round(dice.scaled(100, 8000)) if nodes is None else nodes
    if dimension is None:
        kind = KINDS.get(process or "gravity", KINDS["gravity"])
        flat = kind.without_geometry and (not kind.with_geometry or dice.chance(_SHARE_WITHOUT_GEOMETRY))
        dimension = 0 if flat else dice.pick(_DIMENSIONS)
    process = process or dice.pick(_GEOMETRIC if dimension else _NOT_GEOMETRIC)
    require(process in KINDS, f"a random recipe's process is one of {', '.join(KINDS)}, not {process!r}")
    degree = _degree(dice, nodes) if avg_degree is None else avg_degree
    temperature = dice.sometimes(0.7, 0, hottest) if dimension else 0.0
    rules = [_rule(dice, process, nodes, degree, temperature, hottest)]
    own_degree = process == "infrastructure" and avg_degree is None
    if process not in ("infrastructure", "packing", "bipartite"):
        rules += _further_rules(dice, rules[0], nodes, dimension, degree, hottest)
    space = _space(dice, nodes, dimension, degree, process)
    even = {
        "infrastructure": 1,
        "duplication": 1,
        "packing": 0.9,
        "neighbours": 0.5,
        "blocks": 0.4,
        "attachment": 0.4,
    }
    weights = Weights() if dice.chance(even.get(process, 0.22)) else _weights(dice, space)
    damage = (
        _damage(dice, process, degree) if (dice.chance(0.6) if damaged is None else damaged) else Damage()
    )
    recipe = Recipe(nodes, None if own_degree else degree, tuple(rules), space, weights, damage)
    if process == "gravity" and 0 < dimension <= 5 and dice.chance(0.1):
        return _on_lattice(dice, recipe, free_degree=avg_degree is None)
    return recipe


def _degree(dice: Dice, nodes: int) -> float:
    low, high = dice.pick({(2.5, 6): 2, (6, 16): 5, (16, 45): 2.5, (45, 250): 0.7})
    most = min(nodes / 5, max(_MOST_ARCS / nodes, 30))
    return dice.scaled(min(low, most / 2), min(high, most))


def _weights(dice: Dice, space: Space) -> Weights:
    regional = dice.sometimes(0.25, 0.1, 0.7) if space != Space(0) else 0.0
    if dice.chance(0.5):
        return Weights(sigma=dice.between(0.3, 1.5), regional=regional)
    return Weights(
        beta=round(2 + dice.scaled(0.1, 2.5), 3), sigma=dice.sometimes(0.2, 0.2, 0.8), regional=regional
    )


def _space(dice: Dice, nodes: int, dimension: int, degree: float, process: str) -> Space:
    """Clumps and short axes stay several edges wide, since the dimension is that at the scale of an edge."""
    if not dimension:
        if not KINDS[process].with_geometry or dice.chance(0.55):
            return Space(0)
        clumps = round(dice.scaled(2, max(3, nodes / max(1.5 * degree, 15))))
        return Space(0, "groups", clumps=clumps, leak=dice.scaled(0.03, 0.5))
    shape, settings = dice.pick(_SHAPES), dict[str, Any]()
    neighbourhoods = nodes / max(degree, 8)
    if shape in ("torus", "box") and process != "infrastructure":
        other = 0.55 if shape == "torus" else 0.15
        settings["norm"] = dice.pick(
            {2.0: 1 - other, math.inf: 0.7 * other, 1.0: 0.2 * other, 4.0: 0.1 * other}
        )
    if shape in ("clumps", "nested"):
        most = max(4, min(60 if shape == "clumps" else 200, neighbourhoods / 4))
        settings |= {
            "clumps": round(dice.scaled(max(3, min(most / 12, 10)), most)),
            "contrast": dice.between(0.2, 1.3),
        }
        neighbourhoods /= settings["clumps"]
    room = (neighbourhoods ** (1 / dimension) / 1.5) ** 2
    if shape not in ("torus", "sphere") and dimension > 1 and room > 1 and dice.chance(0.4):
        settings["stretch"] = dice.scaled(1, min(room, 10))
    return Space(dimension, shape, **settings)


def _on_lattice(dice: Dice, recipe: Recipe, free_degree: bool) -> Recipe:
    """Mostly with equal weights, no noise, and whole shells of neighbours, as lattices are made by hand."""
    dimension, shape = recipe.dimension, dice.pick(_LATTICES)
    if not dice.chance(0.75):
        return replace(recipe, space=Space(dimension, shape, jitter=dice.sometimes(0.5, 0, 1)))
    degree = recipe.avg_degree
    if free_degree and dimension > 1:
        shells = [dimension * (dimension + 1)] if shape == "triangular" else [2 * dimension, 2 * dimension**2]
        inner = 1 if shape == "periodic-lattice" else 1 - recipe.nodes ** (-1 / dimension)
        degree = min(round(dice.pick(dict.fromkeys(shells, 1)) * inner, 3), recipe.nodes / 5)
    elif free_degree and degree:
        degree = 2.0 * math.ceil(degree / 2)
    return replace(
        recipe, avg_degree=degree, rules=(Rule("gravity"),), space=Space(dimension, shape), weights=Weights()
    )


def _rule(dice: Dice, name: str, nodes: int, degree: float, temperature: float, hottest: float) -> Rule:
    settings: dict[str, Any] = {"temperature": temperature} if "temperature" in KINDS[name].settings else {}
    match name:
        case "gravity" if temperature and dice.chance(0.3):
            settings["assortativity"] = dice.between(0.2, 1.6)
        case "neighbours" if dice.chance(0.35):
            settings |= {"temperature": 0.0, "mutual": dice.chance(0.3)}
        case "latent":
            settings = {
                "temperature": dice.between(hottest / 8, hottest),
                "power": dice.pick({1.0: 1, 2.0: 1}),
            }
        case "closure" | "attachment":
            settings |= {
                "copying": dice.between(0.15, 0.65 if name == "closure" else 0.9),
                "hub_bias": dice.between(0, 1),
            }
        case "citations":
            settings["copying"] = dice.between(0, 0.8)
        case "teams":
            mean = 2 + dice.scaled(0.15, 1) * min(degree / 2, 12 + degree / 5)
            largest = max(mean * dice.scaled(1.5, 14), degree * (1 if temperature > 0.3 else 1.6))
            settings |= {
                "group_size": round(mean, 3),
                "largest_group": math.ceil(largest),
                "hub_bias": dice.between(0, 1),
            }
        case "infrastructure":
            clearance = dice.pick({0.0: 1, 1.0: 1, dice.between(0, 1): 3})
            settings = {"temperature": temperature / 2 * dice.chance(0.25), "clearance": clearance}
        case "packing":
            settings["temperature"] = round(temperature / 2, 3)
        case "bipartite":
            settings["side_share"] = dice.between(0.25, 0.85)
        case "blocks":
            memberships = dice.pick({1.0: 5, dice.between(0.4, 1): 1, dice.between(1, 3.5): 4})
            mean = min(
                max(3, degree / max(memberships, 1) * dice.scaled(0.6, dice.pick({3: 1, 30: 1}))), nodes / 2
            )
            settings = {
                "group_size": round(mean, 3),
                "largest_group": math.ceil(mean * (1 if dice.chance(0.15) else dice.scaled(1.3, 15))),
                "mixing": dice.pick({dice.scaled(0.003, 0.1): 1, dice.between(0.05, 0.55): 3}),
                "memberships": memberships,
                "unevenness": dice.sometimes(0.5, 0.1, 1),
                "levels": dice.pick({1: 6, 2: 2, 3: 1.5}),
            }
        case "duplication":
            settings["parent_link"] = dice.between(0.02, 1)
    return Rule(name, **settings)


def _further_rules(
    dice: Dice, first: Rule, nodes: int, dimension: int, degree: float, hottest: float
) -> list[Rule]:
    """A geometry may be overlaid with a little that has none. Closure comes last, when there are wedges to close."""
    rules = []
    if dice.chance(0.2):
        geometric = {
            "gravity": 2,
            "teams": 4,
            "neighbours": 1,
            "citations": 2,
            "blocks": 1,
            "duplication": 0.5,
        }
        others = {name: odds for name, odds in _NOT_GEOMETRIC.items() if name != "bipartite"}
        name = dice.pick(
            {
                n: odds
                for n, odds in (geometric if dimension else others).items()
                if n not in (first.name, "closure")
            }
        )
        share = dice.scaled(0.15, 0.3 if dimension and not KINDS[name].with_geometry else 1)
        rule = _rule(dice, name, nodes, max(degree * share / (1 + share), 2), first.temperature, hottest)
        rules.append(replace(rule, share=share))
    if first.name != "closure" and dice.chance(0.15):
        rules.append(Rule("closure", dice.scaled(0.1, 1), first.temperature, hub_bias=dice.between(0, 1)))
    return rules


def _damage(dice: Dice, process: str, degree: float) -> Damage:
    roads = process == "infrastructure" or degree < 5
    while True:
        damage = Damage(
            lost=dice.sometimes(0.5, 0, 0.35),
            added=0.0
            if process == "bipartite" and dice.chance(0.7)
            else round(dice.sometimes(0.45, 0, 0.45) ** 2, 4)
            if roads
            else dice.sometimes(0.45, 0, 0.2),
            hubs=dice.scaled(0.01, 0.25) if dice.chance(0.1) else 0.0,
            twins=dice.scaled(0.03, 0.8) if dice.chance(0.12) else 0.0,
            subdivided=dice.scaled(0.03, 0.7) if dice.chance(0.3 if roads else 0.02) else 0.0,
            whiskers=dice.scaled(0.01, 0.3) if dice.chance(0.15) else 0.0,
            leaves=dice.scaled(0.05, 1) if dice.chance(0.15) else 0.0,
            fragments=dice.scaled(0.02, 0.4) if dice.chance(0.08) else 0.0,
            unseen=dice.sometimes(0.22, 0.3, 0.6),
        )
        if damage != Damage():
            return damage
