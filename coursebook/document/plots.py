"""Plotly's figures: live online, and elsewhere their description and where to find them."""

import html
import json
import re
from contextlib import suppress
from typing import Any

from coursebook.document.online import pointer
from coursebook.execute.results import Output
from coursebook.markup.conditions import only_for
from coursebook.markup.nodes import Node, text

_MIME_TYPE = "application/vnd.plotly.v1+json"
_CALL = re.compile(r'Plotly\.newPlot\(\s*"[\w-]+"')
_COMMA = re.compile(r"\s*,\s*")


def figure_of(output: Output) -> dict[str, Any] | None:
    """Some of Plotly's renderers, and `to_html`, give only a script that draws it."""
    if _MIME_TYPE in output:
        return dict(output[_MIME_TYPE])
    markup, parts = output.get("text/html", ""), list[object]()
    with suppress(ValueError):
        end = call.end() if (call := _CALL.search(markup)) else 0
        while call and len(parts) < 2 and (comma := _COMMA.match(markup, end)):
            part, end = json.JSONDecoder().raw_decode(markup, comma.end())
            parts.append(part)
    return dict(zip(("data", "layout"), parts, strict=True)) if len(parts) == 2 else None


def only_loads_plotly(output: Output) -> bool:
    return "window.PlotlyConfig" in output.get("text/html", "") and not figure_of(output)


def plot(figure: dict[str, Any], description: str) -> list[Node]:
    data = json.dumps(figure, separators=(",", ":")).replace("<", "\\u003c")
    height = figure.get("layout", {}).get("height")
    mount = (
        f'<div class="live plot-mount" data-needs="plotly" '
        f'style="--height: {height if isinstance(height, int | float) else 450}px">'
        f'<script type="application/json">{data}</script><p>{html.escape(description)}</p></div>'
    )
    return [
        only_for("html", [Node("RawBlock", text=mount, detail="html", role="mount")]),
        pointer([text(description), Node("LineBreak")] * bool(description)),
    ]
