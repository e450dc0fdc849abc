"""GML: keys with values, where a value may be a list of more in brackets."""

import re
from html.entities import html5
from typing import Any

from netdim.base.errors import InputError
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.records import Records
from netdim.io.sources.source import Source
from netdim.io.sources.text import as_utf8, excerpt
from netdim.io.tables.columns import typed_value
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.names import WEIGHTS
from netdim.io.tables.options import ReadOptions

# The format has no escapes, but some writers put \" inside a string.
_STRING = r'"((?:[^"\\]++|\\"(?![ \t]*(?:[\n\]]|\w+ [-0-9"]))|\\)*+)"'
_TOKEN = re.compile(rf'#.*|(\])|([^\s\[\]"]++)\s*+(?:(\[)|{_STRING}|([^\s\[\]"]++))|(\S)')
_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|(\w+));")
_IDENTIFYING = ("id", "source", "target")


def read_gml(source: Source, options: ReadOptions) -> Edges:
    records = _parse(as_utf8(source.take(), options.encoding, in_lines=False).decode())
    names = records.take_names("label", "name") or [
        place if isinstance(key, tuple) else key for key, place in records.places.items()
    ]
    texts = [f"{name:.0f}" if isinstance(name, float) and name.is_integer() else str(name) for name in names]
    return records.edges(declared_ids(texts), options, (*WEIGHTS, "value"))


def _parse(text: str) -> Records:
    records, path, values, graphs = Records(), list[str](), dict[str, Any](), 0
    for token in _TOKEN.finditer(text):
        closing, key, opening, string, word, stray = token.groups()
        if opening:
            path.append(key.lower())
            graphs += path == ["graph"]
            if graphs > 1:
                raise InputError("it holds several graphs. Save each in a file of its own")
        elif stray or (closing and not path):
            found = excerpt(text[token.start() :][:40].splitlines()[0])
            raise _invalid(text, token.start(), f"has {found} where a key and its value should be")
        elif closing:
            if len(path) == 2:
                if fault := _add(records, path, values):
                    raise _invalid(text, token.start(), fault)
                values = {}
            path.pop()
        elif key:
            value = _word_value(word) if word else _ENTITY.sub(_character, string.replace('\\"', '"'))
            if len(path) == 2 and key in values and value != "_networkx_list_start":
                if key in _IDENTIFYING:
                    raise _invalid(text, token.start(), f"gives a second {key}")
                # A list, as networkx writes it.
                values[key] = values[key] if isinstance(values[key], list) else [values[key]]
                values[key].append(value)
            elif len(path) == 2 or (path[1:] == ["node", "graphics"] and key in ("x", "y", "z")):
                values[key] = [] if value == "_networkx_list_start" else value
            elif path == ["graph"] and key == "directed":
                records.directed = value == 1
    if path or not graphs:
        cause = "a bracket is still open" if path else "no `graph [` came"
        raise _invalid(text, len(text.rstrip()), f"is the last, and {cause}")
    return records


def _add(records: Records, path: list[str], values: dict[str, Any]) -> str | None:
    """Returns what is wrong, if anything."""
    if path == ["graph", "node"]:
        # No edge can name a node without an id.
        records.add_node(values.pop("id", (len(records.places),)), values)
    elif path == ["graph", "edge"]:
        if not {"source", "target"} <= values.keys():
            return "ends an edge that lacks its source or its target"
        values.pop("id", None)
        records.add_edge(values.pop("source"), values.pop("target"), values)
    return None


def _word_value(word: str) -> int | float | str:
    return float(word) if word.lower() in ("nan", "inf", "+inf", "-inf") else typed_value(word)


def _character(entity: re.Match[str]) -> str:
    if entity[3]:
        return html5.get(f"{entity[3]};", entity[0])
    code = int(entity[1]) if entity[1] else int(entity[2], 16)
    return chr(code) if code < 0xD800 or 0xDFFF < code <= 0x10FFFF else entity[0]


def _invalid(text: str, place: int, cause: str) -> InputError:
    line = text.count("\n", 0, place) + 1
    return InputError(f"it is not valid GML, or is cut off: line {line:,} {cause}")
