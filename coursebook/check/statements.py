"""Python code as statements, each with the names that it reads, binds and changes."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from coursebook.check.cells import parse_python

ANY_NAME = "*"
"""What `from module import *` binds."""
# Methods that are called for what they do to their object, by the habits of Python's libraries.
_CHANGING = re.compile(
    r"(?:add|append|clear|compile|discard|execute|executemany|executescript|extend|filterwarnings"
    r"|fit|insert|load|manual_seed|partial_fit|pop|rc|register|remove|reverse|seed|set|setdefault"
    r"|seterr|shuffle|simplefilter|sort|update|use)(?:_(?!index|values|axis)\w+)?"
)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(eq=False)
class Statement:
    code: str = ""
    """Without its comments."""
    reads: set[str] = field(default_factory=set)
    """Before it has bound them itself."""
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    """Unlike a name that it binds, what came before still counts."""
    defers: set[str] = field(default_factory=set)
    """What its functions will read when they are called."""

    @property
    def is_import(self) -> bool:
        return self.code.startswith(("import ", "from ")) or ANY_NAME in self.binds


def python_statements(code: str) -> list[Statement]:
    try:
        module = parse_python(code)
    except SyntaxError:
        return []
    return list(map(_statement, ast.iter_child_nodes(module)))


def _statement(node: ast.AST) -> Statement:
    found = Statement(ast.unparse(node))
    _follow([node], found)
    if isinstance(node, ast.If | ast.Match):
        found.changes, found.binds = found.changes | found.binds, set()
    return found


def _follow(nodes: Iterable[ast.AST], found: Statement) -> None:
    for node in nodes:
        if isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)):
            _follow_scope(node, found)
            continue
        match node:
            case ast.Name(name, ast.Store()) | ast.ExceptHandler(name=str(name)):
                found.binds.add(name)
            case ast.Name(name) | ast.AugAssign(ast.Name(name)) if name not in found.binds:
                found.reads.add(name)
            case ast.alias(name, None) if "." in name:
                found.changes.add(name.partition(".")[0])
            case ast.alias(name, alias):
                found.binds.add(alias or name)
        found.changes.update(_changed(node))
        _follow(_in_running_order(node), found)


def _follow_scope(node: ast.AST, found: Statement) -> None:
    inner = Statement()
    if isinstance(node, _FUNCTIONS):
        _follow(ast.iter_child_nodes(node.args), found)
        inner.binds = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    _follow(_in_running_order(node), inner)
    found.reads |= inner.reads - found.binds
    found.defers |= inner.reads if isinstance(node, _FUNCTIONS) else inner.defers
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        found.binds.add(node.name)


def _in_running_order(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
            first: list[ast.AST] = [node.value] if node.value else []
        case ast.For() | ast.comprehension():
            first = [node.iter]
        case _:
            first = [*node.generators] if isinstance(node, _COMPREHENSIONS) else []
    return first + [each for each in ast.iter_child_nodes(node) if each not in first]


def _changed(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
            yield from _owner(node)
        case ast.Expr(ast.Call(ast.Attribute(owner, method), _, keywords)):
            if _CHANGING.fullmatch(method) or any(each.arg == "inplace" for each in keywords):
                yield from _owner(owner)
        case ast.Call(ast.Attribute(owner, method)) if method.partition("_")[0] == "fit":
            yield from _owner(owner)


def _owner(node: ast.expr) -> list[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []
