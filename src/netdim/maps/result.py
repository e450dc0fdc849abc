"""What `network_map` returns."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Seed, frozen
from netdim.base.colours import Colouring, plain_colouring
from netdim.base.figure import PLOT_SUFFIXES, new_figure
from netdim.base.frames import id_column
from netdim.base.output import Destination, check_destination, replacing
from netdim.base.results import NOT_IN_JSON, Panel, Plottable, plain
from netdim.base.wording import aligned, counted
from netdim.core.graph import Graph
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import execution, thread_count
from netdim.kernels.randomness import generator
from netdim.kernels.running import running
from netdim.maps.drawing import Drawing
from netdim.maps.evidence import Evidence
from netdim.maps.projection import hyperbolic_radii, on_paper
from netdim.measures.nearness import possible_pairs
from netdim.placement.components import place
from netdim.placement.connected import Space
from netdim.placement.model import Placement

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

    from netdim.maps.expectation import Expectation

PICTURE_SUFFIXES = (*PLOT_SUFFIXES, ".html")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NetworkMap(Plottable):
    """Two nodes are adjacent with chance 1 / (1 + (distance / product of their radii)^(dimension / temperature))."""

    graph: Graph = field(metadata=NOT_IN_JSON)
    positions: Floats = field(metadata=NOT_IN_JSON)
    """A row for each node. On the sphere it is a unit vector, with one more number than the map has dimensions."""
    radii: Floats = field(metadata=NOT_IN_JSON)
    dimension: int
    space: Literal["flat", "sphere"]
    temperature: float
    likelihood_gain: float
    """In nats for each edge, over a model that knows only the degrees, on the pairs that the map was fitted to."""
    routing_success: float
    """The share of messages that greedy routing delivers within the largest component."""
    weighted: bool
    """Whether the map fits the weights. If so, the figures and the radii are those of its strong ties."""
    torn: bool
    """Whether many close ties are stretched side by side. A note says where."""
    evidence: Evidence = field(repr=False, metadata=NOT_IN_JSON)
    asked_space: Space = field(metadata=NOT_IN_JSON)
    notes: tuple[str, ...] = ()
    sides: Flags | None = field(default=None, metadata=NOT_IN_JSON)
    seed: int = field(default=0, metadata=NOT_IN_JSON)
    """For what is fitted later: the flat picture, the model of weights, and the look-alikes' temperature."""
    threads: int = field(default_factory=thread_count, metadata=NOT_IN_JSON)
    """Those that made the map, which the picture, `expected` and `surprises` use too."""
    colouring: Colouring | None = field(default=None, metadata=NOT_IN_JSON)

    def __post_init__(self) -> None:
        object.__setattr__(self, "positions", frozen(self.positions))
        object.__setattr__(self, "radii", frozen(self.radii))

    @property
    def nodes(self) -> Array:
        return self.graph.ids

    @property
    def hidden_degrees(self) -> Floats:
        """The κ of the S^D model: in proportion to radius^dimension, with the mean degree of the drawn edges."""
        masses = (self.radii / self.radii.max()) ** self.dimension
        return np.asarray(masses * self.evidence.strong.degrees.mean() / masses.mean())

    @property
    def hyperbolic_radii(self) -> Floats:
        return hyperbolic_radii(self._placement)

    def expected(self, pairs: Any) -> Floats:
        """For each pair of ids, the chance of an edge; or in a weighted network, the expected weight.

        `pairs` is a list or an array of pairs, or a frame that starts with two columns of ids. A node and itself get 0,
        and so do two nodes of one side or of different components. Raises `InputError` for an id that the graph lacks.
        """
        with execution(self.threads), one_blas_thread():
            return self._expectation.of_ids(pairs)

    def surprises(self, n: int = 20) -> "pl.DataFrame":
        """The `n` edges that the map explains least, the most surprising first.

        The columns are `source`, `target`, `weight` if there are weights, `expected`, and `surprise`: minus the natural
        logarithm of the chance of an edge, or of one at least so heavy.
        """
        with execution(self.threads), one_blas_thread():
            return self._expectation.surprises(n)

    def sample(self, rng: Seed = None, *, threads: int | None = None) -> Graph:
        """A look-alike network on the same nodes, with edges drawn anew from the map.

        It has nearly the network's degrees, about as many triangles, and the same weights on other edges. The first
        call takes as long as 15 later ones.
        """
        from netdim.maps.lookalike import lookalike, with_mismatch_noted

        source, graph = generator(rng), self.graph
        with running(threads, False), one_blas_thread():
            if graph.edge_count == possible_pairs(graph):  # Only the weights can differ.
                drawn = Graph(graph.ids, graph.adjacency, sides=graph.sides, attributes=graph.attributes)
            else:
                drawn = lookalike(graph, self._placement, self.sides, self._lookalike_temperature, source)
                drawn = with_mismatch_noted(drawn, graph, self.sides, self._lookalike_temperature)
            return self._expectation.with_weights(drawn, source)

    def to_dict(self) -> dict[str, Any]:
        """The summary. `to_frame` has the positions."""
        return {"nodes": len(self.radii), **plain(self)}

    def to_frame(self) -> "pl.DataFrame":
        """A row for each node: `node`, then `x1`, `x2`, …, `radius`, `hidden_degree` and `hyperbolic_radius`."""
        import polars as pl

        axes = {f"x{axis + 1}": values for axis, values in enumerate(self.positions.T)}
        sizes = {
            "radius": self.radii,
            "hidden_degree": self.hidden_degrees,
            "hyperbolic_radius": self.hyperbolic_radii,
        }
        return pl.DataFrame({"node": id_column(self.nodes), **axes, **sizes})

    def plot(self, path: Destination | None = None, *, title: bool = True) -> "Figure":
        """The map as a matplotlib figure. A `path` saves it as .png, .svg or .pdf, or its page as .html."""
        if path is None or check_destination(path, PICTURE_SUFFIXES).suffix.lower() != ".html":
            return super().plot(path, title=title)
        self.save_page(path)
        return super().plot(title=title)

    def save_page(self, path: Destination) -> None:
        """Write one self-contained page, with pan, zoom, and names on hover."""
        from netdim.maps.page import map_page

        with replacing(path) as draft:
            draft.write_text(map_page(self.drawing), encoding="utf-8")

    def panels(self) -> list[Panel]:
        from netdim.maps.plot import draw_map

        caption = f"{self.drawing.title} Nodes lie where their edges are likeliest. Areas show their number."
        return [Panel("map", caption, partial(draw_map, self.drawing))]

    @cached_property
    def drawing(self) -> Drawing:
        """What the picture shows. A map of more than two dimensions is fitted again in two."""
        fitted, backbone, strong = self.evidence
        placement, edges = self._placement, np.array(strong.edges(), np.int64)
        if self.dimension > 2:
            with execution(self.threads):
                placement = place(fitted, backbone, 2, self.asked_space, generator(self.seed))
        with one_blas_thread():
            sheet = on_paper(placement, edges)
        some = f"the strongest {strong.edge_count:,} of " * self._leaves_ties_out
        size = f"{counted(self.graph.node_count, 'node')} and {some}{counted(self.graph.edge_count, 'edge')}"
        squeezed = f" The map itself has {self.dimension} dimensions." * (self.dimension > 2)
        colouring = self.colouring or plain_colouring(len(self.radii))
        title = f"{size} on {sheet.caption}.{squeezed}"
        degree_name = "strong ties" if self._leaves_ties_out else "degree"
        return Drawing(title, self.nodes, strong.degrees, edges, sheet, colouring, degree_name)

    def facts(self) -> list[tuple[str, str]]:
        edge, along = ("a strong tie", " along strong ties") if self._leaves_ties_out else ("an edge", "")
        return [
            ("Likelihood", f"{self.likelihood_gain:.2f} nats {edge} more than the degrees alone give"),
            ("Greedy routing", f"{self.routing_success:.1%} of messages arrive{along}"),
            ("Temperature", f"{self.temperature:.2f}"),
        ]

    def __str__(self) -> str:
        space = "on a sphere" if self.space == "sphere" else "flat"
        head = (
            f"A map of {counted(len(self.radii), 'node')} in {counted(self.dimension, 'dimension')}, {space}."
        )
        return "\n\n".join(filter(None, [head, aligned(self.facts(), "  "), "\n".join(self.notes)]))

    def __repr__(self) -> str:
        return f"NetworkMap({counted(len(self.radii), 'node')}, {counted(self.dimension, 'dimension')}, {self.space})"

    @property
    def _leaves_ties_out(self) -> bool:
        return self.evidence.strong.edge_count < self.graph.edge_count

    @property
    def _placement(self) -> Placement:
        return Placement(self.positions, self.radii, self.space == "sphere")

    @cached_property
    def _expectation(self) -> "Expectation":
        from netdim.maps.expectation import Expectation

        return Expectation(self.graph, self._placement, self.temperature, self.sides, self.seed)

    @cached_property
    def _lookalike_temperature(self) -> float:
        from netdim.maps.lookalike import matching_temperature

        return matching_temperature(self.graph, self._placement, self.sides, generator(self.seed))

    def _figure(self) -> "Figure":
        figure, (axes,) = new_figure(size=(10, 6.4))
        figure.suptitle(self.drawing.title, x=0.01, ha="left", size=10)
        self.panels()[0].draw(axes)
        return figure
