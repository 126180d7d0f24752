"""This is the one place that asks whether a part of a problem is a function or a program."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from propjudge._checkers.builtin import Rules, rules_named
from propjudge._execution.executor import Executor
from propjudge._execution.sources import Code
from propjudge._model.case import CaseGroup
from propjudge._model.errors import InputError
from propjudge._model.script import Script
from propjudge._model.trust import Validity
from propjudge._parts.checkers import BuiltInChecker, Checker, FunctionChecker, ProgramChecker
from propjudge._parts.formats import FormatRules
from propjudge._parts.functions import PartFunction
from propjudge._parts.generators import (
    FunctionGenerator,
    Generator,
    StrategyGenerator,
    program_generator,
)
from propjudge._parts.input_rules import InputRules
from propjudge._parts.parts import Parts
from propjudge._parts.problem import (
    CheckFunction,
    GeneratorDefinition,
    Problem,
    SolverDefinition,
    families,
)
from propjudge._parts.programs import Builder, PartProgram, part_limits
from propjudge._parts.properties import stated_properties
from propjudge._parts.solvers import (
    EmptyAnswers,
    FunctionSolver,
    InteractiveSolver,
    ProgramSolver,
    Solver,
    Solvers,
)
from propjudge._parts.validators import ProgramValidator

if TYPE_CHECKING:
    from propjudge._parts.interaction import Interaction


def resolve(
    problem: Problem[Any],
    executor: Executor,
    *,
    python: str | None = None,
    timeout: float | None = None,
    uses_format_generators: bool = True,
    lacks_a_checker: bool = False,
    prepare_solver: Callable[[Code], Code] | None = None,
) -> Parts:
    """Make the problem's parts. Nothing is built or run until a part is used."""
    limits = part_limits(problem.time_limit, problem.memory_limit)
    timeout = timeout or limits.time
    builder = Builder(executor, replace(limits, time=timeout), python, prepare_solver)
    make = _PartFactory(builder, timeout)

    generators = {name: make.generator(name, given) for name, given in families(problem).items()}
    checker = make.checker(problem.checker)
    own_checker = functools.cache(make.checker)

    def checker_for(group: CaseGroup) -> Checker:
        return checker if group.checker is None else own_checker(group.checker)

    interaction_for = make.interactions(problem, checker_for)
    interaction = interaction_for(CaseGroup()) if interaction_for else None
    reference = make.solver(problem.reference, "reference", interaction)
    optimized = make.solver(problem.optimized, "optimized solution", interaction)
    limited_measures = tuple(problem.limits)
    if rules := make.format(problem):
        problem, generators = _with_format(problem, generators, rules, uses_format_generators)
    validators = make.validators(problem.validator)
    inputs = InputRules(
        format=rules,
        parser=make.optional(problem.parse, "validator", "the validator"),
        validators=validators,
        measure=make.optional(problem.measure, "measure"),
        joiner=make.optional(problem.join, "join"),
        sized_by=problem.sized_by,
        limited_measures=limited_measures,
    )
    own_validators = functools.cache(make.validators)

    def validators_for(group: CaseGroup) -> Sequence[ProgramValidator]:
        return validators if group.validators is None else own_validators(group.validators)

    suits_reference = functools.partial(inputs.fits, max_size=problem.reference_max_size)
    stand_in = EmptyAnswers() if interaction else None
    return Parts(
        problem=problem,
        generators=generators,
        inputs=inputs,
        solvers=Solvers(reference, optimized, checker, suits_reference, stand_in),
        checker=checker,
        checker_for=checker_for,
        validators_for=validators_for,
        interaction_for=interaction_for,
        reducer=make.optional(problem.reduce, "reduce"),
        picture=make.optional(problem.draw, "draw"),
        properties=stated_properties(
            problem, rules, make.function, lacks_a_checker=lacks_a_checker
        ),
        timeout=timeout,
        programs=tuple(make.programs),
        functions=tuple(make.functions),
        lacks_a_checker=lacks_a_checker,
    )


def _with_format(
    problem: Problem[Any], own: dict[str, Generator], rules: FormatRules, generates: bool
) -> tuple[Problem[Any], dict[str, Generator]]:
    """Add the format's generators, and take from it the sizes that the problem does not give."""
    from propjudge._parts.format_generators import format_generators

    interpreter = rules.interpreter
    if not problem.measure:
        problem = replace(problem, limits=interpreter.limits | dict(problem.limits))
    if not generates:
        return problem, own
    if not any(generator.takes_size for generator in own.values()):
        problem = replace(problem, max_size=interpreter.max_size)
    samples = [*(text for text, _ in problem.samples), *problem.edge_cases]
    made = format_generators(interpreter, samples)
    return problem, own | {name: each for name, each in made.items() if name not in own}


