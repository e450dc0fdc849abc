import gzip
import http.server
import threading
from types import SimpleNamespace

import pytest

import netdim
from netdim import InputError, read_graph
from netdim.cli.app import run

LIST = gzip.compress(b"1 2 3\n")


@pytest.fixture
def server(tmp_path, monkeypatch):
    """`answers` maps a path to its status, headers and body."""
    monkeypatch.setenv("NETDIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answers, statuses, conditional = {}, [], []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answers.get(self.path, (404, {}, b""))
            asked = self.headers["If-None-Match"] or self.headers["If-Modified-Since"]
            conditional.extend([self.path] * bool(asked))
            statuses.append(304 if asked in headers.values() else status)
            self.send_response(statuses[-1])
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body * (statuses[-1] != 304))

        def log_message(self, *arguments):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{running.server_port}"
        yield SimpleNamespace(
            url=url, answers=answers, statuses=statuses, conditional=conditional, running=running
        )
        running.shutdown()


def test_a_url_is_downloaded_once_and_quietly(server, capfd):
    server.answers["/g.adjlist.gz?raw=1"] = 200, {}, LIST
    first, second = (read_graph(f"{server.url}/g.adjlist.gz?raw=1") for _ in range(2))
    assert (first.edge_count, second, server.statuses) == (2, first, [200])
    assert ["cached copy" in str(graph.cleaning) for graph in (first, second)] == [False, True]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("validator", ["ETag", "Last-Modified"])
def test_a_copy_is_checked_and_stands_in_during_an_outage(server, validator):
    url = f"{server.url}/g"
    server.answers["/g"] = 200, {validator: "one"}, b"1 2\n"
    assert read_graph(url) == read_graph(url)
    server.answers["/g"] = 200, {validator: "two"}, b"1 2\n2 3\n"
    assert (read_graph(url).edge_count, server.statuses) == (2, [200, 304, 200])
    server.answers["/g"] = 200, {}, b"<html>Back soon</html>"
    with pytest.raises(InputError, match="web page"):
        read_graph(url)
    server.answers["/g"] = 503, {}, b"Back soon"
    assert "answered 503" in str(read_graph(url).cleaning)
    server.running.shutdown()
    server.running.server_close()
    graph = read_graph(url)
    assert graph.edge_count == 2
    assert "could not be reached" in str(graph.cleaning)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, {}, b""), "404"),
        ((202, {}, b"1 2\n"), "202"),
        ((206, {}, b"1 2\n"), "206"),
        ((200, {"Content-Length": "99"}, b"1 2\n"), "broke off"),
        ((200, {}, b"<html>Sign in</html>"), "web page"),
        ((200, {}, b"Service Unavailable"), "notice"),
        ((200, {}, b"1 2\n3"), "one field"),
    ],
)
def test_what_is_no_graph_is_not_cached_and_its_url_keeps_its_secrets(server, tmp_path, answer, message):
    server.answers["/g?key=secret"] = answer
    with pytest.raises(InputError, match=message) as raised:
        read_graph(server.url.replace("//", "//ann:secret@") + "/g?key=secret")
    assert str(raised.value).startswith(f"{server.url}/g: ")
    assert "secret" not in str(raised.value)
    assert not list((tmp_path / "cache").glob("*"))


def test_the_name_comes_from_the_redirect_or_the_header(server):
    server.answers["/moved"] = 302, {"Location": "/g.adjlist.gz"}, b""
    server.answers["/g.adjlist.gz"] = 200, {}, LIST
    server.answers["/get.php"] = 200, {"Content-Disposition": 'attachment; filename="../g.adjlist"'}, LIST
    assert [read_graph(server.url + path).edge_count for path in ["/moved", "/get.php"] * 2] == [2] * 4


def test_json_output_hides_the_query(server, capsys):
    server.answers["/g?key=secret"] = 200, {}, b"1 2\n"
    assert run(["info", f"{server.url}/g?key=secret", "--json"]) == 0
    printed = capsys.readouterr().out
    assert f'"{server.url}/g"' in printed
    assert "secret" not in printed


def test_a_survey_keeps_two_urls_apart_and_shows_neither_query(server, tmp_path):
    server.answers["/g?secret=1"] = 200, {}, b"1 2\n"
    urls = [f"{server.url}/g?secret={number}" for number in (1, 2)]
    assert len(netdim.survey(urls, tmp_path / "rows.csv", threads=1).rows) == 2
    server.answers["/g?secret=2"] = 200, {}, b"1 2\n2 3\n"
    resumed = netdim.survey(urls, tmp_path / "rows.csv", threads=1)
    assert (resumed.computed, sorted(row["edges"] for row in resumed.rows)) == (1, [1, 2])
    assert "secret" not in (tmp_path / "rows.csv").read_text()


@pytest.mark.parametrize("headers", [{}, {"Last-Modified": "Monday"}], ids=str)
def test_a_redirect_to_another_file_gives_that_file(server, headers):
    server.answers |= {"/old": (200, headers, b"1 2\n"), "/new": (200, headers, b"1 2\n2 3\n")}
    counts = []
    for place in ("/old", "/old", "/new"):
        server.answers["/latest"] = 302, {"Location": place}, b""
        counts.append(read_graph(f"{server.url}/latest").edge_count)
    assert (counts, server.conditional) == ([1, 1, 2], ["/old"] * len(headers))


def test_no_store_leaves_no_copy(server, tmp_path):
    server.answers["/g"] = 200, {"ETag": "one"}, b"1 2\n"
    read_graph(f"{server.url}/g")
    server.answers["/g"] = 200, {"Cache-Control": "private, No-Store"}, b"1 2\n2 3\n"
    assert read_graph(f"{server.url}/g").edge_count == 2
    assert not any(b"1 2" in path.read_bytes() for path in (tmp_path / "cache").iterdir())


def test_a_survey_sees_which_urls_have_changed(server, tmp_path):
    def survey():
        result = netdim.survey([server.url + path for path in server.answers], tmp_path / "t.csv", threads=1)
        return result.computed, result.values("edges")

    server.answers |= {path: (200, {"ETag": "one"}, b"1 2\n") for path in ("/a", "/b")}
    server.answers |= {path: (200, {}, b"1 2\n") for path in ("/c", "/d")}
    assert survey() == (4, [1, 1, 1, 1])
    server.answers |= {"/a": (200, {"ETag": "two"}, b"1 2\n2 3\n"), "/c": (200, {}, b"1 2\n2 3\n")}
    assert survey() == (2, [2, 1, 2, 1])
