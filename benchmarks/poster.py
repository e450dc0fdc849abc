"""The table and Figure 1 of Savić et al., on their ten graphs. Run it again with the same --runs to resume."""

import argparse
import itertools
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.harness import print_table, published_graph
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.recipe import Recipe
from netdim.kernels.parallel import execution
from netdim.studies.comparison.ranking import estimate, gap
from netdim.studies.comparison.runs import Experiment

# The published F1 and dimensions of node2vec, lid-rw and lid-rwpq.
PUBLISHED = {
    "karate": ((0.78, 100), (0.83, 50), (0.85, 100)),
    "lesmis": ((0.81, 100), (0.80, 100), (0.83, 200)),
    "florentine": ((0.96, 100), (0.96, 100), (0.96, 100)),
    "cora_ml": ((0.65, 25), (0.66, 50), (0.63, 25)),
    "citeseer": ((0.24, 10), (0.25, 10), (0.28, 10)),
    "amazon_photo": ((0.50, 50), (0.52, 50), (0.49, 50)),
    "amazon_computers": ((0.45, 50), (0.47, 100), (0.42, 50)),
    "pubmed": ((0.39, 50), (0.43, 50), (0.42, 50)),
    "cora_full": ((0.57, 25), (0.60, 50), (0.59, 50)),
    "dblp": ((0.40, 25), (0.44, 25), (0.53, 50)),
}
DIMENSIONS, BIASES = (10, 25, 50, 100, 200), (0.25, 0.5, 1.0, 2.0, 4.0)
COARSE_BIASES = ((1.0, 1.0), (4.0, 0.25), (0.25, 4.0))
ELASTIC = list(itertools.product(("lid-rw", "lid-rwpq"), ("budget", "authors")))
EPOCHS, TUNING_SEED = 5, 0


def measure(name, folder):
    """The recipes that a tuning seed picks, and their runs with fresh seeds, so that no figure is a lucky best."""
    graph, runs = published_graph(name), folder / f"{name}.csv"
    alpha = 1.15 if name.startswith("amazon") else 1.0  # The authors' choice.
    experiment, small = Experiment(GraphWithLid(graph, alpha)), graph.node_count < 100

    def best(recipes):
        if len(recipes) == 1:
            return recipes[0]
        return recipes[
            np.argmax([row["euclidean_f1"] for (row,) in experiment.run(recipes, [TUNING_SEED], runs)])
        ]

    def resized(recipe, sizes):
        return [replace(recipe, dimensions=size) for size in sorted(set(sizes))]

    published_size = PUBLISHED[name][0][1]
    biases = itertools.product(BIASES, BIASES) if small else COARSE_BIASES
    sizes = DIMENSIONS if small else [published_size]
    plain = best([Recipe.of("node2vec", size, p=p, q=q, epochs=EPOCHS) for p, q in biases for size in sizes])
    if not small:
        plain = best(resized(plain, [published_size, 25, 50]))
    recipes = [plain]
    for method, rule in ELASTIC:
        recipe = Recipe.of(**plain.settings | {"method": method}, length_rule=rule, alpha=alpha)
        recipes.append(best(resized(recipe, DIMENSIONS)) if small else recipe)
    seeds = range(1, 21 if small else 6 if graph.node_count < 5000 else 4)
    recipes.append(Recipe.of("geometric", published_size))
    return recipes, experiment.run(recipes, seeds, runs)


def column(rows, name):
    return [row[name] for row in rows]


def score_table(results):
    """Ours, then the published. A gain over node2vec whose paired interval leaves out 0 is marked."""
    yield "Graph", "p, q", "node2vec", *(f"{method}, {rule}" for method, rule in ELASTIC), "Published", "Best"
    for name, (recipes, runs) in results.items():
        scores, cells = [column(rows, "euclidean_f1") for rows in runs[:-1]], []
        for recipe, values in zip(recipes[:-1], scores, strict=True):
            low, high = gap(values, scores[0]).interval
            cells.append(f"{estimate(values)} ({recipe.dimensions}){' ▲' * (low > 0)}{' ▼' * (high < 0)}")
        published = [score for score, _ in PUBLISHED[name]]
        lead = max(map(np.mean, scores)) - max(published)
        biases = f"{recipes[0].options.p:g}, {recipes[0].options.q:g}"
        yield name, biases, *cells, " / ".join(f"{score:.2f}" for score in published), f"{lead:+.2f}"


def token_table(results):
    yield "Graph", "node2vec", *(f"{method}, {rule}" for method, rule in ELASTIC)
    for name, (_, runs) in results.items():
        yield name, *(f"{rows[0]['tokens']:,}" for rows in runs[:-1])


def geometric_table(results):
    """The published scores use no radii, so neither do these."""
    yield "Graph", "Dimensions", "Euclidean F1", "Published best"
    for name, (recipes, runs) in results.items():
        score = estimate(column(runs[-1], "euclidean_f1"))
        yield name, recipes[-1].dimensions, f"{score}", f"{max(PUBLISHED[name])[0]:.2f}"


def correlation_table(results):
    """Figure 1: Spearman's, of each node's F1 under node2vec."""
    yield "Graph", "NC-LID", "Degree", "Core number"
    for name, (_, runs) in results.items():
        found = (estimate(column(runs[0], f"{measure}_correlation")) for measure in ("lid", "degree", "core"))
        yield name, *("none" if value is None else f"{value:+}" for value in found)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=Path, required=True, help="a folder for the finished runs")
    parser.add_argument("--graphs", nargs="+", default=list(PUBLISHED), choices=PUBLISHED)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    options.runs.mkdir(parents=True, exist_ok=True)
    with execution(options.threads):
        results = {name: measure(name, options.runs) for name in options.graphs}
    for table in (score_table, token_table, correlation_table, geometric_table):
        print_table(table(results))


if __name__ == "__main__":
    main()
