"""From evidence to an answer. Nothing else makes a verdict, a number or an interval.

Every doubt and witness acts on the chances. No geometry stands after the highest dimension, since the two are
hard to tell apart.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy

from netdim.base.arrays import Flags, Floats, Ints
from netdim.dimension.growth.result import GrowthResult
from netdim.dimension.learned.evidence import RESAMPLES, CutName, Evidence, Reading, Step
from netdim.dimension.learned.model import MOST_DIMENSIONS, PROCESSES, STRANGE
from netdim.dimension.result import Verdict
from netdim.generate.processes.recipe import ALL_KINDS

CREDIBILITY = 0.9
_SURELY_NONE = 0.6  # From this chance on, the verdict is that there is no geometry.
_STRANGE_ERROR = 0.33  # In the log of the dimension: about what processes that were never simulated get.
_RIM_ERROR = 0.3  # The chance that a small part that is cut out of a graph reads one too low.
_LOST = 0.2  # At this chance of the highest dimension or none, the model leaves all the say to ball growth.
_SAY_OVER_STRANGE = 0.85  # That of ball growth, where the graph is unlike the simulations.
_FALSE_FIT = 0.02  # The chance that the fit gives the true dimension of a graph that passes it by luck.
_LEAST_NONE = 0.02  # Of a smaller chance of no geometry, the model cannot tell what part is a hierarchy.
_DOUBT = 0.1  # Against hidden pairs, the chance that the model is wrong however sure it is.
_HIDDEN_ODDS = 20.0  # How much more often hidden pairs are right than wrong.
_USUAL_GAINS = 1.0, 2.0  # In nats. A step is judged as a share of the gain before it, held within these.
_CLEAR_STEP = 0.12  # A dimension that is not needed seldom adds a larger share.
_STEP_UNIT = 0.04  # Each such share beyond that makes a further dimension e times as likely.
# A line is hard to untangle, and its map often falls short. So the step from one dimension has little say.
_ODDS_OVER_LINE = 3.0
_SETTLED_SHARE = 0.97  # Of the resamples, that must give the same verdict and number.
_SETTLED_ERROR = 0.02  # As a share of the estimate.
_VALUES = np.arange(MOST_DIMENSIONS + 1)


class Answer(NamedTuple):
    verdict: Verdict
    dimension: int | None = None
    estimate: float | None = None
    estimate_error: float | None = None
    interval: tuple[int, int] | None = None
    or_none: bool = False
    by_growth: bool = False
    strange: bool = False
    chances: tuple[float, ...] = ()
    """Of no geometry, and then of each dimension."""
    process: str | None = None
    settled: bool = True
    """Whether more draws would hardly change it."""

    @property
    def none(self) -> float:
        return self.chances[0] if self.chances else 0.0

    @property
    def open_ended(self) -> bool:
        return self.interval is not None and self.interval[1] == MOST_DIMENSIONS


def decide(evidence: Evidence) -> Answer:
    if not (evidence.readings or evidence.is_line):
        return Answer("inconclusive")
    chances, strange, growth_say = _weighed(evidence)
    estimates, dimensions = _medians(chances), _dimensions(chances)
    lows, highs = _shortest_runs(chances)

    growth, fit = evidence.growth, evidence.fit
    low, high = growth.interval or (0, -1)
    is_spatial = (growth_say > 0.5) | ((low <= dimensions) & (dimensions <= high))
    fits = dimensions == (fit.dimension if fit and fit.verdict == "fits" else -1)
    by_position = bool(evidence.hidden and evidence.hidden.geometric)
    is_shown = is_spatial | fits | by_position | (evidence.basis == "points")
    or_none = (highs > MOST_DIMENSIONS) | ((highs == MOST_DIMENSIONS) & ~is_shown)
    verdicts = np.select(
        [dimensions == 0, bool(evidence.scoped("part")) | or_none, fits, is_spatial, strange],
        [
            np.where(_nested(evidence) > 0.5, "hierarchical", "no-geometry"),
            "approximate",
            "fits",
            "spatial",
            "approximate",
        ],
        "geometric",
    )

    agreeing = ((verdicts == verdicts[0]) & (dimensions == dimensions[0])).mean() >= _SETTLED_SHARE
    printed, is_strange = tuple(chances[0].tolist()), bool(strange[0])
    verdict, error = verdicts.tolist()[0], float(estimates[1:].std())
    process = "hierarchy" if verdict == "hierarchical" else _process(evidence, chances[0])
    if not dimensions[0]:
        return Answer(verdict, strange=is_strange, chances=printed, process=process, settled=bool(agreeing))
    return Answer(
        verdict,
        dimension=int(dimensions[0]),
        estimate=round(float(estimates[0]), 3),
        estimate_error=round(error, 3),
        interval=(int(lows[0]), min(int(highs[0]), MOST_DIMENSIONS)),
        or_none=bool(or_none[0]),
        by_growth=bool(growth_say[0] > 0.5),
        strange=is_strange,
        chances=printed,
        process=process,
        settled=bool(agreeing and error <= _SETTLED_ERROR * estimates[0]),
    )


def decide_alone(readings: list[Reading]) -> Answer:
    """What one side or part says without the rest, and without witnesses."""
    whole = (replace(reading, scope="whole", share=1) for reading in readings)
    return decide(Evidence(GrowthResult(), readings=tuple(whole)))


def decide_unwitnessed(evidence: Evidence) -> Answer:
    """What the readings say together."""
    return decide(replace(evidence, growth=GrowthResult(), fit=None, hidden=None, steps=()))


def decide_cuts(evidence: Evidence) -> list[tuple[CutName, float, Answer]]:
    """For each cut, from the shallowest: its say, and what it says alone."""
    found = [
        (reading.cut, float(evidence.says[place, 0]), decide_alone([reading]))
        for place, reading in enumerate(evidence.readings)
        if reading.cut
    ]
    return sorted(found, key=lambda each: (each[0].ties is None, each[0].balanced, each[0].ties))


def patch_dimensions(evidence: Evidence) -> list[int | None]:
    """None for no geometry."""
    if not evidence.readings:
        return []
    return [each or None for each in _dimensions(evidence.lead.patches).tolist()]


def _dimensions(chances: Floats) -> Ints:
    """For each row; 0 for no geometry."""
    return np.where(chances[:, 0] < _SURELY_NONE, np.ceil(_medians(chances) - 0.5), 0).astype(np.int64)


def _medians(chances: Floats) -> Floats:
    """Of each row, given a geometry. The chance of d is spread from d − ½ to d + ½, so a median rounds to its d."""
    given = chances[:, 1:] + 1e-12
    half = given.sum(axis=1, keepdims=True) / 2
    return np.asarray(0.5 + ((half - given.cumsum(axis=1)) / given + 1).clip(0, 1).sum(axis=1))


def _weighed(evidence: Evidence) -> tuple[Floats, Flags, Floats]:
    """For each row: the chances as they are printed, whether the graph is strange, and the say of ball growth."""
    if not evidence.readings:
        everywhere = np.ones(1 + RESAMPLES)
        return np.outer(everywhere, _growth_chances(evidence.growth)), everywhere < 0, everywhere
    chances = np.einsum("ar,arc->rc", evidence.says, [_with_doubt(reading) for reading in evidence.readings])
    strange, say = evidence.lead.strangeness > STRANGE, np.zeros(len(chances))
    if (
        evidence.basis == "points"
    ):  # They have a geometry. Growth sees only hops, and is no check on distances.
        chances[:, 0] = 0
        chances = chances @ (_VALUES.clip(max=evidence.most_dimensions)[:, None] == _VALUES)
    elif evidence.growth.dimension:
        # Balls in a tree can grow as a power too, so growth has no say over the chance of a hierarchy.
        nested = chances[:, 0] * _nested(evidence)
        lost = (chances[:, [0, -1]].sum(axis=1) - nested) / _LOST
        yielded = np.maximum(lost, _SAY_OVER_STRANGE * strange).clip(max=1)
        say = yielded * (1 - nested)
        chances[:, [0, -1]] = 0
        chances = (1 - yielded)[:, None] * chances + np.outer(say, _growth_chances(evidence.growth))
        chances[:, 0] = nested
    if (fit := evidence.fit) and fit.verdict == "fits" and fit.model and fit.model.dimension_chances:
        chances = chances * (np.array([0, *fit.model.dimension_chances.values()]) + _FALSE_FIT)
    totals = _after_hidden_pairs(chances + 1e-12, evidence).cumsum(axis=1)
    return np.diff(totals.round(4), prepend=0).round(4), strange, say


def step_odds(step: Step) -> float:
    """By how much it favours the dimensions above its own. 1 unless it is clear."""
    share = (step.nats - step.error) / np.clip(step.before, *_USUAL_GAINS)
    most = _ODDS_OVER_LINE if step.dimension == 1 else _HIDDEN_ODDS
    return float(np.exp((share - _CLEAR_STEP) / _STEP_UNIT).clip(1, most))


def _after_hidden_pairs(chances: Floats, evidence: Evidence) -> Floats:
    """They speak first of whether there is a geometry, and then of its dimension. Each row adds up to 1."""
    none, given = chances[:, 0] / chances.sum(axis=1), chances[:, 1:]
    if evidence.hidden and evidence.hidden.has_power:
        is_geometric = evidence.hidden.geometric
        agreeing = np.maximum(1 - none if is_geometric else none, _DOUBT) * _HIDDEN_ODDS
        against = np.minimum(none if is_geometric else 1 - none, 1 - _DOUBT)
        none = (against if is_geometric else agreeing) / (against + agreeing)
    for step in evidence.steps:
        odds = step_odds(step)
        given[:, step.dimension] += _DOUBT * (1 - 1 / odds) * given[:, step.dimension - 1]
        given[:, step.dimension :] *= odds
    return np.column_stack([none, given * ((1 - none) / given.sum(axis=1))[:, None]])


def _nested(evidence: Evidence) -> Floats:
    """For each row: the chance of a hierarchy, given that there is no geometry."""
    if not (evidence.readings and evidence.names_process):
        return np.zeros(1 + RESAMPLES)
    shares = [
        (each.processes[:, PROCESSES.index("hierarchy")], each.chances[:, 0]) for each in evidence.readings
    ]
    hierarchy, none = np.einsum("ar,akr->kr", evidence.says, shares)
    return np.asarray((hierarchy / (none + _LEAST_NONE)).clip(max=1))


def _with_doubt(reading: Reading) -> Floats:
    """The model knows only whole graphs that are like its simulations."""
    chances, dimensions = reading.chances.copy(), _VALUES[1:]
    if reading.much_rim:
        raised = _RIM_ERROR * chances[:, 1:-1]
        chances[:, 1:-1] -= raised
        chances[:, 2:] += raised
    below = scipy.special.ndtr(np.log((dimensions[:-1] + 0.5) / dimensions[:, None]) / _STRANGE_ERROR)
    strange = reading.strangeness > STRANGE
    chances[strange, 1:] = chances[strange, 1:] @ np.diff(below, prepend=0, append=1)
    return chances


def _growth_chances(growth: GrowthResult) -> Floats:
    """Half on its dimension, and half evenly on the powers that it saw."""
    assert growth.interval
    seen = range(growth.interval[0], growth.interval[1] + 1)
    votes = np.array([*seen, *[growth.dimension] * len(seen)]).clip(max=MOST_DIMENSIONS)
    return np.bincount(votes, minlength=len(_VALUES)) / len(votes)


def _shortest_runs(chances: Floats) -> tuple[Ints, Ints]:
    """For each row, the shortest run of values that holds the credibility; of several, the one that holds most."""
    ends = np.pad(np.roll(chances, -1, axis=1).cumsum(axis=1), ((0, 0), (1, 0)))
    firsts, lasts = np.triu_indices(len(_VALUES))
    held = ends[:, lasts + 1] - ends[:, firsts]
    best = np.where(held >= CREDIBILITY, lasts - firsts - held / 2, np.inf).argmin(axis=1)
    return firsts[best] + 1, lasts[best] + 1


def _process(evidence: Evidence, chances: Floats) -> str | None:
    """The likeliest of those that can make what the chances favour: a geometry, or none."""
    if not (evidence.readings and evidence.names_process):
        return None
    is_none = chances[0] > 0.5
    possible = [kind.without_geometry if is_none else kind.with_geometry for kind in ALL_KINDS.values()]
    return PROCESSES[np.argmax((evidence.lead.processes[0] + 1e-12) * [*possible, is_none, False])]
