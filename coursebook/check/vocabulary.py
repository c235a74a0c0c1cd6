"""Classes and attributes. One that is only not obeyed is a notice; a misspelling is an error."""

import re
from collections.abc import Iterator, Mapping

from coursebook.check.cells import CURLY_QUOTES
from coursebook.markup import arrangement, conditions
from coursebook.markup.nodes import Node, Tree
from coursebook.problems import Problem, misspelt, nearest
from coursebook.project.options import meant
from coursebook.project.theme import Theme

_Known = Mapping[str, tuple[str, ...]]
_CONDITIONAL = ("content-visible", "content-hidden")
_ANYWHERE = ("lang", "style", "title", "align", "hidden")
_PICTURE = ("fig-alt", "alt", "width", "height", "fig-align", "embed", "start")
# For what is no block of the theme: each class with the attributes that it takes; "" is any class.
_CLASSES: dict[str, _Known] = {
    "Div": {
        "": ("name", "width", "fig-alt", "fig-align", *arrangement.LAYOUTS),
        # Bookdown's names, which go with a label that says the same.
        **dict.fromkeys(("theorem", "lemma", "corollary", "proposition", "conjecture"), ()),
        **dict.fromkeys(("definition", "example", "algorithm", "summary", "column-margin"), ()),
        "fold": ("open",),
    },
    "Span": dict.fromkeys(("smallcaps", "underline", "mark", "kbd", "small", "abbr", "dfn"), ()),
    "Header": {"unnumbered": ()},
    "Image": {"": _PICTURE, "lightbox": ()},
    "Figure": {},
    "Link": {"": ("target", "download", "rel"), "uri": (), "email": ()},
    "Table": {},
}


def vocabulary_problems(tree: Tree, theme: Theme) -> Iterator[Problem]:
    blocks = {name: tuple(block.attributes) for name, block in theme.blocks.items()}
    conditional = {name: blocks[name] for name in _CONDITIONAL}
    for node in tree.of(*_CLASSES):
        known = {"Div": blocks, "Span": conditional}.get(node.kind, {}) | {**_CLASSES[node.kind]}
        if not node.role and (node.classes or node.attributes):
            unknown = list(_classes(node, known))
            yield from unknown or _attributes(node, known)


def _classes(node: Node, known: _Known) -> Iterator[Problem]:
    for name in node.classes:
        if name in (*known, "hidden", "no-slide") or arrangement.PLACINGS.fullmatch(name):
            continue
        if node.kind == "Div" and re.search("[{}]", name):
            yield node.problem("bad_fence", written=f"::: {name}")
            return
        if close := meant(name.lstrip("."), known.keys() - {""}):
            yield node.problem("unknown_class", name=name, nearest=close)
        elif name.startswith("content-") or name in ("answer", "solution", "hint"):
            yield node.problem("unknown_class", name=name, nearest=nearest(name, known))
        else:
            yield node.notice("plain_class", name=name)


def _attributes(node: Node, known: _Known) -> Iterator[Problem]:
    allowed = [*_ANYWHERE, *(name for each in ("", *node.classes) for name in known.get(each, ()))]
    is_conditional = not set(node.classes).isdisjoint(_CONDITIONAL)
    for name, value in node.attributes.items():
        is_quoted = CURLY_QUOTES.fullmatch(value[:1]) and CURLY_QUOTES.fullmatch(value[-1])
        if name.startswith("course-"):
            continue
        if is_quoted and " " not in value:
            yield node.problem("curly_quotes")
        elif name in allowed:
            yield from _value(node, name, value)
        elif misspelt(name, allowed) or is_conditional or name.startswith(("when-", "unless-")):
            yield node.problem("unknown_attribute", name=name, nearest=nearest(name, allowed))
        else:
            yield Problem(node.place, "settings.ignored", {"name": name}, notice=True)


def _value(node: Node, name: str, value: str) -> Iterator[Problem]:
    is_condition = name.startswith(("when-", "unless-"))
    options = conditions.VALUES.get(name.partition("-")[2]) if is_condition else None
    options = ("true", "false") if name == "collapse" else options
    if name in arrangement.LAYOUTS and not arrangement.rows({name: value}, 1):
        yield node.problem("bad_layout", name=name, value=value)
    elif options and (value if is_condition else value.lower()) not in options:
        # What is kept for a profile or a format of another book is only never shown.
        is_hidden = name.startswith("when-") == ("content-visible" in node.classes)
        if is_condition and is_hidden and not misspelt(value, options):
            yield node.notice("never_shown", name=name, value=value)
        else:
            values = {"name": name, "value": value, "options": ", ".join(options)}
            yield Problem(node.place, "settings.not_an_option", values)
