"""Reading each group of nodes that the user has labelled."""

from dataclasses import replace
from typing import Any

import numpy as np

from netdim.base.arrays import Array, Flags, Ints
from netdim.base.errors import InputError
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.dimension.bands.settings import BandSettings
from netdim.dimension.learned.model import MOST_DIMENSIONS
from netdim.dimension.learned.sides.estimate import read_similar
from netdim.dimension.local.groups import Group, GroupDimensions
from netdim.dimension.local.parts import members_of, part_of
from netdim.dimension.methods import DEFAULT_METHOD, METHODS
from netdim.dimension.result import DimensionResult, ignored_weights
from netdim.dimension.shared.screening import SURE_NODES
from netdim.kernels.parallel import run_each

_MOST_GROUPS = 5000
# A group that keeps less of its nodes' edges than the first, and fewer for each than the second, is mixed with others.
_LEAST_INSIDE, _LEAST_DEGREE = 0.4, 8
_WHOLE = 0.97  # A group that keeps less of its nodes' edges is cut out of a larger whole.


def read_groups(
    graph: Graph, labels: Array, given: Flags, method: str, settings: Any, seed: int, notes: list[str]
) -> GroupDimensions:
    """Each group's own edges are read. Where those are few, the default compares its nodes' whole neighbourhoods."""
    groups = np.full(graph.node_count, -1)
    names, groups[given] = np.unique(labels[given], return_inverse=True)
    if not 0 < len(names) <= _MOST_GROUPS:
        raise InputError(
            f"the labels make {counted(len(names), 'group')}, and there may be 1 to {_MOST_GROUPS:,}"
        )

    def read(nodes: Ints) -> DimensionResult:
        part, rng, own = part_of(graph, nodes), np.random.default_rng(seed), settings
        is_mixed = 2 * part.edge_count < min(
            _LEAST_INSIDE * graph.degrees[nodes].sum(), _LEAST_DEGREE * len(nodes)
        )
        if is_mixed and method == DEFAULT_METHOD and graph.cloud is None:
            return read_similar(graph, nodes, part, rng)
        if isinstance(settings, BandSettings) and not settings.estimates_weights:
            own = replace(settings, weights=settings.weights[nodes])
        result: DimensionResult = METHODS[method].function(part, own, rng)
        is_cut_out = 2 * part.edge_count < _WHOLE * graph.degrees[nodes].sum() and len(nodes) < SURE_NODES
        return _widened(result) if is_cut_out and method == DEFAULT_METHOD and graph.cloud is None else result

    members = members_of(groups)
    results = run_each(read, members, label="Reading groups")
    found = map(Group.of, names.tolist(), map(len, members), results)
    notes = [*notes, *ignored_weights(graph.weights is not None)]
    return GroupDimensions(method, tuple(sorted(found, key=lambda each: -each.nodes)), tuple(notes))


def _widened(result: DimensionResult) -> DimensionResult:
    if result.interval is None or result.open_ended:
        return result
    low, high = result.interval
    return replace(result, interval=(low, high + 1), open_ended=high + 1 == MOST_DIMENSIONS)
