import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg, spatial

from netdim import generate
from netdim.base.arrays import frozen, unit_rows
from netdim.measures.balls import hop_counts
from netdim.measures.ties import largest_component
from netdim.placement import backbone, curves, descent, line, starts
from netdim.placement.likelihood import Examples, calibrated
from netdim.placement.model import Observed, Placement
from netdim.placement.partners import weighted_non_edges
from tests.naive import placement as naive
from tests.support import from_networkx, graphs, to_networkx


@given(graphs(70))
def test_hop_counts_are_those_of_a_plain_search(graph):
    network, landmarks = to_networkx(graph), np.arange(graph.node_count)[:, None]
    expected = [[nx.shortest_path_length(network, u).get(v, 0) for v in network] for u in network][:3]
    assert hop_counts(graph.adjacency, landmarks)[:3].tolist() == expected


def test_scaling_true_distances_gives_the_points_alone_or_by_component():
    points = np.random.default_rng(0).standard_normal((40, 2)) * [3, 1]
    lengths = spatial.distance.cdist(points, points).astype(np.float32)
    together = starts.scaled_hops(np.hstack([lengths, 2 * lengths]), 3, np.array([0, 40]))
    for found in (starts.scaled_hops(lengths, 3), together[:40], together[40:] / 2):
        np.testing.assert_allclose(spatial.distance.cdist(found, found), lengths, atol=0.02)


def test_slowest_modes_of_a_regular_graph_are_its_eigenvectors():
    graph, rng = from_networkx(nx.grid_2d_graph(25, 20, periodic=True)), np.random.default_rng(0)
    exact = np.linalg.eigh(graph.to_scipy().toarray())[1][:, -5:-1]
    found = starts.slowest_modes(graph.adjacency, rng.standard_normal((500, 4)), rng)
    assert linalg.subspace_angles(found, exact).max() < 0.01


@pytest.mark.parametrize("axes", [1, 2, 3, 7, 17])
def test_a_curve_is_mortons_and_holds_every_token(axes, spy):
    rng, calls = np.random.default_rng(axes), spy(curves, "_interleave")
    places, degrees = rng.standard_normal((90, axes)).astype(np.float32), rng.integers(30, size=90)
    lined = curves.new_curves(degrees, places, rng)
    _, _, _, turn, shift, _, bits, *_ = calls[-1]
    order = np.argsort(naive.morton_keys(places, turn, shift, bits), kind="stable")
    assert lined.orders[-1].tolist() == order.tolist()
    assert (
        lined.owners[-1].tolist()
        == np.repeat(order, np.maximum(1, np.ceil(degrees / 4).astype(int))[order]).tolist()
    )
    assert lined.middles[:, -1].tolist() == [
        np.flatnonzero(lined.owners[-1] == u).mean() + 0.5 for u in range(90)
    ]


@pytest.mark.parametrize("two_sided", [False, True])
def test_drawn_pairs_stand_for_all_non_edges(two_sided):
    rng = np.random.default_rng(0)
    drawn = generate.gravity(400, 2, 8, beta=2.7, space="box", rng=rng)
    sides = rng.random(400) < 0.5 if two_sided else None
    counts = (drawn.graph.to_scipy().toarray() == 0) & (
        sides[:, None] != sides if two_sided else ~np.eye(400, dtype=bool)
    )
    lengths = spatial.distance.cdist(drawn.positions, drawn.positions)
    samples = [
        weighted_non_edges(Observed.whole(drawn.graph.adjacency, sides), drawn.positions, rng)
        for _ in range(40)
    ]
    assert all(counts[tuple(pairs)].all() for pairs, _ in samples)
    for values in (np.ones_like(lengths), np.exp(-lengths / np.quantile(lengths, 0.02))):
        estimate = np.mean([weights @ values[tuple(pairs)] for pairs, weights in samples])
        assert estimate == pytest.approx(values[counts].sum() / 2, rel=0.03)


@given(graphs(40), st.integers(1, 3))
def test_strongest_ties_hold_each_nodes_own_and_leave_nothing_apart(graph, count):
    values = np.random.default_rng(0).random((graph.node_count,) * 2)
    joined = graph.to_scipy().toarray() != 0
    strengths, kept = (values + values.T) * joined, np.zeros_like(joined)
    kept[joined] = backbone.strongest_arcs(graph.adjacency, strengths[joined], count)
    assert (kept == kept.T).all()
    assert kept[joined & ((-strengths).argsort().argsort() < count)].all()
    assert nx.number_connected_components(nx.Graph(kept)) == nx.number_connected_components(nx.Graph(joined))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("axes", "run"), [(2, 0), (3, 3), (6, 0), (6, 2)])
