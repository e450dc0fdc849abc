"""The settings of the geometric method."""

from dataclasses import dataclass, replace
from typing import Self

from netdim.base.errors import check_count
from netdim.base.methods import described
from netdim.embedding.settings import EmbeddingSettings

_SIZING_SHARE = 0.12  # Three or four such trials, with their scoring, cost less than the fit.


@dataclass(frozen=True)
class GeometricSettings(EmbeddingSettings):
    passes: int = described(100, "Passes of the descent.", "N")

    def __post_init__(self) -> None:
        check_count("the number of passes", self.passes)

    def for_sizing(self) -> Self:
        return replace(self, passes=max(1, round(_SIZING_SHARE * self.passes)))
