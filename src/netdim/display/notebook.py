"""Results as HTML, for a notebook."""

import html

from netdim.display.picture import data_uri
from netdim.display.plots import plot_result
from netdim.results import Plottable, Result


def result_html(result: Result) -> str:
    """Its text, and its plot if it has one. MathJax leaves <pre> alone, so an id with dollars stays text."""
    text = f'<pre style="white-space: pre-wrap">{html.escape(str(result))}</pre>'
    drawn = getattr(result, "size_curve", result)
    if not isinstance(drawn, Plottable):
        return text
    figure = plot_result(drawn, None)
    width = round(80 * figure.get_figwidth())
    return f'{text}<img src="{data_uri(figure)}" alt="The plot of this result" width="{width}" style="max-width: 100%">'
