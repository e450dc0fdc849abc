"""What holds for every row of the table of embedding methods."""

import json

import numpy as np
import pytest

import netdim
from netdim.cli.app import run
from netdim.embedding.methods import METHODS
from netdim.sklearn import NodeEmbedder

QUICK = {"p": 0.5, "q": 2, "num_walks": 2, "walk_length": 20, "epochs": 2, "passes": 20}

pytestmark = pytest.mark.parametrize("method", METHODS)


def quick(method):
    return {name: value for name, value in QUICK.items() if name in METHODS[method].fields}


def test_a_seed_gives_the_same_finite_vectors_at_any_thread_count(method):
    graph = netdim.generate.girg(2500, rng=0)
    one, five, other = (
        netdim.embed(graph, method, 10, rng=rng, threads=threads, **quick(method))
        for rng, threads in [(1, 1), (1, 5), (2, 5)]
    )
    assert one.vectors.shape == (2500, 10)
    assert np.isfinite(one.vectors).all()
    assert np.array_equal(one.vectors, five.vectors)
    assert not np.array_equal(one.vectors, other.vectors)


def test_a_result_prints_serialises_and_draws(method, tmp_path):
    embedding = netdim.embed("example:karate", method, rng=0, **quick(method))
    assert f"by {method}" in str(embedding)
    assert json.loads(json.dumps(embedding.to_dict(), allow_nan=False))["method"] == method
    netdim.write_vectors(embedding, tmp_path / "v.npz")
    assert netdim.read_vectors(tmp_path / "v.npz").to_frame().equals(embedding.to_frame())
    embedding.plot(tmp_path / "sizes.png")
    assert (tmp_path / "sizes.png").read_bytes().startswith(b"\x89PNG")


def test_every_interface_takes_every_setting(method, tmp_path):
    settings = {name: field.default for name, field in METHODS[method].fields.items()} | quick(method)
    expected = netdim.embed("example:karate", method, 4, rng=0, **settings).vectors
    estimator = NodeEmbedder(method, 4, random_state=0, **settings)
    assert np.array_equal(estimator.fit_transform("example:karate"), expected)
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    for line in (f"embed --method {method}", f"compare --repeats 1 --methods {method}"):
        output = tmp_path / f"{line.split()[0]}.npz"
        assert run([*line.split(), "example:karate", "--dimensions=4", *options, "-o", str(output)]) == 0
        assert np.array_equal(netdim.read_vectors(output).vectors, expected)
