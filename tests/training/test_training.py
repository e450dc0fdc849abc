import contextlib

import numpy as np
import pytest

from netdim.dimension.learned.model import HEADS, PROCESSES, activations, chances, load_model
from training import corpus, network, simulate
from training.assemble import assemble
from training.families import recipes


def loss(layers, batch, labels):
    scores, total = activations(layers, batch)[-1], 0.0
    for name, head in HEADS.items():
        predicted = chances(scores[:, head])
        total -= network._HEAD_WEIGHTS[name] * np.log(predicted[np.arange(len(batch)), labels[name]]).sum()
        if name == "dimension":
            missed = predicted - np.eye(predicted.shape[1])[labels[name]]
            total += np.einsum("ra,ab,rb->", missed, network._ORDER, missed) / 2
    return total / len(batch)


def test_gradients_are_those_of_the_loss():
    rng = np.random.default_rng(0)
    layers = [rng.normal(0, 0.5, shape) for shape in [(6, 7), (8, 4), (5, network._SCORES)]]
    batch = rng.normal(size=(9, 5))
    labels = {name: rng.integers(len(range(network._SCORES)[head]), size=9) for name, head in HEADS.items()}
    for depth, slope in enumerate(network.gradients(layers, batch, labels)):
        step = 1e-6 * rng.normal(size=slope.shape)
        moved = [layer + step if index == depth else layer for index, layer in enumerate(layers)]
        assert loss(moved, batch, labels) - loss(layers, batch, labels) == pytest.approx(
            (slope * step).sum(), rel=1e-3
        )


@pytest.mark.parametrize("place", range(3, len(simulate.FAMILIES)))
def test_each_family_gives_statistics_of_a_known_kind(place):
    measured = simulate.measured(0, range(first := place * simulate.NUMBERS_PER_FAMILY, first + 4))
    assert np.isfinite(measured["statistics"]).all()
    assert set(measured["kind"]) <= set(PROCESSES)


def test_a_run_goes_on_where_it_stopped_and_gives_a_model_that_loads(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "GRAPHS_PER_FILE", 12)
    monkeypatch.setattr(recipes, "_SIZES", {(100, 200): 1.0})
    monkeypatch.setattr(simulate, "FAMILIES", {recipes.ordinary: 3, recipes.extreme: 1})
    monkeypatch.setattr(
        corpus, "run_all", lambda client, work, items, idle: ((each, work(each)) for each in items)
    )
    monkeypatch.setattr(corpus, "connected", lambda *_: contextlib.nullcontext())
    corpus.fill(tmp_path / "kept", 0, 24, None, 1)
    before = {path: path.stat().st_mtime_ns for path in (tmp_path / "kept").iterdir()}
    corpus.fill(tmp_path / "kept", 0, 48, None, 1)
    assert {path: path.stat().st_mtime_ns for path in before} == before
    measured = corpus.load(tmp_path / "kept", 0, 48)
    assert (measured["graph"] >= simulate.NUMBERS_PER_FAMILY).mean() == pytest.approx(0.25, abs=0.1)
    again = simulate.measured(0, range(3))["statistics"]
    assert measured["statistics"][: len(again)] == pytest.approx(again, abs=0.05)

    model = assemble(measured, 0, 2, network.Schedule(widths=(32,), epochs=150))
    model.save(tmp_path / "model.npz")
    predicted = load_model(tmp_path / "model.npz").predict(measured["statistics"])["dimension"]
    assert predicted == pytest.approx(model.predict(measured["statistics"])["dimension"], abs=0.01)
    assert (predicted.argmax(axis=1) == np.minimum(measured["dimension"], 16)).mean() > 0.9
