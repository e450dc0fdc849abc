"""The likeliest missing links, and how far to trust them."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from netdim.base.arrays import Array, Floats, Ints
from netdim.base.frames import id_column
from netdim.base.results import Result, plain
from netdim.base.wording import columns, counted, printable

if TYPE_CHECKING:
    import polars as pl

_SHOWN = 50


@dataclass(frozen=True, eq=False)
class MissingLinks(Result):
    """Pairs are in order, the likeliest first."""

    nodes: Array = field(repr=False)
    """All the graph's ids."""
    ends: Ints = field(repr=False)
    """Of shape (2, pairs): places in `nodes`."""
    scores: Floats | None = field(repr=False)
    """How often a pair like this was a hidden edge in the trial. None where no edge can be hidden."""
    ratios: Floats = field(repr=False)
    """Distance over the sum of the radii. Edges lie below about 1."""
    common_neighbours: Ints = field(repr=False)
    precision: float | None = None
    """In a trial on hidden edges, their share among as many of the best-ranked pairs."""
    base_rate: float | None = None
    """Their share among all candidates."""
    top_precision: float | None = None
    """Their share among the first `top` pairs."""
    top: int | None = None
    """As many as were asked for, or more where that would be too few to measure."""
    bipartite: bool = field(default=False, kw_only=True)
    """Whether only pairs across two sides were considered."""
    notes: tuple[str, ...] = ()

    @property
    def pairs(self) -> list[tuple[Any, Any]]:
        return list(zip(*self.nodes[self.ends].tolist(), strict=True))

    def to_frame(self) -> "pl.DataFrame":
        """A row for each pair: `source`, `target`, `score`, `ratio` and `common_neighbours`."""
        import polars as pl

        ids, count = id_column(self.nodes), len(self.ratios)
        scores = pl.Series([None] * count if self.scores is None else self.scores, dtype=pl.Float64)
        values = {"score": scores, "ratio": self.ratios, "common_neighbours": self.common_neighbours}
        return pl.DataFrame(
            {"source": ids.gather(self.ends[0]), "target": ids.gather(self.ends[1]), **values}
        )

    def to_dict(self) -> dict[str, Any]:
        names = "precision", "base_rate", "top_precision", "top", "bipartite", "notes"
        return dict(
            plain({name: getattr(self, name) for name in names} | {"links": self.to_frame().to_dicts()})
        )

    def __str__(self) -> str:
        if not len(self.ratios):
            apart = "of different sides are three" if self.bipartite else "in question are two or three"
            return f"No link can be suggested: no two nodes {apart} steps apart."
        rows = [
            ["link", "score" * (self.scores is not None), "ratio", "common neighbours" * (not self.bipartite)]
        ]
        for source, target, score, ratio, common in self.to_frame().head(_SHOWN).rows():
            cells = (
                "" if score is None else f"{score:.3f}",
                f"{ratio:.2f}",
                "" if self.bipartite else str(common),
            )
            rows.append([f"{printable(source)} – {printable(target)}", *cells])
        title = f"The {counted(len(self.ratios), 'likeliest missing link')}{' across the two sides' * self.bipartite}:"
        more = [f"And {len(self.ratios) - _SHOWN:,} more, which its table has."] * (len(self.ratios) > _SHOWN)
        return "\n\n".join([title, columns(rows), *more, self._trial(), *self.notes])

    def _trial(self) -> str:
        if self.precision is None:
            return "The graph has no edges that could be hidden to test this ranking, which is by geometry alone."
        return (
            f"In a trial with a tenth of the edges hidden, those made up {self.top_precision:.0%} of the first "
            f"{counted(self.top or 0, 'suggestion')},\nand {self.precision:.0%} of as many suggestions as were hidden. "
            f"Guessing among the candidates gives {self.base_rate:.1%}."
        )
