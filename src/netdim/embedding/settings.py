"""What the settings of every embedding method can tell."""

from dataclasses import dataclass
from typing import ClassVar, Self


@dataclass(frozen=True)
class EmbeddingSettings:
    needs: ClassVar[tuple[str, ...]] = ()
    """The attributes of `GraphWithLid` that the method reads, which a comparison computes before it times a run."""
    usual_size: ClassVar[int | None] = None
    """What "auto" means with no labels, for a method that is not meant to give back edges."""
    least_patch: ClassVar[int] = 10_000
    """Sizes are tried on a patch of a graph that has over twice so many nodes."""
    takes_features: ClassVar[bool] = False

    def for_sizing(self) -> Self:
        """Cheaper settings that still tell one size from another."""
        return self
