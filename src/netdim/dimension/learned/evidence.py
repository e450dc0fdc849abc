"""What the decision rests on: readings, and witnesses that need no simulations.

Statistics are sampled, so a thing is measured in several draws. A reading has a row for all its draws, and then
one for each bootstrap resample of them. The rows pass through the decision together, and so show its noise.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

import numpy as np

from netdim.base.arrays import Array, Floats
from netdim.dimension.growth.result import GrowthResult
from netdim.dimension.learned.model import MOST_DIMENSIONS, STRANGE, load_model
from netdim.kernels.parallel import run_each

if TYPE_CHECKING:
    from netdim.dimension.fit.result import FitResult
    from netdim.dimension.hidden.explanation import Explanation

Basis = Literal["edges", "sides", "similarities", "points"]
Scope = Literal["whole", "cut", "part", "left", "right"]
RESAMPLES = 64
_STRANGE_SAY = 0.2  # That of a cut which is unlike the simulations, beside one which is like them.


class CutName(NamedTuple):
    ties: int | None
    """How many each node keeps; None for all."""
    balanced: bool

    def __str__(self) -> str:
        return "all edges" if self.ties is None else f"{self.ties} heaviest{', balanced' * self.balanced}"


class Draws:
    """The statistics of one thing, measured as often as asked. Earlier draws are kept."""

    def __init__(self, measure: Callable[[np.random.Generator], Array], rng: np.random.Generator) -> None:
        self._measure = measure
        self._rng = np.random.default_rng(rng.integers(2**63))
        self._rows: list[Array] = []

    def first(self, count: int) -> Array:
        self._rows += run_each(self._measure, self._rng.spawn(max(0, count - len(self._rows))))
        return np.array(self._rows[:count])


@dataclass(frozen=True, eq=False)
class Reading:
    """What one model makes of the draws of one thing."""

    model: Path
    draws: Array
    chances: Floats
    """In each row: of no geometry, and then of each dimension."""
    strangeness: Floats
    processes: Floats
    """In each row: the chance of each of `PROCESSES`."""
    plain: float
    """The chance that it is a model that the fit knows."""
    patches: Floats
    """The chances of each patch alone. A graph that is read whole has none."""
    scope: Scope = "whole"
    share: float = 1.0
    """Its say in the answer, beside the other readings."""
    cut: CutName | None = None
    size: float = 1.0
    """Its share of the nodes that were read."""
    much_rim: bool = False
    """Whether it is small, and cut out of a larger whole."""

    @classmethod
    def of(cls, model_file: Path, draws: Array, in_patches: bool = False) -> Self:
        """Draws of one whole differ only by noise, so their statistics are averaged. Patches may truly differ."""
        model, means = load_model(model_file), _resampled_means(len(draws))
        found = model.predict(draws if in_patches else means.astype(np.float32) @ draws)
        pooled = {head: means @ rows for head, rows in found.items()} if in_patches else found
        distances = np.exp(means @ np.log(model.distances(model.placed(draws))))
        return cls(
            model_file,
            draws,
            chances=pooled["dimension"],
            strangeness=model.strangeness(distances),
            processes=pooled["kind"],
            plain=float(pooled["plain"][0, 1]),
            patches=found["dimension"][: len(draws) * in_patches],
        )


def _resampled_means(count: int) -> Floats:
    """Rows of weights for the draws. Resampling one fewer than there are makes the variance unbiased."""
    even, size = np.full(count, 1 / count), max(1, count - 1)
    return np.vstack([even, np.random.default_rng(0).multinomial(size, even, RESAMPLES) / size])


class SideName(NamedTuple):
    side: str
    nodes: int
    hub: Hashable


class Step(NamedTuple):
    """What a map gains on hidden pairs by one more dimension than `dimension`, in nats for each edge."""

    dimension: int
    nats: float
    error: float
    before: float
    """The best gain of the maps with fewer dimensions."""


@dataclass(frozen=True, eq=False)
class Evidence:
    growth: GrowthResult
    basis: Basis = "edges"
    readings: tuple[Reading, ...] = ()
    obstacle: str | None = None
    """Why there is no reading."""
    is_line: bool = False
    """Whether it is made of paths and rings, which need no reading."""
    fit: "FitResult | None" = None
    hidden: "Explanation | None" = None
    steps: tuple[Step, ...] = ()
    most_dimensions: int = MOST_DIMENSIONS
    """Ties among the distances of points, as in discrete data, look like more dimensions than they have coordinates."""
    names_process: bool = True
    """Whether the model saw the edges. Points and similarities alone do not say what made them."""
    sides: tuple[SideName, ...] = ()
    tiny_components: list[int] = field(default_factory=list)
    notes: tuple[str, ...] = ()

    @cached_property
    def says(self) -> Floats:
        """For each reading, its part in the answer in each row. Cuts divide theirs by how sure each is."""
        says = np.outer([reading.share for reading in self.readings], np.ones(1 + RESAMPLES))
        if cuts := self.scoped("cut"):
            is_cut = [reading.scope == "cut" for reading in self.readings]
            sureness = says[is_cut] * [
                (cut.chances**2).sum(axis=1) ** 2 * np.where(cut.strangeness > STRANGE, _STRANGE_SAY, 1)
                for cut in cuts
            ]
            says[is_cut] = sureness / sureness.sum(axis=0)
        return np.asarray(says / says.sum(axis=0))

    @property
    def lead(self) -> Reading:
        """The reading with the most say."""
        return self.readings[self.says[:, 0].argmax()]

    def scoped(self, scope: str) -> list[Reading]:
        return [reading for reading in self.readings if reading.scope == scope]
