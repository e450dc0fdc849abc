"""NC-LID beside NetworKit's LFMLocal run for every node (communities only), and on large graphs."""

import argparse
import time

import networkit
import networkx as nx

import netdim
from benchmarks.harness import best_times, data_folder, peak_bytes, report


def beside_the_peer(name, budget):
    """The peer is serial, so netdim also gets one thread. Past the time budget, the peer's time is a lower bound."""
    graph = netdim.read_graph(data_folder() / "graphs" / f"{name}.edges.gz")
    peer = networkit.Graph(graph.node_count)
    for u, v in zip(*(ends.tolist() for ends in graph.edges()), strict=True):
        peer.addEdge(u, v)
    (ours,) = best_times(lambda: netdim.nc_lid(graph, threads=1), repeats=2)
    search, start, done = networkit.scd.LFMLocal(peer, 1.0), time.perf_counter(), 0
    while done < graph.node_count and time.perf_counter() - start < budget:
        search.expandOneCommunity(done)
        done += 1
    theirs, bound = time.perf_counter() - start, "" if done == graph.node_count else "over "
    report(
        f"{name}, one thread",
        f"{ours:.2f} s, {bound}{theirs / ours:.0f} times faster than {theirs:.1f} s",
        "at least 3",
        theirs >= 3 * ours,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=int, default=240, help="seconds for each run")
    timeout = parser.parse_args().timeout
    for name in ("facebook-ego", "ca-HepPh"):
        beside_the_peer(name, timeout)
    for name, alpha in [
        ("amazon_computers", 1),
        ("amazon_computers", 1.15),
        ("loc-gowalla", 1),
        ("com-dblp", 1),
    ]:
        start = time.perf_counter()
        peak = peak_bytes(
            f"import netdim; netdim.nc_lid({str(data_folder() / 'graphs' / f'{name}.edges.gz')!r}, {alpha})",
            timeout,
        )
        seconds = time.perf_counter() - start
        report(
            f"{name}, alpha {alpha}",
            f"{seconds:.1f} s, {peak >> 20} MiB, whole process",
            "about 120 s",
            seconds < 130,
        )
    for name, network in [
        ("star with 20,000 leaves", nx.star_graph(20_000)),
        ("500-clique", nx.complete_graph(500)),
        *((f"path of {nodes:,} nodes", nx.path_graph(nodes)) for nodes in (10_000, 100_000)),
        *((f"{side} × {side} grid", nx.grid_2d_graph(side, side)) for side in (100, 316)),
        ("ladder of 10,000 nodes", nx.ladder_graph(5000)),
        ("binary tree of 10,000 nodes", nx.full_rary_tree(2, 10_000)),
    ]:
        graph = netdim.as_graph(network)
        (seconds,) = best_times(lambda graph=graph: netdim.nc_lid(graph, threads=1), repeats=2)
        report(f"{name}, one thread", f"{seconds:.3f} s")


if __name__ == "__main__":
    main()
