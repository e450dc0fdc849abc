"""From a graph to a verdict."""

from dataclasses import replace

import numpy as np

from netdim.core.graph import Graph
from netdim.dimension.bands.estimate import band_test
from netdim.dimension.bands.settings import BandSettings
from netdim.dimension.fit.ceiling import MAX_CEILING, find_ceiling
from netdim.dimension.fit.closest import Comparison, ModelFit, Surrogate, differences
from netdim.dimension.fit.posterior import MAX_DIMENSION, Posterior
from netdim.dimension.fit.result import FitResult
from netdim.dimension.fit.samples import draw_samples
from netdim.dimension.fit.search import Estimate, Search
from netdim.dimension.fit.statistics import Statistics, measure_samples, restored
from netdim.dimension.fit.surrogates import MAXIMUM, SPHERE
from netdim.dimension.growth.estimate import ball_growth
from netdim.dimension.growth.result import GrowthResult
from netdim.dimension.result import ignored_weights
from netdim.dimension.shared import screening
from netdim.dimension.shared.hubs import without_hubs
from netdim.measures.components import Components, find_components

REJECTION_LEVEL = 0.01
_CREDIBILITY = 0.95
_HARMLESS_SHARE, _TELLING_SHARE = 0.01, 0.08  # Of the nodes, in tiny components.
_NOT_REJECTED = 2.71  # The 90% point of χ² with one degree of freedom.


def fit_dimension(graph: Graph, settings: object, rng: np.random.Generator) -> FitResult:
    components = find_components(graph.adjacency)
    result = fit_knowing(graph, components, ball_growth(graph, components), rng)
    bands = band_test(graph, BandSettings())
    return replace(result, band_estimate=bands.estimate, band_tested=True, consulted=(result.growth, bands))


def fit_knowing(
    graph: Graph, components: Components, growth: GrowthResult, rng: np.random.Generator
) -> FitResult:
    """Without the band test, on which no verdict rests."""
    blank = FitResult(growth=growth, band_estimate=None, notes=ignored_weights(graph.weights is not None))
    tiny = screening.tiny_components(components)
    if tiny.sum() < _HARMLESS_SHARE * graph.node_count or screening.too_bare(graph, components):
        return _fit(graph, components, blank, rng)
    large = graph.subgraph(screening.in_large_components(components))
    notes = (*blank.notes, f"Left out: {screening.left_out(len(tiny), int(tiny.sum()))}.")
    result = _fit(large, find_components(large.adjacency), replace(blank, notes=notes), rng)
    if result.verdict == "fits" or tiny.sum() < _TELLING_SHARE * graph.node_count:
        return result
    # A sparse GIRG falls into many tiny components by itself, and without them is none.
    whole = _fit(graph, components, blank, rng)
    return whole if whole.verdict == "fits" else result


def _fit(graph: Graph, components: Components, result: FitResult, rng: np.random.Generator) -> FitResult:
    hubless = without_hubs(graph)
    if reason := screening.obstacle(graph, hubless, components):
        # Balls in a random tree grow as r², which says nothing of a space. A path is a line all the same.
        branching_tree = result.growth.dimension != 1 and components.forest
        return (None if branching_tree else _spatial(result)) or replace(
            result, verdict="inconclusive", reason=reason
        )
    triangles = screening.count_triangles(hubless, rng)
    result = replace(result, triangles=triangles)
    if not triangles.beyond_chance():
        return _spatial(result) or _like_chance(result, hubless)

    samples = draw_samples(graph, hubless, rng)
    search = Search(samples, measure_samples(samples, rng), rng)
    strict = search.best_fit()
    fits = search.p_value(strict) >= REJECTION_LEVEL
    if not fits and (spatial := _spatial(result)):
        return spatial
    estimate = strict if fits else search.closest()
    chances = estimate.posterior.dimension_chances()
    # Without a fit the chances are broad, and their median moves less from seed to seed than their mode.
    dimension = 1 + int(chances.argmax() if fits else np.searchsorted(np.cumsum(chances), 0.5))
    model = _model(search, strict, estimate, dimension, samples.edge_share)

    ceiling = find_ceiling(search, margin=2 * estimate.emulator.noise()[0])
    result = replace(result, dimension=dimension, temperature=model.temperature, model=model)
    if fits:
        low, high = _interval(estimate.posterior)
        # A sphere clusters more than the tori that the ceiling is found on.
        ceiling = max(ceiling or 1, high if model.space == "sphere" else dimension)
        high = min(high, ceiling)
        return replace(
            result, verdict="fits", interval=(low, high), ceiling=ceiling, open_ended=high == MAX_DIMENSION
        )
    return replace(
        result,
        verdict="approximate",
        interval=(1, max(ceiling or 1, dimension)),
        ceiling=ceiling,
        open_ended=ceiling == MAX_CEILING,
        differences=differences(model.comparisons),
    )


def _spatial(result: FitResult) -> FitResult | None:
    growth = result.growth
    if growth.dimension is None:
        return None
    return replace(result, verdict="spatial", dimension=growth.dimension, interval=growth.interval)


def _like_chance(result: FitResult, hubless: Graph) -> FitResult:
    """Finding no geometry counts only where one would have shown."""
    if screening.would_show_geometry(hubless):
        return replace(result, verdict="no-geometry", reason=screening.LIKE_CHANCE)
    return replace(
        result, verdict="inconclusive", reason="it is too small or dense to tell its clustering from chance"
    )


def _interval(posterior: Posterior) -> tuple[int, int]:
    """The dimensions that a likelihood-ratio test does not reject, and any more that the chances call for."""
    chances = posterior.dimension_chances()
    order = np.argsort(-chances)
    credible = order[: np.searchsorted(np.cumsum(chances[order]), _CREDIBILITY) + 1]
    kept = np.concatenate([credible, np.flatnonzero(posterior.profile() <= _NOT_REJECTED)]) + 1
    return int(kept.min()), int(kept.max())


def _model(
    search: Search, strict: Estimate, estimate: Estimate, dimension: int, edge_share: float
) -> ModelFit:
    best = estimate.posterior.best(dimension)
    point = np.array([best], np.float64)
    predicted, spread = estimate.emulator.predict(point)[0] + search.size_effect, estimate.emulator.noise()
    columns = restored(search.observed), restored(predicted), (search.observed - predicted) / spread
    drawn = zip(
        search.points[:, 0], (Statistics(*row) for row in restored(search.values).tolist()), strict=True
    )
    chances = estimate.posterior.dimension_chances()
    return ModelFit(
        dimension=dimension,
        space="sphere" if best.geometry == SPHERE else "torus",
        norm="maximum" if best.geometry == MAXIMUM else "euclidean",
        temperature=best.temperature,
        missing_edges=best.missing,
        spurious_edges=best.spurious * edge_share,
        misfit=search.misfit(strict),
        usual_misfit=float(np.median(strict.emulator.null_misfits)),
        p_value=search.p_value(strict),
        dimension_chances=dict(enumerate(chances.round(4).tolist(), 1)) if estimate is strict else None,
        comparisons=tuple(map(Comparison, Statistics._fields, *(column.tolist() for column in columns))),
        surrogates=tuple(
            Surrogate(int(d), round(row.clustering, 5), round(row.cliques, 6)) for d, row in drawn
        ),
    )
