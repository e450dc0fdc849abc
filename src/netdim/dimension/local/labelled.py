"""Reading each group of nodes that the user has labelled."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from netdim.base.arrays import Array, Flags, Ints
from netdim.base.errors import InputError
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.dimension.bands.settings import BandSettings
from netdim.dimension.learned.estimate import BUDGET, settled
from netdim.dimension.learned.readings import reader_of_similar
from netdim.dimension.learned.result import LearnedResult
from netdim.dimension.local.groups import Group, GroupDimensions
from netdim.dimension.local.parts import members_of, part_of
from netdim.dimension.methods import METHODS
from netdim.dimension.result import DimensionResult
from netdim.dimension.shared.screening import SURE_NODES
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.cuts import main_cut

_LEARNED_METHODS = "auto", "learned"
_MOST_GROUPS = 5000
_BUDGETS = 3  # All groups together may be read as long as so many whole networks.
_LEAST_INSIDE = 0.4  # A group that keeps less of its nodes' edges is mixed with others,
_LEAST_DEGREE = 8  # unless it still has this mean degree.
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

    members = members_of(groups)
    budget = min(BUDGET, _BUDGETS * BUDGET // len(members))

    unweighted = cache(lambda: main_cut(graph, [], np.random.default_rng(seed)))

    def read(nodes: Ints) -> DimensionResult:
        part, rng, own = part_of(graph, nodes), np.random.default_rng(seed), settings
        if isinstance(settings, BandSettings) and not settings.estimates_weights:
            own = replace(settings, weights=settings.weights[nodes])
        estimate: Callable[..., DimensionResult] = METHODS[method].function
        if method not in _LEARNED_METHODS:
            return estimate(part, own, rng)
        # Points are read by their distances, which no cut changes.
        arcs, inside = graph.degrees[nodes].sum() * (graph.cloud is None), 2 * part.edge_count
        if inside < min(_LEAST_INSIDE * arcs, _LEAST_DEGREE * len(nodes)):
            return LearnedResult.of(
                settled(reader_of_similar(unweighted(), nodes, part, rng), budget), method
            )
        return estimate(part, own, rng, budget, inside < _WHOLE * arcs and len(nodes) < SURE_NODES)

    with one_blas_thread():
        results = run_each(read, members, label="Reading groups")
    found = map(Group.of, names.tolist(), map(len, members), results)
    notes = [*notes, *dict.fromkeys(note for result in results for note in result.notes)]
    return GroupDimensions(method, tuple(sorted(found, key=lambda each: -each.nodes)), tuple(notes))
