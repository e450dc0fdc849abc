"""netdim lid"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

import netdim
from netdim.base.errors import require
from netdim.cli.common import NODE_OUTPUT_HELP, PLOT_HELP, Common, GraphInput
from netdim.cli.flags import flag

_SETTINGS: dict[str, dict[str, Any]] = {
    "nc": {"alpha": 1.0, "distance": "hops"},
    "distance": {"k": 200},
    "embedding": {"estimator": "mle", "k": 20, "exact": False},
    "dimension": {},
}


def lid(
    source: GraphInput,
    common: Common,
    method: Annotated[
        Literal["nc", "distance", "dimension"] | None,
        Option(
            help="By natural communities, by distances, or the dimension of the region around each node.",
            show_default="nc, or distance with --points",
        ),
    ] = None,
    alpha: Annotated[
        float | None, Option(metavar="A", help="Larger gives smaller communities.", show_default="1")
    ] = None,
    distance: Annotated[
        Literal["hops", "weighted"] | None, Option(help="For NC-LID.", show_default="hops")
    ] = None,
    embedding: Annotated[
        str | None, Option(metavar="VECTORS", help="Measure LID among these vectors.")
    ] = None,
    estimator: Annotated[
        Literal["mle", "tle"] | None, Option(help="With --embedding or --points.", show_default="mle")
    ] = None,
    k: Annotated[
        int | None, Option("-k", metavar="K", help="Neighbours.", show_default="20 vectors, or 200 nodes")
    ] = None,
    exact: Annotated[
        bool | None, Option("--exact", help="Compare all pairs of vectors, however many there are.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help=NODE_OUTPUT_HELP),
    ] = None,
    communities: Annotated[
        Path | None, Option(metavar="FILE", help="Write node,member rows: .csv, .tsv or .txt.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help=PLOT_HELP)] = None,
) -> None:
    """Find where a graph is locally complex: each node's local intrinsic dimensionality."""
    require(not (embedding and method), "give --method or --embedding, not both")
    asks_nc = alpha is not None or distance or communities
    method = method or ("distance" if source.points and not asks_nc else "nc")
    kind = "embedding" if embedding or (source.points and method == "distance") else method
    asked = {"alpha": alpha, "distance": distance, "estimator": estimator, "k": k, "exact": exact}
    given = {name: value for name, value in asked.items() if value is not None}
    called = "--embedding" if embedding else f"--method {method}"
    for name in given:
        require(name in _SETTINGS[kind], f"{flag(name)} does not apply to {called}")
    require(kind == "nc" or not communities, f"--communities does not apply to {called}")
    settings: dict[str, Any] = _SETTINGS[kind] | given
    with common.running():
        from netdim.base.figure import PLOT_SUFFIXES
        from netdim.io.nodes.exports import NODE_SUFFIXES, write_node_values
        from netdim.io.tables.write import STREAM_SUFFIXES
        from netdim.lid.api import write_communities
        from netdim.lid.result import LidResult

        outputs = (
            (output, NODE_SUFFIXES),
            (communities, STREAM_SUFFIXES),
            (plot, PLOT_SUFFIXES),
        )
        source.check_outputs(outputs, embedding)
        graph = source.read(common)
        if kind == "dimension":
            result: LidResult = netdim.local_dimension(graph, rng=common.seed)
        else:
            result = getattr(netdim, f"{kind}_lid")(graph, *filter(None, [embedding]), **settings)
        if output:
            write_node_values(graph, result.to_frame(), output)
        if communities:
            write_communities(graph, settings["alpha"], communities)
        files = {"embedding": embedding, "output": output, "communities": communities, "plot": plot}
        common.show(result, graph, {**asdict(source), "method": kind, **settings, **files})
        if plot:
            result.plot(plot)
    common.wrote(output, communities, plot)
