"""Verdicts from the model of sides."""

from dataclasses import replace
from functools import partial

import numpy as np

from netdim.base.arrays import Ints
from netdim.core.graph import Graph
from netdim.dimension.learned.model import load_model
from netdim.dimension.learned.result import LearnedResult, SideDimension
from netdim.dimension.learned.sides.reading import SIDES_MODEL, read_alone, read_sides
from netdim.dimension.learned.verdict import Evidence, blank_result, conclude, pooled
from netdim.dimension.shared import screening
from netdim.measures.components import find_components


def with_similarities(
    graph: Graph, evidence: Evidence, direct: LearnedResult, rng: np.random.Generator
) -> LearnedResult:
    """A second model weighs what the first makes of the graph, and of the graphs of its most similar nodes."""
    blank, components, statistics, in_patches, density, _ = evidence
    assert statistics is not None
    sides = graph.sides if graph.sides is not None else components.sides if components.bipartite else None
    readings = read_sides(graph.adjacency, components, sides, statistics, in_patches, rng)
    if readings is None:
        is_too_dense = density > screening.MOST_DENSITY
        return replace(blank, verdict="inconclusive", reason=screening.TOO_DENSE) if is_too_dense else direct
    model = load_model(SIDES_MODEL)
    blank = replace(blank, basis="similarities" if sides is None else "sides")
    result = conclude(model, Evidence(blank, components, readings.together, in_patches))
    result = replace(result, girg_chance=direct.girg_chance)
    if sides is None:
        return result
    alone = [
        None if rows is None else conclude(model, Evidence(blank, components, rows, in_patches))
        for rows in readings.alone
    ]
    if direct.strange:
        # The joint reading leans on that of the edges, which is then a guess. The sides alone get half of the say.
        known = list(filter(None, alone))
        result = pooled([result, *known], np.array([0.5, *[0.5 / len(known)] * len(known)]))
    answers = map(partial(SideDimension.of, graph), ("left", "right"), (~sides, sides), alone)
    return replace(result, sides=tuple(answers))


def read_similar(graph: Graph, nodes: Ints, part: Graph, rng: np.random.Generator) -> LearnedResult:
    """The dimension of some `nodes` from their similarities in the whole `graph`. `part` is the graph among them."""
    components = find_components(part.adjacency)
    blank = replace(blank_result(part, components), basis="similarities")
    rows = read_alone(graph.adjacency, nodes, rng)
    if rows is None:
        reason = f"under {screening.LEAST_NODES} of its nodes are joined, or share neighbours with each other"
        return replace(blank, verdict="inconclusive", reason=reason)
    result = conclude(load_model(SIDES_MODEL), Evidence(blank, components, rows))
    return replace(
        result, process=None, girg_chance=None, reason=result.reason and "chance explains it as well"
    )
