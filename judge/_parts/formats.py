"""This module makes an input format a part of a problem, and says how far it is trusted."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from propjudge._inputs.reader import InvalidInput, require_same
from propjudge._model.case import Case
from propjudge._model.trust import Trust, Validity
from propjudge._parts.functions import PartFunction, guarded

if TYPE_CHECKING:
    from propjudge._formats.interpreter import Interpreter

_TITLE = "the input format"
_INFERRED = " (that rule was inferred: if it is wrong, correct what `propjudge infer` prints)"


@dataclass(frozen=True)
class FormatRules:
    interpreter: Interpreter
    where: PartFunction | None
    trust: Trust
    binds: bool
    """If not, the format is too unsure to reject an input that the user brings."""
    timeout: float

    def parse(self, text: str, *, strict: bool = False) -> Case:
        """Give the case, or raise InvalidInput. `strict` demands the canonical form."""
        try:
            case = guarded(_TITLE, self.timeout, text, lambda: self.interpreter.parse(text))
        except InvalidInput as error:
            if self.trust.validity is Validity.CHECKED:
                raise
            raise InvalidInput(error.cause + _INFERRED, error.line, error.column) from None
        if strict:
            require_same(text, case.text)
        return self.with_predicate(case if self.binds else replace(case, text=text))

    def with_predicate(self, case: Case) -> Case:
        """Give the case back, or raise InvalidInput if `where` objects to it."""
        if where := self.where:
            from propjudge._formats.values import require_predicate

            arguments = where.function, self.interpreter.schema, self.interpreter.data_of(case)
            guarded(where.title, where.timeout, case.text, lambda: require_predicate(*arguments))
        return case
