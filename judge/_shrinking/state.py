"""The state holds the smallest failure so far. Passes offer it candidates."""

from __future__ import annotations

from dataclasses import replace

from propjudge._judging.outcome import Outcome
from propjudge._model.case import Case, Recipe
from propjudge._shrinking.reproducer import Reproducer


class ShrinkState:
    def __init__(
        self, start: Outcome, reproducer: Reproducer, parent: ShrinkState | None = None
    ) -> None:
        self.reproducer = reproducer
        self.outcome = start
        self.generated = start.case
        """This is the last case on the way here that a generator made, or else the first."""
        self._parent = parent
        self._tell_parent()

    @property
    def case(self) -> Case:
        return self.outcome.case

    @property
    def text(self) -> str:
        return self.case.text

    def branch(self, start: Outcome) -> ShrinkState:
        """Start from another failure. This state follows the new one wherever that is smaller."""
        return ShrinkState(start, self.reproducer, self)

    def try_text(self, text: str, *, recipe: Recipe | None = None, choices: bytes = b"") -> bool:
        """Move to this input if it is valid, is smaller, and fails in the same way."""
        case, now = self.reproducer.parse(text), self.case
        if case is None or case.size > now.size:
            return False
        case = replace(
            case, origin=now.origin, name=now.name, group=now.group, recipe=recipe, choices=choices
        )
        return self.try_case(case)

    def try_edited(self, edited: Case) -> bool:
        """Do the same for a case that the input format has edited."""
        case, now = self.reproducer.adopt(edited), self.case
        return case is not None and self.try_case(
            replace(case, origin=now.origin, name=now.name, group=now.group, by_format=True)
        )

    def try_case(self, case: Case) -> bool:
        if case.size == self.case.size and self.outcome.ran_out_of_time:
            return False  # Each timeout takes seconds to see: too long to spend on simpler values.
        if not case.is_smaller_than(self.case):
            return False
        if (failure := self.reproducer.failure_on(case)) is None:
            return False
        self._move_to(failure, failure.case if case.recipe or case.pieces else self.generated)
        return True

    def _move_to(self, outcome: Outcome, generated: Case) -> None:
        self.outcome, self.generated = outcome, generated
        self._tell_parent()

    def _tell_parent(self) -> None:
        if self._parent and self.case.is_smaller_than(self._parent.case):
            self._parent._move_to(self.outcome, self.generated)
