import json
import os
import pty
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from propjudge._cli.parser import build_parser
from support import COMMAND, SOLUTIONS, propjudge, result_of, suite, write

SAMPLE = "5 9\nCCCCCCCCC\nCHOTCCCCC\nCCCELILCC\nCCCCCCIAC\nCCCCCCCCC\n"
WRONG = SOLUTIONS / "opttile/wrong_answer/exact_fill_pruned.py"
SAVED = {
    "CRLF": SAMPLE.replace("\n", "\r\n").encode(),
    "byte-order mark": SAMPLE.encode("utf-8-sig"),
    "PowerShell": SAMPLE.replace("\n", "\r\n").encode("utf-16"),
    "tabs and trailing spaces": SAMPLE.replace(" ", "\t").replace("\n", "  \n").encode(),
    "blank lines": ("\n" + SAMPLE.replace("\n", "\n\n")).encode(),
    "no final newline": SAMPLE.strip().encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_input_as_people_save_it_is_valid_but_not_canonical(way):
    tests = suite(Path("tests"), (SAVED[way], "LILIA"))
    assert propjudge("solve", "-p", "hotel", input=SAVED[way], text=False).stdout == b"LILIA\n"
    propjudge("validate", "tests/1.in", "-p", "hotel", status=0)
    assert "canonical" in propjudge("validate", tests, "-p", "hotel", "--strict", status=1).stdout
    picky = write(Path("a.py"), f"import sys; print('LILIA' * (sys.stdin.read() == {SAMPLE!r}))")
    propjudge("test", picky, "--tests", tests, "-p", "hotel", status=0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve missing.txt -p hotel", "cannot read missing.txt: no such file"),
        ("solve in -p hotle", "did you mean hotel?"),
        ("solve in -p opttile", "line 1, column 1: case 1 has no working order"),
        ("solve . -p hotel", "is a directory"),
        ("solve in", "nothing can answer"),
        ("stress missing.py -p hotel", "cannot read missing.py"),
        ("stress a.py", "nothing can make inputs"),
        ("stress a.py --gen missing.py --ref a.py", "cannot read --gen missing.py"),
        ("stress a.py -p hotel --checker float", "unknown checker"),
        ("stress a.py -p hotel --jobs 0", "--jobs must be above 0"),
        ("stress a.py -p hotel --time-limit nan", "--time-limit must be above 0"),
        ("stress a.py -p hotel --language cobol", "unknown language"),
        ("stress a.py -p hotel --out in", "cannot write to in"),
        ("stress empty -p hotel", "holds no program"),
        ("shrink a.py in -p hotel", "in is not a valid input: line 1"),
        ("test a.py --tests empty", "holds no tests"),
        ("test a.py", "--tests DIR"),
        ("generate -p hotel --out suite --count 0", "--count must be"),
        ("report in", "is damaged"),
    ],
)
def test_a_bad_request_gets_one_line_that_names_the_cause(arguments, message):
    write(Path("in"), "3 2 2 0\n")
    write(Path("a.py"), "print()")
    Path("empty").mkdir()
    said = propjudge(*arguments.split(), status=2).stderr
    assert message in said and len(said.splitlines()) == 1


def test_a_folder_of_the_problems_own_programs_is_not_called_empty():
    write(Path("ours", "ref.py"), "print()")
    flags = "--gen", "ours/ref.py", "--ref", "ours/ref.py"
    assert "only the problem's own programs" in propjudge("stress", "ours", *flags, status=2).stderr


def test_solve_gives_up_on_a_case_that_is_too_hard():
    hard = "70 " + " ".join(map(str, range(1, 25))) + " 0\n"
    done = propjudge("solve", "-p", "opttile", "--time-limit", 0.5, input=hard, status=3)
    assert "gave up after 0.5 s" in done.stderr


@pytest.mark.parametrize("solution", ["reference", "optimized"])
def test_either_solution_can_solve(solution):
    result = result_of("solve", "-p", "opttile", "--solution", solution, input="10 4 3 4 6 3 0")
    assert result["answer"] == "ABEDC\n"


def test_a_failure_is_printed_with_a_command_that_replays_it():
    path = write(Path("my dir/it's.py"), WRONG.read_text())
    said = propjudge("stress", path, "-p", "opttile", "--time-limit", 3, status=1).stdout
    assert "Input\n  1 1 0\n\nExpected\n  A\n\nOutput\n" in said
    replay = shlex.split(said.partition("Replay\n")[2].splitlines()[0])
    replayed = result_of(*replay[1:], status=1)
    assert replayed["submissions"][0]["failure"]["input"] == "1 1 0\n"
    assert replayed["limits"]["time"] == 3


def test_json_is_alone_on_stdout_and_is_what_is_stored():
    result = result_of("stress", WRONG, "-p", "opttile", "--seed", 7)
    assert (result["format"], result["problem"], result["seed"]) == (1, "opttile", 7)
    assert {"path", "verdict", "cases", "distinct"} <= result["submissions"][0].keys()
    assert json.loads(Path(result["report"]).with_name("result.json").read_text()) == result


def test_report_renders_the_same_page_again_and_opens_it():
    page = Path(result_of("stress", WRONG, "-p", "opttile")["report"])
    browser = write(Path("browser").absolute(), '#!/bin/sh\necho "$1" > opened')
    browser.chmod(0o755)
    environment = os.environ | {"BROWSER": str(browser)}
    propjudge(
        "report", page.with_name("result.json"), "--out", "again.html", "--open", env=environment
    )
    assert Path("again.html").read_text() == page.read_text()
    assert Path("opened").read_text().strip() == Path("again.html").resolve().as_uri()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 2, "new": true}', "from a newer propjudge"),
        ('{"format": 1, "problem": "hotel", "submi', "is damaged"),
        ('{"format": 1, "problem": "hotel", "submissions": [{"path": 3}]}', "submissions[0].path"),
        ("[]", "no format number"),
    ],
)
def test_report_refuses_a_damaged_or_newer_result(text, message):
    write(Path("result.json"), text)
    assert message in propjudge("report", "result.json", status=2).stderr


@pytest.mark.parametrize("name", ["stress.json", "generate.json"])
def test_a_result_stored_in_format_1_opens_whole(name):
    def holds(new, old):
        if isinstance(old, dict):
            return all(key == "report" or holds(new[key], value) for key, value in old.items())
        return (
            all(map(holds, new, old)) and len(new) == len(old)
            if isinstance(old, list)
            else new == old
        )

    stored = Path(__file__).with_name("format_1") / name
    assert holds(result_of("report", stored, "--out", "page.html"), json.loads(stored.read_text()))


def test_progress_shows_on_a_terminal_only():
    arguments = [
        "stress",
        SOLUTIONS / "hotel/accepted/optimized.py",
        "-p",
        "hotel",
        "--cases",
        "60",
    ]
    assert propjudge(*arguments, status=0).stderr == ""
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run([*COMMAND, *arguments], stderr=terminal, env=environment, check=True)
    assert b"cases passed" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)


def test_problems_lists_the_bundled_ones_and_shows_a_statement():
    assert {"hotel", "opttile", "tile"} <= {p["name"] for p in result_of("problems")["problems"]}
    assert "LUCKY" in propjudge("problems", "hotel", status=0).stdout


@pytest.mark.parametrize("command", build_parser()._subparsers._group_actions[0].choices)
def test_help_has_examples_and_loads_next_to_nothing(command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], command, "--help"],
        capture_output=True,
        text=True,
    )
    assert f"examples:\n  propjudge {command}" in done.stdout
    assert "propjudge._model" not in done.stderr and "propjudge._cli.parser" in done.stderr
