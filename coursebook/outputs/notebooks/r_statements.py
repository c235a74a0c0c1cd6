"""R code as statements. The build has no R, so they are told by their words and brackets alone."""

import re
from collections.abc import Iterator

from coursebook.check.statements import ANY_NAME, Statement

_TEXT = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_NAME = r"(?:[^\W\d_]|\.(?!\d))[\w.]*|`[^`]*`"
_PIECE = re.compile(rf"{_TEXT}|`[^`]*`|%[^%\n]*%|#.*|[\w.]+|[\s\S]")
_UNFINISHED = re.compile(r"[-+*/^<>=!&|~:$@,]|%.*%|else|repeat")
_BODY_FOLLOWS = ("function", "\\", "if", "for", "while")
_TARGET = re.compile(rf"(?:(?:{_NAME})\(\s*)*({_NAME})")
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_SET_WHOLE = re.compile(rf"({_NAME})\s*(?:<-|=(?!=))|data\(\s*({_NAME})")
_SET_INSIDE = re.compile(rf"(?<![\w.$@])({_NAME})(?:\$[\w.]+|\[[^\n<]*\])*\s*<<?-")
_READ = re.compile(rf"(?<![\w.$@])(?<!::)(?>({_NAME}))(?!\s*=(?!=))")
_PARAMETERS = re.compile(r"(?:\bfunction|\\)\s*\(([^()]*)|\bfor\s*\(\s*([\w.]+)")
_FOR_ALL_THAT_FOLLOWS = re.compile(
    r"(?:\w+::|suppress\w+\(\s*)*(?:library|require|p_load|set\.seed|options|theme_set)\("
)


def r_statements(code: str) -> list[Statement]:
    return [_statement(each) for each in map(str.strip, _split(code)) if each]


def _split(code: str) -> Iterator[str]:
    so_far, last, goes_on = "", "", False
    openers: list[str] = []
    for piece in _PIECE.findall(code):
        if piece in ("\n", ";") and not (openers or goes_on):
            yield so_far
            so_far = ""
        elif not piece.startswith("#"):
            so_far += piece
        if piece.isspace() or piece.startswith("#"):
            continue
        goes_on = bool(_UNFINISHED.fullmatch(piece))
        if piece in ("(", "[", "{"):
            openers.append(last if piece == "(" else "")
        elif piece in (")", "]", "}") and openers:
            goes_on = openers.pop() in _BODY_FOLLOWS
        last = piece
    yield so_far


def _statement(code: str) -> Statement:
    found, words = Statement(code), re.sub(_TEXT, '""', code)
    own = {
        parameter.partition("=")[0].strip()
        for listed in _PARAMETERS.findall(words)
        for parameter in "".join(listed).split(",")
    }
    if _FOR_ALL_THAT_FOLLOWS.match(words):
        found.binds = {ANY_NAME}
    elif whole := _SET_WHOLE.match(words):
        found.binds, words = {whole[1] or whole[2]}, words[whole.end() :]
    elif re.match(r"(?:if|for|while)\b|\{", words):
        found.changes = set(_SET_INSIDE.findall(words))
    elif _assigns(words) and (part := _TARGET.match(words)):
        found.changes = {part[1]}
    found.reads = set(_READ.findall(words)) - own
    if re.match(r"\s*(?:function\b|\\)", words):
        found.defers = found.reads
    return found


def _assigns(words: str) -> bool:
    """Outside any brackets, where = names an argument."""
    while (outer := _BRACKETED.sub("", words)) != words:
        words = outer
    return bool(re.search(r"<-|(?<![<>!=])=(?!=)", words))
