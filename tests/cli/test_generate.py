import polars as pl
import pytest

from netdim import estimate_dimension, generate, read_graph


def test_the_file_holds_the_librarys_graph_and_the_true_weights_feed_the_band_test(netdim, tmp_path):
    call = "generate girg --nodes 20000 --dimension 2 --avg-degree 6 --seed 4 -o g.edges.gz --node-output n.csv --json"
    document, drawn = netdim(call).json, generate.girg(20_000, 2, 6, rng=4)
    assert (drawn.graph.degrees == 0).any()
    assert read_graph(tmp_path / "g.edges.gz") == drawn.graph
    assert (document["graph"]["edges"], document["settings"]["norm"]) == (drawn.graph.edge_count, "inf")
    assert pl.read_csv(tmp_path / "n.csv").equals(drawn.to_frame())
    document = netdim("dimension g.edges.gz --method bands --weights n.csv --json").json
    assert (
        document["bands"]
        == estimate_dimension(drawn.graph, "bands", weights=drawn.weights).to_dict()["bands"]
    )
    assert document["notes"] == []


def test_given_weights_keep_their_ids_and_no_id_becomes_a_formula(netdim, tmp_path):
    (tmp_path / "w.csv").write_text("name,weight\nCy,1\n=SUM(1),2\nAnn Lee,1.5\n-5,1\n")
    assert netdim("generate chung-lu --weights w.csv -o g.txt --node-output n.csv").status == 0
    assert read_graph(tmp_path / "g.txt").ids.tolist() == ["-5", "=SUM(1)", "Ann Lee", "Cy"]
    assert (tmp_path / "n.csv").read_text() == "node,weight\n-5,1.0\n'=SUM(1),2.0\nAnn Lee,1.5\nCy,1.0\n"
    assert netdim("dimension g.txt --method bands --weights n.csv --json").json["notes"] == []


@pytest.mark.parametrize(
    "rest",
    [
        "girg --nodes 50 --beta 2",
        "girg --nodes 5",
        "girg",
        "chung-lu --nodes 50 --dimension 2",
        "sphere --nodes 50 --norm 2",
    ],
)
def test_a_wrong_call_leaves_the_old_file(netdim, tmp_path, rest):
    (tmp_path / "g.txt").write_text("precious")
    assert netdim(f"generate {rest} -o g.txt").status == 2
    assert (tmp_path / "g.txt").read_text() == "precious"


def test_the_example_girg_is_always_the_same():
    assert read_graph("example:girg") == generate.girg(20_000, 3, rng=0).graph


def test_figures(netdim, tmp_path):
    curves = netdim("figure clustering --nodes 500 -o curves.svg --json").json
    assert all(values[0] > 2 * values[-1] for values in curves["clustering"].values())
    panel = netdim("figure synthetic --nodes 5000 -o panel.svg --json").json
    assert panel["tests"]["1"]["estimate"] < panel["tests"]["5"]["estimate"]
    assert {path.name for path in tmp_path.iterdir()} == {"curves.svg", "panel.svg"}


def test_a_process_takes_its_settings_a_mix_and_damage(netdim, tmp_path):
    flags = "--space clumps --clumps 5 --sigma 0.5 --group-size 3 --mix closure=0.2 --lost 0.1"
    document = netdim(
        f"generate teams --nodes 500 --dimension 3 {flags} --seed 2 -o g.txt --node-output n.csv --json"
    ).json
    settings = {"space": "clumps", "clumps": 5, "sigma": 0.5, "group_size": 3, "lost": 0.1}
    drawn = generate.teams(500, 3, mix={"closure": 0.2}, rng=2, **settings)
    assert (
        read_graph(tmp_path / "g.txt") == drawn.graph == generate.from_recipe(document["model"], rng=2).graph
    )
    assert pl.read_csv(tmp_path / "n.csv").columns == ["node", "weight", "x1", "x2", "x3"]


def test_a_random_recipe_is_printed_and_can_be_drawn_again(netdim, tmp_path):
    document = netdim("generate random --nodes 300 --dimension 2 --seed 1 -o g.txt --json").json
    assert (
        read_graph(tmp_path / "g.txt").edge_count
        == generate.from_recipe(document["model"], rng=1).graph.edge_count
    )


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("girg --lost 0.1", "--lost does not apply"),
        ("teams --clearance 1", "--clearance does not apply"),
        ("teams --mix closure", "closure=0.3"),
        ("blocks --dimension 2", "no geometry"),
    ],
)
def test_a_setting_that_does_not_apply_is_named(netdim, rest, message):
    outcome = netdim(f"generate {rest} --nodes 100 -o g.txt")
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.parametrize("dimension", [0, 2])
@pytest.mark.parametrize(("process", "suffix"), [("flows", "txt"), ("correlations", "mtx")])
def test_files_keep_the_weights_of_edges_and_the_positions(netdim, tmp_path, process, suffix, dimension):
    call = f"generate {process} --nodes 60 --dimension {dimension} --seed 1 -o g.{suffix} --node-output n.csv"
    drawn = getattr(generate, process)(60, dimension, rng=1)
    assert netdim(call).status == 0
    assert read_graph(tmp_path / f"g.{suffix}").to_frame().equals(drawn.graph.to_frame())
    assert pl.read_csv(tmp_path / "n.csv").equals(drawn.to_frame())
