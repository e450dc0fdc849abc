"""Walk through XML without expanding or fetching any entity."""

from collections import Counter
from collections.abc import Callable
from xml.parsers import expat

from netdim.errors import InputError, refusing


def walk(data: bytes, visit: Callable[[str, dict[str, str], int], None]) -> None:
    """Call `visit(name without prefix, attributes, line)` for each element."""

    def refuse_entity(*declaration: object) -> None:
        raise InputError(f"line {parser.CurrentLineNumber} declares an XML entity, which is not allowed")

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse_entity
    parser.StartElementHandler = lambda name, attributes: visit(
        name.rpartition(":")[2], attributes, parser.CurrentLineNumber
    )
    with refusing("the XML is broken or cut off"):
        parser.Parse(data, True)


def count_elements(data: bytes, listed: str) -> tuple[Counter[str], list[str]]:
    """How often each element occurs, and the ids of the `listed` ones."""
    counts: Counter[str] = Counter()
    ids = []

    def visit(name: str, attributes: dict[str, str], line: int) -> None:
        counts[name] += 1
        if name == listed:
            ids.append(attributes.get("id", ""))

    walk(data, visit)
    return counts, ids
