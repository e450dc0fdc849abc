import bz2
import gzip
import http.server
import io
import lzma
import threading
import tracemalloc
import zipfile

import pytest

from netdim import InputError, read_graph

EDGES = b"1 2\n2 3\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compression_is_known_by_content_and_a_cut_is_noticed(write, module):
    assert read_graph(write(module.compress(EDGES), "misnamed.txt")).edge_count == 2
    with pytest.raises(InputError, match="cut off"):
        read_graph(write(module.compress(EDGES)[:-6]))


def test_a_zip_gives_its_one_graph_and_writes_nothing(write, tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    files = {
        "../g.adjlist.gz": gzip.compress(b"1 2 3\n"),
        "README": "words",
        "__MACOSX/._g": "x",
        "g.node_labels": "1 1",
    }
    assert read_graph(write(zipped(files), "g.zip")).edge_count == 2
    assert {path.name for path in tmp_path.rglob("*")} == {"g.zip", "inner"}


def test_a_netzschleuder_zip_keeps_its_isolated_nodes(write):
    files = {
        "edges.csv": "# source, target\n0,1\n",
        "nodes.csv": '# index, _pos\n0,"a, b"\n1,"c, d"\n2,"e, f"\n',
        "gprops.csv": "x",
    }
    assert read_graph(write(zipped(files))).ids.tolist() == [0, 1, 2]


def test_several_graphs_in_a_zip_need_a_choice(write):
    path = write(zipped({"a.edges": EDGES, "more/b.txt": b"1 2\n", "citations.csv": EDGES}))
    with pytest.raises(InputError, match=r"--member from: 'a\.edges', 'more/b\.txt', 'citations\.csv'"):
        read_graph(path)
    assert read_graph(path, member="b.txt").edge_count == 1
    with pytest.raises(InputError, match="cut off"):
        read_graph(write(path.read_bytes()[:-30]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: gzip.compress(b"1 2\n" * 2**20) * 2000, "unpacks to more than"),
        (lambda: zipped({"g.txt": b"1 2\n" * 2**25 + b"1 2\n"}), "unpacks to more than"),
        (lambda: b"1 " * 2**25, "line 1 is longer than"),
    ],
)
def test_input_past_a_limit_is_refused_in_bounded_memory(write, content, message):
    path = write(content())
    tracemalloc.start()
    with pytest.raises(InputError, match=message):
        read_graph(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 << 20


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("NETDIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            body = b"<html>Sign in</html>" if "page" in self.path else gzip.compress(b"1 2 3\n")
            self.send_response(404 if "absent" in self.path else 200)
            if "unsized" not in self.path:
                self.send_header("Content-Length", str(len(body) + 99 * ("cut" in self.path)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}", requests
        running.shutdown()


@pytest.mark.parametrize("path", ["/g.adjlist.gz?raw=1", "/unsized.adjlist.gz"])
def test_a_url_is_downloaded_once_and_quietly(server, path, capfd):
    address, requests = server
    assert read_graph(address + path).edge_count == read_graph(address + path).edge_count == 2
    assert requests == [path]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("path", "message"), [("/absent", "404"), ("/cut", "broke off"), ("/page", "web page")]
)
def test_a_failed_download_is_not_cached(server, tmp_path, path, message):
    with pytest.raises(InputError, match=message):
        read_graph(server[0] + path)
    assert not list((tmp_path / "cache").glob("*"))
