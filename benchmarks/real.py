"""The default estimator on published networks: its answers, how firm they are, and its time beside the fit's."""

import argparse
import collections
import csv
import time

import numpy as np

import netdim
from benchmarks.harness import data_folder, print_table, report
from netdim.measures.components import find_components


def timed(graph, method):
    start = time.perf_counter()
    return netdim.estimate_dimension(graph, method, rng=0), time.perf_counter() - start


def agrees(first, second):
    """Whether the second answer lies within the first one's interval. No geometry must stay none."""
    if first.interval and second.dimension:
        return first.interval[0] <= second.dimension <= first.interval[1]
    return first.verdict == second.verdict or (first.or_none and second.verdict == "no-geometry")


def thinned(graph, rng):
    ends = np.array(graph.edges())
    return netdim.Graph.from_edges(range(graph.node_count), *ends[:, rng.random(graph.edge_count) >= 0.1])


def known_rows():
    yield "Network", "Truth", "Verdict", "Answer"
    with (data_folder() / "known.tsv").open() as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            result = netdim.estimate_dimension(data_folder() / "known" / f"{row['name']}.edges.gz", rng=0)
            yield (
                row["name"],
                " to ".join(dict.fromkeys([row["truth_low"], row["truth_high"]])),
                result.verdict,
                result.answer(),
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit-every", type=int, default=1, help="time the fit on every so many networks")
    given = parser.parse_args()
    print_table(known_rows())
    paths = sorted([*data_folder().glob("graphs/*.edges.gz"), *data_folder().glob("corpus/*")])
    timed("example:girg", "fit")
    results, firm, seconds = {}, collections.defaultdict(list), []
    for index, path in enumerate(paths):
        graph = netdim.read_graph(path, bipartite=False)
        if find_components(graph.adjacency).bipartite:
            continue
        result, ours = timed(graph, "auto")
        results[path.name.split(".")[0]] = result
        if index % given.fit_every == 0:
            seconds.append((ours, timed(graph, "fit")[1]))
        rng = np.random.default_rng(1)
        firm["without a tenth of the edges"].append(
            agrees(result, netdim.estimate_dimension(thinned(graph, rng), rng=rng))
        )
    print_table(
        [
            ("Network", "Verdict", "Answer"),
            *((name, each.verdict, each.answer()) for name, each in results.items()),
        ]
    )
    verdicts = collections.Counter(result.verdict for result in results.values())
    definite = 1 - (verdicts["approximate"] + verdicts["inconclusive"]) / len(results)
    print(
        dict(verdicts),
        f"{sum((each.strangeness or 0) > 0.99 for each in results.values())} unlike the simulations",
    )
    report(f"A definite verdict, of {len(results)}", f"{definite:.0%}", "at least 70%", definite >= 0.7)
    for name, agreed in firm.items():
        report(f"The same {name}", f"{np.mean(agreed):.0%}", "at least 85%", np.mean(agreed) >= 0.85)
    ours, theirs = np.median(seconds, axis=0)
    report(
        f"Median time, of {len(seconds)}",
        f"{ours:.2f} s, {ours / theirs:.2f} of the fit's",
        "at most 0.1",
        ours <= theirs / 10,
    )


if __name__ == "__main__":
    main()
