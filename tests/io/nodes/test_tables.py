"""One table gives one result, whether it comes as a file or a frame, and whatever it is used for."""

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import netdim
from netdim import InputError
from netdim.evaluation.api import as_labels
from netdim.io.nodes import values
from netdim.io.nodes.features import as_features

COUNT = 60
GRAPH = netdim.as_graph(nx.cycle_graph(COUNT))
ORDER = np.random.default_rng(0).permutation(COUNT)
SHUFFLED = nx.cycle_graph(ORDER.tolist())
VALUES = np.random.default_rng(1).uniform(1, 2, (COUNT, 3)).round(4)
CLASSES = np.arange(COUNT) % 3
FRAME = pd.DataFrame(VALUES, columns=["a", "b", "c"])


@pytest.fixture
def forms(tmp_path):
    def each(frame):
        polars = pl.DataFrame(frame.to_dict("list"))
        frame.to_csv(tmp_path / "plain.csv", index=False)
        frame.reset_index(drop=True).to_csv(tmp_path / "indexed.csv")
        frame.to_csv(tmp_path / "german.csv", index=False, sep=";", decimal=",")
        polars.write_parquet(tmp_path / "table.parquet")
        return [*sorted(tmp_path.iterdir()), pd.read_csv(tmp_path / "plain.csv"), polars, polars.lazy()]

    return each


@pytest.mark.parametrize("name", ["user_id", "node", "Id", "Mitglied"])
@pytest.mark.parametrize("prefix", ["", "n"])
def test_every_form_of_a_table_is_matched_by_its_ids(forms, name, prefix):
    ids = [f"n{node}" if prefix else node for node in range(COUNT)]
    graph = netdim.as_graph(nx.cycle_graph(ids))
    frame = pd.concat([pd.Series(ids, name=name), FRAME.assign(**{"class": CLASSES})], axis=1).iloc[ORDER]
    for table in (*forms(frame), frame.set_index(name)):
        assert as_features(table, graph, []) == pytest.approx(VALUES)
        assert as_labels(table, graph, []).names.tolist() == list(map(str, CLASSES))
        assert values.node_weights(table, graph, []) == pytest.approx(VALUES[:, 0])
        cloud = netdim.from_points(table)
        assert cloud.ids.tolist() == frame[name].tolist()
        assert cloud.cloud.coordinates == pytest.approx(VALUES[ORDER])


def test_row_numbers_serve_only_a_graph_that_is_numbered_alike(forms):
    for table in forms(FRAME.assign(age=CLASSES)[["age", "a"]]):
        assert as_features(table, GRAPH, [])[:, 1] == pytest.approx(VALUES[:, 0])
        with pytest.raises(InputError, match="ids"):
            as_features(table, netdim.as_graph(nx.cycle_graph(range(1, COUNT + 1))), [])


def test_row_numbers_never_stand_in_for_ids_that_fail_or_may_be_ids(forms):
    for table in forms(FRAME.assign(user_id=ORDER + 1000)[["user_id", "a"]]):
        with pytest.raises(InputError, match="no feature row belongs to a node"):
            as_features(table, GRAPH, [])
    for table in forms(FRAME.assign(Mitglied=ORDER)):
        with pytest.raises(InputError, match="ids may be in 'Mitglied'"):
            as_features(table, GRAPH, [])


@pytest.mark.parametrize("matrix", [VALUES, sparse.csr_array(VALUES), sparse.csr_matrix(VALUES)])
def test_bare_features_for_nodes_out_of_order_are_refused_with_a_cure(matrix):
    graph = netdim.as_graph(SHUFFLED)
    with pytest.raises(InputError, match=r"dict\(zip\(nodes, features"):
        netdim.embed(SHUFFLED, features=matrix)
    found = as_features(dict(zip(range(COUNT), matrix, strict=True)), graph, [])
    assert sparse.csr_array(found).toarray() == pytest.approx(VALUES[ORDER])


