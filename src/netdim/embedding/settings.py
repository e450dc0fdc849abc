"""What the settings of every embedding method can tell."""

from dataclasses import dataclass
from typing import ClassVar, Self

SIZING_SHARE = 0.12
"""Of a fit's training, for each size that is tried. Three or four such trials cost less than the fit."""


@dataclass(frozen=True)
class EmbeddingSettings:
    needs: ClassVar[tuple[str, ...]] = ()
    """The attributes of `GraphWithLid` that the method reads, which a comparison computes before it times a run."""
    usual_size: ClassVar[int | None] = None
    """What "auto" means with no labels, for a method that is not meant to give back edges."""
    takes_features: ClassVar[bool] = False

    def for_sizing(self) -> Self:
        """Cheaper settings that still tell one size from another."""
        return self
