"""netdim report"""

import shlex
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import netdim
from netdim.cli.common import Common, GraphInput
from netdim.cli.dimension import VerdictMethod
from netdim.dimension.methods import DEFAULT_METHOD

_LABELS_HELP = (
    "A table of ids and labels, or a node attribute's name. They colour the map, and score --embedding."
)


def report(
    source: GraphInput,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The page: .html.")],
    common: Common,
    method: VerdictMethod = DEFAULT_METHOD,
    embedding: Annotated[
        str | None, Option(metavar="VECTORS", help="Add the scores of these vectors.")
    ] = None,
    labels: Annotated[str | None, Option(metavar="FILE", help=_LABELS_HELP)] = None,
    map: Annotated[bool, Option(help="Include the map. On a large graph, it and --lid take longest.")] = True,
    lid: Annotated[bool, Option(help="Include local dimension and NC-LID.")] = True,
    alpha: Annotated[float, Option(metavar="A", help="NC-LID's.")] = 1.0,
    title: Annotated[
        str | None, Option(metavar="TEXT", help="The network's name.", show_default="the file's")
    ] = None,
) -> None:
    """Explain one network on one self-contained page."""
    options: dict[str, Any] = {
        "method": method,
        "embedding": embedding,
        "labels": labels,
        "map": map,
        "lid": lid,
        "alpha": alpha,
    }
    with common.running():
        from netdim.studies.report.api import short_name
        from netdim.studies.report.result import PAGE_SUFFIXES

        source.check_outputs([(output, PAGE_SUFFIXES)], embedding, labels)
        graph = source.read(common)
        name = title or ("Standard input" if source.graph == "-" else short_name(source.graph))
        result = netdim.report(graph, **options, title=name, rng=common.seed)
        settings = asdict(source) | options | {"title": title}
        replace(result, call=_command(settings | {"seed": common.seed})).save(output)
    common.show(result, graph, settings | {"output": output})
    common.wrote(output)


def _command(settings: dict[str, Any]) -> str:
    from netdim.io.sources.urls import shareable

    words = ["netdim", "report", shareable(settings.pop("graph")), "-o", "report.html"]
    for name, value in settings.items():
        option = name.replace("_", "-")
        if isinstance(value, bool):
            words += [f"--{option}"] if value else [] if name == "largest_component" else [f"--no-{option}"]
        elif value is not None:
            words += [f"--{option}", shareable(str(value))]
    return shlex.join(words)
