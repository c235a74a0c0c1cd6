"""Runs the measurements named, or all of them in turn, and prints them as Markdown."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks import analysis
from benchmarks.books import fresh_copy, multiplied
from benchmarks.processes import COURSEBOOK, Cost, measure, stop_kernels
from benchmarks.reading import edit_seconds, page_weights
from coursebook.problems.messages import LANGUAGES
from coursebook.project.book import load_book
from coursebook.project.theme import packaged_book
from coursebook.runtime.store import tree_bytes

Rows = Iterator[tuple[str, ...]]
EDITED = ("02-two-dimensions", "06-two-decisions", "11-questionnaire")


def _build(book: Path, *options: str) -> Cost:
    return measure([*COURSEBOOK, "build", *options], book)


def _our_edit(book: Path) -> float:
    pages = {f"chapters/es/{stem}.qmd": f"es/{stem}.html" for stem in EDITED}
    seconds, printed = edit_seconds([*COURSEBOOK, "preview", "--lang", "en"], book, pages)
    if "executed" in printed:
        raise RuntimeError("An edit to prose executed a cell.")
    return seconds


def _ratio(
    work: str, base: float, ours: float, unit: str = "s", more: bool = False
) -> tuple[str, ...]:
    digits = 2 if ours < 10 else 0
    times = ours / base if more else base / ours
    return work, f"{base:.{digits}f} {unit}", f"{ours:.{digits}f} {unit}", f"{times:.2f}x"


def beside_quarto(scratch: Path) -> Rows:
    ours, stock = scratch / "ours", fresh_copy(scratch / "stock")
    # Fills the cache of t-SNE and UMAP results, which both sides then share.
    _build(fresh_copy(ours), "--html")
    pages = tree_bytes(ours / "_site")
    renders = 0.0
    for language in reversed(LANGUAGES):
        command = [*COURSEBOOK, "quarto", "render", "--profile", language, "--to", "html"]
        renders += measure(command, stock).seconds
    yield "work", "stock Quarto", "coursebook", "gain"
    yield _ratio("HTML, empty page cache", renders, _build(fresh_copy(ours), "--html").seconds)
    if tree_bytes(ours / "_site") != pages:
        raise RuntimeError("Two clean builds gave different pages.")
    yield _ratio("everything, empty page cache", renders, _build(fresh_copy(ours)).seconds)
    yield _ratio("nothing changed", renders, min(_build(ours).seconds for _ in range(3)))

    stems = [chapter.stem for chapter in load_book(ours).editions["es"].chapters]
    theirs = page_weights(stock / "_book", [f"chapters/es/{stem}.html" for stem in stems])
    mine = page_weights(ours / "_site", [f"es/{stem}.html" for stem in stems])
    for stem, base, weight in zip(stems, theirs, mine, strict=True):
        yield _ratio(f"weight of {stem}", base, weight, "KB")

    addresses = {f"chapters/es/{stem}.qmd": f"chapters/es/{stem}.html" for stem in EDITED}
    preview = [*COURSEBOOK, "quarto", "preview", "--profile", "es"]
    stock_edit, _ = edit_seconds(preview, stock, addresses)
    stop_kernels(stock)
    yield _ratio("paragraph saved, to seen", stock_edit, _our_edit(ours))


def ten_times(scratch: Path) -> Rows:
    _build(fresh_copy(scratch / "small"), "--html")
    books = fresh_copy(scratch / "small"), multiplied(scratch / "large", 10)
    small, large = (_build(book) for book in books)
    yield "work", "the book", "ten times its chapters", "growth"
    yield _ratio("everything, empty page cache", small.seconds, large.seconds, more=True)
    yield _ratio("peak memory", small.megabytes, large.megabytes, "MB", more=True)
    yield _ratio("paragraph saved, to seen", _our_edit(books[0]), _our_edit(books[1]), more=True)


def pca(_: Path) -> Rows:
    yield "table", "scikit-learn", "pyfigs.pca", "share of its time"
    for rows, columns in analysis.SHAPES:
        ours, theirs = analysis.seconds(rows, columns)
        yield _ratio(f"{rows:,} × {columns:,}", theirs * 1000, ours * 1000, "ms", more=True)


def first_run(scratch: Path) -> Rows:
    """`make site` in a clone of the last commit, with every cache empty (on Linux)."""
    subprocess.run(["git", "clone", "--quiet", packaged_book(), scratch / "clone"], check=True)
    environment = {**os.environ, "XDG_CACHE_HOME": str(scratch / "cache"), "LANGUAGE": "en"}
    environment.pop("PYTHONPATH", None)
    cost = measure(["make", "site"], scratch / "clone", environment)
    yield "first `make site`", "cost"
    yield (
        "in all",
        f"{cost.seconds:.0f} s, {cost.busy_cores:.1f} cores busy, {cost.megabytes:.0f} MB",
    )
    steps = [(when, line) for when, line in cost.lines if not line.startswith("[") or "[1/" in line]
    for (start, line), (end, _) in pairwise(steps):
        if end - start > 1:
            yield f"from `{line[:60]}`", f"{end - start:.0f} s"


MEASUREMENTS: dict[str, Callable[[Path], Rows]] = {
    "pca": pca,
    "first-run": first_run,
    "quarto": beside_quarto,
    "ten-times": ten_times,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASUREMENTS, default=list(MEASUREMENTS))
    for name in parser.parse_args().only:
        with tempfile.TemporaryDirectory() as scratch:
            for position, row in enumerate(MEASUREMENTS[name](Path(scratch))):
                rule = "\n" + "|---" * len(row) + "|" if position == 0 else ""
                print(f"| {' | '.join(row)} |{rule}", flush=True)
        print()


if __name__ == "__main__":
    main()
