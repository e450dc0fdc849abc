"""netdim links"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

import netdim
from netdim.cli.common import TABLE_HELP, Common, GraphInput

HoldoutRuleOption = Annotated[
    Literal["uniform", "connected"],
    Option(help="Hold out any edges, or none that splits a component, which gives higher scores."),
]


def links(
    source: GraphInput,
    common: Common,
    node: Annotated[str | None, Option(metavar="ID", help="Only this node's.")] = None,
    count: Annotated[int, Option("--count", "--top", "-k", metavar="N", help="Links to list.")] = 10,
    holdout_rule: HoldoutRuleOption = "uniform",
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=TABLE_HELP)] = None,
) -> None:
    """List the likeliest missing links."""
    with common.running():
        from netdim.io.tables.write import TABLE_SUFFIXES, write_table

        source.check_outputs([(output, TABLE_SUFFIXES)])
        graph = source.read(common)
        result = netdim.missing_links(graph, node, count, holdout_rule=holdout_rule, rng=common.seed)
        if output:
            write_table(result.to_frame(), output)
    common.show(
        result,
        graph,
        asdict(source) | {"node": node, "count": count, "holdout_rule": holdout_rule, "output": output},
    )
    common.wrote(output)
