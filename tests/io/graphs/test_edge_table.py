import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netdim import InputError, read_graph
from netdim.io.tables import rows
from tests.support import edge_set, pairs

NUMBERS = pairs((1, 2), (2, 3), (1, 10))
NAMES = pairs(("Ann Lee", "Bo"), ("Bo", "Muñoz"), ("Ann Lee", "Cy"))


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n1 10",
        "  1   2 \r\n\r\n2\t3\r\n1 \t 10\r\n",
        "1 2\r2 3\r1 10\r",
        "# a remark, with a comma\n% another\n1,2\n#5,6\n2,3\n1,10\n",
        "\ufeffSource;Target\n1;2\n;\n2;3\n1;10\n",
        "sep=;\nMy network 2024;;\n\na;b;\n1;2;\n2;3;\n1;10;\n",
        "from, to\n1 2\n2 3\n1 10\n",
        "1, 2\n2, 3\n1, 10\n",
        '"1","2"\n"2","3"\n"1","10"\n',
        "1|2|-1\n2|3|0\n1|10|0\n",
        "1 2 1700000000\n2 3 1700000001\n1 10 1700000002\n",
        "1 2 0,5\n2 3 1,5\n1 10 2,5\n",
        "1 2\n2 3 0.5 late\n1 10 7\n",
        "1 2 {'weight': 4}\n2 3 {}\n1 10 # the last\n",
        "1.0,2.0\n2.0,3.0\n1.0,10.0\n",
        "1.000e+00 2.000e+00\n2.000e+00 3.000e+00\n1.000e+00 1.000e+01\n",
        "1E+00,2\n2E+00,3\n1.0E+01,1\n",
        ",0,1\n0,1,2\n1,2,3\n2,1,10\n",
        '"V1" "V2"\n"1" 1 2\n"2" 2 3\n"3" 1 10\n',
        "Id,Target,Source\n7,2,1\n8,3,2\n9,10,1\n",
        "source,target\n1,2\n2,3\nsource,target\n1,10\n",
        '"from" "to"\n"3" 1 2\n"7" 2 3\n"9" 1 10\n',
        "year,month,origin,dest\n2013,1,1,2\n2013,1,2,3\n2013,1,1,10\n",
        "id,start_time,end_time,start_node,end_node\n7,0,0,1,2\n8,0,0,2,3\n9,0,0,1,10\n",
        "#Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\n7\t1\t2\n8\t2\t3\n9\t1\t10\n",
        "Wave 2\nsource target\n1 2\n2 3\n1 10\n",
        "source,target,weight\n1.0,2,\n2,3,\n1,1e+01,\n",
        "1,2\n\ufeff2,3\n1,10\x1a",
        "10 10 3\n1 2\n2 3\n1 10\n",
    ],
)
def test_spellings_of_one_graph_with_integer_ids(write, text):
    graph = read_graph(write(text))
    assert (graph.ids.tolist(), edge_set(graph), graph.weights) == ([1, 2, 3, 10], NUMBERS, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee,Bo\nBo,Muñoz\nAnn Lee,Cy\n",
        "Ann Lee\tBo\nBo\tMuñoz\nAnn Lee\tCy\n",
        '"Ann Lee"  Bo\nBo Muñoz\n"Ann Lee" "Cy"\n',
        "Friends, by year\nSOURCE ; TARGET\nAnn Lee ; Bo\nBo ; Muñoz\nAnn Lee ; Cy\n",
        "Friends\n\nAnn Lee,Bo\nBo,Muñoz\nAnn Lee,Cy\n",
        "#person_a,person_b\nAnn Lee,Bo\nBo,Muñoz\nAnn Lee,Cy\n",
        "SOURCE_SUBREDDIT\tTARGET_SUBREDDIT\nAnn Lee\tBo\nBo\tMuñoz\nAnn Lee\tCy\n",
        "hash,from_address,to_address\nx,Ann Lee,Bo\ny,Bo,Muñoz\nz,Ann Lee,Cy\n",
        "user_id,friend_id\nAnn Lee,Bo\nBo,Muñoz\nAnn Lee,Cy\n",
        "V1,V2\nAnn Lee,Bo\nBo,Muñoz\nAnn Lee,Cy\n",
        "who,whom,year\nAnn Lee,Bo,1999\nBo,Muñoz,2001\nAnn Lee,Cy,2003\n",
        'from,to,why\nAnn Lee,Bo,"two\nlines, ""quoted"""\nBo,Muñoz,\nAnn Lee,Cy,work\n',
    ],
)
def test_spellings_of_one_graph_with_text_ids(write, text, encoding):
    graph = read_graph(write(text.encode(encoding)))
    assert (graph.ids.tolist(), edge_set(graph)) == (["Ann Lee", "Bo", "Cy", "Muñoz"], NAMES)


