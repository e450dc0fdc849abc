"""From readings to a verdict, whichever model they are for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.core.graph import Graph
from netdim.dimension.growth.estimate import ball_growth
from netdim.dimension.learned.judgement import STRANGE, Judgement, decide, judge
from netdim.dimension.learned.model import MOST_DIMENSIONS, Model, typical
from netdim.dimension.learned.result import LearnedResult, Surroundings
from netdim.dimension.result import ignored_weights
from netdim.kernels.blas import one_blas_thread
from netdim.measures.components import Components

_SHOWN_EXAMPLES = 70


class Evidence(NamedTuple):
    """What is known of a graph before any model is asked."""

    blank: LearnedResult
    components: Components
    statistics: Array | None = None
    in_patches: bool = False
    density: float = 0.0
    nodes: Ints | None = None
    """Those that the statistics are of."""


def blank_result(graph: Graph, components: Components) -> LearnedResult:
    growth = ball_growth(graph, components)
    return LearnedResult(growth=growth, consulted=(growth,), notes=ignored_weights(graph.weights is not None))


def conclude(model: Model, evidence: Evidence) -> LearnedResult:
    """Any verdict but `fits`."""
    result, _, statistics, in_patches, *_ = evidence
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


def at_most(result: LearnedResult, limit: int) -> LearnedResult:
    """Ties among distances, as in discrete data, look like more dimensions than there are coordinates."""
    if not (result.dimension and result.interval and result.dimension_chances) or result.interval[1] <= limit:
        return result
    chances = {each: chance * (each < limit) for each, chance in result.dimension_chances.items()}
    chances[limit] = round(1 - sum(chances.values()), 4)
    interval = min(result.interval[0], limit), limit
    result = replace(
        result, open_ended=False, or_none=False, no_geometry_chance=0.0, dimension_chances=chances
    )
    return replace(result, dimension=min(result.dimension or limit, limit), interval=interval)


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
