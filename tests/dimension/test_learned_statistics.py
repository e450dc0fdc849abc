import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import sparse

from netdim import generate
from netdim.base.arrays import unit_rows
from netdim.dimension.learned.model import MODEL_FILE, load_model
from netdim.dimension.learned.readable import MOST_WHOLE_NODES, PATCH_NODES
from netdim.dimension.learned.statistics import balls, clouds, scales
from netdim.dimension.learned.statistics.all import named_statistics
from netdim.dimension.learned.statistics.neighbourhoods import MOST_NEIGHBOURS, Counts, count_around
from netdim.dimension.learned.statistics.spectrum import leading_eigenpairs
from netdim.measures.overlap import common_neighbours
from tests.naive import learned as naive
from tests.support import graphs, to_networkx
from training.simulate import fingerprint


def test_the_model_was_trained_on_these_statistics():
    """If this fails, train the model again: see training/README.md."""
    model = load_model()
    errors = np.abs((fingerprint() - model.fingerprint) / model.spread)
    named = named_statistics(generate.girg(200, rng=0).graph.adjacency, 1.0, np.random.default_rng(0))
    # Matrix products round differently on each processor, which can change who is nearest to whom.
    by_products = ("eigen", "localisation", "edge ranks", "diffusion")
    rounded = np.array([any(word in name for word in by_products) for name in named for _ in named[name]])
    assert errors[:, ~rounded].max() < 1e-3
    assert errors[:, rounded].mean() < 0.02
    assert errors.max() < 1
    assert MODEL_FILE.stat().st_size <= 2_000_000


@given(graphs(max_nodes=16))
def test_counts_around_a_node_equal_their_twin(graph):
    network, degrees = to_networkx(graph), graph.degrees
    found = count_around(graph.adjacency, np.arange(min(3, graph.node_count)), np.random.default_rng(0))
    for centre, row in enumerate(found):
        chosen = [
            u for u in sorted(network[centre]) if degrees[u] <= 3 * max(degrees[centre], degrees.mean())
        ]
        assert Counts(*row)._asdict() == naive.counts_around(network, centre, chosen)


def test_of_many_neighbours_a_fair_sample_is_taken():
    graph = generate.sphere(400, 2, 60, rng=0).graph
    found = count_around(graph.adjacency, np.arange(400), np.random.default_rng(0))
    assert (found[:, 0] == MOST_NEIGHBOURS).all()
    density = found[:, Counts._fields.index("edges")].mean() / (MOST_NEIGHBOURS * (MOST_NEIGHBOURS - 1) / 2)
    assert density == pytest.approx(nx.average_clustering(to_networkx(graph)), abs=0.01)


@given(graphs())
def test_common_neighbours_are_the_square_of_the_adjacency(graph):
    matrix = graph.to_scipy().toarray()
    assert common_neighbours(graph.adjacency).tolist() == (matrix @ matrix)[matrix > 0].tolist()


@given(graphs())
def test_the_search_equals_its_twin(graph):
    count, sizes = graph.node_count, np.array([2, 5, 12])
    marks = np.zeros((1, 3, 2))
    balls._search(
        graph.adjacency,
        np.array([0]),
        sizes,
        marks,
        np.full(count, -1, np.int32),
        np.empty(count + 1, np.int32),
    )
    assert marks[0] == pytest.approx(
        np.array([naive.search_marks(to_networkx(graph), 0, size) for size in sizes])
    )


def dense(scale, values):
    return sparse.csr_array((values, *scale.graph[::-1]), shape=(len(scale.inner),) * 2).toarray()


@pytest.mark.parametrize("seed", range(4))
def test_merging_sums_the_strengths_between_groups_and_the_strongest_edges_are_kept(seed):
    graph = generate.girg(150, 2, 12, temperature=0.4, rng=seed).graph.adjacency
    scale = scales.Scale.finest(graph, common_neighbours(graph), np.random.default_rng(seed))
    for _ in range(3):
        shares = dense(scale, scale.shares)
        top = shares >= np.sort(shares, axis=1)[:, [-4]]
        strong = scale.strongest(4)
        kept = dense(strong, strong.strengths) > 0
        assert ((kept | kept.T) == ((top | top.T) & (shares > 0))).all()
        groups = naive.matched([{v: row[v] for v in np.flatnonzero(row)} for row in shares])
        members, merged = np.eye(max(groups) + 1)[groups], scale.merged()
        expected = members.T @ (dense(scale, scale.strengths) + np.diag(scale.inner)) @ members
        assert dense(merged, merged.strengths) + np.diag(merged.inner) == pytest.approx(expected)
        scale = merged


def test_the_leading_eigenvalues_are_nearly_exact():
    graph = generate.neighbours(800, 4, 12, rng=0).graph
    scale = (graph.degrees + 0.2 * graph.degrees.mean()) ** -0.5
    exact = np.linalg.eigvalsh(graph.to_scipy().toarray() * np.outer(scale, scale))[::-1]
    assert leading_eigenpairs(graph.adjacency, np.random.default_rng(0))[0][:20] == pytest.approx(
        exact[:20], abs=0.003
    )


def test_the_nearest_rows_are_found_among_as_many_as_are_ever_read():
    count = max(MOST_WHOLE_NODES, PATCH_NODES)
    points = unit_rows(np.random.default_rng(0).standard_normal((count, 8), np.float32))
    gaps = 1 - points[-5:] @ points.T
    found = np.take_along_axis(gaps, clouds._nearest(points, np.arange(count - 5, count), 30), axis=1)
    assert found == pytest.approx(np.sort(gaps)[:, :30], rel=2e-3, abs=1e-6)
