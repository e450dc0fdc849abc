import networkx as nx
import numpy as np
import polars as pl
import pytest

from netdim import Embedding, natural_community, nc_lid, write_vectors


def test_summary_table_communities_and_plot(netdim, tmp_path):
    document = netdim(
        "lid example:lesmis --alpha 1.2 -o nodes.csv --communities c.csv --plot lid.png --json"
    ).json
    expected, table = nc_lid("example:lesmis", 1.2), pl.read_csv(tmp_path / "nodes.csv")
    assert (document["mean"], document["max"], document["settings"]["alpha"]) == (
        expected.mean,
        expected.max,
        1.2,
    )
    assert list(document["correlations"]) == ["degree", "core_number", "pagerank", "clustering"]
    assert table.columns == ["node", "degree", "lid", "community_size", "radius", "ball_size"]
    assert table.equals(expected.to_frame())
    members = pl.read_csv(tmp_path / "c.csv").filter(node="Valjean")["member"]
    assert members.to_list() == natural_community("example:lesmis", "Valjean", 1.2)
    assert (tmp_path / "lid.png").stat().st_size
    assert document["top"][0]["node"] in netdim("lid example:lesmis --alpha 1.2").out.splitlines()[3]


def test_graphml_has_the_values_of_the_nodes_with_a_vector(netdim, tmp_path):
    write_vectors(Embedding(range(30), np.random.default_rng(0).random((30, 4))), tmp_path / "v.emb")
    document = netdim("lid example:karate --embedding v.emb --estimator tle -k 6 -o g.graphml --json").json
    network = nx.read_graphml(tmp_path / "g.graphml")
    values = nx.get_node_attributes(network, "lid")
    assert (len(network), network.number_of_edges(), len(values), max(values.values())) == (
        34,
        78,
        30,
        document["max"],
    )


def test_an_id_cannot_steer_the_terminal(netdim, tmp_path):
    (tmp_path / "g.txt").write_text("a\x1bc b\n")
    assert "a\\x1bc" in netdim("lid g.txt --method distance --plot one.png").out


@pytest.mark.parametrize(
    "rest",
    ["-k 5", "--method distance --alpha 2", "--estimator tle", "-o x.csv --communities x.csv", "-o x.xlsx"],
)
def test_a_setting_that_would_be_ignored_or_clash_is_refused(netdim, rest):
    assert netdim(f"lid example:karate {rest}").status == 2


def test_points_have_a_lid_a_local_dimension_and_one_for_each_group(netdim, tmp_path):
    points = np.random.default_rng(0).normal(size=(1200, 4))
    points[:600, 2:] = 20
    pl.DataFrame(points).with_columns(kind=np.repeat(["=flat", "deep"], 600)).write_csv(tmp_path / "p.csv")
    assert netdim("lid p.csv --points --exact --json").json["mean"] == pytest.approx(3, abs=0.3)
    netdim("lid p.csv --points --neighbours 10 --method dimension -o nodes.csv")
    assert pl.read_csv(tmp_path / "nodes.csv")["lid"].to_list() == [2] * 600 + [4] * 600
    groups = netdim("dimension p.csv --points --by kind -o groups.csv --plot groups.png --json").json[
        "groups"
    ]
    assert [(each["group"], each["dimension"]) for each in groups] == [("=flat", 2), ("deep", 4)]
    assert pl.read_csv(tmp_path / "groups.csv")["group"].to_list() == ["'=flat", "deep"]
    assert "--points" in netdim("dimension p.csv").err
