"""`validate` says whether inputs are valid."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.contexts import for_inputs, too_hard
from propjudge._cli.inputs import name_of, read_input
from propjudge._cli.status import BAD_USAGE, FAILED, JUDGE_ERROR, PASSED
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError, JudgeError, TooSlow
from propjudge._model.result import FORMAT
from propjudge._model.text import decode, decode_saved, one_line
from propjudge._parts.parts import Parts
from propjudge._storage.tests import find_tests


def run(arguments: Namespace) -> int:
    with for_inputs(arguments) as parts:
        if rules := parts.inputs.format:  # Even an unsure format has been asked for its opinion.
            parts = replace(parts, inputs=replace(parts.inputs, format=replace(rules, binds=True)))
        if not parts.inputs.has_validator:
            raise InputError("nothing can validate inputs: give -p, --input-format or --validator")
        status, findings = PASSED, []
        for path, read in _expanded(arguments.inputs):
            finding, outcome = _validated(parts, read, strict=arguments.strict)
            status = max(status, outcome)
            findings.append({"path": path, "valid": outcome == PASSED, **finding})
            if outcome == BAD_USAGE:
                output.complain(str(finding["error"]))
            elif not arguments.json:
                verdict = {PASSED: "valid", FAILED: "invalid: "}.get(outcome, "")
                print(one_line(f"{name_of(path)}: {verdict}{finding.get('error', '')}"))
    if arguments.json:
        problem = parts.problem.name
        output.print_json({"format": FORMAT, "problem": problem, "inputs": findings})
    return status


def _validated(
    parts: Parts, read: Callable[[], bytes], *, strict: bool
) -> tuple[dict[str, object], int]:
    try:
        data = read()
        text = decode_saved(data)
        if strict and text != decode(data):
            raise InvalidInput("the canonical form is UTF-8 without a byte-order mark", 1, 1)
        with contextlib.redirect_stdout(sys.stderr):
            parts.inputs.validate_saved(text, strict=strict)
    except InvalidInput as error:
        return {"error": str(error), "line": error.line, "column": error.column}, FAILED
    except InputError as error:
        return {"valid": None, "error": str(error)}, BAD_USAGE
    except TooSlow:
        return {"valid": None, "error": too_hard("it", parts)}, JUDGE_ERROR
    except JudgeError as error:
        return {"valid": None, "error": f"judge error: {error}"}, JUDGE_ERROR
    return {}, PASSED


def _expanded(paths: list[str]) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """Give the name of each input, and a way to read it."""
    for path in paths:
        if Path(path).is_dir():
            yield from ((test.title, test.input_bytes) for test in find_tests([Path(path)]).tests)
        else:
            yield path, partial(read_input, path)
