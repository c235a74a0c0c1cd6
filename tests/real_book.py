"""Copies of the real book, for tests that build it."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = ("chapters", "notebooks", "_extensions")
FILES = ("*.yml", "*.qmd", "*.bib", "*.csl")


def copy_sources(target):
    for name in FOLDERS:
        shutil.rmtree(target / name, ignore_errors=True)
        shutil.copytree(ROOT / name, target / name)
    for pattern in FILES:
        for path in ROOT.glob(pattern):
            shutil.copy(path, target)
    return target


def build_copy(book):
    """Starting from the checkout's cache, which `make site` has usually filled."""
    if (cache := ROOT / ".coursebook").exists():
        shutil.copytree(cache, book / cache.name, ignore=shutil.ignore_patterns("site", "scratch"))
    subprocess.run([sys.executable, "-m", "coursebook", "build", copy_sources(book)], check=True)
