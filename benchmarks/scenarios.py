"""Random graphs whose right answer is known, for the accuracy benchmark and its slice in the tests."""

import itertools
import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import networkx as nx
import numpy as np

from netdim import Graph, generate


class Line(NamedTuple):
    title: str
    draw: Callable
    """From a random generator to (graph, true dimension, recipe)."""
    targets: dict[str, float]


def seed_of(rng):
    return int(rng.integers(2**31))


def log_uniform(rng, low, high):
    return round(math.exp(rng.uniform(math.log(low), math.log(high))))


def as_edge_list(sources, targets):
    """Without isolated nodes, as a file would give it."""
    ids, ends = np.unique([sources, targets], return_inverse=True)
    return Graph.from_edges(ids, *ends.reshape(2, -1))


def girg(rng, nodes, dimensions=(1, 6), degrees=(8, 30), damaged=False):
    count, dimension = log_uniform(rng, *nodes), int(rng.integers(dimensions[0], dimensions[1] + 1))
    degree, beta, temperature = rng.uniform(*degrees), rng.uniform(2.2, 3), max(0, rng.uniform(-0.1, 0.5))
    harms = [int(bit) for bit in f"{rng.integers(1, 8) if damaged else 0:03b}"]
    missing, spurious, norm = (
        harms[0] * rng.uniform(0, 0.2),
        harms[1] * rng.uniform(0, 0.1),
        2 if harms[2] else math.inf,
    )
    graph = generate.girg(
        count, dimension, degree, beta=beta, temperature=temperature, norm=norm, rng=rng
    ).graph
    if missing or spurious:
        kept = np.array(graph.edges())[:, rng.random(graph.edge_count) >= missing]
        added = rng.integers(count, size=(2, round(kept.shape[1] * spurious / (1 - spurious))))
        graph = Graph.from_edges(range(count), *np.hstack([kept, added]))
    recipe = f"n={count} d={dimension} k={degree:.1f} beta={beta:.2f} T={temperature:.2f}"
    return (
        graph.subgraph(graph.degrees > 0),
        dimension,
        f"{recipe} p={norm} missing={missing:.2f} spurious={spurious:.2f}",
    )


def sphere(rng, nodes):
    """The S^D model, on which the cycle estimator is calibrated."""
    count, dimension = log_uniform(rng, *nodes), int(rng.integers(1, 7))
    degree, beta, temperature = rng.uniform(8, 30), rng.uniform(2.2, 3), rng.uniform(0.05, 0.6)
    graph = generate.sphere(count, dimension, degree, beta=beta, temperature=temperature, rng=rng).graph
    recipe = f"n={count} d={dimension} k={degree:.1f} beta={beta:.2f} T={temperature:.2f}"
    return graph.subgraph(graph.degrees > 0), dimension, recipe


def erdos_renyi(rng, nodes, degree):
    return rng.integers(nodes, size=(2, round(nodes * degree / 2))), ""


def chung_lu(rng, nodes, degree):
    beta = rng.uniform(2.2, 3)
    return generate.chung_lu(nodes, degree, beta=beta, rng=rng).graph.edges(), f"beta={beta:.2f}"


def barabasi_albert(rng, nodes, degree):
    return np.array(
        nx.barabasi_albert_graph(nodes, round(degree / 2), seed=int(rng.integers(2**31))).edges
    ).T, ""


def block_model(rng, nodes, degree):
    size, mixing = log_uniform(rng, 1.5 * degree, 250), rng.uniform(0.05, 0.5)
    inside = np.array(np.triu_indices(size, 1))
    blocks = [
        start + inside[:, rng.random(inside.shape[1]) < (1 - mixing) * degree / size]
        for start in range(0, nodes - size + 1, size)
    ]
    between = rng.integers(len(blocks) * size, size=(2, round(nodes * degree * mixing / 2)))
    return np.hstack([*blocks, between]), f"size={size} mixing={mixing:.2f}"


