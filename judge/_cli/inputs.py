"""`solve` and `validate`."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.arguments import options_of, problem_of
from propjudge._cli.main import BAD_USAGE, FAILED, JUDGE_ERROR, PASSED
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError, TooSlow
from propjudge._model.result import FORMAT
from propjudge._model.text import decode, decode_saved, encode, one_line, printable
from propjudge._session.bench import Bench, open_bench
from propjudge._session.loading import load
from propjudge._storage.files import MAX_FILE_MIB, MIB, read_bytes
from propjudge._storage.tests import find_tests


def solve(arguments: Namespace) -> int:
    with _bench(arguments) as bench:
        bench.require_reference()
        problem, name = bench.loaded.problem, _name(arguments.input)
        which = arguments.solution or ("optimized" if problem.optimized else "reference")
        text = decode_saved(_read(arguments.input))
        try:
            with contextlib.redirect_stdout(sys.stderr):
                answer = bench.oracle.solve(bench.oracle.inspect_saved(text).text, which)
        except InvalidInput as error:
            raise InputError(f"{name} is not a valid input: {error}") from None
        except TooSlow:
            raise TooSlow(_too_hard(name, bench)) from None
    if arguments.json:
        fields = {"problem": problem.name, "solution": which, "answer": answer}
        output.print_json({"format": FORMAT, **fields})
    else:
        sys.stdout.buffer.write(encode(printable(answer) if sys.stdout.isatty() else answer))
    return PASSED


def validate(arguments: Namespace) -> int:
    with _bench(arguments) as bench:
        if not bench.oracle.vouches:
            raise InputError("nothing can validate inputs: give a problem with -p, or --validator")
        status, findings = PASSED, []
        for path in _expanded(arguments.inputs):
            finding, outcome = _validated(bench, path, strict=arguments.strict)
            status = max(status, outcome)
            findings.append({"path": path, "valid": outcome == PASSED, **finding})
            if outcome == BAD_USAGE:
                output.complain(str(finding["error"]))
            elif not arguments.json:
                verdict = {PASSED: "valid", FAILED: "invalid: "}.get(outcome, "")
                print(one_line(f"{_name(path)}: {verdict}{finding.get('error', '')}"))
    if arguments.json:
        problem = bench.loaded.problem.name
        output.print_json({"format": FORMAT, "problem": problem, "inputs": findings})
    return status


def _validated(bench: Bench, path: str, *, strict: bool) -> tuple[dict[str, object], int]:
    try:
        data = _read(path)
        text = decode_saved(data)
        if strict and text != decode(data):
            raise InvalidInput("the canonical form is UTF-8 without a byte-order mark", 1, 1)
        with contextlib.redirect_stdout(sys.stderr):
            bench.oracle.inspect_saved(text, strict=strict)
    except InvalidInput as error:
        return {"error": str(error), "line": error.line, "column": error.column}, FAILED
    except InputError as error:
        return {"valid": None, "error": str(error)}, BAD_USAGE
    except TooSlow:
        return {"valid": None, "error": _too_hard("it", bench)}, JUDGE_ERROR
    return {}, PASSED


def _bench(arguments: Namespace) -> contextlib.AbstractContextManager[Bench]:
    loaded, options = load(problem_of(arguments)), options_of(arguments)
    return open_bench(loaded, options, runs_submissions=False, patience=arguments.time_limit)


def _expanded(paths: list[str]) -> Iterator[str]:
    for path in paths:
        is_folder = Path(path).is_dir()
        yield from [str(test.input) for test in find_tests(Path(path))] if is_folder else [path]


def _read(path: str) -> bytes:
    if path != "-":
        return read_bytes(Path(path))
    data = sys.stdin.buffer.read(MAX_FILE_MIB * MIB + 1)
    if len(data) > MAX_FILE_MIB * MIB:
        raise InputError(f"standard input is larger than the limit of {MAX_FILE_MIB} MiB")
    return data


def _name(path: str) -> str:
    return "standard input" if path == "-" else path


def _too_hard(name: str, bench: Bench) -> str:
    seconds = bench.oracle.patience
    return f"gave up after {seconds:g} s: {name} is too hard. Allow longer with --time-limit"
