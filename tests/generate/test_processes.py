"""Each rule against all pairs, and what all processes promise."""

import itertools
import json
import math

import networkx as nx
import numpy as np
import pytest
from scipy import special, stats

import netdim
from netdim import generate
from netdim.generate.processes import packing
from netdim.generate.processes.drawing import populate
from netdim.generate.processes.recipe import KINDS, Rule
from netdim.generate.processes.rules import choosing, teams
from netdim.generate.processes.rules.infrastructure import nearest_considered
from netdim.generate.processes.settings import recipe_for
from netdim.measures.components import find_components
from netdim.measures.triangles import local_clustering
from tests.naive import processes as naive

GEOMETRIC = [name for name, kind in KINDS.items() if kind.with_geometry]
SHAPES = [
    "torus",
    "sphere",
    "box",
    "cloud",
    "clumps",
    "nested",
    "sheet",
    "islands",
]


def edge_set(drawn):
    return set(zip(*(ends.tolist() for ends in drawn.graph.edges()), strict=True))


def lengths_of(drawn):
    space = drawn.model.space
    return naive.distances(drawn.positions, space.norm, 1 if space.shape == "torus" else np.inf)


def clustering(drawn):
    return local_clustering(drawn.graph.adjacency).mean()


@pytest.mark.parametrize("space", SHAPES)
@pytest.mark.parametrize(
    ("process", "settings"), [("gravity", {}), ("gravity", {"assortativity": 0.3}), ("packing", {})]
)
def test_gravity_and_packing_take_the_cheapest_pairs(space, process, settings):
    drawn = getattr(generate, process)(400, 3, 8, space=space, beta=2.6, rng=0, **settings)
    costs = naive.pair_costs(lengths_of(drawn), 3, drawn.weights, **settings)
    assert edge_set(drawn) == naive.cheapest_pairs(costs, drawn.graph.edge_count)


@pytest.mark.parametrize("power", [1, 2])
def test_without_noise_latent_takes_the_nearest_pairs(power):
    drawn = generate.latent(400, 2, 8, space="cloud", sigma=1, temperature=0, power=power, rng=0)
    assert edge_set(drawn) == naive.cheapest_pairs(lengths_of(drawn), drawn.graph.edge_count)


def logistic_slopes(drawn, *columns):
    """Newton's method for the regression of each pair's edge on the columns."""
    pairs = np.triu_indices(drawn.graph.node_count, 1)
    joined = drawn.graph.to_scipy().toarray()[pairs] > 0
    design = np.column_stack([np.ones(len(joined)), *(column[pairs] for column in columns)])
    slopes = np.zeros(design.shape[1])
    for _ in range(25):
        chances = special.expit(design @ slopes)
        slopes += np.linalg.solve(
            design.T * (chances * (1 - chances)) @ design, design.T @ (joined - chances)
        )
    return slopes[1:]


@pytest.mark.parametrize("process", ["gravity", "packing"])
def test_with_noise_log_odds_fall_with_the_cost_over_the_temperature(process):
    drawn = getattr(generate, process)(700, 2, 20, sigma=0.7, temperature=0.5, rng=0)
    assert logistic_slopes(drawn, naive.pair_costs(lengths_of(drawn), 2, drawn.weights)) == pytest.approx(
        [-2], rel=0.05
    )


@pytest.mark.parametrize("power", [1, 2])
def test_latent_log_odds_are_the_log_weights_less_the_distance(power):
    drawn = generate.latent(700, 2, 20, sigma=0.8, temperature=0.5, power=power, rng=0)
    logs, lengths = np.log(drawn.weights), lengths_of(drawn)
    by_weight, right, wrong = logistic_slopes(
        drawn, np.add.outer(logs, logs), lengths**power, lengths ** (3 - power)
    )
    assert by_weight == pytest.approx(1, abs=0.08)
    assert abs(wrong) * 0.1 ** (3 - power) < -0.2 * right * 0.1**power


def test_neighbours_join_each_node_to_its_nearest():
    drawn = generate.neighbours(400, 3, 10, space="cloud", rng=0)
    ranks = lengths_of(drawn).argsort(axis=1).argsort(axis=1)
    nearer, joined = np.minimum(ranks, ranks.T), drawn.graph.to_scipy().toarray() > 0
    last = nearer[joined].max()
    assert joined[(nearer > 0) & (nearer < last)].all()


