"""No method counts an edge of weight 0 or less."""

import numpy as np
import pytest

import netdim
from netdim import generate

NODES = 120
METHODS = {
    "dimension": lambda graph: netdim.estimate_dimension(graph, "growth"),
    "groups": lambda graph: netdim.group_dimensions(graph, np.arange(NODES) % 2, "growth"),
    "local": lambda graph: netdim.local_dimension(graph, rng=0),
    "geometry": lambda graph: netdim.geometry_tests(graph, rng=0),
    "nc_lid": lambda graph: netdim.nc_lid(graph, distance="weighted"),
    "distance_lid": netdim.distance_lid,
    "map": lambda graph: netdim.network_map(graph, 2, rng=0),
    "embed": lambda graph: netdim.embed(graph, dimensions=4, rng=0),
    "evaluate": lambda graph: netdim.evaluate(graph, np.random.default_rng(0).random((NODES, 3))),
    "links": lambda graph: netdim.missing_links(graph, rng=0),
}


def with_untied(share):
    """A graph, and the same with this `share` of all pairs added at weights of 0 and −1."""
    rng, graph = np.random.default_rng(0), generate.neighbours(NODES, 2, 8, rng=0).graph
    ends, weights = np.array(graph.edges()), rng.uniform(2, 3, graph.edge_count)
    others = np.array(
        np.nonzero(np.triu(graph.to_scipy().toarray() == 0, 1) & (rng.random((NODES, NODES)) < share))
    )
    untied = -rng.integers(2, size=others.shape[1])
    return (
        netdim.Graph.from_edges(range(NODES), *ends, weights),
        netdim.Graph.from_edges(range(NODES), *np.hstack([ends, others]), np.append(weights, untied)),
    )


@pytest.mark.parametrize("share", [0.005, 1])
@pytest.mark.parametrize("method", METHODS)
def test_they_change_nothing_but_one_note(method, share):
    plain, signed = with_untied(share)
    expected, found = METHODS[method](plain), METHODS[method](signed)
    assert found.to_frame().equals(expected.to_frame())
    assert (
        str(found).count(f"Left out: {signed.edge_count - plain.edge_count:,} edges of weight 0 or less.")
        == 1
    )


@pytest.mark.parametrize("method", METHODS)
def test_many_in_a_sparse_list_are_a_stop(method):
    with pytest.raises(netdim.InputError, match=r"positive=True.*weight_column='none'"):
        METHODS[method](with_untied(0.1)[1])


def test_the_options_settle_it_and_looking_or_converting_never_stops(tmp_path):
    plain, signed = with_untied(0.1)
    assert netdim.as_graph(signed, positive=True) == plain
    assert netdim.nc_lid(netdim.as_graph(signed, weight_column="none")).degree.sum() == 2 * signed.edge_count
    assert netdim.info(signed).untied_edges == signed.edge_count - plain.edge_count
    netdim.write_graph(signed, tmp_path / "signed.edges")
    assert netdim.read_graph(tmp_path / "signed.edges", largest_component=True) == signed


def test_a_dense_matrix_is_no_sparse_list():
    plain, signed = with_untied(0.1)
    assert np.array_equal(netdim.nc_lid(signed.to_scipy().toarray()).lid, netdim.nc_lid(plain).lid)


def test_the_largest_component_is_joined_by_ties(write):
    table = write("source,target,weight\na,b,2\nb,c,2\na,c,2\nc,d,0\nd,e,3\n")
    assert netdim.read_graph(table, largest_component=True).ids.tolist() == ["a", "b", "c"]
