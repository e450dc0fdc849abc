"""Simulated graphs, and the statistics that the model learns from."""

import json
from dataclasses import replace

import numpy as np

from netdim import generate
from netdim.dimension.learned.model import MODEL_FILE
from netdim.dimension.learned.readable import MOST_WHOLE_NODES, Readable
from netdim.kernels.blas import one_blas_thread
from netdim.measures.components import find_components
from training.families import hierarchies, observed, products, recipes, weighted
from training.families.simulation import Simulation
from training.network import Schedule

FAMILIES = {
    recipes.ordinary: 45_000,
    recipes.extreme: 26_000,
    recipes.teams: 5000,
    hierarchies.hierarchy: 7000,
    products.product: 5000,
    weighted.weighted: 6000,
    observed.uneven_neighbours: 4000,
    observed.visitors: 4000,
    observed.separate_parts: 2000,
    observed.streets: 1000,
    recipes.nested: 1500,
    recipes.data_set: 3000,
}
"""How many graphs each gives."""
NUMBERS_PER_FAMILY = 10**9
GRAPHS, SCHEDULE, OUTPUT = sum(FAMILIES.values()), Schedule(), MODEL_FILE
_PATCHES = 5


def measured(seed: int, indices: range) -> dict[str, np.ndarray]:
    """Columns with a row for each reading of these graphs. A graph that is too small to read has none."""
    rows = []
    with one_blas_thread():
        for index in indices:
            rng = np.random.default_rng([seed, index])
            drawn = list(FAMILIES)[index // NUMBERS_PER_FAMILY](rng)
            drawn = replace(drawn, dimension=0) if is_one_chain(drawn.settings) else drawn
            for graph in (drawn.adjacency, *drawn.other_cuts):
                readable = Readable.of(graph, find_components(graph))
                readings = min(_PATCHES, 1 + len(readable.thinned(rng).nodes) // MOST_WHOLE_NODES)
                rows += [(readable.read(rng), index, drawn) for _ in range(readings * readable.large_enough)]
    return columns(rows)


def is_one_chain(settings: dict) -> bool:
    """Infrastructure on a line is a path. It shrinks before it is read, and leaves only the random edges."""
    rules, damage = settings.get("rules", [{}]), settings.get("damage", {})
    is_path = (settings.get("dimension"), len(rules), rules[0].get("name")) == (1, 1, "infrastructure")
    return (
        is_path and damage["added"] > 0 and not (rules[0]["temperature"] or damage["twins"] or damage["hubs"])
    )


def columns(rows: list[tuple[np.ndarray, int, Simulation]]) -> dict[str, np.ndarray]:
    """From readings, each with the number of its graph and the truth about it."""
    rows = [
        (statistics, index, drawn.kind, drawn.dimension, drawn.plain, json.dumps(drawn.settings).encode())
        for statistics, index, drawn in rows
    ]
    names = "statistics", "graph", "kind", "dimension", "plain", "settings"
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True))


def fingerprint() -> np.ndarray:
    """The statistics of a small, a dense and a large graph. A test compares them with the model's."""
    rows = []
    for nodes, dimension, degree in ((600, 2, 8), (2000, 5, 120), (12_000, 3, 10)):
        graph = generate.girg(nodes, dimension, degree, temperature=0.3, rng=0).graph.adjacency
        rng = np.random.default_rng(0)
        rows.append(Readable.of(graph, find_components(graph)).read(rng))
    return np.array(rows)


def families(batches: int) -> dict[int, int]:
    """The batches that start from each number."""
    return {
        place * NUMBERS_PER_FAMILY: round(batches * graphs / sum(FAMILIES.values()))
        for place, graphs in enumerate(FAMILIES.values())
    }
