"""netdim compare"""

from dataclasses import asdict, make_dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

import netdim
from netdim.cli.common import (
    LABELS_HELP,
    PLOT_HELP,
    SCHEDULER_HELP,
    VECTORS_HELP,
    Common,
    GraphInput,
    PlotTitle,
)
from netdim.cli.flags import flag
from netdim.cli.links import HoldoutRuleOption
from netdim.cli.lists import parsed
from netdim.embedding.methods import METHODS

# What each axis of the grid holds: a default, whose type its values have, and its help. All runs share one alpha.
_AXES = {
    "methods": ("all", "NAME", f"{', '.join(METHODS)}."),
    "dimensions": (32, "N", "Numbers in a vector."),
    **{
        name: (field.default, field.metadata["symbol"] or "NAME", field.metadata["description"])
        for name, field in METHODS.fields.items()
        if name != "alpha"
    },
}


def _several(name: str, default: object, symbol: str, help: str) -> Any:
    option = Option(
        flag(name), metavar=f"{symbol}...", help=help, show_default=str(default), rich_help_panel="The grid"
    )
    return Annotated[list[str] | None, option]


Grid = make_dataclass(
    "Grid", [(name, _several(name, *axis), None) for name, axis in _AXES.items()], frozen=True
)


def compare(
    source: GraphInput,
    grid: Annotated[Any, Grid],
    common: Common,
    alpha: Annotated[float | None, Option(metavar="A", help="NC-LID's.", show_default="1")] = None,
    repeats: Annotated[int, Option(metavar="N", help="Seeds for each setting, counting from --seed.")] = 5,
    holdout: Annotated[
        float | None,
        Option(metavar="SHARE", help="Keep this share of edges from training, and predict them."),
    ] = None,
    holdout_rule: HoldoutRuleOption = "uniform",
    labels: Annotated[str | None, Option(metavar="FILE", help=LABELS_HELP)] = None,
    by: Annotated[
        Literal["f1", "auc", "hard_auc", "precision", "accuracy"] | None,
        Option(help="The score that ranks.", show_default="auc with --holdout, else f1"),
    ] = None,
    runs: Annotated[
        Path | None,
        Option(metavar="FILE", help="Keep each run in this .csv or .parquet, and resume from it."),
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help=SCHEDULER_HELP)] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="VECTORS", help=f"Save the best: {VECTORS_HELP}")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help=PLOT_HELP)] = None,
    plot_title: PlotTitle = True,
    node_plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw each node's F1 under the best against its NC-LID.")
    ] = None,
) -> None:
    """Compare methods and settings over paired seeds. A list is 1,2,4 or 1 2 4."""
    axes = {name: parsed(name, texts, type(_AXES[name][0])) for name, texts in asdict(grid).items() if texts}
    settings: dict[str, Any] = axes | {
        "alpha": alpha,
        "repeats": repeats,
        "holdout": holdout,
        "holdout_rule": holdout_rule,
        "labels": labels,
        "by": by,
        "scheduler": scheduler,
    }
    with common.running():
        from netdim.base.figure import PLOT_SUFFIXES
        from netdim.io.nodes.vector_writers import VECTOR_SUFFIXES, check_vector_destination
        from netdim.io.tables.write import TABLE_SUFFIXES

        source.check_outputs(
            [
                (runs, TABLE_SUFFIXES),
                (output, VECTOR_SUFFIXES),
                (plot, PLOT_SUFFIXES),
                (node_plot, PLOT_SUFFIXES),
            ],
            labels,
        )
        graph = source.read(common)
        if output:
            check_vector_destination(output, graph.ids)
        result = netdim.compare(graph, **settings, runs=runs, rng=common.seed)
        files = {"runs": runs, "output": output, "plot": plot, "node_plot": node_plot}
        used = [
            entry.settings | {"methods": entry.settings["method"]}
            for entry in result.entries
            if not entry.baseline
        ]
        lists = {name: sorted({one[name] for one in used if name in one}) or None for name in asdict(grid)}
        common.show(result, graph, asdict(source) | settings | lists | {"by": result.by} | files)
        if plot:
            result.plot(plot, title=plot_title)
        if output or node_plot:
            best = result.embed_best()
            if output:
                netdim.write_vectors(best, output)
            if node_plot:
                netdim.evaluate(graph, best, lid=result.network.lid).plot(node_plot, title=plot_title)
    common.wrote(*files.values())
