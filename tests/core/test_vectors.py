import numpy as np
import pandas as pd
import pytest

from netdim import Embedding, InputError

EMBEDDING = Embedding([5, "b", (0, 1)], [[1.0, 0], [0, 2], [3, 3]])


def test_numpy_gets_the_vectors():
    assert np.asarray(EMBEDDING).tolist() == [[1, 0], [0, 2], [3, 3]]
    assert np.array(EMBEDDING).flags.writeable
    assert np.asarray(EMBEDDING, np.float32).dtype == np.float32


def test_a_list_of_ids_gives_rows_and_a_tuple_is_one_id():
    for ids in (["b", 5], np.array(["b", 5], object), pd.Series(["b", 5])):
        assert EMBEDDING[ids].tolist() == [[0, 2], [1, 0]]
    assert (EMBEDDING[0, 1].tolist(), EMBEDDING[[]].shape, EMBEDDING[range(5, 6)].shape) == (
        [3, 3],
        (0, 2),
        (1, 2),
    )
    with pytest.raises(KeyError, match="x"):
        EMBEDDING[[5, "x"]]


def test_the_most_similar_to_a_vector_leave_no_node_out():
    assert [node for node, _ in EMBEDDING.most_similar(EMBEDDING["b"])] == ["b", (0, 1), 5]
    assert EMBEDDING.most_similar([3, 4], 1, "euclidean") == [((0, 1), 1)]
    for wrong in ([1], [1, np.nan], ["a", "b"]):
        with pytest.raises(InputError, match="vector of 2"):
            EMBEDDING.most_similar(wrong)


@pytest.mark.parametrize("vectors", [[[1.0], [2], [3]], np.zeros((3, 4)), np.eye(3) * 1e200])
def test_the_plot_keeps_labels_as_text(vectors, tmp_path):
    figure = Embedding("abc", vectors).plot(tmp_path / "v.png", labels={"a": "$x^$", "b": "_y", "c": None})
    assert {text.get_text() for text in figure.axes[0].get_legend().get_texts()} == {"$x^$", "_y", "no value"}
