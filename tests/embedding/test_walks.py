import collections
import itertools
import math

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import netdim
from netdim import InputError
from netdim.embedding.graph_with_lid import BACKWARD_INSIDE, FORWARD_INSIDE, GraphWithLid
from netdim.lid.communities import Communities
from tests.naive import embedding as naive


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("method", "p", "q"),
    [
        ("node2vec", 1, 1),
        ("node2vec", 0.25, 4),
        ("node2vec", 4, 0.25),
        ("node2vec", 200, 100),
        ("lid-rw", 0.5, 2),
        ("lid-rwpq", 0.5, 0.5),
    ],
)
def test_steps_follow_the_exact_probabilities(method, p, q, weighted):
    network = nx.convert_node_labels_to_integers(nx.florentine_families_graph())
    if weighted:
        weights = np.random.default_rng(0).choice([0.2, 1, 5], network.number_of_edges())
        nx.set_edge_attributes(network, dict(zip(network.edges, weights, strict=True)), "weight")
    elastic = (
        (netdim.nc_lid(network).lid, dict(netdim.natural_communities(network)))
        if method == "lid-rwpq"
        else ()
    )
    steps = collections.defaultdict(collections.Counter)
    for walk in netdim.random_walks(network, method, p=p, q=q, num_walks=500, walk_length=30, rng=0):
        steps[None, walk[0]][walk[1]] += 1
        for previous, node, following in zip(walk, walk[1:], walk[2:], strict=False):
            steps[previous, node][following] += 1
    assert len(steps) == 2 * network.number_of_edges() + len(network)
    for (previous, node), seen in steps.items():
        first_step = (node, node, 1, 1)
        chances = naive.transitions(
            network, *(first_step if previous is None else (previous, node, p, q, *elastic))
        )
        assert seen.keys() <= chances.keys()
        for other, chance in chances.items():
            assert stats.binomtest(seen[other], seen.total(), min(1, chance)).pvalue > 1e-6


@pytest.mark.parametrize(
    ("method", "rule"),
    [("node2vec", "budget"), ("lid-rw", "budget"), ("lid-rwpq", "budget"), ("lid-rw", "authors")],
)
def test_counts_and_lengths_are_the_formulas(method, rule):
    graph = netdim.read_graph("example:lesmis")
    lids = np.zeros(77) if method == "node2vec" else netdim.nc_lid(graph).lid
    expected = collections.Counter()
    for node, lid in zip(graph.ids, lids, strict=True):
        length = max(2, math.floor(7 / (1 + lid if rule == "budget" else lid or 1)))
        expected[node, length] = math.floor((1 + lid) * 3)
    rule = None if method == "node2vec" else rule
    walks = netdim.random_walks(graph, method, num_walks=3, walk_length=7, length_rule=rule, rng=0)
    assert collections.Counter((walk[0], len(walk)) for walk in walks) == expected


def test_an_edge_of_weight_zero_is_never_taken():
    network = nx.Graph(
        [(0, 1, {"weight": 0}), (1, 2, {"weight": 1e308}), (1, 3, {"weight": 1e308}), (2, 3, {"weight": 0})]
    )
    walks = list(netdim.random_walks(network, p=2, q=0.5, rng=0))
    assert {frozenset(step) for walk in walks for step in itertools.pairwise(walk)} == {
        frozenset((1, 2)),
        frozenset((1, 3)),
    }
    assert [walk for walk in walks if 0 in walk] == [[0]] * 10


@pytest.mark.parametrize("weight", [-math.inf, math.inf])
def test_an_unusable_weight_is_refused_with_its_edge(weight):
    with pytest.raises(InputError, match="edge 'b' – 'c' has weight"):
        netdim.embed(nx.Graph([("a", "b", {"weight": 1}), ("b", "c", {"weight": weight})]))


def test_each_community_is_searched_once_and_marks_its_arcs(spy):
    graph, searches = netdim.read_graph("example:lesmis"), spy(Communities, "find")
    network = GraphWithLid(graph)
    marks = network.arcs_inside
    seeds = np.concatenate([call[1] for call in searches]).tolist()
    assert len(seeds) == len(set(seeds))
    communities = [set(graph.locate(members).tolist()) for _, members in netdim.natural_communities(graph)]
    for mark, key in zip(marks.tolist(), graph.arc_keys().tolist(), strict=True):
        u, v = divmod(key, 2**32)
        assert not network.lid[u] or bool(mark & FORWARD_INSIDE) == (v in communities[u])
        assert not network.lid[v] or bool(mark & BACKWARD_INSIDE) == (u in communities[v])
