"""GB-LID: −ln(|S| / T) for a locality S, where T counts the nodes of the smallest ball around the centre that holds S.

NC-LID is GB-LID with natural communities for localities.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, Protocol

import numpy as np

from netdim.base.arrays import Array, Nodes
from netdim.base.errors import InputError, require, setting
from netdim.core.graph import Graph
from netdim.kernels.parallel import even_chunks, reporter, run_chunks, thread_count
from netdim.lid.batching import batch_order, by_radius
from netdim.lid.chains import chain_balls, long_chains, new_searches
from netdim.lid.communities import Communities
from netdim.lid.result import LidResult
from netdim.lid.twins import first_twins
from netdim.lid.weighted_balls import arc_weights, covering_weighted_balls, new_dijkstra
from netdim.measures.balls import (
    ABANDONED,
    BATCH,
    NO_LIMIT,
    UNREACHED,
    Localities,
    covering_balls,
    new_sweep,
)

Distance = Literal["hops", "weighted"]
Visitor = Callable[[Nodes, Localities], None]

# A ball is put off when its batch meets this share of all nodes in one step, unless those are few anyway.
_LARGE_SHARE, _FEW_NODES = 1 / 16, 4000
# Long chunks have more balls to sort, and many chunks keep threads and the progress bar busy.
_MOST_BATCHES_PER_CHUNK, _LEAST_CHUNKS = 128, 32
_MOST_HELD_MEMBERS = 1 << 21


class LocalityFinder(Protocol):
    def scratch(self) -> Any:
        """One thread's work space."""

    def find(self, seeds: Nodes, scratch: Any) -> Localities:
        """Each has its seed, and no node twice."""


def gb_lid(graph: Graph, finder: LocalityFinder, distance: Distance) -> LidResult:
    table = _Table(graph, finder, distance)
    table.fill(np.arange(graph.node_count, dtype=np.int32))
    return table.result("gb", "locality_size")


