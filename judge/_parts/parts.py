"""`Parts` is a problem that is ready for work. `resolve` makes it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from propjudge._model.case import CaseGroup
from propjudge._model.errors import InputError
from propjudge._parts.checkers import Checker
from propjudge._parts.functions import PartFunction
from propjudge._parts.generators import Generator
from propjudge._parts.input_rules import InputRules
from propjudge._parts.problem import Problem
from propjudge._parts.programs import PartProgram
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

    timeout: float
    """Any one part may take this many seconds."""
    programs: Sequence[PartProgram]
    functions: Sequence[PartFunction]
    """These two list the code behind the parts, to be built, hidden and fingerprinted."""

    @property
    def interaction(self) -> Interaction | None:
        """If there is one, an answer is not an output, and no checker may be asked about it."""
        return self.interaction_for(CaseGroup()) if self.interaction_for else None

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
