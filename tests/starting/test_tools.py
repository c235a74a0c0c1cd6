"""A tool that cannot be installed is told with its true cause. The registries are on loopback."""

import json
import socket
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from certificates import make_secure
from small_book import write

from coursebook.cli import main
from coursebook.problems import BookError
from coursebook.runtime import toolchain, tools
from coursebook.runtime.tools import npm, pins
from coursebook.runtime.tools.failures import InstallError, failure


@pytest.fixture
def told(tmp_path, monkeypatch):
    """The message, in English, for an installation from a channel."""
    monkeypatch.setattr(tools, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setenv("RATTLER_CACHE_DIR", str(tmp_path / "rattler"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")

    def install(channel):
        monkeypatch.setattr(pins, "channel", lambda: channel)
        installation = tools.Installation("linux-64")
        with pytest.raises(BookError) as refusal:
            installation.completed()
        assert not installation.is_complete()
        [problem] = refusal.value.problems
        assert problem.text("es") != problem.text("en")
        return problem.text("en")

    return install


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_a_package_that_the_platform_lacks_is_not_blamed_on_the_connection(told, tmp_path):
    for folder in ("linux-64", "noarch"):
        write(tmp_path, f"channel/{folder}/repodata.json", json.dumps({"packages": {}}))
    message = told((tmp_path / "channel").as_uri())
    assert "does not have the book's tools for this system, linux-64" in message
    assert "connection" not in message


def test_a_registry_that_does_not_answer_is(told, closed_port):
    assert "needs an internet connection" in told(f"http://127.0.0.1:{closed_port}/channel")


def test_a_bad_certificate_is_told_as_such(told, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        make_secure(server, tmp_path, 2021)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        message = told(f"https://127.0.0.1:{server.server_port}/channel")
        server.shutdown()
    assert "certificate of conda-forge could not be verified" in message


@pytest.mark.parametrize(
    ("said", "key"),
    [
        ("failed to link: No space left on device (os error 28)", "tools.no_space"),
        ("failed to fetch ca-certificates.conda: error sending request", "tools.offline"),
        ("ENOTFOUND: request failed", "tools.offline"),
        ("CERT_HAS_EXPIRED: request failed", "tools.certificate"),
        ("Permission denied (os error 13)", "tools.failed"),
    ],
)
def test_other_causes_are_told_in_the_installers_words(said, key):
    error = failure("npm", said)
    assert (error.key, error.values["cause"]) == (key, said)


def test_a_package_that_is_not_the_pinned_one_is_not_unpacked(tmp_path):
    write(tmp_path, "package/index.js", "other")
    with tarfile.open(archive := tmp_path / "other.tgz", "w:gz") as packed:
        packed.add(tmp_path / "package", "package")
    delivers = [sys.executable, "-c", f"import shutil; shutil.copy({str(archive)!r}, '.')"]
    with pytest.raises(InstallError, match=r"tools\.checksum"):
        npm.install(pins.npm_packages()[0], delivers, tmp_path / "katex")
    assert not (tmp_path / "katex").exists()


def test_linux_on_arm_has_the_builds_tools_and_says_why_it_has_no_quarto(monkeypatch, capsys):
    specs = " ".join(pins.conda_specs("linux-aarch64"))
    assert "pandoc" in specs and "typst" in specs and "quarto" not in specs
    monkeypatch.setattr(pins, "current_platform", lambda: "linux-aarch64")
    monkeypatch.setattr(toolchain, "chosen_quarto", lambda: "")
    monkeypatch.setenv("LANGUAGE", "en")
    assert main(["quarto", "render"]) == 1
    assert "no Quarto for this system, linux-aarch64" in capsys.readouterr().err