def nc_lid(graph: Graph, alpha: float, distance: Distance, visit: Visitor | None = None) -> LidResult:
    """Twins share a search where that is exact, and so do the nodes of a long chain.

    Among twins, a later seed only shifts ties with other nodes in favour of the remaining twins. So if two twins'
    searches take the same steps, so do those of all twins between them. Where they differ, the range is halved.
    `visit` is shown the communities that are searched for, a batch at a time and from several threads.
    """
    kinds = (
        first_twins(graph.adjacency) if distance == "hops" else np.arange(graph.node_count, dtype=np.int32)
    )
    communities = Communities(graph, alpha, kinds)
    table = _Table(graph, communities, distance)
    chains = long_chains(graph.adjacency) if alpha <= 1 and distance == "hops" else []
    searched = np.ones(graph.node_count, np.bool_)
    for chain in chains:
        searched[chain[1:-1]] = False
    order = np.argsort(kinds, kind="stable").astype(np.int32)
    order = order[searched[order]]
    firsts = np.flatnonzero(np.diff(kinds[order], prepend=-1))
    lasts = np.append(firsts[1:], len(order)) - 1
    known = np.zeros(len(order), np.bool_)
    places = np.union1d(firsts, lasts)
    while len(places):
        table.fill(order[places], visit)
        known[places] = True
        ends = np.flatnonzero(known)
        differ = np.diff(communities.traces[order[ends]]) != 0
        places = ((ends[:-1] + ends[1:]) // 2)[differ & (np.diff(ends) > 1)]
    table.copy(order, order[np.maximum.accumulate(np.arange(len(order)) * known)])
    table.fill_chains(chains)
    return table.result("nc", "community_size")


def each_community(graph: Graph, seeds: Nodes, alpha: float) -> Iterator[tuple[Nodes, Localities]]:
    """Batches of seeds with their communities, in order. Only a few batches are held at a time."""
    communities = Communities(graph, alpha)
    spares: list[Any] = []

    def find(start: int, stop: int) -> tuple[Nodes, Localities]:
        scratch = spares.pop() if spares else communities.scratch()
        found = communities.find(seeds[start:stop], scratch)
        spares.append(scratch)
        owners = np.repeat(np.arange(stop - start), np.diff(found.starts))
        return seeds[start:stop], found._replace(members=found.members[np.lexsort((found.members, owners))])

    batches = even_chunks(len(seeds), BATCH)
    with reporter().task("Listing communities", len(batches)) as advance:
        for start, stop in even_chunks(len(batches), 4 * thread_count()):
            yield from run_chunks(find, batches[start:stop], label="Listing communities")
            advance(stop - start)


class _Table:
    """Each node's locality size, radius and ball size."""

    def __init__(self, graph: Graph, finder: LocalityFinder, distance: Distance) -> None:
        require(distance in ("hops", "weighted"), f"the distance must be hops or weighted, not {distance!r}")
        self._graph, self._finder = graph, finder
        self._weights = arc_weights(graph) if distance == "weighted" else None
        if distance == "weighted" and self._weights is None:
            raise InputError(
                f"weighted distances need edge weights, and the graph has none ({setting('weight_column')} reads them)"
            )
        if self._weights is not None:
            graph.check_weights("weighted distances")
        self._sizes, self._ball_sizes = np.zeros((2, graph.node_count), np.int64)
        self._radii: Array = np.zeros(graph.node_count, np.int64 if self._weights is None else np.float64)

    def fill(self, centres: Nodes, visit: Visitor | None = None) -> None:
        """One large ball costs a batch as much as 64 do, so large ones are put off and get batches of their own."""
        graph = self._graph
        centres, most_nodes = (
            batch_order(graph.adjacency, centres),
            max(_FEW_NODES, int(_LARGE_SHARE * graph.node_count)),
        )

        def measure(start: int, stop: int, scratch: tuple[Any, Any]) -> None:
            put_off, held = dict[int, Nodes](), 0
            for first in range(start, stop, BATCH):
                batch = centres[first : first + BATCH]
                starts, members = localities = self._finder.find(batch, scratch[0])
                if visit:
                    visit(batch, localities)
                self._sizes[batch] = np.diff(starts)
                self._cover(batch, localities, scratch[1], most_nodes)
                if len(large := np.flatnonzero(self._radii[batch] == ABANDONED)):
                    put_off |= {batch[index]: members[starts[index] : starts[index + 1]] for index in large}
                    held += len(members)
                if put_off and (held > _MOST_HELD_MEMBERS or first + BATCH >= stop):
                    self._cover_large(put_off, scratch[1])
                    put_off, held = {}, 0

        batches_per_chunk = int(np.clip(len(centres) // (BATCH * _LEAST_CHUNKS), 1, _MOST_BATCHES_PER_CHUNK))
        new_space = new_sweep if self._weights is None else new_dijkstra
        run_chunks(
            measure,
            even_chunks(len(centres), BATCH * batches_per_chunk),
            scratch=lambda: (self._finder.scratch(), new_space(graph.node_count)),
            label="Measuring localities",
        )

    def fill_chains(self, chains: list[Nodes]) -> None:
        """Their ends are filled in already."""

        def measure(start: int, stop: int, scratch: tuple[Any, Any]) -> None:
            for chain in chains[start:stop]:
                community = self._finder.find(chain[:1], scratch[0]).members
                self._sizes[chain] = len(community)
                self._radii[chain], self._ball_sizes[chain] = chain_balls(
                    self._graph.adjacency, chain, community, self._radii[chain[[0, -1]]], scratch[1]
                )

        run_chunks(
            measure,
            even_chunks(len(chains), BATCH),
            scratch=lambda: (self._finder.scratch(), new_searches(self._graph.node_count)),
        )

    def _cover_large(self, localities: dict[int, Nodes], space: Any) -> None:
        centres = by_radius(
            self._graph.adjacency, np.fromiter(localities, np.int32), Localities.of(list(localities.values()))
        )
        for start, stop in even_chunks(len(centres), BATCH):
            batch = centres[start:stop]
            self._cover(batch, Localities.of([localities[centre] for centre in batch]), space, NO_LIMIT)

    def _cover(self, batch: Nodes, localities: Localities, space: Any, most_nodes: int) -> None:
        graph, weights = self._graph, self._weights
        self._radii[batch], self._ball_sizes[batch] = (
            covering_balls(graph.adjacency, batch, localities, space, most_nodes)
            if weights is None
            else covering_weighted_balls(graph.adjacency, weights, batch, localities, space)
        )
        if (cut_off := batch[self._radii[batch] == UNREACHED]).size:
            cause = "" if weights is None else " (an edge of weight 0 is infinitely long)"
            raise InputError(
                f"node {graph.ids[cut_off].tolist()[0]!r} cannot reach all of its locality{cause}"
            )

    def copy(self, nodes: Nodes, sources: Nodes) -> None:
        for column in (self._sizes, self._radii, self._ball_sizes):
            column[nodes] = column[sources]

    def result(self, method: str, size_name: str) -> LidResult:
        notes: tuple[str, ...] = ()
        if self._graph.weights is not None and self._weights is None:
            notes = ("Edge weights play no part.",)
        elif self._weights is not None and method == "nc":
            notes = ("Edge weights set the distances, and play no part in the communities.",)
        columns = {size_name: self._sizes, "radius": self._radii, "ball_size": self._ball_sizes}
        return LidResult(method, self._graph, np.log(self._ball_sizes / self._sizes), columns, notes)
