"""Trials run the submission on inputs near its failure, within a budget that is counted in runs."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.outcome import Outcome
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError
from propjudge._shrinking.reproducer import Reproducer

if TYPE_CHECKING:
    from propjudge._formats.interpreter import Interpreter

_VALIDATOR_EFFORT = 0.5
_RUNS_FOR_A_PROPERTY = 5


class Effect(Enum):
    """This is what an edit does to the failure."""

    UNKNOWN = auto()
    """The edited input is invalid, or the problem cannot judge it."""
    SAME = auto()
    OTHER = auto()
    CURED = auto()


class Trials:
    def __init__(
        self,
        failure: Outcome,
        reproducer: Reproducer,
        budget: float,
        rules: Interpreter | None = None,
    ) -> None:
        """An input must fit `rules`, as well as the problem's own."""
        self.runs = 0
        self._failure = failure
        self._reproducer = reproducer
        self._budget = budget
        self._rules = rules
        self._effects: dict[str, Effect] = {}
        self._cures: dict[str, Case] = {}

    def can_afford(self, text: str, share: float = 1) -> bool:
        """Say whether this input has been tried, or this share of the budget is not yet spent."""
        reproducer = self._reproducer
        has_more = reproducer.effort < share * self._budget and not reproducer.deadline.expired
        return has_more or text in self._effects

    def parse(self, text: str) -> Case | None:
        """Give the case in canonical form, unless a rule objects that needs no program."""
        reproducer = self._reproducer
        if self._rules is None:
            return reproducer.parse(text)
        reproducer.count_edit(self._failure.case)
        with contextlib.suppress(InvalidInput, JudgeError):
            return reproducer.adopt(self._rules.parse(text))
        return None

    def effect_of(self, text: str) -> Effect:
        if text not in self._effects:
            self._effects[text] = Effect.UNKNOWN
            with contextlib.suppress(InvalidInput, JudgeError):
                self._effects[text] = self._run(text)
        return self._effects[text]

    def has_cured(self, text: str) -> bool:
        return text in self._cures

    def confirmed_pass(self, text: str) -> Outcome | None:
        """Run a cure again from a fresh start, with both solvers and every property."""
        reproducer, case = self._reproducer, self._cures[text]
        with contextlib.suppress(JudgeError):
            if case.answer is not None:
                case = reproducer.parts.solvers.double_check(case, may_be_hard=True)
            self.runs += 1
            again = reproducer.runner.evaluate(case, fresh=True)
            return again if self._is_a_pass(again) else None
        return None

    def _run(self, text: str) -> Effect:
        reproducer, failure = self._reproducer, self._failure
        case, inputs = self.parse(text), reproducer.parts.inputs
        if not case or case.text.split() != text.split():
            return Effect.UNKNOWN
        if not inputs.fits(case, reproducer.max_size):
            return Effect.UNKNOWN
        # The white space stays as it was, lest a value be blamed for what tidying has cured.
        case = replace(case, text=text, group=failure.case.group, by_format=True)
        reproducer.effort += _VALIDATOR_EFFORT * len(inputs.validators)
        inputs.run_validators(case)
        runs = _RUNS_FOR_A_PROPERTY if failure.broken_property else 1
        reproducer.effort += runs * reproducer.effort_of_run(text)
        with reproducer.runner.focused_on(failure):
            outcome = reproducer.evaluate(case)
        self.runs += 1
        if self._is_a_pass(outcome):
            self._cures[text] = outcome.case
            return Effect.CURED
        return Effect.SAME if reproducer.keep_if_alike(outcome) else Effect.OTHER

    def _is_a_pass(self, outcome: Outcome) -> bool:
        """A property that does not apply to an input has not held on it."""
        broken = self._failure.broken_property
        held = {check.name for check in outcome.checks if check.inputs}
        return not outcome.fault and (broken is None or broken.name in held)
