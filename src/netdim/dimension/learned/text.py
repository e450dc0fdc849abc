"""The default's answer in words."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from netdim.base.wording import counted, printable
from netdim.dimension.learned.decide import CREDIBILITY
from netdim.dimension.learned.model import MOST_DIMENSIONS, STRANGE
from netdim.dimension.result import range_text
from netdim.dimension.shared.screening import left_out

if TYPE_CHECKING:
    from netdim.dimension.learned.result import LearnedResult, PartDimension, SideDimension

_GEOMETRIC = {
    "gravity": "near pairs are joined, and heavy nodes reach further",
    "neighbours": "each node takes its nearest",
    "latent": "the odds of an edge fall with distance",
    "closure": "near pairs are joined, and then friends of friends",
    "teams": "events draw near nodes into cliques",
    "citations": "new nodes cite near ones, and copy their references",
    "infrastructure": "near pairs are joined unless a third node lies between",
    "packing": "evenly packed nodes touch their neighbours",
    "bipartite": "nodes of one side take their nearest of the other",
}
_NOT_GEOMETRIC = {
    "gravity": "random edges, perhaps within groups",
    "neighbours": "random choices, perhaps within groups",
    "closure": "random edges and friends of friends",
    "teams": "cliques of random members",
    "citations": "random citations and copied references",
    "bipartite": "random choices across two sides",
    "blocks": "groups with random edges between them",
    "attachment": "preferential attachment and friends of friends",
    "duplication": "new nodes that copy old ones",
}
_MEANINGS = {
    "fits": "Random graphs that link nearby points of such a space have the same small patterns as this network.",
    "spatial": "It is like a map or a mesh: the number of nodes within r steps grows as a power of r.",
    "geometric": "It is like simulated networks that grew in a space of so many dimensions.",
    "no-geometry": "It is like simulations that have none. Very many dimensions could look the same.",
    "inconclusive": "That is no evidence for a geometry, and none against one.",
}
_OF_POINTS = "Its neighbourhoods are like those of simulated points from a space of so many dimensions."
_STRANGE = "It is unlike all the simulations that netdim learned from, so this is a best guess, with a widened range."
_STRANGE_NONE = (
    "It is unlike all the simulations that netdim learned from, and least unlike those with no geometry."
)
_HIGH_OR_NONE = "It is like simulated networks with many dimensions, and like some with no geometry at all."
_SOME_OR_NONE = "It is like simulated networks with a geometry, and like some without."
_BLEND = (
    "No one number suits all of it, so the range covers both parts. Local dimension shows where they lie."
)
_MANY = 5
_NARROW = 3  # An interval of more values says more than its number does.
_SAID_PERCENT = 5  # From this chance of no geometry on, the answer gives it.
_ODD_PATCHES = 0.125  # The share at either end that may differ without a remark.


def answer(result: "LearnedResult") -> str:
    sentences = [_first_sentence(result)]
    if (none := _percents(result).get("none", 0)) >= _SAID_PERCENT:
        sentences.append(f"The chance of no geometry is {none}%.")
    if result.parts:
        lower, higher = result.parts
        both = f"{_part(lower)} in {lower.share:.0%} of the nodes read, and {_part(higher)} in the rest"
        sentences.append(f"Its parts differ: {both}.")
    if result.sides and not set.intersection(*map(_allowed, result.sides)):
        left, right = map(_side, result.sides)
        sentences.append(f"Its sides differ: {left} on the left, and {right} on the right.")
    return " ".join(sentences)


def explanation(result: "LearnedResult") -> str:
    if result.parts:
        return _BLEND
    if result.verdict == "no-geometry" and _is_strange(result):
        return _STRANGE_NONE
    if (result.basis, result.verdict) == ("points", "geometric"):
        return _OF_POINTS
    if result.verdict != "approximate":
        meaning = _MEANINGS[str(result.verdict)]
    elif _is_strange(result):
        meaning = _STRANGE
    else:
        meaning = _HIGH_OR_NONE if result.interval and result.interval[0] >= _MANY else _SOME_OR_NONE
    return meaning + _disagreement(sorted(result.patches, key=_height))


def explained_by(process: str | None) -> str:
    return f"it is explained as well by {_NOT_GEOMETRIC.get(str(process), 'chance')}"


def facts(result: "LearnedResult") -> list[tuple[str, str]]:
    rows = [("Verdict", str(result.verdict))]
    if result.estimate and result.draws:
        rows.append(("Estimate", f"{result.estimate:.2f} ± {result.estimate_error:.2f} between seeds"))
    if model := result.model:
        where = (
            "S^D graph" if model.space == "sphere" else f"GIRG in the {model.norm} norm".replace("euc", "Euc")
        )
        rows.append(("Model", f"{where}, temperature {model.temperature:.2f} (p = {model.p_value:.2g})"))
    elif result.process and not result.by_growth:
        meanings = _NOT_GEOMETRIC if (result.no_geometry_chance or 0) > 0.5 else _GEOMETRIC
        rows.append(("Most like", f"{result.process}: {meanings[result.process]}"))
    for side in result.sides:
        known_by = f"{side.nodes:,} nodes, such as {printable(side.hub)}"
        rows.append((f"{side.side.capitalize()} side", f"{_side(side)}; {known_by}"))
    if result.basis == "similarities":
        rows.append(("Read from", "the edges, and the graph of each node's most similar others"))
    if result.strangeness is not None:
        rows.append(("Chances", ", ".join(f"{name}: {each}%" for name, each in _percents(result).items())))
        likeness = "unlike them" if _is_strange(result) else "within their range"
        odder = f"stranger than {min(int(100 * result.strangeness), 99)}% of the simulations"
        rows.append(("Likeness", f"{odder}: {likeness}"))
    if result.patches:
        counts = Counter(sorted(result.patches, key=_height)).items()
        rows.append(("Patches", ", ".join(f"{_name(each)} (×{count})" for each, count in counts)))
    if result.growth.dimension:
        rows += result.growth.facts()
    if result.left_out_components:
        rows.append(("Left out", left_out(result.left_out_components, result.left_out_nodes)))
    return rows


def named_chances(result: "LearnedResult") -> dict[str, float]:
    chances = {_name(dimension): chance for dimension, chance in (result.dimension_chances or {}).items()}
    return chances | {_name(None): result.no_geometry_chance or 0.0}


def _percents(result: "LearnedResult") -> dict[str, int]:
    """Those above 0. The running total is rounded, so that a run that holds 90% is printed with as much."""
    chances = named_chances(result)
    percents = np.diff(np.floor(100 * np.cumsum([0, *chances.values()]) + 0.501)).astype(int).tolist()
    return {name: percent for name, percent in zip(chances, percents, strict=True) if percent}


def _first_sentence(result: "LearnedResult") -> str:
    if result.verdict == "no-geometry":
        return f"No geometry: {result.reason}."
    if result.dimension is None or result.interval is None:
        subject = "cloud" if result.basis == "points" else "network"
        return f"The dimension of this {subject} cannot be told: {result.reason}."
    (low, high), number = (
        result.interval,
        f"{result.dimension}{' or more' * (result.dimension == MOST_DIMENSIONS)}",
    )
    if result.or_none:
        least = f"At least {low} dimensions" if low > 1 else "Any number of dimensions"
        return f"{least}, or none (if there is a geometry, about {number})."
    is_guess = result.verdict == "approximate"
    held = "range" if is_guess or result.by_growth else f"{CREDIBILITY:.0%}"
    if not result.open_ended and high - low < _NARROW:
        dimensions = counted(result.dimension, "dimension")
        return (
            f"{'Perhaps' if is_guess else 'About'} {dimensions} ({held}: {range_text((low, high), False)})."
        )
    span = f"at least {low}" if result.open_ended else f"from {low} to {high}"
    stated = "" if held == "range" else f"{held}; "
    return f"{'perhaps ' * is_guess}{span} dimensions ({stated}best guess: {number}).".capitalize()


def _part(part: "PartDimension") -> str:
    return f"about {_name(part.dimension)} ({range_text(part.interval, part.interval[1] == MOST_DIMENSIONS)})"


def _side(side: "SideDimension") -> str:
    if side.interval is None:
        return "no geometry" if side.verdict == "no-geometry" else "too few different nodes to tell"
    span = range_text(side.interval, side.interval[1] == MOST_DIMENSIONS) + ", or none" * side.or_none
    return f"{'perhaps' if side.verdict == 'approximate' else 'about'} {_name(side.dimension)} ({span})"


def _allowed(side: "SideDimension") -> set[int]:
    low, high = side.interval or (1 if side.verdict == "inconclusive" else _height(None), _height(None))
    return set(range(low, high + side.or_none + 1))


def _disagreement(ordered: list[int | None]) -> str:
    if not ordered:
        return ""
    odd = int(_ODD_PATCHES * (len(ordered) - 1))
    low, high = ordered[odd], ordered[-1 - odd]
    if _height(high) - _height(low) <= max(1, _height(low) // 2):
        return ""
    return f" Its patches disagree: they read from {_name(low)} to {_name(high)}."


def _is_strange(result: "LearnedResult") -> bool:
    return bool(result.draws and result.evidence.lead.strangeness[0] > STRANGE)


def _name(dimension: int | None) -> str:
    return "none" if dimension is None else f"{dimension}{'+' * (dimension == MOST_DIMENSIONS)}"


def _height(dimension: int | None) -> int:
    """No geometry stands after the highest dimension."""
    return dimension or MOST_DIMENSIONS + 1