def test_mutual_neighbours_must_choose_each_other():
    drawn = generate.neighbours(400, 3, 6, space="cloud", mutual=True, rng=0)
    ranks = lengths_of(drawn).argsort(axis=1).argsort(axis=1)
    farther, joined = np.maximum(ranks, ranks.T), drawn.graph.to_scipy().toarray() > 0
    assert joined[(farther > 0) & (farther < farther[joined].max())].all()


def population(process, rng, **settings):
    nodes = populate(recipe_for(process, 300, 2, 8, {}, space="box", sigma=0.8, **settings), rng)
    return nodes, naive.choice_costs(naive.distances(nodes.positions), 2, nodes.weights)


def test_with_weights_a_node_chooses_its_cheapest_in_proportion():
    rng = np.random.default_rng(0)
    nodes, costs = population("neighbours", rng)
    offer = choosing.neighbours(nodes, Rule("neighbours"), 1200, rng)
    counts = np.bincount(offer.sources, minlength=300)
    assert np.abs(counts - nodes.weights * counts.mean()).max() < 1.5
    for u in range(300):
        assert offer.targets[offer.sources == u].tolist() == np.argsort(costs[u])[: counts[u]].tolist()


def test_a_team_is_a_host_and_those_cheapest_for_it():
    rng = np.random.default_rng(0)
    nodes, costs = population("teams", rng)
    offer = teams.teams(nodes, Rule("teams", group_size=5), 1200, rng)
    for event in np.unique(offer.turns.astype(int)):
        mine = offer.turns.astype(int) == event
        host, members = offer.targets[mine][0], np.union1d(offer.sources[mine], offer.targets[mine])
        assert set(members) == {host, *np.argsort(costs[host])[: len(members) - 1]}
        pairs = np.sort([offer.sources[mine], offer.targets[mine]], axis=0).T.tolist()
        assert sorted(map(tuple, pairs)) == list(itertools.combinations(members, 2))


def test_citations_go_to_the_cheapest_older_nodes_or_to_their_references():
    for copying in (0, 0.6):
        drawn = generate.citations(300, 2, 8, space="box", sigma=0.8, copying=copying, rng=0)
        costs = naive.choice_costs(lengths_of(drawn), 2, drawn.weights)
        cited = [set(np.flatnonzero(row[:u])) for u, row in enumerate(drawn.graph.to_scipy().toarray())]
        copies = 0
        for u, own in enumerate(cited):
            beyond = own - set(itertools.takewhile(own.__contains__, np.argsort(costs[u, :u])))
            assert beyond <= set().union(*(cited[v] for v in own))
            copies += len(beyond)
        assert (copies > 100) if copying else not copies


def test_one_side_takes_its_cheapest_of_the_other():
    drawn = generate.bipartite(400, 2, 6, space="box", sigma=0.5, side_share=0.7, rng=0)
    costs = naive.choice_costs(lengths_of(drawn), 2, drawn.weights)[:280, 280:]
    assert drawn.graph.sides.tolist() == [False] * 280 + [True] * 120
    for row, joined in zip(costs, drawn.graph.to_scipy().toarray()[:280, 280:] > 0, strict=True):
        assert joined[np.argsort(row)[: joined.sum()]].all()


@pytest.mark.parametrize("clearance", [0, 0.5, 1])
@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_infrastructure_is_the_beta_skeleton(dimension, clearance):
    drawn = generate.infrastructure(150, dimension, space="box", clearance=clearance, rng=0)
    expected = naive.beta_skeleton(drawn.positions, 2 / (2 - clearance), nearest_considered(dimension))
    assert edge_set(drawn) == expected


def test_noise_blurs_gabriels_rule_as_the_logistic_law_says():
    drawn = generate.infrastructure(1500, 2, space="box", temperature=0.3, rng=0)
    squares, joined = lengths_of(drawn) ** 2, drawn.graph.to_scipy().toarray() > 0
    chances, found = [], []
    for u, row in enumerate(squares.argsort(axis=1)[:, 1:17]):
        for v in row[row > u]:
            blockers = (squares[u] + squares[v])[np.maximum(squares[u], squares[v]) < squares[u, v]]
            chances.append(special.expit(np.log(blockers.min(initial=np.inf) / squares[u, v]) / 0.3))
            found.append(joined[u, v])
    chances = np.array(chances)
    assert abs(sum(found) - chances.sum()) < 4 * math.sqrt((chances * (1 - chances)).sum())


