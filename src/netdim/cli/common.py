"""The options and the output that commands share."""

import json
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import netdim
from netdim.base.output import check_destinations, print_note
from netdim.cli.flags import with_flags
from netdim.io.sources.urls import shareable

if TYPE_CHECKING:
    from netdim.base.results import Result

JSON_FORMAT = 1
NODE_OUTPUT_HELP = "Every node's values: .csv, .tsv, .parquet or .graphml."
TABLE_HELP = "A table: .csv, .tsv or .parquet."
SCHEDULER_HELP = "Run on this Dask cluster, such as tcp://head:8786."
LABELS_HELP = "A table of ids and labels, or a node attribute's name, to score classification."
VECTORS_HELP = ".npz, .parquet, .csv, or word2vec text (.emb, .txt)."
PLOT_HELP = "Draw the result: .png, .svg or .pdf."
GRAPH_OUTPUT_HELP = ".edges, .txt, .mtx, .graphml or .npz; add .gz to compress."
PlotTitle = Annotated[bool, Option(help="Write the result's sentence above the plot.")]
_FORMATS = (
    "edgelist, matrix, mtx, adjlist, sif, metis, dimacs, pajek, gml, graphml, gexf, json, parquet, xlsx, npz, "
    "npy or mat."
)


def _reading(*names: str, help: str, metavar: str | None = None) -> Any:
    return Option(*names, help=help, metavar=metavar, rich_help_panel="Reading", show_default=False)


def _shareable(value: Any) -> Any:
    """Settings without the passwords and queries of their URLs."""
    if isinstance(value, dict):
        return {name: _shareable(part) for name, part in value.items()}
    if isinstance(value, list):
        return list(map(_shareable, value))
    return shareable(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class Common:
    json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False
    seed: Annotated[int, Option(min=0, metavar="N", help="Seed for all randomness.")] = 0
    threads: Annotated[
        int | None, Option(min=1, metavar="N", help="Threads to use.", show_default="all cores")
    ] = None
    quiet: Annotated[bool, Option("--quiet", help="No progress and no notes.")] = False

    @contextmanager
    def running(self) -> Iterator[None]:
        from netdim.kernels.parallel import execution
        from netdim.kernels.progress import Terminal

        if self.threads:
            os.environ["POLARS_MAX_THREADS"] = str(self.threads)  # polars reads this when it is imported.
        with execution(self.threads, None if self.quiet else Terminal(with_flags)):
            yield

    def note(self, text: str) -> None:
        if not self.quiet:
            print_note(with_flags(text))

    def wrote(self, *paths: object) -> None:
        if any(paths):
            self.note(f"Wrote {' and '.join(str(path) for path in paths if path)}.")

    def show(self, result: "Result | None", graph: "netdim.Graph | None", settings: dict[str, Any]) -> None:
        from netdim.base.results import plain

        if not self.json:
            if result:
                print(with_flags(str(result)))
            return
        document = {
            "format": JSON_FORMAT,
            "version": netdim.__version__,
            "settings": {**_shareable(settings), "seed": self.seed, "threads": self.threads},
        }
        if graph is not None:
            size = {
                "nodes": graph.node_count,
                "edges": graph.edge_count,
                "weighted": graph.weights is not None,
            }
            document["graph"] = size | graph.cleaning.to_dict()
        print(json.dumps(plain(document) | (result.to_dict() if result else {}), indent=2, allow_nan=False))


@dataclass(frozen=True)
class Reading:
    format: Annotated[str | None, _reading("--format", metavar="NAME", help=_FORMATS)] = None
    member: Annotated[
        str | None,
        _reading(
            "--member", metavar="NAME", help="The file in an archive, the sheet, or the MATLAB variable."
        ),
    ] = None
    encoding: Annotated[str | None, _reading("--encoding", metavar="NAME", help="The text encoding.")] = None
    separator: Annotated[
        str | None, _reading("--separator", metavar="NAME", help="comma, semicolon, tab, bar or space.")
    ] = None
    header: Annotated[
        bool | None, _reading("--header/--no-header", help="Whether the first row names the columns.")
    ] = None
    comments: Annotated[
        bool | None, _reading("--comments/--no-comments", help="Whether # and % start comment lines.")
    ] = None
    source_column: Annotated[
        str | None, _reading("--source-column", metavar="COLUMN", help="A name, or a number from 1.")
    ] = None
    target_column: Annotated[
        str | None, _reading("--target-column", metavar="COLUMN", help="A name, or a number from 1.")
    ] = None
    weight_column: Annotated[
        str | None,
        _reading(
            "--weight-column", metavar="COLUMN", help="Read edge weights from it; none leaves them out."
        ),
    ] = None
    edge_weights: Annotated[
        str | None,
        _reading("--edge-weights", metavar="KIND", help="strengths, or distances d that become weights 1/d."),
    ] = None
    merge: Annotated[
        str | None,
        _reading(
            "--merge", metavar="HOW", help="The weight of a pair with several rows: sum, max, mean or count."
        ),
    ] = None
    positive: Annotated[bool | None, _reading("--positive", help="Drop the edges of weight 0 or less.")] = (
        None
    )
    bipartite: Annotated[
        bool | None, _reading("--bipartite/--no-bipartite", help="Whether there are two sets of nodes.")
    ] = None
    points: Annotated[
        bool | None, _reading("--points", help="The rows are points: join each to its nearest.")
    ] = None
    neighbours: Annotated[
        int | None, _reading("--neighbours", metavar="K", help="With --points, how many; 15 by default.")
    ] = None
    largest_component: Annotated[
        bool, _reading("--largest-component", help="Keep only the largest connected component.")
    ] = False


@dataclass(frozen=True, kw_only=True)
class GraphInput(Reading):
    graph: Annotated[
        str, Argument(metavar="GRAPH", help="A path, a URL, - for standard input, or example:NAME.")
    ]
    node_list: Annotated[
        str | None, _reading("--node-list", metavar="FILE", help="Add these nodes and their attributes.")
    ] = None

    def check_outputs(self, outputs: Iterable[tuple[Any, Collection[str]]], *inputs: str | None) -> None:
        """Each output comes with its suffixes. None may be one of the graph's files, or another of the `inputs`."""
        check_destinations(outputs, [self.graph, self.node_list, *inputs])

    def read(self, common: Common | None = None) -> "netdim.Graph":
        """The graph. With `common`, one line on standard error says what was read."""
        from netdim.base.wording import counted

        options = asdict(self)
        graph = netdim.read_graph(options.pop("graph"), **options)
        if common:
            size = f"{counted(graph.node_count, 'node')} and {counted(graph.edge_count, 'edge')}"
            common.note(f"Read {size}; {graph.cleaning}.")
        return graph