def lfr(rng, nodes, degree):
    """Power-law degrees and community sizes, with stubs matched at random inside and between communities."""
    beta, mixing = rng.uniform(2.2, 3), rng.uniform(0.1, 0.5)
    weights = rng.pareto(beta - 1, nodes) + 1
    for _ in range(5):
        weights = np.minimum(weights * degree / weights.mean(), 5 * degree)
    degrees = np.round(weights).astype(int)
    inner = np.round(degrees * (1 - mixing)).astype(int)
    sizes = np.array([log_uniform(rng, degree, 8 * degree) for _ in range(nodes)])
    sizes = sizes[: np.searchsorted(np.cumsum(sizes), nodes) + 1]
    seats = rng.permutation(np.repeat(np.arange(len(sizes)), sizes)).tolist()
    community = np.empty(nodes, int)
    for node in np.argsort(-inner):
        roomy = (seat for seat in reversed(range(len(seats))) if sizes[seats[seat]] > inner[node])
        community[node] = seats.pop(next(roomy, -1))
    stubs = rng.permutation(np.repeat(np.arange(nodes), inner))
    stubs = (
        stubs[np.argsort(community[stubs], kind="stable")],
        rng.permutation(np.repeat(np.arange(nodes), degrees - inner)),
    )
    return np.hstack(
        [ends[: len(ends) // 2 * 2].reshape(-1, 2).T for ends in stubs]
    ), f"beta={beta:.2f} mixing={mixing:.2f}"


def random_cliques(rng, nodes, degree):
    size = int(rng.integers(3, 9))
    members = rng.integers(nodes, size=(size, round(nodes * degree / (size * (size - 1)))))
    return np.hstack(list(itertools.combinations(members, 2))), f"size={size}"


def other(rng, kinds):
    kind, nodes, degree = kinds[rng.integers(len(kinds))], log_uniform(rng, 1000, 25_000), rng.uniform(8, 30)
    ends, details = kind(rng, nodes, degree)
    return as_edge_list(*ends), None, f"{kind.__name__} n={nodes} k={degree:.1f} {details}"


TARGETS = {
    "exact": lambda outcome: outcome.dimension == outcome.truth,
    "within one": lambda outcome: (
        outcome.dimension is not None and abs(outcome.dimension - outcome.truth) <= 1
    ),
    "interval holds the truth": lambda outcome: (
        outcome.interval and outcome.interval[0] <= outcome.truth <= outcome.interval[1]
    ),
    "fits": lambda outcome: outcome.verdict == "fits",
    "no-geometry": lambda outcome: outcome.verdict == "no-geometry",
    "does not fit": lambda outcome: outcome.verdict != "fits",
}
_COVERED = {"interval holds the truth": 0.9}
_CALIBRATED = _COVERED | {"fits": 0.95}
_MEDIUM = (25_000, 25_000)
LINES = {
    "clean": Line("25,000 nodes", partial(girg, nodes=_MEDIUM), {"exact": 0.95} | _CALIBRATED),
    "damaged": Line(
        "25,000 nodes; missing edges, spurious edges, Euclidean norm",
        partial(girg, nodes=_MEDIUM, damaged=True),
        {"exact": 0.9} | _CALIBRATED,
    ),
    "million": Line("a million nodes", partial(girg, nodes=(10**6, 10**6)), {"exact": 0.9} | _CALIBRATED),
    "small": Line(
        "1,000 to 3,000 nodes", partial(girg, nodes=(1000, 3000)), {"within one": 0.9} | _CALIBRATED
    ),
    "high": Line(
        "25,000 nodes, d from 7 to 10",
        partial(girg, nodes=_MEDIUM, dimensions=(7, 10)),
        {"within one": 0.9} | _CALIBRATED,
    ),
    "tiny": Line("300 to 1,000 nodes", partial(girg, nodes=(300, 1000)), _COVERED),
    "sparse": Line(
        "mean degree 4, 1,000 to 25,000 nodes",
        partial(girg, nodes=(1000, 25_000), degrees=(4, 4)),
        _CALIBRATED,
    ),
    "random": Line(
        "Erdős–Rényi, Chung–Lu, Barabási–Albert",
        partial(other, kinds=[erdos_renyi, chung_lu, barabasi_albert]),
        {"no-geometry": 0.95},
    ),
    "groups": Line(
        "block models, LFR, random cliques",
        partial(other, kinds=[block_model, lfr, random_cliques]),
        {"does not fit": 0.95},
    ),
    "small-sphere": Line(
        "S^D, 1,000 to 3,000 nodes", partial(sphere, nodes=(1000, 3000)), {"within one": 0.9} | _COVERED
    ),
    "sphere": Line("S^D, 25,000 nodes", partial(sphere, nodes=_MEDIUM), {"exact": 0.9} | _COVERED),
}
