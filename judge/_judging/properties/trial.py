"""A trial is one property at work on one input. It makes related inputs, and notes each run."""

from __future__ import annotations

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from propjudge._checkers.builtin import Rules
from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case
from propjudge._model.checks import PropertyRun
from propjudge._parts.parts import Parts

if TYPE_CHECKING:
    from propjudge._formats.data import Data
    from propjudge._formats.interpreter import Interpreter


class NotApplicable(BaseException):
    """The property has nothing to say of this input. A user's `except Exception` lets it pass."""


class Property(ABC):
    name: str
    description: str
    """This clause is true of a submission that keeps the property."""
    caveat = ""
    """Even a right program breaks the property if this is so."""

    @abstractmethod
    def check(self, trial: Trial) -> str | None:
        """Say how the property is broken, if it is. Raise NotApplicable if it cannot be tried.

        Which inputs are run must follow from the trial alone, so that a failure can be repeated.
        """


@dataclass
class Trial:
    parts: Parts
    case: Case
    output: str
    output_on: Callable[[Case], str]
    """This runs the program that is on trial: the submission, or else the reference."""
    is_thorough: bool
    """If so, the input is known to matter, and is worth more runs than one of a search."""
    keeps_its_input: bool = False
    """If so, a failure counts only on this very input, which is a candidate of shrinking."""
    runs: list[PropertyRun] = field(default_factory=list)
    """These are the runs on related inputs. A property takes out those that show nothing."""
    kept_instead: Property | None = None
    """The program keeps the property only in this other reading of it."""

    def run(self, case: Case, label: str) -> str:
        output = self.output_on(case)
        self.runs.append(PropertyRun(label=label, input=case.text, output=output))
        return output

    @property
    def interpreter(self) -> Interpreter:
        if (rules := self.parts.inputs.format) is None:
            raise NotApplicable("the problem has no input format")
        return rules.interpreter

    @cached_property
    def data(self) -> Data:
        try:
            return self.interpreter.data_of(self.case)
        except InvalidInput as error:
            raise NotApplicable(f"the input does not fit the format: {error}") from None

    def edited(self, data: Data | None) -> Case | None:
        """Give the case of an edit that the format allows, if the problem's other rules do too."""
        with contextlib.suppress(InvalidInput):
            if data is not None:
                return self._related(self.parts.inputs.adopt(*self.interpreter.cases(data)))
        return None

    def written(self, text: str) -> Case:
        """Give the case of a related input, or raise InvalidInput."""
        inputs = self.parts.inputs
        if inputs.format and not inputs.format.binds:
            inputs.format.parse(text)  # An unsure format lets only the user's own inputs pass.
        return self._related(inputs.parse(text))

    def _related(self, related: Case) -> Case:
        inputs, base = self.parts.inputs, self.case
        inputs.run_validators(related)
        by_format = inputs.format is not None
        return replace(
            related, origin=base.origin, name=base.name, group=base.group, by_format=by_format
        )

    @cached_property
    def rules(self) -> Rules:
        """Give the checker's rules for two outputs, which may lie on either side of the answer."""
        rules = self.parts.checker_for(self.case.group).rules
        absolute, relative = (error and 2 * error for error in (rules.absolute, rules.relative))
        return rules._replace(absolute=absolute, relative=relative)

    def change_to(self, output: str) -> str | None:
        """Say where another output differs from the trial's own, neither being known as right."""
        said = self.rules(self.case.text, output, self.output)
        return said and said.replace(": expected ", " goes from ").replace(", got ", " to ")
