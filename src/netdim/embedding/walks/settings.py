"""The settings of the methods that learn from walks."""

from dataclasses import dataclass
from typing import Literal

from netdim.base.errors import check_count, require
from netdim.base.methods import described
from netdim.embedding.settings import EmbeddingSettings


@dataclass(frozen=True)
class WalkSettings(EmbeddingSettings):
    least_patch = 500  # With less training, small sizes would look best. So trials save on nodes instead.
    p: float = described(1.0, "Below 1, walks tend to step back.", "P")
    q: float = described(1.0, "Below 1, walks tend to move away.", "Q")
    num_walks: int = described(10, "Walks from each node.", "B")
    walk_length: int = described(80, "Nodes in a walk.", "W")
    window_size: int = described(5, "How far along a walk nodes count as near.", "N")
    negatives: int = described(5, "Random nodes for each near pair.", "N")
    epochs: int = described(5, "Passes over the walks.", "N")

    def __post_init__(self) -> None:
        require(
            1e-12 <= self.p <= 1e12 and 1e-12 <= self.q <= 1e12,
            f"p and q must be from 1e-12 to 1e12, not {self.p} and {self.q}",
        )
        check_count("the number of walks", self.num_walks)
        check_count("the walk length", self.walk_length, least=2)
        check_count("the window size", self.window_size)
        check_count("the number of negatives", self.negatives, most=100)
        check_count("the number of epochs", self.epochs)


@dataclass(frozen=True)
class ElasticSettings(WalkSettings):
    """NC-LID sets the number and the length of each node's walks."""

    needs = ("lid",)
    alpha: float = described(1.0, "NC-LID's: larger gives smaller communities.", "A")
    length_rule: Literal["budget", "authors"] = described(
        "budget", "Divide a walk's length by 1 + NC-LID (budget), or by NC-LID alone (authors)."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        require(
            self.length_rule in ("budget", "authors"),
            f"the length rule must be budget or authors, not {self.length_rule!r}",
        )


@dataclass(frozen=True)
class ElasticBiasSettings(ElasticSettings):
    """It also raises p and q where a step leaves a community."""

    needs = ("arcs_inside",)
