"""The default estimator, on graphs whose answer is known."""

import networkx as nx
import numpy as np
import pytest

import netdim
from benchmarks import outsiders
from benchmarks.dimension import CLUSTERED, GEOMETRIC
from netdim import generate
from netdim.dimension.fit import verdict
from tests.support import read_table


def learned(graph):
    return netdim.estimate_dimension(graph, "learned", rng=0)


def union(*graphs):
    return nx.disjoint_union_all(graph.to_networkx() for graph in graphs)


def test_most_graphs_of_every_geometric_process_get_their_dimension():
    truths, results = [], []
    for index, process in enumerate(GEOMETRIC * 3):
        truths.append(1 + index % 5)
        recipe = generate.random_recipe(2000, truths[-1], 12, process=process, max_temperature=0.5, rng=index)
        results.append(learned(generate.from_recipe(recipe, rng=index).graph))
    assert sum(result.dimension == truth for result, truth in zip(results, truths, strict=True)) >= 17
    assert (
        sum(
            each.interval[0] <= truth <= each.interval[1] for each, truth in zip(results, truths, strict=True)
        )
        >= 20
    )


@pytest.mark.parametrize("process", [*CLUSTERED[:-1], "gravity"])
def test_a_graph_with_no_geometry_gets_no_low_dimension(process):
    result = learned(getattr(generate, process)(3000, 0, 12, rng=0).graph)
    assert result.verdict == "no-geometry" or (result.or_none and result.interval[0] >= 5)
    assert "No geometry" in result.answer() or "or none" in result.answer()


@pytest.mark.parametrize("name", ["Watts–Strogatz", "Swiss roll", "Kleinberg"])
def test_generators_that_it_never_saw(name):
    graph, truth = outsiders.ALL[name](np.random.default_rng(0))
    low, high = learned(graph).interval
    assert low <= truth <= high <= low + 2


@pytest.mark.parametrize(
    ("network", "dimension"),
    [
        (nx.grid_graph((40, 40)), 2),
        (nx.grid_graph((20, 20, 20)), 3),
        (nx.cycle_graph(500), 1),
        (nx.path_graph(500), 1),
    ],
)
def test_lattices_are_spatial(network, dimension):
    result = learned(network)
    assert (result.verdict, result.dimension) == ("spatial", dimension)


def test_an_alien_graph_is_flagged():
    result = learned(nx.windmill_graph(60, 6))
    assert result.dimension is None or result.verdict == "approximate"
    assert "unlike all the simulations" in " ".join(str(result).split())


@pytest.mark.parametrize(
    ("network", "reason"),
    [
        (nx.karate_club_graph(), "too small"),
        (nx.balanced_tree(3, 5), "tree"),
        (nx.compose(nx.balanced_tree(3, 5), nx.complete_graph(9)), "almost a tree"),
        (nx.complete_graph(80), "dense"),
        (nx.empty_graph(80), "no edges"),
    ],
)
def test_it_says_why_it_cannot_tell(network, reason):
    result = learned(network)
    assert (result.verdict, result.dimension, result.interval) == ("inconclusive", None, None)
    assert reason in result.answer()


def test_only_a_girg_goes_to_the_fit_and_then_has_the_fits_answer(spy):
    graph = generate.girg(3000, 3, temperature=0.2, rng=0).graph
    result, fit = (netdim.estimate_dimension(graph, method, rng=0) for method in ("auto", "fit"))
    assert (result.verdict, result.dimension) == ("fits", 3)
    assert (result.interval, result.ceiling, result.model) == (fit.interval, fit.ceiling, fit.model)
    assert result.dimension_chances[3] > 0.99
    assert "eiling" not in str(result)
    calls = spy(verdict, "fit_knowing")
    other = netdim.estimate_dimension(generate.teams(3000, 3, sigma=0.5, rng=0).graph, rng=0)
    assert not calls
    assert (other.process, other.dimension) == ("teams", 3)
    assert [other.to_dict()[key] for key in ("ceiling", "temperature", "model")] == [None] * 3


@pytest.mark.parametrize("method", ["auto", "fit"])
def test_tiny_components_are_left_out_and_counted(method):
    network = generate.girg(600, 3, rng=0).graph.to_networkx()
    network = network.subgraph(max(nx.connected_components(network), key=len)).copy()
    network.add_edges_from((1000 + 2 * pair, 1001 + 2 * pair) for pair in range(150))
    result = netdim.estimate_dimension(network, method, rng=0)
    assert result.dimension == 3
    assert "150 components of under 25 nodes (300 nodes in all)" in str(result)


def test_a_large_graph_is_read_from_patches_the_same_at_any_thread_count():
    graph = generate.neighbours(30_000, 4, 12, space="box", rng=0).graph
    one, three = (netdim.estimate_dimension(graph, rng=0, threads=threads) for threads in (1, 3))
    assert one.to_dict() == three.to_dict()
    assert (one.dimension, len(one.patches)) == (4, 8)
    assert "disagree" not in str(one)


def test_patches_that_disagree_widen_the_interval_and_the_text_says_so():
    parts = (generate.neighbours(8000, dimension, 12, rng=0).graph for dimension in (2, 5))
    result = learned(union(*parts))
    assert result.interval[0] <= 2 < 5 <= result.interval[1]
    assert {2, 5} <= set(result.patches)
    assert "differ" in result.answer() or "disagree" in result.explanation()


def test_a_dense_graph_is_thinned():
    assert learned(generate.gravity(3000, 3, 300, space="box", rng=0).graph).dimension == 3


def test_a_clear_case_needs_few_draws_and_an_unclear_one_is_read_until_it_settles():
    assert learned(generate.neighbours(1500, 2, rng=0).graph).draws == 8
    graph = generate.teams(300, 5, 8, rng=0).graph
    results = [netdim.estimate_dimension(graph, rng=seed) for seed in range(4)]
    assert np.mean([result.draws for result in results]) > 12
    estimates = [result.estimate for result in results]
    assert np.std(estimates) < 3 * np.mean([result.estimate_error for result in results]) < 0.1 * estimates[0]


def test_friends_of_friends_in_a_sparse_random_graph_are_not_called_geometric():
    for seed in range(3):
        result = learned(generate.closure(1000, 0, 4, rng=seed).graph)
        assert result.verdict == "no-geometry" or result.or_none


def test_networks_of_known_dimension(data):
    rows = [row for row in read_table(data / "known.tsv") if "bipartite" not in row["name"]]
    found = [
        netdim.estimate_dimension(data / f"known/{row['name']}.edges.gz", rng=0).dimension for row in rows
    ]
    right = [
        int(row["truth_low"]) <= (each or 0) <= int(row["truth_high"])
        for row, each in zip(rows, found, strict=True)
    ]
    assert right.count(False) <= 1
