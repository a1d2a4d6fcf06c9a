import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from srlbook import InputError, downloads
from srlbook.cli import main
from srlbook.downloads import Source, blob_id, edition, fetch

CONTENT = "Ana vendeu o barco à irmã.\n".encode() * 9_000
REBUILT = b"another edition\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = {"/wrong": CONTENT.upper(), "/zipped": gzip.compress(CONTENT)}.get(
            self.path, CONTENT
        )
        busy = {1: 429, 2: 503}.get(len(self.server.requests), 200)
        self.send_response({"/gone": 404, "/busy": busy, "/down": 503}.get(self.path, 200))
        if self.path == "/zipped":
            self.send_header("Content-Encoding", "gzip")
        if self.path != "/cut-silently":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100_000] if self.path.startswith("/cut") else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback server, as the source of every file that can be fetched into ``tmp_path``."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests = []
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    editions = {blob_id(CONTENT): "original", blob_id(REBUILT): "rebuilt"}
    listed = {
        f"corpus/{name}": Source(f"http://127.0.0.1:{server.server_port}/{name}", editions)
        for name in ("good", "zipped", "wrong", "cut", "cut-silently", "gone", "busy", "down")
    }
    monkeypatch.setattr(downloads, "sources", lambda: listed)
    monkeypatch.setattr(downloads, "_BACKOFF_SECONDS", 0)
    monkeypatch.setenv("SRLBOOK_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def test_ids_are_gits():
    assert blob_id(b"hello\n") == "ce013625030ba8dba906f756967f9e9ca394464a"


@pytest.mark.parametrize("name", ["good", "zipped"])
def test_a_file_is_downloaded_once(server, tmp_path, name):
    assert fetch(f"corpus/{name}").read_bytes() == CONTENT
    assert fetch(f"corpus/{name}") == tmp_path / "corpus" / name
    assert edition(f"corpus/{name}") == "original"
    assert server.requests == [f"/{name}"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("wrong", "wrong hash"),
        ("cut", "cut short"),
        ("cut-silently", "wrong hash"),
        ("gone", "404"),
        ("down", "503"),
    ],
)
def test_a_bad_download_leaves_nothing(server, tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        fetch(f"corpus/{name}")
    assert list(tmp_path.iterdir()) == []


def test_a_busy_server_is_asked_again(server):
    assert fetch("corpus/busy").read_bytes() == CONTENT
    assert len(server.requests) == 3


def test_the_command_fetches_only_what_the_book_reads(server, capsys, monkeypatch):
    listed = downloads.sources()
    chosen = {"a": listed["corpus/good"], "b": listed["corpus/zipped"]._replace(used_by="training")}
    monkeypatch.setattr(downloads, "sources", lambda: chosen)
    assert main(["data"]) == 0 and server.requests == ["/good"]
    assert main(["data", "--all"]) == 0 and server.requests == ["/good", "/zipped"]


def test_without_a_server_the_error_says_what_to_put_where(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match="cannot be reached") as caught:
        fetch("corpus/good")
    assert str(tmp_path / "corpus" / "good") in str(caught.value)
    assert downloads.sources()["corpus/good"].url in str(caught.value)


def test_the_second_edition_is_accepted_and_named_without_writing(server, tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "good").write_bytes(REBUILT)
    before = (tmp_path / "corpus").stat().st_mtime_ns
    assert edition("corpus/good") == "rebuilt"
    assert (server.requests, (tmp_path / "corpus").stat().st_mtime_ns) == ([], before)


def test_a_changed_file_is_refused_and_kept(server, tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "good").write_bytes(b"my edits")
    with pytest.raises(InputError, match="differs from"):
        fetch("corpus/good")
    assert (tmp_path / "corpus" / "good").read_bytes() == b"my edits"


def test_a_folder_that_cannot_be_written_is_named(server, tmp_path):
    (tmp_path / "corpus").write_text("a file in the folder's place")
    with pytest.raises(InputError, match=r"cannot be written.*SRLBOOK_DATA"):
        fetch("corpus/good")


def test_an_unknown_name_is_refused(server):
    with pytest.raises(InputError, match="corpus/good"):
        fetch("corpus/other")


def test_the_supplied_corpora_are_those_listed(corpora):
    names = [name for name, source in downloads.sources().items() if source.used_by == "book"]
    assert [name for name in names if not (corpora / name).exists()] == []
    editions = {name: edition(name) for name in names}
    editions.pop("propbankbr/wTreino.conll")
    assert set(editions.values()) == {"original"}
