"""Flows, correlations, and weights on the edges of other processes."""

import json

import numpy as np
import pytest

from netdim import SettingError, generate
from tests.naive import processes as naive

WEIGHTED = [("flows", {}), ("correlations", {"observations": 50}), ("teams", {"weight_noise": 0.5})]


def lengths_of(drawn):
    return naive.distances(drawn.positions, 2, 1 if drawn.model.space.shape == "torus" else np.inf)


def in_reach(drawn):
    """The distances of all pairs, in the unit that holds five others."""
    lengths = lengths_of(drawn)
    others = np.where(np.eye(len(lengths)), np.inf, lengths)
    return (lengths / np.median(np.sort(others)[:, 4]))[np.triu_indices(len(lengths), 1)]


def values_of(drawn):
    return drawn.graph.to_scipy().toarray()[np.triu_indices(drawn.graph.node_count, 1)]


@pytest.mark.parametrize(
    ("decay", "law"), [("power", lambda r: (1 + r**2) ** -2), ("exponential", lambda r: np.exp(-4 * r))]
)
def test_flows_follow_the_gravity_law(decay, law):
    drawn = generate.flows(200, 2, 60, sigma=0.5, decay=decay, dispersion=0, rng=0)
    counts, (u, v) = values_of(drawn), np.triu_indices(200, 1)
    means = drawn.weights[u] * drawn.weights[v] * law(in_reach(drawn))
    means *= counts.sum() / means.sum()
    assert (counts % 1 == 0).all()
    assert np.median((counts / means)[means > 20]) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("power", [1, 2])
def test_correlations_follow_the_covariance_of_the_field(power):
    drawn = generate.correlations(80, 2, space="box", power=power, noise=0.25, observations=4000, rng=0)
    errors = values_of(drawn) - np.exp(-(in_reach(drawn) ** power)) / 1.25
    assert drawn.graph.every_pair
    assert np.abs(errors).mean() < 0.02


def test_a_mean_degree_keeps_the_largest_correlations():
    whole, cut = (values_of(generate.correlations(100, 2, degree, rng=0)) for degree in (None, 10))
    assert np.array_equal(cut, np.where(whole >= cut[cut > 0].min(), whole, 0))


def test_correlations_of_one_are_never_cut():
    assert generate.correlations(100, 0, 2, noise=0, leak=0, rng=0).graph.degrees.mean() >= 2


def test_weight_noise_keeps_the_edges_and_follows_their_costs():
    plain, exact, noisy = (
        generate.gravity(400, 3, sigma=0.5, weight_noise=noise, rng=0) for noise in (None, 0, 0.5)
    )
    u, v = plain.graph.edges()
    closeness = np.log(plain.weights[u] * plain.weights[v]) - 3 * np.log(lengths_of(plain)[u, v])
    assert np.array_equal(noisy.graph.edges(), (u, v))
    assert np.allclose(np.log(exact.graph.edge_weights()), closeness - closeness.mean())
    assert np.std(np.log(noisy.graph.edge_weights()) - closeness) == pytest.approx(0.5, rel=0.1)


@pytest.mark.parametrize("dimension", [0, 2])
@pytest.mark.parametrize(("process", "settings"), WEIGHTED)
def test_the_stored_recipe_gives_the_same_weights_at_any_thread_count(process, settings, dimension):
    # So many nodes take several blocks of pairs.
    drawn = getattr(generate, process)(1600, dimension, 12, rng=0, threads=1, **settings)
    again = generate.from_recipe(json.loads(json.dumps(drawn.model.to_dict())), rng=0, threads=3)
    assert drawn.graph.to_frame().equals(again.graph.to_frame())
    assert drawn.graph.degrees.mean() == pytest.approx(12, rel=0.05)
    assert (drawn.positions is None) == (dimension == 0)


@pytest.mark.parametrize(
    ("process", "settings", "cause"),
    [
        ("flows", {"nodes": 10**6}, "at most 100,000 nodes"),
        ("flows", {"lost": 0.1}, "does not apply"),
        ("flows", {"weight_noise": 1}, "does not apply"),
        ("flows", {"decay": "linear"}, "power or exponential"),
        ("flows", {"dimension": 0, "reach": 9}, "needs a dimension"),
        ("correlations", {"norm": 1}, "does not apply"),
        ("correlations", {"observations": 2}, "from 3"),
        ("gravity", {"mix": {"flows": 0.2}}, "cannot be mixed"),
        ("gravity", {"weight_noise": -1}, "from 0 to 10"),
        ("random_recipe", {"process": "flows"}, "one of gravity"),
    ],
)
def test_bad_settings_are_refused(process, settings, cause):
    with pytest.raises(SettingError, match=cause):
        getattr(generate, process)(**{"nodes": 100} | settings)
