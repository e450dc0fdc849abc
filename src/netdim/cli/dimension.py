"""netdim dimension"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

import netdim
from netdim.cli.common import PLOT_HELP, TABLE_HELP, Common, GraphInput, PlotTitle
from netdim.cli.settings import method_options
from netdim.dimension.methods import DEFAULT_METHOD, METHODS, VERDICT_METHODS

_Names: Any = Literal[VERDICT_METHODS]
VerdictMethod = Annotated[_Names, Option(help="The estimator of dimension.")]


def dimension(
    source: GraphInput,
    options: Annotated[Any, method_options(METHODS, DEFAULT_METHOD)],
    common: Common,
    by: Annotated[
        str | None,
        Option(
            metavar="LABELS",
            help="A row for each group: a table of ids and labels, or a node attribute's name.",
        ),
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=TABLE_HELP)] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help=PLOT_HELP)] = None,
    plot_title: PlotTitle = True,
) -> None:
    """Estimate how many dimensions a graph's hidden geometry has."""
    from netdim.base.figure import PLOT_SUFFIXES
    from netdim.base.output import check_destinations

    with common.running():
        from netdim.dimension.api import group_dimensions
        from netdim.io.tables.write import TABLE_SUFFIXES, write_table

        outputs = (output, TABLE_SUFFIXES), (plot, PLOT_SUFFIXES)
        check_destinations(outputs, inputs=[source.graph, source.node_list, by])
        graph = source.read(common)
        settings = {"rng": common.seed, **asdict(options)}
        result = (
            netdim.estimate_dimension(graph, **settings)
            if by is None
            else group_dimensions(graph, by, **settings)
        )
        if output:
            write_table(result.to_frame(), output)
    common.show(
        result, graph, {**asdict(source), **asdict(options), "by": by, "output": output, "plot": plot}
    )
    if plot:
        result.plot(plot, title=plot_title)
    common.wrote(output, plot)
