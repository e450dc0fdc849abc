"""Simulate, and train a model of `netdim dimension` on the results. Run it again to go on after a stop."""

import argparse
from dataclasses import replace
from pathlib import Path

from netdim.kernels.parallel import thread_count
from training import corpus, points, sides, simulate
from training.assemble import assemble

SOURCES = {"graphs": simulate, "sides": sides, "points": points}


def main():
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the measured simulations")
    parser.add_argument("--model", choices=SOURCES, default="graphs")
    parser.add_argument("--graphs", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--networks", type=int, default=4)
    parser.add_argument("--epochs", type=int)
    parser.add_argument(
        "--scheduler", help="the address of a Dask scheduler; by default workers are started here"
    )
    parser.add_argument("--output", type=Path)
    given = parser.parse_args()
    source = SOURCES[given.model]
    folder = given.folder if source is simulate else given.folder / given.model
    graphs, output = given.graphs or source.GRAPHS, given.output or source.OUTPUT
    schedule = replace(source.SCHEDULE, epochs=given.epochs or source.SCHEDULE.epochs)
    corpus.fill(folder, given.seed, graphs, given.scheduler, thread_count(), source)
    measured = corpus.load(folder, given.seed, graphs, source)
    assemble(measured, given.seed, given.networks, schedule, source.fingerprint).save(output)
    print(f"Wrote {output}, from {len(measured['graph']):,} readings.")


if __name__ == "__main__":
    main()
