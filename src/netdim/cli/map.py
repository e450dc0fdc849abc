"""netdim map"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

import netdim
from netdim.base.errors import require
from netdim.cli.common import Common, GraphInput, PlotTitle

_OUTPUT_HELP = "Positions and radii: .npz, .parquet, .csv, word2vec text (.emb, .txt), or .graphml for Gephi."
_PLOT_HELP = "Draw the map: .png, .svg, .pdf, or .html for a page with zoom and names."
_COLOR_HELP = "degree, lid, dimension, a node attribute's name, or a table of ids and values."
_SURPRISES = 1000
_SURPRISES_HELP = f"The {_SURPRISES:,} edges that the map explains least: .csv, .tsv or .parquet."


def map(
    source: GraphInput,
    common: Common,
    dimension: Annotated[
        int | None, Option(metavar="D", help="From 1 to 32.", show_default="the estimated one, or 2")
    ] = None,
    space: Annotated[
        Literal["auto", "flat", "sphere"], Option(help="auto takes the one that suits.")
    ] = "auto",
    output: Annotated[Path | None, Option("--output", "-o", metavar="MAP", help=_OUTPUT_HELP)] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help=_PLOT_HELP)] = None,
    plot_title: PlotTitle = True,
    color: Annotated[str | None, Option(metavar="WHAT", help=_COLOR_HELP)] = None,
    surprises: Annotated[Path | None, Option(metavar="FILE", help=_SURPRISES_HELP)] = None,
) -> None:
    """Place each node in the network's own dimensions, and draw it."""
    is_drawn = plot or (output and output.suffix.lower() == ".graphml")
    require(is_drawn or not color, "--color needs --plot FILE, or -o FILE.graphml")
    with common.running():
        from netdim.io.nodes.map_writers import MAP_SUFFIXES, check_map_destination
        from netdim.io.tables.write import TABLE_SUFFIXES, write_table
        from netdim.maps.result import PICTURE_SUFFIXES

        outputs = (output, MAP_SUFFIXES), (plot, PICTURE_SUFFIXES), (surprises, TABLE_SUFFIXES)
        source.check_outputs(outputs, color)
        graph = source.read(common)
        if output:
            check_map_destination(output, graph.ids)
        found = netdim.network_map(graph, dimension, space=space, color=color, rng=common.seed)
        if output:
            netdim.write_map(found, output)
        if surprises:
            write_table(found.surprises(_SURPRISES), surprises)
        settings = {
            "dimension": dimension,
            "space": space,
            "color": color,
            "output": output,
            "plot": plot,
            "surprises": surprises,
        }
        common.show(found, graph, asdict(source) | settings)
        if plot and plot.suffix.lower() == ".html":
            found.save_page(plot)
        elif plot:
            found.plot(plot, title=plot_title)
    common.wrote(output, surprises, plot)
