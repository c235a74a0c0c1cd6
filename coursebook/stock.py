"""`python -m coursebook.stock THEME LANGUAGE`: the theme's blocks, for stock Quarto.

Pandoc's JSON of a page's headings and blocks goes in. It comes out as the build's own HTML writer
would get it.
"""

import json
import sys
from pathlib import Path

from coursebook.document.blocks import shape_blocks
from coursebook.document.quizzes import name_quizzes
from coursebook.markup.decode import decoded
from coursebook.markup.encode import document
from coursebook.markup.nodes import Node
from coursebook.markup.reader import read_titles
from coursebook.project.theme import read_theme
from coursebook.runtime.toolchain import katex_folder, library_script


def main(folder: str, language: str) -> None:
    theme, root = (
        read_theme(Path(folder)),
        Node("Page", decoded(json.load(sys.stdin.buffer)["blocks"])),
    )
    read_titles(root)
    shape_blocks(root, theme, language)
    name_quizzes(root.walk())
    context = {
        "words": theme.words[language],
        "katex": katex_folder(),
        "plotly": library_script("plotly"),
    }
    print(document(root.children, {"context": json.dumps(context, default=str)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
