"""Groups within groups, and trees whose nodes are also joined to their kin."""

import numpy as np

from netdim.generate.processes.dice import Dice
from netdim.generate.processes.population import by_weight
from training.families.simulation import Simulation, pairs_within, partners_within, roughened

KIND = "hierarchy"


def hierarchy(rng: np.random.Generator, nodes: tuple[int, int] = (150, 8000)) -> Simulation:
    dice = Dice(rng)
    return dice.pick({nested_groups: 10, tree_with_kin: 10, copies_of_copies: 0.6})(
        dice, round(dice.scaled(*nodes))
    )


def nested_groups(dice: Dice, count: int) -> Simulation:
    """At each level, groups merge. A share of the edges falls at random within the groups of each level."""
    rng, degree = dice.rng, dice.scaled(5, min(40, count / 12))
    size = min(dice.scaled(0.5, 4) * degree, count / 8)
    branching, unevenness = dice.pick({2: 3, 3: 3, 4: 3, 5: 2, 6: 1, 8: 1}), dice.sometimes(0.5, 0.1, 0.8)
    groups = max(8, round(count / size))
    branching = min(branching, int(np.sqrt(groups)))
    labels = (
        by_weight(rng.lognormal(0, unevenness, groups), count, rng)
        if unevenness
        else np.arange(count) % groups
    )
    levels, most = [labels], dice.pick({2: 1.5, 3: 3, 4: 2, 20: 5})
    while (groups := labels.max() + 1) >= 2 * branching and len(levels) < most:
        sizes = rng.integers(2, 2 * branching - 1, groups) if unevenness else np.full(groups, branching)
        labels = np.searchsorted(np.cumsum(sizes), labels, side="right")
        levels.append(labels)
    decay = dice.scaled(0.1, 0.9)
    shares = decay ** np.arange(len(levels) + 1)
    shares[1:] *= dice.pick({1: 2, dice.scaled(0.3, 1): 1})
    weights = rng.lognormal(0, dice.sometimes(0.5, 0.2, 1.1), count)
    pairs = []
    for labels, share in zip([*levels, np.zeros(count, int)], shares / shares.sum(), strict=True):
        askers = by_weight(weights, round(0.6 * share * degree * count), rng)
        pairs.append((askers, partners_within(labels, askers, weights, rng)))
    shape = {"levels": len(levels), "branching": branching, "decay": decay, "degree": degree}
    return roughened(dice, count, pairs, KIND, 0, name="nested groups", **shape)


def tree_with_kin(dice: Dice, count: int) -> Simulation:
    """As in a taxonomy with all its ancestors, or a firm whose teams and departments work together."""
    rng, nodes = dice.rng, np.arange(count)
    tree, parents = _tree(dice, count)
    ties = dice.pick({"ancestors": 5, "siblings": 2.5, "ancestors and siblings": 2.5, "cousins": 2})
    pairs = [(nodes, parents)]
    if "ancestors" in ties:
        ancestors, chance = parents, dice.pick({1: 3, dice.between(0.3, 1): 2})
        decay, second = dice.pick({1: 3, dice.between(0.5, 1): 1}), nodes
        if dice.chance(0.25):  # Some nodes have a second parent.
            second = np.where(rng.random(count) < dice.scaled(0.005, 0.1), rng.integers(nodes + 1), nodes)
        for height in range(dice.pick({1: 2, 2: 1.5, 3: 1, 15: 6})):
            ancestors = parents[ancestors]
            kept = rng.random(count) < chance * decay**height
            pairs += [(nodes[kept], ancestors[kept]), (nodes[kept], ancestors[second][kept])]
    if "siblings" in ties or (ties == "cousins" and dice.chance(0.6)):
        # A large family falls into teams.
        teams = rng.integers(1 + np.bincount(parents)[parents] // 30)
        one, other = pairs_within(parents * count + teams)
        kept = rng.random(len(one)) < dice.pick({1: 3, dice.between(0.3, 1): 2})
        pairs.append((one[kept], other[kept]))
    if ties == "cousins":
        ancestors, each, decay = parents, dice.scaled(0.7, 6), dice.between(0.15, 0.7)
        for height in range(dice.pick({2: 1, 3: 1, 8: 2})):
            askers = rng.integers(count, size=round(each * decay**height * count))
            pairs.append((askers, partners_within(ancestors, askers, np.ones(count), rng)))
            ancestors = parents[ancestors]
    return roughened(dice, count, pairs, KIND, 0, name="tree with kin", tree=tree, ties=ties)


def _tree(dice: Dice, count: int) -> tuple[str, np.ndarray]:
    """Each node's parent. The root is its own."""
    rng, nodes = dice.rng, np.arange(count)
    match tree := dice.pick({"even": 3, "recursive": 2, "preferential": 1.5, "branching": 3.5}):
        case "even":
            return tree, np.maximum(nodes - 1, 0) // dice.pick({2: 2, 3: 3, 4: 2, 5: 2, 7: 1, 10: 1})
        case "recursive":
            return tree, rng.integers(nodes.clip(1))
        case "preferential":
            parents, copies = rng.integers(nodes.clip(1)), rng.random(count) < dice.between(0.3, 0.8)
            for node in np.flatnonzero(copies):
                parents[node] = parents[parents[node]]
            return tree, parents
    children = np.ceil(rng.lognormal(np.log(dice.scaled(2, 6)), dice.between(0.2, 1), count)).astype(int)
    children[10:] *= rng.random(count - 10) < min(1, dice.scaled(1.7, 6) / children.mean())
    born = np.append(0, np.repeat(nodes, children))
    return tree, np.minimum(np.resize(born, count), np.maximum(nodes - 1, 0))


def copies_of_copies(dice: Dice, count: int) -> Simulation:
    """After Ravasz and Barabási: the outer nodes of each copy of a module are joined to the first one's hub."""
    size = dice.pick({3: 1, 4: 2, 5: 2, 6: 1})
    levels = max(4, int(np.log(count) / np.log(size)))
    nodes = np.arange(size**levels)
    pairs, outer = [pairs_within(nodes // size)], nodes % size > 0
    for level in range(1, levels):
        outer &= nodes // size**level % size > 0
        pairs.append((nodes[outer], (nodes - nodes % size ** (level + 1))[outer]))
    return roughened(dice, len(nodes), pairs, KIND, 0, name="copies of copies")
