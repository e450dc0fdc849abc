"""Node classification: the smooth method beside Cleora and FastRP, and nodes that are added later."""

import argparse
import os
import time

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import netdim
from benchmarks.harness import data_folder, print_table, published_graph
from netdim.evaluation.api import as_labels
from netdim.studies.comparison.ranking import gap

# Every other one by size. Only the first half had a part in the choice of the settings.
TUNING = ("cora_ml", "amazon_photo", "dblp", "cora_full")
OTHERS = ("citeseer", "amazon_computers", "pubmed", "fb-pages-musae")
DIMENSIONS, SEEDS = 128, range(5)
_NEW_NODES = 5000  # At least about so many are scored on each graph, so a small one gets more seeds.


def labelled(name):
    graph = published_graph(name)
    return graph, as_labels(data_folder() / "graphs" / f"{name}.labels.gz", graph, []).names


def timed(call, *arguments, **settings):
    start = time.process_time()
    return call(*arguments, **settings), time.process_time() - start


def accuracy(vectors, labels, training, test, scaled=True):
    model = make_pipeline(*[StandardScaler()] * scaled, LogisticRegression(max_iter=500))
    return model.fit(vectors[training], labels[training]).score(vectors[test], labels[test])


def smooth(graph, seed):
    return timed(lambda: netdim.embed(graph, "smooth", DIMENSIONS, rng=seed, threads=1).vectors)


def cleora(graph, seed):
    """Building its graph is not timed."""
    import pycleora

    lines = (f"{u} {v}" for u, v in zip(*graph.edges(), strict=True))
    matrix = pycleora.SparseMatrix.from_iterator(lines, "complex::reflexive::node")
    found, seconds = timed(pycleora.embed, matrix, DIMENSIONS, seed=seed, num_workers=1)
    vectors = np.zeros((graph.node_count, DIMENSIONS), np.float32)
    vectors[np.array(matrix.entity_ids, int)] = found
    return vectors, seconds


def fast_rp(graph, seed):
    import fastrp

    matrix = graph.to_scipy()
    return timed(
        fastrp.fit_csr, matrix.indptr, matrix.indices, matrix.data, graph.node_count, DIMENSIONS, seed=seed
    )


def peers():
    """A seed gives each tool's vectors, and the tenth of the labels that all of them share."""
    yield "Graph", "smooth", "Cleora", "FastRP", "Lead", "Lead, unscaled", "Seconds", "Cleora's", "FastRP's"
    smooth(published_graph("karate"), 0)
    for title, names in (("first", TUNING), ("second", OTHERS)):
        leads = []
        for name in names:
            (graph, labels), results = labelled(name), []
            for seed in SEEDS:
                split = np.split(np.random.default_rng(seed).permutation(len(labels)), [len(labels) // 10])
                results.append(
                    [
                        (*(accuracy(vectors, labels, *split, scaled) for scaled in (True, False)), seconds)
                        for vectors, seconds in (tool(graph, seed) for tool in (smooth, cleora, fast_rp))
                    ]
                )
            scaled, unscaled, seconds = np.transpose(results)
            leads.append([gap(ours, max(rest, key=np.mean)) for ours, *rest in (scaled, unscaled)])
            yield (
                name,
                *(f"{scores.mean():.3f}" for scores in scaled),
                *(f"{lead:+}" for lead in leads[-1]),
                *(f"{np.median(times):.2f}" for times in seconds),
            )
        means = np.mean([[lead.mean for lead in pair] for pair in leads], axis=0)
        yield f"**Mean of the {title} half**", "", "", "", *(f"{mean:+.3f}" for mean in means), "", "", ""


def newcomers():
    """A twentieth of the nodes is added. The classifier has a tenth of the labels, all of old nodes."""
    methods = {"smooth": DIMENSIONS, "geometric": 32}
    yield "Graph", *(f"{method}{part}" for method in methods for part in (", refit", ", `--start`", ", time"))
    for name in TUNING + OTHERS:
        (graph, labels), cells = labelled(name), []
        for method, size in methods.items():
            results = []
            for seed in range(max(len(SEEDS), _NEW_NODES * 20 // len(labels))):
                order, count = np.random.default_rng(seed).permutation(len(labels)), len(labels) // 20
                new, training, call = order[:count], order[count : 3 * count], {"rng": seed, "threads": 1}
                old = netdim.embed(
                    graph.subgraph(~np.isin(np.arange(len(labels)), new)), method, size, **call
                )
                both = (
                    timed(netdim.embed, graph, method, size, **call),
                    timed(netdim.embed, graph, start=old, **call),
                )
                results.append(
                    [(accuracy(found.vectors, labels, training, new), seconds) for found, seconds in both]
                )
            (refit, placed), (whole, part) = np.transpose(results)
            cells += [f"{refit.mean():.3f}", f"{gap(placed, refit):+}", f"{np.median(part / whole):.0%}"]
        yield name, *cells


def main():
    tables = {table.__name__: table for table in (peers, newcomers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    os.environ["RAYON_NUM_THREADS"] = "1"
    with threadpool_limits(1):
        for name in parser.parse_args().tables:
            print_table(tables[name]())


if __name__ == "__main__":
    main()
