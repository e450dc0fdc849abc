"""Drawing GIRGs beside the package girg-sampling, and how the band test fares as the temperature rises."""

import argparse
import math
import subprocess
import sys

import netdim
from benchmarks.harness import best_times, report
from netdim import generate

PEER = """
import time
from girg_sampling import girgs
start = time.perf_counter()
weights = girgs.generateWeights({nodes}, 2.5, seed=1)
positions = girgs.generatePositions({nodes}, {dimension}, seed=2)
scale = girgs.scaleWeights(weights, 10, {dimension}, float("inf"))
edges = girgs.generateEdges([scale * weight for weight in weights], positions, float("inf"), seed=3)
print(time.perf_counter() - start, len(edges))
"""


def seconds(nodes, dimension, repeats=5, **parameters):
    return best_times(lambda: generate.girg(nodes, dimension, 10, **parameters), repeats=repeats)[0]


def beside_the_peer(nodes, dimension, timeout):
    ours, label = seconds(nodes, dimension), f"{nodes:,} nodes, d = {dimension}"
    call = [sys.executable, "-c", PEER.format(nodes=nodes, dimension=dimension)]
    try:
        theirs, edges = map(
            float, subprocess.run(call, capture_output=True, check=True, timeout=timeout).stdout.split()
        )
    except subprocess.TimeoutExpired:
        report(label, f"{ours:.3f} s, over {timeout / ours:.0f} times faster than a time-out")
        return
    assert math.isclose(2 * edges / nodes, 10, rel_tol=0.1)
    report(
        label,
        f"{ours:.3f} s, {theirs / ours:.0f} times faster than {theirs:.1f} s",
        "at least 30",
        theirs >= 30 * ours,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for the runs beside the peer")
    parser.add_argument("--timeout", type=int, default=30, help="seconds for each run of the peer")
    arguments = parser.parse_args()
    for dimension in (1, 2, 3, 5):
        beside_the_peer(arguments.nodes, dimension, arguments.timeout)
    for dimension, temperature in [(1, 0), (2, 0), (3, 0), (5, 0), (2, 0.5), (2, 0.9)]:
        small, large = (seconds(nodes, dimension, temperature=temperature) for nodes in (10**5, 10**6))
        report(f"d = {dimension}, T = {temperature}", f"100,000 nodes {small:.3f} s, a million {large:.2f} s")
    for norm in (1, 2, math.inf):
        slowest = max(
            seconds(10_000, dimension, 2, norm=norm, temperature=temperature)
            for dimension in range(1, 21)
            for temperature in (0, 0.5, 0.9)
        )
        report(
            f"10,000 nodes, p = {norm}, d ≤ 20, T ≤ 0.9",
            f"at worst {slowest:.3f} s",
            "under 1 s",
            slowest < 1,
        )

    print("\nThe band test's estimate with the true weights, 200,000 nodes, for d = 1 to 5")
    for temperature in (0, 0.1, 0.3, 0.5):
        graphs = (generate.girg(200_000, d, temperature=temperature, rng=d) for d in range(1, 6))
        results = (netdim.estimate_dimension(drawn.graph, "bands", weights=drawn.weights) for drawn in graphs)
        report(f"T = {temperature}", "  ".join(f"{result.estimate:.2f}" for result in results))


if __name__ == "__main__":
    main()
