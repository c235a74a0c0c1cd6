"""Takes a woven chapter to a finished tree for each format, and sums up what each has."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from coursebook.check.leanings import leanings
from coursebook.check.names import names
from coursebook.check.proof import Proof, as_json, encoded_problems, meaning_problems
from coursebook.check.secrets import written_in_the_open
from coursebook.document.blocks import SECRET, shape_blocks
from coursebook.document.cells import named_reads
from coursebook.document.layout import arrange
from coursebook.document.numbers import number
from coursebook.document.online import settle_embeds
from coursebook.document.spellings import unify
from coursebook.document.views import keep_format, public, remove_answers
from coursebook.document.weave import weave
from coursebook.execute.results import Executed
from coursebook.markup.arrangement import MARGINS
from coursebook.markup.conditions import FORMATS, is_conditional
from coursebook.markup.front_matter import FIELD_CLASS
from coursebook.markup.holding import Holding
from coursebook.markup.links import DATA, is_external
from coursebook.markup.nodes import Node, Tree, packed
from coursebook.markup.reader import read
from coursebook.markup.source import Cell, Source
from coursebook.problems import BookError, Place, Problem, errors
from coursebook.project.book import Book, Chapter
from coursebook.runtime.store import digest


def write_page(
    folder: Path,
    book: Book,
    chapter: Chapter,
    given: str,
    executed: Executed,
    shortcodes: Sequence[str],
    proof: Proof,
    holding: Holding,
) -> None:
    """The fields of `summary.json` are those of `Page`."""
    root, notices = weave(book, chapter, executed, shortcodes)
    language, theme = chapter.language, book.theme
    tree, words = Tree(root), theme.words[language]
    found = list(meaning_problems(tree, theme, language))
    if errors(found):
        raise BookError(errors(found))
    told = {(each.place, each.key) for each in proof.problems}
    notices += (each for each in found if (each.place, each.key) not in told)
    all_names = list(names(tree, theme, language))
    typed = {(name.text, name.formats) for name in proof.names}
    secrets: list[Place] = []
    if not holding.answers:
        typed_root = read(executed.source).tree.root
        secrets += {*written_in_the_open(typed_root, theme), *written_in_the_open(root, theme)}

    description = _take_description(root)
    shape_blocks(root, theme, language)
    unify(root, words, language)
    settle_embeds(root, words)
    differ = any(is_conditional(node) or _is_margin_span(node) for node in root.walk())
    trees = {
        each: arrange(keep_format(root.copy() if differ else root, each, language), each)
        for each in FORMATS[: None if differ else 1]
    }
    contents = {
        each: _finish(trees[each], folder / f"{each}.json", given, words, holding) for each in trees
    }
    shown = [node for each in trees.values() for node in each.walk()]
    title = next((n for n in trees["html"].walk() if n.kind == "Header" and n.detail == 1), None)
    reads = {path: n.place for n in shown if n.kind == "CodeBlock" for path in n.detail or ()}
    places = {name.text: name.place for name in all_names[::-1]}
    summary = {
        "title": title.words() if title else "",
        "description": description * (not holding.draft),
        "contents": {each: contents.get(each, contents["html"]) for each in FORMATS},
        "names": [n for n in all_names if (n.text, n.formats) not in typed and n.role != "image"],
        "images": _addresses(shown, "Image", places, root.place),
        "linked": _addresses(shown, "Link", places, root.place),
        "read": reads,
        "needed": _needed(book, chapter, executed.source, shown),
        "notices": encoded_problems([*notices, *_unpublished(book, reads)]),
        "open_secrets": sorted(secrets),
    }
    (folder / "summary.json").write_text(as_json(summary), encoding="utf-8")


def _take_description(root: Node) -> str:
    fields = [node for node in root.children if f"{FIELD_CLASS}description" in node.classes]
    root.children = [node for node in root.children if node not in fields]
    return " ".join(node.words() for node in fields)


def _is_margin_span(node: Node) -> bool:
    return node.kind == "Span" and not set(node.classes).isdisjoint(MARGINS)


def _finish(
    root: Node, file: Path, given: str, words: Mapping[str, str], holding: Holding
) -> dict[str, object]:
    """Numbered first, so that the student's copy and the key agree."""
    targets = number(root, given, words)
    if holding.draft:
        root.children = [node for node in root.children if node.kind == "Header"][:1]
    if not holding.answers:
        remove_answers(root)
    file.write_text(json.dumps(packed(root)), encoding="utf-8")
    nodes = list(root.walk())
    links = {node.text for node in nodes if node.kind == "Link"}
    return {
        "file": file.name,
        "targets": targets,
        "withheld": sorted(targets.keys() - {node.id for node in nodes}),
        "cited": sorted({node.text for node in nodes if node.kind == "Citation"}),
        "cited_openly": sorted({node.text for node in public(root) if node.kind == "Citation"}),
        "pictures": sorted({node.text for node in nodes if node.kind == "Image"}),
        "links": sorted(each for each in links if not (is_external(each) or each[:1] == "#")),
        "reads": sorted({path for n in nodes if n.kind == "CodeBlock" for path in n.detail or ()}),
        "mounts": [digest(node.text) for node in nodes if node.role == "mount" and node.text],
        "has_answers": any(node.role in SECRET for node in nodes),
        "lists_references": any(node.id == "refs" for node in nodes),
    }


def _addresses(
    nodes: list[Node], kind: str, places: Mapping[str, Place], otherwise: Place
) -> dict[str, Place]:
    return {node.text: places.get(node.text, otherwise) for node in nodes if node.kind == kind}


def _needed(book: Book, chapter: Chapter, source: Source, shown: list[Node]) -> dict[str, Place]:
    """The tables that hidden cells read for the code on show."""
    folder = book.working_folder(chapter).relative_to(book.root).as_posix()
    listed = {node.text for node in shown if node.kind == "CodeBlock"}
    reads = {id(c): named_reads(c, folder) for c in source.cells if c.code not in listed}
    return {
        path: each.origin.place
        for each in leanings(source, [cell for cell in reads if reads[cell]])
        if isinstance(each.user, Cell) and each.user.code in listed
        for path in reads[id(each.origin)]
    }


def _unpublished(book: Book, reads: Mapping[str, Place]) -> list[Problem]:
    """Only `data/` goes with the notebook: students may have no right to a file elsewhere."""
    return [
        Problem(place, "held.not_in_data", {"path": path}, notice=True)
        for path, place in reads.items()
        if not path.startswith((DATA, ".", "/")) and not path.endswith(".py")
        if (book.root / path).is_file()
    ]
