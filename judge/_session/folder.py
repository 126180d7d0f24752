"""A run's folder holds its result, its report and its failing inputs, written as they come."""

import contextlib
import itertools
import re
import shlex
import shutil
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from propjudge._model.checks import BrokenProperty
from propjudge._model.errors import InputError
from propjudge._model.result import FORMAT, Result, Submission
from propjudge._model.text import digest, storable
from propjudge._session.events import Update
from propjudge._storage import versioned
from propjudge._storage.files import reason, write_atomically

RESULT, REPORT = "result.json", "report.html"
_FINISHED = "finished"
_RUNS_REMEMBERED = 20
_SECONDS_PER_SECOND_OF_SAVING = 20


def load_result(path: Path) -> Result:
    return versioned.load(path / RESULT if path.is_dir() else path, Result, "result", FORMAT)


def earlier_runs(out: Path | None) -> Iterator[tuple[Path, Result]]:
    """Give the latest runs in `out` that can be read, newest first."""
    if out is None:
        return
    with contextlib.suppress(OSError):
        files = sorted(out.glob(f"*/{RESULT}"), key=lambda file: -file.stat().st_mtime_ns)
        for file in files[:_RUNS_REMEMBERED]:
            with contextlib.suppress(InputError):
                yield file.parent, load_result(file)


def require_out_folder(out: Path) -> None:
    """Make the folder that holds the runs, or raise InputError."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(out, error) from None


def _unwritable(out: Path, error: OSError) -> InputError:
    return InputError(f"cannot write to {out}: {reason(error)}; choose another --out")


class RunFolder:
    def __init__(
        self, path: Path, replay_arguments: Sequence[str], properties: Sequence[str] | None = ()
    ) -> None:
        """`properties` holds the arguments that only the replay of a broken property needs.

        If it is None, no command can replay one.
        """
        self._properties = properties
        self.path = path
        self._replay_arguments = replay_arguments
        self._save_after = 0.0

    @classmethod
    def create(
        cls,
        out: Path,
        name: str,
        replay_arguments: Sequence[str],
        properties: Sequence[str] | None = (),
    ) -> "RunFolder":
        stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{slug(name)}"
        require_out_folder(out)
        try:
            for number in itertools.count(1):
                path = out / (stem if number == 1 else f"{stem}-{number}")
                with contextlib.suppress(FileExistsError):
                    path.mkdir()
                    break
        except OSError as error:
            raise _unwritable(out, error) from None
        return cls(path, replay_arguments, properties)

    def save_evidence(self, update: Update, test_file: Path | None = None) -> Submission:
        """Write the update's texts, and give back its submission with their paths filled in."""
        submission, failure = update.submission, update.submission.failure
        name = f"{slug(Path(submission.path).name)}-{digest(submission.path)[:6]}"
        if submission.costliest and update.costliest:
            saved = self._save_test(self.path / "costliest" / f"{name}.in", *update.costliest)
            costliest = replace(submission.costliest, input_file=str(saved))
            submission = replace(submission, costliest=costliest)
        if update.input is None:
            return submission
        input_file = self.path / ("failures" if failure else "errors") / f"{name}.in"
        if failure is None:
            write_atomically(input_file, update.input)
            return replace(submission, error=f"{submission.error}\nThe input is in {input_file}")
        answer = (update.answer or "") if failure.has_expected else None
        self._save_test(input_file, update.input, answer)
        shrinking = failure.shrinking
        if shrinking and update.original is not None:
            original_file = input_file.with_suffix(".original.txt")
            write_atomically(original_file, update.original)
            shrinking = replace(shrinking, original_file=str(original_file))
        checked = failure.checked
        if checked and update.checked:
            checked_file = input_file.with_suffix(".checked.txt")
            write_atomically(checked_file, update.checked[0])
            failure = replace(failure, checked=replace(checked, input_file=str(checked_file)))
        if broken := failure.broken_property:
            failure = replace(failure, broken_property=_saved(broken, update.related, input_file))
        program, file = _as_argument(submission.path), _as_argument(str(test_file or input_file))
        words = ["test", program, "--tests", file]
        if broken or not failure.has_expected:  # `test` only compares with an answer.
            words = ["shrink", program, file, "--shrink-budget", "0"]
            words += self._properties if broken and self._properties else ()
        command = storable(shlex.join(["propjudge", *words, *self._replay_arguments]))
        replay = None if broken and self._properties is None else command
        failure = replace(failure, shrinking=shrinking, input_file=str(input_file), replay=replay)
        return replace(submission, failure=failure)

    def _save_test(self, input_file: Path, input: str, answer: str | None) -> Path:
        answer_file = input_file.with_suffix(".ans")
        # A kill between the two writes must not leave a new input with an old answer.
        with contextlib.suppress(OSError):
            answer_file.unlink()
        write_atomically(input_file, input)
        if answer is not None:
            write_atomically(answer_file, answer)
        return input_file

    def save_finished(self, result: Result, submission: Submission) -> None:
        """Write a file of its own, since rewriting the whole result would be quadratic."""
        alone = replace(result, submissions=(submission,))
        write_atomically(
            self.path / _FINISHED / f"{digest(submission.path)}.json", versioned.to_json(alone)
        )

    def finished(self) -> list[Submission]:
        """List what an earlier attempt at this run got done, oldest first."""
        found: list[Submission] = []
        for file in [self.path / RESULT, *self.path.glob(f"{_FINISHED}/*.json")]:
            with contextlib.suppress(InputError):
                found += load_result(file).submissions
        return [submission for submission in found if submission.fingerprint]

    @property
    def save_is_due(self) -> bool:
        """Say whether saving again would keep it within its small share of the time."""
        return time.monotonic() > self._save_after

    def save(self, result: Result) -> None:
        started = time.monotonic()
        write_atomically(self.path / RESULT, versioned.to_json(result))
        self._save_after = started + _SECONDS_PER_SECOND_OF_SAVING * (time.monotonic() - started)

    def prepare_report(self, submission: str) -> None:
        from propjudge.reports.page import get_ready

        get_ready(submission)

    def close(self, result: Result) -> Result:
        from propjudge.reports.page import render

        result = replace(result, report=str(self.path / REPORT))
        self.save(result)
        if result.complete:
            shutil.rmtree(self.path / _FINISHED, ignore_errors=True)
        write_atomically(self.path / REPORT, render(result))
        return result


def _saved(broken: BrokenProperty, inputs: Sequence[str], input_file: Path) -> BrokenProperty:
    """Write each related input beside the failure's own, which is the first."""
    files = {inputs[0]: input_file}
    for text in inputs:
        if text not in files:
            files[text] = input_file.with_suffix(f".related-{len(files)}.txt")
            write_atomically(files[text], text)
    pairs = zip(broken.runs, inputs, strict=True)
    return replace(broken, runs=tuple(replace(r, input_file=str(files[t])) for r, t in pairs))


def slug(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name)[-60:].strip("-") or "run"


def _as_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path
