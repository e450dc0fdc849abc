"""The geometric embedding beside node2vec, the choice of size, and missing links."""

import argparse
import time
from unittest import mock

import numpy as np

import netdim
from benchmarks.harness import best_times, data_folder, print_table, published_graph
from netdim.embedding.geometric import field
from netdim.evaluation.holdout import hold_out
from netdim.measures.pairs import are_edges
from netdim.studies.comparison.ranking import estimate, gap

GRAPHS = ("cora_ml", "citeseer", "ca-GrQc", "amazon_photo")
OTHER_GRAPHS = ("dblp", "pubmed", "fb-pages-musae")
"""These had no part in the choice of the defaults. To save time, node2vec gets two epochs on them."""
SEEDS = range(5)


def labels_of(name):
    path = data_folder() / "graphs" / f"{name}.labels.gz"
    return path if path.exists() else None


def quality():
    """Ours, and its paired lead over node2vec at 32 dimensions, which is scored with radii for the AUCs."""
    yield "Graph", "F1, whole graph", "AUC", "Hard AUC", "10-NN accuracy", "Logistic accuracy (32)"
    for name in GRAPHS + OTHER_GRAPHS:
        graph = published_graph(name)
        common = {"repeats": len(SEEDS), "rng": 0}
        whole = netdim.compare(graph, "geometric", 16, **common).best
        common |= {"holdout": 0.1, "labels": labels_of(name)}
        ours = {
            entry.settings.get("dimensions"): entry
            for entry in netdim.compare(graph, "geometric", [16, 32], **common).entries
        }
        theirs = next(
            entry
            for entry in netdim.compare(
                graph, "node2vec", 32, epochs=None if name in GRAPHS else 2, **common
            ).entries
            if "radii" in entry.method
        )
        cells = []
        for score, size in (("auc", 16), ("hard_auc", 16), ("neighbour_accuracy", 16), ("accuracy", 32)):
            own = ours[size].scores.get(score)
            cells.append(f"{own.mean:.3f} ({gap(own.values, theirs.scores[score].values):+})" if own else "")
        yield name, f"{whole.scores['f1']}", *cells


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


def speed(methods=("geometric", "node2vec")):
    yield "Graph", "geometric, auto", "node2vec, auto", "Times faster at 32 dimensions"
    for name in GRAPHS:
        graph, cells, autos, fixed = published_graph(name), [], [], []
        for method in methods:
            netdim.embed("example:karate", method)
            start = time.perf_counter()
            size = netdim.embed(graph, method, rng=0).dimensions
            autos.append(time.perf_counter() - start)
            sizes = sorted({size, 32})
            calls = [
                lambda size=size, call=(graph, method): netdim.embed(*call, size, rng=0) for size in sizes
            ]
            times = dict(
                zip(sizes, best_times(*calls, repeats=3 if method == "geometric" else 1), strict=True)
            )
            fixed.append(times[32])
            cells.append(f"{autos[-1]:.2g} s: {autos[-1] / times[size]:.1f} fits of {size}")
        yield name, *cells, f"{fixed[-1] / fixed[0]:.0f}"


def sizes():
    yield "Graph", "Dimension", "Sizes picked by three seeds"

    def picked(graph):
        return ", ".join(str(netdim.embed(graph, rng=seed).dimensions) for seed in range(3))

    for dimension in (1, 2, 4, 8):
        yield "GIRG, 10,000 nodes", dimension, picked(netdim.generate.girg(10_000, dimension, rng=0).graph)
    for name in ("delaunay_n15", "connectome-human1", "openflights", "power-grid", "bio-grid-human", *GRAPHS):
        graph = published_graph(name)
        found = netdim.estimate_dimension(graph, "fit", rng=0)
        yield name, f"{found.dimension} (`{found.verdict}`)", picked(graph)


def links():
    """The share of held-out edges among as many suggestions."""
    from scipy import sparse

    yield "Graph", "`netdim links`", "Adamic–Adar", "Paired lead"
    for name in (*GRAPHS, "openflights", "power-grid"):
        graph, ours, theirs = published_graph(name), [], []
        for seed in SEEDS:
            split = hold_out(graph, 0.1, np.random.default_rng(seed))
            count, matrix = split.held_out.shape[1], split.training.to_scipy().astype(float)
            found = netdim.missing_links(split.training, count=count, rng=seed)
            ours.append(are_edges(graph.adjacency, found.ends).mean())
            scores = matrix @ sparse.diags_array(1 / np.log(split.training.degrees.clip(2))) @ matrix
            scores = sparse.triu(scores - scores * matrix, 1).tocoo()
            theirs.append(
                are_edges(
                    graph.adjacency, np.array(scores.coords)[:, np.argsort(-scores.data)[:count]]
                ).mean()
            )
        yield name, f"{estimate(ours)}", f"{estimate(theirs)}", f"{gap(ours, theirs):+}"


def main():
    tables = {table.__name__: table for table in (quality, effort, speed, sizes, links)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    for name in parser.parse_args().tables:
        print_table(tables[name]())


if __name__ == "__main__":
    main()
