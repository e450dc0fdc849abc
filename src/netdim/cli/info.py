"""netdim info"""

from dataclasses import asdict

import netdim
from netdim.cli.common import Common, GraphInput


def info(source: GraphInput, common: Common) -> None:
    """Show a graph's size, degrees and clustering, and what reading dropped or merged."""
    with common.running():
        graph = source.read()
        common.show(netdim.info(graph), graph, asdict(source))
