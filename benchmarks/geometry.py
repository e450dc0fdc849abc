"""What `netdim geometry` says of fresh graphs, with a geometry and without."""

import argparse
import time
from collections import Counter

import numpy as np

import netdim
from benchmarks import lookalikes
from benchmarks.harness import print_table
from netdim.generate import from_recipe, random_recipe

EXPLANATIONS = ("position", "groups", "closure", "chance", "unclear")


def drawn(rng, nodes=None, dimension=None, wanted=lambda recipe: True):
    while not wanted(recipe := random_recipe(nodes, dimension, rng=rng)):
        pass
    return from_recipe(recipe, rng=rng).graph


def low(rng):
    return int(rng.integers(1, 7))


def lookalike(rng):
    return rng.choice(list(lookalikes.ALL.values()))(rng, int(rng.choice([500, 2000])))


# For each kind: its share of the graphs, and how to draw one.
KINDS = {
    "No geometry, from `random_recipe`": (4, lambda rng: drawn(rng, dimension=0)),
    "No geometry: nested groups, trees, products, squares": (2, lookalike),
    "d ≤ 6, 2,000 nodes, no teams": (
        4,
        lambda rng: drawn(rng, 2000, low(rng), lambda recipe: recipe.process != "teams"),
    ),
    "d ≤ 6, 2,000 nodes, teams": (
        1,
        lambda rng: drawn(rng, 2000, low(rng), lambda recipe: recipe.process == "teams"),
    ),
    "Any d, 300 nodes": (1, lambda rng: drawn(rng, 300, wanted=lambda recipe: recipe.dimension)),
    "Any d, any size": (2, lambda rng: drawn(rng, wanted=lambda recipe: recipe.dimension)),
}


def rows(repeats, rng):
    yield "Graphs", "Number", *EXPLANATIONS, "`geometric` false", "Median processor seconds"
    for (name, (share, draw)), source in zip(KINDS.items(), rng.spawn(len(KINDS)), strict=True):
        results, seconds = [], []
        for stream in source.spawn(share * repeats):
            graph, start = draw(stream), time.process_time()
            results.append(netdim.geometry_tests(graph, rng=stream, threads=1))
            seconds.append(time.process_time() - start)
        counts = Counter(each.explanation for each in results)
        denied = sum(each.geometric is False for each in results)
        yield (
            name,
            len(results),
            *(counts[each] for each in EXPLANATIONS),
            denied,
            f"{np.median(seconds):.1f}",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=25, help="a fourteenth of the number of graphs")
    parser.add_argument("--seed", type=int)
    arguments = parser.parse_args()
    print_table(rows(arguments.repeats, np.random.default_rng(arguments.seed)))