def test_closure_adds_only_pairs_near_in_the_graph_of_gravity():
    first = generate.gravity(400, 2, 6, temperature=0.4, rng=3)
    closed = generate.closure(400, 2, 10, temperature=0.4, copying=0.4, rng=3)
    assert edge_set(first) < edge_set(closed)
    graph = first.graph.to_networkx()
    steps = np.bincount([nx.shortest_path_length(graph, *pair) for pair in edge_set(closed)])
    assert len(steps) <= 5
    assert steps[2] > steps[3:].sum()


@pytest.mark.parametrize("process", ["neighbours", "teams", "citations", "bipartite", "closure"])
def test_noise_gives_edges_a_tail_of_volumes_with_the_exponent_of_the_temperature(process):
    """An edge that spans a volume V has a chance that falls as V^(−1/T)."""
    settings = {"copying": 0} if process in ("citations", "closure") else {}
    drawn = getattr(generate, process)(40_000, 1, 6, temperature=0.6, rng=0, **settings)
    sources, targets = drawn.graph.edges()
    gaps = np.abs(drawn.positions[sources, 0] - drawn.positions[targets, 0])
    volumes = 40_000 * np.minimum(gaps, 1 - gaps)
    if process == "citations":  # The younger node saw only those before it.
        volumes = (volumes * targets / 40_000)[targets > 20_000]
    near, far = ((volumes > low) & (volumes < 4 * low) for low in (100, 400))
    assert far.sum() / near.sum() == pytest.approx(4 ** (1 - 1 / 0.6), rel=0.15)


def test_packing_gives_way_as_its_twin_and_leaves_no_close_pairs():
    rng = np.random.default_rng(0)
    points, diameters = rng.random((60, 2)), rng.uniform(0.1, 0.2, 60)
    near = np.ascontiguousarray(naive.distances(points).argsort(axis=1)[:, 1:6], np.int32)
    moved = points.copy()
    packing._give_way(0, 60, math.inf, points, near, diameters, moved)
    assert moved == pytest.approx(naive.pushed_once(points, near, diameters, packing._STEP))
    loose, packed = (
        np.sort(lengths_of(rule(500, 3, rng=0)))[:, 1] for rule in (generate.gravity, generate.packing)
    )
    assert np.quantile(packed, 0.05) > 1.8 * np.quantile(loose, 0.05)


def test_tight_blocks_are_cliques_and_mixing_is_the_share_between_them():
    tight = generate.blocks(600, avg_degree=9, group_size=10, largest_group=10, mixing=0, rng=0)
    assert sorted(map(len, nx.find_cliques(tight.graph.to_networkx()))) == [10] * 60
    mixed = generate.blocks(
        3000, avg_degree=20, group_size=15, largest_group=15, mixing=0.3, rng=0
    ).graph.to_networkx()
    lonely = np.mean([len(list(nx.common_neighbors(mixed, *edge))) < 5 for edge in mixed.edges])
    assert lonely == pytest.approx(0.3, abs=0.02)


def test_attachment_has_the_tail_of_preferential_attachment_and_closure_clusters_it():
    plain = generate.attachment(30_000, avg_degree=6, hub_bias=1, copying=0, rng=0)
    assert (plain.graph.degrees >= 12).mean() == pytest.approx(3 * 4 / (12 * 13), rel=0.08)
    assert (
        clustering(generate.attachment(3000, avg_degree=6, copying=0.7, rng=0))
        > 0.25
        > 10 * clustering(plain)
    )


def test_a_duplicate_has_only_its_parent_and_its_parents_neighbours():
    joined = generate.duplication(300, avg_degree=8, parent_link=1, rng=0).graph.to_scipy().toarray() > 0
    closed = joined | np.eye(300, dtype=bool)
    for new in range(1, 300):
        older = np.flatnonzero(joined[new, :new])
        assert any(closed[parent, older].all() for parent in older)


