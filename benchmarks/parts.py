"""How often the default notices that a network's parts differ in dimension, and how often it says so wrongly."""

import argparse
import secrets

import numpy as np

from benchmarks import regions
from benchmarks.dimension import LINES, draw, scaled
from benchmarks.harness import print_table
from netdim import estimate_dimension, generate
from netdim.dimension.learned.estimate import quick_dimension


def two_parts(rng):
    """Of one process, with 2,000 to 8,000 nodes in all, and dimensions two or more apart."""
    nodes, share, lower = scaled(rng, 2000, 8000), rng.uniform(0.25, 0.75), int(rng.integers(1, 4))
    sizes = [round(nodes * share), round(nodes * (1 - share))]
    return regions.joined([lower, int(rng.integers(lower + 2, 7))], sizes, rng)


def one_dimension(rng):
    line = LINES[rng.choice(["processes", "sparse", "high"])]
    recipe = draw(line, str(rng.choice(line.processes)), int(rng.integers(2)), rng)
    return generate.from_recipe(recipe, rng=rng).graph, np.array([recipe.dimension])


def covers(result, truth):
    return (
        result.interval is not None and result.interval[0] <= truth.min() <= truth.max() <= result.interval[1]
    )


def rows(graphs, seed):
    yield "Graphs", "Parts reported", "Interval covers every part", "Without the check"
    for place, family in enumerate((two_parts, regions.bridged, regions.touching, one_dimension)):
        outcomes = []
        for index in range(graphs):
            graph, truth = family(np.random.default_rng([seed, place, index]))
            found = estimate_dimension(graph, rng=index)
            blend = quick_dimension(graph, np.random.default_rng(index))
            outcomes.append((bool(found.parts), covers(found, truth), covers(blend, truth)))
        yield family.__name__, *np.sum(outcomes, axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    given = parser.parse_args()
    print(f"--seed {given.seed}")
    print_table(rows(given.graphs, given.seed))


if __name__ == "__main__":
    main()
