import contextlib

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netdim import InputError, read_graph
from tests.io.samples import BINARY, CASES, GEXF, GML, GRAPHML, PATH, SAMPLES, WEIGHTED, WEIGHTED_PATH
from tests.support import edge_set, pairs, read_table


def test_published_files_need_no_options(data):
    rows = read_table(data / "files.tsv")
    graphs = {row["file"]: read_graph(data / "files" / row["file"]) for row in rows}
    assert rows
    assert {name: (graph.node_count, graph.edge_count) for name, graph in graphs.items()} == {
        row["file"]: (int(row["nodes"]), int(row["edges"])) for row in rows
    }


STOPS = {
    "id_name_id_name.csv": "id and its name. Pass `source_column=1` `target_column=3`",
    "friends_in_one_cell.csv": "list several nodes",
    "source_column_empty.csv": "line 2 .*lacks",
    "source_column_missing.csv": "'weight' does not look like nodes",
    "na_hub.csv": "missing value",
    "user_item_overlap.csv": "bipartite=True",
    "web_two_label_columns.csv": "stray cell or column",
    "graph.dot": "DOT",
    "two_indented.gml": "several graphs",
    "stack_and_coords.mat": "stack of 12 × 12 × 4.*coords",
    "cut.graph": "cut off",
    "nan_weights.graphml": "line 5 has '(NaN|nan)'",
}


@pytest.mark.parametrize("case", read_table(CASES.with_suffix(".tsv")), ids=lambda case: case["file"])
def test_files_as_people_have_them(case):
    if case["file"] in STOPS:
        assert "stop" in case["outcome"]
        with pytest.raises(InputError, match=STOPS[case["file"]]):
            read_graph(CASES / case["file"])
        return
    graph = read_graph(CASES / case["file"])
    assert (graph.node_count, graph.edge_count) == (int(case["nodes"]), int(case["edges"]))
    if case["weights"]:
        assert sorted(graph.edge_weights()) == list(map(float, case["weights"].split()))


def test_a_declared_direction_is_reported_as_lost(write):
    for name in ("g.graphml", "g.gexf", "g.gml"):
        assert "direction dropped from 3 one-way edges" in str(
            read_graph(write(SAMPLES[name], name)).cleaning
        )
    assert "direction" not in str(read_graph(write(SAMPLES["g.col"], "g.col")).cleaning)


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_as_saved_on_any_system(write, name):
    text, expected = SAMPLES[name], WEIGHTED_PATH if name in WEIGHTED else PATH
    assert read_graph(write(text, name)) == expected
    assert read_graph(write("\ufeff" + text.replace("\n", "\r\n"), name.upper())) == expected
    assert read_graph(write(text.replace("UTF-8", "UTF-16").encode("utf-16"), name)) == expected


@pytest.mark.parametrize("name", ["g.graphml", "g.gexf", "g.gml", "g.net", "g.mtx", "g.col"])
def test_a_format_with_a_signature_needs_no_suffix(write, name):
    assert read_graph(write(SAMPLES[name], "download")) == read_graph(write(SAMPLES[name], name))


@pytest.mark.parametrize("writer", [nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek])
def test_what_networkx_writes_keeps_its_names_and_their_order(tmp_path, writer):
    network = nx.Graph([("Zoë", "Ann Lee"), ("Ann Lee", "R&D")])
    network.add_node("007")
    writer(network, tmp_path / "graph")
    graph = read_graph(tmp_path / "graph")
    assert (graph.ids.tolist(), edge_set(graph)) == (list(network), pairs(*network.edges))


