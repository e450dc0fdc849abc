"""What `local_dimension` returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

import numpy as np

from netdim.base.arrays import Flags, Ints
from netdim.base.results import Panel
from netdim.base.wording import counted, printable
from netdim.core.graph import Graph
from netdim.dimension.local.groups import Group, group_table, intervals_panel
from netdim.dimension.result import DimensionResult
from netdim.lid.result import LidResult

_SHOWN_NODES = 3


@dataclass(frozen=True, eq=False)
class LocalDimension(LidResult):
    """`lid` is the dimension of each node's region, and 0 where it has none or none can be told.

    The `columns` are `interval_low`, `interval_high`, `verdict` and `region`.
    """

    regions: tuple[Group, ...] = field(default=(), repr=False)
    """From the largest down, and numbered from 1. Region 0 holds the nodes that cannot be read."""

    @classmethod
    def of(cls, graph: Graph, regions: Sequence[tuple[Ints, DimensionResult]]) -> Self:
        """From the nodes and the reading of each region."""
        numbers, groups = np.zeros(graph.node_count, np.int64), []
        for number, (nodes, result) in enumerate(sorted(regions, key=lambda each: -len(each[0])), 1):
            numbers[nodes] = number
            groups.append(Group.of(number, len(nodes), result))
        rows = [(0, 0, 0), *((each.dimension or 0, *(each.interval or (0, 0))) for each in groups)]
        dimensions, lows, highs = np.array(rows)[numbers].T
        verdicts = np.array(["inconclusive", *(each.verdict for each in groups)])[numbers]
        columns = {"interval_low": lows, "interval_high": highs, "verdict": verdicts, "region": numbers}
        return cls("dimension", graph, dimensions.astype(np.float64), columns, regions=tuple(groups))

    @property
    def title(self) -> str:
        return "Local dimension"

    def to_dict(self) -> dict[str, Any]:
        """The summary and the regions. `to_frame` has every node."""
        return super().to_dict() | {"regions": [each.to_dict() for each in self.regions]}

    def __str__(self) -> str:
        numbers, notes = self.columns["region"], list(self.notes)
        if unread := int((numbers == 0).sum()):
            notes.append(
                f"{counted(unread, 'node')} in parts that are too small, or too like a tree, to read."
            )
        if not self.lid.all():
            notes.append("Nodes without a dimension have the value 0.")
        lead = f"{self.title} of {counted(len(numbers), 'node')}: {counted(len(self.regions), 'region')}."
        table = group_table(
            "region", self.regions, [self._hubs(numbers == each.group) for each in self.regions]
        )
        return "\n\n".join(filter(None, [lead, table if self.regions else "", "\n".join(notes)]))

    def panels(self) -> list[Panel]:
        from netdim.dimension.local.plot import draw_shares_by_degree

        by_degree = partial(draw_shares_by_degree, self.degree, self.lid.astype(np.int64))
        return [
            intervals_panel("region", self.regions),
            Panel(
                "dimension by degree", "The share of each dimension among nodes of like degree.", by_degree
            ),
        ]

    def _hubs(self, inside: Flags) -> str:
        nodes = np.flatnonzero(inside)
        best = nodes[np.argsort(-self.degree[nodes], kind="stable")[:_SHOWN_NODES]]
        return ", ".join(map(printable, self.nodes[best].tolist()))
