"""LaTeX outside formulas, and macros. Pandoc expands the one and reads the other."""

import re
from collections.abc import Callable, Sequence

from coursebook.markup.conditions import page_break
from coursebook.markup.nodes import Node, placed

Reader = Callable[[Sequence[tuple[str, str]]], list[Node]]

_ENVIRONMENT = re.compile(
    r"\s*\\begin\{(?:align|alignat|flalign|gather|equation|multline|eqnarray|displaymath|aligned"
    r"|split|array|cases|[pbv]?matrix)\*?\}"
)
DEFINES = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def|let)(?![A-Za-z])"
)
_FORMULA = "formula-"
_BREAK = re.compile(r"\\(?:newpage|clearpage|cleardoublepage|pagebreak)\b")
# They only space, index or set type, in a way that is LaTeX's own.
_LAYOUT = re.compile(
    r"\\(?:(?:index|[vh]space\*?|label|usepackage|thispagestyle|pagenumbering)\s*"
    r"(?:\[[^]]*\])?\{(?:[^{}]|\{[^{}]*\})*\}|(?:setcounter|setlength)\{[^{}]*\}\{[^{}]*\}"
    r"|(?:noindent|indent|centering|(?:small|med|big)skip|[vh]fill|tiny|scriptsize|footnotesize"
    r"|small|normalsize|[lL]arge|[hH]uge|FloatBarrier|(?:main|back|front)matter|appendix|par"
    r"|newpage|clearpage|cleardoublepage|pagebreak|nopagebreak|printindex)(?![A-Za-z]))"
)


def read_tex(root: Node, read: Reader) -> None:
    """What is left raw is what Pandoc does not know."""
    root.rewrite(_as_formula)
    _expand_macros(root, read)
    raws = [node for node in root.walk() if _is_tex(node) and _LAYOUT.sub("", node.text).strip()]
    texts = [("latex+raw_tex-smart", _LAYOUT.sub("", node.text)) for node in raws]
    results = dict(zip(raws, read(texts), strict=True))

    def understood(node: Node) -> list[Node] | None:
        if not _is_tex(node):
            return None
        if node not in results:
            marks = [page_break()] * bool(_BREAK.search(node.text))
            return [Node("Para", marks)] * len(marks) if node.kind == "RawBlock" else marks
        result = placed(results[node], node.place, node.start)
        kinds = {each.kind for each in result.walk()}
        # A link within the page is what Pandoc makes of \ref, which has nothing to name here.
        is_local = any(each.kind == "Link" and each.text[:1] == "#" for each in result.walk())
        is_whole = kinds.isdisjoint(("RawInline", "RawBlock")) and result.words() and not is_local
        if node.kind == "RawBlock" or not is_whole:
            return result.children if is_whole else None
        if [each.kind for each in result.children] != ["Para"]:
            return None
        return result.children[0].children + [Node("Text", text=" ")] * node.text[-1].isspace()

    root.rewrite(understood)


def _is_tex(node: Node) -> bool:
    return node.kind in ("RawInline", "RawBlock") and node.detail == "tex"


def _as_formula(node: Node) -> list[Node] | None:
    # A visual editor marks what was typed bare as being for LaTeX alone.
    is_marked = node.kind in ("RawInline", "RawBlock") and node.detail == "latex"
    if is_marked and (
        _ENVIRONMENT.match(node.text) or not _LAYOUT.sub("", _split(node.text)[1]).strip()
    ):
        node.detail = "tex"
    if not (_is_tex(node) and _ENVIRONMENT.match(node.text)):
        return None
    is_block = node.kind == "RawBlock"
    node.kind, node.detail = "Math", True
    return [Node("Para", [node], place=node.place, start=node.start)] if is_block else None


def _expand_macros(root: Node, read: Reader) -> None:
    """A macro holds from its definition, in a formula or outside one, to the page's end."""
    nodes = [node for node in root.walk() if node.kind == "Math" or _is_tex(node)]
    first = next((at for at, node in enumerate(nodes) if DEFINES.search(node.text)), len(nodes))
    if not (nodes := nodes[first:]):
        return
    parts = []
    for at, node in enumerate(nodes):
        definitions, node.text = _split(node.text)
        parts += definitions
        if node.kind == "Math" and node.text.strip():
            parts.append(f"::: {{#{_FORMULA}{at}}}\n$${node.text.strip()}$$\n:::")
    [result] = read([("markdown+latex_macros", "\n\n".join(parts))])
    # One that Pandoc cannot read stays as typed, and its unknown command is told at its line.
    for block in (each for each in result.walk() if each.id.startswith(_FORMULA)):
        if formula := next((each for each in block.walk() if each.kind == "Math"), None):
            nodes[int(block.id.removeprefix(_FORMULA))].text = formula.text
    emptied = {node for node in nodes if not node.text.strip()}
    root.rewrite(lambda node: [] if node in emptied else None)


def _split(tex: str) -> tuple[list[str], str]:
    """Its definitions, and the rest."""
    definitions = []
    while found := DEFINES.search(tex):
        end = _definition_end(tex, found)
        # Unlike LaTeX, MathJax lets \newcommand replace a command.
        definitions.append(re.sub(r"^\\newcommand", r"\\renewcommand", tex[found.start() : end]))
        tex = tex[: found.start()] + tex[end:]
    return definitions, re.sub(r"(?m)^\s*%.*$", "", tex) if definitions else tex


def _definition_end(tex: str, found: re.Match[str]) -> int:
    name = r"\*?\s*(?:\{\s*\\\w+\s*\}|\\[A-Za-z]+)"
    if found[0] == r"\let":
        head = re.compile(rf"{name}\s*=?\s*\\[A-Za-z]+").match(tex, found.end())
        return head.end() if head else found.end()
    head = re.compile(rf"{name}(?:\s*(?:\[[^]]*\]|#\d))*\s*(?=\{{)").match(tex, found.end())
    depth = 0
    for sign in re.compile(r"\\.|[{}]").finditer(tex, head.end()) if head else ():
        depth += {"{": 1, "}": -1}.get(sign[0], 0)
        if not depth:
            return sign.end()
    return found.end()
