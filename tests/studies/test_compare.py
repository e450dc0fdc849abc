import networkx as nx
import numpy as np
import polars as pl
import pytest
from scipy import stats

import netdim
from netdim import InputError, SettingError
from netdim.embedding import graph_with_lid, trial
from netdim.studies.comparison import runs
from netdim.studies.comparison.ranking import estimate, gap
from tests.support import edge_set

QUICK = {"num_walks": 2, "walk_length": 20, "epochs": 2, "rng": 0}


def noise(graph, dimensions, seed):
    """As most tools do, it knows only the nodes that have an edge."""
    nodes = graph.ids[graph.degrees > 0].tolist()
    return dict(zip(nodes, np.random.default_rng(seed).random((len(nodes), dimensions)), strict=True))


def test_no_held_out_edge_reaches_training_or_nc_lid(spy):
    graph = netdim.read_graph("example:lesmis")
    splits, trainings = spy(runs, "hold_out"), spy(trial, "learn")
    searches = spy(graph_with_lid, "nc_lid")
    netdim.compare(graph, ["lid-rw", "lid-rwpq"], 4, holdout=0.2, repeats=2, **QUICK)
    for seed in (0, 1):
        held = {frozenset(pair) for pair in graph.ids[splits[seed][-1].held_out.T].tolist()}
        seen = [call[0].graph for call in trainings[3 * seed : 3 * seed + 3]] + [searches[seed][0]]
        assert len(held) == 51
        assert [edge_set(each) for each in seen] == [edge_set(graph) - held] * 4
    assert len(searches) == len(splits) == 2


def test_nc_lid_is_computed_once_and_each_run_is_what_embed_gives(spy):
    calls = spy(graph_with_lid, "nc_lid")
    result = netdim.compare(
        "example:karate", ["node2vec", "lid-rw", "lid-rwpq"], [4, 8], q=[1, 2], repeats=2, **QUICK
    )
    best = result.embed_best()
    assert (len(calls), len(result.entries), result.seeds) == (1, 12, (0, 1))
    assert np.array_equal(best.vectors, netdim.embed("example:karate", **result.best.settings, rng=0).vectors)
    last = result.entries[-1]
    again = netdim.embed("example:karate", **last.settings, rng=1)
    assert (last.scores["f1"].values[1], last.tokens) == (
        netdim.evaluate("example:karate", again).f1,
        again.tokens,
    )


def test_intervals_are_students_and_gaps_are_paired():
    first, second = np.random.default_rng(0).normal(size=(2, 6))
    assert estimate(first).interval == pytest.approx(stats.ttest_1samp(first, 0).confidence_interval())
    assert gap(first, second).interval == pytest.approx(stats.ttest_rel(first, second).confidence_interval())
    assert estimate([0.5]).interval is None


def test_among_many_equal_settings_none_is_called_worse_too_often():
    false_claims = 0
    for scores in np.random.default_rng(0).normal(size=(300, 12, 5)):
        best = scores[scores.mean(axis=1).argmax()]
        false_claims += gap(scores[0], best, rivals=11).interval[1] < 0
    assert false_claims <= 0.05 * 300


@pytest.mark.parametrize("name", ["runs.csv", "runs.parquet"])
def test_a_second_call_does_only_the_missing_runs(spy, tmp_path, name):
    trainings, settings = spy(trial, "learn"), {"runs": tmp_path / name, "holdout": 0.1, **QUICK}
    netdim.compare("example:karate", "node2vec", 4, repeats=2, **settings)
    resumed = netdim.compare("example:karate", "node2vec", [4, 8], repeats=3, **settings)
    assert len(trainings) == 12  # Half of them are the spectral baseline's.
    fresh = netdim.compare("example:karate", "node2vec", [4, 8], repeats=3, holdout=0.1, **QUICK)
    assert resumed.to_frame().drop("seconds").equals(fresh.to_frame().drop("seconds"))
    netdim.compare("example:lesmis", "node2vec", 4, repeats=1, **settings)
    assert len(trainings) == 26


def test_runs_of_another_model_are_kept_and_never_ranked(tmp_path):
    settings = {"runs": tmp_path / "runs.csv", "repeats": 2, **QUICK}
    first = netdim.compare("example:karate", "node2vec", 4, **settings)
    other = pl.read_csv(tmp_path / "runs.csv").with_columns(model=pl.lit("other"), euclidean_f1=0.0)
    other.write_csv(tmp_path / "runs.csv")
    assert netdim.compare("example:karate", "node2vec", 4, **settings).best.scores == first.best.scores
    after = pl.read_csv(tmp_path / "runs.csv")
    assert (after.rows()[:2], after.height) == (other.rows(), 4)


