"""A dimension for each group of nodes."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

from netdim.base.results import NOT_IN_JSON, Panel, Plottable, Result
from netdim.base.wording import columns, counted, printable
from netdim.dimension.result import DimensionResult, Verdict, range_text

_SHOWN_GROUPS = 40


@dataclass(frozen=True)
class Group(Result):
    """The answer for one group or region."""

    group: Hashable
    nodes: int
    dimension: int | None
    estimate: float | None
    estimate_error: float | None
    interval: tuple[int, int] | None
    open_ended: bool
    verdict: Verdict | None
    answer: str
    result: DimensionResult = field(repr=False, compare=False, metadata=NOT_IN_JSON)
    """With all its evidence."""

    @classmethod
    def of(cls, name: Hashable, nodes: int, result: DimensionResult) -> Self:
        found = result.dimension, result.estimate, result.estimate_error, result.interval, result.open_ended
        return cls(name, nodes, *found, result.verdict, result.answer(), result)

    @property
    def or_none(self) -> bool:
        return bool(getattr(self.result, "or_none", False))


@dataclass(frozen=True)
class GroupDimensions(Plottable):
    """What `group_dimensions` returns."""

    method: str
    groups: tuple[Group, ...]
    """From the largest down."""
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        shown, rest = self.groups[:_SHOWN_GROUPS], len(self.groups[_SHOWN_GROUPS:])
        notes = [f"Not shown: {counted(rest, 'smaller group')}."] * bool(rest)
        return "\n\n".join(filter(None, [group_table("group", shown), "\n".join([*notes, *self.notes])]))

    def panels(self) -> list[Panel]:
        return [intervals_panel("group", self.groups)]

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"group": str(each.group), "nodes": each.nodes, "dimension": each.dimension}
            | dict(zip(("interval_low", "interval_high"), each.interval or (None, None), strict=True))
            | {"open_ended": each.open_ended, "verdict": each.verdict, "answer": each.answer}
            | {"estimate": each.estimate, "estimate_error": each.estimate_error}
            for each in self.groups
        ]


def group_table(noun: str, groups: Sequence[Group], hubs: Sequence[str] = ()) -> str:
    rows = [
        [
            printable(each.group),
            f"{each.nodes:,}",
            str(each.dimension or "–"),
            "–" if each.estimate is None else f"{each.estimate:.2f}",
            range_text(each.interval, each.open_ended) + ", or none" * each.or_none if each.interval else "–",
            each.verdict or "",
        ]
        for each in groups
    ]
    lines = columns([[noun, "nodes", "dimension", "estimate", "interval", "verdict"], *rows]).splitlines()
    ends = ["its nodes of highest degree", *hubs] if hubs else [""] * len(lines)
    return "\n".join(f"{line}  {end}".rstrip() for line, end in zip(lines, ends, strict=True))


def intervals_panel(noun: str, groups: Sequence[Group]) -> Panel:
    from netdim.dimension.local.plot import Row, draw_intervals

    rows = [
        Row(printable(each.group), each.nodes, each.dimension, each.interval, each.open_ended, each.verdict)
        for each in groups[:_SHOWN_GROUPS]
    ]
    return Panel(
        f"{noun}s",
        f"The dimension of each {noun}, with its interval.",
        partial(draw_intervals, noun, rows, len(groups)),
    )
