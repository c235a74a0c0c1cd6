"""Imports go one way, as docs/architecture.md says, and a class's name means one thing."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
STEPS = {
    "pyfigs": ["data", "analysis", "figures", "tables", "labs"],
    "coursebook": [
        *("problems", "runtime", "project", "markup", "check", "execute", "document", "outputs"),
        *("pipeline", "preview", "scaffold", "cli"),
    ],
}


def modules(package, root=ROOT):
    return {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in sorted((root / package).rglob("*.py"))
    }


def imported_by(module, path):
    """Dotted names, from anywhere in the file. `from a import b` gives `a.b`."""
    folder = module.split(".") if path.stem == "__init__" else module.split(".")[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = folder[: len(folder) + 1 - node.level] if node.level else []
            for name in node.names:
                yield ".".join(filter(None, [*start, node.module, name.name]))


def module_graph(package, root=ROOT):
    known = modules(package, root)

    def home(name):
        return name if name in known or not name else home(name.rpartition(".")[0])

    return {
        module: {home(name) for name in imported_by(module, path)} - {"", module}
        for module, path in known.items()
    }


def unit_graph(package):
    """What each module or folder directly in the package imports of the others."""
    found = defaultdict(set)
    for module, used in module_graph(package).items():
        for unit in module.split(".")[1:2]:
            found[unit] |= {name.split(".")[1] for name in used if "." in name} - {unit}
    return found


def circle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


@pytest.mark.parametrize("package", STEPS)
def test_no_modules_import_each_other_in_a_circle(package):
    assert circle(module_graph(package)) == []


@pytest.mark.parametrize(
    "closing",
    [
        "def late():\n    from box.inner.first import VALUE",
        "from box.inner import first",
        "import box.inner.first",
        "from . import first",
        "from ..inner.first import VALUE",
    ],
)
def test_a_circle_is_found_however_the_import_is_written(tmp_path, closing):
    inner = tmp_path / "box/inner"
    inner.mkdir(parents=True)
    (inner / "__init__.py").touch()
    (inner / "first.py").write_text("from box.inner.second import late")
    (inner / "second.py").write_text(closing)
    assert set(circle(module_graph("box", tmp_path))) == {"box.inner.first", "box.inner.second"}


@pytest.mark.parametrize("package", STEPS)
def test_no_step_imports_a_later_one_and_no_folders_import_each_other(package):
    graph, steps = unit_graph(package), STEPS[package]
    assert circle(graph) == []
    assert set(steps) <= set(graph)
    for position, step in enumerate(steps):
        assert not graph[step] & set(steps[position:]), step


@pytest.mark.parametrize(("package", "other"), [("pyfigs", "coursebook"), ("coursebook", "pyfigs")])
def test_neither_package_imports_the_other(package, other):
    importers = [
        module
        for module, path in modules(package).items()
        if other in {name.partition(".")[0] for name in imported_by(module, path)}
    ]
    assert importers == []


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for package in STEPS:
        for module, path in modules(package).items():
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ClassDef):
                    homes[node.name].append(module)
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}
