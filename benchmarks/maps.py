"""How near maps come to true positions, beside two usual layouts, and what a map costs."""

import argparse
import time
from dataclasses import replace
from unittest import mock

import numpy as np
from scipy import sparse, spatial, stats
from scipy.sparse import csgraph, linalg

import netdim
from benchmarks.harness import best_times, data_folder, print_table, published_graph
from netdim.base.figure import new_figure, save
from netdim.maps.routing import routing_success
from netdim.measures.heaviest import heaviest_partners, joined_to
from netdim.measures.ties import largest_component
from netdim.placement.model import Placement

KNOWN = {
    "airports": 2,
    "cortex-998": 3,
    "galaxies-knn": 3,
    "grid-germany": 2,
    "protein-3wip": 3,
    "zipcodes-knn": 2,
}
OBSERVED = {
    "air-us": 2,
    "bikes-montreal": 2,
    "brain-fmri": 3,
    "brain-human": 3,
    "commute-kansas": 2,
    "football-nations": 2,
    "migration-us": 2,
    "rain-colorado": 2,
    "trade-world": 2,
}
FLAT = {
    "Boxes": ("gravity", "box"),
    "Clumps, by gravity": ("gravity", "clumps"),
    "Clumps, by neighbours": ("neighbours", "clumps"),
    "Infrastructure in boxes": ("infrastructure", "box"),
    "Infrastructure in clumps": ("infrastructure", "clumps"),
}


def scores(positions, truth):
    """Spearman's correlation of distances, and the share of each node's ten nearest that are found."""
    rng = np.random.default_rng(0)
    first, second = rng.integers(len(truth), size=(2, 50_000))
    lengths = (np.linalg.norm(each[first] - each[second], axis=1) for each in (positions, truth))
    asked = rng.choice(len(truth), min(len(truth), 3000), replace=False)
    mine, true = (spatial.KDTree(each).query(each[asked], 11)[1][:, 1:] for each in (positions, truth))
    return np.array([stats.spearmanr(*lengths)[0], (mine[:, :, None] == true[:, None]).sum() / true.size])


def hop_scaling(graph, dimension, rng):
    """Classical scaling of 200 landmarks, and the other nodes by their hop counts to those."""
    landmarks = rng.choice(graph.node_count, 200, replace=False)
    squares = csgraph.shortest_path(graph.to_scipy(), unweighted=True, indices=landmarks) ** 2
    among = squares[:, landmarks]
    values, vectors = np.linalg.eigh((among.mean(0) + among.mean(1)[:, None] - among - among.mean()) / 2)
    return (among.mean(1) - squares.T) @ (vectors[:, -dimension:] / np.sqrt(values[-dimension:]))


def spectral_layout(graph, dimension, rng):
    scale = sparse.diags_array(graph.degrees**-0.5)
    walk, start = scale @ graph.to_scipy() @ scale, rng.random(graph.node_count)
    return scale @ linalg.eigsh(walk, dimension + 1, which="LA", tol=1e-7, ncv=60, v0=start)[1][:, :-1]


def beside_layouts(graph, truth, dimension, rng):
    found = netdim.network_map(graph, dimension, rng=rng)
    layouts = found.positions, hop_scaling(graph, dimension, rng), spectral_layout(graph, dimension, rng)
    return found, np.array([scores(layout, truth) for layout in layouts])


def connected(drawn):
    graph = largest_component(drawn.graph)
    return graph, drawn.positions[graph.ids]


def located(folder, name):
    """The largest component, those of its nodes whose true positions are known, and those positions.

    Longitudes and latitudes become unit vectors, whose distances rank as great circles do.
    """
    graph = largest_component(netdim.read_graph(data_folder() / folder / f"{name}.edges.gz"))
    table = np.loadtxt(data_folder() / folder / f"{name}.positions.gz", str, comments=None)
    rows = graph.match(table[:, 0].tolist())
    truth = table[rows >= 0, 1:].astype(float)[np.argsort(rows[rows >= 0])]
    if (KNOWN | OBSERVED)[name] == 2:
        east, north = np.radians(truth.T[:2])
        truth = np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])
    return graph, np.sort(rows[rows >= 0]), truth


