"""A million edges: the default embedding and missing links beside another checkout, and the growth of `evaluate`."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy import sparse

import netdim
from benchmarks.harness import print_table, published_graph
from benchmarks.speedup import run
from netdim.evaluation.holdout import hold_out
from netdim.measures.pairs import are_edges

_CALL = """
import time, numpy as np, scipy.sparse, netdim
call, graph = lambda graph: {call}, netdim.as_graph(scipy.sparse.load_npz("training.npz"))
call(netdim.generate.girg(3000, rng=0).graph)
start = time.process_time()
result = call(graph)
print(time.process_time() - start)
np.savez("result.npz", **{{name: getattr(result, name) for name in {names}}})
"""


def in_both(other, split, call, names):
    """The name of each checkout, its processor time on one thread after compiling, and the arrays of its result."""
    with tempfile.TemporaryDirectory() as folder:
        sparse.save_npz(Path(folder, "training.npz"), split.training.to_scipy(), compressed=False)
        for title, checkout in (("There", other.resolve()), ("Here", Path(__file__).parents[1])):
            seconds = float(run(checkout, ["-c", _CALL.format(call=call, names=names)], folder)[1])
            with np.load(Path(folder, "result.npz")) as arrays:
                found = [arrays[name] for name in names]
            yield title, f"{seconds:.1f}", found


def split_of(name):
    return hold_out(published_graph(name), 0.1, np.random.default_rng(0))


def embed(other):
    yield "com-amazon", "Seconds", "Dimensions", "F1", "AUC"
    split, call = split_of("com-amazon"), "netdim.embed(graph, rng=0, threads=1)"
    for title, seconds, (vectors, radii) in in_both(other, split, call, ("vectors", "radii")):
        embedding = netdim.Embedding(split.training.ids, vectors, radii)
        f1 = netdim.evaluate(split.training, embedding, sample=10_000, lid=False).f1
        yield title, seconds, vectors.shape[1], f"{f1:.3f}", f"{split.vector_aucs(vectors, radii)[0]:.3f}"


def links(other):
    yield "com-dblp", "Seconds", "Precision", "Among the first 1,000"
    split = split_of("com-dblp")
    call = f"netdim.missing_links(graph, count={split.held_count}, rng=0, threads=1)"
    for title, seconds, (ends,) in in_both(other, split, call, ("ends",)):
        hits = are_edges(split.whole.adjacency, ends)
        yield title, seconds, f"{hits.mean():.3f}", f"{hits[:1000].mean():.3f}"


def evaluate(_):
    """With smooth vectors of 16 dimensions. The exact score of the larger graph would take too long."""
    yield "GIRG nodes", "Seconds", "Sampled F1", "Exact F1", "Largest error of five samples"
    for nodes in (100_000, 1_000_000):
        graph = netdim.generate.girg(nodes, 2, rng=0).graph
        call = {
            "graph": graph,
            "vectors": netdim.embed(graph, "smooth", 16, rng=0),
            "lid": False,
            "threads": 1,
        }
        checks = "", ""
        if nodes <= 100_000:
            exact = netdim.evaluate(**call, exact=True).f1
            checks = (
                f"{exact:.4f}",
                f"{max(abs(netdim.evaluate(**call, rng=seed).f1 - exact) for seed in range(5)):.4f}",
            )
        start = time.process_time()
        found = netdim.evaluate(**call)
        margin = found.f1_interval[1] - found.f1
        yield f"{nodes:,}", f"{time.process_time() - start:.1f}", f"{found.f1:.4f} ±{margin:.4f}", *checks


def main():
    tables = {table.__name__: table for table in (embed, links, evaluate)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other checkout")
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    options = parser.parse_args()
    for name in options.tables:
        print_table(tables[name](options.other))


if __name__ == "__main__":
    main()
