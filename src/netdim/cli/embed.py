"""netdim embed"""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

import netdim
from netdim.cli.common import Common, GraphInput
from netdim.errors import require


@dataclass(frozen=True)
class WalkOptions:
    method: Annotated[Literal["node2vec", "lid-rw", "lid-rwpq"], Option(help="The kind of walk.")] = (
        "node2vec"
    )
    p: Annotated[float, Option("--p", metavar="P", help="Below 1, walks tend to step back.")] = 1.0
    q: Annotated[float, Option("--q", metavar="Q", help="Below 1, walks tend to move away.")] = 1.0
    num_walks: Annotated[int, Option(metavar="B", help="Walks from each node.")] = 10
    walk_length: Annotated[int, Option(metavar="W", help="Nodes in a walk.")] = 80
    alpha: Annotated[float | None, Option(metavar="A", help="NC-LID's, for lid-rw and lid-rwpq.")] = None
    length_rule: Annotated[
        Literal["budget", "authors"] | None, Option(help="Divide W by 1 + NC-LID, or by NC-LID alone.")
    ] = None


@dataclass(frozen=True)
class TrainingOptions:
    dimensions: Annotated[int, Option(metavar="N", help="Numbers in a vector.")] = 64
    window_size: Annotated[int, Option(metavar="N", help="How far along a walk nodes count as near.")] = 5
    negatives: Annotated[int, Option(metavar="N", help="Random nodes for each near pair.")] = 5
    epochs: Annotated[
        int | None,
        Option(metavar="N", help="Passes over the walks.", show_default="5, or fewer on a large graph"),
    ] = None


def embed(
    source: GraphInput,
    walks: WalkOptions,
    training: TrainingOptions,
    common: Common,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="VECTORS", help=".npz, .parquet, .csv, or word2vec text (.emb, .txt)."
        ),
    ] = None,
    walks_output: Annotated[
        Path | None, Option("--walks", metavar="FILE", help="Write the walks, one a line: .txt or .walks.")
    ] = None,
) -> None:
    """Give each node a vector."""
    require(output or walks_output, "give -o VECTORS, or --walks FILE")
    with common.running():
        from netdim.io.output import check_destinations
        from netdim.io.vector_writers import (
            VECTOR_SUFFIXES,
            WALK_SUFFIXES,
            check_vector_destination,
            check_words,
            write_walks,
        )

        check_destinations(
            [(output, VECTOR_SUFFIXES), (walks_output, WALK_SUFFIXES)],
            inputs=[source.graph, source.node_list],
        )
        graph = source.read(common)
        if walks_output:
            check_words(graph.ids, "a file of walks", "Use netdim.random_walks in Python")
        embedding = None
        if output:
            check_vector_destination(output, graph.ids)
            embedding = netdim.embed(graph, **asdict(walks), **asdict(training), rng=common.seed)
            netdim.write_vectors(embedding, output)
        if walks_output:
            write_walks(netdim.random_walks(graph, **asdict(walks), rng=common.seed), walks_output)
    settings = asdict(source) | asdict(walks) | (embedding.settings if embedding else {})
    common.show(embedding, graph, settings | {"output": output, "walks": walks_output})
    common.wrote(output, walks_output)
