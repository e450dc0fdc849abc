"""The default's answer in words."""

from collections import Counter

from netdim.base.wording import counted, printable
from netdim.dimension.learned.decide import (
    CREDIBILITY,
    Answer,
    decide_alone,
    decide_cuts,
    decide_unwitnessed,
    patch_dimensions,
    step_odds,
)
from netdim.dimension.learned.evidence import Evidence
from netdim.dimension.learned.model import MOST_DIMENSIONS, STRANGE
from netdim.dimension.result import range_text
from netdim.dimension.shared.screening import left_out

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
    "flows": "counts rise with two masses, and fall with the distance",
    "correlations": "near nodes see nearly the same field",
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
    "flows": "flows within and between groups",
    "correlations": "signals that groups share",
    "product": "products and powers of random graphs",
    "hierarchy": "groups within groups, or a tree whose nodes are also joined to their kin",
}
_MEANINGS = {
    "fits": "Random graphs that link nearby points of such a space have the same small patterns as this network.",
    "spatial": "It is like a map or a mesh: the number of nodes within r steps grows as a power of r.",
    "geometric": "It is like simulated networks that grew in a space of so many dimensions.",
    "no-geometry": "It is like simulations that have none. Very many dimensions could look the same.",
    "hierarchical": "It has no dimension: how near two nodes are depends on the branch that they share.",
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
_BRIEFLY = {
    "no-geometry": "no geometry",
    "hierarchical": "a hierarchy",
    "inconclusive": "too few different nodes to tell",
}
_HIDDEN = {
    True: "position predicts them beyond groups and closure, so there is a geometry",
    False: "they are explained by {name}, and position adds little, so there is no geometry",
    None: "no say, since {reason}",
}
_MANY = 5
_NARROW = 3  # An interval of more values says more than its number does.
_SAID_NONE = 0.05  # From this chance of no geometry on, the answer gives it.
_ODD_PATCHES = 0.125  # The share at either end that may differ without a remark.


def answer(found: Answer, evidence: Evidence) -> str:
    sentences = [_first_sentence(found, evidence)]
    if found.none >= _SAID_NONE:
        sentences.append(f"The chance of no geometry is {found.none:.0%}.")
    if parts := evidence.scoped("part"):
        lower, higher = (_briefly(decide_alone([part])) for part in parts)
        both = f"{lower} in {parts[0].size:.0%} of the nodes read, and {higher} in the rest"
        sentences.append(f"Its parts differ: {both}.")
    sides = [decide_alone(evidence.scoped(name.side)) for name in evidence.sides]
    if sides and not set.intersection(*map(_allowed, sides)):
        left, right = map(_briefly, sides)
        sentences.append(f"Its sides differ: {left} on the left, and {right} on the right.")
    return " ".join(sentences)


def explanation(found: Answer, evidence: Evidence) -> str:
    if evidence.scoped("part"):
        return _BLEND
    if found.dimension is None and found.strange:
        return _STRANGE_NONE
    if (evidence.basis, found.verdict) == ("points", "geometric"):
        return _OF_POINTS
    if found.verdict != "approximate":
        meaning = _MEANINGS[found.verdict]
    elif found.strange:
        meaning = _STRANGE
    else:
        meaning = _HIGH_OR_NONE if found.interval and found.interval[0] >= _MANY else _SOME_OR_NONE
    return meaning + _disagreement(sorted(patch_dimensions(evidence), key=_height))


def reason(found: Answer, evidence: Evidence) -> str | None:
    if found.verdict in ("no-geometry", "hierarchical"):
        return f"it is explained as well by {_NOT_GEOMETRIC.get(str(found.process), 'chance')}"
    return evidence.obstacle if found.verdict == "inconclusive" else None


def facts(found: Answer, evidence: Evidence) -> list[tuple[str, str]]:
    rows = [("Verdict", str(found.verdict))]
    if found.estimate and evidence.readings:
        rows.append(
            ("Estimate", f"{found.estimate:.2f}, with a sampling error of {found.estimate_error:.2g}")
        )
    if found.verdict == "fits" and evidence.fit and (model := evidence.fit.model):
        norm = model.norm.replace("euc", "Euc")
        where = "S^D graph" if model.space == "sphere" else f"GIRG in the {norm} norm"
        rows.append(("Model", f"{where}, temperature {model.temperature:.2f} (p = {model.p_value:.2g})"))
    elif found.process and not found.by_growth:
        meanings = _NOT_GEOMETRIC if found.none > 0.5 else _GEOMETRIC
        rows.append(("Most like", f"{found.process}: {meanings[found.process]}"))
    for side, nodes, hub in evidence.sides:
        alone = _briefly(decide_alone(evidence.scoped(side)))
        rows.append((f"{side.capitalize()} side", f"{alone}; {nodes:,} nodes, such as {printable(hub)}"))
    for name, say, cut in decide_cuts(evidence):
        rows.append((str(name).capitalize(), f"{_briefly(cut)}; {say:.0%} of the say"))
    if evidence.basis == "similarities":
        rows.append(("Read from", "the edges, and the graph of each node's most similar others"))
    if evidence.readings:
        rows.append(("Chances", _percents(found)))
        odder = f"stranger than {int(100 * min(evidence.lead.strangeness[0], STRANGE))}% of the simulations"
        rows.append(("Likeness", f"{odder}: {'unlike them' if found.strange else 'within their range'}"))
    if counts := Counter(sorted(patch_dimensions(evidence), key=_height)).items():
        rows.append(("Patches", ", ".join(f"{_name(each)} (×{count})" for each, count in counts)))
    if len(heard := witnesses(evidence)) > bool(evidence.readings):
        rows += [(name[0].upper() + name[1:], said) for name, said in heard.items()]
    if tiny := evidence.tiny_components:
        rows.append(("Left out", left_out(len(tiny), sum(tiny))))
    return rows


def witnesses(evidence: Evidence) -> dict[str, str]:
    said = {"learned model": _briefly(decide_unwitnessed(evidence))} if evidence.readings else {}
    if (growth := evidence.growth).dimension and (evidence.readings or evidence.is_line):
        said["ball growth"] = growth.facts()[0][1]
    if fit := evidence.fit:
        said["fit"] = (
            f"an ideal model of dimension {fit.dimension} fits"
            if fit.verdict == "fits"
            else "no ideal model fits"
        )
    if hidden := evidence.hidden:
        said["hidden pairs"] = _HIDDEN[hidden.geometric].format(name=hidden.explanation, reason=hidden.reason)
    if evidence.steps:
        clear = [step for step in evidence.steps if step_odds(step) > 1]
        step = (clear or evidence.steps)[-1]
        gain = f"dimension {step.dimension + 1} adds {step.nats:.2f} nats an edge"
        said["their maps"] = f"{gain}, which speaks for it" if clear else f"{gain}, which changes nothing"
    return said


def named_chances(found: Answer) -> dict[str, float]:
    """That of no geometry is the last."""
    return {_name(dimension): found.chances[dimension or 0] for dimension in [*range(1, _height(None)), None]}


def _percents(found: Answer) -> str:
    """What rounding takes from the interval goes to its number, so that it is printed with its stated share."""
    percents = {name: round(100 * chance) for name, chance in named_chances(found).items()}
    if found.dimension:
        held = sum(percents[_name(None if each == _height(None) else each)] for each in _allowed(found))
        percents[_name(found.dimension)] += max(0, round(100 * CREDIBILITY) - held)
    return ", ".join(f"{name}: {percent}%" for name, percent in percents.items() if percent)


def _first_sentence(found: Answer, evidence: Evidence) -> str:
    if found.verdict == "no-geometry":
        return f"No geometry: {reason(found, evidence)}."
    if found.verdict == "hierarchical":
        return f"A hierarchy: {_NOT_GEOMETRIC['hierarchy']}."
    if found.dimension is None or found.interval is None:
        subject = "cloud" if evidence.basis == "points" else "network"
        return f"The dimension of this {subject} cannot be told: {reason(found, evidence)}."
    low, high = found.interval
    number = f"{found.dimension}{' or more' * (found.dimension == MOST_DIMENSIONS)}"
    if found.or_none:
        least = f"At least {low} dimensions" if low > 1 else "Any number of dimensions"
        return f"{least}, or none (if there is a geometry, about {number})."
    is_guess = found.verdict == "approximate"
    held = "range" if is_guess or found.by_growth else f"{CREDIBILITY:.0%}"
    if not found.open_ended and high - low < _NARROW:
        dimensions = counted(found.dimension, "dimension")
        return (
            f"{'Perhaps' if is_guess else 'About'} {dimensions} ({held}: {range_text((low, high), False)})."
        )
    span = f"at least {low}" if found.open_ended else f"from {low} to {high}"
    stated = "" if held == "range" else f"{held}; "
    return f"{'perhaps ' * is_guess}{span} dimensions ({stated}best guess: {number}).".capitalize()


def _briefly(found: Answer) -> str:
    if found.interval is None:
        return _BRIEFLY[found.verdict]
    span = range_text(found.interval, found.open_ended) + ", or none" * found.or_none
    return f"{'perhaps' if found.verdict == 'approximate' else 'about'} {_name(found.dimension)} ({span})"


def _allowed(found: Answer) -> set[int]:
    low, high = found.interval or (1 if found.verdict == "inconclusive" else _height(None), _height(None))
    return set(range(low, high + found.or_none + 1))


def _disagreement(ordered: list[int | None]) -> str:
    if not ordered:
        return ""
    odd = int(_ODD_PATCHES * (len(ordered) - 1))
    low, high = ordered[odd], ordered[-1 - odd]
    if _height(high) - _height(low) <= max(1, _height(low) // 2):
        return ""
    return f" Its patches disagree: they read from {_name(low)} to {_name(high)}."


def _name(dimension: int | None) -> str:
    return "none" if dimension is None else f"{dimension}{'+' * (dimension == MOST_DIMENSIONS)}"


def _height(dimension: int | None) -> int:
    """No geometry stands after the highest dimension."""
    return dimension or MOST_DIMENSIONS + 1
