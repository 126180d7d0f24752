"""A validator, a checker and an interactor must each reject junk, and survive it."""

from collections.abc import Callable, Sequence
from functools import partial

from propjudge._execution import sources
from propjudge._execution.build import BuildOptions
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._model.result import Verdict
from propjudge._model.scoring import Credit
from propjudge._model.text import counted, encode
from propjudge._parts.parts import Parts
from propjudge._session.context import JudgeContext
from propjudge._testdata.verify.checks import CheckerFault, Skip

_JUNK = ("", "\n", "junk\n", "-99999999999999999999 nan 1e999 ?\n", "\0\udcff\udcfe\x1b[0m")
_CASES_FOR_A_CHECKER = 8
_CASES_FOR_AN_INTERACTOR = 2


def validator_rejects_junk(context: JudgeContext) -> str:
    if not context.parts.inputs.has_validator:
        raise Skip("there is no validator")
    for junk in _JUNK[3:]:
        try:
            context.parts.inputs.validate(junk, strict=True)
        except InvalidInput:
            continue
        except JudgeError as error:
            # In a package, a validator rejects an input by ending in any way but the right one.
            if context.loaded.package and error.input and not isinstance(error, TooSlow):
                continue
            raise
        raise JudgeError("the validator accepts junk", junk)
    return "junk is rejected"


def checker_rejects_junk(context: JudgeContext, cases: Sequence[Case]) -> str:
    parts = context.parts
    is_dialogue = parts.interaction is not None
    most = _CASES_FOR_AN_INTERACTOR if is_dialogue else _CASES_FOR_A_CHECKER
    cases = cases[:: max(1, len(cases) // most)]
    if not cases:
        raise Skip("there is no input to try it on")
    for case in () if is_dialogue else cases:
        if not case.answer_is_stored:
            own = parts.checker_for(case.group).check(case.text, case.expected, case.expected)
            if not own.accepted:
                raise JudgeError(
                    f"the checker rejects the expected answer: {own.message}", case.text
                )
    role = "interactor" if parts.problem.interactor else "checker"
    for junk in _JUNK:
        accepts = _as_a_submission(context, junk) if is_dialogue else partial(_accepts, parts, junk)
        for case in cases:
            where = f" on {case.name}" * case.answer_is_stored
            try:
                is_fooled = accepts(case)
            except JudgeError as error:
                message = f"given the output {junk!a}{where}, {error}"
                raise CheckerFault(message, case.text, junk) from None
            if is_fooled:
                raise CheckerFault(
                    f"the {role} accepts the output {junk!a}{where}", case.text, junk
                )
    return f"junk is rejected on {counted(len(cases), 'input')}"


def _accepts(parts: Parts, junk: str, case: Case) -> bool:
    feedback = parts.checker_for(case.group).check(case.text, junk, case.expected)
    is_junk = junk.split() != case.expected.split()
    return is_junk and feedback.accepted and _is_full(feedback.credit)


def _as_a_submission(context: JudgeContext, junk: str) -> Callable[[Case], bool]:
    """Have a program print the junk, so that it reaches the judge's side by the real protocol."""
    executor = context.executor
    source = f"import os; os.write(1, {encode(junk)!r})"
    code = sources.from_text(executor.languages["python"], "junk.py", source)
    runner = SubmissionRunner(code, BuildOptions(), context.limits, context.parts, executor)

    def accepts(case: Case) -> bool:
        outcome = runner.evaluate(case)
        return outcome.verdict == Verdict.AC and _is_full(outcome.credit)

    return accepts


def _is_full(credit: Credit | None) -> bool:
    """A checker that gives points may well accept a poor output, and give it few."""
    return credit is None or credit.share == 1
