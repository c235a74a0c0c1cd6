"""HTML that an author typed, read by Pandoc so that it reaches every output.

Pandoc's Markdown leaves each tag raw, with ordinary nodes between them. The tags are read again as
one text, in which a numbered element stands for each of those nodes.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from lxml import html
from lxml.html import HtmlElement

from coursebook.markup.conditions import only_for
from coursebook.markup.nodes import Node, placed

TAG = re.compile(r"<(?P<closing>/?)(?P<name>[A-Za-z][\w-]*)[^>]*>")
_READ = frozenset(
    """a abbr article aside audio b big blockquote br caption center cite code col colgroup dd del
    details dfn div dl dt em embed figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i
    iframe img ins kbd li mark ol p picture pre q s samp section small source span strike strong sub
    summary sup table tbody td tfoot th thead tr track tt u ul var video wbr""".split()  # noqa: SIM905
)
_UNSEEN = frozenset(("style", "link", "meta"))
_NEED_A_BROWSER = frozenset(
    """script noscript svg canvas object param form input button select option textarea label map
    area g path rect circle ellipse line polyline polygon text""".split()  # noqa: SIM905
)
_MEDIA = {"iframe": "frame", "embed": "frame", "video": "video", "audio": "audio"}
_STANDS_FOR = "course-node"


@dataclass
class _Run:
    """Siblings, from the first tag to the last."""

    parent: Node
    start: int
    end: int
    held: list[Node] = field(default_factory=list)

    @property
    def is_inline(self) -> bool:
        return self.parent.children[self.start].kind == "RawInline"

    def markup(self) -> str:
        parts = []
        for node in self.parent.children[self.start : self.end]:
            if _is_read(node):
                parts.append(node.text)
            else:
                tag = "span" if self.is_inline or node.kind == "Plain" else "div"
                parts.append(f'<{tag} data-{_STANDS_FOR}="{len(self.held)}">x</{tag}>')
                self.held.append(node)
        body = parse("".join(parts))
        # Pandoc keeps only the text of code.
        for holder in body.xpath(f".//*[@data-{_STANDS_FOR}][ancestor::code or ancestor::pre]"):
            node = self.held[int(holder.get(f"data-{_STANDS_FOR}"))]
            holder.text = node.text or node.words()
        for style in list(body.iter(*_UNSEEN)):
            style.drop_tree()
        return html.tostring(as_pandoc_reads(body), encoding="unicode")

    def replace(self, read: Node) -> None:
        first = self.parent.children[self.start]
        own = self.parent.children[self.start : self.end]
        placed(read, first.place, first.start)
        styles = re.findall(r"(?is)<style.*?</style>", "".join(n.text for n in own if _is_read(n)))
        if self.is_inline:
            read.children = list(_inlines(read))
        nodes = read.rewrite(self._restored).children
        for node in nodes if self.parent.kind in ("Page", "Div") else ():
            node.kind = "Para" if node.kind == "Plain" else node.kind
        online = [_online(Node(first.kind, text=each, detail="html")) for each in styles]
        self.parent.children[self.start : self.end] = online + nodes

    def _restored(self, node: Node) -> list[Node] | None:
        if _STANDS_FOR not in node.attributes or not node.attributes[_STANDS_FOR].isdigit():
            return None
        held = self.held[int(node.attributes[_STANDS_FOR])]
        return held.children if held.kind == "Plain" else [held]


def read_html(root: Node, read: Callable[[Sequence[str]], list[Node]]) -> None:
    """`read` gives a Div for each text of HTML. A tag that is no tag of HTML is left raw."""
    root.rewrite(_kept_for_browsers)
    runs = []
    for parent in (root, *root.walk()):
        if tags := [at for at, node in enumerate(parent.children) if _is_read(node)]:
            runs.append(_Run(parent, tags[0], tags[-1] + 1))
    # The inner ones first, since an outer one takes their nodes as they are.
    for run, result in [*zip(runs, read([run.markup() for run in runs]), strict=True)][::-1]:
        run.replace(result)


def parse(markup: str) -> HtmlElement:
    """The markup's elements, under one parent."""
    # Threads that share lxml's default parser corrupt its table of names, and crash.
    return html.document_fromstring(f"<body>{markup}</body>", parser=html.HTMLParser())[0]


def as_pandoc_reads(body: HtmlElement) -> HtmlElement:
    """With the elements that it would drop turned into those that it keeps."""
    for element in list(body.iter(*_MEDIA)):
        source = next(iter(element.xpath("@src | source/@src")), "")
        kind, title = _MEDIA[str(element.tag)], element.get("title", "")
        element.clear(keep_tail=True)
        element.tag = "img"
        element.attrib.update({"src": source, "alt": title, "data-embed": kind})
    for element in body.iter("center", "details", "summary", "font", "p", "aside"):
        if element.tag == "font":
            element.set("style", f"color: {element.attrib.pop('color', 'inherit')}")
            element.tag = "span"
        elif element.tag != "p":
            element.set("class", {"details": "fold"}.get(tag := str(element.tag), tag))
            element.tag = "div"
        elif "center" in element.get("align", "") + element.get("style", ""):
            element.tag = "div"
    return body


def _tags(node: Node) -> set[str]:
    is_html = node.kind in ("RawInline", "RawBlock") and node.detail == "html" and not node.role
    return {tag["name"].lower() for tag in TAG.finditer(node.text)} if is_html else set()


def _is_read(node: Node) -> bool:
    """A whole block may hold any tags; a lone one that HTML lacks is a word in angle brackets."""
    return not _tags(node).isdisjoint(_READ)


def _kept_for_browsers(node: Node) -> list[Node] | None:
    tags = _tags(node)
    is_active = not tags.isdisjoint(_NEED_A_BROWSER) or ("iframe" in tags and "srcdoc" in node.text)
    # A bare <label> or <option> in a sentence is more likely a word.
    is_word = node.kind == "RawInline" and re.fullmatch(r"<\w+>", node.text)
    return [_online(node)] if (is_active and not is_word) or (tags and tags <= _UNSEEN) else None


def _online(raw: Node) -> Node:
    raw.role = "html"
    wrapper = only_for("html", [raw])
    wrapper.kind = "Span" if raw.kind == "RawInline" else "Div"
    wrapper.place, wrapper.start = raw.place, raw.start
    return wrapper


def _inlines(block: Node) -> Iterator[Node]:
    for child in block.children:
        if child.kind in ("Para", "Plain", "Header"):
            yield from child.children
        else:
            yield from _inlines(child)
