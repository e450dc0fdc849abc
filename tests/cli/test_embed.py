import numpy as np
import polars as pl
import pytest

from netdim import embed, evaluate, random_walks, read_graph, read_vectors
from netdim.embedding import graph_with_lid


@pytest.mark.parametrize("name", ["v.npz", "v.parquet", "v.csv", "v.emb"])
def test_embed_then_evaluate(netdim, tmp_path, name):
    made = netdim(f"embed example:lesmis --method lid-rw --dimensions 8 --q 2 --seed 5 -o {name} --json").json
    assert (made["dimensions"], made["settings"]["epochs"], made["settings"]["q"]) == (8, 5, 2)
    expected = evaluate("example:lesmis", embed("example:lesmis", "lid-rw", 8, q=2, rng=5))
    scored = netdim(f"evaluate example:lesmis {name} -o nodes.csv --json").json
    assert (scored["precision"], scored["recall"], scored["f1"]) == (
        expected.precision,
        expected.recall,
        expected.f1,
    )
    assert pl.read_csv(tmp_path / "nodes.csv").equals(expected.to_frame())


def test_the_npz_needs_no_pickle_and_walks_and_plots_are_written(netdim, tmp_path):
    netdim("embed example:florentine --dimensions 4 --walk-length 5 -o v.npz --walks w.txt")
    assert np.load(tmp_path / "v.npz")["nodes"][0] == "Acciaiuoli"
    walks = [line.split() for line in (tmp_path / "w.txt").read_text().splitlines()]
    assert walks == list(random_walks("example:florentine", walk_length=5, rng=0))
    assert netdim("evaluate example:florentine v.npz --plot f1.png").out.startswith("Reconstruction F1 is")
    assert (tmp_path / "f1.png").stat().st_size


@pytest.mark.parametrize(
    ("output", "message"), [("v.emb", "cannot hold the id 'Ann Lee'"), ("absent/v.npz", "folder")]
)
def test_an_output_that_cannot_work_is_refused_before_training(
    netdim, tmp_path, monkeypatch, output, message
):
    monkeypatch.setattr("netdim.embedding.api.learn", pytest.fail)
    (tmp_path / "g.csv").write_text("Ann Lee,Bo\n")
    result = netdim(f"embed g.csv -o {output}")
    assert (result.status, message in result.err) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["g.csv"]


def test_the_default_picks_a_size_and_is_scored_with_its_radii(netdim, tmp_path):
    made = netdim("embed example:lesmis -o v.emb --plot size.png --json").json
    assert (made["method"], made["settings"]["dimensions"]) == ("geometric", "auto")
    assert made["dimensions"] == made["size_curve"]["dimensions"]
    assert {path.name for path in tmp_path.iterdir()} == {"v.emb", "v.emb.radii", "size.png"}
    scores, plain = (
        netdim(f"evaluate example:lesmis v.emb --json {rest}").json for rest in ("", "--metric euclidean")
    )
    assert (scores["metric"], scores["euclidean_f1"]) == ("radii", plain["f1"])
    assert scores["f1"] > plain["f1"]


def test_links_are_printed_and_written(netdim, tmp_path):
    found = netdim("links example:karate --node 0 --count 3 -o links.csv --json").json["links"]
    assert [row["source"] for row in found] == [0] * 3
    assert (tmp_path / "links.csv").read_text().splitlines()[1].startswith(f"0,{found[0]['target']},")
    assert f"0 – {found[0]['target']}" in netdim("links example:karate --node 0").out


def test_a_formula_is_text_in_every_table_and_comes_back_as_it_was(netdim, write, tmp_path):
    write("=1+1,b\nb,c\nc,d\nd,b\n", "g.csv")
    for line in (
        "embed g.csv -o v.csv",
        "links g.csv -o links.csv",
        "lid g.csv -o lid.csv",
        "evaluate g.csv v.csv -o f1.csv",
    ):
        assert netdim(line).status == 0
        cells = (tmp_path / line.split()[-1]).read_text().replace("\n", ",").split(",")
        assert {cell for cell in cells if "=" in cell} == {"'=1+1"}
    assert "=1+1" in read_vectors(tmp_path / "v.csv")
    assert "=1+1" in read_graph(tmp_path / "links.csv").indices


def test_vectors_and_walks_share_one_search_for_communities(netdim, spy, tmp_path):
    searches = spy(graph_with_lid, "nc_lid")
    assert netdim("embed example:karate --alpha 1.2 --dimensions 4 -o v.npz --walks w.txt").status == 0
    assert len(searches) == 1
    walks = [list(map(int, line.split())) for line in (tmp_path / "w.txt").read_text().splitlines()]
    assert walks == list(random_walks("example:karate", "lid-rw", alpha=1.2, rng=0))


def test_features_labels_and_new_nodes(netdim, write, tmp_path):
    write("".join(f"{node},{node % 3},{node % 5}\n" for node in range(36)), "x.csv")
    write("".join(f"{node},{node % 3 == 0}\n" for node in range(34)), "y.csv")
    made = netdim("embed example:karate --features x.csv --labels y.csv -o v.csv --plot v.png --json").json
    assert made["method"] == made["settings"]["method"] == made["size_curve"]["method"] == "smooth"
    write("0 34\n34 35\n1 35\n", "more.txt")
    assert "placed 2 new nodes" in netdim("embed more.txt --features x.csv --start v.csv -o w.npz").out
    assert np.array_equal(read_vectors("w.npz")[[0, 1]], read_vectors("v.csv")[[0, 1]])
