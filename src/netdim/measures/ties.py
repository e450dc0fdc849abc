"""The edges that methods work on."""

from netdim.base.errors import InputError, setting
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.measures.components import find_components, two_sides

_MOST_UNTIED = 0.2  # Of the edges of a sparse list. With more, the weights may not be strengths at all.
_NEARLY_COMPLETE = 0.5  # Of all pairs.


def ties(graph: Graph, notes: list[str]) -> Graph:
    """The graph without its edges of weight 0 or less. If it has any, a note is added to `notes`."""
    if graph.weights is None or (is_tie := graph.weights > 0).all():
        return graph
    untied = graph.edge_count - int(is_tie.sum()) // 2
    if _has_doubtful_weights(graph):
        raise InputError(
            f"{untied:,} of its {counted(graph.edge_count, 'edge')} have a weight of 0 or less, so the weights may be "
            f"logarithms or codes. Pass {setting('positive', True)} to keep only the edges of positive weight, or "
            f"{setting('weight_column', 'none')} to keep all edges without their weights"
        )
    notes.append(f"Left out: {counted(untied, 'edge')} of weight 0 or less.")
    return graph.with_arcs(is_tie)


def _has_doubtful_weights(graph: Graph) -> bool:
    """A matrix has to give a pair without a tie some value. A sparse list would have left the pair out."""
    if (
        graph.weights is None
        or graph.every_pair
        or (graph.weights <= 0).sum() <= _MOST_UNTIED * len(graph.weights)
    ):
        return False
    sides, nodes = two_sides(graph), graph.node_count
    pairs = nodes * (nodes - 1) // 2 if sides is None else int(sides.sum()) * int((~sides).sum())
    return graph.edge_count < _NEARLY_COMPLETE * pairs


def largest_component(graph: Graph) -> Graph:
    """The most nodes that ties join; of several such sets, the first."""
    joined = graph if _has_doubtful_weights(graph) else ties(graph, [])
    keep = find_components(joined.adjacency).in_largest
    if keep.all():
        return graph
    left_out = counted(int((~keep).sum()), "node")
    return graph.subgraph(keep).with_note(f"{left_out} outside the largest component left out")
