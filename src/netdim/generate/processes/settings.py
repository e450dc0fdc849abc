"""A recipe from flat settings, as functions and the command line take them."""

from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from typing import Any

from netdim.base.errors import require, setting
from netdim.generate.processes.recipe import (
    ALL_KINDS,
    PAIRWISE_KINDS,
    SHAPE_SETTINGS,
    Damage,
    Recipe,
    Rule,
    Space,
    Weights,
)

_LATENT_TEMPERATURE = 0.3  # At 0 the weights would play no part.
SETTINGS = {
    each.name: each
    for part in (Space, Weights, Rule, Damage, Recipe)
    for each in fields(part)
    if "description" in each.metadata
}
"""What `recipe_for` takes beyond the settings of every generator."""


def owners_of(name: str) -> tuple[str, ...]:
    """The rules or the spaces that take a setting; none if all do."""
    return SHAPE_SETTINGS.get(name) or tuple(
        rule for rule, kind in ALL_KINDS.items() if name in kind.settings
    )


def recipe_for(
    process: str,
    nodes: int,
    dimension: int | None,
    avg_degree: float | None,
    mix: Mapping[str, float],
    **settings: Any,
) -> Recipe:
    """From flat settings. Each goes to the part that has it, and a rule's to every rule that takes it."""
    for name in settings:
        require(
            name in ("space", "norm", "beta", "temperature", *SETTINGS),
            f"no process has the setting {name!r}",
        )
    require(
        process not in mix and sum(mix.values()) < 1,
        f"{setting('mix')} must leave {process} a share of the edges",
    )
    bare = [Rule(name, share) for name, share in {process: 1.0 - sum(mix.values()), **mix}.items()]
    if dimension is None:
        dimension = 2 if ALL_KINDS[process].with_geometry and settings.get("space") != "groups" else 0
    if process in PAIRWISE_KINDS and not dimension:
        settings.setdefault("space", "groups")
    if process == "latent":
        settings.setdefault("temperature", _LATENT_TEMPERATURE)
    require(
        dimension or not settings.get("temperature"),
        f"{setting('temperature')} needs a dimension of 1 or more",
    )
    if "space" in settings:
        settings["shape"] = settings.pop("space")

    def of(part: type[Any], only: Collection[str] | None = None) -> dict[str, Any]:
        names = [each.name for each in fields(part)] if only is None else only
        return {name: settings[name] for name in names if name in settings}

    # Given to the first rule, a setting that no rule takes is refused by name.
    unused = of(Rule).keys() - {name for rule in bare for name in ALL_KINDS[rule.name].settings}
    replace(bare[0], **of(Rule, unused))
    rules = tuple(replace(rule, **of(Rule, ALL_KINDS[rule.name].settings)) for rule in bare)
    parts = Space(dimension, **of(Space)), Weights(**of(Weights)), Damage(**of(Damage))
    return Recipe(nodes, avg_degree, rules, *parts, settings.get("weight_noise"))
