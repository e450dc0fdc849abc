"""Local dimension on graphs made of regions, on graphs of one dimension, and its time beside NC-LID's."""

import argparse
import time

import numpy as np
from scipy.spatial import KDTree

import netdim
from benchmarks.harness import print_table, report
from netdim import generate

PROCESSES = "gravity", "neighbours", "latent", "closure", "teams", "citations", "infrastructure", "packing"


def of_one_dimension(process, nodes, dimension, rng):
    """As in `benchmarks.dimension`, without damage."""
    degree = None if process == "infrastructure" else round(rng.uniform(8, 30), 1)
    settings = {"process": process, "max_temperature": 0.5, "damaged": False, "rng": rng}
    return generate.from_recipe(generate.random_recipe(nodes, dimension, degree, **settings), rng=rng).graph


def region_sizes(rng):
    dimensions = 1 + rng.permutation(6)[: rng.integers(2, 5)]
    return dimensions.tolist(), rng.integers(2000, 4000, len(dimensions)).tolist()


def shuffled(sources, targets, truth, rng):
    order = rng.permutation(len(truth))
    return netdim.Graph.from_edges(range(len(truth)), order[sources], order[targets]), truth[order.argsort()]


def bridged(rng):
    return joined(*region_sizes(rng), rng)


def joined(dimensions, sizes, rng):
    """Regions of one process, with up to 3% more edges between random nodes."""
    process = rng.choice(PROCESSES)
    parts = [of_one_dimension(str(process), *size, rng) for size in zip(sizes, dimensions, strict=True)]
    starts = np.cumsum([0, *sizes])
    ends = np.hstack([np.array(part.edges()) + start for part, start in zip(parts, starts, strict=False)])
    bridges = rng.integers(starts[-1], size=(2, round(rng.uniform(0.001, 0.03) * ends.shape[1])))
    return shuffled(*np.hstack([ends, bridges]), np.repeat(dimensions, sizes), rng)


def touching_points(rng):
    """Cubes in a row, face to face, in each of which the tenth nearest point is equally far."""
    (dimensions, sizes), parts, start = region_sizes(rng), [], 0.0
    for dimension, size in zip(dimensions, sizes, strict=True):
        cube = rng.random((size, dimension)) - 0.5
        cube /= np.median(KDTree(cube).query(cube[:200], 11)[0][:, -1])
        cube[:, 0] += start - cube[:, 0].min()
        start = cube[:, 0].max()
        parts.append(np.pad(cube, [(0, 0), (0, 6 - dimension)]))
    return netdim.from_points(np.vstack(parts), int(rng.integers(8, 20))), np.repeat(dimensions, sizes)


def touching(rng):
    """The graph of those points alone."""
    graph, truth = touching_points(rng)
    return shuffled(*graph.edges(), truth, rng)


def single(rng):
    nodes, dimension = round(3000 * 5 ** rng.random()), int(rng.integers(1, 7))
    return of_one_dimension(str(rng.choice(PROCESSES)), nodes, dimension, rng), np.full(nodes, dimension)


def accuracy_rows(families, graphs, seed):
    """But for the first two, figures are of the nodes in components that are large enough to read."""
    yield (
        "Graphs",
        "Within one, of all",
        "Read",
        "Within one",
        "Exact",
        "Holds",
        "Graphs with 90%",
        "Too many regions",
    )
    for family in families:
        rows = []
        for index in range(graphs):
            rng = np.random.default_rng([seed, index])
            graph, truth = family(rng)
            found = netdim.local_dimension(graph, rng=rng)
            near, read = (abs(found.lid - truth) <= 1) & (found.lid > 0), found.region > 0
            holds = (found.interval_low <= truth) & (truth <= found.interval_high)
            surplus = len(found.regions) > len(set(truth))
            shares = [each[read].mean() for each in (near, found.lid == truth, holds)]
            rows.append((near.mean(), read.mean(), *shares, shares[0] >= 0.9, surplus))
        yield family.__name__, *(f"{share:.1%}" for share in np.mean(rows, axis=0))


def seconds(call):
    start = time.process_time()
    call()
    return time.process_time() - start


def speed():
    warm = generate.girg(3000, 2, 10, rng=0).graph
    netdim.local_dimension(warm, rng=0), netdim.nc_lid(warm)
    for nodes in (20_000, 200_000):
        graph = generate.girg(nodes, 3, 10, rng=0).graph
        ours = seconds(lambda graph=graph: netdim.local_dimension(graph, rng=0, threads=1))
        theirs = seconds(lambda graph=graph: netdim.nc_lid(graph, threads=1))
        figure = f"{ours:.1f} s, {ours / theirs:.2f} of NC-LID's"
        targets = ("at most 1", ours <= theirs) if nodes > 100_000 else ()
        report(f"A GIRG of {graph.edge_count:,} edges, one thread", figure, *targets)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", type=int, default=40)
    parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(2**32)))
    given = parser.parse_args()
    print(f"--seed {given.seed}")
    print_table(accuracy_rows([bridged, touching, touching_points, single], given.graphs, given.seed))
    speed()


if __name__ == "__main__":
    main()
