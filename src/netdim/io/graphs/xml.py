"""GraphML and GEXF, from the standard library's streaming parser. No entity is expanded or fetched.

The graph libraries refuse files that common tools write, over parts that netdim does not use: igraph over attributes
of mixed or unknown type, networkx over mixed edge types and spellings of GEXF's namespace.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.parsers import expat

from netdim.base.errors import InputError, refusing
from netdim.io.graphs import marks
from netdim.io.graphs.edges import Edges
from netdim.io.graphs.records import Records
from netdim.io.sources.source import Source
from netdim.io.tables.ids import declared_ids
from netdim.io.tables.options import ReadOptions

_FLAGS = {"true": True, "1": True, "false": False, "0": False}


class _Key(NamedTuple):
    name: str
    kind: str = "string"

    def value(self, text: str) -> Any:
        """Text that is not of the declared type stays text."""
        with suppress(ValueError):
            if self.kind in ("int", "integer", "long", "short"):
                return int(text)
            if self.kind in ("float", "double"):
                return float.fromhex(text) if "0x" in text else float(text)
        if self.kind == "boolean":
            return _FLAGS.get(text.strip().lower(), text)
        return text if self.kind == "string" else text.strip() or None


@dataclass(slots=True)
class _Element:
    name: str
    attributes: dict[str, str]
    line: int = 0
    """Set for a node or an edge of the graph."""
    values: list[tuple[str, Any]] = field(default_factory=list)
    has_children: bool = False


class _Document:
    """Both formats have `node` and `edge` elements, and differ in where they keep attributes."""

    def __init__(self, data: bytes) -> None:
        self.records = Records()
        self.keys: dict[tuple[str, str], _Key] = {}
        """By what they are for, and their id."""
        self._open = [_Element("", {})]
        self._owners: list[_Element] = []
        self._text: list[str] = []
        self._graphs = 0
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.EntityDeclHandler = lambda *declaration: self._refuse(
            "declares an XML entity, which is not allowed"
        )
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        with refusing("the XML is broken or cut off"):
            parser.Parse(data, True)

    def _refuse(self, cause: str) -> None:
        raise InputError(f"line {self._parser.CurrentLineNumber:,} {cause}")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element, parent = _Element(tag.rpartition(":")[2], attributes), self._open[-1]
        name, parent.has_children = element.name, True
        self._open.append(element)
        self._text.clear()
        if name in ("node", "edge") and parent.name in ("graph", f"{name}s"):
            element.line = self._parser.CurrentLineNumber
            self._owners.append(element)
            if name == "node":
                if not attributes.get("id") or attributes["id"] in self.records.places:
                    self._refuse("has a node whose id is missing or repeated")
                self.records.add_node(attributes["id"], {"label": attributes.get("label")})
        elif name in ("key", "attribute"):
            title = attributes.get("attr.name") or attributes.get("title") or attributes.get("id", "")
            key = _Key(title, attributes.get("attr.type") or attributes.get("type", "string"))
            self.keys |= {(owner, attributes.get("id", "")): key for owner in _described(element, parent)}
        elif name == "attvalue" and self._owners:
            self._add_value(attributes.get("for") or attributes.get("id", ""), attributes.get("value", ""))
        elif name == "position" and self._owners:
            self._owners[-1].values += [
                (axis, _Key(axis, "float").value(attributes[axis])) for axis in "xyz" if axis in attributes
            ]
        elif name == "hyperedge":
            self._refuse("has a hyperedge. Export a graph whose edges have two ends")
        elif name == "graph" and parent.name == "node":
            self.records.notes = ["nested graphs flattened, and their groups kept as nodes"]
        elif name == "graph" and parent.name in ("graphml", "gexf"):
            self.records.directed = "directed" in map(attributes.get, ("edgedefault", "defaultedgetype"))
            self._graphs += 1
            if self._graphs > 1:
                self._refuse("starts a second graph. Save each in a file of its own")

    def _end(self, tag: str) -> None:
        element = self._open.pop()
        parent = self._open[-1]
        if element.line:
            self._owners.pop()
            if element.name == "edge":
                self._add_edge(element)
            else:
                self.records.describe_node(element.attributes["id"], dict(element.values))
        elif element.name == "data" and parent.line and not element.has_children:
            self._add_value(element.attributes.get("key", ""), "".join(self._text))
        elif element.name == "NodeLabel" and self._owners:  # yEd keeps names among its drawing instructions.
            self._owners[-1].values.insert(0, ("label", "".join(self._text).strip() or None))
        elif element.name == "default" and parent.name in ("key", "attribute"):
            for owner in _described(parent, self._open[-2]):
                key = self.keys[owner, parent.attributes.get("id", "")]
                if (value := key.value("".join(self._text))) not in (None, ""):
                    defaults = self.records.node_defaults if owner == "node" else self.records.edge_defaults
                    defaults[key.name if owner == "node" else _edge_name(key.name)] = value

    def _add_value(self, key_id: str, text: str) -> None:
        owner = self._owners[-1]
        key = self.keys.get((owner.name, key_id)) or _Key(key_id)
        owner.values.append((key.name, key.value(text)))

    def _add_edge(self, edge: _Element) -> None:
        """An edge whose weight changes over time is repeated with each."""
        attributes, named = edge.attributes, [(_edge_name(name), value) for name, value in edge.values]
        values = {"weight": attributes.get("weight"), **dict(named)}
        ends = attributes.get("source", ""), attributes.get("target", "")
        self.records.directed |= attributes.get("directed") == "true" or attributes.get("type") == "directed"
        self.records.add_edge(*ends, values, edge.line)
        for weight in [value for name, value in named if name == "weight"][:-1]:
            self.records.add_edge(*ends, {"weight": weight}, edge.line)


def _edge_name(name: str) -> str:
    return "weight" if name.lower() == "weight" else name


def _described(key: _Element, parent: _Element) -> list[str]:
    domain = key.attributes.get("for", "all") if key.name == "key" else parent.attributes.get("class")
    return [owner for owner in ("node", "edge") if domain in (owner, "all")]


def read_xml(source: Source, options: ReadOptions) -> Edges:
    document = _Document(source.take())
    ids = list(map(str, document.records.places))
    # igraph numbers the nodes itself, and writes the user's ids as names.
    if ids == [f"n{index}" for index in range(len(ids))] and ("node", f"{marks.KEY}0") not in document.keys:
        ids = list(map(str, document.records.take_names("name") or ids))
    return document.records.edges(declared_ids(ids), options)
