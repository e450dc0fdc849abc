"""Which columns hold the ends and the weight of an edge, by the names that people give them."""

import re
from collections.abc import Sequence

from netdim.errors import InputError, SettingError
from netdim.io.options import ReadOptions
from netdim.io.text import excerpt

_ENDS = [
    *(("source", "target"), ("source", "destination"), ("source", "dest"), ("source", "sink")),
    *(("src", "dst"), ("src", "dest"), ("src", "tgt"), ("src", "trg"), ("src", "target"), ("src", "tar")),
    *(("from", "to"), ("start", "end"), ("origin", "destination"), ("origin", "dest"), ("head", "tail")),
    *(("sender", "receiver"), ("sender", "recipient"), ("parent", "child"), ("ego", "alter")),
    *(("citing", "cited"), ("follower", "followee"), ("follower", "followed"), ("bait", "prey")),
    *(("regulator", "target"), ("tf", "target"), ("row", "col"), ("row", "column"), ("pre", "post")),
    *(("quelle", "ziel"), ("von", "nach"), ("origen", "destino"), ("source", "cible")),
]
# Letters are also what people call the nodes of a small example, so they need more evidence.
_LETTER_ENDS = [("u", "v"), ("i", "j")]
_NOUNS = (
    "node|vertex|id|name|label|index|protein|gene|user|person|author|actor|character|interactor|item|word|"
    "city|airport|station|country|species|paper|page|member|player|team|entity|symbol|account|neuron|numeric"
)
_FILLER = re.compile(f"(?:{_NOUNS})*")
_NUMBERED = re.compile(f"((?:official|preferredname|{_NOUNS})+)([12ab])(?:{_NOUNS})*")
_WEIGHTS = ("weight", "weights", "edgeweight", "strength", "combinedscore")


def simplified(name: str) -> str:
    """
    >>> simplified("#From Node_ID")
    'fromnodeid'
    """
    return re.sub(r"[\W_]+", "", name.casefold())


def end_columns(names: Sequence[str], letters: bool = False) -> tuple[int, int] | None:
    """Where the two ends of an edge stand, if the names say so.

    >>> end_columns(["Id", "Target", "Source"]), end_columns(["gene_a", "gene_b"]), end_columns(["Ann", "Bo"])
    ((2, 1), (0, 1), None)
    """
    simple = [simplified(name) for name in names]
    for first, second in _ENDS + (_LETTER_ENDS if letters else []):
        source, target = _find(simple, first), _find(simple, second)
        # Past the front, names such as `start` and `end` are more likely times than nodes.
        in_front = source is not None and target is not None and min(source, target) <= 1
        if source is not None and target is not None and (in_front or first in ("source", "src", "from")):
            return source, target
    numbered = [match.groups() if (match := _NUMBERED.fullmatch(name)) else None for name in simple]
    for source, parts in enumerate(numbered):
        if parts and parts[1] in "1a" and (partner := (parts[0], chr(ord(parts[1]) + 1))) in numbered:
            return source, numbered.index(partner)
    return None


def _find(names: Sequence[str], word: str) -> int | None:
    """The first column named `word`, with at most a noun such as `node` or `id` before or after it."""
    for index, name in enumerate(names):
        before, found, after = name.partition(word)
        if found and _FILLER.fullmatch(before) and _FILLER.fullmatch(after):
            return index
    return None


def weight_column(names: Sequence[str]) -> int | None:
    simple = [simplified(name) for name in names]
    return next((simple.index(name) for name in _WEIGHTS if name in simple), None)


def names_a_node(name: str) -> bool:
    """Whether `name` is what people call a column of ids."""
    return _FILLER.fullmatch(simplified(name).removesuffix("s")) is not None


def choose_columns(
    names: list[str] | None, width: int, options: ReadOptions, margin: int = 0
) -> tuple[int, int, int | None]:
    """The source, target and weight columns: as the user says, or else the header, or else the first two.

    The first `margin` columns are empty.
    """
    source, target, weight = (
        None if column is None else _column_index(column, names, width)
        for column in (options.source_column, options.target_column, options.weight_column)
    )
    has_index = names is not None and width > 2 and simplified(names[0]) in ("", "unnamed0", "index")
    usual = end_columns(names or [], letters=True) or (
        (margin, margin + 1) if margin else (1, 2) if has_index else (0, 1)
    )
    if source is None:
        source = usual[0] if usual[0] != target else usual[1]
    if target is None:
        target = usual[1] if usual[1] != source else usual[0]
    if source == target or weight in (source, target):
        raise SettingError("the source, target and weight columns must be different columns")
    if weight is None and (named := weight_column(names or [])) not in (source, target):
        weight = named
    return source, target, weight


def _column_index(column: str | int, names: list[str] | None, width: int) -> int:
    if isinstance(column, str) and not column.isdecimal():
        simple = [simplified(name) for name in names or ()]
        if names and column in names:
            return names.index(column)
        if simplified(column) in simple:
            return simple.index(simplified(column))
        known = f"its columns are {', '.join(map(excerpt, names[:12]))}" if names else "it has no header"
        raise InputError(f"no column is named {excerpt(column)}: {known}")
    if not 1 <= int(column) <= width:
        raise InputError(f"there is no column {column}: its columns are numbered from 1 to {width}")
    return int(column) - 1
