"""The site as a mapping of paths to contents."""

from collections.abc import Callable, Mapping
from pathlib import Path

from coursebook.runtime.parallel import in_parallel

Content = bytes | Path | Callable[[], bytes | Path]
"""A callable is made only when it is asked for: the preview makes just what the reader opens."""
Site = Mapping[str, Content]


def made(content: Content) -> bytes | Path:
    return content() if callable(content) else content


def content_bytes(content: Content) -> bytes:
    ready = made(content)
    return ready.read_bytes() if isinstance(ready, Path) else ready


def make_all(site: Site) -> dict[str, bytes | Path]:
    lazy = [path for path, content in site.items() if callable(content)]
    ready = dict(zip(lazy, in_parallel(lambda path: made(site[path]), lazy), strict=True))
    return {path: ready[path] if callable(content) else content for path, content in site.items()}
