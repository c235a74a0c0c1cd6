"""Which of a book's files are machinery, and what each was like when released."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from coursebook.project.theme import THEME
from coursebook.scaffold.merge import lines_of, short_hash

# The publishing workflow runs this copy: the tool is in no package index to install it from.
TOOL = ".github/tool"
ORIGIN = ".origin.json"
FIRST_ORIGIN = Path(__file__).with_name("origin-0.1.0.json")
"""For the books of the first release, which carry none."""
_MACHINERY = (f"{THEME}/", f"{TOOL}/", ".github/workflows/publish.yml", "docs/", ".gitignore")


def machinery(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path: files[path] for path in sorted(files) if path.startswith(_MACHINERY)}


def is_known_by_line(path: str) -> bool:
    """All but the tool's code. Its lists of packages are for the instructor to add to."""
    return not re.match(f"{TOOL}/.+/", path)


def fingerprint(path: str, content: bytes) -> str:
    if is_known_by_line(path):
        return "".join(map(short_hash, lines_of(content)))
    return short_hash(b"\n".join(lines_of(content)), 12)


def origin_path(path: str) -> str:
    """The theme has an origin of its own, since it may be copied or deleted as a whole."""
    return f"{THEME}/{ORIGIN}" if path.startswith(f"{THEME}/") else ORIGIN


def origin_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    origins: dict[str, dict[str, str]] = {}
    for path, content in machinery(files).items():
        origins.setdefault(origin_path(path), {})[path] = fingerprint(path, content)
    return {path: json.dumps(each, indent=0).encode() + b"\n" for path, each in origins.items()}


def words_as_toml(content: bytes) -> bytes:
    """The first release kept the theme's words in JSON."""

    def quoted(text: object) -> str:
        return json.dumps(text, ensure_ascii=False)

    def key(name: str) -> str:
        return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else quoted(name)

    return "\n".join(
        f"[{key(name)}]\n" + "".join(f"{key(each)} = {quoted(texts[each])}\n" for each in texts)
        for name, texts in json.loads(content).items()
    ).encode()
