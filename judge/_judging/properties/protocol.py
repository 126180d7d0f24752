"""This protocol judges a case as another does, and then holds the program to properties."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from propjudge._execution.executor import Executor
from propjudge._execution.named_files import NamedFiles
from propjudge._execution.program import Program
from propjudge._execution.verdicts import Fault
from propjudge._judging.outcome import FailureSignature, Outcome
from propjudge._judging.properties.determinism import Determinism
from propjudge._judging.properties.stated import as_property, broken_by, broken_unlike_the_reference
from propjudge._judging.properties.trial import NotApplicable, Property, Trial
from propjudge._judging.protocols import JudgingProtocol
from propjudge._model.case import Case, Origin
from propjudge._model.checks import BrokenProperty, Checked, PropertyRun
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._model.text import decode, storable
from propjudge._parts.parts import Parts

_SEARCHED = (Origin.GENERATOR, Origin.SAMPLE, Origin.EDGE_CASE)
_MOST_RUNS_SHOWN = 3


class _Focus(NamedTuple):
    kind: str
    is_thorough: bool


class _FailsOnRelated(BaseException):
    """The program fails outright on a related input. A user's `except Exception` lets it pass."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class PropertyProtocol(JudgingProtocol):
    def __init__(
        self, plain: JudgingProtocol, parts: Parts, executor: Executor, files: NamedFiles
    ) -> None:
        super().__init__(parts, executor, files)
        self._plain = plain
        self._stated = list(map(as_property, parts.properties))
        self._focus: _Focus | None = None
        self._suspects: set[tuple[str, str]] = set()
        """This has the input on which a property last broke, with the name of the property."""
        self._reseeded: dict[Program, Program] = {}

    @functools.cached_property
    def _automatic(self) -> list[Property]:
        """List the properties that stand in for an answer."""
        if not self._parts.has_one_answer:
            return []
        rules = self._parts.inputs.format
        if not (rules and rules.interpreter.schema.cases):
            return [Determinism()]
        from propjudge._judging.properties.independence import Independence

        return [Determinism(), Independence()]

    @contextlib.contextmanager
    def focused_on(
        self, signature: FailureSignature, *, in_a_search: bool = False
    ) -> Iterator[None]:
        """Look only for failures like this one, and only on the very input that is given.

        Each input is tried thoroughly, unless it is one of the many in a search.
        """
        before, self._focus = self._focus, _Focus(signature.kind, is_thorough=not in_a_search)
        try:
            yield
        finally:
            self._focus = before

    def evaluate(self, program: Program, case: Case, *, warm: bool) -> Outcome:
        outcome = self._evaluate(program, case, warm)
        broken = outcome.broken_property
        if broken is None:
            return outcome
        text, is_warm = outcome.case.text, outcome.run.warm
        self._suspects = {(text, broken.name), (text, Determinism.name)}
        # Runs may differ because of a warm start, or of chance that a search did not look for.
        if warm and (not self._focus or (is_warm and broken.name == Determinism.name)):
            fresh = self._evaluate(program, outcome.case, False)
            outcome = fresh if fresh.fault or is_warm else outcome
        self._suspects = {(text, (outcome.broken_property or broken).name)}
        return outcome

    def prepare(self, program: Program, cases: Sequence[Case], *, warm: bool) -> None:
        self._plain.prepare(program, cases, warm=warm)

    def objection_to(self, program: Program, outcome: Outcome) -> str | None:
        return None if outcome.broken_property else self._plain.objection_to(program, outcome)

    def close(self) -> None:
        for program in self._reseeded.values():
            self._executor.close(program)

    def _evaluate(self, program: Program, case: Case, warm: bool) -> Outcome:
        properties = [*(self._automatic if case.answer is None else ()), *self._stated]
        if self._focus:
            properties = [each for each in properties if _kind(each) == self._focus.kind]
        outcome = self._plain.evaluate(program, case, warm=warm)
        for each in properties:
            if outcome.fault:
                break
            try:
                outcome = self._held_to(each, program, outcome, warm)
            except _FailsOnRelated as failure:
                return outcome if self._focus else replace(failure.outcome, checks=outcome.checks)
        return outcome

    def _held_to(self, wanted: Property, program: Program, plain: Outcome, warm: bool) -> Outcome:
        case, is_stated = plain.case, wanted in self._stated
        other = self._with_other_hashes(program) if isinstance(wanted, Determinism) else program
        output_on = functools.partial(self._output_on, other, case, warm)
        trial = self._trial(wanted, case, decode(plain.run.stdout), output_on)
        try:
            if is_stated:
                message, notes = broken_by(wanted, trial)
            else:
                message, notes = broken_unlike_the_reference(wanted, trial), ()
        except NotApplicable as why:
            skipped = replace(_checked(wanted), inputs=0, skipped=storable(str(why)))
            return replace(plain, checks=plain.checks + (skipped,) * is_stated)
        if message is None:
            return replace(plain, checks=(*plain.checks, _checked(trial.kept_instead or wanted)))
        if trial.case is not case:
            plain = self._plain.evaluate(program, trial.case, warm=warm)
        return replace(self._failure(wanted, message, trial, plain), notes=notes)

    def _failure(self, broken: Property, message: str, trial: Trial, plain: Outcome) -> Outcome:
        case, runs = trial.case, trial.runs[-_MOST_RUNS_SHOWN:]
        if self._parts.inputs.format and any(run.input != case.text for run in runs):
            case = replace(case, by_format=True)  # The failure is only as sure as that format.
        if not self._parts.solvers.can_answer:
            case = replace(case, answer=None, answer_is_stored=False)  # It needs no sample's.
        own = PropertyRun(label="Input", input=case.text, output=trial.output)
        return replace(
            plain,
            case=case,
            fault=Fault(Verdict.WA, f"it breaks {broken.name}: {message}", _kind(broken)),
            broken_property=BrokenProperty(name=broken.name, runs=(own, *runs)),
        )

    def _trial(
        self, wanted: Property, case: Case, output: str, output_on: Callable[[Case], str]
    ) -> Trial:
        is_thorough = self._focus.is_thorough if self._focus else case.origin not in _SEARCHED
        is_thorough |= (case.text, wanted.name) in self._suspects
        return Trial(self._parts, case, output, output_on, is_thorough, self._focus is not None)

    def _output_on(self, program: Program, base: Case, warm: bool, related: Case) -> str:
        outcome = self._plain.evaluate(program, related, warm=warm)
        if not outcome.fault:
            return decode(outcome.run.stdout)
        if base.answer is not None and not base.answer_is_stored:
            try:
                related = self._parts.solvers.answer(related, may_be_hard=True)
            except JudgeError as error:
                raise NotApplicable(f"the related input may be invalid, since {error}") from None
        raise _FailsOnRelated(replace(outcome, case=related))

    def _with_other_hashes(self, program: Program) -> Program:
        """Python's hashes are fixed here, but differ from run to run on a real judge."""
        if "PYTHONHASHSEED" not in program.environment:
            return program
        if program not in self._reseeded:
            environment = program.environment | {"PYTHONHASHSEED": "1"}
            self._reseeded[program] = replace(program, environment=environment)
        return self._reseeded[program]


def _checked(kept: Property) -> Checked:
    return Checked(name=kept.name, description=kept.description, inputs=1)


def _kind(broken: Property) -> str:
    return f"property {broken.name}"
