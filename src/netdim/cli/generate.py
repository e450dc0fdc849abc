"""netdim generate"""

from dataclasses import asdict, make_dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from typer import Argument, Option

import netdim
from netdim.base.errors import SettingError, require
from netdim.cli.common import GRAPH_OUTPUT_HELP, Common
from netdim.cli.flags import flag
from netdim.generate.processes.recipe import ALL_KINDS, Damage, Shape
from netdim.generate.processes.settings import SETTINGS, owners_of

_IDEAL_MODELS = {
    "girg": ("beta", "dimension", "temperature", "norm"),
    "chung-lu": ("beta",),
    "sphere": ("beta", "dimension", "temperature"),
}
_Process: Any = Literal[(*_IDEAL_MODELS, *ALL_KINDS, "random")]


def _process_options() -> Any:
    """A dataclass of every process's own settings."""
    options = []
    for name, field in SETTINGS.items():
        owners = owners_of(name)
        option = Option(
            flag(name),
            help=" ".join(
                [field.metadata["description"], *([f"For {', '.join(owners)}."] if owners else [])]
            ),
            show_default=field.default not in (None, False) and str(field.default).removesuffix(".0"),
            rich_help_panel="Damage" if hasattr(Damage, name) else "Settings of the processes",
        )
        kind: Any = field.type
        options.append((name, Annotated[kind | None, option], None))
    return make_dataclass("ProcessOptions", options, frozen=True)


def _number(help: str, metavar: str, default: str) -> Any:
    return Option(help=help, metavar=metavar, show_default=default)


def generate(
    process: Annotated[
        _Process, Argument(metavar="PROCESS", help="An ideal model, a process, or a random recipe.")
    ],
    output: Annotated[
        Path,
        Option(
            "--output",
            "-o",
            metavar="GRAPH",
            help=GRAPH_OUTPUT_HELP,
        ),
    ],
    common: Common,
    options: Annotated[Any, _process_options()],
    nodes: Annotated[int | None, Option(metavar="N", help="The number of nodes.")] = None,
    dimension: Annotated[int | None, _number("Of the space; 0 for no geometry.", "D", "2")] = None,
    avg_degree: Annotated[
        float | None,
        _number("The mean degree.", "K", "10, or the mean of --weights; flows: 100; correlations: all"),
    ] = None,
    beta: Annotated[
        float | None, _number("The tail exponent; inf for equal weights.", "B", "inf; girg, chung-lu: 2.5")
    ] = None,
    temperature: Annotated[
        float | None, _number("Noise, from 0 to below 1; for latent, to 5.", "T", "0; latent: 0.3")
    ] = None,
    norm: Annotated[
        float | None, _number("The p of the L_p norm, from 1 to inf.", "P", "2; girg: inf")
    ] = None,
    space: Annotated[Shape | None, _number(f"One of {', '.join(get_args(Shape))}.", "SHAPE", "torus")] = None,
    mix: Annotated[
        list[str] | None,
        Option(metavar="RULE=SHARE", help="Another rule that makes this share of the edges."),
    ] = None,
    weights: Annotated[Path | None, Option(metavar="FILE", help="A table of node ids and weights.")] = None,
    node_output: Annotated[
        Path | None, Option(metavar="FILE", help="Also write weights and positions: .csv, .tsv or .parquet.")
    ] = None,
) -> None:
    """Draw a random graph of known dimension."""
    shared = {"dimension": dimension, "beta": beta, "temperature": temperature, "norm": norm, "space": space}
    given = shared | asdict(options) | {"mix": dict(map(_share, mix)) if mix else None}
    settings: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    allowed = ("dimension",) if process == "random" else _IDEAL_MODELS.get(process, given)
    for name in settings:
        require(name in allowed, f"{flag(name)} does not apply to {process} graphs")
    require(process != "random" or not weights, "--weights does not apply to random graphs")
    require(nodes is not None or weights or process == "random", "give --nodes or --weights")
    with common.running():
        from netdim.base.output import check_destination
        from netdim.io.graphs.write import GRAPH_SUFFIXES, write
        from netdim.io.nodes.values import read_weighted_nodes
        from netdim.io.tables.write import TABLE_SUFFIXES, write_table

        check_destination(output, GRAPH_SUFFIXES, inputs=[weights], packed=True)
        if node_output:
            check_destination(node_output, TABLE_SUFFIXES, inputs=[weights, output])
        ids, values = read_weighted_nodes(weights) if weights else (None, None)
        if process == "random":
            recipe = netdim.generate.random_recipe(nodes, avg_degree=avg_degree, rng=common.seed, **settings)
            drawn = netdim.generate.from_recipe(recipe, rng=common.seed)
        else:
            sampler = getattr(netdim.generate, process.replace("-", "_"))
            drawn = sampler(nodes, avg_degree=avg_degree, weights=values, rng=common.seed, **settings)
        if ids is not None:
            drawn = replace(drawn, graph=replace(drawn.graph, ids=ids))
        degree = f", mean degree {drawn.model.avg_degree:g}" if drawn.model.avg_degree else ""
        write(drawn.graph, output, comment=f"{drawn.model}{degree}, seed {common.seed}")
        if node_output:
            write_table(drawn.to_frame(), node_output)
    files = {"weights": weights, "output": output, "node_output": node_output}
    common.show(drawn, drawn.graph, drawn.to_dict()["model"] | files)
    common.wrote(output, node_output)


def _share(text: str) -> tuple[str, float]:
    name, _, share = text.partition("=")
    try:
        return name.strip(), float(share)
    except ValueError:
        raise SettingError(
            f"--mix takes a rule and its share of the edges, such as closure=0.3, not {text!r}"
        ) from None
