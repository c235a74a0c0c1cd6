"""The command line. Each command imports its own machinery, so the quick ones start quickly."""

import argparse
import gc
import io
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from coursebook.problems import BookError, as_problems
from coursebook.problems.console import Console
from coursebook.problems.messages import LANGUAGES, message, system_language
from coursebook.runtime.toolchain import is_installed, run_quarto


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Trees are many small objects, which the collector would otherwise go over and over.
    gc.set_threshold(100_000)
    # Being asked to end is handled as Ctrl-C is: kernels stop and nothing is left half done.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    console = Console(system_language())
    try:
        with as_problems():
            if arguments[:1] == ["quarto"]:
                return run_quarto(arguments[1:])
            options = _parser(console.language).parse_args(arguments)
            console = Console(getattr(options, "lang", console.language))
            if options.run in (_build, _check, _preview) and not is_installed():
                console.say("progress.installing")
            options.run(options, console)
            return 0
    except BookError as error:
        console.report(error.problems)
    except KeyboardInterrupt:
        console.say("progress.interrupted")
        return 130
    return 1


def _build(options: argparse.Namespace, console: Console) -> None:
    from coursebook.commands import build

    build(options.dir, console, downloads=not options.html, strict=options.strict)


def _check(options: argparse.Namespace, console: Console) -> None:
    from coursebook.commands import check

    check(options.dir, console, quick=options.quick, public=options.public)


def _preview(options: argparse.Namespace, console: Console) -> None:
    from coursebook.preview import preview

    with suppress(KeyboardInterrupt):
        preview(options.dir, console, options.port, open_browser=not options.no_browser)


def _new(options: argparse.Namespace, console: Console) -> None:
    from coursebook.scaffold.new_chapter import new_chapter

    *words, last = options.stem
    # `new Repaso final` is one name, with a space that it may not have.
    has_folder = words and (Path(last).is_dir() or Path(last).name != last)
    root, stem = (Path(last), words) if has_folder else (Path(), options.stem)
    console.say("starting.new", files=", ".join(new_chapter(root, " ".join(stem))))


def _init(options: argparse.Namespace, console: Console) -> None:
    from coursebook.scaffold.new_book import new_book

    languages = [options.only] if options.only else LANGUAGES
    new_book(options.dir, languages if options.blank or options.only else ())
    console.say("starting.init", folder=options.dir)


def _hold(options: argparse.Namespace, console: Console) -> None:
    from coursebook.scaffold.hold import hold

    console.say("held.held", stem=options.stem, count=hold(options.dir, options.stem))


def _release(options: argparse.Namespace, console: Console) -> None:
    from coursebook.scaffold.hold import release

    console.say("held.released", stem=options.stem, count=release(options.dir, options.stem))


def _upgrade(options: argparse.Namespace, console: Console) -> None:
    from coursebook.scaffold.upgrade import upgrade

    upgrade(options.dir, console)


def _parser(language: str) -> argparse.ArgumentParser:
    def says(key: str) -> str:
        return message(f"help.{key}", language)

    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help=says("lang"))
    in_book = argparse.ArgumentParser(add_help=False, parents=[shared])
    in_book.add_argument("dir", nargs="?", type=Path, default=Path(), help=says("dir"))
    parser = argparse.ArgumentParser(prog="coursebook", parents=[shared])
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    build = commands.add_parser("build", parents=[in_book], help=says("build"))
    build.add_argument("--html", action="store_true", help=says("html"))
    build.add_argument("--strict", action="store_true", help=says("strict"))
    build.set_defaults(run=_build)

    check = commands.add_parser("check", parents=[in_book], help=says("check"))
    check.add_argument("--quick", action="store_true", help=says("quick"))
    check.add_argument("--public", action="store_true", help=says("public"))
    check.set_defaults(run=_check)

    preview = commands.add_parser("preview", parents=[in_book], help=says("preview"))
    preview.add_argument("--port", type=int, help=says("port"))
    preview.add_argument("--no-browser", action="store_true", help=says("no_browser"))
    preview.set_defaults(run=_preview)

    new = commands.add_parser(
        "new", parents=[shared], usage="%(prog)s [-h] [--lang {es,en}] stem [dir]", help=says("new")
    )
    new.add_argument("stem", nargs="+", help=says("stem"))
    new.set_defaults(run=_new)

    init = commands.add_parser("init", parents=[shared], help=says("init"))
    init.add_argument("dir", type=Path, help=says("new_dir"))
    init.add_argument("--blank", action="store_true", help=says("blank"))
    init.add_argument("--only", choices=LANGUAGES, help=says("only"))
    init.set_defaults(run=_init)

    for name, run in (("hold", _hold), ("release", _release)):
        answers = commands.add_parser(name, parents=[shared], help=says(name))
        answers.add_argument("stem", help=says("stem"))
        answers.add_argument("dir", nargs="?", type=Path, default=Path(), help=says("dir"))
        answers.set_defaults(run=run)

    upgrade = commands.add_parser("upgrade", parents=[in_book], help=says("upgrade"))
    upgrade.set_defaults(run=_upgrade)

    commands.add_parser("quarto", help=says("quarto"))
    return parser
