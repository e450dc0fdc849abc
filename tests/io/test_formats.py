import contextlib
import io

import igraph
import networkx as nx
import numpy as np
import openpyxl
import polars as pl
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

from netdim import Graph, InputError, read_graph, write_graph
from tests.io.samples import GEXF, GML, GRAPHML, SAMPLES, WEIGHTED
from tests.support import edge_set, pairs, read_table

PATH = Graph.from_edges(range(1, 6), [0, 1, 2], [1, 2, 3])
WEIGHTED_PATH = Graph.from_edges(range(1, 6), [0, 1, 2], [1, 2, 3], [0.5, 1, 1])


def test_published_files_need_no_options(data):
    rows = read_table(data / "files.tsv")
    graphs = {row["file"]: read_graph(data / "files" / row["file"]) for row in rows}
    assert rows
    assert {name: (graph.node_count, graph.edge_count) for name, graph in graphs.items()} == {
        row["file"]: (int(row["nodes"]), int(row["edges"])) for row in rows
    }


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


def test_graphml_from_igraph_goes_by_names(tmp_path):
    igraph.Graph.TupleList([("b", "a")]).write_graphml(str(tmp_path / "g.graphml"))
    assert read_graph(tmp_path / "g.graphml").ids.tolist() == ["b", "a"]


