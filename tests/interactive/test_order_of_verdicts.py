"""Real programs stall, leave early, flood, crash or skip a flush, on either side."""

import contextlib
import signal
import tempfile
from pathlib import Path

import pytest

from propjudge import JudgeError, Problem
from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._judging import interactive
from propjudge._judging.confirming import judge
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.result import Limits
from propjudge._model.script import Script
from propjudge._parts.resolve import resolve
from support import alive, need, started, suite, wait_for, write

PRELUDE = "import os, sys, time\nline = sys.stdin.readline\nsay = lambda x: print(x, flush=True)\n"
DOUBLING = "say(21); sys.exit(42 if line() == '42\\n' else 43)"
RIGHT = "say(2 * int(line()))"
SPIN = "\nwhile True: pass"
STALL = "\ntime.sleep(1000)"
slow = pytest.mark.slow


def processes_under(folder):
    """Launchers and their programs have a scratch folder for a home."""
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            if f"\0HOME={folder}/".encode() in environment.read_bytes():
                found.append(int(environment.parent.name))
    return list(filter(alive, found))


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    wait_for(lambda: not processes_under(folder), seconds=10)


@pytest.fixture(params=["recorded", pytest.param("direct", marks=slow)])
def link(request, monkeypatch):
    """After one long conversation, the two programs are joined without the judge in between."""
    if request.param == "direct":
        play = interactive.InteractiveProtocol._play
        monkeypatch.setattr(
            interactive.InteractiveProtocol,
            "_play",
            lambda self, program, case, warm, _: play(self, program, case, warm, False),
        )


def source(name, text):
    return text if isinstance(text, Path) else write(Path(name), PRELUDE + text)


def outcome(interactor, submission, *, time=5.0, confirmed=False, part_time=None):
    script = Script(source("interactor.py", interactor), convention="icpc")
    with Executor() as executor:
        parts = resolve(Problem(name="game", interactor=script), executor, timeout=part_time)
        code = executor.collect(source("submission.py", submission))
        runner = SubmissionRunner(code, BuildOptions(), Limits(time=time), parts, executor)
        case = Case(text="secret\n", sizes={"items": 1}, answer="")
        return judge(runner, case) if confirmed else runner.evaluate(case)


@pytest.mark.parametrize(
    ("interactor", "submission", "verdict", "words"),
    [
        pytest.param(DOUBLING, RIGHT, "AC", "", id="right"),
        pytest.param(DOUBLING, "say(1)", "WA", "rejects", id="wrong"),
        pytest.param(DOUBLING, "", "WA", "", id="leaves early"),
        pytest.param(DOUBLING, "line(); os.abort()", "RTE", "SIGABRT", id="crashes first"),
        pytest.param(DOUBLING, "line(); say(1); os.abort()", "WA", "", id="wrong, crashes at once"),
        pytest.param(DOUBLING, "line(); say(1)" + SPIN, "WA", "", id="wrong, then spins"),
        pytest.param(DOUBLING, RIGHT + "; line(); 1 / 0", "RTE", "Zero", id="right, then crashes"),
        pytest.param(DOUBLING, "print(2 * int(line())); line()", "TLE", "Flush", id="no flush"),
        *(
            pytest.param(*row[:-1], id=row[-1], marks=slow)
            for row in [
                (DOUBLING, "line(); say(1); input()", "WA", "", "wrong, then meets the end"),
                (DOUBLING, "line(); say(1)" + STALL, "WA", "", "wrong, then stalls"),
                (DOUBLING, "line(); os.close(1); line()", "WA", "", "closes its output"),
                (DOUBLING, "os.close(1); time.sleep(0.3); 1 / 0", "RTE", "", "closes, crashes"),
                (DOUBLING, "x = b'x' * 10**9", "MLE", "", "takes too much memory"),
                (DOUBLING, "while True: os.write(1, b'x' * 9999)", "OLE", "64", "floods a line"),
                (
                    DOUBLING,
                    RIGHT + "\nwhile True: say('x' * 999)",
                    "TLE",
                    "writing",
                    "floods after",
                ),
                (DOUBLING, "os.write(2, b'x' * 10**8);" + RIGHT, "AC", "", "floods stderr"),
                ("sys.exit(43)", SPIN, "WA", "", "interactor rejects at once"),
                ("sys.exit(42)", "sys.stdin.read()", "AC", "", "interactor accepts at once"),
                ("time.sleep(0.5); sys.exit(43)", "1 / 0", "RTE", "", "interactor rejects later"),
                (
                    "time.sleep(0.2); say('x' * 10**7); sys.exit(43)",
                    "",
                    "WA",
                    "",
                    "interactor writes much to one that has left",
                ),
                (
                    "say(21); os.close(1); sys.exit(42 if line() == '42\\n' else 43)",
                    "say(2 * int(sys.stdin.read()))",
                    "AC",
                    "",
                    "interactor closes its output",
                ),
                (
                    "say('x' * 900_000); sys.exit(42 if len(line()) == 900_001 else 43)",
                    "say('y' * 900_000); line()",
                    "AC",
                    "",
                    "both write much before they read",
                ),
                (
                    "while True: say('x' * 999)",
                    "while True: say('y' * 999)",
                    "TLE",
                    "writing",
                    "both flood",
                ),
                (
                    DOUBLING,
                    "import threading; threading.Thread(target=lambda: line() + line()).start()",
                    "TLE",
                    "Flush",
                    "waits in a thread",
                ),
                (
                    DOUBLING,
                    "import threading; threading.Thread(target=sys.stdin.read).start()\n"
                    "time.sleep(1.5); say(42)",
                    "AC",
                    "",
                    "reads in one thread and sleeps in another",
                ),
            ]
        ),
    ],
)
def test_verdict(link, interactor, submission, verdict, words):
    found = outcome(interactor, submission, time=30)
    assert (found.verdict, words in found.message) == (verdict, True), found.message