@pytest.mark.parametrize(
    "ids",
    [
        ["007", "1", "7"],
        ["C#", "NA", "null"],
        ["+7", "-0", "7"],
        ["1", "2", "x"],
        ["007", "7", "NA"],
        ["1.1", "1.10", "1.2"],
        ["node1", "node2", "node3"],
        ["u", "v", "w"],
        ["Αθήνα", "Москва", "東京"],
        [-5, 3, 10**12],
        [9, 2**63, 2**80],
    ],
)
@pytest.mark.parametrize("separator", " ,")
def test_ids_stay_as_written(write, ids, separator):
    for a, b, c in (ids, ids[::-1], ids[1:] + ids[:1]):
        graph = read_graph(write(f"{a}{separator}{b}\n{b}{separator}{c}\n{c}{separator}{a}\n"))
        assert (graph.ids.tolist(), graph.edge_count) == (ids, 3)


@pytest.mark.parametrize("name", ["sp|P{}|A", "Paris,_{}"])
def test_a_mark_inside_ids_is_no_separator(write, name):
    a, b, c = map(name.format, "123")
    assert edge_set(read_graph(write(f"{a} {b}\n{b} {c}\n"))) == pairs((a, b), (b, c))


@pytest.mark.parametrize("ids", [["aYдad", "бYd", "ж"], ["ad😀😀Y", "e✅✅c2Y", "✅"]])
def test_utf8_that_does_not_look_like_prose(write, ids):
    assert read_graph(write("{0},{1}\n{2},{0}\n".format(*ids))).ids.tolist() == ids


def test_a_node_named_like_a_column(write):
    assert read_graph(write("Source,Target\nTarget,Costco\n")).ids.tolist() == ["Costco", "Target"]


@pytest.mark.parametrize(
    ("row", "ends"), [("{time} {u} {v}", (2, 3)), ("{count} {u} {v}", (2, 3)), ("{u} {relation} {v}", (1, 3))]
)
def test_ends_in_other_columns_are_noticed(write, row, ends):
    rng = random.Random(0)
    rows = [
        row.format(time=10 * i, count=i, u=rng.randrange(2000), v=rng.randrange(2000), relation=i % 9)
        for i in range(8000)
    ]
    with pytest.raises(InputError, match="Pass `source_column={}` `target_column={}`".format(*ends)):
        read_graph(write("\n".join(rows)))


def test_hashtags_are_ids_where_a_row_shows_it(write):
    graph = read_graph(write("# tags\n#a #b\nann #a\nann bo\n"))
    assert edge_set(graph) == pairs(("#a", "#b"), ("ann", "#a"), ("ann", "bo"))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("source,target,weight\n1,2,0.375\n2,1,0.125\n2,3,2E+03\n", {}),
        ("Source;Target;Time;WEIGHT\n1;2;9;0,5\n2;3;9;2000\n", {}),
        ('source,target,weight\n1,2,"0,5"\n2,3,2000\n', {}),
        ("# source target weight\n1 2 0.5\n2 3 2000\n", {}),
        ("% sym posweighted\n1 2 0.5 77\n2 3 2000 78\n", {}),
        ("1 2 77 0.5\n2 3 78 2000\n", {"weight_column": 4}),
        ("n,a,b\n0.5,1,2\n2000,2,3\n", {"source_column": "a", "target_column": "B", "weight_column": "n"}),
    ],
)
def test_weights_are_read_where_something_says_so(write, text, options):
    assert read_graph(write(text), **options).edge_weights().tolist() == [0.5, 2000]


