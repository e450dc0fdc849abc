"""From a graph to the default's verdict."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints
from netdim.base.wording import counted
from netdim.core.cloud import Cloud
from netdim.core.graph import Graph
from netdim.dimension.growth.estimate import ball_growth
from netdim.dimension.learned.judgement import STRANGE, Judgement, decide, judge
from netdim.dimension.learned.model import MOST_DIMENSIONS, Model, load_model, typical
from netdim.dimension.learned.points.reading import POINTS_MODEL, read_points
from netdim.dimension.learned.reading import Readable
from netdim.dimension.learned.result import LearnedResult, SideDimension, Surroundings
from netdim.dimension.learned.sides.reading import SIDES_MODEL, read_alone, read_sides
from netdim.dimension.learned.sides.stray import stray_arcs
from netdim.dimension.result import ignored_weights
from netdim.dimension.shared import screening
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.components import Components, find_components

_READINGS, _PATCHES = 4, 8
# From so many nodes on, the least chance of a plain GIRG at which the fit is asked. Few true GIRGs fall below it.
# The smaller a graph, the more easily it passes the fit, and the more others must be kept from it.
_PLAUSIBLY_PLAIN = {300: 0.07, 1000: 0.035, 3000: 0.015}
_SHOWN_EXAMPLES = 70
# Above the first share of all pairs, similarities tell more than edges alone. None was simulated above the second.
_DENSE, _MOST_DENSITY = 0.25, 0.6


class Evidence(NamedTuple):
    """What is known of a graph before any model is asked."""

    blank: LearnedResult
    components: Components
    statistics: Array | None = None
    in_patches: bool = False
    density: float = 0.0


def learned_dimension(graph: Graph, settings: object, rng: np.random.Generator) -> LearnedResult:
    for_fit = copy.deepcopy(rng)  # So that the fit's answer is that of `method="fit"` with the same seed.
    evidence, result = _read(graph, rng)
    chance = result.girg_chance or 0
    plausible = any(graph.node_count >= size and chance >= least for size, least in _PLAUSIBLY_PLAIN.items())
    if not (plausible and result.interval and result.verdict in ("geometric", "spatial")):
        return result
    from netdim.dimension.fit.verdict import fit_knowing

    fit, (low, high) = fit_knowing(graph, evidence.components, result.growth, for_fit), result.interval
    if fit.verdict != "fits" or not low <= (fit.dimension or 0) <= high:
        return result
    names = "verdict", "dimension", "interval", "open_ended", "temperature", "ceiling", "model"
    return replace(result, **{name: getattr(fit, name) for name in names})


def read_dimension(graph: Graph, rng: np.random.Generator) -> LearnedResult:
    """The default's answer, without asking the fit."""
    return _read(graph, rng)[1]


def read_similar(graph: Graph, nodes: Ints, part: Graph, rng: np.random.Generator) -> LearnedResult:
    """The dimension of some `nodes` from their similarities in the whole `graph`. `part` is the graph among them."""
    components = find_components(part.adjacency)
    blank = replace(_blank(part, components), basis="similarities")
    rows = read_alone(graph.adjacency, nodes, rng)
    if rows is None:
        reason = f"under {screening.LEAST_NODES} of its nodes are joined, or share neighbours with each other"
        return replace(blank, verdict="inconclusive", reason=reason)
    result = conclude(load_model(SIDES_MODEL), Evidence(blank, components, rows))
    return replace(
        result, process=None, girg_chance=None, reason=result.reason and "chance explains it as well"
    )


def glance(graph: Graph, rng: np.random.Generator) -> Floats | None:
    """The chances of no geometry and of each dimension, from a single reading. None if the graph is too small."""
    if graph.cloud is not None:
        if len(graph.cloud.coordinates) < screening.LEAST_NODES:
            return None
        return np.asarray(load_model(POINTS_MODEL).predict(read_points(graph.cloud, 1, rng))["dimension"][0])
    readable = Readable.of(graph.adjacency, find_components(graph.adjacency), rng)
    return load_model().predict(readable.read(rng)[None])["dimension"][0] if readable.large_enough else None


def _read(graph: Graph, rng: np.random.Generator) -> tuple[Evidence, LearnedResult]:
    if graph.cloud is not None:
        evidence = _gather_points(graph, graph.cloud, rng)
        return evidence, replace(conclude(load_model(POINTS_MODEL), evidence), process=None, girg_chance=None)
    evidence = gather(graph, rng)
    result = conclude(load_model(), evidence)
    # A lattice is bipartite too, but its two sides are no kinds of node.
    if evidence.statistics is None or (result.verdict == "spatial" and result.process != "bipartite"):
        return evidence, result
    if evidence.components.bipartite:
        return evidence, _with_similarities(graph, evidence, result, rng)
    if result.process == "bipartite" or result.strange:
        is_stray = stray_arcs(graph.adjacency, Readable.unthinned(graph.adjacency, evidence.components))
        if is_stray is not None:
            return evidence, _without_strays(graph, is_stray, rng)
    return evidence, _with_similarities(graph, evidence, result, rng) if evidence.density > _DENSE else result


def _without_strays(graph: Graph, is_stray: Flags, rng: np.random.Generator) -> LearnedResult:
    result = read_dimension(graph.with_arcs(~is_stray), rng)
    note = f"It is nearly bipartite: {counted(int(is_stray.sum()) // 2, 'edge')} within a side left out."
    return replace(result, notes=(*result.notes, note), consulted=())


