from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netdim
from netdim.measures.smoothing import average, lazy_walk, smoothed
from netdim.measures.subspace import slow_directions, whiten
from tests.support import graphs


@given(graphs(), st.sampled_from([8, 16, 24, 32, 56, 64]))
def test_sums_are_those_of_a_plain_loop_to_the_last_bit(graph, columns):
    rng, (offsets, neighbours) = np.random.default_rng(0), graph.adjacency
    rows = rng.standard_normal((graph.node_count, columns), np.float32)
    arcs, own = rng.random(len(neighbours), np.float32), rng.random(graph.node_count, np.float32)
    expected = own[:, None] * rows
    for u in range(graph.node_count):
        for arc in range(offsets[u], offsets[u + 1]):
            expected[u] += arcs[arc] * rows[neighbours[arc]]
    assert np.array_equal(smoothed(graph.adjacency, arcs, own, rows), expected)


@given(graphs(), st.booleans())
def test_averaging_is_a_lazy_random_walk(graph, weighted):
    if weighted:
        graph = replace(graph, weights=1.0 + graph.arc_keys() % 5)
    rows, matrix = np.random.default_rng(0).random((graph.node_count, 8), np.float32), graph.to_scipy()
    own = np.where(graph.degrees, 0.5 * matrix.sum(axis=1) / graph.degrees.clip(1), 1)
    lazy = matrix.toarray() + np.diag(own)
    step = 0.2 * np.eye(len(lazy)) + 0.8 * lazy / lazy.sum(axis=1, keepdims=True)
    expected = step @ step @ rows
    average(lazy_walk(graph, 0.2), rows, 2)
    assert rows == pytest.approx(expected, abs=1e-5)


def test_whitened_columns_are_independent_across_blocks():
    rng = np.random.default_rng(0)
    rows = (rng.normal(size=(5000, 6)) @ rng.normal(size=(6, 6)) + 9).astype(np.float32)
    whiten(rows)
    assert rows.T @ rows / len(rows) == pytest.approx(np.eye(6), abs=1e-2)


def test_the_slow_directions_of_a_ring_are_a_circle():
    rows = slow_directions(lazy_walk(netdim.as_graph(nx.cycle_graph(12))), 2, 10, np.random.default_rng(0))
    points = rows[:, 0] + 1j * rows[:, 1]
    assert abs(np.angle(points / np.roll(points, 1))) == pytest.approx(np.pi / 6, abs=0.02)
