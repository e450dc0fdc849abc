import pytest

from netdim import read_graph
from tests.support import edge_set


@pytest.mark.parametrize(
    ("edges", "nodes", "ids"),
    [
        ("2 10\n", "10\n3\n2\n", [2, 3, 10]),
        ("2 10\n", "Member no.,age\n3,40\n", [2, 3, 10]),
        ("2 10\n", "3 some name\n", [2, 3, 10]),
        ("2 10\n", "```text\n10\n3\n2\n```\n", [2, 3, 10]),
        ("2 10\n", "2\nNA\n", ["10", "2", "NA"]),
        ("Bo,Cy\n", "Name\nAnn Lee\nDee Fox\n", ["Ann Lee", "Bo", "Cy", "Dee Fox"]),
        ("Bo,Cy\n", "Label,Id\nx,Ann\n", ["Ann", "Bo", "Cy"]),
        ("Bo,Cy\n", "screen_name,age\nAnn,3\n", ["Ann", "Bo", "Cy"]),
        ("Bo,Cy\n", "age,id\n3,Ann\n", ["Ann", "Bo", "Cy"]),
        ("Bo,Cy\n", "Id;Label\nBo;x\nAnn Lee;y\n", ["Ann Lee", "Bo", "Cy"]),
        ("*Vertices 2\n*Edges\n1 2\n", "0\n", [1, 2, 0]),
    ],
)
def test_a_node_list_adds_nodes_and_leaves_the_edges(write, edges, nodes, ids):
    graph = read_graph(write(edges), node_list=write(nodes, "nodes.csv"))
    assert graph.ids.tolist() == ids
    assert {str(node) for edge in edge_set(graph) for node in edge} == set(
        map(str, read_graph(write(edges)).ids)
    )


def test_named_columns_become_attributes(write):
    nodes = write("id,club,age,zip\n3,red,40,007\n1.0,blue,,12\n9,red,7.5,13\n", "nodes.csv")
    graph = read_graph(write("1 2\n2 3\n"), node_list=nodes)
    assert graph.ids.tolist() == [1, 2, 3, 9]
    assert {name: values.tolist() for name, values in graph.attributes.items()} == {
        "club": ["blue", None, "red", "red"],
        "age": [None, None, 40, 7.5],
        "zip": ["12", None, "007", "13"],
    }


def test_added_nodes_leave_sides_and_attributes_in_place(write):
    edges = write('*Vertices 2 1\n1 "z" 0.5 0.5\n2 "b" 0.1 0.1\n*Edges\n1 2\n')
    graph = read_graph(edges, node_list=write("c\nb\nc\na\n", "nodes.csv"))
    assert (graph.ids.tolist(), graph.sides.tolist()) == (["z", "b", "c", "a"], [False, True, False, False])
    assert graph.attributes["x"].tolist() == [0.5, 0.1, None, None]
