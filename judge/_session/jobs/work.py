"""Every job works through this class, which keeps what it has found and tells the main process."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from propjudge._execution.named_files import FILES_CAVEAT
from propjudge._execution.workers import Emit
from propjudge._judging.evidence import checked_failure_of, failure_of
from propjudge._judging.illustrating import illustrated
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case, Origin
from propjudge._model.errors import JudgeError, Unfounded
from propjudge._model.result import Shrinking, Submission, TestOutcome, Verdict
from propjudge._model.text import digest, storable
from propjudge._model.trust import Trust
from propjudge._search.cache import CaseCache
from propjudge._search.deadline import Deadline
from propjudge._search.reach import Remark
from propjudge._search.stats import TotalStats
from propjudge._session.context import JudgeContext
from propjudge._session.events import Progress, Update
from propjudge._session.grouping import behaviour
from propjudge._shrinking.formats import EditingFormat

if TYPE_CHECKING:
    from propjudge._formats.interpreter import Interpreter

MAX_TIMEOUTS = 3
"""After this many, the rest of a list of inputs is skipped: each would cost the time limit."""

_PROGRESS_SECONDS = 0.1
_CHECKER_HINT = " (if more than one answer is right, give --checker)"


class Work:
    def __init__(
        self,
        context: JudgeContext,
        runner: SubmissionRunner,
        submission: Submission,
        *,
        cache: CaseCache,
        cores: int,
        emit: Emit,
    ) -> None:
        self.context = context
        self.parts = context.parts
        self.runner = runner
        self.cache = cache
        self.cores = cores
        self.submission = submission
        self.behaviours: dict[str, str] = {}
        self.costliest: tuple[str, str | None] | None = None
        self._evidence = Update(submission)
        self._emit = emit
        self._told_at = 0.0
        self.reference_crashes = 0
        self._topics: set[str] = set()
        self._doubts: list[str] = []
        self.guessed_format: Interpreter | None = None
        self.failed: Outcome | None = None
        self.note(*runner.notes)

    def deadline(self, seconds: float) -> Deadline:
        return Deadline(seconds, self.context.executor.lock)

    def note(self, *notes: str) -> None:
        known = (*self.submission.notes, *map(storable, notes))
        self.submission = replace(self.submission, notes=tuple(dict.fromkeys(known)))

    def describe(self, total: TotalStats) -> None:
        """Put in the submission what has been tried."""
        self.submission = total.describe(self.submission)
        self.note(*sorted(total.notes))
        if total.output_file and self.context.named_files.is_open:
            self.note(f"its output was taken from {total.output_file}; {FILES_CAVEAT}")

    def remark(self, remarks: Iterable[Remark]) -> None:
        for remark in remarks:
            self.reference_crashes += remark.is_doubt
            if remark.topic not in self._topics:
                self._topics.add(remark.topic)
                self._doubts += [remark.text] * remark.is_doubt
                self.note(remark.text)

    def record_behaviour(self, key: str, outcome: Outcome) -> None:
        """Remember how it did on an input, by which a class is grouped."""
        is_batch = not self.parts.interaction_for
        self.behaviours[digest(key)] = behaviour(outcome, self.submission.path, is_batch=is_batch)

    @property
    def has_timed_out_enough(self) -> bool:
        return list(self.behaviours.values()).count(Verdict.TLE) >= MAX_TIMEOUTS

    @property
    def progress_is_due(self) -> bool:
        return time.monotonic() > self._told_at + _PROGRESS_SECONDS

    def tell(self, doing: str, test: TestOutcome | None = None) -> None:
        """Tell whoever is watching what is going on."""
        self._told_at = time.monotonic()
        self._emit(Progress(self.submission.path, doing, test=test))

    def publish(self) -> None:
        """Send what has been found so far, so that an interrupt keeps it."""
        self._emit(self.update())

    def update(self) -> Update:
        known = replace(self._evidence, costliest=self.costliest)
        return replace(known, submission=self.submission, behaviours=dict(self.behaviours))

    def accepted(self) -> Update:
        idle = [check for check in self.submission.checks if not check.inputs]
        if idle and self.submission.families:  # A search must not pass for what it never tried.
            raise JudgeError(f"the property {idle[0].name} applied to no input: {idle[0].skipped}")
        self.submission = replace(self.submission, verdict=Verdict.AC)
        return self.update()

    def fail(self, outcome: Outcome) -> None:
        """Publish a confirmed failure."""
        self.publish_failure(outcome, outcome.case, self.trust_in(outcome))

    def trust_in(self, outcome: Outcome, editing: EditingFormat | None = None) -> Trust:
        """Say how sure it is that the outcome's input is valid."""
        if not outcome.case.by_format:
            return Trust()
        return self.trust_in_edits(editing or EditingFormat(self.parts, outcome.case))

    def trust_in_edits(self, editing: EditingFormat) -> Trust:
        return editing.trust.doubted(*self._doubts)

    def fail_again(
        self, outcome: Outcome, trust: Trust, shrinking: Shrinking, checked: Outcome | None
    ) -> None:
        """Publish a failure that an earlier run has shrunk."""
        self.publish_failure(outcome, outcome.case, trust, shrinking, checked, keeps_original=False)

    def publish_failure(
        self,
        outcome: Outcome,
        original: Case,
        trust: Trust,
        shrinking: Shrinking | None = None,
        checked: Outcome | None = None,
        *,
        keeps_original: bool = True,
    ) -> None:
        """Publish a failure, which shrinking may have made of `original`."""
        case, broken = outcome.case, outcome.broken_property
        failure = failure_of(outcome, self.parts, self.runner.hints(outcome))
        failure = illustrated(failure, case, self.parts, self.guessed_format)
        self.note(*outcome.notes)
        choice = self.context.loaded.choice
        # A statement can allow several answers without saying so. A single token seldom does.
        is_a_list = outcome.verdict == Verdict.WA and len(failure.expected.split()) > 1
        has_judge = choice.checker or choice.problem or choice.interactor
        may_need_checker = is_a_list and choice.statement and not (has_judge or broken)
        failure = replace(
            failure,
            message=failure.message + _CHECKER_HINT * bool(may_need_checker),
            shrinking=shrinking,
            origin=storable(original.label),
            validity=trust.validity,
            unread=tuple(map(storable, trust.doubts)),
            quotations=tuple(map(storable, trust.quotations)),
            checked=checked_failure_of(checked) if checked else None,
            crash_line=self.runner.crashes.line_of(outcome, self.submission.source),
        )
        self.failed = outcome
        self.submission = replace(self.submission, verdict=outcome.verdict, failure=failure)
        unshrunk = original.text if shrinking and keeps_original else None
        sure = checked.case if checked else None
        if trust.doubts and original.origin is Origin.USER:
            sure = original  # The user has it already, so it is not shown.
        surer = (sure.text, sure.answer) if sure else None
        related = tuple(run.input for run in broken.runs) if broken else ()
        self._evidence = Update(
            self.submission, case.text, case.answer, unshrunk, checked=surer, related=related
        )
        self.publish()

    def ended_by(self, error: JudgeError) -> Update:
        # A confirmed failure stands, unless what came after it takes away its ground.
        if self.submission.failure and not isinstance(error, Unfounded):
            self.note(f"judge error afterwards: {error}")
            return self.update()
        return Update(
            replace(self.submission, verdict=None, failure=None, error=storable(str(error))),
            error.input,
        )
