"""Getting nodes' labels."""

import os
from typing import Any

import numpy as np

from netdim.errors import InputError
from netdim.evaluation.classification import Labels
from netdim.graph import Graph
from netdim.io.node_table import read_node_labels
from netdim.results import counted
from netdim.vectors import match_nodes


def as_labels(labels: Any, graph: Graph, notes: list[str]) -> Labels:
    """From a file, a mapping from ids, or a list in node order. What is left out is added to `notes`."""
    if isinstance(labels, str | os.PathLike):
        labels = read_node_labels(labels, graph)
    elif np.ndim(labels) > 1 or hasattr(labels, "columns"):
        raise InputError(
            "labels must be one value for each node: a file, a mapping from ids, or a list in node order"
        )
    elif not hasattr(labels, "items"):
        if len(labels) != graph.node_count:
            raise InputError(f"there are {len(labels):,} labels for {counted(graph.node_count, 'node')}")
        labels = dict(zip(graph.ids.tolist(), labels, strict=True))
    given = {node: str(label) for node, label in labels.items() if _is_given(label)}
    places = match_nodes(graph, given)
    has_label = places >= 0
    if not has_label.any():
        raise InputError(
            f"no label belongs to a node of the graph, whose ids are like {graph.ids[:1].tolist()[0]!r}"
        )
    if "NA" in given.values():
        notes.append("The label NA counts as a class. Leave the cell empty for a node that has none.")
    if not has_label.all():
        notes.append(
            f"Left out of classification for lack of a label: {counted(int((~has_label).sum()), 'node')}."
        )
    if unknown := len(given) - int(has_label.sum()):
        notes.append(f"Left out for not being in the graph: {counted(unknown, 'label')}.")
    return Labels(np.array([*given.values(), ""])[places], has_label)


def _is_given(label: object) -> bool:
    """Not None, NaN or pandas' NA, which alone compares as itself and not as a truth value."""
    same = label == label
    return label is not None and isinstance(same, bool | np.bool_) and bool(same)
