"""The trained model: a few small networks, and a sample of the simulations that they learned from."""

import functools
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.generate.processes.recipe import ALL_KINDS

MODEL_FILE = Path(__file__).with_name("model.npz")
SIDES_MODEL = Path(__file__).parent / "sides" / "model.npz"
POINTS_MODEL = Path(__file__).parent / "points" / "model.npz"
MOST_DIMENSIONS = 16
"""The last class means so many or more. Class 0 is no geometry."""
PLACE_OF_NONE = 28
STRANGE = 0.99
"""A graph is unlike the simulations if this share of them lie nearer to the others."""
PROCESSES = (*ALL_KINDS, "product", "hierarchy")
"""The last two have no geometry, and no rule in `netdim.generate`."""
HEADS = {
    "dimension": slice(0, MOST_DIMENSIONS + 1),
    "kind": slice(MOST_DIMENSIONS + 1, -2),
    "plain": slice(-2, None),
}
_MOST_DEVIATIONS = 5  # Beyond this, a network would extrapolate from one statistic alone.
_COMPARED = 8


@dataclass(frozen=True, eq=False)
class Model:
    centre: Array
    spread: Array
    networks: list[list[Array]]
    axes: Array
    """The principal axes of the standardised statistics."""
    examples: Array
    """Simulations, as `placed` gives them."""
    example_dimensions: Ints
    example_readings: Array
    """What `typical` gives for their predicted chances."""
    usual_distances: Floats
    """The quantiles of `distances` among simulations that are not examples."""
    fingerprint: Array
    """The statistics of a few fixed graphs when the model was trained."""

    def inputs(self, statistics: Array) -> Array:
        return np.asarray(
            ((statistics - self.centre) / self.spread).clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)
        )

    def predict(self, statistics: Array) -> dict[str, Floats]:
        """For each head, a row of chances for each row of statistics."""
        inputs = self.inputs(statistics)
        scores = np.array([activations(layers, inputs)[-1] for layers in self.networks])
        return {
            name: chances(scores[..., head].astype(np.float64)).mean(axis=0) for name, head in HEADS.items()
        }

    def placed(self, statistics: Array) -> Array:
        """The coordinates on the principal axes, and last the length of what they leave out."""
        standard = (statistics - self.centre) / self.spread
        along = standard @ self.axes
        return np.column_stack([along, np.linalg.norm(standard - along @ self.axes.T, axis=1)])

    def squared_gaps(self, places: Array) -> Array:
        """From each place to each example."""
        lengths = np.einsum("ij,ij->i", self.examples, self.examples)
        return np.asarray(
            (places**2).sum(axis=1, keepdims=True) - 2 * places @ self.examples.T + lengths
        ).clip(0)

    def distances(self, places: Array) -> Floats:
        """To the nearest examples, and from the space that their axes span."""
        nearest = np.partition(self.squared_gaps(places), _COMPARED, axis=1)[:, :_COMPARED]
        return np.asarray(np.sqrt(nearest.mean(axis=1, dtype=np.float64) + places[:, -1] ** 2))

    def strangeness(self, distances: Floats) -> Floats:
        """For each of the `distances`, the share of simulations that lie nearer to the examples."""
        levels = np.linspace(0, 1, len(self.usual_distances))
        return np.asarray(np.interp(distances, self.usual_distances, levels))

    def save(self, path: Path) -> None:
        arrays = {name: value for name, value in vars(self).items() if name != "networks"}
        layers = {
            f"layer{depth}": np.array(layer, np.float16)
            for depth, layer in enumerate(zip(*self.networks, strict=True))
        }
        np.savez_compressed(
            path, allow_pickle=False, **arrays | layers | {"examples": self.examples.astype(np.float16)}
        )


@functools.cache
def load_model(path: Path = MODEL_FILE) -> Model:
    with np.load(path, allow_pickle=False) as stored:
        arrays = {
            name: value.astype(np.float32) if value.dtype == np.float16 else value
            for name, value in stored.items()
        }
    layers = [arrays[name] for name in sorted(arrays) if name.startswith("layer")]
    networks = [list(network) for network in zip(*layers, strict=True)]
    return Model(
        networks=networks, **{each.name: arrays[each.name] for each in fields(Model) if each.name in arrays}
    )


def activations(layers: list[Array], inputs: Array) -> list[Array]:
    """The inputs, each hidden layer's values, and the scores. A layer's last row is its bias."""
    values = [inputs]
    for layer in layers:
        sums = values[-1] @ layer[:-1] + layer[-1]
        values.append(sums if layer is layers[-1] else np.maximum(sums, 0, out=sums))
    return values


def typical(dimension_chances: Floats) -> Floats:
    """Each row's geometric mean, as a place on a plot."""
    return np.asarray(np.exp(dimension_chances @ np.log([PLACE_OF_NONE, *range(1, MOST_DIMENSIONS + 1)])))


def chances(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
