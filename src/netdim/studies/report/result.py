"""Everything that the page about one network shows."""

import html
from dataclasses import dataclass, field
from typing import Any

from netdim.base.output import Destination, check_destination, replacing
from netdim.base.results import Result, plain
from netdim.dimension.local.result import LocalDimension
from netdim.dimension.result import DimensionResult
from netdim.evaluation.result import Evaluation
from netdim.lid.result import LidResult
from netdim.maps.result import NetworkMap
from netdim.measures.summary import Summary

PAGE_SUFFIXES = (".html", ".htm")


@dataclass(frozen=True, eq=False)
class Report(Result):
    """The results about one network, which make one page."""

    title: str
    call: str
    """What repeats it."""
    summary: Summary = field(repr=False)
    dimension: DimensionResult = field(repr=False)
    others: dict[str, DimensionResult] = field(repr=False)
    """What other methods say, by their titles."""
    map: NetworkMap | None = field(repr=False)
    local: LocalDimension | None = field(repr=False)
    lid: LidResult | None = field(repr=False)
    evaluation: Evaluation | None = field(repr=False)

    def to_html(self) -> str:
        """One page that needs no other file and no network."""
        from netdim.studies.report.page import page

        return page(**vars(self))

    def save(self, destination: Destination) -> None:
        check_destination(destination, PAGE_SUFFIXES)
        with replacing(destination) as draft:
            draft.write_text(self.to_html(), encoding="utf-8", errors="backslashreplace")

    def to_dict(self) -> dict[str, Any]:
        parts = {
            "summary": self.summary,
            "dimension": self.dimension,
            "map": self.map,
            "local_dimension": self.local,
            "lid": self.lid,
            "evaluation": self.evaluation,
        }
        return dict(
            plain(
                {"answer": self.dimension.answer()}
                | {name: part and part.to_dict() for name, part in parts.items()}
            )
        )

    def __str__(self) -> str:
        return self.dimension.answer()

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 48em; border: 0"
        return f'<iframe sandbox srcdoc="{html.escape(self.to_html())}" style="{style}"></iframe>'