@pytest.mark.parametrize(
    "use",
    [
        lambda graph, given: netdim.evaluate(graph, VALUES, labels=given),
        lambda graph, given: netdim.evaluate(graph, given.to_frame() + 0.5),
        lambda graph, given: netdim.network_map(graph, 2, color=given),
        lambda graph, given: netdim.estimate_dimension(graph, "bands", weights=given),
        lambda graph, given: netdim.embed(graph, features=given),
        lambda graph, given: netdim.embed(graph, features=given.to_frame()),
        lambda graph, given: netdim.Embedding(range(COUNT), VALUES).plot(labels=given),
    ],
)
def test_an_index_that_fits_only_some_rows_of_a_matrix_is_refused(use):
    with pytest.raises(InputError, match=r"only 30 of their ids.*to_numpy"):
        use(GRAPH.to_scipy(), pd.Series(CLASSES, index=2 * np.arange(COUNT)))


def test_ids_that_count_from_1_do_not_fit_nodes_that_count_from_0(write):
    path = write("".join(f"{node + 1},{node % 3}.5\n" for node in range(COUNT)))
    for use in (as_labels, as_features, lambda path, graph, _: netdim.evaluate(graph, path)):
        with pytest.raises(InputError, match="only 59 of their ids, from 1 to 60"):
            use(path, GRAPH, [])


def test_a_series_goes_by_id_and_a_list_by_node_order():
    graph = netdim.as_graph(SHUFFLED)
    for labels in (pd.Series(CLASSES), CLASSES[ORDER].tolist(), pd.Series(CLASSES * 1.0)):
        assert as_labels(labels, graph, []).names.tolist() == list(map(str, CLASSES[ORDER]))


def test_labels_in_the_order_of_the_ids_are_not_taken_in_node_order():
    network = nx.Graph()
    network.add_nodes_from(ORDER.tolist())
    network.add_edges_from(nx.connected_caveman_graph(6, 10).edges)
    graph, by_id = netdim.as_graph(network), np.arange(COUNT) // 10
    assert as_labels(by_id[ORDER], graph, []).given.all()
    with pytest.raises(InputError, match="rising order of the ids"):
        as_labels(by_id, graph, [])


@pytest.mark.parametrize(
    "name", ["class_label", "node_label", "y_true", "trueClass", "label_id", "y", "leiden"]
)
def test_labels_are_no_features(forms, name):
    for table in forms(
        FRAME.assign(node=range(COUNT), **{name: CLASSES}).rename(columns={"a": "group_size"})
    ):
        assert as_features(table, GRAPH, []) == pytest.approx(VALUES)


@pytest.mark.parametrize("mark", ["NA", "n.d."])
def test_a_word_among_numbers_leaves_a_scale(write, mark):
    cells = [mark, *map(str, VALUES[1:, 0])]
    path = write("node,size\n" + "".join(f"{node},{cell}\n" for node, cell in enumerate(cells)))
    for color in (path, cells):
        shown = netdim.network_map(GRAPH, 1, color=color, rng=0).colouring.values
        assert shown == pytest.approx([np.nan, *VALUES[1:, 0]], nan_ok=True)


def test_a_missing_mark_among_numbered_classes_is_no_class(write):
    labels = as_labels(write("node,class\n0,1\n1,NA\n2,2\n"), GRAPH, [])
    assert labels.names[:3].tolist() == ["1", "", "2"]


def test_a_report_reads_its_labels_once(write, monkeypatch):
    path, opened, calls = (
        write("".join(f"{n},{n % 3}\n" for n in range(COUNT)), "club.csv"),
        values.opened,
        [],
    )
    monkeypatch.setattr(values, "opened", lambda location: calls.append(location) or opened(location))
    netdim.report(GRAPH, embedding=VALUES, labels=path, lid=False, rng=0)
    assert calls == [path]


