"""Hierarchies, trees and chains are no geometry, and hidden pairs are heard."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import netdim
from benchmarks import lookalikes
from netdim import generate
from netdim.dimension.hidden.pairs import HiddenPairs
from netdim.dimension.learned.evidence import Step
from netdim.dimension.learned.result import LearnedResult


def quick(network):
    return netdim.estimate_dimension(network, "learned", rng=0)


def with_chains(network, length):
    longer = nx.Graph()
    for u, v in network.edges:
        nx.add_path(longer, [u, *(f"{u}-{v}-{place}" for place in range(length)), v])
    return nx.convert_node_labels_to_integers(longer)


@pytest.mark.parametrize("name", ["Nested groups", "Tree with ancestors", "Tree with siblings"])
def test_hierarchies_from_other_code_have_no_dimension(name):
    results = [quick(lookalikes.ALL[name](np.random.default_rng(seed), 1500)) for seed in range(4)]
    nested = [result for result in results if result.verdict == "hierarchical"]
    assert len(nested) >= 3
    assert (nested[0].dimension, nested[0].interval, nested[0].estimate) == (None, None, None)
    assert nested[0].answer().startswith("A hierarchy")


def test_a_map_that_predicts_a_hierarchy_shows_no_geometry(plane, monkeypatch):
    monkeypatch.setattr(HiddenPairs, "explain", lambda *_: plane.evidence.hidden)
    taxonomy = nx.transitive_closure_dag(nx.balanced_tree(3, 5, nx.DiGraph))
    assert plane.evidence.hidden.geometric
    assert netdim.geometry_tests(taxonomy, rng=0).geometric is None
    assert netdim.estimate_dimension(taxonomy, rng=0).verdict == "hierarchical"


@pytest.mark.parametrize("beta", [2.1, 2.5])
def test_a_line_with_heavy_hubs_is_no_hierarchy(beta):
    assert netdim.estimate_dimension(generate.girg(2000, 1, beta=beta, rng=0).graph, rng=0).dimension == 1


@pytest.mark.parametrize("extra", [0, 1, 5])
@pytest.mark.parametrize("seed", range(3))
def test_a_tree_with_a_few_more_edges_is_inconclusive(extra, seed):
    rng = np.random.default_rng(seed)
    trees = nx.random_labeled_tree(3000, seed=seed), with_chains(nx.star_graph(3), 300)
    for tree in trees:
        tree.add_edges_from(rng.integers(len(tree), size=(extra, 2)).tolist())
        assert netdim.estimate_dimension(tree, rng=0).verdict == "inconclusive"


@pytest.mark.parametrize("length", [0, 3, 10])
def test_chains_are_no_dimension(length):
    for dimension in (2, 3):
        streets = generate.infrastructure(500, dimension, space="box", rng=0).graph.to_networkx()
        assert quick(with_chains(streets, length)).dimension == dimension
    assert quick(with_chains(nx.random_regular_graph(3, 500, seed=0), length)).dimension is None


def test_the_quick_method_hides_no_pairs(spy):
    calls = spy(HiddenPairs, "explain")
    result = quick(generate.girg(1000, 2, rng=0).graph)
    assert (result.method, result.dimension, list(result.witnesses)) == ("learned", 2, ["learned model"])
    assert not calls


@pytest.fixture(scope="module")
def plane():
    return netdim.estimate_dimension(generate.neighbours(800, 2, 10, rng=0).graph, rng=0)


def reheard(result, none=None, **changes):
    readings = result.evidence.readings
    if none is not None:
        chances = readings[0].chances * (1 - none)
        chances[:, 0] += none
        readings = (replace(readings[0], chances=chances),)
    growth = replace(result.growth, dimension=None, interval=None)
    return LearnedResult.of(replace(result.evidence, readings=readings, growth=growth, fit=None, **changes))


def test_the_output_names_each_witness(plane):
    assert {"learned model", "hidden pairs", "their maps"} <= plane.to_dict()["witnesses"].keys()
    assert all(said in str(plane) for said in plane.witnesses.values())


@pytest.mark.parametrize("none", [0, 0.3, 0.7, 1])
def test_the_answer_never_contradicts_the_hidden_pairs_and_no_power_changes_nothing(plane, none):
    said = {each: replace(plane.evidence.hidden, geometric=each) for each in (True, False, None)}
    assert reheard(plane, none, hidden=said[True]).dimension is not None
    assert reheard(plane, none, hidden=said[False]).dimension is None
    assert reheard(plane, none, hidden=said[None]).decision == reheard(plane, none, hidden=None).decision


def test_only_a_clear_step_moves_the_number(plane):
    assert reheard(plane, steps=(Step(2, 0.25, 0.03, 3),)).decision == reheard(plane, steps=()).decision
    assert reheard(plane, steps=(Step(2, 0.6, 0.5, 3),)).dimension == 2
    moved = reheard(plane, steps=(Step(2, 0.6, 0.05, 3),))
    assert moved.dimension == 3
    assert moved.witnesses["learned model"].startswith("about 2")
    assert "speaks for it" in moved.witnesses["their maps"]


def test_geometry_and_dimension_hide_the_same_pairs():
    graph = generate.flows(300, 2, rng=0).graph
    test, result = netdim.geometry_tests(graph, rng=3), netdim.estimate_dimension(graph, rng=3)
    assert test.to_frame()["beyond"][0] == result.evidence.hidden.rivals[0].beyond.nats


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("wordnet-mammals", ["hierarchical"]),
        *((name, ["no-geometry", "hierarchical"]) for name in ("clubs-europe", "gnutella")),
    ],
)
def test_published_networks_without_a_geometry(data, name, verdicts):
    assert netdim.estimate_dimension(data / f"observed/{name}.edges.gz", rng=0).verdict in verdicts
