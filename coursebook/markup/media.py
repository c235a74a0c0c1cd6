"""Videos, frames and pictures of other sites: written as images, and loaded only on a click."""

import posixpath
import re
import shlex
from collections.abc import Sequence
from urllib.parse import parse_qs, urlsplit

from coursebook.markup.nodes import Node

_SUFFIXES = {
    **dict.fromkeys((".mp4", ".webm", ".ogv", ".mov", ".m4v"), "video"),
    **dict.fromkeys((".mp3", ".wav", ".ogg", ".m4a"), "audio"),
    ".html": "frame",
    **dict.fromkeys((".tex", ".tikz", ".eps"), "latex"),
}
_YOUTUBE = re.compile(
    r"(?:youtu\.be/|youtube(?:-nocookie)?\.com/(?:embed/|shorts/|live/|watch\?(?:.*&)?v=))([\w-]+)"
)
_VIMEO = re.compile(r"//(?:www\.)?vimeo\.com/(\d+)")


def is_remote(address: str) -> bool:
    return bool(re.match(r"(?i)(?:https?:)?//", address))


def embed_kind(node: Node) -> str:
    """`video`, `audio`, `frame`, another site's `picture`, or a drawing for `latex` alone."""
    if node.kind != "Image":
        return ""
    suffix = posixpath.splitext(re.split("[?#]", node.text)[0])[1].lower()
    kind = _SUFFIXES.get(suffix) or node.attributes.get("embed")
    return "video" if _YOUTUBE.search(node.text) else kind or "picture" * is_remote(node.text)


def player(address: str, start: str = "") -> str:
    """The page that plays a video of YouTube or Vimeo in a frame; nothing for any other."""
    if found := _YOUTUBE.search(address):
        query = parse_qs(urlsplit(address).query)
        moment = start or next(iter(query.get("start", query.get("t", []))), "").removesuffix("s")
        extra = f"?start={moment}" * moment.isdigit()
        extra = extra or (f"?list={query['list'][0]}" if "list" in query else "")
        return f"https://www.youtube-nocookie.com/embed/{found[1]}{extra}"
    if found := _VIMEO.search(address):
        return f"https://player.vimeo.com/video/{found[1]}"
    return address if "//player.vimeo.com/" in address else ""


def video_markdown(words: Sequence[str]) -> str:
    """For `{{< video ADDRESS title="…" >}}`; nothing if it cannot be read."""
    try:
        _, address, *rest = shlex.split(" ".join(words))
    except ValueError:
        return ""
    options = dict(each.split("=", 1) for each in rest if "=" in each)
    title = re.sub(r"[^\w\s]", r"\\\g<0>", options.get("title") or options.get("aria-label", ""))
    start = f" start={options['start']}" if options.get("start", "").isdigit() else ""
    address = re.sub(r"^(?:src|url)=", "", address)
    return f'![](<{address}>){{embed=video{start} alt="{title}"}}'
