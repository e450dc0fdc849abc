"""Whether surprises find inflated flows, and whether look-alikes accept a true null."""

import argparse
import itertools
import time

import numpy as np

import netdim
from benchmarks.harness import print_table, published_graph
from benchmarks.maps import known
from netdim.measures.triangles import node_triangles

FLOWS = {
    "A mean degree of 100": {},
    "On a torus, which no map can hold without a tear": {"space": "torus"},
    "A mean degree of 12": {"avg_degree": 12},
    "A mean degree of 40": {"avg_degree": 40},
    "Nearly complete, with hubs": {"avg_degree": 450, "beta": 2.5},
    "Uneven masses": {"avg_degree": 40, "sigma": 1},
    "Exponential decay": {"avg_degree": 40, "decay": "exponential", "steepness": 1},
    "Clumps": {"avg_degree": 40, "space": "clumps"},
    "Three dimensions": {"avg_degree": 40, "dimension": 3},
    "Poisson counts": {"avg_degree": 40, "dispersion": 0},
    "A dispersion of 0.5": {"avg_degree": 40, "dispersion": 0.5},
}
STATISTICS = {
    "Transitivity": lambda network: network.transitivity_undirected(),
    "Modularity": lambda network: network.community_multilevel().modularity,
    "Mean distance": lambda network: network.average_path_length(),
    "Mean clustering": lambda network: network.transitivity_avglocal_undirected(),
    "Assortativity": lambda network: network.assortativity_degree(),
}


def inflated_among_surprises(graph, dimension, rng):
    """Of 20 random edges whose weights are multiplied by ten, how many are among the top 40."""
    ends, weights = np.array(graph.edges()), graph.edge_weights().copy()
    chosen = rng.choice(len(weights), 20, replace=False)
    weights[chosen] *= 10
    found = netdim.network_map(netdim.Graph.from_edges(graph.ids, *ends, weights), dimension, rng=rng)
    top = found.surprises(40).select("source", "target").rows()
    return len(set(top) & set(zip(*graph.ids[ends[:, chosen]].tolist(), strict=True)))


def flows(rng, runs=5):
    yield "Flows", "Inflated ones among the top 40", "Mean"
    for name, changes in FLOWS.items():
        settings = {"dimension": 2, "space": "box"} | changes
        graphs = (netdim.generate.flows(500, rng=rng, **settings).graph for _ in range(runs))
        counts = sorted(inflated_among_surprises(graph, settings["dimension"], rng) for graph in graphs)
        yield name, ", ".join(map(str, counts)), f"{np.mean(counts):.1f}"


def statistics(graph):
    import igraph

    network = igraph.Graph(graph.node_count, np.transpose(graph.edges()).tolist())
    return [measure(network) for measure in STATISTICS.values()]


def deviations(graph, dimension, rng):
    found = netdim.network_map(graph, dimension, rng=rng)
    others = np.array([statistics(found.sample(rng)) for _ in range(20)])
    return (statistics(graph) - others.mean(axis=0)) / others.std(axis=0, ddof=1)


def null(rng):
    yield "Temperature", *STATISTICS
    for temperature in (0.1, 0.3, 0.5, 0.7):
        within = []
        for dimension, degree, beta in itertools.product((1, 2, 3), (8, 16), (2.5, 3.5, None)):
            drawn = netdim.generate.sphere(
                600, dimension, degree, beta=beta, temperature=temperature, rng=rng
            )
            within.append(abs(deviations(drawn.graph, dimension, rng)) < 3)
        yield temperature, *(f"{count} of {len(within)}" for count in np.sum(within, axis=0))


def real(rng):
    yield "Network", "Triangles, as a ratio", "Degrees kept", "Edges kept", "Modularity", "Mean distance"
    graphs = {name: known(name)[0] for name in ("airports", "grid-germany", "protein-3wip")}
    for name, graph in (graphs | {name: published_graph(name) for name in ("ca-GrQc", "cora_ml")}).items():
        other = netdim.network_map(graph, rng=rng).sample(rng)
        ratio = node_triangles(other.adjacency).sum() / node_triangles(graph.adjacency).sum()
        kept = (other.degrees == graph.degrees).mean(), np.isin(other.arc_keys(), graph.arc_keys()).mean()
        unmatched = np.transpose([statistics(other), statistics(graph)])[1:3]
        pairs = (f"{its:.2f} for {own:.2f}" for its, own in unmatched)
        yield name, f"{ratio:.2f}", *(f"{share:.0%}" for share in kept), *pairs


if __name__ == "__main__":
    parts = {part.__name__: part for part in (flows, null, real)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=time.time_ns())
    arguments = parser.parse_args()
    for name in arguments.parts:
        print_table(parts[name](np.random.default_rng(arguments.seed)))
