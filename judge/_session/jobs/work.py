"""Every job works through this class, which keeps what it has found and tells the main process."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from propjudge._execution.named_files import FILES_CAVEAT
from propjudge._execution.workers import Emit
from propjudge._judging.evidence import KEPT, checked_failure_of, failure_of
from propjudge._judging.illustrating import illustrated
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case, Origin
from propjudge._model.errors import JudgeError, Unfounded
from propjudge._model.explanation import Explanation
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
from propjudge._shrinking.reproducer import Reproducer
from propjudge._shrinking.stages import Stages

if TYPE_CHECKING:
    from propjudge._formats.interpreter import Interpreter

MAX_TIMEOUTS = 3
"""After this many, the rest of a list of inputs is skipped: each would cost the time limit."""

_PROGRESS_SECONDS = 0.1
_EXPLAINING_SHARE = 1 / 10
"""This share comes on top of the shrink budget, so that it costs the counterexample nothing."""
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
        self._guessed_format: Interpreter | None = None
        self._failed: Outcome | None = None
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
        self._fail(outcome, outcome.case, self.trust_in(outcome))

    def trust_in(self, outcome: Outcome) -> Trust:
        """Say how sure it is that the outcome's input is valid."""
        return self._trust(outcome, EditingFormat(self.parts, outcome.case))

    def fail_again(
        self, outcome: Outcome, trust: Trust, shrinking: Shrinking, checked: Outcome | None
    ) -> None:
        """Publish a failure that an earlier run has shrunk."""
        self._fail(outcome, outcome.case, trust, shrinking, checked, keeps_original=False)

    def shrink(self, found: Outcome, seconds: float) -> Update:
        """Shrink a failure that has been published."""
        if found.unstable or not seconds:
            return self.update()
        context, original, deadline = self.context, found.case, self.deadline(seconds)
        editing = EditingFormat(self.parts, original)
        stages = Stages(
            self.runner,
            editing,
            deadline=deadline,
            max_size=context.options.max_size,
            cache=self.cache,
            seed=context.seed,
            jobs=self.cores,
        )

        def publish(best: Outcome) -> None:
            shrinking = Shrinking(
                original=storable(original.text[:KEPT]),
                original_cut=max(0, len(original.text) - KEPT),
                original_sizes=original.sizes,
                methods=stages.methods,
                runs=stages.runs,
                seconds=round(deadline.elapsed, 3),
                finished=stages.finished,
            )
            measure, size = next(iter(best.case.sizes.items()))
            self.tell(f"{best.verdict}, shrinking: {measure} {size:,}")
            checked = stages.checked if best.case.by_format else None
            self._fail(best, original, self._trust(best, editing), shrinking, checked)

        publish(found)
        with self.runner.focused_on(found):
            best = stages.shrink(found, publish)
        self.note(*stages.notes)
        self._guessed_format = (
            editing.interpreter if best.case.by_format or stages.finished else None
        )
        publish(best)
        self._explain(best, editing, seconds)
        return self.update()

    def _explain(self, best: Outcome, editing: EditingFormat, seconds: float) -> None:
        from propjudge._shrinking.explaining.explainer import explain

        validity = editing.trust.doubted(*self._doubts).validity
        self._amend(explanation=explain(best, self._explaining(best, editing, seconds), validity))

    def explain_again(self, outcome: Outcome, earlier: Explanation) -> None:
        """Add as much of an earlier run's explanation as still holds."""
        from propjudge._shrinking.explaining.explainer import still_true

        editing = EditingFormat(self.parts, outcome.case)
        reproducer = self._explaining(outcome, editing, self.context.options.shrink_seconds)
        self._amend(explanation=still_true(earlier, outcome, reproducer))

    def _explaining(self, failure: Outcome, editing: EditingFormat, seconds: float) -> Reproducer:
        max_size, deadline = (
            self.context.options.max_size,
            self.deadline(seconds * _EXPLAINING_SHARE),
        )
        return Reproducer(failure, self.runner, editing, max_size=max_size, deadline=deadline)

    def with_crash_line(self, last: Update) -> Update:
        """Find by a debug build the line of a crash that has been published without one."""
        outcome, failure, crashes = self._failed, last.submission.failure, self.runner.crashes
        if not (outcome and failure) or failure.crash_line:
            return last
        if not (self.context.options.shrink_seconds and crashes.is_worth_a_debug_build(outcome)):
            return last
        self._emit(last)
        self.tell(f"{outcome.verdict}, finding its line")
        line = crashes.line_by_debug_build(outcome, self.submission.source)
        failure = replace(failure, crash_line=line)
        return replace(last, submission=replace(last.submission, failure=failure))

    def _amend(self, explanation: Explanation | None) -> None:
        assert self.submission.failure
        failure = replace(self.submission.failure, explanation=explanation)
        self.submission = replace(self.submission, failure=failure)

    def _trust(self, outcome: Outcome, editing: EditingFormat) -> Trust:
        return editing.trust.doubted(*self._doubts) if outcome.case.by_format else Trust()

    def _fail(
        self,
        outcome: Outcome,
        original: Case,
        trust: Trust,
        shrinking: Shrinking | None = None,
        checked: Outcome | None = None,
        *,
        keeps_original: bool = True,
    ) -> None:
        case, broken = outcome.case, outcome.broken_property
        failure = failure_of(outcome, self.parts, self.runner.hints(outcome))
        failure = illustrated(failure, case, self.parts, self._guessed_format)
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
        self._failed = outcome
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
