"""How often `--method prediction` is exact, on fresh graphs."""

import argparse

import numpy as np

import netdim
from benchmarks.harness import print_table


def geometric(space, dimension, rng):
    process = getattr(netdim.generate, rng.choice(["gravity", "neighbours"]))
    settings = {"temperature": rng.uniform(0, 0.5), "beta": rng.choice([2.5, 3, np.inf]), "space": space}
    return process(int(rng.integers(1000, 3000)), dimension, rng.uniform(8, 20), rng=rng, **settings).graph


def rows(repeats, rng):
    yield "Graphs", "Exact", "Interval holds", "Misses, as truth → answer"
    for space in ("sphere", "box", "cloud", "torus"):
        truths = [1, 2, 3, 4] * repeats
        found = [netdim.estimate_dimension(geometric(space, d, rng), "prediction", rng=rng) for d in truths]
        misses = [
            f"{d} → {each.dimension}" for d, each in zip(truths, found, strict=True) if each.dimension != d
        ]
        holds = sum(
            bool(each.interval) and each.interval[0] <= d <= each.interval[1]
            for d, each in zip(truths, found, strict=True)
        )
        yield space, f"{len(truths) - len(misses)} of {len(truths)}", holds, ", ".join(misses)
    graphs = (netdim.generate.chung_lu(2000, rng.uniform(6, 20), rng=rng).graph for _ in range(2 * repeats))
    silent = sum(netdim.estimate_dimension(graph, "prediction", rng=rng).interval is None for graph in graphs)
    yield "Chung–Lu", f"no dimension in {silent} of {2 * repeats}", "", ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=4, help="graphs for each space and dimension")
    parser.add_argument("--seed", type=int)
    arguments = parser.parse_args()
    print_table(rows(arguments.repeats, np.random.default_rng(arguments.seed)))
