"""A checker can often judge an output where there is no answer to give it.

Nothing says whether it needs one, so it is asked twice: with an empty answer, and with the output
itself as the answer. A right output is a right answer, so the second call cannot wrong it.
"""

from functools import cached_property

from propjudge._judging.outcome import Outcome
from propjudge._parts.checkers import BuiltInChecker, Checker
from propjudge._parts.feedback import Feedback
from propjudge._parts.parts import Parts

REJECTED = "rejected without an answer"
"""This is the kind of a fault that rests on the checker alone."""
_JUNK = "?\n"


def is_rejection(outcome: Outcome) -> bool:
    return outcome.signature.kind == REJECTED


class LoneChecker:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._can_reject: dict[Checker, bool] = {}

    def check(self, checker: Checker, input: str, output: str) -> Feedback | None:
        """Give what the checker says, or None if that may depend on the missing answer."""
        if isinstance(checker, BuiltInChecker):
            return None
        without = checker.opinion(input, output, "")
        if without and without.accepted:
            return without if self._rejects_junk(checker, input) else None
        against_itself = checker.opinion(input, output, output)
        if against_itself is None or against_itself.accepted or against_itself.credit:
            return None
        return against_itself if against_itself == without or self.answers_are_outputs else None

    @cached_property
    def answers_are_outputs(self) -> bool:
        """Some checkers take an answer that holds only hints, and no output can stand for that."""
        parts = self._parts
        said = [parts.checker.opinion(text, right, right) for text, right in parts.problem.samples]
        return parts.solvers.can_answer or (bool(said) and all(s and s.accepted for s in said))

    def _rejects_junk(self, checker: Checker, input: str) -> bool:
        """One that compares as far as the answer goes accepts anything against an empty one."""
        if checker not in self._can_reject:
            said = (checker.opinion(input, junk, "") for junk in (_JUNK, ""))
            self._can_reject[checker] = not all(each and each.accepted for each in said)
        return self._can_reject[checker]