@pytest.mark.parametrize("degree", [3, 10, 40])
@pytest.mark.parametrize(
    ("process", "dimension"),
    [*itertools.product(GEOMETRIC, [1, 5])]
    + [(name, 0) for name, kind in KINDS.items() if kind.without_geometry],
)
def test_the_mean_degree_is_the_one_asked_for_or_the_result_says_so(process, dimension, degree):
    weights = {"sigma": 0.6} if KINDS[process].weighted else {}
    drawn = getattr(generate, process)(2000, dimension, degree, rng=0, **weights)
    if process == "infrastructure" and drawn.notes:
        assert edge_set(drawn) == edge_set(generate.infrastructure(2000, dimension, rng=0))
    else:
        assert drawn.graph.degrees.mean() == pytest.approx(degree, rel=0.05)


@pytest.mark.parametrize("process", KINDS)
def test_the_seed_decides_the_graph_at_any_thread_count(process):
    recipe = generate.random_recipe(6000, process=process, dimension=2 * KINDS[process].with_geometry, rng=1)
    one, four, other = (
        generate.from_recipe(recipe, rng=seed, threads=threads) for seed, threads in [(0, 1), (0, 4), (1, 1)]
    )
    assert edge_set(one) == edge_set(four) != edge_set(other)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_recipe_is_plain_data_and_makes_a_graph(seed):
    recipe, again = (
        generate.random_recipe([100, 500][seed % 2], extreme=seed > 20, rng=seed) for _ in range(2)
    )
    stored = json.loads(json.dumps(recipe.to_dict(), allow_nan=False))
    assert generate.Recipe.from_dict(stored) == recipe == again
    drawn = generate.from_recipe(stored, rng=seed)
    assert recipe.process in str(drawn).lower()
    assert drawn.graph.edge_count
    assert len(drawn.to_frame()) == drawn.graph.node_count
    assert (drawn.positions is None) == (recipe.dimension == 0)


@pytest.mark.parametrize("ranked", [False, True])
def test_in_groups_partners_come_by_weight_from_the_group_its_family_or_anywhere(ranked):
    rng = np.random.default_rng(0)
    nodes = populate(
        recipe_for("gravity", 300, 0, 8, {}, space="groups", clumps=12, leak=0.4, sigma=0.5), rng
    )
    ranks = np.arange(300) if ranked else None
    seen = np.bincount(nodes.partners(np.full(100_000, 50), rng, ranks), minlength=300)
    circles = nodes.groups == nodes.groups[50], nodes.groups // 6 == nodes.groups[50] // 6, True
    odds = [nodes.weights * circle * (ranks > 50 if ranked else 1) for circle in circles]
    expected = 100_000 * sum(
        share * each / each.sum() for share, each in zip((0.6, 0.2, 0.2), odds, strict=True)
    )
    assert (np.abs(seen - expected) <= 4.5 * np.sqrt(expected)).all()


def test_rules_mix_in_one_graph():
    alone, mixed = generate.teams(2000, 4, 7, rng=0), generate.teams(2000, 4, 10, mix={"closure": 0.3}, rng=0)
    assert edge_set(alone) < edge_set(mixed)
    assert mixed.graph.degrees.mean() == pytest.approx(10, rel=0.05)


@pytest.mark.parametrize(("power", "sign"), [(0.2, -1), (1.6, 1)])
def test_assortativity_sets_how_the_weights_of_neighbours_correlate(power, sign):
    drawn = generate.gravity(5000, 2, 10, sigma=0.8, assortativity=power, rng=0)
    ends = drawn.weights[np.array(drawn.graph.edges())]
    assert sign * stats.spearmanr(ends.ravel(), ends[::-1].ravel())[0] > 0.05


@pytest.mark.parametrize(
    ("space", "degree", "twin"),
    [
        ("periodic-lattice", 4, nx.grid_2d_graph(12, 12, periodic=True)),
        ("lattice", 11 / 3, nx.grid_2d_graph(12, 12)),
    ],
)
def test_lattices_are_grids(space, degree, twin):
    assert nx.could_be_isomorphic(
        generate.gravity(144, 2, degree, space=space, rng=0).graph.to_networkx(), twin
    )


