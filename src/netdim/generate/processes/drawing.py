"""From a recipe to a network: positions, weights, each rule's edges, damage."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.base.memory import check_memory
from netdim.core.adjacency import Adjacency
from netdim.core.folding import Pairs, fold
from netdim.core.graph import Graph
from netdim.core.merging import largest_weights
from netdim.generate.processes.damage import damaged
from netdim.generate.processes.packing import pushed_apart
from netdim.generate.processes.population import Offer, Population
from netdim.generate.processes.recipe import Recipe, Rule
from netdim.generate.processes.rules import blocks, choosing, gravity, growing, infrastructure, teams
from netdim.generate.processes.rules.closure import closed_wedges
from netdim.generate.processes.rules.infrastructure import nearest_considered
from netdim.generate.processes.spaces import homes, metric_of, place, smooth_field
from netdim.generate.processes.weighted.correlations import correlations
from netdim.generate.processes.weighted.costs import weights_from_costs
from netdim.generate.processes.weighted.flows import flows

_RULES: dict[str, Callable[[Population, Rule, int, np.random.Generator], Offer]] = {
    "gravity": gravity.gravity,
    "neighbours": choosing.neighbours,
    "latent": gravity.latent,
    "closure": gravity.gravity,
    "teams": teams.teams,
    "citations": growing.citations,
    "infrastructure": infrastructure.infrastructure,
    "packing": gravity.gravity,
    "bipartite": choosing.bipartite,
    "blocks": blocks.blocks,
    "attachment": growing.attachment,
    "duplication": growing.duplication,
}
_PAIRWISE_RULES = {"flows": flows, "correlations": correlations}
_TOLERANCE = 0.01  # Of the number of edges.
_MOST_EFFORT = (
    30  # A rule that must be asked for this many times the edges that it gives has no more to give.
)
_MOST_EFFORT_IF_LARGE, _AFFORDABLE_PAIRS = 4, 2e7  # Keeps the memory of a large graph in proportion.
_CLOSING_ROUNDS = 2  # Wedges made by one round can be closed in the next.
_CUT_SAMPLE = 50_000
_BYTES_PER_EDGE, _BYTES_PER_NODE, _BYTES_PER_COORDINATE = 150, 200, 50
_BYTES_PER_OBSERVATION = 40


class Network(NamedTuple):
    adjacency: Adjacency
    weights: Floats
    positions: Floats | None
    origins: Ints
    undamaged_degree: float
    edge_weights: Floats | None
    """For each arc."""


class _Edges(NamedTuple):
    parts: list[Pairs]
    adjacency: Adjacency

    @property
    def size(self) -> int:
        return len(self.adjacency.neighbours) // 2

    def joined(self, pairs: Pairs) -> "_Edges":
        parts = [*self.parts, pairs]
        return _Edges(parts, fold(len(self.adjacency.offsets) - 1, parts).adjacency)


def draw_network(recipe: Recipe, rng: np.random.Generator, weights: Floats | None = None) -> Network:
    _check_size(recipe)
    nodes = populate(recipe, rng, weights)
    if recipe.process in _PAIRWISE_RULES:
        return _pairwise_network(recipe, nodes, rng)
    edges = _Edges([], Adjacency(np.zeros(len(nodes) + 1, np.int64), np.empty(0, np.int32)))
    shares = np.cumsum([rule.share for rule in recipe.rules])
    for rule, share in zip(recipe.rules, shares / shares[-1], strict=True):
        aim = round(share * (recipe.avg_degree or recipe.nodes) * recipe.nodes / 2)
        edges = _apply(rule, nodes, edges, aim, rng)
    adjacency, origins = damaged(edges.adjacency, recipe.damage, rng)
    positions = None if nodes.positions is None else nodes.positions[origins]
    edge_weights = None
    if recipe.weight_noise is not None:
        ends = Graph(origins, adjacency).edges()
        sources, targets = (origins[end].astype(np.int32) for end in ends)
        edge_weights = largest_weights(
            adjacency, *ends, weights_from_costs(nodes, sources, targets, recipe.weight_noise, rng)
        )
    return Network(
        adjacency, nodes.weights[origins], positions, origins, 2 * edges.size / len(nodes), edge_weights
    )


def _pairwise_network(recipe: Recipe, nodes: Population, rng: np.random.Generator) -> Network:
    assert recipe.avg_degree is not None
    aim, origins = round(recipe.avg_degree * len(nodes) / 2), np.arange(len(nodes))
    graph = Graph.from_edges(origins, *_PAIRWISE_RULES[recipe.process](nodes, recipe.rules[0], aim, rng))
    return Network(
        graph.adjacency, nodes.weights, nodes.positions, origins, graph.degrees.mean(), graph.weights
    )


def populate(recipe: Recipe, rng: np.random.Generator, weights: Floats | None = None) -> Population:
    count, space, positions, groups = recipe.nodes, recipe.space, None, None
    if weights is None:
        pareto = rng.standard_exponential(count) / (recipe.weights.beta - 1)
        weights = np.exp(pareto + recipe.weights.sigma * rng.standard_normal(count))
    if space.dimension:
        placed = place(space, count, rng)
        if any(rule.name == "packing" for rule in recipe.rules):
            placed = placed._replace(flat=pushed_apart(space, placed.flat, rng))
        positions = np.ascontiguousarray(placed.positions())
        if recipe.weights.regional:
            weights = weights * np.exp(recipe.weights.regional * smooth_field(placed.flat, rng))
    elif space.shape == "groups":
        groups = homes(space.clumps, count, rng)[0]
        weights = weights * rng.lognormal(0, recipe.weights.regional, space.clumps)[groups]
    return Population(
        weights / weights.mean(), positions, space.dimension, metric_of(space), groups, space.leak
    )


def _check_size(recipe: Recipe) -> None:
    degree = recipe.avg_degree or nearest_considered(recipe.dimension)
    each = _BYTES_PER_NODE + _BYTES_PER_COORDINATE * recipe.dimension + _BYTES_PER_EDGE * degree / 2
    cure = "Ask for fewer nodes or a lower mean degree"
    if recipe.process == "correlations":
        cure += ", or fewer observations"
        each += _BYTES_PER_OBSERVATION * recipe.rules[0].observations
    growth = 1 + sum(vars(recipe.damage).values())
    check_memory(recipe.nodes * growth * each, "that graph", cure)


def _apply(rule: Rule, nodes: Population, edges: _Edges, aim: int, rng: np.random.Generator) -> _Edges:
    def offer(count: int) -> Offer:
        return _RULES[rule.name](nodes, rule, count, rng)

    if rule.name != "closure":
        return _extended(edges, offer, aim, once=rule.name == "infrastructure")
    if not edges.size:  # With no wedges to close, closure starts from gravity.
        edges = _extended(edges, offer, math.ceil(aim * (1 - rule.copying)))
    for step in np.linspace(edges.size, aim, _CLOSING_ROUNDS + 1)[1:]:
        edges = _extended(edges, partial(closed_wedges, edges.adjacency, rule, rng=rng), round(step))
    # In a very sparse or very clustered graph the open wedges run out.
    return _extended(edges, offer, aim)


def _extended(edges: _Edges, make_offer: Callable[[int], Offer], aim: int, once: bool = False) -> _Edges:
    """`edges` and a rule's first pairs, `aim` in all. Pairs repeat, so the rule may have to be asked for more."""
    missing, effort, slack = aim - edges.size, 1.0, _TOLERANCE * aim
    if missing <= slack:
        return edges
    most_effort = min(_MOST_EFFORT, max(_MOST_EFFORT_IF_LARGE, _AFFORDABLE_PAIRS / missing))
    while True:
        offer = make_offer(math.ceil(effort * missing))
        whole = edges.joined(offer[:2])
        if whole.size > aim + slack:
            return _cut(edges, offer, whole, aim)
        if whole.size >= aim - slack or once or effort >= most_effort:
            return whole
        # Returns diminish, so the effort rises faster than the shortfall.
        effort = min(1.05 * effort * (missing / max(whole.size - edges.size, 1)) ** 1.8, most_effort)


def _cut(edges: _Edges, offer: Offer, whole: _Edges, aim: int) -> _Edges:
    """Find the last turn to keep, by false position on the share of the offer."""
    turns = np.sort(offer.turns[:: 1 + len(offer.turns) // _CUT_SAMPLE])
    (low, below), (high, above), best = (0, edges.size), (len(turns), whole.size), whole
    while high - low > 1 and abs(best.size - aim) > _TOLERANCE * aim:
        middle = low + min(max(round((high - low) * (aim - below) / (above - below)), 1), high - low - 1)
        kept = offer.turns <= turns[middle - 1]
        tried = edges.joined((offer.sources[kept], offer.targets[kept]))
        best = min(best, tried, key=lambda each: abs(each.size - aim))
        if tried.size < aim:
            low, below = int(np.searchsorted(turns, turns[middle - 1], side="right")), tried.size
        else:
            high, above = int(np.searchsorted(turns, turns[middle - 1])) + 1, tried.size
    return best
