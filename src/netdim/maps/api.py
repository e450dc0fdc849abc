"""Mapping a network."""

import copy
from typing import Any, get_args

import numpy as np

from netdim.base.arrays import Seed
from netdim.base.colours import Colouring, classes, colouring
from netdim.base.errors import check_count, require
from netdim.base.output import Destination
from netdim.base.wording import counted, printable
from netdim.core.graph import Graph
from netdim.core.matching import in_node_order, match_nodes
from netdim.io.api import ties_of
from netdim.io.nodes import map_writers
from netdim.io.nodes.values import node_labels
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.parallel import reporter
from netdim.kernels.randomness import generator, kernel_seed
from netdim.kernels.running import running
from netdim.lid.result import LidResult
from netdim.maps.evidence import evidence_of
from netdim.maps.result import NetworkMap
from netdim.maps.routing import routing_success
from netdim.measures.components import find_components, two_sides
from netdim.placement.components import place
from netdim.placement.connected import Space
from netdim.placement.likelihood import calibrated
from netdim.placement.model import Observed
from netdim.placement.tears import Tear, find_tears

MOST_DIMENSIONS = 32
_USUAL_DIMENSION = 2
_NAMED_TEARS = 3


def network_map(
    graph: Any,
    dimension: int | None = None,
    *,
    space: Space = "auto",
    color: Any = None,
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
) -> NetworkMap:
    """A position and a radius for each node, by maximum likelihood, flat or on a sphere.

    If heavier ties are the more local ones, the map fits the order of the weights. The result's notes say so, and
    where the map is torn. Raises `InputError` for a graph with no edges, or with all of them and no unequal weights.

    Args:
        graph: Anything that `as_graph` takes.
        dimension: From 1 to 32. By default the estimated one; but 2 where there is none, or 1 is in doubt.
        space: "flat", "sphere", or "auto" for the one that suits the network.
        color: What colours the picture: "degree", "lid", "dimension", a node attribute's name, a file of ids and
            values, a mapping from ids, an array in node order, or a result of `nc_lid` or `local_dimension`.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> found = network_map("example:lesmis", dimension=2, rng=0)
    >>> found.radii.shape, found.routing_success > 0.9
    ((77,), True)
    """
    if dimension is not None:
        check_count("the dimension", dimension, most=MOST_DIMENSIONS)
    require(space in get_args(Space), f"the space must be auto, flat or sphere, not {space!r}")
    source, notes = generator(rng), list[str]()
    # So that estimates are those of the other functions with the same seed, and change nothing else.
    estimating, for_colours, placing = (
        copy.deepcopy(source),
        copy.deepcopy(source),
        generator(kernel_seed(source)),
    )
    with running(threads, progress), one_blas_thread():
        graph = ties_of(graph, notes)
        components = find_components(graph.adjacency)
        sides = two_sides(graph, components)
        evidence = evidence_of(graph, sides, notes, placing)
        colours = None if color is None else _colouring(graph, color, for_colours)
        dimension = int(dimension or _estimated_dimension(graph, estimating, notes))
        if (count := len(components.sizes)) > 1:
            notes.append(
                f"The {count:,} components are set side by side: distances between them mean nothing."
            )
        with reporter().task("Mapping", None):
            placement = place(evidence.fitted, evidence.backbone, dimension, space, placing)
        strong, edges = evidence.strong.adjacency, np.array(evidence.strong.edges(), np.int64)
        placement, steepness, gain = calibrated(Observed.whole(strong, sides), edges, placement, placing)
        if tears := find_tears(evidence.backbone, placement):
            notes.append(_where_torn(graph, tears))
        return NetworkMap(
            graph=graph,
            positions=placement.positions,
            radii=placement.radii,
            dimension=dimension,
            space="sphere" if placement.spherical else "flat",
            temperature=dimension / steepness,
            likelihood_gain=gain,
            routing_success=routing_success(strong, placement, placing),
            weighted=evidence.fitted.is_weighted,
            torn=bool(tears),
            notes=tuple(notes),
            sides=sides,
            evidence=evidence,
            asked_space=space,
            seed=kernel_seed(placing),
            colouring=colours,
        )


def write_map(found: NetworkMap, destination: Destination) -> None:
    """Write the map `found` to `destination`: .npz, .parquet, .csv, .tsv, word2vec text (.emb, .txt) or .graphml."""
    require(isinstance(found, NetworkMap), "give what network_map returned")
    map_writers.write_map(
        found.graph, found.to_frame(), found.space, lambda: found.drawing.for_gephi(), destination
    )


def _estimated_dimension(graph: Graph, rng: np.random.Generator, notes: list[str]) -> int:
    from netdim.dimension.api import estimate_dimension

    result = estimate_dimension(graph, rng=rng)
    # A line shows nothing of a network that may have two dimensions, nor does a guess where there may be none.
    dimension = None if getattr(result, "or_none", False) else result.dimension
    if dimension and (dimension > 1 or result.interval == (1, 1)):
        notes.append(result.answer())
        return dimension
    why = "in case one is too few" if dimension else "for want of another number"
    notes.append(f"{result.answer()} The map has {_USUAL_DIMENSION} dimensions {why}.")
    return _USUAL_DIMENSION


def _where_torn(graph: Graph, tears: list[Tear]) -> str:
    ends = (graph.ids[list(tear.ends)] for tear in tears[:_NAMED_TEARS])
    places = "; ".join(f"between {printable(first)} and {printable(second)}" for first, second in ends)
    return (
        f"The map is torn in {counted(len(tears), 'place')}, where {sum(tear.ties for tear in tears):,} close ties "
        f"are stretched, most of all {places}. Another space or more dimensions may mend it."
    )


def _colouring(graph: Graph, color: Any, rng: np.random.Generator) -> Colouring:
    if isinstance(color, str) and color not in graph.attributes and color in ("degree", "lid", "dimension"):
        return _measured_colouring(graph, color, rng)
    if isinstance(color, LidResult):
        return _lid_colouring(graph, color)
    given = node_labels(color, graph, "colour", ("lid", "value"))
    return colouring(given.name or "value", in_node_order(graph.ids, given, "colour", []))


def _measured_colouring(graph: Graph, name: str, rng: np.random.Generator) -> Colouring:
    if name == "degree":
        return colouring("degree", graph.degrees.tolist(), quantity=True)
    from netdim.dimension.api import local_dimension
    from netdim.lid.api import nc_lid

    return _lid_colouring(graph, nc_lid(graph) if name == "lid" else local_dimension(graph, rng=rng))


def _lid_colouring(graph: Graph, result: LidResult) -> Colouring:
    values = np.append(result.lid, np.nan)[match_nodes(graph.ids, result.nodes)].tolist()
    if result.method == "dimension":  # Whole numbers, with 0 for none.
        return classes(result.title, [f"{each:g}" if each > 0 else "" for each in values])
    return colouring(result.title, values, quantity=True)
