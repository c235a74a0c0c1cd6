"""Typst, with the book's fonts and no others, so that every computer prints the same."""

import os
import re
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from coursebook.runtime.store import shared_store
from coursebook.runtime.toolchain import ToolError, prefix, run

_FONT_PACKAGES = ("font_source_serif_pro", "font_source_sans_pro")


def compile_typst(source: str, output: Path, root: Path, *options: str) -> None:
    fonts = os.pathsep.join(map(str, [*map(files, _FONT_PACKAGES), prefix() / "fonts"]))
    common = ["--root", str(root), "--ignore-system-fonts", "--font-path", fonts, "--jobs=1"]
    run("typst", "compile", *common, *options, "-", output, stdin=source)


def unprintable(characters: Collection[str]) -> str:
    """Those that none of the fonts has."""
    asked = sorted(characters)
    return shared_store().text("glyphs", asked, lambda: _missing(asked)) if asked else ""


def _missing(characters: list[str]) -> str:
    source = "\\\n".join(f'#"\\u{{{ord(character):x}}}"' for character in characters)
    # Only an archival PDF refuses what it cannot draw.
    options = "--pdf-standard=a-2b", "--diagnostic-format=short"
    with TemporaryDirectory() as folder:
        try:
            compile_typst(source, Path(folder, "out.pdf"), Path(folder), *options)
        except ToolError as error:
            if not (lines := re.findall(r"<stdin>:(\d+):", error.output)):
                raise
            return "".join(characters[int(line) - 1] for line in lines)
    return ""
