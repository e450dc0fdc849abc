"""The default's answer where a network's parts differ in dimension."""

import json
from pathlib import Path

import numpy as np
import pytest

import netdim
from netdim import generate
from netdim.dimension.learned.parts import _best_split, proposed_parts


def joined(nodes, *parts):
    """Two graphs of nearest neighbours, each given by its dimension and its k, with 20 edges between them."""
    rng = np.random.default_rng(0)
    first, second = (np.array(netdim.from_points(rng.random((nodes, d)), k).edges()) for d, k in parts)
    bridges = rng.integers(nodes, size=(2, 20)) + np.array([[0], [nodes]])
    return netdim.Graph.from_edges(range(2 * nodes), *np.hstack([first, second + nodes, bridges]))


@pytest.mark.parametrize("nodes", [2000, 6000])
def test_the_interval_covers_both_halves_and_the_sentence_says_why(nodes):
    graph = joined(nodes, (2, 10), (5, 10))
    result = netdim.estimate_dimension(graph, rng=0, threads=1)
    lower, higher = result.parts
    assert lower.dimension == 2
    assert higher.dimension in (4, 5)
    assert lower.share == pytest.approx(0.5, abs=0.15)
    assert result.verdict == "approximate"
    assert result.interval[0] <= 2
    assert result.interval[1] >= 5
    assert "Its parts differ: about 2" in result.answer()
    assert "covers both" in result.explanation()
    assert sum(result.dimension_chances.values()) + result.no_geometry_chance == pytest.approx(1, abs=1e-3)
    assert json.loads(json.dumps(result.to_dict()))["parts"][0]["dimension"] == 2
    assert result.to_dict() == netdim.estimate_dimension(graph, rng=0, threads=2).to_dict()
    assert result.plot().axes


def test_halves_that_differ_only_in_degree_are_read_and_change_nothing():
    graph = joined(2000, (3, 8), (3, 20))
    assert proposed_parts(graph, np.arange(4000, dtype=np.int32))
    result = netdim.estimate_dimension(graph, rng=0)
    assert not result.parts
    assert (result.dimension, result.verdict) in [(3, "geometric"), (3, "spatial")]


def test_a_part_with_a_low_dimension_is_found_beside_one_that_hides_it():
    result = netdim.estimate_dimension(Path(__file__).with_name("two_parts.edges"), rng=0)
    assert (result.verdict, result.parts[0].dimension) == ("approximate", 1)
    assert "Its parts differ" in str(result)


def test_an_even_graph_is_not_split():
    graph = generate.neighbours(3000, 3, rng=0).graph
    assert not proposed_parts(graph, np.arange(3000, dtype=np.int32))


def test_the_best_split_explains_all_of_two_levels_and_none_of_one():
    values = np.random.default_rng(0).permutation(np.repeat([1.0, 3.0], [70, 30]))
    explained, is_high = _best_split(values)
    assert explained == pytest.approx(1)
    assert np.array_equal(is_high, values == 3)
    assert _best_split(np.ones(100)).explained == 0
