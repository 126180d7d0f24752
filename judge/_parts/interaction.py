"""This part judges an interactive or multi-pass problem, as a checker judges any other."""

import re
from dataclasses import replace

from propjudge._execution.conversation import Call
from propjudge._execution.recording import Recorder
from propjudge._execution.sources import Code
from propjudge._execution.verdicts import Fault
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._model.script import Convention, Script
from propjudge._parts.checkers import Checker, failed_assertion
from propjudge._parts.feedback import ACCEPTING, feedback_of
from propjudge._parts.passes import Game, Referee, RefereeFailed
from propjudge._parts.programs import ICPC_ACCEPTS, ICPC_REJECTS, PartProgram
from propjudge._storage.folders import files_in

_CHOOSES_A_STATUS = re.compile(rb"exit|quit|assert|raise|exec", re.IGNORECASE)
_CURE_FOR_A_CRASH = (
    "\nAn interactor must not crash when a submission ends early or writes what it cannot read: "
    "reject that with exit status 43 (ICPC) or 1 (testlib)"
)
_IGNORED_CHECKER = "the checker was not used, since an ICPC interactor gives the verdict itself"
_UNJUDGED_OUTPUT = "the interactor writes an output file; if that is to be judged, give --checker"
_NO_ANSWER = (
    "the checker had no answer to compare with, so a worse result than the best may have passed; "
    "--ref supplies answers"
)


class Interaction:
    """Unless the script names its convention, the first games find it out."""

    def __init__(
        self, program: PartProgram, *, is_interactor: bool, passes: int, checker: Checker | None
    ) -> None:
        """`checker` judges what a testlib interactor writes to its output file."""
        self.program = program
        self.is_interactor = is_interactor
        self.passes = passes
        self.checker = checker
        self._convention = program.script.convention or (None if is_interactor else "icpc")
        self._is_declared = program.script.convention is not None
        self._referees: dict[Convention, Referee] = {}

    @property
    def definition(self) -> Script:
        """Give what an exported package must carry. Its convention is known after any game."""
        return replace(self.program.script, convention=self._convention)

    def play(
        self,
        submission: Call,
        input: str,
        answer: str,
        recorder: Recorder | None = None,
    ) -> Game:
        """Take the submission through every pass. Raise JudgeError if the problem is at fault."""
        try:
            if self._convention:
                game = self.referee().play(submission, input, answer, recorder)
            else:
                game = self._first_game(submission, input, answer, recorder)
        except RefereeFailed as failure:
            return self._excused(failure, input, answer)
        if game.has_passed and self._convention == "testlib":
            return self._checked(game, answer)
        is_ignored = self.checker and self._convention == "icpc" and not self._is_declared
        return replace(game, notes=(_IGNORED_CHECKER,)) if is_ignored else game

    def referee(self, convention: Convention | None = None) -> Referee:
        convention = convention or self._convention or "icpc"
        if convention not in self._referees:
            part = self.program
            self._referees[convention] = Referee(
                executor=part.executor,
                program=part.build(),
                title=part.title,
                convention=convention,
                is_interactor=self.is_interactor,
                passes=self.passes,
                arguments=part.script.arguments,
                files=files_in(part.script.files),
                objective=part.script.objective,
            )
        return self._referees[convention]

    def _first_game(
        self, submission: Call, input: str, answer: str, recorder: Recorder | None
    ) -> Game:
        """Call it as ICPC does, and unless it then exits as ICPC does, call it as testlib does."""
        icpc, testlib = self.referee("icpc"), self.referee("testlib")
        if icpc.alone(b"", input, answer).status in (ICPC_ACCEPTS, ICPC_REJECTS):
            self._convention = "icpc"
            return icpc.play(submission, input, answer, recorder)
        try:
            game = icpc.play(submission, input, answer, recorder)
        except RefereeFailed as as_icpc:
            if as_icpc.run and as_icpc.run.stopped_for:
                raise
        else:
            self._convention = "icpc" if game.feedback else None
            return game
        self._require_a_verdict(testlib, input, answer)
        game = testlib.play(submission, input, answer, recorder)
        self._convention = "testlib" if game.feedback else None
        return game

    def _require_a_verdict(self, testlib: Referee, input: str, answer: str) -> None:
        runs = (testlib.alone(junk, input, answer) for junk in (b"", b"?\n"))
        accepts_junk = all(run.status == ACCEPTING["testlib"] for run in runs)
        if not self.checker and (accepts_junk or _cannot_reject(self.program.code)):
            raise JudgeError(
                f"{self.program.title} exits with status 0 whatever the submission answers. Its "
                "verdict must be in its exit status: 42 or 43 (ICPC), or 0 or 1 (testlib). If it "
                "leaves the verdict to a checker, give that with --checker",
                input,
            )

    def _excused(self, failure: RefereeFailed, input: str, answer: str) -> Game:
        """Take a failed assertion for a rejection, unless it fails without a submission too."""
        run, game = failure.run, failure.game
        # A package names its convention, and there a crash is always the interactor's fault.
        if self._is_declared or not (run and game) or run.stopped_for:
            raise JudgeError(failure.message, input) from None
        assertion = failed_assertion(run)
        alone = self.referee(failure.convention).alone(b"", input, answer)
        if not assertion or assertion == failed_assertion(alone):
            has_crashed_alone = feedback_of(alone, failure.convention) is None
            cure = _CURE_FOR_A_CRASH * (self.is_interactor and has_crashed_alone)
            raise JudgeError(failure.message + cure, input) from None
        if game.fault and game.fault.verdict != Verdict.WA:
            return game
        message = f"the {self.program.role}'s assertion failed: {assertion}"[:1000]
        return replace(game, fault=Fault(Verdict.WA, message))

    def _checked(self, game: Game, answer: str) -> Game:
        if not self.checker:
            is_unjudged = game.output.strip() and not self._is_declared
            return replace(game, notes=(_UNJUDGED_OUTPUT,)) if is_unjudged else game
        # With no answer to compare with, the checker can still tell whether the output is sound.
        feedback = self.checker.check(
            game.last_input, game.output, answer if answer.strip() else game.output
        )
        if game.output.strip() and not answer.strip():
            game = replace(game, notes=(_NO_ANSWER,))
        if feedback.accepted and not feedback.credit:
            return game
        fault = None if feedback.accepted else Fault(Verdict.WA, feedback.message)
        return replace(game, fault=fault, feedback=feedback, is_checked=True)


def _cannot_reject(code: Code) -> bool:
    """Say whether it is a Python program that has no way to choose its exit status."""
    is_python = code.language.name == "python"
    return is_python and not any(map(_CHOOSES_A_STATUS.search, code.files.values()))
