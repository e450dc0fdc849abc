import networkx as nx
import numpy as np

from netdim import network_map


def test_the_command_gives_the_functions_map(netdim, tmp_path):
    document = netdim("map example:lesmis --dimension 3 -o m.npz --plot m.html --color dimension --json").json
    expected, arrays = network_map("example:lesmis", 3, rng=0), np.load(tmp_path / "m.npz")
    assert expected.to_dict().items() <= document.items()
    assert (arrays["nodes"].tolist(), arrays["radii"].tolist()) == (
        expected.nodes.tolist(),
        expected.radii.tolist(),
    )
    assert "Valjean" in (tmp_path / "m.html").read_text()


def test_a_file_colours_the_graph_for_gephi(netdim, tmp_path):
    (tmp_path / "teams.csv").write_text("".join(f"{node},{'ab'[node % 2]}\n" for node in range(34)))
    assert "Greedy routing" in netdim("map example:karate --color teams.csv -o m.graphml").out
    reds = nx.get_node_attributes(nx.read_graphml(tmp_path / "m.graphml"), "r")
    assert reds["0"] == reds["2"] != reds["1"]


def test_wrong_calls_are_refused_before_the_work(netdim):
    assert "--color needs --plot" in netdim("map example:karate --color degree").err
    assert "must end in" in netdim("map example:karate --plot m.jpg").err
    assert "no such file" in netdim("map example:karate --plot m.png --color nothing.csv").err.lower()


def test_the_space_and_the_weights_can_be_chosen(netdim):
    netdim("generate flows --nodes 120 --dimension 2 -o flows.edges")
    weighted = netdim("map flows.edges --dimension 2 --space sphere --json").json
    plain = netdim("map flows.edges --dimension 2 --space flat --weight-column none --json").json
    assert [(each["space"], each["weighted"]) for each in (weighted, plain)] == [
        ("sphere", True),
        ("flat", False),
    ]
