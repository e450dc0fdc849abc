import networkx as nx
import numpy as np
import pytest
from joblib import cpu_count
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import netdim
from netdim.sklearn import NodeEmbedder

NETWORK = nx.planted_partition_graph(3, 40, 0.3, 0.01, seed=0)
GROUPS = np.arange(120) // 40


def pipeline(**settings):
    return make_pipeline(NodeEmbedder("smooth", 8, random_state=0, **settings), LogisticRegression())


def test_a_pipeline_predicts_nodes_that_it_never_saw():
    old = [node for node in NETWORK if node % 5]
    fitted = pipeline().fit(NETWORK.subgraph(old), GROUPS[old])
    assert fitted.score(NETWORK, GROUPS) > 0.95
    assert np.array_equal(fitted[0].transform(X=NETWORK)[old], fitted[0].embedding_)


@pytest.mark.parametrize("folds", [2, 5])
def test_cross_validation_over_the_rows_of_an_adjacency_matrix(folds):
    assert cross_val_score(pipeline(), nx.to_scipy_sparse_array(NETWORK), GROUPS, cv=folds).min() > 0.9


@pytest.mark.parametrize("features", [np.eye(120), dict(enumerate(np.eye(120)))], ids=["array", "mapping"])
def test_features_are_never_matched_to_the_wrong_rows_of_a_split_matrix(features):
    with pytest.raises(netdim.NetdimError, match="features"):
        cross_val_score(
            pipeline(features=features), nx.to_scipy_sparse_array(NETWORK), GROUPS, error_score="raise"
        )


def test_a_search_over_ids_with_the_graph_as_a_parameter():
    named = nx.relabel_nodes(NETWORK, lambda node: f"n{node}")
    search = GridSearchCV(pipeline(graph=netdim.as_graph(named)), {"nodeembedder__dimensions": [1, 8]}, cv=3)
    assert search.fit(list(named), GROUPS).best_score_ > 0.95
    assert search.predict([["n119"], ["n0"]]).tolist() == [2, 0]


def test_no_random_state_means_numpys_own():
    def vectors(seed):
        np.random.seed(seed)  # noqa: NPY002
        return NodeEmbedder("smooth", 4).fit_transform(graph=NETWORK)

    assert np.array_equal(vectors(1), vectors(1))
    assert not np.array_equal(vectors(1), vectors(2))


def test_negative_jobs_count_from_all_cores(monkeypatch):
    calls, embed = [], netdim.embed
    monkeypatch.setattr(netdim, "embed", lambda graph, **named: calls.append(named) or embed(graph, **named))
    for jobs in (-1, -2, 3):
        NodeEmbedder("smooth", 4, n_jobs=jobs).fit(X=NETWORK)
    assert [call["threads"] for call in calls] == [cpu_count(), max(1, cpu_count() - 1), 3]


def test_it_must_be_fitted_and_names_its_columns():
    with pytest.raises(NotFittedError):
        NodeEmbedder().transform(NETWORK)
    frame = NodeEmbedder("smooth", 2).set_output(transform="pandas").fit_transform(NETWORK)
    assert list(frame) == ["nodeembedder0", "nodeembedder1"]
