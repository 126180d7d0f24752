"""A checker decides whether an output is right. It is built in, a function or a program."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from propjudge._checkers.builtin import Rules
from propjudge._execution.executor import Executor
from propjudge._execution.program import Program, Run
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import JudgeError
from propjudge._model.script import Convention, Script
from propjudge._model.text import decode, encode
from propjudge._parts.feedback import (
    ACCEPTING,
    Feedback,
    compared_with_answer,
    feedback_of,
    message_of,
)
from propjudge._parts.functions import PartFunction, describe
from propjudge._parts.problem import CheckFunction
from propjudge._parts.programs import ICPC_REJECTS, PartProgram

_PYTHON_ASSERTION = re.compile(
    r'File "(.*)", line (\d+).*\n(?: +(.*)\n)?(?: +[~^]+\n)?AssertionError(:[\s\S]*)?\s*\Z'
)
_OTHER_ASSERTION = re.compile(r".*(?:Assertion .* failed|AssertionError|assertion.* failed).*")
_CURE_FOR_A_CRASH = (
    "\nA checker must not crash on an output that it cannot read: "
    "reject it with `assert`, or with exit status {rejects}"
)


_ACCEPTED = Feedback(True)


class Checker(ABC):
    rules = Rules()
    """A report marks the first difference by these rules. Only a built-in checker has its own."""

    @abstractmethod
    def check(self, input: str, output: str, answer: str) -> Feedback:
        """Judge the output. Raise JudgeError if the checker itself fails."""

    def opinion(self, input: str, output: str, answer: str) -> Feedback | None:
        """Judge by an answer that may be no answer at all. Give None if the checker then fails."""
        return self.check(input, output, answer)

    @property
    @abstractmethod
    def definition(self) -> "Rules | CheckFunction | Script":
        """Give what an exported package must carry."""


class BuiltInChecker(Checker):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def check(self, input: str, output: str, answer: str) -> Feedback:
        difference = self.rules(input, output, answer)
        return _ACCEPTED if difference is None else Feedback(False, difference)

    @property
    def definition(self) -> Rules:
        return self.rules


class FunctionChecker(Checker):
    def __init__(self, function: PartFunction) -> None:
        self._function = function

    def check(self, input: str, output: str, answer: str) -> Feedback:
        try:
            return self._ask(input, output, answer)
        except JudgeError as error:
            if not isinstance(error.__context__, AssertionError) or output == answer:
                raise
            if not self.check(input, answer, answer).accepted:
                raise
            return _assertion_failed(describe(error.__context__))

    def opinion(self, input: str, output: str, answer: str) -> Feedback | None:
        try:
            return self._ask(input, output, answer)
        except JudgeError as error:
            cause = error.__context__
            return _assertion_failed(describe(cause)) if isinstance(cause, AssertionError) else None

    def _ask(self, input: str, output: str, answer: str) -> Feedback:
        try:
            said = self._function(input, output, answer, input=input)
        except InvalidInput as error:  # It read the output with a Reader, which objected.
            return Feedback(False, str(error))
        if said is None:
            return _ACCEPTED
        if not (isinstance(said, str) and said):
            raise JudgeError(f"the checker must return None or a message, not {said!r}", input)
        return Feedback(False, said)

    @property
    def definition(self) -> CheckFunction:
        return self._function.function


class ProgramChecker(Checker):
    """Unless the script names its convention, the first check finds it out."""

    def __init__(self, program: PartProgram) -> None:
        self._program = program
        self._convention = program.script.convention
        self._has_accepted_in: Convention | None = None

    def check(self, input: str, output: str, answer: str) -> Feedback:
        self._convention = self._convention or self._find_convention(input, answer)
        run = self._run(self._convention, input, output, answer)
        if feedback := self._feedback(run, self._convention, input):
            if feedback.credit is None or feedback.credit.points is None:
                return feedback
            if output != answer:
                run = self._run(self._convention, input, answer, answer)
            # The answer need not be an output at all, and then there is nothing to compare with.
            on_answer = self._feedback(run, self._convention, input) or Feedback(False)
            return compared_with_answer(feedback, on_answer, self._program.script.objective)
        message = message_of(run)
        # A package names its convention, and there a crash is always the checker's fault.
        is_lenient = self._program.script.convention is None and not run.stopped_for
        assertion = failed_assertion(run) if is_lenient else None
        if assertion and output != answer and self.check(input, answer, answer).accepted:
            return _assertion_failed(assertion)
        how = f"exceeded its {run.stopped_for} limit" if run.stopped_for else f"status {run.status}"
        cure = _CURE_FOR_A_CRASH.format(rejects=ICPC_REJECTS if self._convention == "icpc" else 1)
        cure *= is_lenient and output != answer
        raise JudgeError(f"{self._program.title} failed ({how}): {message[-1000:]}{cure}", input)

    def opinion(self, input: str, output: str, answer: str) -> Feedback | None:
        known = self._convention or self._has_accepted_in
        for convention in [known] if known else ACCEPTING:
            run = self._run(convention, input, output, answer)
            if feedback := self._feedback(run, convention, input):
                self._has_accepted_in = convention if feedback.accepted else self._has_accepted_in
                return feedback
        is_lenient = self._program.script.convention is None and not run.stopped_for
        assertion = failed_assertion(run) if is_lenient else None
        return _assertion_failed(assertion) if assertion else None

    @property
    def definition(self) -> Script:
        return replace(self._program.script, convention=self._convention)

    def _find_convention(self, input: str, answer: str) -> Convention:
        """Find the one in which the checker accepts the answer. It must be able to reject, too."""
        title = self._program.title
        for convention in ACCEPTING:
            run = self._run(convention, input, answer, answer)
            full = self._feedback(run, convention, input)
            if not (full and (full.accepted or full.credit)):
                continue
            runs = (self._run(convention, input, junk, answer) for junk in ("", "?\n"))
            on_junk = (self._feedback(run, convention, input) for run in runs)
            if answer.split() not in ([], ["?"]) and all(
                said and (said.accepted, said.credit) == (full.accepted, full.credit)
                for said in on_junk
            ):
                message = f"{title} accepts any output; its verdict must be in its exit status"
                message += " (Java skips `assert`)" * (self._program.code.language.name == "java")
                raise JudgeError(message, input)
            return convention
        raise JudgeError(
            f"{title} accepts the expected answer neither as a testlib checker (exit status 0) "
            f"nor as an ICPC one (42)\n{decode(run.stderr)[-1000:]}".strip(),
            input,
        )

    def _feedback(self, run: Run, convention: Convention, input: str) -> Feedback | None:
        try:
            return feedback_of(run, convention, self._program.script.objective)
        except JudgeError as error:
            raise JudgeError(f"{self._program.title} failed: {error}", input) from None

    def _run(self, convention: Convention, input: str, output: str, answer: str) -> Run:
        part = self._program
        return run_checker(
            part.executor, part.build(), convention, input, output, answer, part.script.arguments
        )


def _assertion_failed(assertion: str) -> Feedback:
    return Feedback(False, f"the checker's assertion failed: {assertion}"[:1000])


def failed_assertion(run: Run) -> str | None:
    stderr = decode(run.stderr)
    if found := _PYTHON_ASSERTION.search(stderr.rpartition("Traceback (most recent")[2]):
        said = " ".join((found[4] or "").split())
        return f"{found[3] or 'assert'}{said} ({Path(found[1]).name}, line {found[2]})"
    found = None if "Traceback (most" in stderr else _OTHER_ASSERTION.search(stderr)
    return found[0].strip() if found else None


def run_checker(
    executor: Executor,
    program: Program,
    convention: Convention,
    input: str,
    output: str,
    answer: str,
    arguments: Sequence[str] = (),
    *,
    warm: bool = True,
) -> Run:
    """Call a checker program as its convention says. `arguments` come after the files."""
    files = {"input": encode(input), "answer": encode(answer)}
    if convention == "icpc":
        names, stdin = ["input", "answer", "feedback/"], encode(output)
        files["feedback/.keep"] = b""
    else:
        names, stdin = ["input", "output", "answer"], b""
        files["output"] = encode(output)
    folder = executor.scratch(program)
    words = [*(f"{folder}/{name}" for name in names), *arguments]
    return executor.run(program, stdin, words, warm=warm, files=files, collect=convention == "icpc")
