import networkx as nx
import pytest

from netdim import InputError, as_graph, read_graph
from netdim.cli.app import run
from netdim.evaluation.api import as_labels
from netdim.io.nodes.values import node_weights

NUMBERS, NAMES = as_graph([(1, 100000)]), as_graph([("Ann Lee", "Bo")])


def labels(given, graph):
    return as_labels(given, graph, []).names.tolist()


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (NUMBERS, "1 2\n1e+05 3\n"),
        (NUMBERS, "Our data\nMitglied;Wert\n1.0;2\n100000.0;3\n"),
        (NUMBERS, ",0\n1,2\n100000,3\n"),
        (NUMBERS, '"x"\n"1" 2\n"100000" 3\n'),
        (NAMES, "who,class\nAnn Lee,2\nBo,3\n"),
        (NAMES, "Ann Lee,2\nBo,3\n"),
        (NAMES, "Wer,Wert\nAnn Lee,2\nWer,Wert\nBo,3\n"),
        (NAMES, ",,node,value\n,,Ann Lee,2\n,,Bo,3\n"),
    ],
)
def test_weights_and_labels_find_their_header_and_their_nodes(write, graph, text):
    assert node_weights(write(text), graph, []).tolist() == [2, 3]
    assert labels(write(text), graph) == ["2", "3"]


def test_a_bad_first_row_is_not_passed_over(write):
    with pytest.raises(InputError, match=r"line 1 .*not a number"):
        node_weights(write("Ann Lee,heavy\nBo,3\n"), NAMES, [])


def test_an_attribute_serves_as_labels_and_survives_the_results(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    network = nx.karate_club_graph()
    nx.set_node_attributes(network, "BSc", "degree")
    nx.write_graphml(network, "in.graphml")
    assert run(["lid", "in.graphml", "-o", "out.graphml"]) == 0
    first = nx.read_graphml("out.graphml").nodes["0"]
    assert (first["club"], first["input_degree"], first["degree"]) == ("Mr. Hi", "BSc", 16)
    assert run(["embed", "in.graphml", "--dimensions", "4", "-o", "v.npz"]) == 0
    assert run(["evaluate", "in.graphml", "v.npz", "--labels", "club", "--json"]) == 0
    assert '"classes": 2' in capsys.readouterr().out
    with pytest.raises(InputError, match="no such file, and the nodes' attributes are 'club', 'degree'"):
        labels("team", read_graph("in.graphml"))


def test_the_ids_may_come_second(write):
    assert labels(write("party,node\nred,Bo\n"), NAMES) == ["", "red"]
