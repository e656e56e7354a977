import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from antiox.support import downloads, network
from antiox.support.errors import DownloadsDownError, InputError, MissingDataError

CONTENT = b"smiles,target\n" + b"CCO,1\n" * 1000


class Server(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        body = {"/cut": CONTENT[:100], "/wrong": CONTENT.upper()}.get(self.path, CONTENT)
        codes = {"/gone": 404, "/down": 503, "/busy": 503 if self.server.requests < 3 else 200}
        self.send_response(codes.get(self.path, 200))
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def serve(monkeypatch, tmp_path):
    monkeypatch.setenv("ANTIOX_CACHE", str(tmp_path))
    monkeypatch.setattr(network, "PAUSES", (0, 0, 0))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    for name in ("ANTIOX_DATA", "ANTIOX_OFFLINE"):
        monkeypatch.delenv(name, raising=False)
    with HTTPServer(("127.0.0.1", 0), Server) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def at(path):
            url = f"http://127.0.0.1:{server.server_port}/{path}"
            source = {"url": url, "sha256": hashlib.sha256(CONTENT).hexdigest()}
            monkeypatch.setattr(downloads, "sources", lambda: {"set.csv": source})
            return server

        yield at
        server.shutdown()


def test_a_file_is_downloaded_once_and_again_if_damaged(serve):
    server = serve("good")
    assert downloads.fetch("set.csv").read_bytes() == CONTENT
    downloads.fetch("set.csv").write_bytes(b"damaged")
    assert server.requests == 1
    assert downloads.fetch("set.csv").read_bytes() == CONTENT


def test_a_busy_server_is_asked_again(serve):
    server = serve("busy")
    assert downloads.fetch("set.csv").read_bytes() == CONTENT
    assert server.requests == 3


def test_with_no_server_there_is_no_waiting(serve, capfd):
    server = serve("good")
    server.shutdown()
    server.server_close()
    with pytest.raises(DownloadsDownError):
        downloads.fetch("set.csv")
    assert "Trying again" not in capfd.readouterr().err


@pytest.mark.parametrize(("path", "tries"), [("cut", 4), ("down", 4), ("wrong", 1), ("gone", 1)])
def test_a_bad_download_is_not_kept(serve, tmp_path, path, tries):
    server = serve(path)
    with pytest.raises(MissingDataError, match="ANTIOX_DATA") as raised:
        downloads.fetch("set.csv")
    assert server.requests == tries
    assert isinstance(raised.value, DownloadsDownError) == (tries > 1)
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]


def test_a_local_copy_is_checked_too(serve, tmp_path, monkeypatch):
    server = serve("good")
    monkeypatch.setenv("ANTIOX_DATA", str(tmp_path))
    (tmp_path / "set.csv").write_bytes(CONTENT)
    assert downloads.fetch("set.csv") == tmp_path / "set.csv"
    (tmp_path / "set.csv").write_bytes(CONTENT + b"\n")
    with pytest.raises(InputError, match="SHA-256"):
        downloads.fetch("set.csv")
    assert server.requests == 0
