"""The cheapest of all pairs."""

import math

import numpy as np

from netdim.base.arrays import Floats
from netdim.generate.processes.near.metric import Decay
from netdim.generate.processes.near.search import Sampler
from netdim.generate.processes.population import Offer, Population, by_weight
from netdim.generate.processes.recipe import Rule


def gravity(nodes: Population, rule: Rule, edges: int, rng: np.random.Generator) -> Offer:
    if nodes.positions is None:
        return random_pairs(nodes, edges, rng)
    # A pair is found from its lighter end.
    discounts = rule.assortativity * np.log(nodes.weights)
    return _cheapest_pairs(nodes.sampler(rule.temperature), discounts, edges, rng)


def latent(nodes: Population, rule: Rule, edges: int, rng: np.random.Generator) -> Offer:
    """The unit of distance is such that, at the length of a typical edge, the odds fall as fast as gravity's."""
    length = nodes.radius_holding(math.ceil(2 * edges / len(nodes)), rng)
    slope = nodes.dimension / rule.power / length**rule.power
    decay = Decay(linear=slope) if rule.power == 1 else Decay(square=slope)
    sampler = nodes.sampler(rule.temperature, decay=decay, weight_power=rule.temperature)
    return _cheapest_pairs(sampler, rule.temperature * np.log(nodes.weights), edges, rng)


def random_pairs(nodes: Population, edges: int, rng: np.random.Generator) -> Offer:
    sources = by_weight(nodes.weights, math.ceil(1.05 * edges), rng)
    return Offer(sources, nodes.partners(sources, rng), np.arange(len(sources)))


def _cheapest_pairs(sampler: Sampler, discounts: Floats, edges: int, rng: np.random.Generator) -> Offer:
    """All pairs below a cost that a sample of nodes suggests, with some to spare."""
    count, askers = len(sampler.order), sampler.pilot(rng)
    each = edges / count * (1.03 + 2 / math.sqrt(len(askers)))
    limit = math.inf
    # The first round caps each node's finds, and so can only overrate the cost.
    for most in (math.ceil(2 * each) + 2, count):
        found = sampler.cheapest(
            askers, most, rng, limit + discounts[askers], upwards=True, expected=2 * each
        )
        costs, needed = found.costs - found.repeat(discounts[askers]), math.ceil(each * len(askers))
        if needed < len(costs):
            limit = float(np.partition(costs, needed)[needed]) + 1e-9
    askers = sampler.order
    found = sampler.cheapest(askers, count, rng, limit + discounts[askers], upwards=True, expected=each)
    # Ties, as on a lattice, are broken at random.
    turns = found.costs - found.repeat(discounts[askers]) + 1e-7 * rng.random(len(found.nodes))
    return Offer(found.repeat(askers), found.nodes, turns)
