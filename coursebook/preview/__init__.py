"""Live editing: rebuilds what a save changed, and tells the browser."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coursebook.execute import Executor
from coursebook.preview.server import Server, listen
from coursebook.preview.updates import Updates
from coursebook.preview.watcher import Watcher
from coursebook.problems.console import Console


def preview(root: Path, console: Console, port: int | None, open_browser: bool) -> None:
    with (
        _serving(port, console) as server,
        Watcher(root.resolve()) as watcher,
        Executor(console) as executor,
    ):
        console.say("progress.serving", url=server.url)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        Updates(console, executor, server=server, watcher=watcher).follow_saves(root)


@contextmanager
def _serving(port: int | None, console: Console) -> Iterator[Server]:
    with listen(port, console) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
