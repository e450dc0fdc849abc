"""The public functions of the processes."""

from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from netdim.base.arrays import Floats, Seed, frozen
from netdim.base.errors import require
from netdim.core.graph import Graph
from netdim.generate.models import size_and_weights
from netdim.generate.processes.drawing import draw_network
from netdim.generate.processes.extremes import to_extremes
from netdim.generate.processes.random_recipes import draw_recipe
from netdim.generate.processes.recipe import ALL_KINDS, Recipe, Weights
from netdim.generate.processes.rules.choosing import choosing_side
from netdim.generate.processes.settings import SETTINGS, owners_of, recipe_for
from netdim.generate.result import RandomGraph
from netdim.kernels.randomness import generator
from netdim.kernels.running import running

_SHORTFALL = 0.95  # Of the mean degree, below which the result says so.
_FLOW_DEGREE = 100.0
_NODE_CHANGES = ("twins", "subdivided", "whiskers", "leaves", "fragments", "unseen")
_ARGUMENTS = """
Args:
    nodes: How many, before any damage; by default as many as there are `weights`.
    dimension: Of the space: by default 2, and 0 for no geometry.
    avg_degree: The mean degree before any damage: by default 10, the mean of `weights`, or infrastructure's own.
        For flows it is 100 by default, and for correlations all other nodes.
    weights: A weight above 0 for each node, in place of `beta` and `sigma`.
    mix: Further rules, each with its share of the edges, such as `{"closure": 0.3}`.
    rng: A seed or a NumPy generator. The same seed gives the same graph at any thread count.
    threads: How many cores to use; all by default.
    progress: Whether to show progress on standard error.
    **settings: Those below, and those of the rules in `mix`.

Settings:
    space="torus": Or sphere, box, cloud, clumps, nested, sheet, islands, lattice, periodic-lattice, triangular, groups.
    norm=2: The p of the L_p norm, from 1 to inf.
    beta=inf: The exponent of Pareto weights, above 2.
    temperature: Noise, from 0 to below 1. By default 0. For latent, to 5, and 0.3 by default."""


class Process(Protocol):
    def __call__(
        self,
        nodes: int | None = None,
        dimension: int | None = None,
        avg_degree: float | None = None,
        *,
        weights: ArrayLike | None = None,
        mix: Mapping[str, float] | None = None,
        rng: Seed = None,
        threads: int | None = None,
        progress: bool = False,
        **settings: Any,
    ) -> RandomGraph: ...


def _process(name: str, summary: str) -> Process:
    def draw(
        nodes: int | None = None,
        dimension: int | None = None,
        avg_degree: float | None = None,
        *,
        weights: ArrayLike | None = None,
        mix: Mapping[str, float] | None = None,
        rng: Seed = None,
        threads: int | None = None,
        progress: bool = False,
        **settings: Any,
    ) -> RandomGraph:
        count, degree, given = size_and_weights(nodes, avg_degree, weights)
        own_degrees = {"flows": min(_FLOW_DEGREE, count - 1.0), "correlations": count - 1.0}
        aim: float | None = degree
        if avg_degree is None:
            aim = None if name == "infrastructure" and not mix else own_degrees.get(name, degree)
        recipe = recipe_for(name, count, dimension, aim, mix or {}, **settings)
        if given is not None:
            _check_given(recipe, given)
        with running(threads, progress):
            return _drawn(recipe, generator(rng), given)

    own = [
        each
        for each in SETTINGS.values()
        if name in owners_of(each.name) or not ALL_KINDS.keys() & owners_of(each.name)
    ]
    lines = [f"    {each.name}={each.default!r}: {each.metadata['description']}" for each in own]
    draw.__name__, draw.__qualname__, draw.__doc__ = name, name, "\n".join([summary, _ARGUMENTS, *lines])
    return draw


