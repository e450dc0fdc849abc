"""Whatever the default reads, its sentence, number, interval and chances agree."""

import json
import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netdim
from netdim import generate
from netdim.dimension.learned.result import LearnedResult


def check(result):
    text, document = " ".join(str(result).split()), json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert text.startswith(result.answer())
    assert result.to_frame().height == 1
    if result.verdict == "inconclusive":
        assert (result.dimension, result.estimate, result.interval) == (None, None, None)
        return
    chances, none = result.dimension_chances, result.no_geometry_chance
    assert sum(chances.values()) + none == pytest.approx(1)
    if none >= 0.05:
        assert "The chance of no geometry is" in result.answer()
    has_none = result.verdict in ("no-geometry", "hierarchical")
    assert has_none == (none >= 0.6) == (document["estimate"] is None)
    if has_none:
        return
    low, high = result.interval
    assert low <= result.dimension <= high
    assert abs(result.estimate - result.dimension) <= 0.5
    assert sum(chances[each] for each in range(low, high + 1)) + none * result.or_none >= 0.9 - 1e-9
    if result.draws:
        row = dict(result.facts())["Chances"]
        printed = {name: int(percent) for name, percent in re.findall(r"(\w+)\+?: (\d+)%", row)}
        held = [*map(str, range(low, high + 1)), *["none"] * result.or_none]
        assert sum(printed.get(name, 0) for name in held) >= 90
    assert bool(re.match(r"(About|Perhaps) \d", result.answer())) == (high - low < 3 and high < 16)
    is_shown = result.basis == "points" or "there is a geometry" in result.witnesses.get("hidden pairs", "")
    if result.open_ended and result.verdict not in ("fits", "spatial") and not is_shown:
        assert result.verdict == "approximate"
        assert "or none" in result.answer()
    assert (result.model is not None) == (result.verdict == "fits")
    assert result.model is None or result.model.dimension == result.dimension


@pytest.fixture(scope="module")
def results():
    halves = (generate.neighbours(1500, dimension, 10, rng=0).graph.to_networkx() for dimension in (1, 5))
    networks = {
        "edges": generate.teams(400, 3, rng=0).graph,
        "parts": nx.disjoint_union_all(halves),
        "sides": generate.bipartite(600, 2, 12, rng=0).graph,
        "dense": generate.gravity(200, 2, 90, rng=0).graph,
        "points": netdim.from_points(np.random.default_rng(0).random((200, 3))),
        "fits": generate.girg(1000, 2, rng=0).graph,
        "hierarchy": nx.transitive_closure_dag(nx.balanced_tree(3, 5, nx.DiGraph)),
        "lattice": nx.grid_2d_graph(30, 30),
        "path": nx.path_graph(300),
        "tree": nx.balanced_tree(3, 5),
    }
    found = {kind: netdim.estimate_dimension(network, rng=0) for kind, network in networks.items()}
    groups = netdim.group_dimensions(networks["edges"], np.arange(400) < 300, rng=0).groups
    return found | {f"group {each.group}": each.result for each in groups}


def test_every_kind_of_result_agrees_with_itself(results):
    assert results["parts"].parts
    assert results["sides"].sides
    assert results["fits"].model
    for result in results.values():
        check(result)


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_and_so_it_does_with_any_chances(results, seed):
    rng = np.random.default_rng(seed)

    def randomised(reading):
        odds = np.exp(-(((np.arange(17) - rng.uniform(0, 18)) / rng.uniform(0.3, 6)) ** 2))
        odds = odds * rng.random(17) + 1e-9
        odds[0] = odds.sum() * rng.choice([0, 0.06, 0.2, 1, 1.4, 5])
        return replace(
            reading,
            chances=np.broadcast_to(odds / odds.sum(), reading.chances.shape),
            strangeness=np.full_like(reading.strangeness, rng.choice([0.5, 0.995])),
            processes=np.broadcast_to(
                rng.dirichlet(np.full(len(reading.processes[0]), 0.1)), reading.processes.shape
            ),
        )

    for result in results.values():
        readings = [each if each.scope == "part" else randomised(each) for each in result.evidence.readings]
        check(LearnedResult.of(replace(result.evidence, readings=tuple(readings))))
