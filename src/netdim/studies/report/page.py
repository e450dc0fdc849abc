"""The page about one network. Each plot is a picture of its own, so that they stack on a phone."""

import jinja2

import netdim
from netdim.base.figure import new_figure
from netdim.base.picture import data_uri
from netdim.base.results import Panel
from netdim.base.wording import printable


def page(**parts: object) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("netdim.studies.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["printable"] = printable
    return templates.get_template("page.html").render(**parts, picture=_picture, version=netdim.__version__)


def _picture(panel: Panel, size: tuple[float, float] = (5.4, 4.1)) -> str:
    figure, (axes,) = new_figure(size=size)
    panel.draw(axes)
    return data_uri(figure)
