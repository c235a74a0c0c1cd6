"""The download and its failures, against a server on loopback."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from certificates import make_secure

from pyfigs import data
from pyfigs.data import download
from pyfigs.data.source import students_file
from pyfigs.supplies import supplies


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        if self.server.silent:
            self.server.finished.wait()
        elif body is None:
            self.send_error(503)
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(body) + self.server.withheld))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def uci(monkeypatch, empty_cache):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.asked, server.withheld = {}, [], 0
    server.silent, server.finished = False, threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    home = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(download, "ADDRESSES", (f"{home}/table.zip", f"{home}/data.csv"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("PYFIGS_STUDENTS")
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def table(uci_table, monkeypatch):
    """Made-up rows that pass for UCI's."""
    content = uci_table.to_csv(sep=";", index=False).encode()
    monkeypatch.setattr(download, "CHECKSUMS", (hashlib.sha256(content).hexdigest(),))
    return content


@pytest.fixture(scope="module")
def real_table(real_students):
    content = students_file().read_bytes()
    if not content.startswith(b"\xef\xbb\xbfMarital ") or b".0;" not in content:
        pytest.skip("needs the data.csv of UCI's zip, not a copy saved again")
    return content


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.csv", content)
    return buffer.getvalue()


def test_the_real_table_passes_the_shipped_checksum(real_table, uci, reference):
    uci.files["/table.zip"] = zipped(real_table)
    assert data.students().outcome.value_counts().to_dict() == reference["students"]["outcomes"]
    assert not data.is_simulated()


def test_the_table_is_downloaded_once(table, uci):
    uci.files["/table.zip"] = zipped(table)
    first = supplies()
    download.fetch_table.cache_clear()
    assert supplies() == first
    assert first["notice"] is None
    assert Path(first["environment"]["PYFIGS_STUDENTS"]).read_bytes() == table
    assert uci.asked == ["/table.zip"]


def test_the_direct_csv_serves_when_the_zip_does_not(table, uci):
    uci.files["/data.csv"] = table
    assert not data.is_simulated()
    assert uci.asked == ["/table.zip", "/data.csv"]


@pytest.mark.parametrize("wrong", [zipped(b"another table"), b"<html>Sign in to the Wi-Fi</html>"])
def test_a_bad_checksum_is_an_error_and_nothing_is_kept(table, uci, empty_cache, wrong):
    uci.files = {"/table.zip": wrong, "/data.csv": table}
    with pytest.raises(data.StudentsError, match=r"table\.zip: .*checksum does not match"):
        supplies()
    assert list((empty_cache / "downloads").iterdir()) == []


def test_a_changed_cached_copy_is_an_error(table, uci):
    uci.files["/table.zip"] = zipped(table)
    Path(supplies()["environment"]["PYFIGS_STUDENTS"]).write_bytes(table[:-1])
    with pytest.raises(data.StudentsError, match="Delete this file"):
        supplies()


@pytest.mark.parametrize("failure", ["closed", "silent", "unavailable", "cut off"])
def test_when_uci_cannot_be_reached_the_students_are_simulated_and_say_so(
    table, uci, monkeypatch, failure
):
    if failure == "closed":
        uci.shutdown()
        uci.server_close()
    elif failure == "silent":
        uci.silent = True
        monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.1)
    elif failure == "cut off":
        uci.files["/table.zip"], uci.withheld = zipped(table)[:1000], 1000
    given = supplies()
    assert given["environment"] == {"PYFIGS_STUDENTS": "simulated"}
    assert "simulados" in given["notice"]["es"]
    assert "simulated" in given["notice"]["en"]
    assert all("PYFIGS_STUDENTS" in text for text in given["notice"].values())
    cause = "answered with an error" if failure == "unavailable" else "could not be reached"
    assert cause in given["notice"]["en"]


@pytest.mark.parametrize(
    ("until", "trusted", "spanish", "english"),
    [
        (2021, True, "está vencido", "certificate has expired"),
        (2049, False, "No se pudo verificar", "certificate could not be verified"),
    ],
)
def test_a_bad_certificate_is_told_as_such(
    uci, tmp_path, monkeypatch, until, trusted, spanish, english
):
    certificate = make_secure(uci, tmp_path, until)
    secure = [address.replace("http:", "https:") for address in download.ADDRESSES]
    monkeypatch.setattr(download, "ADDRESSES", secure)
    if trusted:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    notice = supplies()["notice"]
    assert spanish in notice["es"]
    assert english in notice["en"]
    assert "connection" not in notice["en"]
    assert uci.asked == []


def test_asking_for_the_simulation_uses_no_network(uci, monkeypatch):
    monkeypatch.setenv("PYFIGS_STUDENTS", "simulated")
    assert "UCI could not" not in supplies()["notice"]["en"]
    assert uci.asked == []
