"""One network on one page."""

import os
from pathlib import PurePath
from typing import Any

from netdim.base.arrays import Seed
from netdim.base.errors import require, setting
from netdim.base.output import Destination, check_destination
from netdim.base.results import noting
from netdim.dimension.api import estimate_dimension, local_dimension, second_opinion
from netdim.dimension.methods import DEFAULT_METHOD, check_verdict_method
from netdim.evaluation.api import evaluate
from netdim.evaluation.reconstruction import EXACT_NODES, SAMPLED_NODES
from netdim.io.api import as_embedding, graph_with_nodes, info, ties_of
from netdim.io.nodes.values import node_labels
from netdim.io.sources.urls import shareable
from netdim.kernels.randomness import whole_seed
from netdim.kernels.running import running
from netdim.lid.api import nc_lid
from netdim.maps.api import network_map
from netdim.maps.evidence import NothingToPlaceError
from netdim.studies.report.result import PAGE_SUFFIXES, Report

_OTHERS = {"fit": "The fit of a GIRG", "bands": "The band test"}


def report(
    graph: Any,
    output: Destination | None = None,
    *,
    method: str = DEFAULT_METHOD,
    embedding: Any = None,
    labels: Any = None,
    map: bool = True,
    lid: bool = True,
    alpha: float = 1.0,
    title: str | None = None,
    rng: Seed = None,
    threads: int | None = None,
    progress: bool = False,
) -> Report:
    """The dimension with its map and its evidence, local dimension and NC-LID, as an HTML page.

    Args:
        graph: Anything that `as_graph` takes.
        output: Where to save the page, if anywhere.
        method: The estimator of dimension: "auto", "learned" or "fit".
        embedding: Vectors, as `evaluate` takes them, whose scores are added.
        labels: For the map's colours, and for classification: a file, a mapping from ids, or a list in node order.
        map: Whether to include the map. On a large graph, it and `lid` take longest.
        lid: Whether to include local dimension and NC-LID.
        alpha: That of NC-LID.
        title: The network's name; by default its file's.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> "too small to tell" in report("example:karate").to_html()
    True
    """
    check_verdict_method(method)
    require(
        labels is None or embedding is not None or map,
        f"{setting('labels')} needs {setting('embedding')} or a map",
    )
    if output is not None:
        check_destination(output, PAGE_SUFFIXES)
    title = title or (short_name(graph) if isinstance(graph, str | os.PathLike) else "A network")
    seed = whole_seed(rng)
    with running(threads, progress):
        given_graph, notes = graph_with_nodes(graph), list[str]()
        graph = ties_of(given_graph, notes)
        labels = None if labels is None else node_labels(labels, graph)
        vectors = None if embedding is None else as_embedding(embedding, graph)
        lids, scores = nc_lid(graph, alpha) if lid else None, None
        if vectors is not None:
            sample = SAMPLED_NODES if graph.node_count > EXACT_NODES else None
            scores = evaluate(
                graph, vectors, labels=labels, sample=sample, lid=lids.lid if lids else False, rng=seed
            )
        answer = estimate_dimension(graph, method, rng=seed)
        others = {
            name: second_opinion(answer, graph, other, seed)
            for other, name in _OTHERS.items()
            if other != method
        }
        local = local_dimension(graph, rng=seed) if lid else None
        has_regions = local is not None and len({region.dimension for region in local.regions}) > 1
        color = labels if labels is not None else local if has_regions else None
        try:
            drawn = (
                network_map(graph, 1 if answer.interval == (1, 1) else 2, color=color, rng=seed)
                if map
                else None
            )
        except NothingToPlaceError as refusal:
            drawn = None
            notes.append(f"There is no map, since {refusal}.")
        given = "".join(
            f", {name}={name}"
            for name, value in (("embedding", embedding), ("labels", labels))
            if value is not None
        )
        call = (
            f"netdim.report(graph{given}, method={method!r}, map={map}, lid={lid}, alpha={alpha}, rng={seed})"
        )
        result = Report(
            title, call, info(given_graph), noting(answer, notes), others, drawn, local, lids, scores
        )
        if output is not None:
            result.save(output)
    return result


def short_name(location: str | os.PathLike[str]) -> str:
    """
    >>> short_name("https://example.org/data/web.txt?key=1")
    'web.txt'
    """
    return PurePath(shareable(location)).name
