"""How often the default estimator is right on fresh simulations. Declining to answer counts as a miss."""

import argparse
import itertools
import multiprocessing
import secrets
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import outsiders
from benchmarks.harness import print_table
from netdim import Graph, estimate_dimension, generate
from netdim.dimension.learned.estimate import FIRST_DRAWS, heard, hidden_pairs
from netdim.dimension.learned.evidence import Reading
from netdim.dimension.learned.model import MODEL_FILE, PROCESSES, STRANGE
from netdim.dimension.learned.readings import reader_of
from netdim.dimension.learned.result import LearnedResult
from netdim.generate.processes.recipe import KINDS
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import execution, thread_count
from training import corpus, simulate
from training.assemble import assemble
from training.families import hierarchies, products, recipes
from training.network import Schedule

GEOMETRIC = [name for name, kind in KINDS.items() if kind.with_geometry and name != "bipartite"]
CLUSTERED = ["blocks", "attachment", "duplication", "teams", "closure", "citations", "product"]
FAMILIES = {"product": products.product, "hierarchy": hierarchies.hierarchy}
_BUDGET = 24  # More draws steady an answer, and hardly make it better.


class Line(NamedTuple):
    title: str
    processes: list[str] = GEOMETRIC
    nodes: tuple[int, int] = (2000, 8000)
    dimensions: tuple[int, int] = (1, 6)
    degrees: tuple[float, float] = (8, 30)
    share: float = 1.0
    """Of `--graphs`, for each process."""


LINES = {
    "processes": Line("Geometric processes"),
    "none": Line("Clustered, with no geometry", CLUSTERED, dimensions=(0, 0)),
    "hierarchies": Line("Hierarchies", ["hierarchy"], share=2),
    "small": Line("300 nodes", nodes=(300, 300)),
    "sparse": Line("Mean degree 4", degrees=(4, 4)),
    "high": Line("d from 7 to 12", nodes=(2000, 5000), dimensions=(7, 12)),
    "million": Line("A million nodes", nodes=(10**6, 10**6), degrees=(8, 12), share=0.03),
}


class Case(NamedTuple):
    process: str
    truth: int
    results: list[LearnedResult]
    """One for each model."""


def with_model(model_file, readings):
    """In place of that for edges."""
    return [
        Reading.of(model_file, each.draws, bool(len(each.patches))) if each.model == MODEL_FILE else each
        for each in readings
    ]


def judged(graph, models, rng):
    """The default's result under each model, without parts or the fit. They share the draws and the hidden pairs."""
    with one_blas_thread():
        reader = reader_of(graph, FIRST_DRAWS, rng)
        pairs = hidden_pairs(reader, graph, rng)
        readers = (
            reader._replace(read=lambda count, model=model: with_model(model, reader.read(count)))
            for model in models
        )
        return [LearnedResult.of(heard(each, graph, pairs, _BUDGET)) for each in readers]


def scaled(rng, low, high):
    return low * (high / low) ** rng.random()


def draw(line, process, index, rng):
    """Every other graph is damaged."""
    dimension = int(rng.integers(line.dimensions[0], line.dimensions[1] + 1))
    own_degree = process == "infrastructure" and line.degrees[0] >= 8
    degree = None if own_degree else scaled(rng, *line.degrees)
    settings = {"process": process, "max_temperature": 0.5, "damaged": bool(index % 2), "rng": rng}
    return generate.random_recipe(round(scaled(rng, *line.nodes)), dimension, degree, **settings)


def line_case(seed, models, name, process, index):
    rng = np.random.default_rng([seed, list(LINES).index(name), PROCESSES.index(process), index])
    with execution(1):
        if process in FAMILIES:
            adjacency = FAMILIES[process](rng, (500, 8000)).adjacency
            graph, truth = Graph(np.arange(len(adjacency.offsets) - 1), adjacency), 0
        else:
            recipe = draw(LINES[name], process, index, rng)
            graph, truth = generate.from_recipe(recipe, rng=rng).graph, recipe.dimension
        left_out = [models[process, truth > 0]] if (process, truth > 0) in models else []
        return Case(process, truth, judged(graph, [MODEL_FILE, *left_out], rng))


def outsider_case(seed, name, index):
    rng = np.random.default_rng([seed, len(LINES), list(outsiders.ALL).index(name), index])
    with execution(1):
        graph, truth = outsiders.ALL[name](rng)
        return Case(name, truth, judged(graph, [MODEL_FILE], rng))