def test_a_table_of_something_else_is_not_overwritten(write):
    path = write("name,age\nAnn,3\n", "people.csv")
    with pytest.raises(InputError, match="not a table of this command"):
        netdim.compare("example:karate", runs=path)
    assert pl.read_csv(path).rows() == [("Ann", 3)]


def test_baselines_come_last_and_labels_add_accuracy():
    network = nx.planted_partition_graph(3, 40, 0.3, 0.01, seed=0)
    labels = nx.get_node_attributes(network, "block")
    result = netdim.compare(network, "node2vec", 8, holdout=0.1, labels=labels, repeats=2, rng=0)
    assert {entry.method for entry in result.entries[1:]} == {"Adamic–Adar", "node2vec + radii", "spectral"}
    assert result.best.scores["auc"].mean > 0.75
    assert min(result.best.scores[name].mean for name in ("accuracy", "neighbour_accuracy")) > 0.95
    assert (
        next(entry for entry in result.entries if entry.method == "spectral").scores["accuracy"].mean > 0.95
    )


@pytest.mark.parametrize(
    ("network", "message"), [(nx.path_graph(9), "no cycle"), (nx.complete_graph(9), "every pair")]
)
def test_graphs_that_cannot_be_split_are_refused(network, message):
    with pytest.raises(InputError, match=message):
        netdim.compare(network, holdout=0.1)


@pytest.mark.parametrize(
    "settings",
    [
        {"holdout": 1},
        {"repeats": 0},
        {"by": "auc"},
        {"by": "accuracy"},
        {"by": "precision"},
        {"holdout_rule": "forest"},
        {"methods": []},
        {"methods": "spectral"},
        {"methods": lambda graph: None},
        {"methods": {"smooth": noise}},
        {"methods": noise, "p": 2},
        {"methods": "deepwalk"},
        {"methods": "node2vec", "length_rule": "authors"},
        {"p": [1, 0]},
    ],
)
def test_wrong_settings_are_refused(settings):
    with pytest.raises(SettingError):
        netdim.compare("example:karate", **settings)


def test_a_table_from_before_a_setting_was_added_is_resumed(spy, tmp_path):
    settings = {"runs": tmp_path / "runs.csv", "repeats": 1, **QUICK}
    netdim.compare("example:karate", "node2vec", 4, **settings)
    pl.read_csv(tmp_path / "runs.csv").drop("passes").write_csv(tmp_path / "runs.csv")
    trainings = spy(trial, "learn")
    netdim.compare("example:karate", ["node2vec", "geometric"], 4, passes=7, **settings)
    assert [call[1].method for call in trainings] == ["geometric"]
    assert pl.read_csv(tmp_path / "runs.csv")["passes"].to_list() == [None, 7]


def test_other_tools_see_the_training_graph_and_always_run_again(tmp_path):
    seen = []

    def mine(graph, dimensions, seed):
        seen.append((graph.edge_count, dimensions))
        return netdim.embed(graph, "geometric", dimensions, rng=seed)

    for _ in range(2):
        result = netdim.compare(
            "example:lesmis", [noise, {"$a^$": mine}], 8, holdout=0.2, repeats=2, runs=tmp_path / "runs.csv"
        )
    assert seen == [(254 - 51, 8)] * 4
    assert [(entry.method, entry.standing) for entry in result.entries[:2]] == [
        ("$a^$", "best"),
        ("noise", "behind"),
    ]
    assert result.best.scores["precision"].mean > 5 * result.entries[1].scores["precision"].mean
    assert result.embed_best().shape == (77, 8)
    result.plot(tmp_path / "tools.png")


@pytest.mark.parametrize(
    ("vectors", "message"),
    [(np.ones((34, 3)), "and gave 3"), ({0: [1, 2]}, "no vector for node 1"), (None, "tool: ")],
)
def test_a_tool_that_returns_the_wrong_thing_is_named(vectors, message):
    with pytest.raises(InputError, match=message):
        netdim.compare("example:karate", {"tool": lambda *_: vectors}, 2)


def test_the_rule_is_recorded_and_runs_of_one_rule_never_stand_for_the_other(tmp_path):
    settings = {"holdout": 0.2, "repeats": 2, "runs": tmp_path / "runs.csv", "rng": 0}
    graph = netdim.generate.girg(600, 2, avg_degree=3, rng=0)
    connected = netdim.compare(graph, "geometric", 8, holdout_rule="connected", **settings)
    uniform = netdim.compare(graph, "geometric", 8, **settings)
    assert uniform.best.scores["auc"].mean < connected.best.scores["auc"].mean - 0.05
    assert pl.read_csv(tmp_path / "runs.csv")["holdout_rule"].to_list() == ["connected"] * 4 + ["uniform"] * 4
