"""`verify` checks a problem's parts, tests and solutions against each other."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.contexts import for_setting
from propjudge._cli.status import FAILED, PASSED
from propjudge._model.result import FORMAT, Limits
from propjudge._model.verification import Check, Row, Table
from propjudge._session.package_defaults import NoTimeLimit
from propjudge._testdata.verify.run import verify
from propjudge.reports.verification import Printer


def run(arguments: Namespace) -> int:
    try:
        return _run(arguments, None)
    except NoTimeLimit as error:
        # No solution can be judged without a limit, but everything else can still be checked.
        arguments.time_limit = Limits().time
        return _run(arguments, Check("time limit", "fault", str(error)))


def _run(arguments: Namespace, no_time_limit: Check | None) -> int:
    stdout, printer = sys.stdout, Printer(output.paint())
    checks: list[Check] = []
    rows: list[Row] = []
    table = None

    def show(lines: Iterable[str]) -> None:
        if not arguments.json and (text := "\n".join(lines)):
            output.print_over_progress(text, stdout)

    def record(check: Check, row: Row | None = None) -> None:
        checks.append(check)
        rows.extend(filter(None, [row]))
        show(printer.check(check, row))

    with for_setting(arguments) as (context, watch):
        roots = list(map(Path, arguments.tests))
        for found in verify(context, roots, watch, has_time_limit=not no_time_limit):
            if isinstance(found, Table):
                table = found
                show(printer.heading(table))
            elif isinstance(found, Check):
                record(found)
            else:
                record(found.check, found.row)
    if no_time_limit:
        record(no_time_limit)
    doubts = dict.fromkeys(warning for check in checks for warning in check.warnings)
    warnings = [*doubts, *context.warnings]
    passed = all(check.status != "fault" for check in checks)
    show(printer.ending(checks, warnings))
    if arguments.json:
        fields = {"passed": passed, "checks": checks, "warnings": warnings}
        whole = {"table": table and replace(table, rows=tuple(rows))}
        output.print_json(
            {"format": FORMAT, "problem": context.loaded.problem.name} | fields | whole
        )
    return PASSED if passed else FAILED
