"""Each node's locality, and the smallest ball that holds it, by whichever search suits the graph."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes
from netdim.base.errors import InputError, require, setting
from netdim.core.graph import Graph
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.lid.batching import batch_order, by_radius, connected_cells, has_hubs
from netdim.lid.chains import chain_balls
from netdim.lid.patterns import Field, cell_balls, new_field
from netdim.lid.result import LidResult
from netdim.lid.weighted_balls import arc_weights, covering_weighted_balls, new_dijkstra
from netdim.measures.balls import (
    ABANDONED,
    BATCH,
    NO_LIMIT,
    UNREACHED,
    Localities,
    Sweep,
    covering_balls,
    new_sweep,
)
from netdim.measures.ordering import Renumbered, renumbered
from netdim.measures.search import new_search

Distance = Literal["hops", "weighted"]
Visitor = Callable[[Nodes, Localities], None]

# A ball is put off when its batch meets this share of all nodes in one step, unless those are few anyway.
_LARGE_SHARE, _FEW_NODES = 1 / 16, 4000
# Long chunks have more balls to sort, and many chunks keep threads and the progress bar busy.
_MOST_BATCHES_PER_CHUNK, _LEAST_CHUNKS = 128, 32
_MOST_HELD_MEMBERS = 1 << 21
# Cells pay where a sample's balls are this large on average, and grow no faster than in three dimensions.
_SAMPLE, _LEAST_BALL, _BALL_PER_CUBED_RADIUS = 16, 3000, 4
_MOST_CELL_NODES = 800


class LocalityFinder(Protocol):
    def scratch(self) -> Any:
        """One thread's work space."""

    def find(self, seeds: Nodes, scratch: Any) -> Localities:
        """Each has its seed, and no node twice."""


