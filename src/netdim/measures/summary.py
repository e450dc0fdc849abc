"""A graph at a glance."""

from dataclasses import dataclass

import numpy as np

from netdim.base.results import Result
from netdim.base.wording import aligned, counted
from netdim.core.graph import Cleaning, Graph
from netdim.measures.components import find_components
from netdim.measures.degrees import Tail, assortativity, fit_tail
from netdim.measures.triangles import local_clustering


@dataclass(frozen=True)
class Degrees:
    """The range, median and mean of the degrees."""

    min: int
    median: float
    mean: float
    max: int


@dataclass(frozen=True)
class Summary(Result):
    """The basic facts of a graph."""

    nodes: int
    edges: int
    weighted: bool
    untied_edges: int
    """Those of weight 0 or less, which count here but in no method."""
    components: int
    largest_component: int
    isolated_nodes: int
    degrees: Degrees
    tail: Tail | None
    clustering: float
    """The mean local clustering coefficient over all nodes, with 0 below degree 2."""
    assortativity: float | None
    cleaning: Cleaning

    def __str__(self) -> str:
        return aligned(self.facts())

    def facts(self) -> list[tuple[str, str]]:
        degrees, tail = self.degrees, self.tail
        components = f"{self.components:,}"
        if self.components > 1:
            largest = counted(self.largest_component, "node")
            components += f" (the largest has {largest}; {counted(self.isolated_nodes, 'isolated node')})"
        exponent = "none: too few distinct degrees"
        if tail:
            exponent = (
                f"{tail.exponent:.2f} (from the {tail.nodes:,} nodes of degree {tail.min_degree} or more)"
            )
        mixing = "none: degrees do not vary" if self.assortativity is None else f"{self.assortativity:+z.3f}"
        untied = f"; no method counts the {self.untied_edges:,} of weight 0 or less" * bool(self.untied_edges)
        return [
            ("Nodes", f"{self.nodes:,}"),
            ("Edges", f"{self.edges:,}{f' (weighted{untied})' if self.weighted else ''}"),
            ("Components", components),
            (
                "Degrees",
                f"{degrees.min:,} to {degrees.max:,}, median {degrees.median:g}, mean {degrees.mean:.2f}",
            ),
            ("Tail exponent", exponent),
            ("Clustering", f"{self.clustering:.4f} (mean local coefficient)"),
            ("Assortativity", mixing),
            ("On reading", str(self.cleaning)),
        ]


def summarise(graph: Graph) -> Summary:
    degrees = graph.degrees
    sizes = find_components(graph.adjacency).sizes
    return Summary(
        nodes=graph.node_count,
        edges=graph.edge_count,
        weighted=graph.weights is not None,
        untied_edges=0 if graph.weights is None else int((graph.weights <= 0).sum()) // 2,
        components=len(sizes),
        largest_component=int(sizes.max()),
        isolated_nodes=int((degrees == 0).sum()),
        degrees=Degrees(
            int(degrees.min()), float(np.median(degrees)), float(degrees.mean()), int(degrees.max())
        ),
        tail=fit_tail(degrees),
        clustering=float(local_clustering(graph.adjacency).mean()),
        assortativity=assortativity(graph),
        cleaning=graph.cleaning,
    )