@slow
@pytest.mark.parametrize(
    ("submission", "words"),
    [(SPIN, "CPU"), (STALL, "wall"), (RIGHT + SPIN, "CPU"), (RIGHT + STALL, "wall")],
    ids=["spins", "stalls", "right, then spins", "right, then stalls"],
)
def test_a_slow_submission_is_not_rejected_for_its_silence(link, submission, words):
    found = outcome(DOUBLING, submission, time=0.2)
    assert (found.verdict, words in found.message) == ("TLE", True)


@slow
@pytest.mark.parametrize(
    ("interactor", "submission", "words"),
    [
        ("say(21); os.abort()", RIGHT + "; input()", "SIGABRT"),
        ("say(21); line()", RIGHT, "status 0"),
        ("say(21); int(input())", "os.abort()", "(?s)EOFError.*had ended.*SIGABRT"),
        ("say(21); line(); sys.exit(1)", RIGHT + SPIN, "status 1"),
        (STALL, RIGHT, "stalled"),
        (SPIN, RIGHT, "CPU time"),
        ("while True: say('x' * 999)", "", "CPU time"),
        ("print(21); line(); sys.exit(42)", RIGHT, "does not flush"),
    ],
    ids=["crashes", "leaves", "crashes second", "fails", "stalls", "spins", "floods", "no flush"],
)
def test_a_fault_of_the_interactor_is_never_the_submissions(interactor, submission, words):
    with pytest.raises(JudgeError, match=words) as raised:
        outcome(interactor, submission, time=0.3, part_time=0.6, confirmed=True)
    assert raised.value.input == "secret\n"


@slow
@pytest.mark.parametrize(
    "answering", ["time.sleep(0.0001)", "time.sleep(0.05); say(1)", "sum(range(2000))"]
)
def test_endless_questions_are_a_timeout_although_the_interactor_is_the_slower(answering):
    asking = "while True: os.write(1, b'question\\n' * 100)"
    found = outcome(f"while line(): {answering}\nsys.exit(43)", asking, time=0.5, part_time=1)
    assert found.verdict == "TLE"


@slow
def test_the_submission_is_not_charged_for_a_slow_interactor():
    thinking = "while time.process_time() < 1.5: pass\n"
    assert outcome(thinking + DOUBLING, RIGHT, time=0.1).verdict == "AC"


@slow
def test_a_missing_flush_of_the_submission_holds_up_when_confirmed():
    found = outcome(DOUBLING, "print(2 * int(line())); line()", time=1000, confirmed=True)
    assert (found.verdict, found.unstable) == ("TLE", False)
    assert [(turn.speaker, turn.text) for turn in found.transcript] == [("judge", "21\n")]


