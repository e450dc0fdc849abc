"""Point clouds: the default estimator beside scikit-dimension's MLE, TwoNN and TLE."""

import argparse
import time

import numpy as np
import skdim
from threadpoolctl import threadpool_limits

import netdim
from benchmarks.harness import print_table, report

PEERS = {name: getattr(skdim.id, name) for name in ("MLE", "TwoNN", "TLE")}
MOST_DIMENSIONS = 12


def ours(points):
    return netdim.estimate_dimension(netdim.from_points(points, threads=1), rng=0, threads=1)


def accuracy(count, samples, seed):
    """A peer's answer is rounded to the nearest whole number."""
    rows, holds = {}, []
    for sample in range(samples):
        manifolds = skdim.datasets.BenchmarkManifolds(random_state=seed + sample)
        for name, points in manifolds.generate(n=count).items():
            if (truth := int(manifolds.truth["Intrinsic Dimension"][name])) <= MOST_DIMENSIONS:
                result = ours(points)
                holds.append(result.interval[0] <= truth <= result.interval[1])
                answers = [
                    result.dimension,
                    *(round(peer().fit(points).dimension_) for peer in PEERS.values()),
                ]
                rows.setdefault((name, truth), []).append(answers)
    exact = sum((np.array(answers) == truth).sum(axis=0) for (_, truth), answers in rows.items())
    lines = [
        (*key, *(", ".join(map(str, each)) for each in zip(*answers, strict=True)))
        for key, answers in rows.items()
    ]
    print_table([("Manifold", "Truth", "netdim", *PEERS), *lines, (f"Exact, of {len(holds)}", "", *exact)])
    print(f"The interval holds {sum(holds)} times.")


def speed(seed):
    """A 10-dimensional Gaussian, curved into 50 coordinates. Processor time on one thread, with the graph's making."""
    rng = np.random.default_rng(seed)
    points = np.sin(rng.normal(size=(50_000, 10)) @ rng.normal(size=(10, 50)) / 3 + rng.uniform(0, 6, 50))
    ours(points[:21_000])
    calls = {"netdim": lambda: ours(points).dimension}
    calls |= {name: lambda peer=peer: peer().fit(points).dimension_ for name, peer in PEERS.items()}
    seconds = {}
    for name, call in calls.items():
        start, answer = time.process_time(), call()
        seconds[name] = time.process_time() - start
        report(name, f"{answer:.1f} in {seconds[name]:.1f} s")
    ratio = min(seconds[name] for name in PEERS) / seconds["netdim"]
    report("Beside the fastest peer", f"{ratio:.1f} times faster", "at least 5", ratio >= 5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=2500)
    parser.add_argument("--samples", type=int, default=3)
    parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(2**31)))
    given = parser.parse_args()
    print(f"--seed {given.seed}")
    with threadpool_limits(1):
        accuracy(given.points, given.samples, given.seed)
        speed(given.seed)


if __name__ == "__main__":
    main()
