"""The default estimator: read until the answer is settled, hear the witnesses, and decide."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.core.graph import Graph
from netdim.dimension.hidden.explanation import Explanation
from netdim.dimension.hidden.pairs import HiddenPairs
from netdim.dimension.learned.decide import decide
from netdim.dimension.learned.evidence import Evidence, Reading, Step
from netdim.dimension.learned.model import POINTS_MODEL, load_model
from netdim.dimension.learned.points.statistics import measure_points
from netdim.dimension.learned.readable import Readable
from netdim.dimension.learned.readings import Reader, differing_parts, reader_of, reader_of_cuts
from netdim.dimension.learned.result import LearnedResult
from netdim.dimension.shared.screening import LEAST_NODES
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import reporter
from netdim.measures.components import find_components
from netdim.measures.cuts import Cut, cuts_of
from netdim.measures.neighbours import prepare

BUDGET = 192
"""The most graphs that are measured for one answer."""
FIRST_DRAWS = 8
_QUICK_DRAWS = 4
_QUICK_BUDGET = 12
_LAST_STEP = 5  # Beyond this dimension, one more never gains enough to be heard.
# From so many nodes on, the least chance of a plain GIRG at which the fit is asked. Few true GIRGs fall below it.
# The smaller a graph, the more easily it passes the fit, and the more others must be kept from it.
_PLAUSIBLY_PLAIN = {300: 0.07, 1000: 0.035, 3000: 0.015}


def witnessed_dimension(
    graph: Graph, settings: object, rng: np.random.Generator, budget: int = BUDGET, much_rim: bool = False
) -> LearnedResult:
    """With `much_rim`, the graph is a small piece of a larger one."""
    # With these copies, the witnesses say what `method="fit"` and `geometry_tests` do with the same seed.
    for_fit, notes = copy.deepcopy(rng), list[str]()
    cuts = cuts_of(graph, notes, rng)
    graph, for_pairs = cuts[0].graph, copy.deepcopy(rng)
    with one_blas_thread(), reporter().task("Reading", None):
        reader = _with_parts(cuts, much_rim, rng).noting(*notes)
        evidence = heard(reader, graph, hidden_pairs(reader, graph, for_pairs), budget)
    if _may_be_plain(graph, evidence):
        from netdim.dimension.fit.verdict import fit_knowing

        fit = fit_knowing(graph, find_components(graph.adjacency), evidence.growth, for_fit)
        evidence = replace(evidence, fit=fit)
    return LearnedResult.of(evidence, "auto")


def learned_dimension(
    graph: Graph, settings: object, rng: np.random.Generator, budget: int = BUDGET, much_rim: bool = False
) -> LearnedResult:
    notes = list[str]()
    with one_blas_thread(), reporter().task("Reading", None):
        reader = _with_parts(cuts_of(graph, notes, rng), much_rim, rng).noting(*notes)
        return LearnedResult.of(settled(reader, min(budget, _QUICK_BUDGET)))


def _with_parts(cuts: list[Cut], much_rim: bool, rng: np.random.Generator) -> Reader:
    reader = reader_of_cuts(cuts, FIRST_DRAWS, rng)
    can_differ = reader.known.basis == "edges" and not reader.known.obstacle
    parts = differing_parts(cuts[0].graph, rng) if can_differ else []

    def read(count: int) -> list[Reading]:
        return [*(replace(each, much_rim=much_rim) for each in reader.read(count)), *parts]

    return reader._replace(read=read)


def hidden_pairs(reader: Reader, graph: Graph, rng: np.random.Generator) -> HiddenPairs | None:
    """None where there is no reading to check. The edges among points are made from their distances."""
    if reader.known.obstacle or reader.known.basis == "points":
        return None
    return None if isinstance(pairs := HiddenPairs.of(graph, rng), str) else pairs


def explained(graph: Graph, pairs: HiddenPairs, given: Ints | None = None) -> Explanation:
    """A map with radii can hold a tree, so in a hierarchy its gain shows no geometry."""
    found, rng = pairs.explain(given), np.random.default_rng(pairs.splits[0].seed)
    with one_blas_thread():
        if found.geometric and quick_dimension(graph, rng).verdict == "hierarchical":
            reason = "it is like a hierarchy, which a map predicts well too"
            return replace(found, explanation="unclear", geometric=None, reason=reason)
    return found


def heard(reader: Reader, graph: Graph, pairs: HiddenPairs | None, budget: int) -> Evidence:
    """Settled, with what the hidden pairs say of a geometry, and of the dimensions next to the reading."""
    if pairs is None:
        return settled(reader, budget)
    reader = reader.knowing(hidden=explained(graph, pairs))
    # A step can settle a close call, so it is heard before the budget is spent.
    reader = _with_steps(reader, pairs, reader.evidence(FIRST_DRAWS))
    while (further := _with_steps(reader, pairs, evidence := settled(reader, budget))) is not reader:
        reader = further
    return evidence


def _with_steps(reader: Reader, pairs: HiddenPairs, evidence: Evidence) -> Reader:
    """The same reader, if there is no further step to ask about."""
    number, asked = decide(evidence).dimension, [step.dimension for step in evidence.steps]
    # A dense graph spans few neighbourhoods, so a closed space needs a further dimension to bend in.
    has_no_say = evidence.basis == "similarities" or evidence.scoped("part")
    if not number or number > _LAST_STEP or number in asked or has_no_say:
        return reader
    return reader.knowing(steps=_steps(pairs, max(1, min([number - 1, *asked])), max([number, *asked])))


def _steps(pairs: HiddenPairs, first: int, last: int) -> tuple[Step, ...]:
    gains, steps = pairs.gains(range(first, last + 2)), []
    for place in range(1, len(gains.nats)):
        best = int(np.argmax(gains.nats[:place]))
        added = gains.nats[place] - gains.nats[best]
        steps.append(Step(first + place - 1, added, gains.errors[place][best], gains.nats[best]))
    return tuple(steps)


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
