"""A graph in, readings out: what is read, and by which model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Ints
from netdim.base.wording import counted
from netdim.core.cloud import Cloud
from netdim.core.graph import Graph
from netdim.dimension.growth.estimate import ball_growth
from netdim.dimension.learned.decide import decide, decide_alone
from netdim.dimension.learned.evidence import CutName, Draws, Evidence, Reading, Scope, SideName
from netdim.dimension.learned.model import MODEL_FILE, POINTS_MODEL, SIDES_MODEL, STRANGE
from netdim.dimension.learned.parts import proposed_parts
from netdim.dimension.learned.points.statistics import measure_points
from netdim.dimension.learned.readable import Readable
from netdim.dimension.learned.sides.stray import stray_arcs
from netdim.dimension.learned.sides.views import Side, all_views, alone, shows_a_side
from netdim.dimension.shared import screening
from netdim.measures.components import Components, find_components
from netdim.measures.cuts import DENSE, Cut
from netdim.measures.nearness import MOST_DENSITY
from netdim.measures.neighbours import prepare
from netdim.measures.patches import induced

_UNEQUAL = 1.5  # Sides that differ in size by this factor are no lattice's.
_SPLIT_PATCHES = 8  # Parts are looked for among the nodes of so many patches.
_PART_DRAWS = 8
_BY_CUTS = "The edge weights choose what is read: cuts, in which each node keeps its heaviest ties."
_SIDES: tuple[Scope, Scope] = "left", "right"


class Reader(NamedTuple):
    """A graph that is ready to be read, as thoroughly as its answer needs."""

    known: Evidence
    """All but the readings."""
    read: Callable[[int], list[Reading]] = lambda count: []
    cost: int = 1
    """How many graphs are measured in one draw."""

    def evidence(self, count: int) -> Evidence:
        return replace(self.known, readings=tuple(self.read(count)))

    def knowing(self, **facts: Any) -> "Reader":
        return self._replace(known=replace(self.known, **facts))

    def noting(self, *notes: str) -> "Reader":
        return self.knowing(notes=(*self.known.notes, *notes))


def reader_of_cuts(cuts: list[Cut], first_draws: int, rng: np.random.Generator) -> Reader:
    if cuts[0].ties is None and len(cuts) == 1:
        return reader_of(cuts[0].graph, first_draws, rng)
    return _of_cuts(cuts, first_draws, rng).noting(_BY_CUTS)


def reader_of(graph: Graph, first_draws: int, rng: np.random.Generator) -> Reader:
    """Of an unweighted graph. The `first_draws` of the edges say whether the graph has sides."""
    components = find_components(graph.adjacency)
    known = Evidence(ball_growth(graph, components))
    if graph.cloud is not None:
        return _of_points(graph.cloud, known, rng)
    readable = Readable.of(graph.adjacency, components)
    if obstacle := _obstacle(graph, components, readable):
        is_line = known.growth.dimension == 1 and bool(graph.degrees.max() <= 2)
        return Reader(replace(known, obstacle=obstacle, is_line=is_line))
    known = replace(known, tiny_components=screening.tiny_components(components).tolist())
    edges = Reader(known, _of_edges(readable, rng))
    first = edges.evidence(first_draws)
    has_sides = _has_sides(graph, components, first)
    if has_sides and not components.bipartite:
        is_stray = stray_arcs(graph.adjacency, readable.degrees)
        if is_stray is not None:
            return _without_strays(graph, is_stray, first_draws, rng)
    if not ((has_sides and components.bipartite) or readable.density > DENSE):
        return edges
    sides = graph.sides if graph.sides is not None else components.sides if components.bipartite else None
    similarities = _with_similarities(graph, readable, sides, first, rng)
    if similarities.read(first_draws):
        return similarities
    is_too_dense = readable.density > screening.MOST_DENSITY
    return Reader(replace(known, obstacle=screening.TOO_DENSE)) if is_too_dense else edges


def reader_of_similar(graph: Graph, nodes: Ints, part: Graph, rng: np.random.Generator) -> Reader:
    """Of some `nodes`, from their similarities in the whole `graph`. `part` is the graph among them."""
    side = Side.of(graph.adjacency, graph.degrees.astype(np.int32), nodes)
    draws = Draws(lambda source: alone(side.view(source)), rng)
    known = Evidence(
        ball_growth(part, find_components(part.adjacency)),
        "similarities",
        obstacle=f"under {screening.LEAST_NODES} of its nodes are joined, or share neighbours with each other",
        names_process=False,
    )
    return Reader(known, lambda count: _side_readings(draws.first(count), False))


def differing_parts(graph: Graph, rng: np.random.Generator) -> list[Reading]:
    """The lower and the higher of two large parts whose intervals do not meet, if the graph has such."""
    readable = Readable.of(graph.adjacency, find_components(graph.adjacency)).thinned(rng)
    nodes = np.unique(np.concatenate([readable.piece(rng) for _ in range(_SPLIT_PATCHES)]))
    parts = []
    for own in proposed_parts(graph, nodes):
        among = induced(graph.adjacency, own)
        if not (part := Readable.of(among, find_components(among))).large_enough:
            return []
        (reading,) = _of_edges(part, rng)(_PART_DRAWS)
        much_rim = len(own) < screening.SURE_NODES
        reading = replace(reading, scope="part", size=len(own) / len(nodes), much_rim=much_rim)
        if not (interval := decide_alone([reading]).interval):
            return []
        parts.append((interval, reading))
    parts.sort(key=lambda part: part[0])
    return [reading for _, reading in parts] if parts and parts[0][0][1] < parts[1][0][0] else []


def _obstacle(graph: Graph, components: Components, readable: Readable) -> str | None:
    if reason := screening.too_bare(graph, components):
        return reason
    if not readable.large_enough:
        return (
            f"it is almost a tree: apart from chains, under {screening.LEAST_NODES} nodes lie on or between its "
            "cycles, too few for a geometry to show in"
        )
    return screening.TOO_DENSE if readable.density > MOST_DENSITY else None


def _of_edges(readable: Readable, rng: np.random.Generator) -> Callable[[int], list[Reading]]:
    draws, in_patches = Draws(readable.read, rng), readable.thinned(rng).in_patches
    return lambda count: [Reading.of(MODEL_FILE, draws.first(count), in_patches)]


def _of_cuts(cuts: list[Cut], first_draws: int, rng: np.random.Generator) -> Reader:
    """Their noise averages out, so each gets half the draws. The witnesses and the sides are those of the first."""
    readers = [reader_of(cut.graph, first_draws // 2, rng) for cut in cuts]

    def read(count: int) -> list[Reading]:
        readings = []
        for cut, reader in zip(cuts, readers, strict=True):
            for reading in reader.read(count // 2):
                if reading.scope == "whole":
                    name = CutName(cut.ties, cut.balanced)
                    readings.append(replace(reading, scope="cut", share=cut.share, cut=name))
                elif cut is cuts[0]:
                    readings.append(replace(reading, share=0))
        return readings

    known = readers[0].known
    obstacle = known.obstacle and f"if each node keeps only its heaviest ties, {known.obstacle}"
    return Reader(replace(known, obstacle=obstacle), read, (sum(reader.cost for reader in readers) + 1) // 2)


def _of_points(cloud: Cloud, known: Evidence, rng: np.random.Generator) -> Reader:
    known, count = replace(known, basis="points", names_process=False), len(cloud.coordinates)
    if count < screening.LEAST_NODES:
        obstacle = (
            f"it has {counted(count, 'different point')}, and at least {screening.LEAST_NODES} are needed"
        )
        return Reader(replace(known, obstacle=obstacle))
    draws = Draws(partial(measure_points, prepare(cloud.coordinates)), rng)
    known = replace(known, most_dimensions=int(np.count_nonzero(np.ptp(cloud.coordinates, axis=0))))
    return Reader(known, lambda count: [Reading.of(POINTS_MODEL, draws.first(count))])


def _has_sides(graph: Graph, components: Components, edges: Evidence) -> bool:
    """Odd cycles alone do not decide. A lattice has none, and its two sides are no kinds of node."""
    answer = decide(edges)
    if answer.process == "bipartite" or graph.sides is not None:
        return True
    if not components.bipartite or answer.verdict == "spatial":
        return False
    sizes = np.bincount(components.sides[graph.degrees > 0], minlength=2)
    return answer.verdict == "approximate" or bool(sizes.max() > _UNEQUAL * sizes.min())


def _without_strays(graph: Graph, is_stray: Flags, first_draws: int, rng: np.random.Generator) -> Reader:
    note = f"It is nearly bipartite: {counted(int(is_stray.sum()) // 2, 'edge')} within a side left out."
    return reader_of(graph.with_arcs(~is_stray), first_draws, rng).noting(note)


def _with_similarities(
    graph: Graph, readable: Readable, sides: Flags | None, edges: Evidence, rng: np.random.Generator
) -> Reader:
    """A second model weighs what the first makes of the graph, and of the graphs of its most similar nodes."""
    each = Side.each_of(graph.adjacency, readable.degrees, sides)
    draws, in_patches = Draws(partial(all_views, readable, each), rng), bool(len(edges.lead.patches))
    # The joint reading leans on that of the edges. Where that is a guess, the sides alone get half of the say.
    say = float(edges.lead.strangeness[0] > STRANGE)

    def read(count: int) -> list[Reading]:
        together, *singly = (_side_readings(rows, in_patches) for rows in draws.first(count).swapaxes(0, 1))
        return [replace(reading, plain=edges.lead.plain) for reading in together] + [
            replace(reading, scope=scope, share=say / sum(map(len, singly)))
            for scope, readings in zip(_SIDES, singly, strict=False)
            for reading in readings
        ]

    if sides is None:
        return Reader(replace(edges, basis="similarities"), read, cost=2)
    degrees = graph.degrees * ~sides, graph.degrees * sides
    names = (
        SideName(side, int(np.count_nonzero(own)), graph.ids[[own.argmax()]].tolist()[0])
        for side, own in zip(_SIDES, degrees, strict=True)
    )
    return Reader(replace(edges, basis="sides", sides=tuple(names)), read, cost=3)


def _side_readings(draws: Array, in_patches: bool) -> list[Reading]:
    """None where a side has too few different nodes."""
    usable = draws[shows_a_side(draws)]
    return [Reading.of(SIDES_MODEL, usable, in_patches)] if 2 * len(usable) > len(draws) else []
