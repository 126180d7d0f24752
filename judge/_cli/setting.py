"""The problem setter's commands: `generate`, `export` and `verify`."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.arguments import options_of, path_of, problem_of
from propjudge._cli.main import FAILED, PASSED
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError
from propjudge._model.result import FORMAT
from propjudge._model.text import counted, one_line
from propjudge._packages import export as formats
from propjudge._session.bench import Bench, open_bench
from propjudge._session.events import Progress, Watch
from propjudge._session.loading import load
from propjudge._testdata import exporting, suite
from propjudge._testdata.generate import generate as generate_suite
from propjudge._testdata.verify import verify as verify_problem
from propjudge.reports.page import render
from propjudge.reports.terminal import block
from propjudge.reports.wording import brief


def generate(arguments: Namespace) -> int:
    out = Path(arguments.out)
    suite.require_room(out, force=arguments.force)
    with _working(arguments) as (bench, watch):
        generated = generate_suite(bench, arguments.count, arguments.against, watch)
    result = suite.write_suite(generated, out, render(generated.result))
    output.print_result(result, as_json=arguments.json)
    if arguments.open and result.report:
        output.open_in_browser(result.report)
    return PASSED


def export(arguments: Namespace) -> int:
    out, folder = Path(arguments.out), path_of(arguments, "tests")
    with _working(arguments) as (bench, watch):
        existing = folder or (bench.loaded.package and not arguments.gen)
        cases = exporting.stored_cases(bench, folder) if existing else {}
        problem = exporting.with_conventions(bench, cases)
        formats.preflight(problem, arguments.format, out, force=arguments.force)
        notes = []
        if cases and problem.solutions:
            notes.append("ICPC tools expect these tests to break every known-wrong solution")
        if not cases:
            generated = generate_suite(bench, arguments.count, arguments.against, watch)
            cases, notes = generated.cases, list(generated.result.warnings)
        try:
            tests = exporting.export_tests(bench, cases)
        except InvalidInput as error:
            raise InputError(f"the problem has an invalid sample: {error}") from None
        notes += formats.export(
            problem, tests, bench.limits, arguments.format, out, force=arguments.force
        )
    if arguments.json:
        fields = {"package_format": arguments.format, "out": str(out), "tests": len(tests)}
        output.print_json({"format": FORMAT, "problem": problem.name, **fields, "notes": notes})
    else:
        print(one_line(f"Wrote {out}: {arguments.format}, {counted(len(tests), 'test')}"))
        for note in notes:
            print(output.paint()("warning", f"note: {brief(note, 600)}"))
    return PASSED


def verify(arguments: Namespace) -> int:
    checks, paint = [], output.paint()
    with _working(arguments) as (bench, watch):
        for check in verify_problem(bench):
            watch(Progress(bench.loaded.problem.name, f"checked {check.name}"))
            checks.append(check)
    passed = all(check.status != "fault" for check in checks)
    if arguments.json:
        fields = {"passed": passed, "checks": checks, "warnings": bench.warnings}
        output.print_json({"format": FORMAT, "problem": bench.loaded.problem.name, **fields})
        return PASSED if passed else FAILED
    for check in checks:
        style = {"ok": "good", "fault": "bad", "skipped": "warning"}[check.status]
        print(paint(style, f"{check.status:8}") + brief(f"{check.name}: {check.detail}", 600))
        if check.input is not None:
            print("\n".join(block("Input", check.input, paint)), end="\n\n")
    for warning in bench.warnings:
        print(paint("warning", f"warning: {brief(warning, 600)}"))
    return PASSED if passed else FAILED


@contextlib.contextmanager
def _working(arguments: Namespace) -> Iterator[tuple[Bench, Watch]]:
    if not (
        arguments.problem or arguments.gen or arguments.ref or getattr(arguments, "tests", None)
    ):
        raise InputError("give a problem with -p, or scripts with --gen and --ref")
    loaded, options = load(problem_of(arguments)), options_of(arguments)
    hidden = [Path(path) for path in getattr(arguments, "against", ())]
    with (
        open_bench(loaded, options, hidden=hidden) as bench,
        output.progress() as watch,
        contextlib.redirect_stdout(
            sys.stderr
        ),  # A stray print in a plugin must not spoil `--json`.
    ):
        yield bench, watch
