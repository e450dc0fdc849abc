"""netdim geometry"""

from dataclasses import asdict

import netdim
from netdim.cli.common import Common, GraphInput


def geometry(source: GraphInput, common: Common) -> None:
    """Test whether there is a geometry at all, by weighted and by signed triangles."""
    with common.running():
        graph = source.read(common)
        result = netdim.geometry_tests(graph, rng=common.seed)
    common.show(result, graph, asdict(source))