gravity = _process("gravity", "The pairs that are nearest for their weights, as in transport.")
neighbours = _process("neighbours", "Each node takes its nearest, as in data and among named friends.")
latent = _process("latent", "Log odds fall with the distance or its square, as in latent-space models.")
closure = _process("closure", "Gravity, and then friends of friends become friends.")
teams = _process("teams", "Events draw near nodes into cliques, as in co-authorship.")
citations = _process("citations", "Each node cites near, older nodes, and copies some of their references.")
infrastructure = _process(
    "infrastructure", "Near pairs with no third node between them, as in roads and grids."
)
packing = _process("packing", "Points are pushed apart and near pairs joined, as in grains and proteins.")
bipartite = _process("bipartite", "Each node of one side takes its nearest of the other, as in purchases.")
blocks = _process("blocks", "Groups with no geometry: disjoint, overlapping or nested.")
attachment = _process("attachment", "Preferential attachment with closure, and no geometry.")
duplication = _process("duplication", "Each new node keeps some of an older one's edges, with no geometry.")
flows = _process(
    "flows", "Counts that rise with two masses and fall with the distance, as in commuting and trade."
)
correlations = _process(
    "correlations", "Of a field that is seen a finite number of times, as in climate and brains."
)


def random_recipe(
    nodes: int | None = None,
    dimension: int | None = None,
    avg_degree: float | None = None,
    *,
    process: str | None = None,
    max_temperature: float = 0.75,
    damaged: bool | None = None,
    extreme: bool = False,
    rng: Seed = None,
) -> Recipe:
    """A recipe from the whole range of spaces, weights, rules and damage. What is not given is drawn.

    Args:
        nodes: By default from 100 to 8,000.
        dimension: By default from 1 to 28, mostly low, or 0 for no geometry.
        avg_degree: By default from 2.5 to 250.
        process: The first rule.
        max_temperature: The most noise.
        damaged: Whether there is damage.
        extreme: Whether to go on to harsher settings, whatever `max_temperature` and `damaged` say.
        rng: A seed or a NumPy generator.

    >>> recipe = random_recipe(2000, 3, process="teams", rng=0)
    >>> Recipe.from_dict(recipe.to_dict()) == recipe
    True
    >>> from_recipe(recipe, rng=0).model.dimension
    3
    """
    source = generator(rng)
    recipe = draw_recipe(source, nodes, process, dimension, avg_degree, max_temperature, damaged)
    given = {"nodes": nodes, "dimension": dimension, "avg_degree": avg_degree, "process": process}
    kept = [name for name, value in given.items() if value is not None]
    return to_extremes(recipe, source, kept) if extreme else recipe


def from_recipe(
    recipe: Recipe | Mapping[str, Any],
    *,
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
) -> RandomGraph:
    """The network that a recipe describes.

    Args:
        recipe: A `Recipe`, or what its `to_dict` gave.
        rng: A seed or a NumPy generator. The same seed gives the same graph at any thread count.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.
    """
    with running(threads, progress):
        return _drawn(
            recipe if isinstance(recipe, Recipe) else Recipe.from_dict(recipe), generator(rng), None
        )


def _check_given(recipe: Recipe, weights: Floats) -> None:
    require(recipe.weights == Weights(), "give weights, or beta and sigma, not both")
    require(any(ALL_KINDS[rule.name].weighted for rule in recipe.rules), f"{recipe.process} takes no weights")
    require(weights.min() > 0, f"{recipe.process} needs weights above 0")
    for name in _NODE_CHANGES:
        require(
            not getattr(recipe.damage, name), f"given weights fix the nodes, so {name} cannot change them"
        )


def _drawn(recipe: Recipe, rng: np.random.Generator, weights: Floats | None) -> RandomGraph:
    network, notes, sides = draw_network(recipe, rng, weights), [], None
    if recipe.avg_degree and network.undamaged_degree < _SHORTFALL * recipe.avg_degree:
        notes.append(
            f"With these settings the rule gives a mean degree of {network.undamaged_degree:.3g}, "
            f"not {recipe.avg_degree:g}."
        )
    if recipe.process == "bipartite":
        sides = network.origins >= choosing_side(recipe.nodes, recipe.rules[0])
        offsets, neighbours = network.adjacency
        if (np.repeat(sides, np.diff(offsets)) == sides[neighbours]).any():  # Damage ignores the sides.
            sides = None
    every_pair = recipe.process == "correlations" and recipe.avg_degree == recipe.nodes - 1
    graph = Graph(
        np.arange(len(network.origins)),
        network.adjacency,
        network.edge_weights,
        sides=sides,
        every_pair=every_pair,
    )
    positions = None if network.positions is None else frozen(network.positions)
    scaled = frozen(network.weights * (recipe.avg_degree or network.undamaged_degree))
    return RandomGraph(recipe, graph, None, scaled, positions, tuple(notes))
