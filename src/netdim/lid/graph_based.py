"""GB-LID: −ln(|S| / T) for a locality S, where T counts the nodes of the smallest ball around the centre that holds S.

NC-LID is GB-LID with natural communities for localities.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from netdim.base.arrays import Nodes
from netdim.core.graph import Graph
from netdim.kernels.parallel import even_chunks, reporter, run_chunks, thread_count
from netdim.lid.chains import long_chains
from netdim.lid.communities import Communities
from netdim.lid.result import LidResult
from netdim.lid.table import Distance, LocalityFinder, Table, Visitor
from netdim.lid.twins import first_twins
from netdim.measures.balls import BATCH, Localities


def gb_lid(graph: Graph, finder: LocalityFinder, distance: Distance) -> LidResult:
    table = Table(graph, finder, distance)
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
    table = Table(graph, communities, distance)
    chains = long_chains(graph.adjacency) if alpha <= 1 and distance == "hops" else []
    searched = np.ones(graph.node_count, np.bool_)
    for chain in chains:
        searched[chain[1:-1]] = False
    order = np.argsort(kinds, kind="stable").astype(np.int32)
    order = order[searched[order]]
    firsts = np.flatnonzero(np.diff(kinds[order], prepend=-1))
    lasts = np.append(firsts[1:], len(order)) - 1
    known = np.zeros(len(order), np.bool_)
    places = np.append(firsts, lasts[lasts > firsts])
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
