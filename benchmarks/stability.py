"""The fit on every published network, with five seeds. The verdict should hold, and the dimension move by one."""

import time

import netdim
from benchmarks.harness import data_folder, report

SEEDS, MOST_SECONDS = range(5), 15


def main():
    for path in sorted(data_folder().glob("graphs/*.edges.gz")):
        graph, results, slowest = netdim.read_graph(path), [], 0.0
        for seed in SEEDS:
            start = time.perf_counter()
            results.append(netdim.estimate_dimension(graph, rng=seed))
            slowest = max(slowest, time.perf_counter() - start)
        verdicts, dimensions = (
            {result.verdict for result in results},
            [result.dimension or 0 for result in results],
        )
        met = len(verdicts) == 1 and max(dimensions) - min(dimensions) <= 1 and slowest <= MOST_SECONDS
        answers = (
            f"{'/'.join(sorted(verdicts))} {' '.join(str(dimension or '-') for dimension in dimensions)}"
        )
        report(path.name.removesuffix(".edges.gz"), answers, f"{slowest:.1f} s at most", met)


if __name__ == "__main__":
    main()
