from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

from netdim import Graph, InputError, read_graph, write_graph
from tests.io.samples import WEIGHTED_PATH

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


@pytest.mark.parametrize("name", ["g.edges", "g.mtx"])
def test_our_marks_survive_spaces_at_the_ends_of_lines(tmp_path, name):
    graph, path = read_graph("example:karate"), tmp_path / name
    graph = replace(graph, weights=np.full(2 * graph.edge_count, 2.5))
    write_graph(graph, path)
    path.write_text(path.read_text().replace("\n", " \n"))
    assert read_graph(path) == graph
