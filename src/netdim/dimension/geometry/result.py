"""What `geometry_tests` returns."""

import textwrap
from dataclasses import astuple, dataclass
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from netdim.base.results import Panel, Plottable, side_by_side
from netdim.base.wording import columns, counted
from netdim.dimension.geometry.triangles import TriangleTest
from netdim.dimension.hidden.explanation import Name, Rival
from netdim.dimension.hidden.scores import Gain

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WIDTH = 100
_COLUMNS = "explanation", "alone", "alone_error", "beyond", "beyond_error"
_SUBJECTS = {"groups": "Groups explain", "closure": "Closure explains", "given": "The given labels explain"}
_TRIANGLES = {
    True: "There are more triangles than the degrees explain, as position, groups or closure would give.",
    False: "The degrees explain the triangles.",
    None: "Triangles tell nothing here: the graph is too small, too dense, a tree or bipartite.",
}
_UNEVEN = "Signed triangles take uneven degrees like these for geometry, so their p-value is no evidence."


@dataclass(frozen=True)
class GeometryTests(Plottable):
    """What predicts pairs that were hidden from the network, and two tests of its triangles."""

    geometric: bool | None
    """True for position, False where position's gain is shown to be small, and else None."""
    reason: str | None
    """Why `geometric` is None."""
    weighted: TriangleTest
    signed: TriangleTest
    uneven_degrees: bool
    """Whether degrees vary more than in an Erdős–Rényi graph. Then the signed test says nothing about geometry."""
    notes: tuple[str, ...] = ()
    clustered: bool | None = None
    """Whether the weighted triangles reject their null model at 1%. None where triangles cannot tell."""
    explanation: Name = "unclear"
    rivals: tuple[Rival, ...] = ()
    """Position, groups, closure, and the given labels if there are any. Empty if no pairs could be hidden."""
    together: Gain | None = None
    """What all rivals together add to the degrees."""
    hidden_edges: int = 0
    nodes: int = 0
    """Those that were mapped: no trees, and a patch of a large graph."""

    def answer(self) -> str:
        """A sentence to quote."""
        if self.explanation == "unclear" or self.together is None:
            return f"It is unclear what explains this network's edges: {self.reason}."
        position, *others = self.rivals
        if self.explanation == "chance":
            found = (
                "Chance explains this network's edges, given its degrees: all explanations together gain "
                f"{_text(self.together)} nats for each hidden edge"
            )
        elif self.explanation == "position":
            found = (
                f"Position explains this network's edges: it gains {_text(position.beyond)} nats for each hidden "
                f"edge beyond closure{', groups and the given labels' if len(others) > 2 else ' and groups'}, "
                f"where groups gain {_text(others[0].beyond)} beyond the rest, and closure {_text(others[1].beyond)}"
            )
        else:
            alike = [each for each in others if (each.name == "closure") == (self.explanation == "closure")]
            best = max(alike, key=lambda each: each.beyond.nats)
            found = (
                f"{_SUBJECTS[best.name]} this network's edges best, with {_text(best.beyond)} nats for each "
                f"hidden edge beyond the other explanations, where position gains {_text(position.beyond)}"
            )
        return f"{found}." + f" A geometry is not ruled out: {self.reason}." * (self.geometric is None)

    def __str__(self) -> str:
        triangles = "\n".join([_TRIANGLES[self.clustered], *[_UNEVEN] * self.uneven_degrees])
        parts = [textwrap.fill(self.answer(), _WIDTH), self._gain_table(), self._triangle_table(), triangles]
        return "\n\n".join(filter(None, [*parts, "\n".join(self.notes)]))

    def panels(self) -> list[Panel]:
        from netdim.dimension.geometry.plot import draw_gains

        names = [each.name for each in self.rivals]
        return [
            Panel(name, caption, partial(draw_gains, title, names, gains))
            for name, title, caption, gains in (
                (
                    "alone",
                    "Each alone",
                    "How much better than the degrees each explanation predicts hidden pairs.",
                    [each.alone for each in self.rivals],
                ),
                (
                    "beyond",
                    "Each beyond the others",
                    "What each explanation adds to all the others. Only a geometry leaves much to position.",
                    [each.beyond for each in self.rivals],
                ),
            )
        ]

    def _figure(self) -> "Figure":
        return side_by_side(self.panels(), self.answer())

    def _rows(self) -> list[dict[str, Any]]:
        """Where no pairs could be hidden, the gains are null."""
        rows = [(each.name, *astuple(each.alone), *astuple(each.beyond)) for each in self.rivals]
        empty = [(name,) for name in ("position", "groups", "closure")]
        return [dict(zip_longest(_COLUMNS, row)) for row in rows or empty]

    def _gain_table(self) -> str:
        if not self.rivals:
            return ""
        rows = [[each.name.capitalize(), _text(each.alone), _text(each.beyond)] for each in self.rivals]
        table = columns([["Nats for each hidden edge", "alone", "beyond the others"], *rows])
        hidden = f"{counted(self.hidden_edges, 'edge')} among {counted(self.nodes, 'node')}"
        return f"{table}\n\nHidden: {hidden}. Each ± is a standard error."

    def _triangle_table(self) -> str:
        rows = [["", "found", "by chance", "p-value", "null model"]]
        for name, test in (("Weighted triangles", self.weighted), ("Signed triangles", self.signed)):
            most = "≤ " * test.bound
            chance = "< 1e-12" if test.p_value < 1e-12 else f"{most}{test.p_value:.2g}"
            rows.append(
                [name, f"{test.statistic:,.3f}", f"{most}{test.expected:,.3f}", chance, test.null_model]
            )
        return columns(rows)


def _text(gain: Gain) -> str:
    return f"{gain.nats:z.3f} ± {gain.error:.3f}"
