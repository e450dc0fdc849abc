import json

import networkx as nx
import pytest

from netdim import InputError, as_graph, read_graph
from tests.support import edge_set, pairs

NETWORK = nx.Graph([("Zoë", 7, {"weight": 2}), (7, (0, 1), {"weight": 3})])
NETWORK.add_node("7", club="red")


@pytest.mark.parametrize(
    "layout", [lambda network: nx.node_link_data(network, edges="links"), nx.adjacency_data]
)
def test_what_networkx_writes(write, layout):
    graph = read_graph(write(json.dumps(layout(NETWORK)), "download"))
    assert graph == as_graph(NETWORK)
    assert graph.attributes["club"].tolist() == [None, None, None, "red"]


@pytest.mark.parametrize(
    "document",
    [
        {"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1}]},
        {
            "nodes": [{"id": "a"}, {"id": "b"}],
            "links": [{"source": {"id": "a", "x": 1}, "target": {"id": "b"}}],
        },
        {"nodes": [{"id": "a"}, {"id": "b"}], "edges": [{"from": "a", "to": "b"}]},
        {"graph": {"nodes": {"a": {}, "b": {}}, "edges": [{"source": "a", "target": "b"}]}},
        {
            "elements": {
                "nodes": [
                    {"data": {"id": "71", "SUID": 71, "name": "a"}},
                    {"data": {"id": "72", "name": "b"}},
                ],
                "edges": [{"data": {"id": "73", "source": "71", "target": "72"}}],
            }
        },
        [{"source": "a", "target": "b"}],
        [["a", "b"]],
    ],
)
def test_other_writers(write, document):
    assert edge_set(read_graph(write(json.dumps(document)))) == pairs("ab")


def test_one_line_of_json_may_pass_the_limit_for_lines(write):
    assert read_graph(write('{"links": [[1, 2]],' + " " * 2**24 + '"more": 1}')).edge_count == 1


def test_numbers_beside_text_ids_are_places_for_networkx_and_else_ambiguous(write):
    document = {"nodes": [{"id": name} for name in "201"], "links": [{"source": 0, "target": 1}]}
    assert edge_set(read_graph(write(json.dumps(document | {"multigraph": False})))) == pairs(("2", "0"))
    with pytest.raises(InputError, match="ids or places"):
        read_graph(write(json.dumps(document)))


@pytest.mark.parametrize(("source", "target"), [("source", "target"), ("from", "to")])
def test_the_plainest_names_are_the_ends(write, source, target):
    link = {f"{source}_index": 0, f"{target}_index": 2, source: 0, target: 1}
    assert edge_set(read_graph(write(json.dumps({"nodes": [0, 1, 2], "edges": [link]})))) == pairs((0, 1))


def test_a_cytoscape_node_may_have_a_source_and_a_group(write):
    nodes = [{"group": "nodes", "data": {"id": "a", "source": "x", "target": "y", "group": "red"}}]
    nodes += [{"data": {"id": "b", "source": "x"}}]
    graph = read_graph(write(json.dumps([*nodes, {"data": {"source": "a", "target": "b"}}])))
    assert (edge_set(graph), graph.attributes["group"][0]) == (pairs(("a", "b")), "red")


@pytest.mark.parametrize("name", ["weight", "value", "strength"])
@pytest.mark.parametrize("write_graph", [nx.write_gml, nx.write_graphml, nx.write_gexf, None])
def test_one_nan_does_not_cost_the_other_weights(name, write_graph, tmp_path):
    graph, path = nx.Graph([(0, 1, {name: 2.0}), (1, 2, {name: float("nan")})]), tmp_path / "g"
    if write_graph:
        write_graph(graph, path)
    else:
        path.write_text(json.dumps(nx.node_link_data(graph, edges="links")))
    if name == "value" and write_graph in (nx.write_graphml, nx.write_gexf):  # It is no weight there.
        assert "ignored: 'value'" in str(read_graph(path).cleaning)
        return
    with pytest.raises(InputError, match="not always a number"):
        read_graph(path)
