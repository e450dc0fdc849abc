"""The default estimator: read until the answer is settled, hear the witnesses, and decide."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from netdim.base.arrays import Floats
from netdim.core.graph import Graph
from netdim.dimension.learned.decide import decide
from netdim.dimension.learned.evidence import Evidence, Reading
from netdim.dimension.learned.model import POINTS_MODEL, load_model
from netdim.dimension.learned.points.statistics import measure_points
from netdim.dimension.learned.readable import Readable
from netdim.dimension.learned.readings import Reader, differing_parts, reader_of, reader_of_ties
from netdim.dimension.learned.result import LearnedResult
from netdim.dimension.shared.screening import LEAST_NODES
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import reporter
from netdim.measures.components import find_components
from netdim.measures.neighbours import prepare

BUDGET = 192
"""The most graphs that are measured for one answer."""
FIRST_DRAWS = 8
_QUICK_DRAWS = 4
# From so many nodes on, the least chance of a plain GIRG at which the fit is asked. Few true GIRGs fall below it.
# The smaller a graph, the more easily it passes the fit, and the more others must be kept from it.
_PLAUSIBLY_PLAIN = {300: 0.07, 1000: 0.035, 3000: 0.015}


def learned_dimension(
    graph: Graph, settings: object, rng: np.random.Generator, budget: int = BUDGET, much_rim: bool = False
) -> LearnedResult:
    """With `much_rim`, the graph is a small piece of a larger one."""
    for_fit = copy.deepcopy(rng)  # So that the fit's answer is that of `method="fit"` with the same seed.
    with one_blas_thread(), reporter().task("Reading", None):
        reader, graph = reader_of_ties(graph, FIRST_DRAWS, rng)
        can_differ = reader.known.basis == "edges" and not reader.known.obstacle
        parts = differing_parts(graph, rng) if can_differ else []

        def read(count: int) -> list[Reading]:
            return [*(replace(each, much_rim=much_rim) for each in reader.read(count)), *parts]

        evidence = settled(reader._replace(read=read), budget)
    if _may_be_plain(graph, evidence):
        from netdim.dimension.fit.verdict import fit_knowing

        fit = fit_knowing(graph, find_components(graph.adjacency), evidence.growth, for_fit)
        evidence = replace(evidence, fit=fit)
    return LearnedResult.of(evidence)


def settled(reader: Reader, budget: int) -> Evidence:
    """Half as many draws again each time, until they no longer matter or the `budget` is spent."""
    count, most = FIRST_DRAWS, budget // reader.cost
    while not decide(evidence := reader.evidence(count)).settled and count < most:
        count = min(most, count + count // 4 * 2)
    return evidence


def quick_dimension(graph: Graph, rng: np.random.Generator) -> LearnedResult:
    """Of an unweighted graph, from a few draws, without looking for parts or asking the fit."""
    return LearnedResult.of(reader_of(graph, _QUICK_DRAWS, rng).evidence(_QUICK_DRAWS))


def pooled(results: Sequence[LearnedResult], shares: Floats) -> LearnedResult:
    """One answer for regions that were read apart, and have these `shares`. The witnesses are the largest one's."""
    readings = (
        replace(reading, share=reading.share * share)
        for result, share in zip(results, shares.tolist(), strict=True)
        for reading in result.evidence.readings
    )
    return LearnedResult.of(replace(results[int(shares.argmax())].evidence, readings=tuple(readings)))


def glance(graph: Graph, rng: np.random.Generator) -> Floats | None:
    """The chances of no geometry and of each dimension, from a single draw. None if the graph is too small."""
    if graph.cloud is None:
        readable = Readable.of(graph.adjacency, find_components(graph.adjacency))
        return load_model().predict(readable.read(rng))["dimension"] if readable.large_enough else None
    if len(graph.cloud.coordinates) < LEAST_NODES:
        return None
    return load_model(POINTS_MODEL).predict(measure_points(prepare(graph.cloud.coordinates), rng))[
        "dimension"
    ]


def _may_be_plain(graph: Graph, evidence: Evidence) -> bool:
    if (
        not evidence.readings
        or evidence.basis in ("points", "sides")
        or evidence.scoped("part")
        or evidence.scoped("cut")
    ):
        return False
    lead = evidence.lead
    lead_over_none = lead.plain - lead.chances[0, 0]
    return any(
        graph.node_count >= size and lead_over_none >= least for size, least in _PLAUSIBLY_PLAIN.items()
    )
