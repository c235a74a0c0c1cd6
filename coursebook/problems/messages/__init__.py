"""What the command line says, in Spanish and English. Each TOML file here is a topic."""

import locale
import os
import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("es", "en")


def message(key: str, language: str, /, **values: object) -> str:
    """The entry `topic.key`, with its `{placeholders}` filled."""
    topic, _, entry = key.partition(".")
    return _topic(topic)[entry][language].format(**values)


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locale "Spanish_Argentina".
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    return "es" if name.lower().startswith(("es", "spanish")) else "en"


@cache
def _topic(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
