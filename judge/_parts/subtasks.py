"""This module sorts cases into the subtasks that a problem or its input format declares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case, Origin
from propjudge._model.errors import InputError
from propjudge._model.scoring import ScoredGroup, ScoredTest
from propjudge._model.subtask import Subtask
from propjudge._model.text import unix_lines
from propjudge._parts.functions import PartFunction
from propjudge._parts.parts import Parts
from propjudge._parts.problem import Problem

if TYPE_CHECKING:
    from propjudge._formats.data import Data
    from propjudge._formats.narrowing import Bounds, MeasureRules, NarrowedFormat

MAX_SUBTASKS = 100


def declared_subtasks(problem: Problem[Any]) -> list[Subtask]:
    """List the subtasks, each with a name and a description. This compiles and runs nothing."""
    of_format = problem.input_format._subtasks if problem.input_format else ()
    if problem.subtasks and of_format:
        raise InputError("both the problem and its input format declare subtasks: keep one list")
    subtasks = [
        replace(each, name=each.name or f"subtask{number}", description=_description(each))
        for number, each in enumerate(problem.subtasks or of_format, 1)
    ]
    if len(subtasks) > MAX_SUBTASKS:
        raise InputError(f"a problem may have at most {MAX_SUBTASKS} subtasks")
    for name, count in Counter(each.name.lower() for each in subtasks).items():
        if count > 1:
            raise InputError(f"{count} subtasks are called {name}: give each a name of its own")
    return subtasks


def _description(subtask: Subtask) -> str:
    if subtask.description:
        return subtask.description
    said = [" ".join(subtask.constraints.split())]
    if subtask.where:
        said.append((subtask.where.__doc__ or "").strip().split("\n")[0] or "A special case")
    return "; ".join(filter(None, said)) or "No further constraints"


class SubtaskRules:
    """These tell which inputs belong to a subtask. Raises InputError if its rules are at fault."""

    def __init__(self, subtask: Subtask, parts: Parts) -> None:
        self.subtask = subtask
        self.name = subtask.name
        self.format: NarrowedFormat | None = None
        """This is the input format with the constraints added, if they are about its values."""
        self.measures: MeasureRules | None = None
        """Otherwise they are about the problem's measures, or there are none."""
        self._inputs = parts.inputs
        self._where = subtask.where and PartFunction(
            subtask.where, "validator", f"the `where` of {self.name}", parts.timeout
        )
        if subtask.constraints.strip():
            self._compile()

    @property
    def bounds(self) -> Bounds:
        rules = self.format or self.measures
        return rules.bounds if rules else {}

    def admits(self, case: Case) -> bool:
        """Say whether a case belongs here. The problem's input rules must have parsed it."""
        if self.format and not self.format.admits(self._data_of(case)):
            return False
        if self.measures:
            if unknown := [name for name in self.measures.names if name not in case.sizes]:
                known = ", ".join(case.sizes)
                raise self._error(f"no measure is called `{unknown[0]}`; the problem has {known}")
            if not self.measures.admits(case.sizes):
                return False
        return not self._where or bool(self._where(self._value_of(case), input=case.text))

    def _compile(self) -> None:
        from propjudge._formats.language.parser import parse_rules
        from propjudge._formats.language.syntax import FormatError
        from propjudge._formats.narrowing import MeasureRules, NarrowedFormat, names_all

        described, is_measured = self._inputs.format, bool(self._inputs.measure)
        if not (described or is_measured):
            raise self._error("they need an input format, or a `measure` that names the sizes")
        try:
            lines = self.subtask.constraints.splitlines()
            rules = [rule for line in lines for rule in parse_rules(line)]
            fits_format = described and described.binds and names_all(described.interpreter, rules)
            if described and (fits_format or not is_measured):
                self.format = NarrowedFormat(described.interpreter, rules)
            else:
                self.measures = MeasureRules(rules)
        except FormatError as error:
            raise self._error(error.cause) from None

    def _data_of(self, case: Case) -> Data:
        assert self._inputs.format
        return self._inputs.format.interpreter.data_of(case)

    def _value_of(self, case: Case) -> object:
        if self._inputs.parser or not self._inputs.format:
            return self._inputs.value_of(case)
        from propjudge._formats.values import values_of

        return values_of(self._inputs.format.interpreter.schema, self._data_of(case))

    def _error(self, cause: str) -> InputError:
        return InputError(f"bad constraints of {self.name}, `{self.subtask.constraints}`: {cause}")


def subtask_rules(parts: Parts) -> list[SubtaskRules]:
    return [SubtaskRules(subtask, parts) for subtask in declared_subtasks(parts.problem)]


def declared_scoring(parts: Parts, tests: Mapping[str, Case]) -> ScoredGroup | None:
    """Give each subtask the named tests that meet its constraints. Samples earn nothing."""
    if not (rules := subtask_rules(parts)):
        return None
    homes = {
        name: _subtasks_of(parts, rules, name, case.text)
        for name, case in tests.items()
        if case.origin is not Origin.SAMPLE
    }
    groups = tuple(
        ScoredGroup(
            name=each.name,
            members=tuple(ScoredTest(t, each.subtask.points) for t in homes if each in homes[t]),
            max_score=each.subtask.points,
            aggregation="min",
            stops_at_failure=True,
        )
        for each in rules
    )
    return ScoredGroup(name="", members=groups, max_score=sum(r.subtask.points for r in rules))


def require_tests_in_each(scoring: ScoredGroup) -> None:
    """Refuse declared subtasks of which one has no test, since nothing could decide its points."""
    if empty := [group.name for group in scoring.groups() if not group.members]:
        raise InputError(
            f"no test meets the constraints of {', '.join(empty)}: add one, or let `propjudge "
            "generate` make the suite"
        )


def _subtasks_of(
    parts: Parts, rules: Sequence[SubtaskRules], name: str, text: str
) -> list[SubtaskRules]:
    try:
        case = parts.inputs.parse(unix_lines(text).removeprefix("\ufeff"))
        return [each for each in rules if each.admits(case)]
    except InvalidInput as error:
        raise InputError(f"the test {name} is invalid, so it has no subtask: {error}") from None
