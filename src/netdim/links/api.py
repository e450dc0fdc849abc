"""The likeliest missing links. docs/embedding.md gives the method."""

from collections.abc import Hashable
from typing import Any

from netdim.base.arrays import Seed
from netdim.base.errors import check_count
from netdim.base.results import noting
from netdim.evaluation.holdout import HoldoutRule, check_rule
from netdim.io.api import ties_of
from netdim.kernels.randomness import generator
from netdim.kernels.running import running
from netdim.links import ranking
from netdim.links.result import MissingLinks


def missing_links(
    graph: Any,
    node: Hashable | None = None,
    count: int = 10,
    *,
    holdout_rule: HoldoutRule = "uniform",
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
) -> MissingLinks:
    """The non-edges that are likeliest to be edges. In a bipartite graph, they join the two sides.

    Args:
        graph: Anything that `as_graph` takes.
        node: List only the links of the node with this id.
        count: How many to list.
        holdout_rule: Which edges the trial hides: any ("uniform"), or none that splits a component ("connected").
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> missing_links([(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)], rng=0).pairs
    [(0, 3)]
    """
    check_count("the number of links", count)
    check_rule(holdout_rule)
    source, notes = generator(rng), list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        index = None if node is None else int(graph.locate([node])[0])
        return noting(ranking.missing_links(graph, index, count, holdout_rule, source), notes)
