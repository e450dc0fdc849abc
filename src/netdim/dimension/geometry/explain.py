"""Hidden pairs and triangles, as one result."""

from dataclasses import replace

import numpy as np

from netdim.base.arrays import Ints
from netdim.core.graph import Graph
from netdim.dimension.geometry import triangles
from netdim.dimension.geometry.result import GeometryTests
from netdim.dimension.hidden.pairs import HiddenPairs
from netdim.dimension.learned.estimate import explained
from netdim.dimension.shared import screening
from netdim.dimension.shared.hubs import without_hubs
from netdim.measures.components import find_components


def explain_edges(graph: Graph, given: Ints | None, rng: np.random.Generator) -> GeometryTests:
    """`given` numbers the nodes' labels, with −1 for none."""
    components = find_components(graph.adjacency)
    hidden = screening.too_bare(graph, components) or HiddenPairs.of(graph, rng)
    weighted, signed = triangles.weighted_test(graph, rng), triangles.signed_test(graph)
    obstacle = screening.obstacle(graph, without_hubs(graph), components)
    clustered = None if obstacle else weighted.p_value <= triangles.LEVEL
    result = GeometryTests(
        None, None, weighted, signed, triangles.has_uneven_degrees(graph), clustered=clustered
    )
    if isinstance(hidden, str):
        return replace(result, reason=hidden)
    found = explained(graph, hidden, given)
    return replace(
        result,
        explanation=found.explanation,
        geometric=found.geometric,
        reason=found.reason,
        rivals=found.rivals,
        together=found.together,
        hidden_edges=hidden.edges,
        nodes=hidden.nodes,
    )
