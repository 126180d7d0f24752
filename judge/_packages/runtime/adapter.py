"""This output validator calls a checker, an interactor or both, and reports in the ICPC way.

    adapter.py INPUT ANSWER FEEDBACK_DIR [{score|share}=RULE:POINTS[:INSTEAD]] [ARGUMENTS]

`adapter.json` names the programs, which may follow testlib's convention. With `score=` it writes
score.txt, and with `share=` score_multiplier.txt, for a test that is worth POINTS. Without either,
it accepts only an output that earns all the credit. So it does with INSTEAD, and then awards that.
"""

from __future__ import annotations

import json
import math
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

ACCEPTS, REJECTS = 42, 43
TESTLIB_REJECTS, TESTLIB_POINTS = (1, 2, 4, 8), 7
TESTLIB_VERDICT = re.compile(
    r"^(?:ok |wrong answer |wrong output format |unexpected eof |FAIL "
    r"|points (?:points_info=)?(?P<points>\S+)|partially correct \((?P<percent>\d{1,9})\))",
    re.MULTILINE,
)
# Python, Java and Node crash with status 1, which must not pass for a wrong answer.
CRASH = re.compile(r"^(Traceback \(most recent|Exception in thread|Node\.js v)", re.MULTILINE)
LIMITED, PRECISION = ("capped", "percent"), 1e-6
HERE = Path(__file__).absolute().parent  # BAPCtools builds in a folder of links to these files.


class Judgement(NamedTuple):
    passed: bool
    points: float | None = None
    share: float | None = None


class Test(NamedTuple):
    input: Path
    answer: Path
    feedback: Path
    arguments: list[str]
    is_scored: bool


def call(program: dict[str, Any], test: Test, output: Path, *, interacts: bool) -> Judgement:
    """Run a program. A checker reads `output`, and a testlib interactor writes it."""
    command = [word.replace("$here", str(HERE)) for word in program["command"]]
    is_testlib = program["convention"] == "testlib"
    files = [output, test.answer] if is_testlib else [test.answer, f"{test.feedback}/"]
    command += [*map(str, [test.input, *files]), *program["arguments"]]
    command += test.arguments if program["takes_test_arguments"] else []
    with output.open("rb") as given:
        done = subprocess.run(
            command,
            stdin=None if interacts else given,
            stdout=None if interacts else subprocess.PIPE,
            stderr=subprocess.PIPE,
            restore_signals=False,  # Or SIGPIPE would kill an interactor whose partner has left.
        )
    said = done.stderr.decode("utf-8", "replace")
    with (test.feedback / "judgemessage.txt").open("ab") as message:
        message.write(done.stderr or done.stdout or b"")
    judgement = of_testlib(done.returncode, said) if is_testlib else of_icpc(done.returncode, test)
    return judgement or sys.exit(f"{command[0]} failed with status {done.returncode}: {said}")


def of_testlib(status: int, said: str) -> Judgement | None:
    verdict = TESTLIB_VERDICT.search(said)
    if verdict and verdict["points"] and status == TESTLIB_POINTS:
        return Judgement(float(verdict["points"]) != 0, points=float(verdict["points"]))
    if verdict and verdict["percent"]:
        percent = int(verdict["percent"])
        if status in (percent % 256, (percent + 50) % 256):
            return Judgement(percent > 0, share=percent / 100) if percent <= 100 else None
    if CRASH.search(said) and (status or "Exception in thread" in said):
        return None
    return Judgement(status == 0) if status in (0, *TESTLIB_REJECTS) else None


def of_icpc(status: int, test: Test) -> Judgement | None:
    def take(name: str) -> float | None:
        path = test.feedback / name
        text = path.read_text() if path.exists() else None
        path.unlink(missing_ok=True)
        return None if text is None or status != ACCEPTS else float(text)

    judgement = Judgement(status == ACCEPTS, take("score.txt"), take("score_multiplier.txt"))
    return judgement if status in (ACCEPTS, REJECTS) else None


def judge(programs: dict[str, Any], test: Test, output: Path) -> Judgement:
    interactor, checker = programs.get("interactor"), programs.get("checker")
    output.write_bytes(b"" if interactor else sys.stdin.buffer.read())
    first = call(interactor, test, output, interacts=True) if interactor else Judgement(True)
    if not first.passed or begins_another_pass(programs, test, output) or not checker:
        return first
    if interactor and not test.answer.read_bytes().strip():
        test = test._replace(answer=output)  # The checker can still tell whether it is sound.
    second = call(checker, test, output, interacts=False)
    if second == Judgement(True):
        return first
    if second.points is None or test.is_scored or (test.feedback / "nextpass.in").exists():
        return second
    # Points have no scale of their own, so they must be as good as those of the answer.
    best = call(checker, test, test.answer, interacts=False)
    if best.points is None:
        return second._replace(passed=second.passed and not best.passed)
    is_close = math.isclose(second.points, best.points, rel_tol=1e-6)
    return second._replace(passed=second.passed and (is_close or second.points > best.points))


def begins_another_pass(programs: dict[str, Any], test: Test, output: Path) -> bool:
    """What a testlib interactor writes in each pass but the last is its input in the next."""
    if programs["passes"] == 1 or programs.get("interactor", {}).get("convention") != "testlib":
        return False
    tally = test.feedback / "passes.txt"
    done = 1 + (int(tally.read_text()) if tally.exists() else 0)
    tally.write_text(f"{done}\n")
    if done < programs["passes"]:
        (test.feedback / "nextpass.in").write_bytes(output.read_bytes())
    return bool(done < programs["passes"])


def earned(judgement: Judgement, rule: str, worth: float) -> float:
    if rule in ("ignored", "forbidden") or (rule in LIMITED and not worth):
        return worth
    if judgement.points is None:
        return worth * (1 if judgement.share is None else judgement.share)
    points = worth * judgement.points / 100 if rule == "percent" else judgement.points
    if rule in LIMITED and not 0 <= points <= worth + PRECISION:
        sys.exit(f"the checker gives {points:g} points on a test that is worth {worth:g}")
    return points


def main(input: str, answer: str, feedback: str, *arguments: str) -> int:
    programs = json.loads((HERE / "adapter.json").read_text())
    scoring = (
        re.fullmatch(r"(score|share)=(\w+):([^:]+):?(.*)", arguments[0]) if arguments else None
    )
    rest = list(arguments[bool(scoring) :])
    test = Test(Path(input), Path(answer), Path(feedback), rest, bool(scoring))
    output = test.feedback / "team_output.txt"
    try:
        judgement = judge(programs, test, output)
    finally:
        output.unlink(missing_ok=True)
    if not judgement.passed:
        return REJECTS
    if (test.feedback / "nextpass.in").exists():
        return ACCEPTS
    if not scoring:
        return ACCEPTS if judgement.share in (None, 1) else REJECTS
    worth = float(scoring[3])
    points = earned(judgement, scoring[2], worth)
    if scoring[4]:
        if scoring[2] in LIMITED and (
            points < worth - PRECISION or judgement.share not in (None, 1)
        ):
            return REJECTS
        points = worth = float(scoring[4])
    if scoring[1] == "score":
        (test.feedback / "score.txt").write_text(f"{points!r}\n")
    elif worth:
        (test.feedback / "score_multiplier.txt").write_text(f"{min(1.0, points / worth)!r}\n")
    return ACCEPTS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