def known(name):
    return located("known", name)[::2]


def observed(name):
    return located("observed", name)


def tsne_of_heaviest(graph, dimension, rng):
    """scikit-learn's t-SNE from the spectral layout, with each node's ten heaviest ties as equally near neighbours."""
    from sklearn.manifold import TSNE, _t_sne

    partners = heaviest_partners(graph.adjacency, graph.weights, np.ones(graph.node_count), 10, 0)
    cut = netdim.Graph(graph.ids, joined_to(partners))
    rows = sparse.diags_array(1 / cut.degrees) @ cut.to_scipy()
    start = spectral_layout(cut, dimension, rng)
    start = 1e-4 * (start / start.std() + 0.01 * rng.standard_normal(start.shape))
    chances = sparse.csr_matrix((rows + rows.T) / (2 * graph.node_count))
    # It has no public way to take affinities.
    with mock.patch.object(_t_sne, "_joint_probabilities_nn", return_value=chances):
        return TSNE(dimension, perplexity=1, init=start).fit_transform(start)


def pair(values):
    return f"{values[0]:.3f}, {values[1]:.0%}"


def spheres(rng):
    yield (
        "d",
        "Exponent of the weights",
        "Nodes",
        "Spearman, ten nearest",
        "Greedy routing",
        "On the true map",
    )
    for dimension in (1, 2, 3):
        for beta, nodes, repeats in ((2.5, 1000, 5), (2.5, 100_000, 1), (3, 1000, 5), (3, 100_000, 1)):
            rows = []
            for _ in range(repeats):
                drawn = netdim.generate.sphere(nodes, dimension, 10, beta=beta, temperature=0.3, rng=rng)
                graph, truth = connected(drawn)
                found = netdim.network_map(graph, dimension, rng=rng)
                true = Placement(truth, drawn.weights[graph.ids] ** (1 / dimension), True)
                routing = found.routing_success, routing_success(graph.adjacency, true, rng)
                rows.append([*scores(found.positions, truth), *routing])
            yield (
                dimension,
                beta,
                f"{nodes:,}",
                pair(means := np.mean(rows, 0)),
                *(f"{each:.3f}" for each in means[2:]),
            )


def real(rng):
    yield "Network", "d", "Map", "Scaled hop counts", "Spectral layout", "Greedy routing"
    for name, dimension in KNOWN.items():
        graph, truth = known(name)
        runs = [beside_layouts(graph, truth, dimension, rng) for _ in range(5 if len(truth) < 10_000 else 1)]
        routing = np.mean([found.routing_success for found, _ in runs])
        yield name, dimension, *map(pair, np.mean([table for _, table in runs], axis=0)), f"{routing:.2f}"


def weighted(source, only=OBSERVED):
    yield "Network", "d", "Map", "Least Spearman", "Without weights", "Least Spearman", "t-SNE"
    sources = dict(zip(OBSERVED, source.spawn(len(OBSERVED)), strict=True))
    for name in only:
        (graph, nodes, truth), dimension, rng, cells = observed(name), OBSERVED[name], sources[name], []
        for each in (graph, replace(graph, weights=None)):
            try:
                maps = [netdim.network_map(each, dimension, rng=rng) for _ in range(5)]
            except netdim.InputError:
                cells += ["refused", ""]
                continue
            table = np.array([scores(found.positions[nodes], truth) for found in maps])
            cells += [pair(table.mean(axis=0)), f"{table[:, 0].min():.2f}"]
        yield name, dimension, *cells, pair(scores(tsne_of_heaviest(graph, dimension, rng)[nodes], truth))