def test_each_damage_does_what_it_says():
    def after(**damage):
        return generate.gravity(4000, 2, 12, rng=0, **damage)

    whole = after()
    edges = whole.graph.edge_count
    assert edge_set(after(lost=0.3)) < edge_set(whole) < edge_set(after(added=0.2))
    for damage, nodes, size in [
        ({"lost": 0.3}, 4000, 0.7 * edges),
        ({"added": 0.2}, 4000, 1.2 * edges),
        ({"subdivided": 3}, 4000 + 3 * edges, 4 * edges),
        ({"leaves": 0.5}, 6000, edges + 2000),
        ({"subdivided": 0.25}, 4000 + edges / 4, 1.25 * edges),
    ]:
        graph = after(**damage).graph
        assert (graph.node_count, graph.edge_count) == pytest.approx((nodes, size), rel=0.02)
    assert edge_set(after(typed=0.5)) < edge_set(whole)
    assert after(unwatched=0.5).graph.edge_count == pytest.approx(0.78 * edges, rel=0.05)
    whiskered = after(whiskers=0.1).graph.to_networkx()
    for whisker in nx.connected_components(whiskered.subgraph(range(4000, 4400))):
        assert len({frozenset({u, *whiskered[u]}) for u in whisker}) == 1
    assert after(hubs=0.1).graph.degrees.max() > 300
    rows = [tuple(row) for row in after(twins=0.2).graph.to_scipy().tolil().rows]
    assert set(rows[4000:]) <= {tuple(v for v in row if v < 4000) for row in rows[:4000]}
    sizes = find_components(after(fragments=0.25).graph.adjacency).sizes
    assert sizes[sizes <= 8].sum() == pytest.approx(1000, abs=10)
    crawled = after(unseen=0.5)
    assert find_components(crawled.graph.adjacency).sizes.tolist() == [2000]
    assert lengths_of(crawled)[crawled.graph.edges()].max() < 0.04


@pytest.mark.parametrize(
    ("process", "settings", "message"),
    [
        ("teams", {"nodes": 10**8, "avg_degree": 10**4}, "GiB"),
        ("teams", {"nodes": 1}, "nodes must be"),
        ("teams", {"avg_degree": 0}, "no edge"),
        ("teams", {"avg_degree": math.nan}, "no edge"),
        ("teams", {"avg_degree": 100}, "at most 99"),
        ("bipartite", {"avg_degree": 60}, "at most 50"),
        ("teams", {"temperature": 1}, "temperature"),
        ("teams", {"dimension": 0, "temperature": 0.3}, "needs a dimension"),
        ("teams", {"dimension": 0, "space": "box"}, "needs a dimension"),
        ("teams", {"clearance": 0.5}, "does not apply to teams"),
        ("teams", {"group_size": 9, "largest_group": 5}, "from 2 to 5"),
        ("teams", {"space": "donut"}, "must be one of"),
        ("teams", {"clumps": 5}, "applies only to"),
        ("teams", {"colour": 5}, "no process has"),
        ("teams", {"lost": 1}, "from 0 to 0.95"),
        ("teams", {"mix": {"closure": 1}}, "share of the edges"),
        ("teams", {"mix": {"gossip": 0.1}}, "must be one of"),
        ("teams", {"weights": np.arange(100)}, "above 0"),
        ("teams", {"weights": np.ones(100), "leaves": 0.1}, "fix the nodes"),
        ("blocks", {"dimension": 2}, "no geometry"),
        ("packing", {"dimension": 0}, "needs a dimension"),
        ("infrastructure", {"beta": 2.5}, "no weights"),
    ],
)
def test_settings_that_make_no_graph_are_refused(process, settings, message):
    with pytest.raises(netdim.SettingError, match=message):
        getattr(generate, process)(**{"nodes": 100} | settings)


@pytest.mark.parametrize("process", [None, "infrastructure", "packing", "neighbours", "teams"])
def test_an_extreme_recipe_keeps_what_was_given(process):
    for seed in range(150):
        recipe = generate.random_recipe(900, 5, 11, process=process, extreme=True, rng=seed)
        assert (recipe.nodes, recipe.dimension, recipe.avg_degree) == (900, 5, 11)
        assert process in (None, recipe.process)
