"""This module runs solutions for what an export needs: samples to show, and verdicts to file by."""

import functools
from collections.abc import Callable
from dataclasses import replace

from propjudge._execution.compiling import CompileError
from propjudge._execution.conversation import Call
from propjudge._execution.program import Program
from propjudge._execution.recording import Recorder
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import NotInstalled
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case, Origin, count_items
from propjudge._model.errors import InputError
from propjudge._model.result import Verdict
from propjudge._model.transcript import Turn
from propjudge._packages.definitions import ExportTest
from propjudge._packages.interactions import read_interaction
from propjudge._parts.programs import SOLVER_ROLES
from propjudge._session.context import JudgeContext
from propjudge._session.own_solutions import collect_solution
from propjudge._storage.files import read_text
from propjudge._storage.folders import files_in
from propjudge._storage.solutions import Solution, find_solutions


def with_transcripts(context: JudgeContext, tests: list[ExportTest]) -> list[ExportTest]:
    """Give each sample the interaction that it came with, or else one with an accepted solution."""
    package, interaction_for = context.loaded.package, context.parts.interaction_for
    written = (
        {t.name: t.input.with_suffix(".interaction") for t in package.tests} if package else {}
    )
    solution = functools.cache(lambda: accepted_program(context))

    def transcript(test: ExportTest) -> tuple[Turn, ...]:
        if not (interaction_for and test.sample):
            return ()
        if test.name in written and written[test.name].is_file():
            return read_interaction(read_text(written[test.name]))
        if not (program := solution()):
            return ()
        call, recorder = Call(program, test.group.arguments, files_in(test.group.files)), Recorder()
        game = interaction_for(test.group).play(call, test.input, test.answer, recorder)
        if game.fault and not game.has_passed:
            raise InputError(f"the accepted solution fails on {test.name}: {game.fault.message}")
        return recorder.transcript()

    return [replace(test, transcript=transcript(test)) for test in tests]


def accepted_program(context: JudgeContext) -> Program | None:
    """Build the solver, or else the first accepted solution that this machine can run."""
    parts, package = context.parts, context.loaded.package
    if solvers := parts.programs_in(*SOLVER_ROLES):
        return solvers[-1].build()
    for solution in find_solutions(parts.problem.solutions, package.format if package else None):
        if solution.accepted and (code := _code_of(context, solution)):
            return context.executor.build(code, context.build_options(code), context.limits)
    return None


def _code_of(context: JudgeContext, solution: Solution) -> Code | None:
    try:
        return collect_solution(
            solution, context.executor, context.boundary, context.options.python
        )
    except NotInstalled:
        return None


def solution_judge(context: JudgeContext) -> Callable[[Solution, ExportTest], Verdict]:
    @functools.cache
    def runner(solution: Solution) -> SubmissionRunner | None:
        try:
            return context.runner(code) if (code := _code_of(context, solution)) else None
        except CompileError:
            return None

    @functools.cache
    def judge(solution: Solution, test: ExportTest) -> Verdict:
        if not (built := runner(solution)):
            return Verdict.CE
        case = Case(
            text=test.input,
            sizes=count_items(test.input),
            origin=Origin.STORED_TEST,
            group=test.group,
            answer=test.answer,
            answer_is_stored=True,
        )
        outcome = built.evaluate(case, fresh=True)
        return Verdict.AC if outcome.credit else outcome.verdict

    return judge