def test_an_epoch_follows_the_slope_of_the_likelihood(axes, run, weighted, spy):
    rng, calls = np.random.default_rng(0), spy(descent, "move")
    graph = from_networkx(nx.gnm_random_graph(25, 70, seed=0))
    observed = Observed.whole(graph.adjacency)
    if weighted:
        observed = observed._replace(volumes=frozen(rng.uniform(0, 1.5, 140), np.float32))
    moving = descent.Descent(observed, rng.standard_normal((25, axes)), run, -1, rng)
    moving.untangle(1, 0.03, 3, 3)
    ((*_, field, places, moved, law, scratch, bits),) = calls
    count = field.sampler.curves.owners.size + 140
    *pairs, weights = (array[:count] for array in scratch.pairs)
    before, logs = places[:, :axes].astype(float), -np.log(field.inverse_squared_radii.astype(float))

    def loss(places, log_squared_radii):
        state, rest = (places, log_squared_radii), (1.5, law.softness, (before, logs))
        if not weighted:
            return naive.loss(*state, pairs, weights, *rest)
        ties = np.array(pairs)[:, -140:], field.own_levels, field.next_levels
        return naive.loss(*state, pairs, weights.clip(0), *rest) + naive.level_loss(*state, *ties, *rest)

    assert bits * np.log(2) == pytest.approx(loss(before, logs), rel=1e-3)
    np.testing.assert_allclose(
        -1.5 * field.radius_gradients, naive.slopes(lambda logs: loss(before, logs), logs), atol=0.01
    )
    force = -naive.slopes(lambda places: loss(places, logs), before)
    if run:
        force -= np.repeat((force * before).reshape(25, -1, run).sum(axis=2), run, axis=1) * before
    # Adam's first step has the full length, whatever the force.
    after = before + 0.45 * field.units[:, None] * unit_rows(force)
    np.testing.assert_allclose(moved[:, :axes], descent.on_spheres(after, run), atol=2e-3)


def test_radii_take_a_step_of_adam():
    rng = np.random.default_rng(0)
    masses, crowding, drifts, gradients = rng.uniform(0.5, 2, (4, 20)).astype(np.float32)
    sizes = descent.Sizes(masses, crowding, drifts.copy(), *np.zeros((2, 20), np.float32))
    ring = Observed.whole(from_networkx(nx.cycle_graph(20)).adjacency)
    field = descent.Descent(ring, rng.standard_normal((20, 2)), 0, None, rng)._field
    field.radius_gradients[:] = gradients
    descent._resize(sizes, field, *np.float32([0.1, -1.5, 2, 0.5, -3]))
    expected = drifts + 0.1 * np.sign(gradients - 0.35 * (drifts + 1.5)) * 0.2 / 0.05**0.5
    np.testing.assert_allclose(sizes.drifts, expected, rtol=1e-4)
    np.testing.assert_allclose(
        1 / field.inverse_squared_radii, 2 ** (crowding + expected - 3) * (masses + 2) ** 0.5, rtol=1e-3
    )
    np.testing.assert_allclose(field.units, 2 ** (crowding + expected - 3) * 3**0.5, rtol=1e-3)
    np.testing.assert_allclose(field.shares, masses / (masses + 2), rtol=1e-5)


@pytest.mark.parametrize("period", [51, 204])
def test_a_node_on_a_line_moves_towards_its_neighbours(period):
    network, rng, velocities = nx.barabasi_albert_graph(51, 3, seed=0), np.random.default_rng(0), np.ones(51)
    ranks, radii = rng.permutation(51).astype(np.float32), rng.uniform(1, 3, 51).astype(np.float32)
    line._pull(
        0, 51, from_networkx(network).adjacency, ranks, radii, np.float32(2), np.float32(period), velocities
    )
    np.testing.assert_allclose(
        velocities, 0.5 + 0.6 * naive.barycentre_steps(network, ranks, radii, 2, period), atol=1e-4
    )


def test_weighted_regression_is_that_of_repeated_rows():
    from sklearn.linear_model import LogisticRegression

    rng = np.random.default_rng(0)
    feature, weights = (
        rng.standard_normal(600) + (np.arange(600) < 200),
        rng.integers(1, 9, 600).astype(float),
    )
    slopes, _ = Examples(np.zeros((2, 600), int), weights, 200).fit(feature)
    peer = LogisticRegression(C=1e6).fit(feature[:, None], np.arange(600) < 200, weights)
    np.testing.assert_allclose(slopes, [*peer.intercept_, *peer.coef_[0]], atol=0.01)


def test_calibration_finds_the_true_temperature_and_scale():
    drawn = generate.sphere(1500, 2, 20, beta=3, temperature=0.4, rng=0)
    graph = largest_component(drawn.graph)
    true, rng = (
        Placement(drawn.positions, drawn.weights**0.5 / 10, True).of(graph.ids),
        np.random.default_rng(0),
    )
    placement, steepness, gain = calibrated(
        Observed.whole(graph.adjacency), np.array(graph.edges()), true, rng
    )
    chances = 1 / (
        1 + np.exp(steepness * placement.log_ratios(np.array(np.triu_indices(graph.node_count, 1))))
    )
    assert (2 / steepness, chances.sum()) == pytest.approx((0.4, graph.edge_count), rel=0.05)
    assert gain > 3
