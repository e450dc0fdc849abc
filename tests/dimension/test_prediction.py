import networkx as nx
import numpy as np
import pytest

from netdim import estimate_dimension, generate
from netdim.dimension.prediction.estimate import with_plateau
from netdim.dimension.prediction.result import PredictionResult


@pytest.mark.parametrize(("space", "dimension"), [("sphere", 2), ("box", 3), ("torus", 2)])
def test_the_curve_flattens_at_the_true_dimension(space, dimension):
    graph = generate.gravity(900, dimension, 14, space=space, temperature=0.2, rng=0).graph
    result = estimate_dimension(graph, "prediction", rng=0)
    assert (result.dimension, result.open_ended) == (dimension, False)
    assert result.gains[dimension - 1] > result.gains[dimension - 2] + 0.5


def test_degrees_alone_give_no_dimension():
    result = estimate_dimension(generate.chung_lu(900, 14, rng=0).graph, "prediction", rng=0)
    assert (result.dimension, result.interval) == (None, None)
    assert max(result.gains) < 0.05


@pytest.mark.parametrize(
    ("gains", "expected"),
    [
        ([1, 2, 3, 3, 3, 3, 3, 3, 3], (3, (3, 3), False)),
        ([1, 1.5, 2, 2.2, 2.4, 2.5, 3, 3, 3], (8, (7, 8), False)),
        ([3, 3.1, 3.2, 3.38, 3.46, 3.51, 3.56, 3.55, 3.6], (None, (3, 16), True)),
        ([1.9, 2.2, 2.4, 2.7, 2.85, 2.9, 3, 3.1, 3.3], (None, (7, 16), True)),
    ],
)
def test_a_curve_that_keeps_rising_gives_a_range(gains, expected):
    result = with_plateau(PredictionResult(), np.array(gains), 0.05)
    assert (result.dimension, result.interval, result.open_ended) == expected


@pytest.mark.parametrize(
    "network", [nx.complete_graph(80), nx.path_graph(500), nx.complete_bipartite_graph(40, 40)]
)
def test_it_says_why_there_is_nothing_to_predict(network):
    assert (
        estimate_dimension(network, "prediction", rng=0)
        .answer()
        .startswith("Prediction names no dimension: ")
    )
