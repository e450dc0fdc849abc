"""Scores for any tool's vectors."""

from typing import Any

import numpy as np

from netdim.api.graphs import graph_with_nodes
from netdim.api.labels import as_labels
from netdim.api.running import running
from netdim.api.vectors import as_embedding
from netdim.arrays import Floats, Seed
from netdim.errors import require
from netdim.evaluation.classification import classify
from netdim.evaluation.reconstruction import isolated_note, reconstruct
from netdim.evaluation.result import Evaluation
from netdim.lid.graph_based import nc_lid
from netdim.randomness import generator
from netdim.results import counted
from netdim.vectors import Metric, check_metric, degree_radii, match_vectors, unit_rows


def evaluate(
    graph: Any,
    vectors: Any,
    metric: Metric | None = None,
    *,
    labels: Any = None,
    sample: int | None = None,
    lid: bool | Floats = True,
    alpha: float = 1.0,
    rng: Seed = 0,
    threads: int | None = None,
    progress: bool = False,
) -> Evaluation:
    """How well the closest pairs of vectors give back the edges. Only nodes with a vector take part.

    `vectors` is an `Embedding`, a file, a mapping from ids, or an array in node order; so may `labels` be, for node
    classification. `sample` scores that many random nodes. `lid` may be NC-LID in node order, or False to do without.
    The metric defaults to "radii" where the vectors have any. Asked for on others, it takes radii from the degrees.

    >>> evaluate([(0, 1), (1, 2)], [[0.0], [1.0], [2.0]]).f1
    1.0
    """
    check_metric(metric or "radii")
    require(
        sample is None or (sample >= 1 and sample % 1 == 0),
        f"the sample must be 1, 2, 3, … nodes, not {sample}",
    )
    source = generator(rng)
    with running(threads, progress):
        graph = graph_with_nodes(graph).without_empty_edges()
        matched = match_vectors(graph, as_embedding(vectors, graph))
        covered, points, notes = matched.has_vector.copy(), matched.vectors, list(matched.notes())
        metric = metric or ("euclidean" if matched.radii is None else "radii")
        if metric == "cosine":
            directed = points.any(axis=1)
            covered[covered], points = directed, unit_rows(points[directed])
            if not directed.all():
                notes.append(f"Left out for a vector of zeros: {counted(int((~directed).sum()), 'node')}.")
        classification = None
        if labels is not None:
            names, has_label = as_labels(labels, graph, notes)
            classification = classify(points[has_label[covered]], names[has_label & covered], source)
        lids = np.asarray(lid) if np.ndim(lid) else nc_lid(graph, alpha, "hops").lid if lid else None
        require(lids is None or lids.shape == (graph.node_count,), "lid must have one value for each node")
        scored, chosen = np.flatnonzero(covered), None
        if sample is not None and sample < len(scored):
            chosen = np.sort(source.choice(len(scored), int(sample), replace=False))
            scored = scored[chosen]
            notes.append(f"These are estimates from a random sample of {counted(len(scored), 'node')}.")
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
    )
