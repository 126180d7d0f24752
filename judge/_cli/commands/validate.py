"""`validate` says whether inputs are valid."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from propjudge._cli import output
from propjudge._cli.arguments import options_of, problem_of
from propjudge._cli.contexts import too_hard
from propjudge._cli.inputs import name_of, read_input
from propjudge._cli.status import BAD_USAGE, FAILED, JUDGE_ERROR, PASSED
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError, JudgeError, TooSlow
from propjudge._model.result import FORMAT
from propjudge._model.text import decode, decode_saved, one_line
from propjudge._parts.parts import Parts
from propjudge._parts.subtasks import SubtaskRules, subtask_rules
from propjudge._session.context import open_context
from propjudge._session.loading import load
from propjudge._storage.tests import StoredTest, find_tests

Finding = dict[str, Any]


def run(arguments: Namespace) -> int:
    options, seconds = options_of(arguments), arguments.time_limit
    with (
        load(problem_of(arguments)) as loaded,
        open_context(loaded, options, runs_submissions=False, part_timeout=seconds) as context,
    ):
        parts = context.parts
        if rules := parts.inputs.format:  # Even an unsure format has been asked for its opinion.
            parts = replace(parts, inputs=replace(parts.inputs, format=replace(rules, binds=True)))
        if not parts.inputs.has_validator:
            raise InputError("nothing can validate inputs: give -p, --input-format or --validator")
        status, findings, subtasks = PASSED, [], subtask_rules(parts)
        tests = _by_file(loaded.package.tests if loaded.package and not arguments.validator else ())
        for path, read in _expanded(arguments.inputs):
            own = _in_its_group(parts, path, tests.get(os.path.realpath(path), []))
            finding, outcome = _validated(own, subtasks, read, strict=arguments.strict)
            status = max(status, outcome)
            findings.append({"path": path, "valid": outcome == PASSED, **finding})
            if outcome == BAD_USAGE:
                output.complain(str(finding["error"]))
            elif not arguments.json:
                print(one_line(f"{name_of(path)}: {_said(finding, outcome)}"))
    if arguments.json:
        problem = parts.problem.name
        output.print_json({"format": FORMAT, "problem": problem, "inputs": findings})
    return status


def _by_file(tests: Iterable[StoredTest]) -> dict[str, list[StoredTest]]:
    found: dict[str, list[StoredTest]] = {}
    for test in tests:
        found.setdefault(os.path.realpath(test.input), []).append(test)
    return found


def _in_its_group(parts: Parts, path: str, tests: list[StoredTest]) -> Parts:
    """Take the validators of a package's test. Groups share files through links, so go by name."""
    if not tests:
        return parts
    stem = os.path.abspath(path).removesuffix(".in")
    test = next((each for each in tests if stem.endswith(f"/{each.name}")), tests[0])
    return replace(parts, inputs=parts.inputs_for(test.group))


def _said(finding: Finding, outcome: int) -> str:
    if outcome != PASSED:
        return f"invalid: {finding['error']}" if outcome == FAILED else str(finding["error"])
    if "subtasks" in finding:
        return f"valid, in {', '.join(finding['subtasks']) or 'no subtask'}"
    return "valid"


def _validated(
    parts: Parts, subtasks: list[SubtaskRules], read: Callable[[], bytes], *, strict: bool
) -> tuple[Finding, int]:
    try:
        data = read()
        text = decode_saved(data)
        if strict and text != decode(data):
            raise InvalidInput("the canonical form is UTF-8 without a byte-order mark", 1, 1)
        with contextlib.redirect_stdout(sys.stderr):
            case = parts.inputs.validate_saved(text, strict=strict)
            homes = [each.name for each in subtasks if each.admits(case)]
    except InvalidInput as error:
        return {"error": str(error), "line": error.line, "column": error.column}, FAILED
    except InputError as error:
        return {"valid": None, "error": str(error)}, BAD_USAGE
    except TooSlow:
        return {"valid": None, "error": too_hard("it", parts)}, JUDGE_ERROR
    except JudgeError as error:
        return {"valid": None, "error": f"judge error: {error}"}, JUDGE_ERROR
    return {"subtasks": homes} if subtasks else {}, PASSED


def _expanded(paths: list[str]) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """Give the name of each input, and a way to read it."""
    for path in paths:
        if Path(path).is_dir():
            yield from ((test.title, test.input_bytes) for test in find_tests([Path(path)]).tests)
        else:
            yield path, partial(read_input, path)