@slow
@pytest.mark.parametrize(
    ("tool", "name", "text"),
    [
        ("gcc", "a.c", 'int main() { int n; scanf("%d", &n); printf("42\\n"); scanf("%d", &n); }'),
        (
            "java",
            "A.java",
            "public class A { public static void main(String[] a) throws Exception {"
            " while (System.in.read() >= 0); } }",
        ),
        ("node", "a.js", "require('readline').createInterface({input: process.stdin})"),
    ],
)
def test_both_sides_are_seen_to_wait_in_any_language(tool, name, text):
    need(tool)
    program = write(Path(name), "#include <stdio.h>\n" * (tool == "gcc") + text)
    assert "Flush" in outcome(DOUBLING, program, time=1000).message


@slow
def test_both_sides_are_seen_to_wait_when_a_script_starts_the_interactor():
    write(Path("judge/run"), "#!/bin/sh\necho 21\nanswer=$(head -n 1)\nexit 42\n").chmod(0o755)
    assert "Flush" in outcome(Path("judge"), "line(); line()", time=1000).message


@slow
def test_an_interactor_in_c_survives_a_submission_that_has_left(link):
    need("gcc")
    text = (
        '#include <unistd.h>\nint main() { char c; read(0, &c, 1); write(1, "x", 1); return 43; }'
    )
    assert outcome(write(Path("judge.c"), text), "").verdict == "WA"


ASKS_TWICE = "line(); say('a'); line(); say('b'); line()"
# It waits for the next turn to be written, but does not read it.
LINGERS = "import select; say(1); line(); say(-1); select.select([0], [], []); sys.exit(43)"


@pytest.mark.parametrize(
    ("interactor", "submission", "rejected"),
    [
        ("say(1); line(); say(2); line(); sys.exit(43)", ASKS_TWICE, ["b\n"]),
        pytest.param(LINGERS, ASKS_TWICE + STALL, ["a\n"], marks=slow),
        pytest.param("say(1); line(); say(-1); sys.exit(43)", "line(); say('a')" + STALL, ["a\n"], marks=slow),
        ("say(1); line(); say(2); line(); sys.exit(43)", "line(); say('a'); line()", []),
        pytest.param("say(1); line(); line()", "line(); say('a'); line()", [], marks=slow),
    ],
    ids=["last turn", "unread turn", "told so", "early exit", "deadlock"],
)  # fmt: skip
def test_a_turn_is_marked_only_if_it_was_rejected(interactor, submission, rejected):
    found = outcome(interactor, submission)
    assert found.verdict != "AC" and len(found.transcript) > 1
    assert [turn.text for turn in found.transcript if turn.rejected] == rejected


@slow
def test_a_long_transcript_keeps_its_start_and_its_end():
    counting = "for i in range(5000): say(i); line()\nsay('x' * 10**6); line(); sys.exit(43)"
    turns = outcome(counting, "while word := line(): say(word[:4].strip())").transcript
    assert (turns[0].text, turns[-1].text) == ("0\n", "xxxx\n")
    assert len(turns) + sum(turn.skipped for turn in turns) == 10_002
    assert "bytes left out" in turns[-2].text
    assert sum(len(turn.text) for turn in turns) < 70_000


@slow
def test_each_side_is_confined():
    write(Path("outside/note"), "")
    tries = "def can(*call):\n try: return bool(open(*call))\n except OSError: return False\n"
    outside = f"can({str(Path('outside/note').absolute())!r}, 'w')"
    interactor = f"say(sys.argv[1]); sys.exit(43 if {outside} or line() != 'False\\n' else 42)"
    submission = f"say(can(line().strip()) or {outside})"
    assert outcome(tries + interactor, tries + submission).verdict == "AC"


@slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_neither_side_outlives_the_judge(scratch, ending):
    sides = source("submission.py", STALL), "--interactor", source("interactor.py", DOUBLING)
    tests = suite(Path("tests"), ("1\n", ""))
    with started("test", *sides, "--tests", tests, "--time-limit", 1000) as process:
        wait_for(lambda: len(processes_under(scratch)) >= 4)  # Two launchers and two programs.
        process.send_signal(ending)
        process.communicate(timeout=60)
    wait_for(lambda: not processes_under(scratch))
