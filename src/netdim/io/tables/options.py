"""What a user can say about a graph's input."""

from dataclasses import dataclass, fields
from typing import Any, Self

from netdim.base.errors import check_count, require, setting
from netdim.core.merging import Merge, check_merge
from netdim.io.tables.rows import COMMENT

NO_WEIGHTS = "none"
"""As the weight column: leave the input's weights out."""
DEFAULT_NEIGHBOURS = 15
AS_POINTS = f"If its rows are points, pass {setting('points', True)}, or use netdim.from_points"
_ABOUT_EDGES = (
    "source_column",
    "target_column",
    "weight_column",
    "edge_weights",
    "bipartite",
    "merge",
    "positive",
)


@dataclass(frozen=True)
class ReadOptions:
    """None means: tell from the input. A column is a name, or a number from 1."""

    format: str | None = None
    member: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    comments: bool | None = None
    source_column: str | int | None = None
    target_column: str | int | None = None
    weight_column: str | int | None = None
    edge_weights: str | None = None
    bipartite: bool | None = None
    points: bool | None = None
    neighbours: int | None = None
    merge: Merge | None = None
    positive: bool | None = None

    @classmethod
    def among(cls, arguments: dict[str, Any]) -> Self:
        """The options among a function's arguments. A switch that is off is as if it were not given."""
        switches = {name: arguments.get(name) or None for name in ("points", "positive")}
        return cls(**{each.name: arguments.get(each.name) for each in fields(cls)} | switches)

    def __post_init__(self) -> None:
        check_merge(self.merge)
        require(
            self.merge != "count" or not (self.edge_weights or self.chosen_weight),
            f"{setting('merge', 'count')} makes the weights from the rows, so no column gives them",
        )
        require(
            self.edge_weights in (None, "strengths", "distances"),
            f"{setting('edge_weights')} must be strengths or distances, not {self.edge_weights!r}",
        )
        require(
            self.edge_weights is None or self.weight_column != NO_WEIGHTS,
            f"{setting('edge_weights')} needs the weights that {setting('weight_column', NO_WEIGHTS)} leaves out",
        )
        require(
            self.bipartite in (None, True, False), f"bipartite must be True or False, not {self.bipartite!r}"
        )
        if self.neighbours is not None:
            check_count(setting("neighbours"), self.neighbours)
            require(self.points, f"{setting('neighbours')} applies only with {setting('points', True)}")
        for name in _ABOUT_EDGES if self.points else ():
            require(
                not getattr(self, name), f"{setting(name)} does not apply to points, which have no edges yet"
            )

    def comment(self, likely: str) -> str | None:
        """The pattern of comment lines: as the user says, or else the `likely` one."""
        return likely if self.comments is None else COMMENT if self.comments else None

    @property
    def chosen_weight(self) -> str | None:
        """The name or the number of the weight column, if one is asked for."""
        return None if self.weight_column in (None, NO_WEIGHTS) else str(self.weight_column)

    @property
    def names_ends(self) -> bool:
        return self.source_column is not None or self.target_column is not None

    @property
    def is_edge_list(self) -> bool:
        """Whether the user vouches that each row is an edge, whatever else the table looks like."""
        return self.format == "edgelist" or self.names_ends
