"""Every command gives a true answer or a clear refusal on graphs at the edge of what it is for."""

import networkx as nx
import pytest

from netdim import write_graph

GRAPHS = {
    "no edges": nx.empty_graph(5),
    "one edge": nx.path_graph(2),
    "triangle": nx.cycle_graph(3),
    "star": nx.star_graph(80),
    "tree": nx.balanced_tree(3, 4),
    "clique": nx.complete_graph(60),
    "bipartite": nx.complete_bipartite_graph(30, 40),
    "a thousand components": nx.disjoint_union_all([nx.cycle_graph(3), nx.path_graph(2)] * 500),
}


@pytest.fixture(params=GRAPHS)
def network(request, netdim, tmp_path):
    write_graph(GRAPHS[request.param], tmp_path / "g.txt")
    return GRAPHS[request.param]


def refused(result, cause):
    return result.status == 1 and cause in result.err.splitlines()[-1]


def test_no_dimension_is_claimed(netdim, network):
    assert netdim("info g.txt --json").json["components"] == nx.number_connected_components(network)
    for method in ("fit", "growth", "cycles"):
        found = netdim(f"dimension g.txt --method {method} --json").json
        assert (found["verdict"], found["dimension"]) == ("inconclusive", None)
    bands = netdim("dimension g.txt --method bands --json").json
    assert bands["estimate"] == (0 if nx.transitivity(network) else None)
    assert netdim("geometry g.txt --json").json["geometric"] is None
    assert "cannot be told" in netdim("report g.txt -o g.html --no-lid").out


def test_lid_is_zero_where_communities_are_balls(netdim, network):
    assert (netdim("lid g.txt --json").json["max"] == 0) == (network is not GRAPHS["tree"])
    assert netdim("lid g.txt --method distance --json").json["nodes"] == len(network)


def test_vectors_and_links(netdim, network):
    embed, links = netdim("embed g.txt -o v.npz --json"), netdim("links g.txt --json")
    compare = netdim("compare g.txt --repeats 1 --dimensions 4 --num-walks 1 --epochs 1 --holdout 0.1 --json")
    if not network.edges:
        assert refused(embed, "no edges")
        assert refused(links, "no edges")
    else:
        assert netdim("evaluate g.txt v.npz --json").json["f1"] > 0.5
        assert not any(network.has_edge(row["source"], row["target"]) for row in links.json["links"])
    if nx.is_forest(network):
        assert refused(compare, "no edge can be held out")
    elif nx.density(network) == 1 or nx.is_bipartite(network):
        assert refused(compare, "every pair of nodes is an edge")
    else:
        assert len(compare.json["entries"]) == 8
