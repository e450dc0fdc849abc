import math

import numpy as np
import pytest
from scipy import integrate, stats

from netdim import theory


@pytest.mark.parametrize("dimension", [2, 3, 8, 20])
def test_wrapped_volumes_in_norm_1_follow_the_irwin_hall_law(dimension):
    shares = np.geomspace(1e-8, 0.999, 25)
    sums = stats.irwinhall(dimension).ppf(shares)
    assert theory.ball_volume(sums / 2, dimension, 1) == pytest.approx(
        stats.irwinhall(dimension).cdf(sums), rel=1e-6
    )


def test_a_wrapped_disc_loses_four_segments():
    radius = np.linspace(0.51, 0.7, 20)
    segment = radius**2 * np.arccos(0.5 / radius) - 0.5 * np.sqrt(radius**2 - 0.25)
    assert theory.ball_volume(radius, 2, 2) == pytest.approx(np.pi * radius**2 - 4 * segment, rel=1e-6)


@pytest.mark.parametrize(("dimension", "norm"), [(3, 1.5), (10, 2), (5, 30), (100, 3), (4, math.inf)])
def test_the_volume_of_a_random_distance_is_uniform(dimension, norm):
    distances = np.linalg.norm(np.random.default_rng(0).uniform(0, 0.5, (40_000, dimension)), norm, axis=1)
    assert stats.kstest(theory.ball_volume(distances, dimension, norm), "uniform").pvalue > 1e-3


@pytest.mark.parametrize("logistic", [False, True])
@pytest.mark.parametrize("temperature", [0.01, 0.5, 0.9])
@pytest.mark.parametrize("affinity", [1e-6, 0.02, 0.9, 50, 1e9])
def test_the_mean_edge_probability_is_the_integral_over_positions(affinity, temperature, logistic):
    def density(log_volume):
        return math.exp(log_volume) * theory.edge_probability(
            math.exp(log_volume), affinity, temperature, logistic
        )

    knee = min(0, math.log((1 - temperature) * affinity))
    expected = sum(
        integrate.quad(density, *span, epsabs=0, limit=200)[0]
        for span in [(knee - 30, knee - 1), (knee - 1, knee), (knee, min(0, knee + 1)), (min(0, knee + 1), 0)]
    )
    assert theory.mean_edge_probability(affinity, temperature, logistic) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("norm", [1, 2, 3.5])
def test_chi_power_is_the_sum_of_powers_of_chi(norm):
    draws = theory.chi(norm).rvs((20_000, 6), random_state=0)
    assert stats.kstest((np.abs(draws) ** norm).sum(axis=1), theory.chi_power(norm, 6).cdf).pvalue > 1e-3
    assert theory.chi_power(norm, 6).mean() == pytest.approx(12 / norm)


@pytest.mark.parametrize(("norm", "dimension", "delta"), [(2, 100, 0.2), (1, 10, 0.05), (5, 400, 0.3)])
def test_the_tail_bound_holds(norm, dimension, delta):
    law, share = theory.chi_power(norm, dimension), math.sqrt(2 * delta) + delta
    tail = max(law.sf((1 + share) * law.mean()), law.cdf((1 - share) * law.mean()))
    assert tail <= theory.chi_tail_bound(norm, dimension, delta)


@pytest.mark.parametrize("norm", [1, 3, 200])
def test_ball_samples_match_rejection_sampling(norm):
    cube = np.random.default_rng(1).uniform(-1, 1, (60_000, 3))
    inside, drawn = cube[np.linalg.norm(cube, norm, axis=1) <= 1], theory.sample_ball(20_000, 3, norm, rng=0)
    for statistic in (lambda points: points[:, 0], lambda points: np.linalg.norm(points, axis=1)):
        assert stats.ks_2samp(statistic(inside), statistic(drawn)).pvalue > 1e-3


@pytest.mark.parametrize(
    ("dimension", "norm", "exact"), [(5, 2.000001, 2), (2, 1, math.inf), (4, 500, math.inf)]
)
def test_sampled_triangle_probabilities_match_the_closed_forms(dimension, norm, exact):
    sampled = theory.triangle_probability(dimension, norm, samples=200_000)
    assert sampled == pytest.approx(theory.triangle_probability(dimension, exact), abs=0.005)


def test_the_dimension_bound_inverts_the_clustering_bound():
    assert theory.dimension_bound(theory.clustering_bound(12, 2.7), 2.7) == pytest.approx(12)
