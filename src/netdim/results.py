"""What all results share: conversion to strict JSON, and the layout of their text."""

import dataclasses
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure


class Result:
    """Base of the frozen dataclasses that public functions return."""

    def to_dict(self) -> dict[str, Any]:
        """All fields as strict JSON values: infinities and NaN become None."""
        fields: dict[str, Any] = plain(self)
        return fields

    def to_frame(self) -> "pl.DataFrame":
        """The result's table as a polars frame. Where it has none, one row of its single values."""
        import polars as pl

        return pl.DataFrame(self._rows(), infer_schema_length=None)

    def _repr_html_(self) -> str:
        from netdim.display.notebook import result_html

        return result_html(self)

    def _rows(self) -> list[dict[str, Any]]:
        row: dict[str, Any] = {}
        for name, value in self.to_dict().items():
            parts = (
                {f"{name}_{key}": part for key, part in value.items()}
                if isinstance(value, dict)
                else {name: value}
            )
            row |= {key: part for key, part in parts.items() if not isinstance(part, list | dict)}
        return [row]


class Plottable(Result):
    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """The evidence as a matplotlib figure. It is saved if a path (.png, .svg or .pdf) is given."""
        from netdim.display.plots import plot_result

        return plot_result(self, path)


def plain(value: Any) -> Any:
    """`value` rebuilt from dicts, lists, text, finite numbers and None."""
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int) else str(value)


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "edge"), counted(2500, "edge")
    ('1 edge', '2,500 edges')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def aligned(rows: Iterable[tuple[str, str]], indent: str = "") -> str:
    """Labels and values in two columns."""
    pairs = list(rows)
    width = max(len(label) for label, _ in pairs)
    return "\n".join(f"{indent}{label:<{width}}  {value}" for label, value in pairs)


def columns(rows: Sequence[Sequence[str]]) -> str:
    """A table whose first column is set left, and the others right. An empty column is left out."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{'>' if place else '<'}{width}}"
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
            if width
        ).rstrip()
        for row in rows
    )


def printable(node: object) -> str:
    """A user's id, with anything that a terminal would act on spelled out."""
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1] for character in str(node)
    )
