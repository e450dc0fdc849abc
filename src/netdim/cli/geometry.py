"""netdim geometry"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

import netdim
from netdim.cli.common import PLOT_HELP, Common, GraphInput, PlotTitle


def geometry(
    source: GraphInput,
    common: Common,
    given: Annotated[
        str | None,
        Option(
            metavar="LABELS",
            help="One more rival, such as party: a table of ids and labels, or a node attribute's name.",
        ),
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help=PLOT_HELP)] = None,
    plot_title: PlotTitle = True,
) -> None:
    """Test what explains the edges: position, groups, closure or chance."""
    from netdim.base.figure import PLOT_SUFFIXES

    with common.running():
        source.check_outputs([(plot, PLOT_SUFFIXES)], given)
        graph = source.read(common)
        result = netdim.geometry_tests(graph, given=given, rng=common.seed)
    common.show(result, graph, {**asdict(source), "given": given, "plot": plot})
    if plot:
        result.plot(plot, title=plot_title)
    common.wrote(plot)
