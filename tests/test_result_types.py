"""What a public function returns can be imported from netdim, and the reference lists it."""

import dataclasses
import inspect
import typing
from pathlib import Path

import netdim
from netdim.dimension.methods import METHODS

PUBLIC = {name: getattr(netdim, name) for name in netdim.__all__}
# Parts that serve netdim's own work, or that users read only as JSON or as a table.
INTERNAL = {
    "netdim.core.adjacency.Adjacency",
    "netdim.dimension.fit.closest.Comparison",
    "netdim.dimension.fit.closest.Surrogate",
    "netdim.embedding.graph_with_lid.GraphWithLid",
    "netdim.embedding.recipe.Recipe",
    "netdim.generate.result.Parameters",
    "netdim.base.colours.Colouring",
}


def hints(thing):
    """A name that its module imports for type checkers alone must be public."""
    return typing.get_type_hints(thing, localns=PUBLIC | vars(inspect.getmodule(thing)))


def types_in(annotation):
    for argument in typing.get_args(annotation):
        yield from types_in(argument)
    name = f"{annotation.__module__}.{annotation.__name__}" if inspect.isclass(annotation) else ""
    if name.startswith("netdim.") and name not in INTERNAL:
        yield annotation


def result_types():
    functions = [*filter(inspect.isfunction, PUBLIC.values()), netdim.generate.girg]
    functions += [method.function for method in METHODS.values()]
    found = [kind for function in functions for kind in types_in(hints(function)["return"])]
    for kind in found:
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
        hidden = {field.name for field in fields if not field.repr and not field.metadata.get("json", True)}
        parts = {part for name, hint in hints(kind).items() if name not in hidden for part in types_in(hint)}
        found += parts - set(found)
    return set(found)


def test_every_type_of_a_result_is_public():
    kinds = result_types()
    assert {netdim.LearnedResult, netdim.Group, netdim.Estimate} <= kinds
    assert [kind for kind in kinds if PUBLIC.get(kind.__name__) is not kind] == []


def test_the_reference_lists_every_type_of_a_result():
    page = (Path(__file__).parents[1] / "docs/reference.md").read_text("utf-8")
    section = page.partition("## Types of results")[2].partition("\n## ")[0]
    assert [kind for kind in result_types() if f"`{kind.__name__}`" not in section] == []
