"""netdim survey"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import netdim
from netdim.cli.common import PLOT_HELP, SCHEDULER_HELP, TABLE_HELP, Common, PlotTitle, Reading
from netdim.cli.dimension import VerdictMethod
from netdim.dimension.methods import DEFAULT_METHOD


def survey(
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Files, folders, globs, URLs, or lists of URLs.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help=f"{TABLE_HELP} A later run resumes from it.")
    ],
    reading: Reading,
    common: Common,
    method: VerdictMethod = DEFAULT_METHOD,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help=SCHEDULER_HELP)] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help=PLOT_HELP)] = None,
    plot_title: PlotTitle = True,
) -> None:
    """Estimate the dimension of many networks, here or on a cluster. Exits with 1 if any fails."""
    with common.running():
        from netdim.base.figure import PLOT_SUFFIXES
        from netdim.base.output import check_destinations
        from netdim.io.tables.write import TABLE_SUFFIXES

        check_destinations([(output, TABLE_SUFFIXES), (plot, PLOT_SUFFIXES)], inputs=[])
        result = netdim.survey(
            paths, output, method=method, scheduler=scheduler, **asdict(reading), rng=common.seed
        )
    common.show(
        result,
        None,
        {
            "paths": paths,
            "method": method,
            **asdict(reading),
            "scheduler": scheduler,
            "output": output,
            "plot": plot,
        },
    )
    if plot:
        result.plot(plot, title=plot_title)
    common.wrote(output, plot)
    if result.errors:
        raise Exit(1)