class _PartFactory:
    def __init__(self, builder: Builder, timeout: float) -> None:
        self._builder = builder
        self._timeout = timeout
        self.programs: list[PartProgram] = []
        self.functions: list[PartFunction] = []

    def generator(self, family: str, given: GeneratorDefinition) -> Generator:
        title = f"the generator {family}"
        hypothesis_home = self._builder.executor.cache.folder.parent / "hypothesis"
        if isinstance(given, Path | Script):
            return program_generator(self._program(given, "generator"))
        if callable(given):
            return FunctionGenerator(self.function(given, "generator", title), hypothesis_home)
        return StrategyGenerator(given, title, self._timeout, hypothesis_home)

    def interactions(
        self, problem: Problem[Any], checker_for: Callable[[CaseGroup], Checker]
    ) -> Callable[[CaseGroup], Interaction] | None:
        if not problem.interactor and problem.passes == 1:
            return None
        from propjudge._parts.interaction import Interaction

        @functools.cache
        def made(given: object, checker: Checker | None) -> Interaction:
            is_interactor = bool(problem.interactor)
            is_testlib = isinstance(given, Script) and given.convention == "testlib"
            if not isinstance(given, Path | Script) or (is_testlib and not is_interactor):
                raise InputError(
                    "a problem with several passes needs a program that asks for them: give "
                    "--interactor, or --checker in the ICPC convention"
                )
            program = self._program(given, "interactor" if is_interactor else "checker")
            return Interaction(
                program, is_interactor=is_interactor, passes=problem.passes, checker=checker
            )

        def interaction_for(group: CaseGroup) -> Interaction:
            if not problem.interactor:
                return made(group.checker or problem.checker, None)
            has_checker = group.checker or problem.checker != "tokens"
            checker = checker_for(group) if has_checker else None
            return made(group.interactor or problem.interactor, checker)

        return interaction_for

    def solver(
        self, given: SolverDefinition | None, role: str, interaction: Interaction | None
    ) -> Solver | None:
        if isinstance(given, Path | Script):
            program = self._program(given, role)
            return (
                InteractiveSolver(program, interaction) if interaction else ProgramSolver(program)
            )
        if given and interaction:
            raise InputError(
                f"the {role} of an interactive or multi-pass problem must be a program, not a "
                "function. It may also be left out"
            )
        return None if given is None else FunctionSolver(self.function(given, role, f"the {role}"))

    def checker(self, given: str | CheckFunction | Path | Script) -> Checker:
        if isinstance(given, Path | Script):
            return ProgramChecker(self._program(given, "checker"))
        if isinstance(given, Rules):
            return BuiltInChecker(given)
        if not isinstance(given, str):
            return FunctionChecker(self.function(given, "checker", "the checker"))
        if rules := rules_named(given):
            return BuiltInChecker(rules)
        raise InputError(
            f"unknown checker {given!r}: use tokens, lines, exact, float:EPS, nocase, a pair such "
            "as float:1e-6,nocase, or a program's path"
        )

    def format(self, problem: Problem[Any]) -> FormatRules | None:
        if (given := problem.input_format) is None:
            return None
        where = self.optional(given.where, "validator", "the input format's `where`")
        binds = given._trust.validity is not Validity.UNCERTAIN
        return FormatRules(given._interpreter, where, given._trust, binds, self._timeout)

    def validators(self, given: Path | Script | Sequence[Script]) -> list[ProgramValidator]:
        scripts = [given] if isinstance(given, Path | Script) else given
        return [ProgramValidator(self._program(script, "validator")) for script in scripts]

    def optional(
        self, given: Callable[..., Any] | None, role: str, title: str = ""
    ) -> PartFunction | None:
        return None if given is None else self.function(given, role, title or role)

    def function(self, given: Callable[..., Any], role: str, title: str) -> PartFunction:
        self.functions.append(PartFunction(given, role, title, self._timeout))
        return self.functions[-1]

    def _program(self, given: Path | Script, role: str) -> PartProgram:
        script = given if isinstance(given, Script) else Script(given)
        self.programs.append(PartProgram(script, role, self._builder))
        return self.programs[-1]
