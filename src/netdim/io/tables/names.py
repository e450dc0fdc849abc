"""What the names of columns say about them."""

import re
from collections.abc import Hashable, Iterator, Sequence

_ENDS = [
    *(("source", word) for word in ("target", "destination", "dest", "sink", "cible")),
    *(("src", word) for word in ("dst", "dest", "tgt", "trg", "target", "tar")),
    *((word, "target") for word in ("regulator", "tf", "sender", "from")),
    *(("from", "to"), ("start", "end"), ("origin", "destination"), ("origin", "dest"), ("head", "tail")),
    *(("sender", "receiver"), ("sender", "recipient"), ("parent", "child"), ("ego", "alter")),
    *(("citing", "cited"), ("follower", "followee"), ("follower", "followed"), ("bait", "prey")),
    *(("row", "col"), ("row", "column"), ("pre", "post"), ("subject", "object"), ("u", "v"), ("i", "j")),
    *(("quelle", "ziel"), ("von", "nach"), ("origen", "destino"), ("1", "2"), ("a", "b")),
]
_MOST_COLUMNS = 300  # Searched for the ends. A matrix may have thousands.
_ANY = "node|vertex|id|name|label|title|index|entity|symbol|numeric|number|no|code|key|column|v|x"
KINDS = re.compile(
    "user|person|author|actor|character|item|word|city|airport|station|country|species|paper|page|member|player|"
    "team|account|neuron|protein|gene|movie|film|product|customer|book|song|track|artist|tag|drug|disease|plant|"
    "pollinator|student|course|event|group|company|document|term|article|business|question|project"
)
"""Things of which two different ones make two sets of nodes."""
ROLES = re.compile(
    "friend|partner|neighbou?r|interactor|follower|following|contact|manager|co-?author|reference|cited|other|"
    "peer|related|similar|next|opponent|winner|loser|caller|callee|"
    + "|".join(word for pair in _ENDS for word in pair if len(word) > 1)
)
"""What one node is to another of its own set."""
_NODE = re.compile(f"(?:{_ANY}|interactor|{KINDS.pattern})*")
ID_NAMES = ("node", "id", "nodeid")
LABELS = ("class", "modularityclass", "category", "group", "community", "target", "label")
WEIGHTS = ("weight", "weights", "edgeweight", "strength", "combinedscore")
_DISTANCE = re.compile(r"(dist(ance)?|len(gth)?|km|(kilo)?met(er|re)|mile|cost|latency|dissimilarity)s?")
_TIME = re.compile("(date|time|year|timestamp|datetime|t)s?")
_AMOUNTS = ("count", "score", "rating", "amount", "frequency")
_ABOUT_EDGES = ("edge", "edgeid", "row", "relation", "interaction", "type")


def simplified(name: str) -> str:
    """
    >>> simplified("#From Node_ID")
    'fromnodeid'
    """
    return re.sub(r"[\W_]+", "", name.casefold())


def words(name: str) -> list[str]:
    """
    >>> words("#FromNodeId"), words("protein1")
    (['from', 'node', 'id'], ['protein', '1'])
    """
    return re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def subject(name: str) -> set[str]:
    """The words that say what a column holds.

    >>> subject("movieId"), subject("Users"), subject("node_1")
    ({'movie'}, {'user'}, set())
    """
    stems = (re.sub("(?<=...)ids?$", "", word) for word in words(name))
    singular = (
        word[:-1] if re.fullmatch(f"({_ANY}|{KINDS.pattern}|{ROLES.pattern})s", word) else word
        for word in stems
    )
    return {word for word in singular if len(word) > 1 and not re.fullmatch(f"{_ANY}|[0-9]+", word)}


def names_nodes(name: str) -> bool:
    """Whether `name` is what people call a column of ids."""
    is_compound = " " not in name and words(name)[-1:] in (["id"], ["name"])
    is_known = all(KINDS.fullmatch(word) or ROLES.fullmatch(word) for word in subject(name))
    return is_compound or (is_known and any(len(word) > 1 and word.isalpha() for word in words(name)))


