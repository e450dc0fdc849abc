"""Whether the default's answer stays put on published networks, over four seeds and a renaming of the nodes."""

import argparse
import time
from itertools import islice

import numpy as np

import netdim
from benchmarks.harness import data_folder, report


def networks(folders):
    for folder in folders:
        for path in sorted((data_folder() / folder).glob("*.gz")):
            if not {".labels", ".positions"} & set(path.suffixes):
                yield path.name.split(".")[0], netdim.read_graph(path)


def renamed(graph, rng):
    numbers = rng.permutation(graph.node_count)
    ends = (numbers[end] for end in graph.edges())
    return netdim.Graph.from_edges(range(graph.node_count), *ends, graph.edge_weights())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", default=["known", "corpus", "graphs"])
    parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(2**32)))
    parser.add_argument("--every", type=int, default=1, help="take only every so many networks")
    given = parser.parse_args()
    print(f"--seed {given.seed}")
    rng, rows, seconds = np.random.default_rng(given.seed), [], []
    for name, graph in islice(networks(given.folders), 0, None, given.every):
        start = time.perf_counter(), time.process_time()
        results = [netdim.estimate_dimension(each, rng=rng) for each in [*[graph] * 4, renamed(graph, rng)]]
        seconds.append(np.subtract((time.perf_counter(), time.process_time()), start) / len(results))
        verdicts, numbers = {each.verdict for each in results}, {each.dimension for each in results}
        estimates = np.array([each.estimate or 0 for each in results])
        spread = np.abs(estimates - np.median(estimates)).max()
        close = spread <= 0.05 * np.median(estimates), np.ptp(estimates) <= 0.05 * np.median(estimates)
        rows.append((len(verdicts) == 1, len(numbers) == 1, *close))
        draws = [each.draws for each in results]
        print(name, *verdicts, estimates.round(2), draws, f"{seconds[-1][1]:.1f} s", flush=True)
    labels = "One verdict", "One number", "Estimates within 5% of their median", "And of each other"
    for label, share in zip(labels, np.mean(rows, axis=0), strict=True):
        report(label, f"{share:.0%} of {len(rows)}")
    report("Median time", "{:.2f} s, and {:.2f} s of processor time".format(*np.median(seconds, axis=0)))


if __name__ == "__main__":
    main()
