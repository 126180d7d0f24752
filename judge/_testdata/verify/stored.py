"""These checks set stored tests against the validators and the checker."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

from propjudge._execution.workers import in_order
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.stored_tests import load_test
from propjudge._model.errors import InputError, JudgeError, TooSlow
from propjudge._model.text import counted, decode, decode_saved, digest
from propjudge._packages.package import SelfTest
from propjudge._parts.checkers import BuiltInChecker
from propjudge._parts.parts import Parts
from propjudge._session.context import JudgeContext
from propjudge._storage.files import read_bytes
from propjudge._storage.tests import StoredTest
from propjudge._testdata.verify.checks import Passed, Skip, require_none

Found = TypeVar("Found")


def inputs_pass(context: JudgeContext, tests: Sequence[StoredTest]) -> str:
    """Validate each test with the arguments of its own group, and name all that fail."""
    parts = context.parts
    checkable = [test for test in tests if _has_validator(parts, test)]
    if not checkable:
        raise Skip("there is no validator that propjudge can run")

    def objection(test: StoredTest) -> str:
        try:
            return (why := _why_invalid(parts, test)) and f"is invalid: {why}"
        except JudgeError as error:
            return f"cannot be validated: {error}"

    found = _for_each(context, checkable, objection, lambda test: test.group.validators)
    require_none([f"{name} {why}" for name, why in found.items() if why])
    unchecked = len(tests) - len(checkable)
    return f"{counted(len(checkable), 'test')} valid" + f"; {unchecked} have none" * bool(unchecked)


def answers_pass(context: JudgeContext, tests: Sequence[StoredTest]) -> str | Passed:
    """An ICPC package may keep anything in its secret answer files, but not in its samples."""
    parts, package = context.parts, context.loaded.package
    if parts.interaction:
        raise Skip("in an interactive or multi-pass problem, an answer is not an output")
    answered = [test for test in map(_as_shown, tests) if test]
    if not answered:
        raise Skip("there are none")

    def objection(shown: StoredTest) -> tuple[bool, str]:
        test = own[shown.name]
        if shown == test and isinstance(parts.checker_for(test.group), BuiltInChecker):
            return False, ""
        try:
            return False, _why_rejected(parts, test, shown.answer_bytes())
        except JudgeError as error:
            return True, str(error)

    own = {test.name: test for test in tests}
    found = _for_each(context, answered, objection, lambda t: (t.answer_bytes(), t.group.checker))
    is_icpc = package is not None and package.format != "polygon"
    faults, excused = [], []
    for name, (has_crashed, why) in found.items():
        if has_crashed:
            faults.append(f"on the answer of {name}, {why}")
        elif why and is_icpc and not name.startswith("sample/"):
            excused.append(f"{name}: {why}")
        elif why:
            faults.append(f"the checker rejects the answer of {name}: {why}")
    require_none(faults)
    detail = f"{len(found) - len(excused):,} of {counted(len(found), 'answer')} accepted"
    if len(excused) in (0, len(found)):
        return detail + ", which the format allows in secret tests" * bool(excused)
    return Passed(detail, [f"the checker accepts only some answers; it rejects {excused[0]}"])


def self_tests_pass(parts: Parts, self_tests: Sequence[SelfTest]) -> str:
    """Check the inputs and the outputs that a package says are valid, or are not."""
    checkable = [each for each in self_tests if _can_be_checked(parts, each)]
    if not checkable:
        raise Skip("the package's validators cannot be run on them")
    faults = []
    for each in checkable:
        try:
            faults += [f"{each.test.name}: {why}" for why in [_surprise(parts, each)] if why]
        except (InputError, JudgeError) as error:
            faults.append(f"{each.test.name}: {error}")
    require_none(faults)
    skipped = len(self_tests) - len(checkable)
    return f"{len(checkable):,} as the package says" + f"; {skipped} not checked" * bool(skipped)


def _can_be_checked(parts: Parts, self_test: SelfTest) -> bool:
    return not parts.interaction if self_test.output else _has_validator(parts, self_test.test)


def _surprise(parts: Parts, self_test: SelfTest) -> str:
    kind, test, output = self_test
    if kind == "invalid_input":
        try:
            return "" if _why_invalid(parts, test) else "every validator accepts it"
        except JudgeError as error:
            if isinstance(error, TooSlow) or error.input is None:
                raise
            return ""  # A validator that crashes has not accepted it.
    if why := _why_invalid(parts, test):
        return f"its input is invalid: {why}"
    if output is None:
        return ""
    why = _why_rejected(parts, test, read_bytes(output))
    if kind == "valid_output":
        return why and f"the checker rejects it: {why}"
    return "" if why else "the checker accepts it"


def _has_validator(parts: Parts, test: StoredTest) -> bool:
    return parts.inputs_for(test.group).has_validator


def _why_invalid(parts: Parts, test: StoredTest) -> str:
    rules = parts.inputs_for(test.group)
    try:
        if test.verbatim:
            rules.validate(decode(test.input_bytes()))
        else:
            rules.validate_saved(decode_saved(test.input_bytes()))
    except InvalidInput as error:
        return str(error)
    return ""


def _why_rejected(parts: Parts, test: StoredTest, output: bytes) -> str:
    case = load_test(parts, replace(test, verbatim=True))
    text = decode_saved(output)
    feedback = parts.checker_for(test.group).check(case.text, text, case.expected)
    return "" if feedback.accepted else feedback.message


def _as_shown(test: StoredTest) -> StoredTest | None:
    """Give the test with the answer that a statement shows, if that is meant to be an output."""
    if test.answer is None:
        return None
    if test.verbatim and test.name.startswith("sample/"):
        if (output := test.input.with_suffix(".out")).is_file():
            return replace(test, answer=output)
        if any(test.input.with_suffix(s).exists() for s in (".ans.statement", ".interaction")):
            return None
    return test


def _for_each(
    context: JudgeContext,
    tests: Sequence[StoredTest],
    work: Callable[[StoredTest], Found],
    setting: Callable[[StoredTest], Hashable],
) -> dict[str, Found]:
    """Work on all cores, and once for all the tests that have the same input and setting."""
    alike = defaultdict(list)
    for test in tests:
        alike[digest(test.input_bytes(), setting(test))].append(test)
    groups = list(alike.values())
    found = in_order(
        lambda i: work(groups[i][0]), range(len(groups)), context.jobs, context.executor
    )
    by_name = {test.name: each for group, each in zip(groups, found, strict=True) for test in group}
    return {test.name: by_name[test.name] for test in tests}
