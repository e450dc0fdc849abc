"""Random graphs in every layout of a table. Each is read right or refused, and few are refused."""

import random
from dataclasses import dataclass, field

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

from netdim import InputError, as_graph, read_graph


def word(number):
    return "".join("bcdfgklmnp"[int(digit)] + "aeiou"[number % 5] for digit in f"{number:02}").title()


def letters(number):
    return (letters(number // 26 - 1) if number > 25 else "") + chr(65 + number % 26)


STYLES = {
    "words": lambda stem, n: word(n + 1000 * len(stem)),
    "names": lambda stem, n: f"{word(n)} {word(n + 100 * len(stem))}",
    "numbered": lambda stem, n: f"{stem}{n + 1}",
    "lettered": lambda stem, n: f"{stem} {letters(n)}",
    "codes": lambda stem, n: 1000 * len(stem) + 7 * n,
    "from 0": lambda stem, n: n,
    "from 1": lambda stem, n: n + 1,
}
WEIGHTS = {
    "none": lambda rng: 1,
    "counts": lambda rng: rng.randint(1, 30),
    "flows": lambda rng: int(rng.lognormvariate(3, 2)) + 1,
    "shares": lambda rng: rng.randint(1, 999) / 1000,
    "signed": lambda rng: rng.choice((-1, 1)) * rng.randint(1, 999) / 1000,
}


@dataclass
class Table:
    rows: list
    edges: dict
    """The weight of each pair of ids."""
    options: dict = field(default_factory=dict)


def labels(rng, stem, count, styles=STYLES):
    style = STYLES[rng.choice(list(styles))]
    return [style(stem, number) for number in range(count)]


def network(rng):
    nodes, seed = rng.choice((6, 9, 14, 30, 60)), rng.randrange(2**32)
    shapes = [
        nx.star_graph(nodes - 1),
        nx.Graph((node, rng.randrange(node)) for node in range(1, nodes)),
        nx.connected_watts_strogatz_graph(nodes, 4, 0.3, seed=seed),
        nx.barabasi_albert_graph(nodes, 2, seed=seed),
        nx.gnp_random_graph(nodes, 0.7, seed=seed),
        nx.complete_graph(nodes),
    ]
    return rng.choice(shapes)


def edge_list(rng):
    graph, weigh = network(rng), WEIGHTS[rng.choice(list(WEIGHTS))]
    ids = labels(rng, "Node", len(graph))
    rows = [[ids[u], ids[v], weigh(rng)] for u, v in graph.edges]
    if rng.random() < 0.5:
        rows = [[*rng.sample(row[:2], 2), row[2]] for row in rng.sample(rows, len(rows))]
    ends = rng.choice([[], [], ["source", "target"], ["gene_a", "gene_b"], ["Mentor", "Apprentice"]])
    third = rng.choice([None, "weight", "count"])
    edges = {(u, v): weight if ends and third == "weight" else 1 for u, v, weight in rows}
    return Table([row[: 3 if third else 2] for row in [[*ends, third]] * bool(ends) + rows], edges)


def with_margins(rng, cells, rows, columns):
    """Perhaps with totals, and with another mark for 0."""
    if rows and columns and rng.random() < 0.3:
        cells, columns = [[*row, round(sum(row), 3)] for row in cells], [*columns, "Total"]
        if rng.random() < 0.7:
            cells, rows = (
                [*cells, [round(sum(column), 3) for column in zip(*cells, strict=True)]],
                [*rows, "Total"],
            )
    zero = rng.choice([0, 0, 0, "NA", "nan", "-", "n/a", *[""] * bool(rows and columns)])
    cells = [[cell or zero for cell in row] for row in cells]
    corner = [rng.choice(["", "", "name", "Region"])] * bool(rows)
    body = [[label, *row] for label, row in zip(rows, cells, strict=True)] if rows else cells
    return [[*corner, *columns]] * bool(columns) + body


def one_mode(rng):
    graph, weigh = network(rng), WEIGHTS[rng.choice(list(WEIGHTS))]
    size, weights = len(graph), {tuple(sorted(edge)): weigh(rng) for edge in graph.edges}
    diagonal = rng.choice((0, 1)) if any(weight % 1 for weight in weights.values()) else 0
    cells = [
        [weights.get((min(u, v), max(u, v)), diagonal * (u == v)) for v in range(size)] for u in range(size)
    ]
    has_rows, has_columns = rng.choice([(1, 1), (1, 1), (1, 1), (0, 0), (0, 1), (1, 0)])
    ids = labels(rng, "Site", size, list(STYLES)[: None if has_rows and has_columns else 4])
    ids = ids if has_rows or has_columns else list(range(size))
    edges = {(ids[u], ids[v]): weight for (u, v), weight in weights.items()}
    part = rng.choice(["whole", "whole", "one way", "lower", "upper"])
    if part == "one way":
        for u, v in weights:
            u, v = rng.sample((u, v), 2)
            cells[u][v] = 0
    if part in ("whole", "one way"):
        return Table(with_margins(rng, cells, ids * has_rows, ids * has_columns), edges)
    cells = [row[: u + 1] if part == "lower" else [""] * u + row[u:] for u, row in enumerate(cells)]
    body = [[ids[u]] * has_rows + row for u, row in enumerate(cells)]
    return Table([[""] * has_rows + ids] * has_columns + body, edges)


def two_mode(rng):
    height, width, density = rng.choice((5, 8, 20, 50)), rng.choice((3, 5, 8, 20)), rng.choice((0.3, 0.6, 1))
    weigh = WEIGHTS[rng.choice(["none", "counts", "flows", "shares"][density == 1 :])]
    cells = [[weigh(rng) * (rng.random() < density) for _ in range(width)] for _ in range(height)]
    rows, columns = (
        labels(rng, "Plant", height, list(STYLES)[:5]),
        labels(rng, "Species", width, list(STYLES)[:4]),
    )
    edges = {
        (u, v): cell
        for u, row in zip(rows, cells, strict=True)
        for v, cell in zip(columns, row, strict=True)
        if cell
    }
    return Table(with_margins(rng, cells, rows, columns), edges)


def adjacency_list(rng):
    graph = network(rng)
    ids, is_once = labels(rng, "Node", len(graph)), rng.random() < 0.5
    rows = [[ids[u], *(ids[v] for v in graph[u] if v > u or not is_once)] for u in sorted(graph)]
    options = {"format": "adjlist"} if rng.random() < 0.5 else {}
    return Table(rows, {(ids[u], ids[v]): 1 for u, v in graph.edges}, options)


def as_text(rng, rows):
    cells = [list(map(str, row)) for row in rows]
    has_gaps = any(not cell or " " in cell for row in cells for cell in row)
    separator = rng.choice(",;\t" if has_gaps else ",;\t ")
    return "".join(separator.join(row) + "\n" for row in cells) + rng.choice(["", "", "\n\n", "# the end\n"])


def weights_of(graph):
    weights = np.ones(graph.edge_count) if graph.weights is None else graph.edge_weights()
    ends = (graph.ids[end].tolist() for end in graph.edges())
    return {frozenset((u, v)): weight for u, v, weight in zip(*ends, weights.tolist(), strict=True)}


def outcome(layout, seed, path):
    rng = random.Random(seed)
    table = layout(rng)
    path.write_text(as_text(rng, table.rows))
    try:
        found = weights_of(read_graph(path, **table.options))
    except InputError:
        return "refused"
    return "read" if found == {frozenset(pair): weight for pair, weight in table.edges.items()} else "misread"


def test_a_table_is_read_right_or_refused(tmp_path):
    layouts = (edge_list, one_mode, two_mode, adjacency_list)
    outcomes = {
        (layout.__name__, seed): outcome(layout, seed, tmp_path / "table.txt")
        for layout in layouts
        for seed in range(60)
    }
    assert [case for case, found in outcomes.items() if found == "misread"] == []
    assert list(outcomes.values()).count("read") >= 0.95 * len(outcomes)


@pytest.mark.parametrize("header", ["", "employee boss count\n"])
@pytest.mark.parametrize("parent", [lambda node: 0, lambda node: (node - 1) // 2, lambda node: node - 1])
def test_a_tree_with_counts_that_look_like_its_ids(write, header, parent):
    counts = random.Random(0).choices(range(1, 40), k=40)
    rows = "".join(f"{node} {parent(node)} {counts[node]}\n" for node in range(1, 40))
    assert set(weights_of(read_graph(write(header + rows)))) == {
        frozenset((node, parent(node))) for node in range(1, 40)
    }


@pytest.mark.parametrize("header", ["", "source,target,a,b,c,d,e\n", "who,whom,a,b,c,d,e\n"])
def test_many_values_beside_the_ends_make_no_matrix(write, header):
    rng, graph = random.Random(0), nx.barabasi_albert_graph(20, 2, seed=0)
    rows = "".join(
        ",".join(map(str, [*edge, *(rng.gauss() for _ in range(5))])) + "\n" for edge in graph.edges
    )
    assert set(weights_of(read_graph(write(header + rows)))) == set(map(frozenset, graph.edges))


@pytest.mark.parametrize("header", ["", "who,whom,kind,a,b,c,d,e\n"])
def test_words_and_many_zeros_beside_the_ends_make_no_matrix(write, header):
    rng, graph = random.Random(0), nx.watts_strogatz_graph(60, 4, 0.2, seed=0)
    rows = [[*edge, rng.choice(["call", "mail"]), *rng.choices([0, 0, 1], k=5)] for edge in graph.edges]
    text = header + "".join(",".join(map(str, row)) + "\n" for row in rows)
    assert set(weights_of(read_graph(write(text)))) == set(map(frozenset, graph.edges))


def test_a_star_with_many_values_does_not_pass_for_a_matrix(write):
    rng = random.Random(0)
    rows = "".join(f"{leaf},1,{leaf % 2},{rng.randint(1, 60)},1,1\n" for leaf in range(2, 40))
    path = write("who,whom,a,b,c,d\n" + rows)
    with pytest.raises(InputError, match="more than one way"):
        read_graph(path)
    assert read_graph(path, source_column=1, target_column=2).edge_count == 38


def test_a_fraction_beside_words_and_numbers_is_no_coordinate(write):
    assert read_graph(write("ann,17,4.5\nbo,17,3.5\nann,20,1.5\ncy,21,2.5\n")).edge_count == 4


NAMES = [word(number) for number in range(12)]
FORMS = {
    "array": lambda values, write: values,
    "pandas": lambda values, write: pd.DataFrame(values, NAMES, NAMES),
    "polars": lambda values, write: pl.DataFrame(values, NAMES, orient="row").insert_column(
        0, pl.Series("id", NAMES)
    ),
    "text": lambda values, write: write(pd.DataFrame(values, NAMES, NAMES).to_csv()),
    "bare text": lambda values, write: write(
        pd.DataFrame(values).to_csv(header=False, index=False, na_rep="nan")
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_correlations_keep_their_signs_and_nan_is_no_edge(write, form):
    values = np.corrcoef(np.random.default_rng(0).normal(size=(12, 9)))
    values[2, 5] = values[5, 2] = np.nan
    graph = as_graph(FORMS[form](values, write))
    assert np.allclose(graph.to_scipy().toarray(), np.nan_to_num(values) - np.eye(12))


def test_a_frame_with_names_on_both_axes_has_two_sets():
    counts = np.random.default_rng(0).integers(1, 30, (12, 5))
    graph = as_graph(pd.DataFrame(counts, NAMES, list("abcde")).assign(Total=counts.sum(axis=1)))
    assert (graph.ids.tolist(), graph.edge_weights().sum()) == ([*NAMES, *"abcde"], counts.sum())


def test_a_total_that_does_not_add_up_needs_a_choice(write):
    path = write(",bee,fly,Total\nrose,3,0,9\nsage,0,2,9\nrue,1,1,9\n")
    with pytest.raises(InputError, match="'Total' is not the sum"):
        read_graph(path)
    assert read_graph(path, format="matrix").node_count == 6