def weighted_speed(rng):
    def seconds(graph, dimension=2):
        start = time.process_time()
        netdim.network_map(graph, dimension, rng=rng, threads=1)
        return time.process_time() - start

    yield "Graph", "Processor seconds", "Without weights", "Ratio"
    seconds(netdim.generate.flows(300, 2, rng=rng).graph, None)
    for nodes, degree in ((2000, 10), (2000, 20), (30_000, 10)):
        graph = netdim.generate.gravity(
            nodes, 2, degree, beta=2.7, temperature=0.3, weight_noise=0.5, rng=rng
        ).graph
        mine, plain = seconds(graph), seconds(replace(graph, weights=None))
        yield f"{nodes:,} nodes of mean degree {degree}", f"{mine:.1f}", f"{plain:.1f}", f"{mine / plain:.2f}"
    places = rng.random((5000, 2))
    matrix = np.exp(-10 * spatial.distance.cdist(places, places))
    yield "A complete array of 5,000 nodes, with its dimension", f"{seconds(matrix, None):.1f}", "", ""


def flat(rng):
    yield "Networks", "Map", "Scaled hop counts", "Spectral layout", "At least both, of 8"
    for name, (process, space) in FLAT.items():
        tables = []
        for dimension in (2, 3) * 4:
            noise = {"avg_degree": 12, "temperature": rng.uniform(0, 0.5), "beta": rng.choice([2.7, np.inf])}
            settings = {} if process == "infrastructure" else noise
            drawn = getattr(netdim.generate, process)(3000, dimension, space=space, rng=rng, **settings)
            tables.append(beside_layouts(*connected(drawn), dimension, rng)[1])
        wins = sum((table[0] >= table[1:]).all() for table in tables)
        yield name, *map(pair, np.mean(tables, axis=0)), wins


def speed(rng):
    yield "Graph", "Edges", "Map", "16-dimensional embedding", "Ratio"
    graphs = {
        f"GIRG {nodes:,}": netdim.generate.girg(nodes, 2, 10, rng=rng).graph for nodes in (20_000, 200_000)
    }
    netdim.network_map("example:karate", 2), netdim.embed("example:karate", "geometric", 16)
    for name, graph in (graphs | {"com-dblp": published_graph("com-dblp")}).items():
        calls = lambda g=graph: netdim.network_map(g, 2), lambda g=graph: netdim.embed(g, "geometric", 16)
        mine, theirs = best_times(*calls, repeats=1)
        yield name, f"{graph.edge_count:,}", f"{mine:.1f} s", f"{theirs:.1f} s", f"{mine / theirs:.2f}"


def picture(rng):
    """Writes airports.png: the map, turned to match, beside the true one."""
    from scipy.linalg import orthogonal_procrustes

    graph, truth = known("airports")
    found = netdim.network_map(graph, 2, rng=rng)
    turned = found.positions @ orthogonal_procrustes(found.positions, truth)[0]
    figure, panels = new_figure(columns=2, size=(12, 3))
    titles = "Where the airports are", "netdim's map, from the routes alone"
    for axes, points, title in zip(panels, (truth, turned), titles, strict=True):
        east, north = np.arctan2(points[:, 1], points[:, 0]), np.arcsin(points[:, 2].clip(-1, 1))
        longitudes = np.arctan2(truth[:, 1], truth[:, 0])
        axes.scatter(east, north, 1.5 + graph.degrees / 6, longitudes, cmap="turbo", linewidths=0, alpha=0.85)
        axes.set(title=title, aspect="equal", xlim=(-3.2, 3.2), ylim=(-1.15, 1.6))
        axes.set_axis_off()
    save(figure, "airports.png")
    yield "Spearman, ten nearest", "Greedy routing"
    yield pair(scores(found.positions, truth)), f"{found.routing_success:.2f}"


if __name__ == "__main__":
    parts = {part.__name__: part for part in (spheres, real, weighted, weighted_speed, flat, speed, picture)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts)[:-1], help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=time.time_ns())
    arguments = parser.parse_args()
    for name in arguments.parts:
        print_table(parts[name](np.random.default_rng(arguments.seed)))
