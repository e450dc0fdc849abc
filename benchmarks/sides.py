"""The default estimator on bipartite and dense graphs."""

import argparse
from dataclasses import replace

import numpy as np

import netdim
from benchmarks.harness import data_folder, print_table
from netdim import generate
from netdim.generate.processes.dice import Dice
from training import sides

SIDE = 2000


def choices(rng, dimension=None, stray=0.0):
    """The process `bipartite`, as in `benchmarks.dimension`. Every other one is damaged, but stays bipartite."""
    dimension = int(rng.integers(1, 7)) if dimension is None else dimension
    settings = {"process": "bipartite", "max_temperature": 0.5, "damaged": rng.random() < 0.5, "rng": rng}
    recipe = generate.random_recipe(2 * SIDE, dimension, round(rng.uniform(8, 30), 1), **settings)
    damage = replace(recipe.damage, added=stray, hubs=0, subdivided=0, whiskers=0, fragments=0)
    recipe = replace(recipe, rules=(replace(recipe.rules[0], side_share=0.5),), damage=damage)
    return generate.from_recipe(recipe, rng=rng).graph, dimension


def nearly_bipartite(rng):
    return choices(rng, stray=round(rng.uniform(0.01, 0.1), 3))


def halved(rng):
    """The edges of a GIRG or an S^D graph between two random halves. No model was trained on such graphs."""
    dimension, model = int(rng.integers(1, 7)), [generate.girg, generate.sphere][rng.integers(2)]
    settings = {"beta": rng.uniform(2.3, 3.5), "temperature": rng.uniform(0, 0.5), "rng": rng}
    ends = np.array(model(2 * SIDE, dimension, 2 * rng.uniform(8, 30), **settings).graph.edges())
    return netdim.Graph.from_edges(range(2 * SIDE), *ends[:, ends.sum(axis=0) % 2 == 1]), dimension


def _simulated(family, rng):
    dimension = int(rng.integers(1, 7))
    adjacency = family(Dice(rng), dimension, rng).adjacency
    return netdim.Graph(np.arange(len(adjacency.offsets) - 1), adjacency), dimension


def tables(rng):
    return _simulated(sides.table, rng)


def dense(rng):
    return _simulated(sides.dense, rng)


def random_choices(rng):
    return choices(rng, 0)


def random_pairs(rng):
    """Both ends at random, evenly or by log-normal weights."""
    weights = rng.lognormal(0, rng.choice([0, 0.5, 1]), (2, SIDE))
    edges = round(SIDE * rng.uniform(4, 40))
    left, right = (rng.choice(SIDE, edges, p=side / side.sum()) for side in weights)
    return netdim.Graph.from_edges(range(2 * SIDE), left, SIDE + right), 0


def scores(result, truth):
    if not truth:
        return result.verdict == "no-geometry", result.verdict == "no-geometry" or result.or_none, 0
    low, high = result.interval or (0, -1)
    return result.dimension == truth, low <= truth <= high, high - low + 1


def rows(families, graphs, seed):
    yield "Graphs", "Right", "Interval holds", "Values in it", "Sides differ"
    for family in families:
        table = []
        for index in range(graphs):
            graph, truth = family(np.random.default_rng([seed, index]))
            result = netdim.estimate_dimension(graph, rng=index)
            table.append((*scores(result, truth), "sides differ" in result.answer()))
        means = np.mean(table, axis=0)
        yield (
            family.__name__,
            *(f"{mean:.1f}" if place == 2 else f"{mean:.0%}" for place, mean in enumerate(means)),
        )


def main():
    families = choices, halved, tables, nearly_bipartite, dense, random_choices, random_pairs
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these kinds of graph")
    parser.add_argument("--graphs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(2**32)))
    given = parser.parse_args()
    print(f"--seed {given.seed}")
    print_table(
        rows(
            [each for each in families if each.__name__ in given.names or not given.names],
            given.graphs,
            given.seed,
        )
    )
    for name in ("known/senate-bipartite", "known/mouse-retina", "graphs/marvel-bipartite"):
        print(name, netdim.estimate_dimension(data_folder() / f"{name}.edges.gz", rng=0).answer())


if __name__ == "__main__":
    main()
