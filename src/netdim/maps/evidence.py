"""Which ties a map is fitted to, and which it is judged on and drawn with."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Flags
from netdim.base.errors import InputError
from netdim.base.wording import counted
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.measures.nearness import follow_nearness, is_nearly_complete, possible_pairs
from netdim.placement.backbone import backbone_of
from netdim.placement.levels import Ranking
from netdim.placement.model import Observed


class NothingToPlaceError(InputError):
    """All pairs of nodes are alike."""


class Evidence(NamedTuple):
    fitted: Observed
    """All ties, or the heavier ones with their order."""
    backbone: Adjacency
    """Each node's closest ties, which show where a map is torn."""
    strong: Graph
    """All ties, unless weights pick the strong ones from many."""


def evidence_of(graph: Graph, sides: Flags | None, notes: list[str], rng: np.random.Generator) -> Evidence:
    """If there are weights, a note says what became of them."""
    if graph.weights is None or not follow_nearness(graph):
        _check_edges(graph, notes)
        whole = Observed.whole(graph.adjacency, sides)
        return Evidence(whole, backbone_of(whole), graph)
    ranking = Ranking(graph, sides, rng)
    strong = ranking.down_to(ranking.strong_depth)
    backbone = backbone_of(strong)
    depth = ranking.telling_depth(backbone)
    fitted = ranking.down_to(depth) if depth > ranking.strong_depth else strong
    notes.append(_how_weights_count(graph, fitted.graph, strong.graph))
    return Evidence(fitted, backbone, Graph(graph.ids, strong.graph))


def _how_weights_count(graph: Graph, fitted: Adjacency, strong: Adjacency) -> str:
    used, judged = (len(each.neighbours) // 2 for each in (fitted, strong))
    text = "The map fits the order of the edge weights: heavier ties lie nearer."
    if used < graph.edge_count:
        text += f" It uses the strongest {used:,} of {counted(graph.edge_count, 'tie')}."
    if judged < graph.edge_count:
        text += f" The figures and the picture are of the strongest {judged:,}."
    return text


def _check_edges(graph: Graph, notes: list[str]) -> None:
    if not graph.edge_count:
        raise NothingToPlaceError("there is nothing to place: the graph has no edges")
    if graph.edge_count == possible_pairs(graph):
        weights = "there are no weights" if graph.weights is None else "all weights are equal"
        raise NothingToPlaceError(f"there is nothing to place: all possible pairs are joined, and {weights}")
    if graph.weights is not None:
        notes.append("The edge weights play no part in the map: heavier ties are not clearly more local.")
    if is_nearly_complete(graph):
        notes.append("Most pairs are joined, so the edges say little, and messages arrive on any map.")
