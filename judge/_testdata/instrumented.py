"""Accepted Python solutions are made to count their steps. They cost inputs, and get mutated."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from propjudge._execution.build import BuildOptions
from propjudge._execution.compiling import CompileError
from propjudge._execution.conversation import Call
from propjudge._execution.executor import Executor
from propjudge._execution.program import Program
from propjudge._execution.sources import Code, from_text
from propjudge._model.case import Case
from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._model.script import Script
from propjudge._model.text import encode
from propjudge._packages.bundling.bundler import Allowance, Bundler
from propjudge._session.context import JudgeContext
from propjudge._storage.files import read_text
from propjudge._storage.solutions import find_solutions
from propjudge._testdata.mutation import PythonSource
from propjudge._testdata.steps import steps_taken, with_step_limit

MOST_STEPS = 20_000_000
_FOR_UNUSED_CODE = Allowance(seconds=0.005, memory=32, imports_propjudge=False)
"""These programs are started thousands of times, and load their modules each time."""


@dataclass(frozen=True)
class InstrumentedSolution:
    name: str
    source: PythonSource
    program: Program
    """This is the source, changed to report its steps."""
    can_answer: Callable[[Case], bool]

    def steps(self, context: JudgeContext, case: Case) -> int | None:
        """Count the steps, or give None for an input that is beyond this solution."""
        if not self.can_answer(case):
            return None
        if (interaction := context.parts.interaction) is None:
            return steps_taken(context.executor.run(self.program, encode(case.text), warm=True))
        game = interaction.play(Call(self.program, warm=True), case.text, case.answer or "")
        return None if game.fault else steps_taken(game.run)


def counting_code(executor: Executor, source: PythonSource, limit: int) -> Code:
    return from_text(executor.languages["python"], "main.py", with_step_limit(source, limit))


def counting_limits(context: JudgeContext) -> Limits:
    """Give limits for a program that is limited in steps, which the clock must never end."""
    return replace(context.limits, time=6 * context.parts.timeout)


def instrument_solutions(context: JudgeContext, warnings: list[str]) -> list[InstrumentedSolution]:
    solvers, executor = context.parts.solvers, context.executor
    accepted = [s for s in find_solutions(context.parts.problem.solutions) if s.accepted]
    files = {s.path.resolve(): s.name for s in accepted if s.path.suffix == ".py"}
    bundler = Bundler(executor, context.loaded.plugin)
    sources: dict[str, PythonSource] = {name: read_text(path) for path, name in files.items()}
    reference_name = None
    for name, solver in (("reference", solvers.reference), ("optimized", solvers.optimized)):
        if solver is None:
            continue
        definition, path = solver.definition, solver.file.resolve() if solver.file else None
        if path in files:
            name = files[path]
        elif not isinstance(definition, Script):
            try:
                sources[name] = bundler.solver(definition, f"the {name}", _FOR_UNUSED_CODE)
            except InputError as error:
                warnings.append(f"no mutants of the {name}: {error}")
        elif path and path.suffix == ".py":
            name = path.name
            sources[name] = read_text(path)
        if solver is solvers.reference:
            reference_name = name
    solutions = []
    for name, source in sources.items():
        can_answer = solvers.suits_reference if name == reference_name else lambda _: True
        try:
            code = counting_code(executor, source, MOST_STEPS)
            program = executor.build(code, BuildOptions(), counting_limits(context))
            solutions.append(InstrumentedSolution(name, source, program, can_answer))
        except (SyntaxError, CompileError):
            warnings.append(f"no mutants of {name}: it does not compile")
    return solutions
