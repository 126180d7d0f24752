"""These checks set a problem's generators, validator and solvers against each other."""

import itertools

from propjudge._model.case import Case
from propjudge._model.errors import JudgeError
from propjudge._model.text import counted
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import Plan
from propjudge._search.repeatability import Repeatability
from propjudge._session.context import JudgeContext
from propjudge._testdata.verify.checks import Skip

_BLOCKS = 12


class PartChecks:
    def __init__(self, context: JudgeContext) -> None:
        self.cases: list[Case] = []
        """The checks leave their answered cases here, for later checks to use."""
        self._context = context
        self._parts = context.parts
        self._generator = CaseGenerator(context.parts, context.options.max_size)
        self._plan = Plan(context.parts, context.seed, context.options.max_size)
        self._unanswered: list[Case] = []

    def build(self) -> str:
        self._context.build(self._parts.programs)
        return ""

    def given(self) -> str:
        self._require_answers()
        self.cases += [c for block in self._plan.given() for c in self._generator.answered(block)]
        if not self.cases:
            raise Skip("there are none")
        return f"{len(self.cases)} valid, and the samples' answers are right"

    def generators(self) -> str:
        if not self._parts.generators:
            raise Skip("there are no generators")
        repeatability = Repeatability(self._generator, self._plan)
        for block in itertools.islice(self._plan.rounds(), _BLOCKS):
            self._unanswered += self._generator.unanswered(block)
        if warnings := repeatability.warnings(patient=True):
            raise JudgeError(warnings[0])
        if not self._parts.inputs.has_validator:
            raise Skip("the generators run, but there is no validator")
        return f"{counted(sum(len(c.pieces) or 1 for c in self._unanswered), 'case')} valid"

    def solvers(self) -> str:
        self._require_answers()
        solvers = self._parts.solvers
        self.cases += filter(None, map(self._generator.answer, self._unanswered))
        if not (solvers.reference and solvers.optimized):
            raise Skip("there is only one solution")
        both = list(filter(solvers.suits_reference, self.cases))
        return f"they agree on {counted(len(both), 'input')}"

    def _require_answers(self) -> None:
        if not self._parts.solvers.can_answer:
            if self._context.loaded.package:
                raise Skip("no accepted solution runs here")
            raise JudgeError("the problem has no reference solution")
