"""netdim evaluate"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import netdim
from netdim.cli.common import LABELS_HELP, NODE_OUTPUT_HELP, PLOT_HELP, Common, GraphInput, PlotTitle


def evaluate(
    source: GraphInput,
    vectors: Annotated[
        str, Argument(metavar="VECTORS", help=".npz, Parquet, CSV or word2vec text, from any tool.")
    ],
    common: Common,
    metric: Annotated[
        Literal["euclidean", "cosine", "radii"] | None,
        Option(help="The distance between vectors.", show_default="radii if they have any, else euclidean"),
    ] = None,
    labels: Annotated[str | None, Option(metavar="FILE", help=LABELS_HELP)] = None,
    sample: Annotated[
        int | None,
        Option(metavar="N", help="Score N random nodes.", show_default="all of up to 50,000, else 20,000"),
    ] = None,
    exact: Annotated[
        bool, Option("--exact", help="Score all nodes of a large graph too, as -o does.")
    ] = False,
    lid: Annotated[bool, Option(help="Relate each node's F1 to its NC-LID.")] = True,
    alpha: Annotated[float, Option(metavar="A", help="NC-LID's.")] = 1.0,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=NODE_OUTPUT_HELP)] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help=PLOT_HELP)] = None,
    plot_title: PlotTitle = True,
) -> None:
    """Score vectors by how well they give back the graph."""
    settings: dict[str, Any] = {
        "metric": metric,
        "labels": labels,
        "sample": sample,
        "exact": exact or (output is not None and sample is None),
        "lid": lid,
        "alpha": alpha,
    }
    with common.running():
        from netdim.base.figure import PLOT_SUFFIXES
        from netdim.io.nodes.exports import NODE_SUFFIXES, write_node_values

        source.check_outputs([(output, NODE_SUFFIXES), (plot, PLOT_SUFFIXES)], vectors, labels)
        graph = source.read(common)
        result = netdim.evaluate(graph, vectors, **settings, rng=common.seed)
        settings["metric"] = result.metric
        if output:
            write_node_values(graph, result.to_frame(), output)
    common.show(
        result, graph, {**asdict(source), "vectors": vectors, **settings, "output": output, "plot": plot}
    )
    if plot:
        result.plot(plot, title=plot_title)
    common.wrote(output, plot)
