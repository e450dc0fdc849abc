"""netdim embed"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import netdim
from netdim.base.errors import require
from netdim.cli.common import VECTORS_HELP, Common, GraphInput, PlotTitle
from netdim.cli.settings import method_options
from netdim.embedding.methods import METHODS, WALK_METHODS


def embed(
    source: GraphInput,
    options: Annotated[Any, method_options(METHODS, None)],
    common: Common,
    dimensions: Annotated[str, Option(metavar="N|auto", help="Numbers in a vector.")] = "auto",
    output: Annotated[Path | None, Option("--output", "-o", metavar="VECTORS", help=VECTORS_HELP)] = None,
    features: Annotated[
        str | None,
        Option(
            metavar="FILE", help="Mix these in: a table of ids and numbers, or a matrix (.npz, .npy, .mtx)."
        ),
    ] = None,
    labels: Annotated[
        str | None,
        Option(
            metavar="FILE", help="Pick the method and the size by accuracy on this table or node attribute."
        ),
    ] = None,
    start: Annotated[
        str | None, Option(metavar="VECTORS", help="Keep these vectors, and place the new nodes among them.")
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the vectors, and the scores that chose the size.")
    ] = None,
    plot_title: PlotTitle = True,
    walks_output: Annotated[
        Path | None, Option("--walks", metavar="FILE", help="Write the walks, one a line: .txt or .walks.")
    ] = None,
) -> None:
    """Give each node a vector."""
    require(output or walks_output, "give -o VECTORS, or --walks FILE")
    require(
        dimensions == "auto" or dimensions.isdecimal(),
        f"--dimensions takes a whole number or auto, not {dimensions!r}",
    )
    require(
        output or not (plot or features or labels or start),
        "--plot, --features, --labels and --start need -o",
    )
    size: Any = dimensions if dimensions == "auto" else int(dimensions)
    with common.running():
        from netdim.base.figure import PLOT_SUFFIXES
        from netdim.embedding.api import recipes_for
        from netdim.embedding.graph_with_lid import GraphWithLid
        from netdim.embedding.recipe import given_settings
        from netdim.io.api import graph_with_nodes
        from netdim.io.nodes.values import node_labels
        from netdim.io.nodes.vector_writers import (
            VECTOR_SUFFIXES,
            WALK_SUFFIXES,
            check_vector_destination,
            check_words,
            write_walks,
        )

        settings = asdict(options)
        method, given = settings.pop("method"), given_settings(settings)
        if walks_output:
            method = method or WALK_METHODS.first_with(given)
            require(method in WALK_METHODS, f"the {method} method has no walks to write")
        recipe, *_ = recipes_for(method, size, features is not None, labels is not None, given)
        outputs = (output, VECTOR_SUFFIXES), (walks_output, WALK_SUFFIXES), (plot, PLOT_SUFFIXES)
        source.check_outputs(outputs, features, labels, start)
        graph, embedding = source.read(common), None
        if walks_output:
            check_words(graph.ids, "a file of walks", "Use netdim.random_walks in Python")
        network = GraphWithLid(graph_with_nodes(graph), recipe.alpha)
        known = None if labels is None else node_labels(labels, graph)
        if output:
            check_vector_destination(output, graph.ids)
            embedding = netdim.embed(
                network, method, size, features=features, labels=known, start=start, **given, rng=common.seed
            )
            netdim.write_vectors(embedding, output)
        if walks_output:
            write_walks(netdim.random_walks(network, method, **given, rng=common.seed), walks_output)
    used = (embedding or recipe).settings | {"dimensions": size}
    inputs = {"features": features, "labels": labels, "start": start}
    files = {"output": output, "walks": walks_output, "plot": plot}
    common.show(embedding, graph, asdict(source) | settings | used | inputs | files)
    if plot and embedding:
        embedding.plot(plot, known, title=plot_title)
    common.wrote(*files.values())