@pytest.mark.parametrize("names", [[400, 410, 420], [900, 700, 650]])
@pytest.mark.parametrize("index", [False, True])
def test_numbers_may_name_the_coordinates(tmp_path, names, index):
    frame = pd.DataFrame(VALUES, pd.Index([f"s{row}" for row in range(COUNT)], name="sample"), names)
    frame.to_csv(tmp_path / "spectra.csv", index=index)
    assert netdim.from_points(tmp_path / "spectra.csv").cloud.coordinates == pytest.approx(VALUES)


def test_a_first_row_that_may_be_names_is_a_reason_to_stop(tmp_path):
    FRAME.set_axis([400.5, 410.5, 420.5], axis=1).to_csv(tmp_path / "spectra.csv", index=False)
    with pytest.raises(InputError, match="header=True"):
        netdim.from_points(tmp_path / "spectra.csv")


@pytest.mark.parametrize("name", ["leiden", "batch", "Gruppe"])
def test_numbered_classes_are_no_coordinates(forms, name):
    for table in forms(FRAME.assign(**{name: CLASSES})):
        graph = netdim.from_points(table)
        assert graph.cloud.coordinates == pytest.approx(VALUES)
        assert graph.attributes[name].tolist() == CLASSES.tolist()


@pytest.mark.parametrize("names", [["x", "y", "z"], ["PC1", "PC2", "PC3"], ["pos_x", "pos_y", "pos_z"]])
def test_an_axis_may_hold_a_few_whole_numbers(names):
    frame = FRAME.assign(c=CLASSES).set_axis(names, axis=1)
    assert netdim.from_points(frame).cloud.coordinates == pytest.approx(frame.to_numpy())


def test_accents_and_spaces_match_however_they_are_encoded(write):
    graph = netdim.as_graph([("Zo\xeb", "Ann Lee")])
    path = write("name,club\nZoe\u0308,red\nAnn\xa0Lee,blue\n")
    assert as_labels(path, graph, []).names.tolist() == ["blue", "red"]


def test_attributes_are_numbers_as_a_spreadsheet_spells_them(write):
    edges, nodes = write("1 2\n2 3\n"), "id;size;code\n1;−1,5;1.1\n2;NA;1.10\n3;2;2\n"
    attributes = netdim.read_graph(edges, node_list=write(nodes, "nodes.csv")).attributes
    assert attributes["size"].tolist() == [-1.5, None, 2]
    assert attributes["code"].tolist() == ["1.1", "1.10", "2"]
    with pytest.raises(InputError, match="last row is a total"):
        netdim.read_graph(edges, node_list=write(nodes + "Total;0,5\n", "nodes.csv"))


def test_a_colour_in_thousands_is_not_left_grey():
    with pytest.raises(InputError, match=r"'1,234\.5' is not a plain number"):
        netdim.network_map(GRAPH, 1, color=["1,234.5", *VALUES[1:, 0]])


def test_a_title_over_points_is_no_header(write):
    path = write("My points\n" + FRAME.to_csv(index=False, header=False))
    assert netdim.from_points(path).cloud.coordinates == pytest.approx(VALUES)


def test_ids_may_be_spelled_as_numpy_saves_them(tmp_path):
    np.savetxt(tmp_path / "rows.txt", np.column_stack([ORDER, VALUES[ORDER]]))
    assert as_features(tmp_path / "rows.txt", GRAPH, []) == pytest.approx(VALUES)
    assert netdim.from_points(tmp_path / "rows.txt").ids.tolist() == ORDER.tolist()


def test_a_frame_of_counts_goes_by_its_index(tmp_path):
    frame = pd.DataFrame((VALUES * 10_000).astype(int))
    frame.to_csv(tmp_path / "counts.csv")
    assert as_features(frame, GRAPH, []).tolist() == frame.to_numpy().tolist()
    assert netdim.read_vectors(tmp_path / "counts.csv").vectors.tolist() == frame.to_numpy().tolist()
