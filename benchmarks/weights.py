"""The default estimator on weighted networks: fresh simulations, and published ones. Declining counts as a miss."""

import argparse
import csv
import secrets
import time
from dataclasses import replace

import numpy as np

import netdim
from benchmarks.dimension import GEOMETRIC, GEOMETRIC_HEADER, Line, draw, geometric_row, scaled
from benchmarks.harness import data_folder, print_table, report
from netdim import generate
from netdim.generate.processes.dice import Dice
from training.families.weighted import weighted_recipe

_MOST_ARCS = 4e6


def simulated(process, dimension, rng):
    nodes = round(scaled(rng, 300, 5000))
    recipe = weighted_recipe(Dice(rng), process, nodes, dimension)
    recipe = replace(recipe, avg_degree=min(recipe.avg_degree, _MOST_ARCS / nodes))
    return generate.from_recipe(recipe, rng=rng).graph


def with_geometry(graphs, rng):
    yield "Process", *GEOMETRIC_HEADER
    everything = []
    for process in ("flows", "correlations", "other"):
        truths = (1 + np.arange(graphs) % 6).tolist()
        judged = [
            (truth, netdim.estimate_dimension(simulated(process, truth, rng), rng=rng)) for truth in truths
        ]
        everything += judged
        yield geometric_row(process, judged)
    yield geometric_row("All", everything)


def with_groups(graphs, rng):
    yield "Groups only", "Graphs", "No dimension"
    for process in ("flows", "correlations"):
        results = [netdim.estimate_dimension(simulated(process, 0, rng), rng=rng) for _ in range(graphs // 2)]
        yield process, len(results), sum(result.dimension is None for result in results)


def with_useless_weights(graphs, rng):
    """The same sparse graphs and seeds in each row. The quick reading is enough to show what weights change."""
    judged = {}
    for index in range(graphs):
        recipe = draw(Line("", nodes=(300, 5000)), GEOMETRIC[index // 2 % len(GEOMETRIC)], index, rng)
        graph = generate.from_recipe(replace(recipe, weight_noise=0.5), rng=rng).graph
        weights = graph.edge_weights()
        variants = {
            "None": None,
            "True": weights,
            "Shuffled": rng.permutation(weights),
            "Reversed": 1 / weights,
        }
        for name, given in variants.items():
            variant = netdim.Graph.from_edges(graph.ids, *graph.edges(), given)
            judged.setdefault(name, []).append(
                (recipe.dimension, netdim.estimate_dimension(variant, "learned", rng=index))
            )
    yield "Weights", *GEOMETRIC_HEADER
    yield from (geometric_row(name, each) for name, each in judged.items())


def published(graphs, rng):
    yield "Network", "Truth", "Verdict", "Answer"
    with (data_folder() / "observed.tsv").open() as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            result = netdim.estimate_dimension(
                data_folder() / "observed" / f"{row['name']}.edges.gz", rng=rng
            )
            yield row["name"], row["truth"], result.verdict, result.answer()


def main():
    tables = {each.__name__: each for each in (with_geometry, with_groups, with_useless_weights, published)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", default=[*tables, "time"], help=f"any of {', '.join(tables)}, time"
    )
    parser.add_argument("--graphs", type=int, default=60, help="for each line")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    given = parser.parse_args()
    print(f"--seed {given.seed}")
    for place, (name, table) in enumerate(tables.items()):
        if name in given.names:
            print_table(table(given.graphs, np.random.default_rng([given.seed, place])))
    if "time" in given.names:
        netdim.estimate_dimension(generate.correlations(300, rng=0).graph, rng=0)
        matrix = generate.correlations(5000, 3, reach=200, rng=given.seed).graph.to_scipy().toarray()
        start = time.perf_counter()
        netdim.estimate_dimension(matrix, rng=0)
        seconds = time.perf_counter() - start
        report("A complete matrix of 5,000 nodes", f"{seconds:.1f} s", "at most 5 s", seconds <= 5)


if __name__ == "__main__":
    main()