def test_the_two_sides_of_a_bipartite_file_stay_apart(write):
    graph = read_graph(write("% bip unweighted\n% 3 2 2\n1 1 \n1 2 \n2 1"))
    assert edge_set(graph) == pairs(("L1", "R1"), ("L1", "R2"), ("L2", "R1"))


def test_what_was_dropped_is_recorded(write):
    cleaning = read_graph(write("from to time\n1 2 5\n1 2 6\n2 1 7\n3 3 8\n")).cleaning
    assert (cleaning.self_loops, cleaning.repeated, cleaning.reciprocal) == (1, 1, 1)
    assert "line 1 ('from to time') taken as the header; ends in columns 'from' and 'to'; 1 further" in str(
        cleaning
    )


CHAIN = "".join(f"{node} {node + 1}\n{node} {node + 2}\n" for node in range(1, 29))


@pytest.mark.parametrize(
    ("content", "message", "cure"),
    [
        ("", "is empty", None),
        (" \n\n", "is empty", None),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary", None),
        (gzip.compress(CHAIN.encode(), mtime=0)[:-20], "cut off", None),
        (gzip.compress(CHAIN.encode(), mtime=0)[:-8] + bytes(8), "damaged", None),
        ("1 2\n# remark\n\n2 3\n4", "line 5 .*one field", None),
        ("a,b\nb,\nc,d\n", "line 2 .*one field", None),
        ("1,2\n,3\n3,4\n", "line 2 .*lacks", None),
        (",2\n1,3\n3,4\n", "line 1 .*lacks", None),
        ('a,b\n"c,d\ne,f\n', "line 2 .*quote", None),
        ("from,to,weight\n1,2,3\n2,3,heavy\n", "line 3 .*not a number", None),
        ("from;to;weight\n1;2;3\n2;3;1,234\n", "line 3 .*thousands", None),
        ("source,target\n", "header and no rows", {"header": False}),
        ("3\n1 2\n2 3\n", "line 1 .*header=True", {"header": True}),
        ("30 90\n" + CHAIN, "numbers of nodes and edges", {"header": True}),
        ("source sink\nsink x\nx source\n", "header or an edge", {"header": False}),
        ("% sym unweighted\n% 78 34 34\n1 2\n", "declares 78 rows", {"format": "edgelist"}),
        ("(1, 2)\n(2, 3)\n", "bracket", None),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "bracket", None),
        (CHAIN + "Total 56\n", "last row", {"format": "edgelist"}),
        ("from,to,weight\n1,2,3\n2,3,\n", "line 3 .*weight_column='none'", {"weight_column": "none"}),
        ("0 1 1 0\n1 0 0 0\n1 1 0 1\n", "adjacency matrix", None),
        ("#a #b\n", "comments=False", {"comments": False}),
        ("a b\n#c d\nb c\n", "line 2 .*comments=False", {"comments": True}),
        ("Ann Bo\nNew York Bo\nBo Cy\n", "line 2 has 3 fields", {"format": "edgelist"}),
        ("from,to\nLee, Ann,Bo\nBo,Cy\n", "line 2 .*more fields", {"format": "edgelist"}),
        ("1 2 3 4\n2 1 3\n3 1 2\n4 1\n", "adjacency list", {"format": "edgelist"}),
        ("0 1 5\n2 0 3\n1 2 0\n", "adjacency matrix", {"format": "matrix"}),
        ("1,2\n2,NA\n", "row 2 .*missing value", {"format": "edgelist"}),
        ("null 2\n2 3\n3 4\n", "row 1 .*missing value", {"format": "edgelist"}),
        ("1.0,2.0\n2.0,nan\n", "row 2 .*missing value", {"format": "edgelist"}),
        ("user,film\n1,Alien\n\\N,Heat\n2,Heat\n", "row 2 .*missing value", {"format": "edgelist"}),
        ("source target\nid id\n" + CHAIN, "first row", {"format": "edgelist"}),
        (CHAIN + "3 -1\n", "only negative id", {"format": "edgelist"}),
        ("1 n.a.\n" + CHAIN + "2 n.a.\n", "row 1 .*missing value", {"format": "edgelist"}),
        ("from,to\nAnn,Bo\nBo,Cy\nTotal,2\n", "a total", {"format": "edgelist"}),
        ("source,kind\nAnn,Directed\nBo,Directed\n", "'kind' does not look like nodes", {"source_column": 1}),
        ("name,friend1,friend2\nAnn,Bo,Cy\nBo,Cy,Ann\nCy,Ann,Bo\n", "adjacency list", {"format": "adjlist"}),
        ("1 2 3 4 5 6 7 8 9\n2 3 4 5 6 7 8 9 1\n", "an edge in each column", {"format": "edgelist"}),
        (
            "".join(f"{n} {row}\n" for n, row in enumerate(CHAIN.splitlines())),
            "source_column=2",
            {"source_column": 2, "target_column": 3},
        ),
        ("0 2\n1 {}\n2 {}\n1 0\n", "multiline", {"format": "edgelist"}),
        ("id,name\n1,Ann\n2,Bo\n", "id and its name", {"source_column": 1}),
        ("Ann,0.5\nBo,1.5\nCy,2.5\n", "column 2 does not look like nodes", {"source_column": 1}),
        (
            "2020-01-02,Ann,7\n2020-01-03,Bo,7\n",
            "column 1 does not look like nodes",
            {"source_column": 2, "target_column": 3},
        ),
        (
            "Ann,Bo;Cy\nBo,Ann;Cy\nCy,Ann\nDee,Ann\nEd,Bo\n".replace(",", "\t"),
            "list several nodes",
            {"format": "edgelist"},
        ),
    ],
)
def test_a_broken_or_ambiguous_file_is_refused_with_its_name_and_the_cause(write, content, message, cure):
    with pytest.raises(InputError, match=f"graph.txt: .*{message}"):
        read_graph(write(content))
    if cure:
        assert read_graph(write(content), **cure).edge_count