def gather(graph: Graph, rng: np.random.Generator) -> Evidence:
    """A small graph is read several times, since the statistics are sampled."""
    components = find_components(graph.adjacency)
    readable, blank = Readable.of(graph.adjacency, components, rng), _blank(graph, components)
    if reason := _obstacle(graph, components, readable):
        return Evidence(replace(blank, reason=reason), components)
    seeds = rng.integers(2**63, size=_PATCHES if readable.in_patches else _READINGS).tolist()
    with one_blas_thread():
        rows = run_each(lambda seed: readable.read(np.random.default_rng(seed)), seeds)
    tiny = screening.tiny_components(components)
    blank = replace(blank, left_out_components=len(tiny), left_out_nodes=int(tiny.sum()))
    density = readable.degrees.sum() / len(readable.nodes) ** 2
    return Evidence(blank, components, np.array(rows), readable.in_patches, density)


def _blank(graph: Graph, components: Components) -> LearnedResult:
    growth = ball_growth(graph, components)
    return LearnedResult(growth=growth, consulted=(growth,), notes=ignored_weights(graph.weights is not None))


def _gather_points(graph: Graph, cloud: Cloud, rng: np.random.Generator) -> Evidence:
    components, count = find_components(graph.adjacency), len(cloud.coordinates)
    blank = replace(_blank(graph, components), basis="points")
    if count < screening.LEAST_NODES:
        reason = (
            f"it has {counted(count, 'different point')}, and at least {screening.LEAST_NODES} are needed"
        )
        return Evidence(replace(blank, reason=reason), components)
    return Evidence(blank, components, read_points(cloud, _READINGS, rng))


def _with_similarities(
    graph: Graph, evidence: Evidence, direct: LearnedResult, rng: np.random.Generator
) -> LearnedResult:
    """A second model weighs what the first makes of the graph, and of the graphs of its most similar nodes."""
    blank, components, statistics, in_patches, density = evidence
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


def conclude(model: Model, evidence: Evidence) -> LearnedResult:
    """Any verdict but `fits`."""
    result, _, statistics, in_patches, _ = evidence
    if statistics is None:
        # Balls in a random tree grow as r², which says nothing of a space. A path is a line all the same.
        if result.growth.dimension == 1 and result.basis != "points":
            return replace(
                result, verdict="spatial", dimension=1, interval=(1, 1), by_growth=True, reason=None
            )
        return replace(result, verdict="inconclusive")
    with one_blas_thread():
        found, surroundings = judge(model, statistics, in_patches), _surroundings(model, statistics)
    patches, plain = found.patches if in_patches else (), round(found.plain, 4)
    result = replace(
        result, process=found.process, girg_chance=plain, patches=patches, surroundings=surroundings
    )
    return _with_verdict(_with_answer(result, found), found)


def pooled(results: Sequence[LearnedResult], shares: Floats) -> LearnedResult:
    """One answer for parts that were read apart, and have these `shares`. The rest of it is the largest part's."""
    largest = results[int(shares.argmax())]
    if largest.strangeness is None or len(results) == 1:
        return largest
    chances = shares @ np.array([result.chances() for result in results])
    answer = decide(chances, largest.strange)
    found = Judgement(*answer, chances, largest.strangeness, str(largest.process), 0.0, ())
    return _with_verdict(_with_answer(replace(largest, by_growth=False), found), found)


def _with_answer(result: LearnedResult, found: Judgement) -> LearnedResult:
    return replace(
        result,
        dimension=found.dimension,
        interval=found.interval,
        open_ended=found.interval is not None and found.interval[1] == MOST_DIMENSIONS,
        or_none=found.or_none,
        no_geometry_chance=round(float(found.chances[0]), 4),
        dimension_chances=dict(enumerate(found.chances[1:].round(4).tolist(), 1)),
        strangeness=round(found.strangeness, 4),
    )


def _obstacle(graph: Graph, components: Components, readable: Readable) -> str | None:
    if reason := screening.too_bare(graph, components):
        return reason
    if not readable.large_enough:
        return (
            f"it is almost a tree: fewer than {screening.LEAST_NODES} nodes lie on or between its cycles, "
            "too few for a geometry to show in"
        )
    return screening.too_dense(readable.degrees[readable.nodes], _MOST_DENSITY)


def _with_verdict(result: LearnedResult, found: Judgement) -> LearnedResult:
    growth = result.growth
    if growth.dimension and growth.interval:
        # Growth needs no simulations. But it sees only hops, and so is no check on distances.
        if (found.interval is None or found.or_none or found.strange) and result.basis != "points":
            low, high = growth.interval
            if found.interval and not found.or_none and found.dimension:
                low, high = min(low, found.dimension), max(high, found.dimension)
            result = replace(result, open_ended=False, or_none=False, by_growth=True)
            return replace(result, verdict="spatial", dimension=growth.dimension, interval=(low, high))
        if found.dimension and growth.interval[0] <= found.dimension <= growth.interval[1]:
            return replace(result, verdict="spatial")
    return replace(result, verdict=found.verdict, reason=None if found.dimension else result.explained_by())


def _surroundings(model: Model, statistics: Array) -> Surroundings:
    places = model.placed(statistics)
    # As in `Model.distances`, what the axes leave out counts against the network.
    distances = np.sqrt(np.median(model.squared_gaps(places) + places[:, -1:] ** 2, axis=0))
    nearest = np.argsort(distances, kind="stable")[:_SHOWN_EXAMPLES]
    limit = np.quantile(model.usual_distances, STRANGE)
    own = typical(model.predict(statistics)["dimension"])
    return Surroundings(
        model.example_readings[nearest], distances[nearest] / limit, model.example_dimensions[nearest], own
    )
