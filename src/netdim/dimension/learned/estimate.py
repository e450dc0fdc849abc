"""From a graph to the default's answer: what is read, and by which model."""

import copy
from dataclasses import replace

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Nodes
from netdim.base.wording import counted
from netdim.core.cloud import Cloud
from netdim.core.graph import Graph
from netdim.dimension.learned.model import load_model
from netdim.dimension.learned.parts import with_parts
from netdim.dimension.learned.points.reading import POINTS_MODEL, read_points
from netdim.dimension.learned.reading import Readable
from netdim.dimension.learned.result import LearnedResult
from netdim.dimension.learned.sides.estimate import with_similarities
from netdim.dimension.learned.sides.stray import stray_arcs
from netdim.dimension.learned.verdict import Evidence, at_most, blank_result, conclude
from netdim.dimension.shared import screening
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.components import Components, find_components

_READINGS, _PATCHES = 4, 8
# From so many nodes on, the least chance of a plain GIRG at which the fit is asked. Few true GIRGs fall below it.
# The smaller a graph, the more easily it passes the fit, and the more others must be kept from it.
_PLAUSIBLY_PLAIN = {300: 0.07, 1000: 0.035, 3000: 0.015}
# Above the first share of all pairs, similarities tell more than edges alone. None was simulated above the second.
_DENSE, _MOST_DENSITY = 0.25, 0.6
_UNEQUAL = 1.5  # Sides that differ in size by this factor are no lattice's.


def learned_dimension(graph: Graph, settings: object, rng: np.random.Generator) -> LearnedResult:
    for_fit = copy.deepcopy(rng)  # So that the fit's answer is that of `method="fit"` with the same seed.
    evidence, result = _read(graph, rng)
    if result.basis == "edges" and evidence.nodes is not None:
        result = with_parts(graph, evidence.nodes, result, copy.deepcopy(rng))
    chance = result.girg_chance or 0
    plausible = any(graph.node_count >= size and chance >= least for size, least in _PLAUSIBLY_PLAIN.items())
    if not (plausible and result.interval and result.verdict in ("geometric", "spatial")):
        return result
    from netdim.dimension.fit.verdict import fit_knowing

    fit, (low, high) = fit_knowing(graph, evidence.components, result.growth, for_fit), result.interval
    result = replace(result, consulted=(*result.consulted, fit))
    if fit.verdict != "fits" or not low <= (fit.dimension or 0) <= high:
        return result
    names = "verdict", "dimension", "interval", "open_ended", "temperature", "ceiling", "model"
    return replace(result, **{name: getattr(fit, name) for name in names})


def read_dimension(graph: Graph, rng: np.random.Generator) -> LearnedResult:
    """The default's answer, without looking for parts or asking the fit."""
    return _read(graph, rng)[1]


def glance(graph: Graph, rng: np.random.Generator) -> Floats | None:
    """The chances of no geometry and of each dimension, from a single reading. None if the graph is too small."""
    if graph.cloud is not None:
        if len(graph.cloud.coordinates) < screening.LEAST_NODES:
            return None
        return np.asarray(load_model(POINTS_MODEL).predict(read_points(graph.cloud, 1, rng))["dimension"][0])
    readable = Readable.of(graph.adjacency, find_components(graph.adjacency), rng)
    return load_model().predict(readable.read(rng)[None])["dimension"][0] if readable.large_enough else None


def gather(graph: Graph, rng: np.random.Generator) -> Evidence:
    """A small graph is read several times, since the statistics are sampled."""
    components = find_components(graph.adjacency)
    readable, blank = Readable.of(graph.adjacency, components, rng), blank_result(graph, components)
    if reason := _obstacle(graph, components, readable):
        return Evidence(replace(blank, reason=reason), components)
    seeds = rng.integers(2**63, size=_PATCHES if readable.in_patches else _READINGS).tolist()

    def read(source: np.random.Generator) -> tuple[Nodes, Array]:
        nodes = readable.choose(source)
        return nodes, readable.statistics(nodes, source)

    with one_blas_thread():
        pieces, rows = zip(*run_each(read, list(map(np.random.default_rng, seeds))), strict=True)
    nodes = np.unique(np.concatenate(pieces)) if readable.in_patches else readable.nodes
    tiny = screening.tiny_components(components)
    blank = replace(blank, left_out_components=len(tiny), left_out_nodes=int(tiny.sum()))
    density = readable.degrees.sum() / len(readable.nodes) ** 2
    return Evidence(blank, components, np.array(rows), readable.in_patches, density, nodes)


def _read(graph: Graph, rng: np.random.Generator) -> tuple[Evidence, LearnedResult]:
    if graph.cloud is not None:
        evidence = _gather_points(graph, graph.cloud, rng)
        result = replace(conclude(load_model(POINTS_MODEL), evidence), process=None, girg_chance=None)
        return evidence, at_most(result, int(np.ptp(graph.cloud.coordinates, axis=0).astype(bool).sum()))
    evidence = gather(graph, rng)
    result = conclude(load_model(), evidence)
    if evidence.statistics is None:
        return evidence, result
    # Odd cycles alone do not decide. A lattice has none, and its two sides are no kinds of node.
    has_sides = result.process == "bipartite" or graph.sides is not None
    if evidence.components.bipartite and result.verdict != "spatial":
        sizes = np.bincount(evidence.components.sides[graph.degrees > 0], minlength=2)
        has_sides |= result.verdict == "approximate" or sizes.max() > _UNEQUAL * sizes.min()
    if has_sides and not evidence.components.bipartite:
        is_stray = stray_arcs(graph.adjacency, Readable.unthinned(graph.adjacency, evidence.components))
        if is_stray is not None:
            return evidence, _without_strays(graph, is_stray, rng)
    if (has_sides and evidence.components.bipartite) or evidence.density > _DENSE:
        result = with_similarities(graph, evidence, result, rng)
    return evidence, result


def _without_strays(graph: Graph, is_stray: Flags, rng: np.random.Generator) -> LearnedResult:
    result = read_dimension(graph.with_arcs(~is_stray), rng)
    note = f"It is nearly bipartite: {counted(int(is_stray.sum()) // 2, 'edge')} within a side left out."
    return replace(result, notes=(*result.notes, note), consulted=())


def _gather_points(graph: Graph, cloud: Cloud, rng: np.random.Generator) -> Evidence:
    components, count = find_components(graph.adjacency), len(cloud.coordinates)
    blank = replace(blank_result(graph, components), basis="points")
    if count < screening.LEAST_NODES:
        reason = (
            f"it has {counted(count, 'different point')}, and at least {screening.LEAST_NODES} are needed"
        )
        return Evidence(replace(blank, reason=reason), components)
    return Evidence(blank, components, read_points(cloud, _READINGS, rng))


def _obstacle(graph: Graph, components: Components, readable: Readable) -> str | None:
    if reason := screening.too_bare(graph, components):
        return reason
    if not readable.large_enough:
        return (
            f"it is almost a tree: fewer than {screening.LEAST_NODES} nodes lie on or between its cycles, "
            "too few for a geometry to show in"
        )
    return screening.too_dense(readable.degrees[readable.nodes], _MOST_DENSITY)