def test_a_missing_file_or_a_folder(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: no such file"):
        read_graph(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="is a directory"):
        read_graph(tmp_path)


def test_blocks_do_not_change_the_graph_or_the_line_numbers(write, monkeypatch):
    text = "from,to,why\n" + "".join(f'{node},{node + 1},"two\nlines"\n' for node in range(300)) + "007,7,x\n"
    whole = read_graph(write(text))
    monkeypatch.setattr(rows, "_BLOCK_BYTES", 50)
    assert read_graph(write(text)) == whole
    assert whole.node_count == 302
    with pytest.raises(InputError, match="line 603 "):
        read_graph(write(text + "9\n"))


ids = st.sampled_from(
    [st.integers(0, 30), st.integers(-(10**20), 10**20), st.text("abcé0#", min_size=1).map("k{}".format)]
)


@given(
    ids.flatmap(lambda node: st.lists(st.tuples(node, node), min_size=1, max_size=20)),
    st.sampled_from(" \t,;"),
    st.integers(),
)
def test_row_order_direction_and_separator_do_not_matter(tmp_path_factory, edges, separator, seed):
    rng, path = random.Random(seed), tmp_path_factory.mktemp("graphs") / "graph.txt"
    path.write_text("".join(f"{u} {v}\n" for u, v in edges))
    graph = read_graph(path, header=False)
    path.write_text(
        "".join(
            separator.join(map(str, rng.sample(edge, 2))) + "\n" for edge in rng.sample(edges, len(edges))
        )
    )
    assert read_graph(path, header=False) == graph
    assert edge_set(graph) == {frozenset(edge) for edge in edges if edge[0] != edge[1]}
