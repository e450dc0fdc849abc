"""What all results share: conversion to strict JSON, and the layout of their text."""

import dataclasses
import html
import math
import os
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from netdim.base.figure import image_html, new_figure, save

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Noted = TypeVar("Noted")
NOT_IN_JSON = {"json": False}
"""The metadata of a field that `plain` leaves out."""


class Panel(NamedTuple):
    """One plot of a result, which its figure or a report can place."""

    name: str
    caption: str
    draw: Callable[["Axes"], None]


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
        # MathJax leaves <pre> alone, so an id with dollars stays text.
        return f'<pre style="white-space: pre-wrap">{html.escape(str(self))}</pre>'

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
    def plot(self, path: str | os.PathLike[str] | None = None, *, title: bool = True) -> "Figure":
        """The evidence as a matplotlib figure. It is saved if a path (.png, .svg or .pdf) is given.

        Without the `title`, which says the result in a sentence, it can go above a paper's own caption.
        """
        figure = self._figure()
        if not title and figure.get_suptitle():
            figure.suptitle("").set_in_layout(False)
        return save(figure, path)

    def panels(self) -> list[Panel]:
        """The plots that can stand alone."""
        return []

    def _figure(self) -> "Figure":
        return side_by_side(self.panels())

    def _repr_html_(self) -> str:
        return super()._repr_html_() + image_html(self._figure())


def noting(result: Noted, notes: Sequence[str]) -> Noted:
    """The same result, with these `notes` before its own."""
    return dataclasses.replace(result, notes=(*notes, *result.notes)) if notes else result  # type: ignore[type-var, attr-defined]


def side_by_side(panels: list[Panel], title: str = "") -> "Figure":
    size = (max(11, 5 * len(panels)), 4.8) if title or len(panels) > 1 else (7.5, 4.8)
    figure, places = new_figure(columns=len(panels), size=size)
    if title:
        figure.suptitle(textwrap.fill(title, 115), x=0.01, ha="left")
    for panel, axes in zip(panels, places, strict=True):
        panel.draw(axes)
    return figure


def plain(value: Any) -> Any:
    """`value` rebuilt from dicts, lists, text, finite numbers and None."""
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.metadata.get("json", True)]
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int) else str(value)
