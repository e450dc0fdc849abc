"""The geometric embedding beside node2vec, the choice of size, and missing links."""

import argparse
from unittest import mock

import numpy as np

import netdim
from benchmarks.harness import data_folder, print_table, published_graph
from benchmarks.learning import timed
from netdim.embedding.geometric import field
from netdim.evaluation.holdout import hold_out
from netdim.measures.pairs import are_edges
from netdim.studies.comparison.ranking import estimate, gap
from netdim.studies.comparison.result import TITLES

GRAPHS = ("cora_ml", "citeseer", "ca-GrQc", "amazon_photo")
OTHER_GRAPHS = ("dblp", "pubmed", "fb-pages-musae")
"""These had no part in the choice of the defaults. To save time, node2vec gets two epochs on them."""
SEEDS = range(3)


def labels_of(name):
    path = data_folder() / "graphs" / f"{name}.labels.gz"
    return path if path.exists() else None


def quality():
    """Ours, and its paired lead over node2vec. Both have 32 dimensions, and both have radii or neither."""
    scores = ("f1", "euclidean_f1", "auc", "hard_auc", "precision", "accuracy")
    yield "Graph", *(TITLES[score] for score in scores)
    for name in GRAPHS + OTHER_GRAPHS:
        call = {"repeats": len(SEEDS), "rng": 0, "holdout": 0.1, "labels": labels_of(name)}
        entries = netdim.compare(
            published_graph(name), ["geometric", "node2vec"], epochs=None if name in GRAPHS else 2, **call
        ).entries
        found = {entry.method: entry.scores for entry in entries}
        ours, theirs = found["geometric"], found["node2vec + radii"]
        yield (
            name,
            *(
                f"{ours[score].mean:.3f} ({gap(ours[score].values, theirs[score].values):+})"
                if score in ours
                else ""
                for score in scores
            ),
        )


def radii():
    """All of cora_ml. node2vec has the settings that `benchmarks.poster` picks for it."""
    yield "Method", "F1 with radii", "Euclidean F1"
    graph = published_graph("cora_ml")
    for method, size, settings in (("geometric", 16, {}), ("node2vec", 25, {"p": 4, "q": 0.25})):
        fits = [netdim.embed(graph, method, size, rng=seed, **settings) for seed in SEEDS]
        found = [netdim.evaluate(graph, fit, "radii", lid=False) for fit in fits]
        columns = [each.f1 for each in found], [each.euclidean_f1 for each in found]
        yield f"{method}, {size} dimensions", *(f"{estimate(values)}" for values in columns)


def rules():
    yield "Graph", "AUC, `uniform`", "AUC, `connected`"
    for name in ("cora_ml", "pubmed"):
        call = {
            "graph": published_graph(name),
            "methods": "geometric",
            "holdout": 0.1,
            "repeats": len(SEEDS),
            "rng": 0,
        }
        found = (netdim.compare(**call, holdout_rule=rule).best for rule in ("uniform", "connected"))
        yield name, *(f"{entry.scores['auc']}" for entry in found)


def effort():
    """The paired gain from sharing the probes out in proportion to 1 + NC-LID."""
    yield "Graph", "F1", "AUC", "Hard AUC"

    def by_lid(graph, even=field.probe_counts):
        shares = even(graph) * (1 + netdim.nc_lid(graph).lid)
        counts = np.diff(np.rint(np.cumsum(shares * even(graph).sum() / shares.sum())), prepend=0)
        return counts.clip(1).astype(np.int64)

    for name in GRAPHS:
        call = {
            "graph": published_graph(name),
            "methods": "geometric",
            "dimensions": 16,
            "holdout": 0.1,
            "rng": 0,
        }
        plain = netdim.compare(**call).best.scores
        with mock.patch.object(field, "probe_counts", by_lid):
            elastic = netdim.compare(**call).best.scores
        yield (
            name,
            *(f"{gap(elastic[score].values, plain[score].values):+}" for score in ("f1", "auc", "hard_auc")),
        )


def speed():
    """Processor time on one thread."""
    yield "Graph", "geometric, auto", "node2vec, auto", "Times faster at 32 dimensions"

    def least_time(graph, method, size):
        repeats = 3 if method == "geometric" else 1
        runs = [timed(netdim.embed, graph, method, size, rng=0, threads=1) for _ in range(repeats)]
        return runs[0][0].dimensions, min(seconds for _, seconds in runs)

    for name in GRAPHS + OTHER_GRAPHS:
        graph, cells, fixed = published_graph(name), [], []
        for method in ("geometric", "node2vec")[: 1 + (name in GRAPHS)]:
            netdim.embed("example:karate", method)
            size, seconds = least_time(graph, method, "auto")
            times = dict(least_time(graph, method, each) for each in {size, 32})
            fixed.append(times[32])
            cells.append(f"{seconds:.2g} s: {seconds / times[size]:.1f} fits of {size}")
        yield name, *cells, *([f"{fixed[1] / fixed[0]:.0f}"] if name in GRAPHS else ["", ""])


def sizes():
    yield "Graph", "Dimension", "Sizes picked by three seeds"

    def picked(graph):
        return ", ".join(str(netdim.embed(graph, rng=seed).dimensions) for seed in range(3))

    for dimension in (1, 2, 4, 8):
        yield "GIRG, 10,000 nodes", dimension, picked(netdim.generate.girg(10_000, dimension, rng=0).graph)
    yield "delaunay_n15", 2, picked(published_graph("delaunay_n15"))
    yield "connectome-human1", 3, picked(published_graph("connectome-human1"))


def links():
    """The share of held-out edges among as many suggestions, beside the best-known count of short paths."""
    yield "Graph", "`netdim links`", "Adamic–Adar or L3", "Paired lead", "Among the first 100"
    for name in (*GRAPHS, "openflights", "power-grid", "marvel-bipartite"):
        graph, ours, theirs, top = published_graph(name), [], [], []
        for seed in SEEDS:
            split = hold_out(graph, 0.1, rng := np.random.default_rng(seed))
            found = netdim.missing_links(split.training, count=split.held_count, rng=seed)
            hits = are_edges(graph.adjacency, found.ends)
            ours.append(hits.mean())
            top.append(hits[:100].mean())
            theirs.append(
                split.adamic_adar_precision(None, rng) if split.sides is None else three_steps(split)
            )
        yield (
            name,
            f"{estimate(ours)}",
            f"{estimate(theirs)}",
            f"{gap(ours, theirs):+}",
            f"{np.mean(top):.2f}",
        )


def three_steps(split):
    """The precision of L3: paths of three steps, each over the roots of its inner degrees."""
    left, right = np.flatnonzero(~split.sides), np.flatnonzero(split.sides)
    matrix, roots = split.training.to_scipy()[left][:, right], split.training.degrees.clip(1) ** -0.5
    scores = matrix @ (matrix * roots[left, None] * roots[right]).T @ matrix
    scores = (scores - scores * matrix).tocoo()
    best = np.argpartition(-scores.data, split.held_count)[: split.held_count]
    return are_edges(
        split.whole.adjacency, np.array([left[scores.row[best]], right[scores.col[best]]])
    ).mean()


def main():
    tables = {table.__name__: table for table in (quality, radii, rules, effort, speed, sizes, links)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    for name in parser.parse_args().tables:
        print_table(tables[name]())


if __name__ == "__main__":
    main()
