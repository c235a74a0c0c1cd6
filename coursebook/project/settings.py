"""YAML that remembers where each value was written."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from yaml.constructor import SafeConstructor

from coursebook.problems import BookError, Place, Problem, nearest
from coursebook.project.files import read_text

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TIGHT_COLON = re.compile(r" *(?:- +)?(?P<name>[a-z][\w-]*):(?!//)(?=\S)")
_OPENS_TEXT = re.compile(r""":\s+(?:[|>][-+]?\s*|"[^"]*|'[^']*)$""")
# What the library says, in English only, and the message for it.
_CAUSES = {
    "cannot start any token": "yaml_sign",
    "escape": "yaml_backslash",
    "quoted scalar": "yaml_quote",
}


@dataclass(frozen=True)
class Setting:
    """A value, or the lack of one. Reading it in the wrong shape adds to `problems`."""

    name: str
    node: yaml.Node | None
    place: Place
    problems: list[Problem]

    def __bool__(self) -> bool:
        return self.node is not None and not self.node.tag.endswith(":null")

    def __getitem__(self, key: str) -> "Setting":
        return self.entries().get(key, Setting(key, None, self.place, self.problems))

    @property
    def is_group(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    def entries(self) -> dict[str, "Setting"]:
        if not isinstance(self.node, yaml.MappingNode):
            return {}
        entries: dict[str, Setting] = {}
        for key, value in self.node.value:
            entry = self._child(str(key.value), value, key)
            if entries.setdefault(entry.name, entry) is not entry:
                entry.complain("repeated")
        return entries

    def only(self, known: Collection[str]) -> "Setting":
        """This group, which may hold no other keys."""
        if self and not self.is_group:
            self.complain("not_a_group")
        for key, entry in self.entries().items():
            if key not in known:
                entry.complain("unknown", nearest=nearest(key, known))
        return self

    def items(self) -> list["Setting"]:
        if isinstance(self.node, yaml.SequenceNode):
            return [self._child(self.name, node, node) for node in self.node.value]
        if self:
            self.complain("not_a_list")
        return []

    def text(self, default: str = "") -> str:
        if self and isinstance(self.node, yaml.ScalarNode):
            return str(self.node.value).strip()
        if self:
            self.complain("not_text")
        return default

    def choice(self, *options: str) -> str:
        """One of the options; the first unless set."""
        value = self.text(options[0]).lower()
        if value in options:
            return value
        self.complain("not_an_option", value=value, options=", ".join(options))
        return options[0]

    def plain(self) -> Any:
        """As Python's values."""
        try:
            return self.node and SafeConstructor().construct_document(self.node)
        except (yaml.YAMLError, ValueError):
            return self.text()

    def complain(self, key: str, **values: object) -> None:
        self.add(Problem(self.place, f"settings.{key}", {"name": self.name, **values}))

    def add(self, problem: Problem) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    def _child(self, name: str, node: yaml.Node, written_at: yaml.Node) -> "Setting":
        place = Place(self.place.path, written_at.start_mark.line + 1)
        return Setting(name, node, place, self.problems)


def read_settings(root: Path, path: str, problems: list[Problem]) -> Setting:
    return parse_settings(read_text(root, path), Place(path), problems)


def parse_settings(text: str, start: Place, problems: list[Problem]) -> Setting:
    """The text begins at that place."""
    node = _parsed(yaml.compose, "\n" * (start.line - 1) + text, Place(start.path))
    return Setting(start.path, node, start, problems)


def load_yaml(text: str, start: Place) -> Any:
    # `!expr` marks R code, which is not run.
    return _parsed(yaml.load, text.replace(": !expr ", ": "), start)


def _parsed(parse: Callable[[str, Any], Any], text: str, start: Place) -> Any:
    def refusal(row: int, key: str, **values: object) -> BookError:
        place = Place(start.path, start.line + min(row, text.rstrip().count("\n")))
        return BookError([Problem(place, f"settings.{key}", values)])

    # YAML takes `es:Otoño` for a text, and objects only further down, if at all.
    text_indent: int | None = None
    for row, line in enumerate(text.split("\n")):
        indent = len(line) - len(line.lstrip())
        if line.strip() and (text_indent is None or indent <= text_indent):
            if tight := _TIGHT_COLON.match(line):
                raise refusal(row, "tight_colon", name=tight["name"])
            text_indent = indent if _OPENS_TEXT.search(line) else None
    try:
        return parse(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        # An unclosed quote is noticed lines later; its context is where it opened.
        opened = error.context_mark if "scanning" in (error.context or "") else None
        mark = opened or error.problem_mark
        said = f"{error.problem} {error.context}"
        key = next((key for words, key in _CAUSES.items() if words in said), "yaml")
        raise refusal(mark.line if mark else 0, key) from None
    except (yaml.YAMLError, ValueError):
        raise refusal(0, "yaml") from None
