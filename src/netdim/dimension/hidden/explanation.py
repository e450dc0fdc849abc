"""From the rivals' gains to one explanation. The limits were set on simulated graphs, and gains are in nats."""

from dataclasses import dataclass
from typing import Literal

from netdim.dimension.hidden.scores import Gain

Name = Literal["position", "groups", "closure", "chance", "unclear"]

_SURE = 1.5  # In standard errors. The jackknife overstates them, by up to the root of two.
_LEAST_BEYOND = 0.003  # Position must be sure to gain so much beyond the others.
# A map makes up for a little of what the others miss. So its gain must be a multiple of theirs.
_GROUPS_FACTOR, _GROUPS_ALONE_FACTOR = 2.0, 1.08
_CLOSURE_FACTOR = 0.03  # It is small, since closure often comes on top of a geometry.
_SMALL_BEYOND = 0.02  # Position is ruled out if it is sure to gain less beyond the others,
_SMALL_SHARE = 0.5  # and if alone it gains less than this share of what all do together.
_NEARLY_ALL = 0.85  # Of what all gain together. Closure may only be refining a rival that gains so much.
_CHANCE_GAIN = 0.05  # Below it, all rivals together have found nothing.
_GIVEN_AWAY = 2 / 3  # Where closure alone removes this share of the degrees' loss, little is left to find.


@dataclass(frozen=True)
class Rival:
    """What one set of features adds to the degrees: alone, and beyond all the other sets."""

    name: str
    alone: Gain
    beyond: Gain


@dataclass(frozen=True)
class Explanation:
    """What predicts the hidden pairs of a network."""

    explanation: Name
    geometric: bool | None
    """True for position, False where position's gain is shown to be small, and else None."""
    reason: str | None
    """Why `geometric` is None."""
    rivals: tuple[Rival, ...]
    """Position, groups, closure, and the given labels if there are any."""
    together: Gain

    @classmethod
    def of(cls, rivals: tuple[Rival, ...], together: Gain, loss: float) -> "Explanation":
        """`loss` is that of the degrees alone, for each hidden edge."""
        name, outcome = _decide(rivals, together, loss)
        geometric, reason = (None, outcome) if isinstance(outcome, str) else (outcome, None)
        return cls(name, geometric, reason, rivals, together)

    @property
    def has_power(self) -> bool:
        """If not, the hidden pairs say nothing about a geometry, for it or against it."""
        return self.geometric is not None


def _decide(rivals: tuple[Rival, ...], together: Gain, loss: float) -> tuple[Name, bool | str]:
    """The explanation, and whether there is a geometry or else why that is not known."""
    position, groups, closure, *_ = rivals
    bar = max(_GROUPS_FACTOR * groups.beyond.nats, _CLOSURE_FACTOR * closure.beyond.nats)
    beats_groups = position.alone.nats > _GROUPS_ALONE_FACTOR * groups.alone.nats
    if _least(position.beyond) > _LEAST_BEYOND and position.beyond.nats > bar and beats_groups:
        return "position", True
    if max(_most(each) for each in (together, position.alone, closure.alone)) < _CHANCE_GAIN:
        return "chance", False
    if _least(together) <= 0:
        return "unclear", "too few edges can be hidden to tell any explanation from chance"
    if closure.alone.nats > _GIVEN_AWAY * loss:
        return (
            "unclear",
            "short paths give the hidden pairs away, as cliques do with a geometry or without one",
        )
    best = max(rivals[1:], key=lambda rival: rival.beyond.nats)
    if _least(best.beyond) <= max(position.beyond.nats, 0):
        return "unclear", "no explanation clearly predicts more than the others do"
    name: Name = "closure" if best is closure else "groups"
    if _most(position.beyond) >= _SMALL_BEYOND:
        doubt = "position may still add something to the others"
    elif name == "closure" and position.alone.nats >= _SMALL_SHARE * together.nats:
        doubt = "a map alone predicts much of what closure does"
    else:
        return name, False
    if name == "closure" and max(position.alone.nats, groups.alone.nats) > _NEARLY_ALL * together.nats:
        return "unclear", "closure predicts best, but position or groups alone do nearly as well"
    return name, doubt


def _least(gain: Gain) -> float:
    return gain.nats - _SURE * gain.error


def _most(gain: Gain) -> float:
    """A gain below 0 is the cost of fitting, and no evidence."""
    return max(gain.nats, 0) + _SURE * gain.error