def passes_for_a_girg(seed, nodes, index):
    """None for a recipe that is a GIRG in all but name."""
    rng = np.random.default_rng([seed, nodes, index])
    with execution(1):
        recipe = draw(Line("", nodes=(nodes, nodes)), GEOMETRIC[index // 2 % len(GEOMETRIC)], index, rng)
        if recipes.is_plain(recipe):
            return None
        graph = generate.from_recipe(recipe, rng=rng).graph
        return estimate_dimension(graph, rng=rng).verdict == "fits"


GEOMETRIC_HEADER = "Graphs", "Exact", "Within one", "Interval holds", "No dimension", "Mean width"


def geometric_row(title, judged):
    errors = np.array([abs((result.dimension or 99) - truth) for truth, result in judged])
    spans = [result.interval or (17, 0) for _, result in judged]
    holds = [low <= truth <= high for (truth, _), (low, high) in zip(judged, spans, strict=True)]
    shares = errors == 0, errors <= 1, holds, [result.dimension is None for _, result in judged]
    width = np.mean([high - low + 1 for low, high in spans if high])
    return [title, len(judged), *(f"{np.mean(share):.1%}" for share in shares), f"{width:.1f}"]


def none_row(title, judged):
    none, nested = (
        np.array([result.verdict == name for _, result in judged]) for name in ("no-geometry", "hierarchical")
    )
    high = np.array([result.or_none and result.interval[0] >= 5 for _, result in judged])
    return [title, len(judged), *(f"{share.mean():.1%}" for share in (none, nested, none | nested | high))]


def show(title, cases, model=0):
    print(f"{title}\n")
    headers = {
        True: ["Process", *GEOMETRIC_HEADER],
        False: ["Process", "Graphs", "`no-geometry`", "`hierarchical`", 'Either, or "at least 5, or none"'],
    }
    for geometric, row in ((True, geometric_row), (False, none_row)):
        groups = {}
        for process, truth, results in (case for case in cases if bool(case.truth) == geometric):
            groups.setdefault(process, []).append((truth, results[model]))
        if groups:
            groups["All"] = [pair for judged in groups.values() for pair in judged]
            print_table([headers[geometric], *(row(name, judged) for name, judged in groups.items())])
            verdicts = Counter(result.verdict for _, result in groups["All"])
            strange = sum((result.strangeness or 0) > STRANGE for _, result in groups["All"])
            print(f"{dict(verdicts)}. Unlike the simulations: {strange}")
            for name, judged in groups.items():
                found = Counter(getattr(result.evidence.hidden, "geometric", None) for _, result in judged)
                print(f"Hidden pairs show a geometry in {name}: {dict(found)}", flush=True)


def models_without(folder, pool):
    """A small model for each process, from the simulations in which no rule is that process."""
    keys = [(name, True) for name in GEOMETRIC] + [(name, False) for name in CLUSTERED]
    return dict(zip(keys, pool.map(partial(model_without, folder), keys), strict=True))


def model_without(folder, key):
    process, geometric = key
    path = folder / f"without-{process}-{'with' if geometric else 'without'}-geometry.model"
    if not path.exists():
        measured = corpus.load(folder, 0, simulate.GRAPHS)
        uses = np.char.find(measured.pop("settings"), f'"name": "{process}"'.encode()) >= 0
        kept = ~((uses | (measured["kind"] == process)) & ((measured["dimension"] > 0) == geometric))
        with execution(1):
            model = assemble(
                {name: column[kept] for name, column in measured.items()}, 0, 1, Schedule(epochs=14)
            )
        with path.open("wb") as file:
            model.save(file)
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    everything = [*LINES, "outsiders", "false-fits"]
    parser.add_argument("lines", nargs="*", default=everything, help=f"any of {', '.join(everything)}")
    parser.add_argument("--graphs", type=int, default=100, help="for each process")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="to repeat a run")
    parser.add_argument(
        "--left-out", type=Path, metavar="FOLDER", help="of training: also train without each process"
    )
    given = parser.parse_args()
    print(f"Seed {given.seed}\n")
    with ProcessPoolExecutor(thread_count(), multiprocessing.get_context("spawn")) as pool:
        models = models_without(given.left_out, pool) if given.left_out else {}

        def run(work, *ranges):
            futures = [pool.submit(work, given.seed, *each) for each in itertools.product(*ranges)]
            return [future.result(timeout=900) for future in futures]

        for name in given.lines:
            if name == "false-fits":
                for nodes in (300, 1000, 3000):
                    passed = [
                        each
                        for each in run(passes_for_a_girg, [nodes], range(given.graphs))
                        if each is not None
                    ]
                    print(
                        f"Of {len(passed)} other graphs of {nodes:,} nodes, {sum(passed)} get `fits`.",
                        flush=True,
                    )
            elif name == "outsiders":
                show("Other generators", run(outsider_case, outsiders.ALL, range(given.graphs // 5)))
            else:
                line, others = LINES[name], models if name in ("processes", "none") else {}
                count = max(1, round(line.share * given.graphs))
                show(line.title, cases := run(line_case, [others], [name], line.processes, range(count)))
                if others:
                    show("Each left out of training", cases, model=1)


if __name__ == "__main__":
    main()
