import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netdim import Graph, InputError
from tests.support import edge_set, graphs

rows = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), st.floats(-5, 5)), max_size=60)


@given(rows)
def test_folding_matches_sets_and_dicts(rows):
    graph = Graph.from_edges(range(10), *([row[column] for row in rows] for column in range(3)), merge="max")
    arcs = [(u, v) for u, v, _ in rows if u != v]
    strongest = {}
    for u, v, weight in sorted(rows, key=lambda row: row[2]):
        if u != v:
            strongest[u, v] = strongest[v, u] = weight
    offsets, neighbours = graph.adjacency
    found = [
        ((u, neighbours[arc]), graph.weights[arc]) for u in range(10) for arc in range(*offsets[u : u + 2])
    ]
    assert found == sorted(strongest.items())
    assert graph.cleaning.self_loops == len(rows) - len(arcs)
    assert graph.cleaning.repeated == len(arcs) - len(set(arcs))
    assert graph.cleaning.reciprocal == sum((v, u) in arcs for u, v in set(arcs)) // 2


@given(graphs(), st.integers(0, 99))
def test_subgraph_keeps_exactly_the_inner_edges(graph, seed):
    keep = np.random.default_rng(seed).random(graph.node_count) < 0.6
    kept = set(np.flatnonzero(keep).tolist())
    assert graph.subgraph(keep).ids.tolist() == sorted(kept)
    assert edge_set(graph.subgraph(keep)) == {edge for edge in edge_set(graph) if edge <= kept}


def test_arrays_are_read_only_even_after_pickling():
    original = Graph.from_edges(["a", "b"], [0], [1], [2.0])
    graph = pickle.loads(pickle.dumps(original))
    assert graph == original
    assert not any(
        array.flags.writeable for array in (graph.ids, graph.weights, graph.degrees, *graph.adjacency)
    )


def test_equality_sees_ids_and_weights_and_not_cleaning():
    graph = Graph.from_edges([1, 2], [0], [1])
    assert graph == Graph.from_edges([1, 2], [0, 1], [1, 0])
    assert graph != Graph.from_edges(["1", "2"], [0], [1])
    assert graph != Graph.from_edges([1, 2], [0], [1], [1.0])


@pytest.mark.parametrize("sources", [[2], [-1], [0.5], [2**32], [0, 1]])
def test_ends_that_are_not_positions_are_refused(sources):
    with pytest.raises(InputError):
        Graph.from_edges([1, 2], sources, [1])


AIRPORTS = Graph.from_edges(
    ["FRA", "JFK", "LAX"], [0, 1], [1, 2], sides=[0, 1, 0], attributes={"city": ["Frankfurt", None, "LA"]}
)


@pytest.mark.parametrize(
    "keep", [["JFK", "FRA"], {"FRA", "JFK"}, np.array(["FRA", "JFK"]), [True, True, False]]
)
def test_a_subgraph_takes_ids_or_flags_and_keeps_sides_and_attributes(keep):
    part = pickle.loads(pickle.dumps(AIRPORTS.subgraph(keep)))
    assert part == Graph.from_edges(["FRA", "JFK"], [0], [1])
    assert (part.sides.tolist(), part.attributes["city"].tolist()) == ([False, True], ["Frankfurt", None])


def test_integers_are_ids_to_a_subgraph():
    assert Graph.from_edges([5, 0, 1], [0], [1]).subgraph(np.array([0, 1, 1])).ids.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("keep", "message"), [(["SFO"], "no node 'SFO'"), ([True], "1 flags"), (3, "ids of")]
)
def test_a_subgraph_of_what_is_not_there_is_refused(keep, message):
    with pytest.raises(InputError, match=message):
        AIRPORTS.subgraph(keep)


def test_networkx_gets_attributes_and_sides():
    nodes = AIRPORTS.to_networkx().nodes
    assert (nodes["FRA"], nodes["JFK"]) == ({"city": "Frankfurt", "bipartite": 0}, {"bipartite": 1})


@pytest.mark.parametrize(
    ("ids", "extra", "message"),
    [
        (["a", "b", "a"], {}, "two nodes have the id 'a'"),
        (np.array([3, 1, 3]), {}, "two nodes have the id 3"),
        ("abc", {"sides": [1, 1, 0]}, "'a' – 'b' joins two nodes of the same side"),
        ("abc", {"attributes": {"age": [1]}}, "a value for each node"),
    ],
)
def test_nodes_that_contradict_themselves_are_refused(ids, extra, message):
    with pytest.raises(InputError, match=message):
        Graph.from_edges(ids, [0], [1], **extra)
