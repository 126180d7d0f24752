"""This module finds the input format by which a failure can be edited."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case, Origin
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.trust import FROM_EXAMPLES, Trust, Validity
from propjudge._parts.parts import Parts
from propjudge._search.examples import generated_inputs, known_inputs
from propjudge._search.reach import is_small

if TYPE_CHECKING:
    from propjudge._formats.interpreter import Interpreter


@dataclass
class EditingFormat:
    """This is the problem's format if the failure fits it, or else one inferred from examples."""

    parts: Parts
    failure: Case

    @cached_property
    def is_the_problems(self) -> bool:
        rules = self.parts.inputs.format
        if rules and not (rules.binds or self.failure.scale):
            with contextlib.suppress(InvalidInput, JudgeError):
                return bool(rules.parse(self.failure.text))
            return False
        return rules is not None

    @cached_property
    def interpreter(self) -> Interpreter | None:
        if self.parts.may_meet_unsolvable_inputs or self._is_better_left_unedited:
            return None
        if (rules := self.parts.inputs.format) and self.is_the_problems:
            return rules.interpreter
        if self.parts.reducer and self.parts.inputs.is_users_word:
            return None  # The problem knows its own structure better than examples show it.
        from propjudge._examples.inference import infer_from_examples
        from propjudge._formats.interpreter import Interpreter

        with contextlib.suppress(InputError, JudgeError):
            texts = [self.failure.text, *known_inputs(self.parts), *generated_inputs(self.parts)]
            inference = infer_from_examples(list(dict.fromkeys(texts)))
            return None if inference.misfit else Interpreter(inference.text)
        return None

    @property
    def _is_better_left_unedited(self) -> bool:
        """With no reference, a short and valid failure is worth more than a guess at a shorter."""
        failure = self.failure
        is_vouched_for = failure.origin is Origin.GENERATOR and not failure.by_format
        is_unguarded = not self.parts.solvers.can_answer and is_vouched_for
        return is_unguarded and is_small(failure) and self.trust.validity is Validity.UNCERTAIN

    @property
    def trust(self) -> Trust:
        """Say how far an input can be trusted that was made or edited by this format."""
        inputs = self.parts.inputs
        if inputs.rejects_junk:
            return Trust()
        return inputs.format.trust if inputs.format and self.is_the_problems else FROM_EXAMPLES