def end_columns(names: Sequence[str]) -> tuple[int, int] | None:
    """Where the two ends of an edge stand, if the names say so.

    >>> end_columns(["Id", "Target", "Source"]), end_columns(["gene_a", "gene_b"]), end_columns(["Ann", "Bo"])
    ((2, 1), (0, 1), None)
    """
    split = [words(name) for name in names[:_MOST_COLUMNS]]
    for first, second in _ENDS:
        for source, target in _named_alike(split, first, second):
            rest = [word for word in split[source] if word != first]
            # Unless they come first or name a node, `start` and `end` are more likely times.
            is_time = any(map(_TIME.fullmatch, rest)) or (
                first == "start" and not rest and min(source, target) > 1
            )
            # `gene A` and `gene B` are ends unless `gene C` follows, but `u` and `v` may have a `w`.
            alike = [name for name in split if name[:-1] == rest and len("".join(name[-1:])) == 1]
            is_series = len(first) == 1 and len(alike) > (2 if rest else 4)
            if not (is_time or is_series) and (first not in ("1", "a") or any(map(_NODE.fullmatch, rest))):
                return source, target
    return None


def _named_alike(split: Sequence[list[str]], first: str, second: str) -> Iterator[tuple[int, int]]:
    """Columns whose names are the same but for these two words. Those that name a node come first."""

    def rests(word: str) -> dict[str, int]:
        found: dict[str, int] = {}
        for index, name in enumerate(split):
            before, joint, after = "".join(name).partition(word)
            if word in name:
                found.setdefault("".join(other for other in name if other != word), index)
            elif joint and len(word) > 1 and _NODE.fullmatch(before + after):
                found.setdefault(before + after, index)
        return found

    sources, targets = rests(first), rests(second)
    for rest in sorted(sources, key=lambda rest: not _NODE.fullmatch(rest)):
        if rest in targets and sources[rest] != targets[rest]:
            yield sources[rest], targets[rest]


def named_column(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """The column with the first of the `wanted` names that any has."""
    simple = [simplified(name) for name in names]
    return next((simple.index(name) for name in wanted if name in simple), None)


def find_column(names: Sequence[str], name: str) -> int | None:
    """The column that a user asks for: spelled exactly so, or else but for case and punctuation."""
    return names.index(name) if name in names else named_column(names, [simplified(name)])


def is_distance(name: str) -> bool:
    return any(map(_DISTANCE.fullmatch, words(name)))


def is_no_end(name: str, width: int) -> bool:
    """Whether a column so named, in a table of this width, describes edges."""
    simple = simplified(name)
    is_amount = simple in WEIGHTS + _AMOUNTS or bool(_DISTANCE.fullmatch(simple))
    return is_amount or (width > 2 and (simple in _ABOUT_EDGES or bool(_TIME.fullmatch(simple))))


def are_id_and_name(first: str, second: str) -> bool:
    kinds = {words(name)[-1:] in (["name"], ["label"], ["title"]) for name in (first, second)}
    return len(kinds) == 2 and subject(first) == subject(second)


def is_id(name: str) -> bool:
    return simplified(name) in ID_NAMES


def is_index(name: str) -> bool:
    """Whether pandas gives this name to a frame's row labels."""
    return re.fullmatch("|index|unnamed0[0-9]*|(index)?level0", simplified(name)) is not None


def is_total(name: str) -> bool:
    return not {"total", "totals", "sum", "sums", "all"}.isdisjoint(words(name))


def are_made_up(labels: Sequence[Hashable]) -> bool:
    """Whether a program numbered these rows or columns, which then have no names of their own."""
    names = list(map(str, labels))
    return are_numbered(names) and simplified(names[0])[:-1] in ("", "v", "x", "var", "col", "column")


def are_numbered(names: Sequence[str]) -> bool:
    """As 0, 1, 2 or V1, V2, V3."""
    stem = names[0].removesuffix("0").removesuffix("1") if names else ""
    return any(list(names) == [f"{stem}{first + n}" for n in range(len(names))] for first in (0, 1))
