"""Graphs of known dimension from code that shares nothing with netdim's processes. Each gives (graph, dimension)."""

import networkx as nx
import numpy as np
from scipy import sparse, spatial

from benchmarks import lookalikes, scenarios
from benchmarks.scenarios import seed_of
from netdim import as_graph


def cloud(rng, nodes=3000):
    dimension = int(rng.integers(2, 7))
    return (rng.random if rng.random() < 0.5 else rng.standard_normal)((nodes, dimension)), dimension


def joined(matrix):
    return as_graph(sparse.coo_array(np.triu(matrix, 1).astype(float)))


def watts_strogatz(rng):
    return as_graph(
        nx.watts_strogatz_graph(3000, 2 * int(rng.integers(3, 10)), rng.uniform(0, 0.2), seed_of(rng))
    ), 1


def kleinberg(rng):
    """A grid, and an edge from each node whose chance falls with the volume that it spans."""
    dimension = int(rng.integers(2, 4))
    points = np.indices([round(3000 ** (1 / dimension))] * dimension).reshape(dimension, -1).T
    steps = spatial.distance.cdist(points, points, "cityblock")
    np.fill_diagonal(steps, np.inf)
    near = steps <= rng.integers(1, 3)
    near[np.arange(len(points)), (steps**dimension * rng.exponential(size=steps.shape)).argmin(axis=1)] = True
    return joined(near | near.T), dimension


def waxman(rng):
    points, dimension = cloud(rng)
    lengths = spatial.distance.squareform(spatial.distance.pdist(points))
    needed = lengths / rng.exponential(size=lengths.shape)
    return joined(needed < np.quantile(needed[:100], rng.uniform(10, 30) / len(points))), dimension


def swiss_roll(rng):
    """A rolled-up box, in twenty coordinates."""
    dimension = int(rng.integers(2, 6))
    points = rng.random((3000, dimension))
    angles = np.pi * (1.5 + 3 * points[:, 0])
    rolled = np.column_stack(
        [angles * np.cos(angles), angles * np.sin(angles), 10 * dimension * points[:, 1:]]
    )
    rolled = rolled @ np.linalg.qr(rng.standard_normal((20, dimension + 1)))[0].T
    near = spatial.KDTree(rolled).query(rolled, int(rng.integers(8, 16)))[1]
    return scenarios.as_edge_list(np.repeat(near[:, 0], near.shape[1] - 1), near[:, 1:].ravel()), dimension


def spatial_attachment(rng):
    """Each new node joins the older ones of highest degree for the volume between them."""
    points, dimension = cloud(rng)
    each, degrees, edges = int(rng.integers(4, 9)), np.ones(len(points)), []
    for new in range(1, len(points)):
        volumes = np.linalg.norm(points[:new] - points[new], axis=1) ** dimension
        chosen = np.argsort(volumes / degrees[:new])[:each]
        degrees[chosen] += 1
        degrees[new] += len(chosen)
        edges += [(new, old) for old in chosen]
    return scenarios.as_edge_list(*np.array(edges).T), dimension


def holme_kim(rng):
    return as_graph(
        nx.powerlaw_cluster_graph(3000, int(rng.integers(3, 10)), rng.uniform(0.3, 0.95), seed_of(rng))
    ), 0


def caveman(rng):
    size = int(rng.integers(6, 25))
    return as_graph(nx.relaxed_caveman_graph(3000 // size, size, rng.uniform(0.03, 0.3), seed_of(rng))), 0


def forest_fire(rng):
    """Each new node joins an ambassador, and spreads from there."""
    spread, graph = rng.uniform(0.3, 0.4), nx.path_graph(2)
    for new in range(2, 3000):
        burning = [int(rng.integers(new))]
        for old in burning:
            fresh = [node for node in graph[old] if node not in burning]
            burning += (
                rng.permutation(fresh)
                .astype(int)[: (rng.geometric(1 - spread) - 1) * (len(burning) < 50)]
                .tolist()
            )
        graph.add_edges_from((new, old) for old in burning)
    return as_graph(graph), 0


def from_scenarios(kind):
    return lambda rng: (scenarios.as_edge_list(*kind(rng, 3000, rng.uniform(8, 30))[0]), 0)


def from_lookalikes(kind):
    return lambda rng: (kind(rng, 2000), 0)


ALL = {
    "Watts–Strogatz": watts_strogatz,
    "Kleinberg": kleinberg,
    "Waxman": waxman,
    "Swiss roll": swiss_roll,
    "Spatial attachment": spatial_attachment,
    "Holme–Kim": holme_kim,
    "Relaxed caveman": caveman,
    "Forest fire": forest_fire,
    "LFR": from_scenarios(scenarios.lfr),
    "Block model": from_scenarios(scenarios.block_model),
    "Random cliques": from_scenarios(scenarios.random_cliques),
    "Erdős–Rényi": from_scenarios(scenarios.erdos_renyi),
} | {name: from_lookalikes(kind) for name, kind in lookalikes.ALL.items()}
