import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from netdim import InputError, as_graph, read_graph, write_graph
from tests.support import edge_set, pairs

RATINGS = np.random.default_rng(0).integers(1, [60, 100], (1500, 2))
FRIENDS = np.array([(u, v) for u, v in np.random.default_rng(0).integers(0, 60, (900, 2)) if u != v])


def table(header, rows):
    return header + "".join(f"{u},{v}\n" for u, v in rows)


@pytest.mark.parametrize("header", ["userId,movieId\n", "buyer,gadget\n", ""])
def test_columns_that_may_count_different_things_need_a_choice(write, header):
    path = write(table(header, RATINGS))
    with pytest.raises(InputError, match=r"bipartite=True.*bipartite=False"):
        read_graph(path)
    two, one = read_graph(path, bipartite=True), read_graph(path, bipartite=False)
    assert edge_set(two) == {frozenset((f"L{u}", f"R{v}")) for u, v in RATINGS}
    assert two.sides.tolist() == [False] * 59 + [True] * 99
    assert (one.node_count, one.sides) == (99, None)


def test_a_frame_needs_the_same_choice():
    with pytest.raises(InputError, match="bipartite=True"):
        as_graph(pd.DataFrame(RATINGS, columns=["user_id", "item_id"]))


@pytest.mark.parametrize(
    ("header", "rows"),
    [("source,target\n", RATINGS), ("user_id,friend_id\n", RATINGS), ("boss,peon\n", FRIENDS), ("", FRIENDS)],
)
def test_names_or_a_lack_of_self_loops_show_one_set(write, header, rows):
    assert read_graph(write(table(header, rows))).sides is None


def test_ids_keep_their_spelling_where_the_sets_share_none(write):
    graph = read_graph(write("actor,film\nAnn,Heat\nZoe,Heat\n"))
    assert (graph.ids.tolist(), graph.sides.tolist()) == (["Ann", "Heat", "Zoe"], [False, True, False])
    assert as_graph([("Ann", "Heat")], bipartite=True).sides.tolist() == [False, True]
    assert as_graph([(1, 1), (1, 2)], bipartite=True).ids.tolist() == ["L1", "R1", "R2"]


def test_a_square_matrix_may_be_said_to_have_two_sets():
    graph = as_graph(sparse.csr_array([[1, 1], [0, 0]]), bipartite=True)
    assert (graph.ids.tolist(), edge_set(graph)) == (
        ["L0", "L1", "R0", "R1"],
        pairs(("L0", "R0"), ("L0", "R1")),
    )
    with pytest.raises(InputError, match="2 rows and 3 columns"):
        as_graph(sparse.csr_array((2, 3)), bipartite=False)


def test_konect_declares_its_sets_and_their_sizes(write):
    path = write("% bip unweighted\n% 2 2 3\n1 1\n1 2\n")
    assert read_graph(path).ids.tolist() == ["L1", "L2", "R1", "R2", "R3"]
    assert read_graph(path, bipartite=False).ids.tolist() == [1, 2, 3]


def test_libraries_mark_their_sets():
    assert as_graph(nx.complete_bipartite_graph(1, 2)).sides.tolist() == [False, True, True]
    assert as_graph(igraph.Graph.Full_Bipartite(2, 1)).sides.tolist() == [False, False, True]


@pytest.mark.parametrize("convert", [lambda network: network, nx.to_scipy_sparse_array, as_graph])
def test_a_graph_with_nodes_of_its_own_is_coloured(convert):
    assert as_graph(convert(nx.path_graph(4)), bipartite=True).sides.tolist() == [False, True, False, True]
    with pytest.raises(InputError, match="odd length"):
        as_graph(convert(nx.cycle_graph(5)), bipartite=True)


@pytest.mark.parametrize("name", ["g.edges", "g.mtx", "g.graphml", "g.npz"])
def test_sides_read_back(tmp_path, name):
    graph = as_graph(sparse.csr_array([[0, 1, 0], [0, 0, 0]]))
    write_graph(graph, tmp_path / name)
    back = read_graph(tmp_path / name)
    assert (back, back.sides.tolist(), dict(back.attributes)) == (graph, graph.sides.tolist(), {})


def test_numbers_with_leading_zeros_are_numbers_too(write):
    with pytest.raises(InputError, match="bipartite=True"):
        read_graph(write(table("user,item\n", [(f"{u:03}", f"{v:03}") for u, v in RATINGS])))


@pytest.mark.parametrize("spell", ["n{}".format, int])
def test_rows_that_go_either_way_between_two_sets_keep_their_nodes(write, spell):
    rows = [(spell(u), spell(v + 100))[:: 1 if (u + v) % 2 else -1] for u, v in RATINGS.tolist()]
    graph = read_graph(write(table("", rows)), bipartite=True)
    assert edge_set(graph) == set(map(frozenset, rows))
    assert sorted([graph.sides.sum(), (~graph.sides).sum()]) == [59, 99]


def test_the_rows_of_an_edge_index_may_count_two_sets():
    graph = as_graph({"edge_index": RATINGS.T - 1}, bipartite=True)
    assert edge_set(graph) == {frozenset((f"L{u}", f"R{v}")) for u, v in RATINGS - 1}
