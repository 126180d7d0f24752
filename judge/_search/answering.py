"""This module answers an input that comes from outside a search, as far as anything can."""

from dataclasses import replace

from propjudge._model.case import Case
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._parts.parts import Parts
from propjudge._search.reach import is_small


def answered_if_possible(parts: Parts, case: Case) -> Case:
    """Ask the reference, or else the samples. Leave the answer out if neither can give it."""
    if parts.solvers.can_answer:
        try:
            return parts.solvers.answer(case, may_be_hard=True)
        except JudgeError as error:
            is_too_hard = isinstance(error, TooSlow) or not is_small(case)
            if parts.interaction_for or not is_too_hard or parts.solvers.optimized:
                raise
    words = case.text.split()
    answers = (answer for text, answer in parts.problem.samples if text.split() == words)
    return with_samples_answer(parts, case, next(answers, None))


def with_samples_answer(parts: Parts, case: Case, answer: str | None) -> Case:
    """Where several answers are right and no checker knows them, a sample's own proves nothing."""
    if answer is None or parts.lacks_a_checker:
        return case
    return replace(case, answer=answer, answer_is_stored=True)
