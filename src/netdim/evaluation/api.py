"""Scores for any tool's vectors."""

from typing import Any

import numpy as np

from netdim.base.arrays import Floats, Ints, Seed, unit_rows
from netdim.base.errors import InputError, require, setting
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.core.matching import in_node_order, label_text
from netdim.core.vectors import Metric, check_metric, degree_radii, match_vectors
from netdim.evaluation.classification import Labels, classify
from netdim.evaluation.reconstruction import (
    EXACT_NODES,
    PRECISE_SAMPLE,
    isolated_note,
    reconstruct,
    spread_sample,
)
from netdim.evaluation.result import Evaluation
from netdim.io.api import as_embedding, ties_of
from netdim.io.nodes.values import node_labels
from netdim.kernels.randomness import generator
from netdim.kernels.running import running
from netdim.lid.graph_based import nc_lid

_SURE_DEVIATIONS = 5


def evaluate(
    graph: Any,
    vectors: Any,
    metric: Metric | None = None,
    *,
    labels: Any = None,
    sample: int | None = None,
    exact: bool = False,
    lid: bool | Floats = True,
    alpha: float = 1.0,
    rng: Seed = 0,
    threads: int | None = None,
    progress: bool = False,
) -> Evaluation:
    """How well the closest pairs of vectors give back the edges. Only nodes with a vector take part.

    Args:
        graph: Anything that `as_graph` takes.
        vectors: An `Embedding`, a file, a mapping from ids, or an array in node order.
        metric: "euclidean", "cosine", or "radii", the default where there are any. For other vectors, the
            radii follow from the degrees.
        labels: For classification: a file, a frame, a mapping from ids, or a list in node order.
        sample: Score this many random nodes. By default all of up to 50,000, and 20,000 of more.
        exact: Score all nodes however many they are, in time that grows with their square.
        lid: Whether to compute NC-LID, or its values in node order.
        alpha: That of NC-LID.
        rng: A seed or a NumPy generator.
        threads: How many cores to use; all by default.
        progress: Whether to show progress on standard error.

    >>> evaluate([(0, 1), (1, 2)], [[0.0], [1.0], [2.0]]).f1
    1.0
    """
    check_metric(metric or "radii")
    require(
        sample is None or (sample >= 1 and sample % 1 == 0),
        f"the sample must be 1, 2, 3, … nodes, not {sample}",
    )
    require(sample is None or not exact, f"give {setting('sample')} or {setting('exact', True)}, not both")
    source, notes = generator(rng), list[str]()
    with running(threads, progress):
        graph = ties_of(graph, notes)
        matched = match_vectors(graph, as_embedding(vectors, graph))
        covered, points = matched.has_vector.copy(), matched.vectors
        notes += matched.notes()
        metric = metric or ("euclidean" if matched.radii is None else "radii")
        if metric == "cosine":
            directed = points.any(axis=1)
            covered[covered], points = directed, unit_rows(points[directed].astype(np.float64))
            if not directed.all():
                notes.append(f"Left out for a vector of zeros: {counted(int((~directed).sum()), 'node')}.")
        classification = None
        if labels is not None:
            names, has_label = as_labels(labels, graph, notes)
            classification = classify(points[has_label[covered]], names[has_label & covered], source)
        lids = np.asarray(lid) if np.ndim(lid) else nc_lid(graph, alpha, "hops").lid if lid else None
        require(lids is None or lids.shape == (graph.node_count,), "lid must have one value for each node")
        scored, chosen = np.flatnonzero(covered), None
        if sample is None and not exact and len(scored) > EXACT_NODES:
            sample = PRECISE_SAMPLE
        if sample is not None and sample < len(scored):
            chosen = spread_sample(graph.degrees[scored], int(sample), source)
            scored = scored[chosen]
            notes.append(
                f"These are estimates from a random sample of {counted(len(scored), 'node')}. "
                f"{setting('exact', True)} scores all {len(points):,}."
            )
        part = graph if covered.all() else graph.subgraph(covered)
        per_node, euclidean_f1 = reconstruct(part, points, None, chosen), None
        if metric == "radii":
            radii = degree_radii(graph)[covered] if matched.radii is None else matched.radii
            per_node, euclidean_f1 = reconstruct(part, points, radii, chosen), per_node.overall_f1()
    notes += isolated_note(graph.degrees[scored])
    if wasted := int(per_node.predicted[graph.degrees[scored] == 0].sum()):
        share = wasted / per_node.predicted.sum()
        notes.append(f"Isolated nodes take {share:.1%} of the predicted neighbours, all of them wrong.")
    lids = None if lids is None else lids[scored]
    return Evaluation(
        metric,
        points.shape[1],
        graph.ids[scored],
        graph.degrees[scored],
        lids,
        per_node,
        euclidean_f1,
        classification,
        tuple(notes),
        None if chosen is None else per_node.f1_interval(len(points)),
    )


def as_labels(labels: Any, graph: Graph, notes: list[str], unlabelled: str = "Left out") -> Labels:
    """From all that `node_labels` takes. What is left out is added to `notes`."""
    given = node_labels(labels, graph)
    names = np.array([label_text(value) for value in in_node_order(graph.ids, given, "label", notes)])
    if given.ids is None and graph.ids.dtype != object and (np.diff(graph.ids) < 0).any():
        _check_order(graph, np.unique(names, return_inverse=True)[1])
    if not (has_label := names != "").any():
        raise InputError("no node has a label")
    if "NA" in names:
        notes.append("The label NA counts as a class. Leave the cell empty for a node that has none.")
    if not has_label.all():
        notes.append(f"{unlabelled} for lack of a label: {counted(int((~has_label).sum()), 'node')}.")
    return Labels(names, has_label)


def _check_order(graph: Graph, classes: Ints) -> None:
    """Labels without ids are in node order, unless the edges show that they follow the ids instead."""
    sources, targets = graph.edges()
    by_id = classes[np.argsort(np.argsort(graph.ids))]
    as_given, as_sorted = (int((each[sources] == each[targets]).sum()) for each in (classes, by_id))
    if as_sorted - as_given > _SURE_DEVIATIONS * np.sqrt(as_sorted + as_given):
        raise InputError(
            "the labels fit the edges far better in the rising order of the ids than in the order of the graph's "
            "nodes. Give dict(zip(nodes, labels)), with the nodes in the order of the labels"
        )
