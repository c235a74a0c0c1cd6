"""YAML that remembers where each value was written."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import yaml

from coursebook.problems import BookError, Place, Problem, nearest
from coursebook.project.text import read_text

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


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

    def complain(self, key: str, **values: object) -> None:
        problem = Problem(self.place, f"settings.{key}", {"name": self.name, **values})
        if problem not in self.problems:
            self.problems.append(problem)

    def _child(self, name: str, node: yaml.Node, written_at: yaml.Node) -> "Setting":
        place = Place(self.place.path, written_at.start_mark.line + 1)
        return Setting(name, node, place, self.problems)


def read_settings(root: Path, path: str, problems: list[Problem]) -> Setting:
    try:
        node = yaml.compose(read_text(root, path), LOADER)
    except yaml.YAMLError as error:
        line, cause = yaml_fault(error)
        raise BookError([Problem(Place(path, line + 1), "settings.yaml", cause)]) from None
    return Setting(path, node, Place(path), problems)


def yaml_fault(error: yaml.YAMLError) -> tuple[int, dict[str, object]]:
    """The line, from 0, at which to look, and the values for the message `settings.yaml`."""
    if not isinstance(error, yaml.MarkedYAMLError):
        return 0, {"cause": str(error).splitlines()[0]}
    # An unclosed quote is noticed lines later; its context is where it opened.
    opened = error.context_mark if "scanning" in (error.context or "") else None
    mark = opened or error.problem_mark
    return (mark.line if mark else 0), {"cause": error.problem}
