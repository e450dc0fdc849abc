import numpy as np
import pytest

from netdim import embed, read_vectors


@pytest.mark.parametrize(
    "sizes", ["2,8 example:karate", "2 8 example:karate", "2 example:karate --dimensions 8"]
)
def test_lists_may_be_typed_in_three_ways(netdim, sizes):
    found = netdim(
        f"compare --methods node2vec lid-rw --repeats 2 --num-walks 2 --json --dimensions {sizes}"
    ).json
    assert sorted((entry["method"], entry["dimensions"]) for entry in found["entries"]) == [
        (method, size) for method in ("lid-rw", "node2vec") for size in (2, 8)
    ]


def test_the_table_the_plots_and_the_best_vectors(netdim, tmp_path):
    call = "compare example:lesmis --methods node2vec --dimensions 2,16 --holdout 0.1 --seed 3 --repeats 3"
    result = netdim(f"{call} -o best.npz --plot all.png --node-plot nodes.svg")
    assert result.out.startswith("The best is node2vec 16d, with AUC")
    assert "Adamic–Adar" in result.out
    assert np.array_equal(
        read_vectors("best.npz").vectors, embed("example:lesmis", "node2vec", 16, rng=3).vectors
    )
    assert all((tmp_path / name).stat().st_size for name in ("all.png", "nodes.svg"))


def test_a_word_among_numbers_is_a_wrong_call(netdim):
    result = netdim("compare example:karate --p 1,many")
    assert (result.status, result.err) == (2, "netdim: --p takes numbers, not '1,many'.\n")
