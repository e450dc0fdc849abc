"""Which values of the edges are their weights, and whether those are strengths or distances."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from netdim.base.errors import InputError, require, setting
from netdim.base.wording import counted
from netdim.io.graphs.edges import Edges
from netdim.io.sources.text import excerpt, listing
from netdim.io.tables.names import WEIGHTS, is_distance, named_column, simplified
from netdim.io.tables.options import NO_WEIGHTS, ReadOptions

LEAVE_OUT = f"To read it without weights, pass {setting('weight_column', NO_WEIGHTS)}"


def likely_weight(names: Sequence[str], options: ReadOptions, usual: Sequence[str] = WEIGHTS) -> int | None:
    """Among the values beside an edge's ends, the one that its name or `edge_weights` makes the weight."""
    if options.weight_column == NO_WEIGHTS:
        return None
    named = named_column(names, usual)
    if options.edge_weights is None:
        return named
    distance = next((place for place, name in enumerate(names) if is_distance(name)), None)
    ranked = (distance, named) if options.edge_weights == "distances" else (named, distance)
    return next((place for place in ranked if place is not None), 0 if len(names) == 1 else None)


def weight_field(options: ReadOptions, usual: int) -> int:
    """In a format whose fields have no names, and whose values start at field `usual`. Both count from 0."""
    chosen = options.chosen_weight or "weight"
    require(
        int(chosen) > usual if chosen.isdecimal() else chosen in ("weight", "value") or is_distance(chosen),
        f"the columns of this format have no names, and the weight is column {usual + 1} or a later one",
    )
    return int(chosen) - 1 if chosen.isdecimal() else usual


def ignored_note(names: Sequence[str], noun: str, has_weights: bool) -> list[str]:
    """`names` are those of the unused values, where they have any."""
    if not names:
        return []
    distance = next(filter(is_distance, names), None)
    if distance and not has_weights:
        hint = f" ({setting('edge_weights', 'distances')} reads {excerpt(distance)})"
    else:
        hint = "" if has_weights else f" ({setting('weight_column')} reads one as weights)"
    return [f"{counted(len(names), noun)} ignored{f': {listing(names)}' if all(names) else ''}{hint}"]


def as_strengths(edges: Edges, options: ReadOptions) -> Edges:
    """Every method takes a weight as a strength, so a distance d becomes 1/d, and the shortest of repeats counts."""
    edges = replace(
        edges,
        merge=options.merge,
        positive=bool(options.positive),
        known_strengths=bool(options.edge_weights),
    )
    if options.weight_column == NO_WEIGHTS:
        return edges if edges.weights is None else replace(edges, weights=None).noting("weights left out")
    require(
        options.chosen_weight is None
        or edges.weight_name is not None
        or (options.chosen_weight == "weight" and edges.weights is not None),
        "this input has no weight column to choose",
    )
    if edges.weights is None:
        if options.edge_weights:
            raise InputError(
                f"it has no weights to take as {options.edge_weights}. "
                f"If a column holds them, pass {setting('weight_column')}"
            )
        return edges
    name = edges.weight_name or ""
    if options.edge_weights == "strengths" or not (options.edge_weights or is_distance(name)):
        is_plain = options.chosen_weight or simplified(name) in ("", "weight")
        return edges if is_plain else edges.noting(f"weights from {excerpt(name)}")
    distances = np.asarray(edges.weights, np.float64)
    if (distances < 0).any():
        raise InputError(
            f"it has the distance {np.nanmin(distances):g}. "
            f"If these are strengths, pass {setting('edge_weights', 'strengths')}"
        )
    notes = [f"{excerpt(name) if name else 'the values'} read as distances d, with weights 1/d"]
    shortest = distances[distances > 0].min(initial=np.inf)
    if zeros := int((distances == 0).sum()):
        notes.append(f"{counted(zeros, 'distance')} of 0 taken as the shortest other")
    with np.errstate(over="ignore"):
        strengths = 1 / np.where(distances == 0, shortest if shortest < np.inf else 1, distances)
    return replace(edges, weights=strengths, merge=options.merge or "max", known_strengths=True).noting(
        *notes
    )
