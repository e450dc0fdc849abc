"""S^D surrogates with about the graph's triangle density, and their vote on its dimension."""

from dataclasses import replace

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.core.graph import Graph
from netdim.dimension.cycles.densities import Densities, cycle_densities
from netdim.dimension.cycles.result import LAST_DIMENSION, CycleResult, Voter
from netdim.dimension.fit.samples import draw_samples
from netdim.dimension.result import ignored_weights
from netdim.dimension.shared import screening
from netdim.dimension.shared.ensemble import Ensemble
from netdim.dimension.shared.hubs import without_hubs
from netdim.kernels.parallel import run_each
from netdim.measures.components import find_components

_SURROGATE_EDGES, _SURROGATE_NODES = (
    100_000,
    20_000,
)  # In many dimensions, the cost grows with the square of the nodes.
_EXACT_EDGES, _SAMPLED_EDGES = 250_000, 20_000
_COLDEST, _HOTTEST = 0.01, 0.95
_HALVINGS, _SURROGATES, _TEMPERATURE_SPREAD = 4, 12, 0.03
_REACH = 0.93  # A dimension takes part if its coldest surrogate has this share of the graph's triangles.
_MOST_VOTERS = 15
_WITHOUT_HUBS = "The vote and the plot are of the network without its hubs, and thinned if it is dense."


def cycle_dimension(graph: Graph, settings: object, rng: np.random.Generator) -> CycleResult:
    exact = graph.edge_count <= _EXACT_EDGES
    observed, notes = (
        cycle_densities(graph.adjacency, None if exact else 5 * _SAMPLED_EDGES, rng),
        ignored_weights(graph.weights is not None),
    )
    notes += () if exact else (f"The densities are from a sample of {5 * _SAMPLED_EDGES:,} edges.",)
    result = CycleResult(densities=observed._asdict(), notes=notes)
    hubless = without_hubs(graph)
    reason = screening.obstacle(graph, hubless, find_components(graph.adjacency))
    if reason or not screening.count_triangles(hubless, rng).beyond_chance():
        return replace(result, verdict="inconclusive", reason=reason or screening.LIKE_CHANCE)
    if _share_drawn(graph) < 1:
        # Without hubs the densities hardly depend on the size, so small surrogates can stand for a large graph.
        graph = draw_samples(graph, hubless, rng).graphs[0]
        observed = cycle_densities(graph.adjacency, 5 * _SAMPLED_EDGES, rng)
        result = replace(result, compared=observed._asdict(), notes=(*notes, _WITHOUT_HUBS))
    ensemble, streams = Ensemble(graph.degrees, _share_drawn(graph)), rng.spawn(LAST_DIMENSION)
    found = run_each(
        lambda dimension: _voters(ensemble, dimension, observed, streams[dimension - 1]),
        range(1, LAST_DIMENSION + 1),
        label="Drawing surrogates",
    )
    voters = [voter for group in found for voter in group]
    if not voters:
        return replace(
            result, verdict="inconclusive", reason="it has more triangles than any S^D graph with its degrees"
        )
    points = np.array([(voter.triangles, voter.squares, voter.pentagons) for voter in voters])
    shares, accuracy, is_outlier = vote(
        points, np.array([voter.dimension for voter in voters]), np.array(observed)
    )
    votes = {dimension: share for dimension, share in enumerate(shares.tolist()) if share}
    return replace(
        result,
        dimension=int(shares.argmax()),
        votes=votes,
        accuracy=accuracy,
        outlier=is_outlier,
        surrogates=tuple(voters),
    )


def _share_drawn(graph: Graph) -> float:
    return min(1.0, _SURROGATE_EDGES / max(1, graph.edge_count), _SURROGATE_NODES / graph.node_count)


def _voters(ensemble: Ensemble, dimension: int, observed: Densities, rng: np.random.Generator) -> list[Voter]:
    """Triangles fall as the temperature rises, so halving finds the temperature at which they match."""

    def drawn(temperature: float) -> Voter:
        graph = ensemble.sphere(dimension, temperature, rng)
        return Voter(dimension, temperature, *cycle_densities(graph, _SAMPLED_EDGES, rng))

    cold, hot = drawn(_COLDEST), Voter(dimension, _HOTTEST, 0, 0, 0)
    if cold.triangles < _REACH * observed.triangles:
        return []
    for _ in range(_HALVINGS):
        middle = drawn((cold.temperature + hot.temperature) / 2)
        cold, hot = (middle, hot) if middle.triangles > observed.triangles else (cold, middle)
    centre = np.interp(
        observed.triangles,
        [hot.triangles, max(hot.triangles, cold.triangles)],
        [hot.temperature, cold.temperature],
    )
    temperatures = centre + np.linspace(-_TEMPERATURE_SPREAD, _TEMPERATURE_SPREAD, _SURROGATES)
    return [drawn(temperature) for temperature in temperatures.clip(_COLDEST, _HOTTEST).tolist()]


def vote(points: Floats, labels: Ints, observed: Floats) -> tuple[Floats, float, bool]:
    """Each label's share of the votes of the nearest points, weighted by 1 / distance, the vote's accuracy, and
    whether `observed` is over twice as far from its nearest point as any point is.

    The number of voters is that which best recovers each point's own label from the others.
    """
    scaled = np.vstack([points, observed]) / (points.std(axis=0) + 1e-12)
    distances = np.linalg.norm(scaled[:, None] - scaled[:-1], axis=2)
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1)[:, : min(_MOST_VOTERS, len(points) - 1)]
    weights = 1 / (np.take_along_axis(distances, nearest, axis=1) + 1e-12)
    tallies = np.cumsum(weights[:, :, None] * np.eye(labels.max() + 1)[labels[nearest]], axis=1)
    accuracies = (tallies[:-1].argmax(axis=2) == labels[:, None]).mean(axis=0)
    best = np.flatnonzero(accuracies == accuracies.max())[-1]
    gaps = distances.min(axis=1)
    return (
        tallies[-1, best] / tallies[-1, best].sum(),
        float(accuracies[best]),
        bool(gaps[-1] > 2 * gaps[:-1].max()),
    )
