"""`Parts` is a problem that is ready for work. `resolve` makes it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from propjudge._model.case import CaseGroup
from propjudge._model.errors import InputError
from propjudge._model.trust import Validity
from propjudge._parts.checkers import BuiltInChecker, Checker
from propjudge._parts.functions import PartFunction
from propjudge._parts.generators import Generator
from propjudge._parts.input_rules import InputRules
from propjudge._parts.problem import Problem
from propjudge._parts.programs import PartProgram
from propjudge._parts.properties import StatedProperty
from propjudge._parts.solvers import Solvers
from propjudge._parts.validators import ProgramValidator

if TYPE_CHECKING:
    from propjudge._parts.interaction import Interaction


@dataclass(frozen=True, kw_only=True)
class Parts:
    problem: Problem[Any]
    """Read plain facts here, such as the samples and the limits. Call only the parts below."""
    generators: Mapping[str, Generator]
    inputs: InputRules
    solvers: Solvers
    checker: Checker
    checker_for: Callable[[CaseGroup], Checker]
    validators_for: Callable[[CaseGroup], Sequence[ProgramValidator]]
    interaction_for: Callable[[CaseGroup], Interaction] | None
    """This is None unless the problem is interactive or has several passes."""
    reducer: PartFunction | None
    picture: PartFunction | None
    properties: Sequence[StatedProperty]

    timeout: float
    """Any one part may take this many seconds."""
    programs: Sequence[PartProgram]
    functions: Sequence[PartFunction]
    """These two list the code behind the parts, to be built, hidden and fingerprinted."""
    lacks_a_checker: bool = False
    """The statement allows several answers, and nothing can tell which outputs are among them."""

    @property
    def has_one_answer(self) -> bool:
        """Say whether two right outputs must agree. A problem's own checker suggests not."""
        is_compared = isinstance(self.checker, BuiltInChecker) and not self.interaction_for
        return is_compared and not self.lacks_a_checker

    @property
    def interaction(self) -> Interaction | None:
        """If there is one, an answer is not an output, and no checker may be asked about it."""
        return self.interaction_for(CaseGroup()) if self.interaction_for else None

    @property
    def may_meet_unsolvable_inputs(self) -> bool:
        """Say whether a guessed format could give an input on which any program fails, unnoticed.

        A reference guards against that, but an interactor needs none.
        """
        if not self.interaction_for or self.solvers.reference or self.solvers.optimized:
            return False
        rules = self.inputs.format
        is_own_format = rules and rules.trust.validity is Validity.CHECKED
        return not (is_own_format or self.inputs.rejects_junk)

    def inputs_for(self, group: CaseGroup) -> InputRules:
        """Give the input rules with the group's own validators."""
        return replace(self.inputs, validators=self.validators_for(group))

    def programs_in(self, *roles: str) -> list[PartProgram]:
        return [program for program in self.programs if program.role in roles]

    def functions_in(self, *roles: str) -> list[PartFunction]:
        return [function for function in self.functions if function.role in roles]

    def require_generators(self) -> None:
        if not self.generators:
            raise InputError(
                "nothing can make inputs: give --statement, --input-format, --samples, --gen or -p"
                ". With --remember, stress keeps them for next time"
            )
        if self.has_only_unsure_generators:
            raise InputError(
                "a format that is guessed from examples may give hidden inputs on which any "
                "program fails: add --ref or --validator, or give --input-format or --gen"
            )

    @property
    def has_only_unsure_generators(self) -> bool:
        is_guessed = all(generator.by_format for generator in self.generators.values())
        return is_guessed and self.may_meet_unsolvable_inputs
