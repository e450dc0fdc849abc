import pytest

from netdim import InputError
from netdim.io.graphs.collection import find_graphs


def test_a_folder_gives_its_graphs_and_not_what_lies_beside_them(tmp_path):
    graphs = ["a.edges.gz", "deep/out.b", "odd [1].txt"]
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    for name in [*graphs, "a.labels.gz", "a.positions.gz", "README.txt", ".hidden", "plot.png", "new.csv"]:
        (tmp_path / name).write_text("1 2\n")
    (tmp_path / "old.csv").write_text("file,nodes,edges,clustering\n")
    notes = []
    assert find_graphs([tmp_path], [tmp_path / "new.csv"], notes) == [str(tmp_path / name) for name in graphs]
    assert "5 files" in notes[0]
    assert find_graphs([tmp_path / graphs[2], f"{tmp_path}/**/out.*"], [], []) == [
        str(tmp_path / graphs[2]),
        str(tmp_path / graphs[1]),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_of_urls_is_told_from_an_edge_list_of_web_pages(write, encoding):
    urls = ["http://127.0.0.1/a.txt", "http://127.0.0.1/b,c.txt"]
    assert find_graphs([write(f"# mine\r\n{urls[0]} \r\n\r\n{urls[1]}".encode(encoding))], [], []) == urls
    for separator in ", \t;":
        path = write(separator.join(urls).encode(encoding))
        assert find_graphs([path], [], []) == [str(path)]


@pytest.mark.parametrize(
    ("name", "message"), [("*.txt", "no file matches"), ("typo", "no such file"), ("", "no graph")]
)
def test_finding_nothing_is_an_error(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        find_graphs([tmp_path / name], [], [])


@pytest.mark.parametrize("text", ["name;URL\na;{}\nb;{}\n", "url\n{}\n{}\n", "{} # big\n{}\n"])
def test_urls_may_have_names_or_remarks(write, text):
    urls = ["http://127.0.0.1/a.txt", "http://127.0.0.1/b.txt"]
    assert find_graphs([write(text.format(*urls))], [], []) == urls
