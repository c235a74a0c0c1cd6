"""The settings at a chapter's top."""

import re
from dataclasses import dataclass, field
from typing import Any

from coursebook.problems import BookError, Place, Problem
from coursebook.project.options import (
    HOLDING,
    INHERITED,
    cell_defaults,
    quarto_names,
    tell_unobeyed,
)
from coursebook.project.settings import Setting, parse_settings

DETAILS = ("subtitle", "author", "date", "abstract")
"""Shown under the title."""
FIELD_CLASS = "front-"
_OBEYED = ("title", "description", *DETAILS, *HOLDING, *INHERITED, "execute", "format")


@dataclass
class FrontMatter:
    """Of a chapter with its includes. A later block adds to an earlier one."""

    draft: bool = False
    answers: bool = True
    cell_defaults: dict[str, Any] = field(default_factory=dict)
    title: Place | None = None
    blocks: list[Setting] = field(default_factory=list)

    def read(self, text: str, start: Place, problems: list[Problem]) -> list[tuple[str, Place]]:
        """The lines of Markdown that stand for it: its title, and a Div for each text."""
        try:
            fields = tell_unobeyed(parse_settings(text, start, problems), _OBEYED)
        except BookError as error:
            problems += error.problems
            self.title = start if "title" in text else None
            return [("# …", start), ("", start)] * bool(self.title)
        self.blocks.append(fields)
        if (online := fields["format"]["html"]).is_group:
            tell_unobeyed(online, INHERITED)
        self.cell_defaults |= cell_defaults(fields)
        self.draft |= fields["draft"].choice("false", "true") == "true"
        self.answers &= fields["answers"].choice("true", "false") == "true"
        for name in HOLDING:
            if name in fields.entries() and not fields[name]:
                fields[name].complain("not_an_option", value="", options="true, false")
        lines: list[tuple[str, Place]] = []
        if (title := _words(fields["title"])) and not self.title:
            self.title = fields["title"].place
            lines += (f"# {title}", self.title), ("", self.title)
        for name in ("description", *DETAILS):
            # The day of a build is no part of the book.
            if (words := _words(fields[name])) and words not in ("today", "now", "last-modified"):
                marked = f"::: {{.{FIELD_CLASS}{name}}}", _as_paragraph(words), ":::", ""
                lines += ((each, fields[name].place) for each in marked)
        return lines


def opens_settings(first_line: str) -> bool:
    """Whether the line under a --- in the middle of a chapter is one of Quarto's settings."""
    name, colon, _ = first_line.partition(":")
    return bool(colon) and name in {*quarto_names("document"), *_OBEYED}


def _words(setting: Setting) -> str:
    """Authors may be a list, each with a `name`."""
    if setting.is_list:
        return ", ".join(filter(None, map(_words, setting.items())))
    if setting.is_group:
        parts = [setting["name"]] if setting["name"] else setting.entries().values()
        return " ".join(map(_words, parts))
    return " ".join(setting.text().split())


def _as_paragraph(words: str) -> str:
    """So that "1. Week" or "A. Pérez" is no list."""
    return re.sub(r"^(\w+)([.)])(?= )", r"\1\\\2", words)