class Table:
    """Each node's locality size, radius and ball size. Inside, nodes are renumbered to suit the cache."""

    def __init__(self, graph: Graph, finder: LocalityFinder, distance: Distance) -> None:
        require(distance in ("hops", "weighted"), f"the distance must be hops or weighted, not {distance!r}")
        self._graph, self._finder = graph, finder
        self._weights = arc_weights(graph) if distance == "weighted" else None
        if distance == "weighted" and self._weights is None:
            raise InputError(
                f"weighted distances need edge weights, and the graph has none ({setting('weight_column')} reads them)"
            )
        order = (
            renumbered(graph, with_weights=False) if self._weights is None else Renumbered.unchanged(graph)
        )
        self._adjacency, self._originals, self._numbers = (
            order.graph.adjacency,
            order.originals,
            order.numbers,
        )
        self._sizes, self._ball_sizes = np.zeros((2, graph.node_count), np.int64)
        self._radii: Array = np.zeros(graph.node_count, np.int64 if self._weights is None else np.float64)

    def fill(self, centres: Nodes, visit: Visitor | None = None) -> None:
        """Each locality is asked for once, since a user's may be an iterator."""
        centres, cell_size = np.sort(self._numbers[centres]), 0
        if self._weights is None and len(centres) >= 2 * _LEAST_BALL and not has_hubs(self._adjacency):
            sampled = np.random.default_rng(0).choice(len(centres), _SAMPLE, replace=False)
            sample, centres = centres[sampled], np.delete(centres, sampled)
            localities = self._find(sample, self._finder.scratch(), visit)
            self._cover(sample, localities, new_sweep(self._graph.node_count))
            cell_size = _cell_size(self._radii[sample], self._ball_sizes[sample])
        if cell_size:
            self._fill_cells(centres, connected_cells(self._adjacency, cell_size), visit)
        else:
            self._fill_batches(centres, visit)

    def _fill_cells(self, centres: Nodes, cells: list[Nodes], visit: Visitor | None) -> None:
        nodes = self._graph.node_count
        is_centre = np.zeros(nodes, np.bool_)
        is_centre[centres] = True

        def measure(index: int, _: int, scratch: tuple[Any, Field, Sweep]) -> None:
            cell, held = cells[index], list[tuple[Ints, Localities]]()
            places = np.flatnonzero(is_centre[cell])
            for start, stop in even_chunks(len(places), BATCH):
                held.append((places[start:stop], self._find(cell[places[start:stop]], scratch[0], visit)))
                if stop == len(places) or sum(len(part.members) for _, part in held) > _MOST_HELD_MEMBERS:
                    self._cover_cell(cell, held, *scratch[1:])
                    held = []

        run_chunks(
            measure,
            even_chunks(len(cells), 1),
            scratch=lambda: (self._finder.scratch(), new_field(nodes), new_sweep(nodes)),
            label="Measuring localities",
        )

    def _cover_cell(
        self, cell: Nodes, batches: list[tuple[Ints, Localities]], field: Field, sweep: Sweep
    ) -> None:
        places, localities = zip(*batches, strict=True)
        chosen = np.concatenate(places)
        if balls := cell_balls(self._adjacency, cell, chosen, Localities.joined(localities), field):
            self._radii[cell[chosen]], self._ball_sizes[cell[chosen]] = balls
        else:
            for batch, own in batches:
                self._cover(cell[batch], own, sweep)

    def _find(self, centres: Nodes, scratch: Any, visit: Visitor | None = None) -> Localities:
        starts, members = localities = self._finder.find(self._originals[centres], scratch)
        if visit:
            visit(self._originals[centres], localities)
        self._sizes[centres] = np.diff(starts)
        return Localities(starts, self._numbers[members])

    def _fill_batches(self, centres: Nodes, visit: Visitor | None) -> None:
        """One large ball costs a batch as much as 64 do, so large ones are put off and get batches of their own."""
        nodes = self._graph.node_count
        centres, most_nodes = (
            batch_order(self._adjacency, centres),
            max(_FEW_NODES, int(_LARGE_SHARE * nodes)),
        )

        def measure(start: int, stop: int, scratch: tuple[Any, Any]) -> None:
            put_off, held = dict[int, Nodes](), 0
            for first in range(start, stop, BATCH):
                batch = centres[first : first + BATCH]
                starts, members = localities = self._find(batch, scratch[0], visit)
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
            scratch=lambda: (self._finder.scratch(), new_space(nodes)),
            label="Measuring localities",
        )

    def fill_chains(self, chains: list[Nodes]) -> None:
        """Their ends are filled in already."""

        def measure(start: int, stop: int, scratch: tuple[Any, Any]) -> None:
            for chain in map(self._numbers.take, chains[start:stop]):
                community = self._find(chain[:1], scratch[0]).members
                self._sizes[chain] = len(community)
                self._radii[chain], self._ball_sizes[chain] = chain_balls(
                    self._adjacency, chain, community, self._radii[chain[[0, -1]]], scratch[1]
                )

        run_chunks(
            measure,
            even_chunks(len(chains), BATCH),
            scratch=lambda: (self._finder.scratch(), [new_search(self._graph.node_count) for _ in range(2)]),
        )

    def _cover_large(self, localities: dict[int, Nodes], space: Any) -> None:
        centres = by_radius(
            self._adjacency, np.fromiter(localities, np.int32), Localities.of(list(localities.values()))
        )
        for start, stop in even_chunks(len(centres), BATCH):
            batch = centres[start:stop]
            self._cover(batch, Localities.of([localities[centre] for centre in batch]), space)

    def _cover(self, batch: Nodes, localities: Localities, space: Any, most_nodes: int = NO_LIMIT) -> None:
        graph, weights = self._graph, self._weights
        self._radii[batch], self._ball_sizes[batch] = (
            covering_balls(self._adjacency, batch, localities, space, most_nodes)
            if weights is None
            else covering_weighted_balls(self._adjacency, weights, batch, localities, space)
        )
        if (cut_off := batch[self._radii[batch] == UNREACHED]).size:
            raise InputError(
                f"node {graph.ids[self._originals[cut_off]].tolist()[0]!r} cannot reach all of its locality"
            )

    def copy(self, nodes: Nodes, sources: Nodes) -> None:
        for column in (self._sizes, self._radii, self._ball_sizes):
            column[self._numbers[nodes]] = column[self._numbers[sources]]

    def result(self, method: str, size_name: str) -> LidResult:
        notes: tuple[str, ...] = ()
        if self._graph.weights is not None and self._weights is None:
            notes = ("Edge weights play no part.",)
        elif self._weights is not None and method == "nc":
            notes = ("Edge weights set the distances, and play no part in the communities.",)
        sizes, radii, balls = (
            column[self._numbers] for column in (self._sizes, self._radii, self._ball_sizes)
        )
        columns = {size_name: sizes, "radius": radii, "ball_size": balls}
        return LidResult(method, self._graph, np.log(balls / sizes), columns, notes)


def _cell_size(radii: Array, ball_sizes: Ints) -> int:
    """For balls like these, or 0 where batches are quicker. A cell costs one ball, and the square of its own size."""
    if _LEAST_BALL <= ball_sizes.mean() <= _BALL_PER_CUBED_RADIUS * np.mean(radii**3.0):
        return min(int(2 * np.sqrt(ball_sizes.mean())), _MOST_CELL_NODES)
    return 0
