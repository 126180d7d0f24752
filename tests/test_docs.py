"""The manual's commands run as written, and its references keep up with the code."""

import dataclasses
import re
import shlex
import shutil
from pathlib import Path

import pytest

import propjudge
from propjudge._cli.parser import build_parser
from propjudge._model import result
from support import ROOT, need, result_of

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# Why no smaller input fails is in examples/README.md.
MINIMA = {
    "max_subarray": r"3\n\d -1 \d\n",
    "tree_diameter": r"6\n(\d \d\n){5}",
    "pair_sum": r"2 2\n(1 2|2 1|1 1)\n",
}


def commands_in(page):
    text = page.read_text().replace("\\\n", "")
    return [shlex.split(line)[1:] for line in text.splitlines() if line.startswith("propjudge ")]


def example_commands():
    commands = commands_in(ROOT / "docs/own-problem.md")
    return [words for words in commands if words[0] == "stress" and "examples/" in words[1]]


@pytest.mark.parametrize("words", example_commands(), ids=lambda words: words[1])
@pytest.mark.slow
def test_each_example_shrinks_to_its_minimum(words):
    if words[1].endswith(".cpp"):
        need("g++")
    shutil.copytree(ROOT / "examples", "examples")
    found = result_of(*words, "--seed", 1, "--shrink-budget", 120, status=1)["submissions"][0]
    assert re.fullmatch(MINIMA[Path(words[1]).parent.name], found["failure"]["input"])


def test_the_docs_run_every_example():
    assert {Path(words[1]).parent.name for words in example_commands()} == set(MINIMA)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_parse(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
    for block in re.findall(r"```sh\n(.*?)```", page.read_text().replace("\\\n", ""), re.DOTALL):
        for line in block.splitlines():
            if line.startswith("propjudge "):
                assert build_parser().parse_args(shlex.split(line, comments=True)[1:]).command


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 -m venv .*tox$", PAGES[0].read_text(), re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text()


def test_the_references_name_every_option_field_and_public_name():
    commands = build_parser()._subparsers._group_actions[0].choices.values()
    flags = {flag for command in commands for flag in command._option_string_actions}
    stored = (result.Result, result.Submission, result.Failure, result.Shrinking, result.Suite)
    wanted = {
        "commands.md": flags - {"-h"},
        "result-format.md": {field.name for kind in stored for field in dataclasses.fields(kind)},
        "api.md": {*propjudge.__all__, *(f.name for f in dataclasses.fields(propjudge.Problem))},
    }
    for page, names in wanted.items():
        text = (ROOT / "docs" / page).read_text()
        assert [name for name in names if not re.search(rf"[` ]{name}\b", text)] == []
