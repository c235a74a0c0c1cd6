"""Real Chromium, on a site served from a sub-folder of a loopback server.

`visit("es/03-biplot.html", width=360, color_scheme="dark")` opens a page of the built site, in a
fresh browser profile; other keywords go to Playwright's `new_context`. The test fails if the page
logs an error or asks for anything outside the server (such a request is never sent).
`serve(folder)` gives the address of any other folder, which `visit` takes too.
"""

import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

import pytest

SUB_FOLDER = "/courses/pca/"


class StaticHost(SimpleHTTPRequestHandler):
    """Behaves as GitHub Pages does: a sub-folder, and the site's 404.html at any wrong address."""

    def translate_path(self, path):
        inside = path.startswith(SUB_FOLDER)
        return super().translate_path(path.removeprefix(SUB_FOLDER) if inside else "/outside")

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, "404.html")
        if code == HTTPStatus.NOT_FOUND and page.exists():
            self.error_message_format = page.read_text(encoding="utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def serve():
    with ExitStack() as servers:

        def start(folder):
            handler = partial(StaticHost, directory=folder)
            server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}{SUB_FOLDER}"

        yield start


@pytest.fixture(scope="session")
def site_url(serve, site):
    return serve(site)


@pytest.fixture(scope="module")
def browser():
    """Not kept for the session: no kernel can be driven while Playwright's event loop runs."""
    api = pytest.importorskip("playwright.sync_api", reason="needs a browser: Playwright")
    with api.sync_playwright() as playwright:
        # The shell opens a page in a third of the time.
        names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
        found = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(found).exists():
            pytest.skip("needs a browser: Chromium is not installed")
        # The software renderer gives WebGL on a machine without a graphics card.
        chromium = playwright.chromium.launch(
            executable_path=found,
            args=[
                "--enable-unsafe-swiftshader",
                "--disable-gpu-compositing",
                "--font-render-hinting=none",
            ],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def complaints():
    """Console errors and outside requests so far. A test that expects some clears the list."""
    return []


@pytest.fixture
def visit(browser, complaints, request):
    contexts = []

    def refuse(route):
        complaints.append(f"outside request: {route.request.url}")
        route.abort()

    def note(message):
        if message.type == "error":
            complaints.append(f"{message.text} ({message.location['url']})")

    def open_page(path, width=1280, height=800, before=None, **options):
        """`before` is a script to run ahead of each page's own."""
        url = path if "://" in path else urljoin(request.getfixturevalue("site_url"), path)
        home = "file:" if url.startswith("file:") else urljoin(url, "/")
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.route(lambda address: not address.startswith((home, "blob:", "data:")), refuse)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture(scope="session")
def specimen_url(serve, specimen_site):
    return serve(specimen_site)


@pytest.fixture
def read(visit, specimen_url):
    """As `visit`, on the specimen book."""
    return lambda path, **options: visit(specimen_url + path, **options)
