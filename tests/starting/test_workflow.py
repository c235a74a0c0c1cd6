"""The workflows, as far as they can be tried without GitHub."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml
from small_book import commit, git, write

WORKFLOW = Path(__file__).parents[2] / ".github/workflows/publish.yml"
SYSTEMS = WORKFLOW.with_name("systems.yml")
STEPS = yaml.safe_load(WORKFLOW.read_bytes())["jobs"]["publish"]["steps"]


def position(command):
    return next(n for n, step in enumerate(STEPS) if command in step.get("run", ""))


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
@pytest.mark.parametrize("name", [WORKFLOW.name, SYSTEMS.name])
def test_actionlint_finds_nothing(name):
    path = WORKFLOW.with_name(name)
    done = subprocess.run(["actionlint", path], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


def test_nothing_is_pushed_before_a_strict_build_and_the_tests():
    assert position("build --strict") < position("pytest") < position("git push")
    assert not any("continue-on-error" in step or "always" in step.get("if", "") for step in STEPS)


@pytest.mark.skipif(not shutil.which("bash") or os.name == "nt", reason="needs a Unix bash")
@pytest.mark.parametrize(
    ("private", "option"), [("true", ""), ("false", " --public"), ("", " --public")]
)
def test_only_a_private_repository_may_hold_answers_that_are_held_back(private, option):
    step = STEPS[position("coursebook check")]
    assert step["env"] == {"PRIVATE": "${{ github.event.repository.private }}"}
    script = 'python() { echo "$@"; }\n' + step["run"]
    environment = os.environ | {"PRIVATE": private}
    ran = subprocess.check_output(["bash", "-ec", script], env=environment, text=True)
    assert ran == f"-m coursebook check{option}\n"
    assert position("coursebook check") < position("git push")


def test_the_caches_are_restored_before_anything_is_installed():
    before = [step.get("with", {}).get("path", "") for step in STEPS[: position("pip install")]]
    kept = {".coursebook", "~/.cache/coursebook", "~/.cache/pyfigs", "~/.cache/uv"}
    assert set(" ".join(before).split()) == kept


def test_every_system_runs_the_readmes_commands():
    readme = (WORKFLOW.parents[2] / "README.md").read_text(encoding="utf-8")
    steps = yaml.safe_load(SYSTEMS.read_bytes())["jobs"]["readme"]["steps"]
    for shell, condition in {"sh": "!=", "powershell": "=="}.items():
        block = re.search(f"```{shell}\n(.*?)```", readme, re.DOTALL)[1]
        shown = [line.partition("#")[0].strip() for line in block.splitlines()]
        where = f"runner.os {condition} 'Windows'"
        assert [step["run"] for step in steps if step.get("if") == where] == shown


@pytest.fixture
def book(tmp_path):
    """A repository whose origin is `remote.git`, beside it."""
    if not (shutil.which("git") and shutil.which("bash")) or os.name == "nt":
        pytest.skip("needs git and a Unix bash")
    book = tmp_path / "book"
    write(book, ".gitignore", (WORKFLOW.parents[2] / ".gitignore").read_bytes())
    commit(book)
    git(tmp_path, "init", "--bare", "remote.git")
    git(book, "remote", "add", "origin", tmp_path / "remote.git")
    return book


def publish(book, *names):
    """The files on the branch, after the workflow has pushed a site of these."""
    shutil.rmtree(book / "_site", ignore_errors=True)
    for name in names:
        write(book, f"_site/{name}", "made up")
    temporary = tempfile.mkdtemp(dir=book.parent)
    github = {"RUNNER_TEMP": temporary, "GITHUB_ACTOR": "test", "GITHUB_SHA": "0"}
    script = STEPS[position("git push")]["run"]
    subprocess.run(["bash", "-ec", script], cwd=book, env=os.environ | github, check=True)
    return git(book.with_name("remote.git"), "ls-tree", "-r", "--name-only", "gh-pages").split()


def test_the_site_alone_replaces_the_branch_that_colab_reads(book):
    kept = ["es/downloads/data/students.csv", "es/downloads/lesson.ipynb"]
    publish(book, *kept, "es/withdrawn.html")
    assert publish(book, *kept) == [".nojekyll", *kept]
    assert git(book, "status", "--porcelain") == ""


def test_a_custom_domain_outlasts_each_publication(book):
    remote, settings = book.with_name("remote.git"), book.with_name("settings")
    publish(book, "old.html")
    # What GitHub does when the domain is typed into the settings.
    git(book, "clone", "--branch", "gh-pages", remote, settings)
    write(settings, "CNAME", "pca.example.org")
    commit(settings)
    git(settings, "push")
    for page in ("first.html", "second.html"):
        assert publish(book, page) == [".nojekyll", "CNAME", page]
    assert git(remote, "show", "gh-pages:CNAME").strip() == "pca.example.org"
