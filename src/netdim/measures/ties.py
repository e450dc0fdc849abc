"""The edges that methods work on."""

from dataclasses import replace

from netdim.base.errors import InputError, setting
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.measures.components import find_components
from netdim.measures.nearness import look_like_distances, possible_pairs

_MOST_UNTIED = 0.2  # Of the edges of a sparse list. With more, the weights may not be strengths at all.
_MOST_PAIRS = 0.5  # A list with this share of all pairs is not sparse.


def ties(graph: Graph, notes: list[str]) -> Graph:
    """The graph without its edges of weight 0 or less. If it has any, a note is added to `notes`.

    Raises `InputError` where the weights may not be strengths.
    """
    if graph.weights is None:
        return graph
    graph.check_weights()
    if untied := int((graph.weights <= 0).sum()) // 2:
        if _has_doubtful_signs(graph):
            raise InputError(
                f"{untied:,} of its {counted(graph.edge_count, 'edge')} have a weight of 0 or less, so the weights may "
                f"be logarithms or codes. Pass {setting('positive', True)} to keep only the edges of positive weight, "
                f"or {setting('weight_column', 'none')} to keep all edges without their weights"
            )
        notes.append(f"Left out: {counted(untied, 'edge')} of weight 0 or less.")
        graph = graph.with_arcs(graph.weights > 0)
    if graph.known_strengths:
        return graph
    if look_like_distances(graph):
        raise InputError(
            "its lightest ties are the local ones, so the weights seem to be distances. If they are, pass "
            f"{setting('edge_weights', 'distances')}, and else {setting('edge_weights', 'strengths')}"
        )
    return replace(graph, known_strengths=True)


def _has_doubtful_signs(graph: Graph) -> bool:
    """A matrix has to give a pair without a tie some value. A sparse list would have left the pair out."""
    return (
        graph.weights is not None
        and not graph.every_pair
        and (graph.weights <= 0).sum() > _MOST_UNTIED * len(graph.weights)
        and graph.edge_count < _MOST_PAIRS * possible_pairs(graph)
    )


def largest_component(graph: Graph) -> Graph:
    """The most nodes that ties join; of several such sets, the first."""
    joined = (
        graph if graph.weights is None or _has_doubtful_signs(graph) else graph.with_arcs(graph.weights > 0)
    )
    keep = find_components(joined.adjacency).in_largest
    if keep.all():
        return graph
    left_out = counted(int((~keep).sum()), "node")
    return graph.subgraph(keep).with_note(f"{left_out} outside the largest component left out")
