"""The replay command, rewritten for a reader who has only the page and the submission."""

import re
import shlex
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath

from propjudge._model.result import Failure, Result, Submission, Verdict
from propjudge._model.symptoms import verdict_of_failure
from propjudge._model.text import digest

_LONGEST_TYPED_ANSWER = 200
_FOR_THE_ANSWER = ("--ref", "--validator")
_NAMING_FILES = (
    *_FOR_THE_ANSWER,
    *("-p", "--statement", "--input-format", "--samples", "--checker", "--interactor"),
)
_FILE_IN_A_WORD = re.compile(r"--include=(.+)|(?:--property=)?([^-].*\.py)(?::\w+)?")
_BUILT_IN_CHECKER = re.compile(r"(tokens|lines|exact|nocase|float:[^,]*)(,nocase)?")


@dataclass(frozen=True)
class Replay:
    command: str
    program: str
    answer_file: str | None
    """The reader must also download the answer under this name. A short one is in the command."""
    missing: tuple[str, ...]
    """The command needs these too, and the page cannot give them."""


def download_stem(submission: Submission) -> str:
    """Name it by its text too, or a browser would rename it and the command run an older one."""
    own = re.sub(r"\W+", "-", PurePosixPath(submission.path).stem)[:40].strip("-") or "failure"
    return f"{own}-{digest(submission.failure and submission.failure.input)[:6]}"


def replay_on_download(result: Result, submission: Submission, room: int) -> Replay | None:
    """Give None unless the stored command is one that we wrote. An answer may take `room`."""
    failure, stem = submission.failure, download_stem(submission)
    program = PurePosixPath(submission.path).name
    program = f"./{program}" if program.startswith("-") else program
    match _words(failure.replay if failure else None):
        case ["propjudge", "test", _, "--tests", _, *options]:
            words = ["test", program, "--tests", f"{stem}.in"]
        case ["propjudge", "shrink", _, _, "--shrink-budget", "0", *options]:
            words = ["shrink", program, f"{stem}.in", "--shrink-budget", "0"]
        case _:
            return None
    assert failure
    is_test = words[0] == "test"
    has_answer = is_test and _has_whole_answer(failure) and len(failure.expected) <= room
    standalone = result.standalone_options
    missing: list[str] = []
    if standalone and "-p" in standalone:  # A bundled problem answers for itself.
        has_answer, missing = False, _files_among(options[2:])
    elif standalone is not None and (has_answer or not is_test) and _needs_no_problem(submission):
        options = list(standalone)
    else:
        options = _without(options, _FOR_THE_ANSWER) if has_answer else options
        missing = _files_among(options)
        if is_test and not has_answer and {"-p", "--ref"}.isdisjoint(options):
            missing.append(f"its answer, as {stem}.ans")

    command = shlex.join(["propjudge", *words, *options])
    typed = failure.expected.replace("\\", "\\\\").replace("\n", "\\n")
    if has_answer and len(typed) <= _LONGEST_TYPED_ANSWER and typed.isprintable():
        command = f"printf %b {shlex.quote(typed)} > {shlex.quote(stem)}.ans && {command}"
        has_answer = False
    return Replay(command, program, f"{stem}.ans" if has_answer else None, tuple(missing))


def _needs_no_problem(submission: Submission) -> bool:
    """Say whether the input, its answer if there is one, and the limits bring the failure back."""
    failure = submission.failure
    assert failure
    # Without a problem, a program may use files in place of the standard streams.
    if failure.broken_property or "--input-file" in failure.message:
        return False
    return failure.has_expected or verdict_of_failure(submission) != Verdict.WA


def _has_whole_answer(failure: Failure) -> bool:
    excerpt = failure.expected_excerpt
    return failure.has_expected and not (
        excerpt.before or excerpt.after or "\\x" in failure.expected
    )


def _words(command: str | None) -> list[str]:
    try:
        return shlex.split(command or "")
    except ValueError:
        return []


def _without(options: list[str], flags: tuple[str, ...]) -> list[str]:
    pairs = pairwise(["", *options])
    return [word for before, word in pairs if word not in flags and before not in flags]


def _files_among(options: list[str]) -> list[str]:
    files = []
    for before, word in pairwise(["", *options]):
        if before in _NAMING_FILES and not _BUILT_IN_CHECKER.fullmatch(word):
            files.append(word)
        elif found := _FILE_IN_A_WORD.fullmatch(word):
            files.append(found[1] or found[2])
    return list(dict.fromkeys(files))
