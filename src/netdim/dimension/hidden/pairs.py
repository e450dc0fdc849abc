"""The hidden pairs of a network, and the two questions that they answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes
from netdim.core.graph import Graph
from netdim.dimension.hidden.explanation import Explanation, Rival
from netdim.dimension.hidden.features import MAPS, Sample, sample_of
from netdim.dimension.hidden.scores import Gain, by_node, held_out_losses
from netdim.dimension.hidden.split import Split
from netdim.dimension.shared.core import Core
from netdim.dimension.shared.screening import LEAST_NODES
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import run_each
from netdim.measures.components import find_components, two_sides
from netdim.measures.patches import grow_patch

_PATCH_NODES, _PATCH_ARCS, _STARTS = 2500, 32_000, 100
_LEAST_HIDDEN, _ENOUGH_HIDDEN, _MOST_SPLITS = 20, 1000, 4
_THINNED_DEGREE, _LEAST_THINNED_NODES = 30, 600


@dataclass(frozen=True)
class MapGains:
    """What a map of each dimension adds to the degrees, in nats for each hidden edge."""

    dimensions: tuple[int, ...]
    nats: tuple[float, ...]
    errors: tuple[tuple[float, ...], ...]
    """`errors[i][j]` is the standard error of `nats[i] - nats[j]`."""


@dataclass(frozen=True)
class HiddenPairs:
    """One split of a graph or of a patch, or several if they are small. Maps are fitted when first needed, and kept."""

    splits: tuple[Split, ...]

    @classmethod
    def of(
        cls,
        graph: Graph,
        rng: np.random.Generator,
        most_nodes: int = _PATCH_NODES,
        most_arcs: int = _PATCH_ARCS,
    ) -> "HiddenPairs | str":
        """Or the reason why there is nothing to predict. The limits are those of a patch. Weights play no part."""
        components = find_components(graph.adjacency)
        core = Core.of(graph.adjacency, components).thinned_to(_THINNED_DEGREE, _LEAST_THINNED_NODES, rng)
        sides, splits = two_sides(graph, components), list[Split]()
        while core.large_enough and len(splits) < _MOST_SPLITS:
            patch = grow_patch(
                core.graph, core.degrees, rng.choice(core.nodes, _STARTS), most_nodes, most_arcs
            )
            splits.append(Split.of(core.graph, patch, sides, rng))
            if sum(split.edges for split in splits) >= _ENOUGH_HIDDEN:
                break
        if any(0 < split.edges == split.pairs.shape[1] for split in splits):
            return "nearly all pairs are edges"
        hidden = cls(tuple(split for split in splits if split.edges))
        if hidden.edges < _LEAST_HIDDEN:
            return f"under {LEAST_NODES} of its nodes lie on cycles, or too few edges can be hidden"
        return hidden

    @property
    def edges(self) -> int:
        return sum(split.edges for split in self.splits)

    @property
    def nodes(self) -> int:
        """Those of any split."""
        return len(self._nodes)

    def gains(self, dimensions: Sequence[int]) -> MapGains:
        """What a map of each of these dimensions adds to the degrees."""
        tasks = list(product(dimensions, self.splits))
        with one_blas_thread():
            found = iter(run_each(lambda task: task[1].map_gains(task[0]), tasks, "Fitting maps"))
        places = np.concatenate([self._places(split) for split in self.splits])
        gains = [np.bincount(places, np.concatenate([next(found) for _ in self.splits])) for _ in dimensions]
        return MapGains(
            tuple(dimensions),
            tuple(self._gain(each).nats for each in gains),
            tuple(tuple(self._gain(each - other).error for other in gains) for each in gains),
        )

    def explain(self, given: Ints | None = None) -> Explanation:
        """`given` has a number for each node of the graph: that of its label, or −1. The labels are one more rival."""
        names = ["position", "groups", "closure", *["given"] * (given is not None)]
        others = [[other for other in names if other != name] for name in names]
        with one_blas_thread():
            run_each(lambda task: task[1].map(*task[0]), list(product(MAPS, self.splits)), "Fitting maps")
            samples = run_each(partial(sample_of, labels=given), self.splits)
            models = [[], names, *([name] for name in names), *others]
            chance, full, *rest = run_each(partial(self._losses, samples), models)
        rivals = tuple(
            Rival(name, self._gain(chance - alone), self._gain(without - full))
            for name, alone, without in zip(names, rest[: len(names)], rest[len(names) :], strict=True)
        )
        return Explanation.of(rivals, self._gain(chance - full), self._gain(chance).nats)

    def _losses(self, samples: list[Sample], model: list[str]) -> Floats:
        """By node, of one regression for all splits, on the degrees and the sets of features in `model`."""
        pairs, truths, weights, features = zip(*samples, strict=True)
        rows = np.block([[each[name] for each in features] for name in ("degrees", *model)])
        return self._by_node(pairs, held_out_losses(rows, np.concatenate(truths), np.concatenate(weights)))

    @cached_property
    def _nodes(self) -> Nodes:
        """A node that is in several splits counts as one for the errors."""
        return np.unique(np.concatenate([split.nodes for split in self.splits]))

    @cached_property
    def _edges_by_node(self) -> Floats:
        return self._by_node([split.pairs[:, : split.edges] for split in self.splits], None)

    def _places(self, split: Split) -> Ints:
        return np.searchsorted(self._nodes, split.nodes)

    def _by_node(self, pairs: Sequence[Ints], values: Floats | None) -> Floats:
        ends = [self._places(split)[each] for split, each in zip(self.splits, pairs, strict=True)]
        return by_node(np.hstack(ends), values, self.nodes)

    def _gain(self, sums: Array) -> Gain:
        return Gain.of(sums, self._edges_by_node)