ENTITY = '<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b SYSTEM "absent.txt">]>\n'


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.graphml", GRAPHML.replace("<graphml", ENTITY + "<graphml"), "line 2 declares an XML entity"),
        ("g.gexf", GEXF.replace("<gexf", ENTITY + "<gexf"), "XML entity"),
        ("g.graphml", GRAPHML[:-30], "cut off"),
        ("g.graphml", GRAPHML.replace("</graphml>", "<graph/></graphml>"), "second graph"),
        ("g.gexf", GEXF.replace('target="4"', 'target="9"'), "line 4 .*'9'"),
        ("g.gml", GML[:-20], "not valid GML.*line 4"),
        ("g.net", "*Vertices 2\n*Edges\n1 9\n", "not valid Pajek"),
        ("g.net", "*Vertices 2000000000\n", "limit"),
        ("g.graph", "2000000000 0\n", "limit"),
        ("g.col", "p edge 2000000000 0\n", "limit"),
        ("g.graph", "5 3\n2\n1 3\n", "line 1 .*declares 5 nodes and 3 edges.*cut off"),
        ("g.graph", "0 1\n1 2\n", "format='edgelist'"),
        ("g.net", "*Vertices 2\n*Edges 20\n1 2\n", "declares 20 edges"),
        ("g.net", "*Vertices 2\n*Ties\n1 2\n", "not valid Pajek"),
        ("g.sif", "a\tpp\tb\nb pp c\n", "line 2 .*spaces"),
        ("g.graph", "5 1\n2\n1\n", "declares 5 nodes, and 2 follow"),
        ("g.gml", GML.replace("id 2", "id 1"), "two nodes have the id '1'"),
        ("g.gml", GML.replace("target 4", "target 9"), "'9', which is not a declared node"),
        ("g.gml", GML.replace("weight 0.5", "weight NAN"), "not always a number"),
        ("g.json", '{"error": "quota"}', "no list of `links` or `edges`, only 'error'"),
        ("g.json", '{"nodes": [{"id": 1}], "links": [{"source": 1', "broken or cut off"),
        ("g.json", '{"nodes": [{"id": 1}], "links": [{"source": 1}]}', "needs a `source` and a `target`"),
        ("g.json", "[" * 10**5, "broken"),
        ("g.mtx", "%%MatrixMarket matrix array real general\n2 2\n0\n1\n1\n", "4 values, and 3 follow"),
        ("g.col", "p edge 5 3\ne 1 2\n", "line 1 declares 3 edges, and 1 follow"),
        ("g.sif", "a pp b\nc pp\n", "line 2 .*no target"),
        ("g.txt", "a pp b\nb pp c\nc pd a\n", "format='sif'"),
        ("g.txt", "".join(f"{9000 + node} {node} {node + 1}\n" for node in range(20)), "source_column=2"),
        ("g.txt", WEIGHTED["own.txt"][:-4], "declares 3 edges, and 2 follow"),
        ("g.txt", "<!DOCTYPE html>\n<html lang=en>\n", "web page"),
        ("g.csv", "from;to;weight\n1;2;0,5\n2;3;1.200\n", "line 3 .*thousands"),
        ("g.xlsx", "1,2\n", "workbook is damaged"),
        ("g.parquet", "PAR1\0", "cut off"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(write, name, text, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_graph(write(text, name))


def test_ids_that_look_alike_are_reported(write):
    assert "look alike are different nodes, such as 'ANN' and 'Ann'" in str(
        read_graph(write("Ann Bo\nANN Bo\n")).cleaning
    )


splinters = st.sampled_from(
    [
        b"",
        b"\n",
        b" ",
        b"\t",
        b",",
        b'"',
        b"#",
        b"-1",
        b"0",
        b"9" * 25,
        b"1e400",
        b"nan",
        b"\xff",
        b"\r",
        b"<",
        b"[",
        b"\xc2\xa0",
    ]
)


@pytest.mark.parametrize("name", [*SAMPLES, *BINARY])
@settings(max_examples=80)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), splinters), min_size=1, max_size=4))
def test_a_mutated_file_gives_a_graph_or_a_clear_error(tmp_path_factory, name, edits):
    content = BINARY.get(name) or SAMPLES[name].encode()
    for place, removed, inserted in edits:
        start = int(place * len(content))
        removed = len(inserted) if name in BINARY and removed else removed  # Sizes then stay true.
        content = content[:start] + inserted + content[start + removed :]
    path = tmp_path_factory.mktemp("mutated") / name
    path.write_bytes(content)
    with contextlib.suppress(InputError):
        graph = read_graph(path)
        assert (graph.to_scipy() != graph.to_scipy().T).nnz == 0