def test_graphml_whose_edges_come_before_their_nodes(write):
    text = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
    <key id="k" for="node" attr.name="id" attr.type="string"/><graph edgedefault="undirected">
    <edge source="c" target="b"/><node id="a"/><node id="b"/><node id="c"/></graph></graphml>"""
    graph = read_graph(write(text))
    assert (graph.ids.tolist(), edge_set(graph)) == (["a", "b", "c"], pairs("bc"))


def test_graphml_attributes_of_mixed_type(tmp_path):
    network = nx.Graph([(1, 2, {"weight": 5, "kind": "x"}), (2, 3, {"weight": 2.5, "kind": 1})])
    nx.write_graphml(network, tmp_path / "g.graphml")
    assert read_graph(tmp_path / "g.graphml").edge_weights().tolist() == [5, 2.5]


def test_sif_names_may_hold_commas(write):
    assert read_graph(write("a,1 pp b,2\nb,2 pp c,3\n", "g.sif")).ids.tolist() == ["a,1", "b,2", "c,3"]


def test_repeated_labels_do_not_merge_nodes(write):
    graph = read_graph(write('*Vertices 3\n1 "Lee"\n2 "Lee"\n3 "Bo"\n*Edges\n1 3\n2 3\n'))
    assert (graph.ids.tolist(), graph.edge_count) == ([1, 2, 3], 2)


def test_sif_with_tabs_has_names_with_spaces(write):
    graph = read_graph(write("gene a\tbinds to\tgene b\tgene c\nlone gene\n", "g.sif"))
    assert graph.ids.tolist() == ["gene a", "gene b", "gene c", "lone gene"]


def test_parquet(tmp_path):
    pl.DataFrame(
        {"when": [9, 9, 9, 9], "to": [2, 3, 4, 5], "from": [1, 2, 3, 5], "weight": [0.5, 1, 1, 1]}
    ).write_parquet(tmp_path / "g")
    assert read_graph(tmp_path / "g") == WEIGHTED_PATH


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_with_a_title_a_margin_and_several_sheets(write):
    rows = [
        ["My network"],
        [],
        [None, "Source", "Target", "Weight"],
        [None, 1, 2.0, 0.5],
        [None, "2", 3, 1],
        [None, 3, 4, 1],
        [None, 5, 5, 1],
    ]
    assert read_graph(write(workbook(Nodes=[["Id"]], Edges=rows), "g.xlsx")) == WEIGHTED_PATH
    ambiguous = write(workbook(Old=[[1, 2]], New=[["007", "a, b"]]), "g.xlsx")
    with pytest.raises(InputError, match=r"--member.*'Old', 'New'"):
        read_graph(ambiguous)
    assert read_graph(ambiguous, member="new").ids.tolist() == ["007", "a, b"]


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "dia", "bsr"])
def test_scipys_npz(tmp_path, layout):
    scipy.sparse.save_npz(tmp_path / "g.npz", WEIGHTED_PATH.to_scipy().asformat(layout))
    assert (read_graph(tmp_path / "g.npz").to_scipy() != WEIGHTED_PATH.to_scipy()).nnz == 0


class Tripwire:
    def __reduce__(self):
        return pytest.fail, ("a pickle was loaded",)


@pytest.mark.parametrize("prefix", ["adj_", "adj_matrix."])
def test_graph2gauss_npz_is_read_without_its_pickles(tmp_path, prefix):
    matrix = PATH.to_scipy()
    arrays = {prefix + part: getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")}
    np.savez(tmp_path / "g.npz", **arrays, idx_to_node=np.array([Tripwire()]))
    assert read_graph(tmp_path / "g.npz").edge_count == 3
    for broken in (np.array([Tripwire()]), matrix.indices + 10**6):
        np.savez(tmp_path / "g.npz", **arrays | {prefix + "indices": broken})
        with pytest.raises(InputError, match="arrays cannot be used"):
            read_graph(tmp_path / "g.npz")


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
        ("g.graph", "0 1\n1 2\n", "--format edgelist"),
        ("g.net", "*Vertices 2\n*Edges 20\n1 2\n", "declares 20 edges"),
        ("g.net", "*Vertices 2\n*Ties\n1 2\n", "not valid Pajek"),
        ("g.sif", "a\tpp\tb\nb pp c\n", "line 2 .*spaces"),
        ("g.adj", "0 1 1\n1 0 1\n1 1 0\n", "adjacency matrix"),
        ("g.col", "p edge 5 3\ne 1 2\n", "line 1 declares 3 edges, and 1 follow"),
        ("g.sif", "a pp b\nc pp\n", "line 2 .*no target"),
        ("g.txt", "a pp b\nb pp c\nc pd a\n", "--format sif"),
        ("g.txt", "".join(f"{9000 + node} {node} {node + 1}\n" for node in range(20)), "--source-column 2"),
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


@pytest.mark.parametrize(
    ("edges", "nodes", "ids"),
    [
        ("2 10\n", "10\n3\n2\n", [2, 3, 10]),
        ("2 10\n", "Member no.,age\n3,40\n", [2, 3, 10]),
        ("2 10\n", "3 some name\n", [2, 3, 10]),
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


def test_ids_that_look_alike_are_reported(write):
    assert "look alike are different nodes, such as 'ANN' and 'Ann'" in str(
        read_graph(write("Ann Bo\nANN Bo\n")).cleaning
    )


names = st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Cn"]) | st.sampled_from(" \"'#%,;{<&\\"),
    min_size=1,
    max_size=5,
)
id_lists = st.sampled_from(
    [
        st.integers(0, 40),
        st.integers(-(2**70), 2**70),
        names.filter(lambda name: not name.lstrip("-").isdecimal()),
    ]
)


@st.composite
def any_graph(draw):
    ids = sorted(draw(st.lists(draw(id_lists), min_size=1, max_size=8, unique=True)))
    edges = draw(
        st.lists(st.tuples(*[st.integers(0, len(ids) - 1)] * 2, st.floats(allow_nan=False)), max_size=12)
    )
    sources, targets, weights = (
        [edge[column] for edge in edges if edge[0] != edge[1]] for column in range(3)
    )
    return Graph.from_edges(ids, sources, targets, weights if weights and draw(st.booleans()) else None)


@pytest.mark.parametrize("name", ["g.edges", "g.txt.gz", "g.mtx", "g.graphml.XZ", "g.npz"])
@given(graph=any_graph())
def test_what_we_write_reads_back_whole(tmp_path_factory, name, graph):
    path = tmp_path_factory.mktemp("round") / name
    write_graph(graph, path)
    assert read_graph(path) == graph


def test_other_tools_read_what_we_write(tmp_path):
    for name in ("g.edges", "g.mtx", "g.graphml", "g.npz"):
        write_graph(WEIGHTED_PATH, tmp_path / name)
    assert np.loadtxt(tmp_path / "g.edges").tolist() == [[1, 2], [2, 3], [3, 4]]
    assert nx.read_graphml(tmp_path / "g.graphml", int).adj == WEIGHTED_PATH.to_networkx().adj
    for matrix in (scipy.io.mmread(tmp_path / "g.mtx"), scipy.sparse.load_npz(tmp_path / "g.npz")):
        assert np.array_equal(matrix.toarray(), WEIGHTED_PATH.to_scipy().toarray())


def test_ids_that_collide_as_text_are_refused_and_the_old_file_stays(write):
    path = write("precious", "g.edges")
    with pytest.raises(InputError, match="both '1' as text"):
        write_graph([(1, "1")], path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["precious"]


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


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=80)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), splinters), min_size=1, max_size=4))
def test_a_mutated_file_gives_a_graph_or_a_clear_error(tmp_path_factory, name, edits):
    content = SAMPLES[name].encode()
    for place, removed, inserted in edits:
        start = int(place * len(content))
        content = content[:start] + inserted + content[start + removed :]
    path = tmp_path_factory.mktemp("mutated") / name
    path.write_bytes(content)
    with contextlib.suppress(InputError):
        graph = read_graph(path)
        assert (graph.to_scipy() != graph.to_scipy().T).nnz == 0
