"""Products and powers of random graphs. They are rich in triangles and squares, and have no geometry."""

import numpy as np
from scipy import sparse

from netdim.generate.processes.dice import Dice
from netdim.generate.processes.population import by_weight
from training.families.simulation import Simulation, pairs_within, partners_within, roughened

KIND = "product"
_MOST_EDGES = 100_000


def product(rng: np.random.Generator, nodes: tuple[int, int] = (200, 8000)) -> Simulation:
    dice = Dice(rng)
    rule = dice.pick({power: 4, of_two: 4, blown_up: 2, line_graph: 1.5, shared_interests: 1.5, kronecker: 1})
    matrix = sparse.triu(rule(dice, round(dice.scaled(*nodes))), 1).tocoo()
    kept = rng.random(matrix.nnz) < _MOST_EDGES / max(matrix.nnz, 1)
    pairs = [(matrix.row[kept], matrix.col[kept])]
    return roughened(dice, matrix.shape[0], pairs, KIND, 0, name=rule.__name__)


def _matrix(count: int, sources, targets):
    matrix = sparse.csr_array((np.ones(len(sources)), (sources, targets)), (count, count))
    return ((matrix + matrix.T) > 0).astype(float)


def _random_graph(dice: Dice, count: int, degree: float):
    """Regular, or with even or uneven expected degrees."""
    if dice.chance(0.3):
        ends = dice.rng.permutation(np.repeat(np.arange(count), max(3, round(degree))))
    else:
        weights = dice.rng.lognormal(0, dice.sometimes(0.4, 0.2, 0.9), count)
        ends = by_weight(weights, round(count * degree), dice.rng)
    return _matrix(count, ends[:-1:2], ends[1::2])


def power(dice: Dice, count: int):
    """Friends of friends, all or some, and at times their friends."""
    is_cube = dice.chance(0.2)
    graph = _random_graph(dice, count, dice.scaled(2, 3.2 if is_cube else 7))
    further = graph @ graph
    further = sparse.triu(further + further @ graph if is_cube else further, 1).tocoo()
    kept = dice.rng.random(further.nnz) < dice.pick({1: 1, dice.between(0.15, 1): 1})
    return _matrix(count, further.row[kept], further.col[kept]) + graph * dice.chance(0.9)


def of_two(dice: Dice, count: int):
    """The Cartesian, strong or tensor product of a random graph and another, or a clique."""
    rule, size = dice.pick({"Cartesian": 3, "strong": 3, "tensor": 1}), round(dice.scaled(3, count**0.5))
    most = 9 if rule == "Cartesian" else 4.5
    first = _random_graph(dice, count // size, dice.scaled(3, most))
    second = (
        _random_graph(dice, size, dice.scaled(3, most)) if size > 8 else np.ones((size, size)) - np.eye(size)
    )
    cartesian = sparse.kron(first, sparse.eye_array(size)) + sparse.kron(
        sparse.eye_array(count // size), second
    )
    return (rule != "tensor") * cartesian + (rule != "Cartesian") * sparse.kron(first, second) > 0


def blown_up(dice: Dice, count: int):
    """Each node of a random graph becomes a few, which keep some of its edges."""
    size = dice.scaled(2, 12)
    groups = max(25, round(count / size))
    homes = by_weight(dice.rng.lognormal(0, dice.sometimes(0.6, 0.2, 1), groups), count, dice.rng)
    members = sparse.csr_array((np.ones(count), (np.arange(count), homes)), (count, groups))
    among = _random_graph(dice, groups, dice.scaled(2.5, 7)) + dice.chance(0.7) * sparse.eye_array(groups)
    pairs = sparse.triu(members @ among @ members.T, 1).tocoo()
    kept = dice.rng.random(pairs.nnz) < dice.scaled(8, 50) * count / 2 / pairs.nnz
    return _matrix(count, pairs.row[kept], pairs.col[kept])


def line_graph(dice: Dice, count: int):
    """Edges, or small sets, are joined if they share a member."""
    each, shared = dice.pick({2: 3, 3: 1, 4: 1}), dice.scaled(3, 10)
    weights = dice.rng.lognormal(0, dice.sometimes(0.5, 0.2, 0.8), max(20, round(each * count / shared)))
    one, other = pairs_within(by_weight(weights, each * count, dice.rng))
    return _matrix(count, one // each, other // each)


def shared_interests(dice: Dice, count: int):
    """The product of several partitions: each node picks partners within its group in each."""
    layers, degree = dice.pick({2: 3, 3: 2, 5: 1}), dice.scaled(6, 30)
    weights, ends = dice.rng.lognormal(0, dice.sometimes(0.5, 0.2, 1), count), []
    for _ in range(layers):
        labels = dice.rng.integers(max(4, count / dice.scaled(0.5, 4) / degree), size=count)
        askers = by_weight(weights, round(0.6 * degree * count / layers), dice.rng)
        ends.append([askers, partners_within(labels, askers, weights, dice.rng)])
    return _matrix(count, *np.hstack(ends))


def kronecker(dice: Dice, count: int):
    """A stochastic power of a table of four chances, as R-MAT draws it."""
    bits, core, across = int(np.log2(count)), dice.between(0.4, 0.65), dice.between(0.1, 0.17)
    size = bits, round(dice.scaled(3, 16) * 2**bits)
    cells = dice.rng.choice(4, size, p=[core, across, across, 1 - core - 2 * across])
    return _matrix(2**bits, *(2 ** np.arange(bits) @ digits for digits in np.divmod(cells, 2)))
