"""What a map says of a pair's weight, as features that never look at that weight.

Length is not enough. Weights fall so steeply that a slight error of position would pass for a surprise, and so would
every tie across a tear. But such errors also show in each end's ties with the other's *peers*, its nearest on the map.
"""

import numpy as np
from scipy.spatial import KDTree

from netdim.base.arrays import Floats, Ints
from netdim.core.adjacency import Adjacency, arc_index, has_edge
from netdim.core.graph import Graph
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.measures.pairs import pair_distances

_PEERS = 6
_PEER_SLACK = 0.5  # Peers may be this share farther than the true nearest, which are slow to find.
_KNOTS = (0.002, 0.01, 0.04, 0.12, 0.3, 0.55, 0.8)  # Quantiles among the ties, from the closest.
_LEAST_LENGTH = 1e-3  # Of the mean tie's. Nodes at one point must not make a logarithm infinite.
_LIGHT = 0.1  # The quantile of the weights that stands in where peers have no ties.
_PAIRS_PER_CHUNK = 1 << 13


class Surroundings:
    def __init__(self, graph: Graph, positions: Floats, groups: Ints, ties: Ints) -> None:
        """Peers are sought within a node's group. The features are scaled to `ties`."""
        self._graph, self._positions = graph.adjacency, positions
        apart = np.column_stack([positions, groups * 2 * np.ptp(positions, axis=0).sum()])
        self._peers = KDTree(apart).query(apart, min(_PEERS + 1, len(apart)), _PEER_SLACK)[1]
        self._roots = np.sqrt(np.asarray(graph.weights))  # So that no one heavy tie speaks for all the peers.
        self._light = np.quantile(self._roots, _LIGHT)
        self._least_length = _LEAST_LENGTH * pair_distances(positions, None, ties).mean() or 1.0
        self._log_degrees = np.log(graph.degrees.clip(0.5))
        self._log_degrees -= self._log_degrees[ties].mean()
        self._knots = np.quantile(self._remoteness(ties), _KNOTS, axis=1)[..., None]

    def design(self, pairs: Ints) -> Floats:
        """A row for each feature: ones, log degrees, and the pieces of a broken line in each kind of remoteness."""
        endless = np.full_like(self._knots[:1], np.inf)
        starts, ends = np.vstack([-endless, self._knots]), np.vstack([self._knots, endless])
        ramps = self._remoteness(pairs).clip(starts, ends) - starts[-2].clip(starts, ends)
        return np.vstack([np.ones(pairs.shape[1]), self._log_degrees[pairs].sum(axis=0), *ramps])

    def _remoteness(self, pairs: Ints) -> Floats:
        """Two rows of logarithms: of the length, and of how light the ties with peers are."""
        means, chunks = np.empty(pairs.shape[1]), even_chunks(pairs.shape[1], _PAIRS_PER_CHUNK)
        task = self._graph, self._roots, self._light, self._peers, np.array(pairs, np.int64, order="C")
        run_chunks(_mean_with_peers, chunks, *task, means)
        return np.log([pair_distances(self._positions, None, pairs) + self._least_length, 1 / means])


@kernel
def _mean_with_peers(
    start: int,
    stop: int,
    graph: Adjacency,
    values: Floats,
    light: float,
    peers: Ints,
    pairs: Ints,
    means: Floats,
) -> None:
    for pair in range(start, stop):
        total, count = light, 1
        for end in range(2):
            u, v = pairs[end, pair], pairs[1 - end, pair]
            for peer in peers[v]:
                if peer != u and peer != v:
                    count += 1
                    if has_edge(graph, u, peer):
                        total += values[arc_index(graph, u, peer)]
        means[pair] = total / count
