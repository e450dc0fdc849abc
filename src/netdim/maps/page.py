"""The map as one page that needs no network, with pan, zoom, and names on hover."""

import html
from typing import Any

import numpy as np
from plotly.io import to_html  # type: ignore[import-untyped]

from netdim.base.colours import SCALE
from netdim.base.wording import printable
from netdim.maps.drawing import Drawing

_WIDTH, _LEAST_DIAMETER = 1000, 2.5
_MOST_SVG_NODES = 2000
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Network map</title>
<style>
body {{ margin: 0; height: 100vh; display: flex; flex-direction: column; font: 15px system-ui, sans-serif; }}
p {{ margin: 10px 14px 0; }}
main {{ flex: 1; min-height: 0; }}
</style>
</head>
<body>
<p>{title} Drag to move, scroll to zoom, and point at a node for its name.</p>
<main>{plot}</main>
</body>
</html>
"""


def map_page(drawing: Drawing) -> str:
    hidden = {"visible": False}
    layout = {
        "xaxis": hidden,
        "yaxis": hidden | {"scaleanchor": "x"},
        "dragmode": "pan",
        "hovermode": "closest",
        "plot_bgcolor": "white",
        "margin": dict.fromkeys("lrtb", 10),
        "showlegend": bool(drawing.colouring.title) and drawing.colouring.values is None,
        "legend": {"title": {"text": _text(drawing.colouring.title)}, "itemsizing": "constant", "y": 0.5},
        "annotations": _names(drawing),
    }
    ends, opacity = drawing.lines()
    # One path, with a gap after each edge.
    edges = np.hstack([ends, np.full((len(ends), 1, 2), np.nan)]).reshape(-1, 2)
    traces = [
        _path(drawing.sheet.outline, "#c8c8c8"),
        _path(edges, f"rgba(107,107,107,{opacity:.3f})"),
        *_nodes(drawing),
    ]
    # WebGL is needed for speed, but some browsers lack it.
    kind = "scattergl" if len(drawing.names) > _MOST_SVG_NODES else "scatter"
    traces = [trace | {"type": kind} for trace in traces]
    settings = {
        "scrollZoom": True,
        "displaylogo": False,
        "modeBarButtons": [["zoomIn2d", "zoomOut2d", "resetScale2d", "toImage"]],
    }
    plot = to_html(
        {"data": traces, "layout": layout}, settings, full_html=False, validate=False, div_id="map"
    )
    return _PAGE.format(title=html.escape(drawing.title), plot=plot)


def _text(value: object) -> str:
    """plotly reads a few tags and entities in any text."""
    return html.escape(printable(value), quote=False)


def _coordinates(points: Any) -> dict[str, Any]:
    x, y = points.round(2).T.tolist()
    return {"x": x, "y": y}


def _path(points: Any, colour: str) -> dict[str, Any]:
    line = {"mode": "lines", "line": {"color": colour, "width": 1}, "hoverinfo": "skip", "showlegend": False}
    return _coordinates(points) | line


def _nodes(drawing: Drawing) -> list[dict[str, Any]]:
    colouring, diameters = drawing.colouring, drawing.diameters(_WIDTH).clip(_LEAST_DIAMETER).round(1)
    labels = [
        f"{_text(name)}<br>{drawing.degree_name} {degree:,}"
        for name, degree in zip(drawing.names, drawing.degrees, strict=True)
    ]
    if colouring.title not in ("", drawing.degree_name):
        title = _text(colouring.title)
        values = zip(labels, colouring.texts, strict=True)
        labels = [f"{label}<br>{title}: {_text(text)}" if text else label for label, text in values]

    def trace(name: str, nodes: Any, marker: dict[str, Any]) -> dict[str, Any]:
        hover = {"hovertext": [labels[node] for node in nodes], "hoverinfo": "text", "name": _text(name)}
        marker |= {"size": diameters[nodes].tolist(), "opacity": 0.85, "line": {"width": 0}}
        return _coordinates(drawing.sheet.points[nodes]) | hover | {"mode": "markers", "marker": marker}

    traces = [trace(group.name, group.nodes, {"color": group.colour}) for group in colouring.groups]
    if colouring.values is not None:
        nodes = np.argsort(drawing.degrees, kind="stable")
        nodes = nodes[np.isfinite(colouring.values[nodes])]
        shown, bar = (
            colouring.values[nodes],
            {"title": {"text": _text(colouring.title)}, "len": 0.6, "thickness": 14},
        )
        if colouring.logarithmic:
            shown = np.log10(shown)
            powers = range(int(np.floor(shown.min())), int(shown.max()) + 1)
            bar |= {"tickvals": list(powers), "ticktext": [f"{10.0**power:,.10g}" for power in powers]}
        traces.append(
            trace("", nodes, {"color": shown.tolist(), "colorscale": SCALE.title(), "colorbar": bar})
        )
    return traces


def _names(drawing: Drawing) -> list[dict[str, Any]]:
    style = {"showarrow": False, "yshift": 10, "bgcolor": "rgba(255,255,255,0.6)", "font": {"size": 11}}
    return [
        style
        | {
            "x": drawing.sheet.points[node, 0],
            "y": drawing.sheet.points[node, 1],
            "text": _text(drawing.names[node]),
        }
        for node in drawing.named(1)
    ]
