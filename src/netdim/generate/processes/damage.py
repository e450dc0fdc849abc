"""What happens to a network between its making and its file."""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse

from netdim.base.arrays import Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.core.folding import fold
from netdim.core.graph import Graph
from netdim.generate.processes.population import by_weight, group_sizes
from netdim.generate.processes.recipe import Damage
from netdim.measures.components import find_components

_MOST_HUBS, _MOST_TYPES = 30, 8
_RARELY = 0.1
_LARGEST_FRAGMENT, _LARGEST_WHISKER = 8, 30


class Damaged(NamedTuple):
    adjacency: Adjacency
    origins: Ints
    """For each node, the undamaged node that it is, or whose place it shares."""


class _Draft:
    def __init__(self, graph: Adjacency) -> None:
        self.origins = np.arange(len(graph.offsets) - 1)
        self.ends = np.stack(Graph(self.origins, graph).edges())

    def add_edges(self, sources: Nodes | Ints, targets: Nodes | Ints) -> None:
        self.ends = np.concatenate(
            [self.ends, [sources, targets]], axis=1, dtype=np.int32, casting="same_kind"
        )

    def add_nodes(self, beside: Nodes | Ints) -> Ints:
        self.origins = np.append(self.origins, self.origins[beside])
        return np.arange(len(self.origins) - len(beside), len(self.origins))

    def random_ends(self, count: float, rng: np.random.Generator) -> Nodes:
        return rng.choice(self.ends.ravel(), round(count) if self.ends.size else 0)

    def folded(self) -> Adjacency:
        return fold(len(self.origins), [(self.ends[0], self.ends[1])]).adjacency


def damaged(graph: Adjacency, damage: Damage, rng: np.random.Generator) -> Damaged:
    if damage == Damage():
        return Damaged(graph, np.arange(len(graph.offsets) - 1))
    draft = _Draft(graph)
    nodes, edges = len(draft.origins), draft.ends.shape[1]
    draft.ends = draft.ends[:, rng.random(edges) >= damage.lost]
    if damage.typed:
        _lose_by_type(draft, damage.typed, rng)
    if damage.unwatched:
        interest = np.log(np.diff(graph.offsets) + 1) + rng.gumbel(size=nodes)
        draft.ends = draft.ends[
            :, (interest > np.quantile(interest, damage.unwatched))[draft.ends].any(axis=0)
        ]
    draft.add_edges(*(draft.random_ends(damage.added * edges, rng) for _ in range(2)))
    if damage.hubs:
        hubs, count = rng.integers(nodes, size=rng.integers(1, _MOST_HUBS + 1)), round(damage.hubs * edges)
        draft.add_edges(
            hubs[by_weight(1 / np.arange(1, len(hubs) + 1), count, rng)], rng.integers(nodes, size=count)
        )
    if damage.twins:
        _add_twins(draft, round(damage.twins * nodes), rng)
    _subdivide(draft, damage.subdivided, rng)
    _add_whiskers(draft, round(damage.whiskers * nodes), rng)
    stems = draft.random_ends(damage.leaves * nodes, rng)
    draft.add_edges(draft.add_nodes(stems), stems)
    _add_fragments(draft, round(damage.fragments * nodes), rng)
    whole = Damaged(draft.folded(), draft.origins)
    return _crawled(whole, 1 - damage.unseen, rng) if damage.unseen else whole


def _lose_by_type(draft: _Draft, share: float, rng: np.random.Generator) -> None:
    count = rng.integers(2, _MOST_TYPES + 1)
    first, second = np.sort(rng.integers(count, size=len(draft.origins))[draft.ends], axis=0)
    kept = np.where(rng.random((count, count)) < share, _RARELY, 1.0)
    draft.ends = draft.ends[:, rng.random(len(first)) < kept[first, second]]


def _subdivide(draft: _Draft, share: float, rng: np.random.Generator) -> None:
    """Beyond one new node for each edge, the pieces are split again, which makes chains of uneven length."""
    growth = 1 + share
    rounds = 1 if share <= 1 else math.ceil(2 * math.log2(growth))
    for _ in range(rounds):
        split = np.flatnonzero(rng.random(draft.ends.shape[1]) < growth ** (1 / rounds) - 1)
        middles, far_ends = draft.add_nodes(draft.ends[0, split]), draft.ends[1, split]
        draft.ends[1, split] = middles
        draft.add_edges(middles, far_ends)


def _add_twins(draft: _Draft, count: int, rng: np.random.Generator) -> None:
    """Some nodes get many twins, as the pages of one site are. Hubs get none."""
    graph = draft.folded()
    degrees = np.diff(graph.offsets)
    originals = by_weight((degrees <= 2 * degrees.mean()) * rng.lognormal(0, 2, len(degrees)), count, rng)
    sizes = degrees[originals]
    arcs = np.arange(sizes.sum()) + np.repeat(graph.offsets[originals] - np.cumsum(sizes) + sizes, sizes)
    draft.add_edges(np.repeat(draft.add_nodes(originals), sizes), graph.neighbours[arcs])


def _add_whiskers(draft: _Draft, count: int, rng: np.random.Generator) -> None:
    stems = draft.random_ends(count, rng)
    parts = np.repeat(np.arange(len(stems)), group_sizes(3.5, _LARGEST_WHISKER, len(stems), rng))[:count]
    nodes = draft.add_nodes(stems[parts])
    draft.add_edges(nodes, stems[parts])
    for step in range(1, _LARGEST_WHISKER):
        joined = np.flatnonzero(parts[step:] == parts[:-step])
        draft.add_edges(nodes[joined], nodes[joined + step])


def _add_fragments(draft: _Draft, count: int, rng: np.random.Generator) -> None:
    """Each is a path, in which half of the wedges are closed."""
    sizes = np.minimum(1 + rng.geometric(0.5, count), _LARGEST_FRAGMENT)
    parts = np.repeat(np.arange(count), sizes)[:count]
    nodes = draft.add_nodes(rng.integers(len(draft.origins), size=count)[parts])
    for step, chance in ((1, 1.0), (2, 0.5)):
        joined = np.flatnonzero((parts[step:] == parts[:-step]) & (rng.random(count)[step:] < chance))
        draft.add_edges(nodes[joined], nodes[joined + step])


def _crawled(whole: Damaged, share: float, rng: np.random.Generator) -> Damaged:
    """The crawl starts in the largest component, and may use it up."""
    graph = Graph(np.arange(len(whole.origins)), whole.adjacency)
    start = rng.choice(np.flatnonzero(find_components(graph.adjacency).in_largest))
    reached = sparse.csgraph.breadth_first_order(graph.to_scipy(), start, return_predecessors=False)
    seen = np.zeros(graph.node_count, np.bool_)
    seen[reached[: max(2, round(share * graph.node_count))]] = True
    return Damaged(graph.subgraph(seen).adjacency, whole.origins[seen])
