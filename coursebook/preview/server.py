"""Serves the last good site from memory, on loopback, and tells its pages of each change."""

import html
import json
import mimetypes
import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from coursebook.outputs.site import Site, content_bytes
from coursebook.problems import BookError, Place, Problem, as_problems, describe
from coursebook.problems.console import Console
from coursebook.problems.messages import message

PORT = 4200
_NEWS = "_preview/news"
_CLIENT = "_preview/client.js"
_BLANK_PAGE = b'<!doctype html><meta charset="utf-8"><title>coursebook</title><body></body>'


class Server(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, port: int, console: Console) -> None:
        super().__init__(("127.0.0.1", port), _Request)
        self.console = console
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self._site: Site = {}
        self._version = self._news_id = secrets.token_hex(4)
        self._problems: Sequence[Problem] = ()
        self._running = False
        self._good_pages: dict[str, bytes] = {}
        self._update = threading.Condition()
        self._reloaded = threading.Event()

    def show(
        self, problems: Sequence[Problem], site: Site | None = None, running: bool = False
    ) -> None:
        """Without a site, the problems go over the one that is there."""
        with self._update:
            if site is not None:
                self._site, self._version = site, secrets.token_hex(4)
                self._reloaded.clear()
            self._problems, self._running = problems, running
            self._news_id = secrets.token_hex(4)
            self._update.notify_all()

    def wait_for_reload(self) -> None:
        self._reloaded.wait(1 if self._good_pages else 0)

    def news(self, seen: str) -> dict[str, object]:
        """The present state, once it differs from the one that the page has seen."""
        with self._update:
            self._update.wait_for(lambda: self._news_id != seen, timeout=25)
            language = self.console.language
            errors = [problem for problem in self._problems if not problem.notice]
            notices = [problem for problem in self._problems if problem.notice]
            texts = describe(errors or notices, language)
            state = "running" if self._running else "notices"
            state = "errors" if errors else state if self._site else "building"
            return {
                "id": self._news_id,
                "version": self._version,
                "state": state,
                "title": message(f"preview.{state}", language, count=len(texts)),
                "texts": texts,
            }

    def file(self, path: str) -> tuple[HTTPStatus, str, bytes]:
        with self._update:
            site, version = self._site, self._version
        status = HTTPStatus.OK
        if path not in site:
            status = HTTPStatus.NOT_FOUND if site else HTTPStatus.SERVICE_UNAVAILABLE
            path = "404.html"
        is_page = path.endswith(".html")
        try:
            with as_problems():
                content = content_bytes(site.get(path, _BLANK_PAGE))
        except BookError as error:
            self.show(error.problems)
            self.console.report(error.problems)
            if not is_page:
                return HTTPStatus.INTERNAL_SERVER_ERROR, "error.txt", str(error).encode()
            content = self._good_pages.get(path, _BLANK_PAGE)
        if is_page:
            self._good_pages[path] = content
            self._reloaded.set()
            stopped = html.escape(message("preview.stopped", self.console.language))
            data = f'data-version="{version}" data-stopped="{stopped}"'
            script = f'<script src="/{_CLIENT}" {data}></script>'
            before, end, after = content.rpartition(b"</body>")
            content = before + script.encode() + end + after if end else content + script.encode()
        return status, path, content


def listen(port: int | None, console: Console) -> Server:
    """On the port asked for; or on the usual one, or failing that on any."""
    try:
        return Server(PORT if port is None else port, console)
    except (OSError, OverflowError):
        if port is None:
            return Server(0, console)
        raise BookError([Problem(Place("--port"), "preview.port", {"port": port})]) from None


class _Request(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        path = unquote(address.path).removeprefix("/")
        # A page of another site could otherwise read the draft by pointing its own name here.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self._send(HTTPStatus.FORBIDDEN, "error.txt", b"")
        elif path == _NEWS:
            news = self.server.news(parse_qs(address.query).get("seen", [""])[0])
            self._send(HTTPStatus.OK, "news.json", json.dumps(news).encode())
        elif path == _CLIENT:
            self._send(HTTPStatus.OK, path, Path(__file__).with_name("client.js").read_bytes())
        else:
            self._send(*self.server.file(path + "index.html" if path[-1:] in ("", "/") else path))

    def _send(self, status: HTTPStatus, name: str, content: bytes) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        # The browser drops requests whenever it reloads.
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
            self.send_header("Content-Length", str(len(content)))
            # Figures are named after their content, and fonts do not change.
            lasting = status == HTTPStatus.OK and ("/figures/" in name or name.endswith(".woff2"))
            self.send_header("Cache-Control", "max-age=3600" if lasting else "no-store")
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        pass
