from netdim import generate, geometry_tests, read_graph, write_graph


def test_the_command_gives_the_functions_result_and_a_plot(netdim, tmp_path):
    drawn = generate.neighbours(300, 2, 12, rng=0)
    write_graph(drawn.graph, tmp_path / "g.txt")
    (tmp_path / "halves.csv").write_text(
        "".join(f"{u},{x > 0.5}\n" for u, x in enumerate(drawn.positions[:, 0]))
    )
    document = netdim("geometry g.txt --given halves.csv --plot gains.svg --json").json
    assert (
        geometry_tests(read_graph("g.txt"), given="halves.csv", rng=0).to_dict().items() <= document.items()
    )
    assert [each["name"] for each in document["rivals"]] == ["position", "groups", "closure", "given"]
    assert (tmp_path / "gains.svg").stat().st_size


def test_wrong_calls_are_refused(netdim):
    assert "no such file" in netdim("geometry example:karate --given party").err.lower()
    assert ".png" in netdim("geometry example:karate --plot gains.txt").err
