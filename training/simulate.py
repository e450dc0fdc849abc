"""Simulated graphs, and the statistics that the model learns from."""

import json
import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import Delaunay

from netdim import generate
from netdim.core.adjacency import Adjacency
from netdim.core.folding import fold
from netdim.dimension.learned.model import MODEL_FILE
from netdim.dimension.learned.readable import MOST_WHOLE_NODES, Readable
from netdim.generate.processes.damage import damaged
from netdim.generate.processes.drawing import draw_network, populate
from netdim.generate.processes.extremes import to_extremes
from netdim.generate.processes.random_recipes import draw_recipe
from netdim.generate.processes.recipe import Damage, Recipe
from netdim.kernels.blas import one_blas_thread
from netdim.measures.components import find_components
from training.network import Schedule

GRAPHS, SCHEDULE, OUTPUT = 108_000, Schedule(), MODEL_FILE
FIRST_EXTREME, FIRST_TEAMS = 10**9, 2 * 10**9
"""Graphs are numbered. From these numbers on, their recipes are extreme, and then all of teams."""
_SIZES = {(100, 1500): 0.41, (1500, MOST_WHOLE_NODES): 0.57, (MOST_WHOLE_NODES, math.inf): 0.02}
_PATCHES = 5
_MODEL_SHARE, _MESH_SHARE = 0.04, 0.012


@dataclass(frozen=True)
class Simulation:
    adjacency: Adjacency
    kind: str
    dimension: int
    plain: bool
    """Whether it is a model that the fit knows: a GIRG or an S^D graph, perhaps with lost and added edges."""
    settings: dict


def simulate(rng: np.random.Generator, extreme: bool = False) -> Simulation:
    low, high = list(_SIZES)[rng.choice(len(_SIZES), p=list(_SIZES.values()))]
    recipe = draw_recipe(
        rng, round(low * (min(high, 2 * low if high == math.inf else high) / low) ** rng.random())
    )
    if high == math.inf:
        # Above a few dimensions the search for near pairs is almost quadratic.
        most = 400_000 if recipe.dimension <= 3 else 200_000 if recipe.dimension <= 6 else 30_000
        nodes = round(low * (most / low) ** rng.random() ** 1.5)
        recipe = draw_recipe(rng, nodes, recipe.process, recipe.dimension)
    if extreme:
        return from_recipe(to_extremes(recipe, rng), rng)
    draw = rng.random()
    if draw < _MODEL_SHARE and recipe.dimension and recipe.avg_degree:
        return released_model(recipe, rng)
    if draw > 1 - _MESH_SHARE and recipe.nodes <= MOST_WHOLE_NODES:
        return mesh(recipe.nodes, int(rng.choice([2, 2, 3, 3, 4])), rng)
    return from_recipe(recipe, rng)


def teams(rng: np.random.Generator) -> Simulation:
    """Cliques hide a geometry better than anything else does, so the model gets more practice on them."""
    return from_recipe(draw_recipe(rng, round(1500 * 4 ** rng.random()), "teams"), rng)


def is_plain(recipe: Recipe) -> bool:
    first = recipe.rules[0]
    return (
        (first.name, first.assortativity, len(recipe.rules)) == ("gravity", 1, 1)
        and recipe.dimension > 0
        and not recipe.weights.regional
        and recipe.space.shape in ("torus", "sphere")
        and replace(recipe.damage, lost=0, added=0, fragments=0) == Damage()
    )


def from_recipe(recipe: Recipe, rng: np.random.Generator) -> Simulation:
    adjacency = draw_network(recipe, rng).adjacency
    return Simulation(adjacency, recipe.process, recipe.dimension, is_plain(recipe), recipe.to_dict())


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


def measured(seed: int, indices: range) -> dict[str, np.ndarray]:
    """Columns with a row for each reading of these graphs. A graph that is too small to read has none."""
    rows = []
    with one_blas_thread():
        for index in indices:
            rng = np.random.default_rng([seed, index])
            drawn = teams(rng) if index >= FIRST_TEAMS else simulate(rng, extreme=index >= FIRST_EXTREME)
            readable = Readable.of(drawn.adjacency, find_components(drawn.adjacency))
            readings = (
                min(_PATCHES, 1 + len(readable.thinned(rng).nodes) // MOST_WHOLE_NODES)
                * readable.large_enough
            )
            rows += [(readable.read(rng), index, drawn) for _ in range(readings)]
    return columns(rows)


def columns(rows: list[tuple[np.ndarray, int, Simulation]]) -> dict[str, np.ndarray]:
    """From readings, each with the number of its graph and the truth about it."""
    rows = [
        (statistics, index, drawn.kind, drawn.dimension, drawn.plain, json.dumps(drawn.settings).encode())
        for statistics, index, drawn in rows
    ]
    names = "statistics", "graph", "kind", "dimension", "plain", "settings"
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True))


def fingerprint() -> np.ndarray:
    """The statistics of a small, a dense and a large graph. A test compares them with the model's."""
    rows = []
    for nodes, dimension, degree in ((600, 2, 8), (2000, 5, 120), (12_000, 3, 10)):
        graph = generate.girg(nodes, dimension, degree, temperature=0.3, rng=0).graph.adjacency
        rng = np.random.default_rng(0)
        rows.append(Readable.of(graph, find_components(graph)).read(rng))
    return np.array(rows)


def families(batches: int) -> dict[int, int]:
    """The batches that start from each number. One in eighteen is of teams, and a quarter of the rest are extreme."""
    of_teams = batches // 18
    extreme = (batches - of_teams) // 4
    return {0: batches - of_teams - extreme, FIRST_EXTREME: extreme, FIRST_TEAMS: of_teams}
