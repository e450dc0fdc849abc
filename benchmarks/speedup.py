"""This checkout beside another, such as the last release: processor time on one thread, and whether results agree."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import data_folder, print_table

_CALL = """
import hashlib, time, networkx as nx, numpy as np, netdim
call, graph = lambda graph: {call}, netdim.as_graph({graph})
call(netdim.as_graph(nx.barabasi_albert_graph(1000, 4, seed=0)))
start = time.process_time()
result = call(graph)
print(time.process_time() - start, hashlib.sha256(np.asarray(result).tobytes()).hexdigest())
"""
COMMANDS = (
    "info g.txt",
    "convert g.txt -o g.mtx",
    "dimension g.txt --method bands",
    "dimension g.txt --method growth",
    "lid g.txt",
    "generate girg --nodes 300 -o h.txt",
)


def calls():
    def published(name):
        return repr(str(data_folder().resolve() / "graphs" / f"{name}.edges.gz"))

    nc_lid = "netdim.nc_lid(graph, threads=1).lid"
    growth = "netdim.estimate_dimension(graph, 'growth', threads=1).ball_sizes"
    yield "NC-LID, com-dblp", nc_lid, published("com-dblp")
    yield "NC-LID, loc-gowalla", nc_lid, published("loc-gowalla")
    yield "NC-LID, 200 × 200 grid", nc_lid, "nx.grid_graph((200, 200))"
    yield "NC-LID, path of 10,000", nc_lid, "nx.path_graph(10_000)"
    yield "NC-LID, binary tree of 5,000", nc_lid, "nx.full_rary_tree(2, 5000)"
    yield "Ball growth, com-dblp", growth, published("com-dblp")
    yield (
        "Links, 1,000-clique",
        "netdim.missing_links(graph, rng=0, threads=1).ends",
        "nx.complete_graph(1000)",
    )
    vectors = "netdim.embed(graph, 'lid-rwpq', 16, num_walks=1, epochs=1, rng=0, threads=1).vectors"
    yield "lid-rwpq, ca-HepPh, one walk", vectors, published("ca-HepPh")


def run(checkout, arguments, folder):
    """The processor time of the whole process, and what it printed."""

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    # Bytecode is kept, as it is after an install.
    variables = {
        "PYTHONPATH": str(checkout / "src"),
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    before = used()
    options = {"capture_output": True, "text": True, "check": True, "timeout": 3600}
    printed = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=os.environ | variables, **options
    ).stdout
    return used() - before, printed


def rows(checkouts, folder):
    def row(label, there, here, same):
        return label, f"{there:.2f} s", f"{here:.2f} s", f"{there / here:,.1f}", same

    def quickest(checkout, arguments):
        return min(run(checkout, arguments, folder) for _ in range(5))

    yield "Work", "There", "Here", "Times as fast", "Same result"
    run(checkouts[0], ["-m", "netdim", "generate", "girg", "--nodes", "300", "-o", "g.txt"], folder)
    floor, _ = quickest(checkouts[1], ["-c", "import numba, polars"])
    yield "Importing numba and polars", "", f"{floor:.2f} s", "", ""
    for line in COMMANDS:
        (there, old), (here, new) = (
            quickest(checkout, ["-m", "netdim", *line.split()]) for checkout in checkouts
        )
        yield row(f"`{line}`, 300 nodes", there, here, "yes" if old == new else "no")
    for label, call, graph in calls():
        code = ["-c", _CALL.format(call=call, graph=graph)]
        run(checkouts[1], code, folder)  # Some kernels compile only for this kind of graph.
        (there, old), (here, new) = (run(checkout, code, folder)[1].split() for checkout in checkouts)
        yield row(label, float(there), float(here), "yes" if old == new else "no")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other checkout")
    with tempfile.TemporaryDirectory() as folder:
        print_table(rows([parser.parse_args().other.resolve(), Path(__file__).parents[1]], folder))


if __name__ == "__main__":
    main()
