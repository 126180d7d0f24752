"""`verify` checks a problem's parts, tests and solutions against each other."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.contexts import for_setting
from propjudge._cli.status import FAILED, PASSED
from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._model.text import one_line
from propjudge._model.verification import Check, Row, Table, Verification
from propjudge._session.context import JudgeContext
from propjudge._session.folder import RunFolder, require_out_folder
from propjudge._session.package_defaults import NoTimeLimit
from propjudge._session.verifications import save_verification
from propjudge._testdata.verify.run import verify
from propjudge._testdata.verify.solutions import Judged
from propjudge.reports.verification import Printer

_USUAL_OUT = "propjudge-out"


def run(arguments: Namespace) -> int:
    if arguments.out:
        require_out_folder(Path(arguments.out))
    try:
        return _run(arguments, None)
    except NoTimeLimit as error:
        # No solution can be judged without a limit, but everything else can still be checked.
        arguments.time_limit = Limits().time
        return _run(arguments, Check("time limit", "fault", str(error)))


def _run(arguments: Namespace, no_time_limit: Check | None) -> int:
    findings, has_time_limit = _Findings(is_quiet=arguments.json), no_time_limit is None
    roots = list(map(Path, arguments.tests))
    with for_setting(arguments) as (context, watch):
        try:
            for found in verify(context, roots, watch, has_time_limit=has_time_limit):
                findings.add(found)
        except KeyboardInterrupt:
            so_far = findings.collected(context, has_time_limit, complete=False)
            _saved(so_far, arguments.out, findings)
            raise
    if no_time_limit:
        findings.add(no_time_limit)
    verification = findings.collected(context, has_time_limit, complete=True)
    findings.show(findings.printer.ending(verification.checks, verification.warnings))
    verification = _saved(verification, arguments.out, findings)
    if arguments.json:
        output.print_json(verification)
    if arguments.open and verification.report:
        output.open_in_browser(verification.report)
    return PASSED if verification.passed else FAILED


class _Findings:
    """This keeps each finding, and prints it as it comes."""

    def __init__(self, *, is_quiet: bool) -> None:
        self.printer = Printer(output.paint())
        self._stdout = None if is_quiet else sys.stdout
        self._checks: list[Check] = []
        self._rows: list[Row] = []
        self._table: Table | None = None

    def add(self, found: Check | Table | Judged) -> None:
        if isinstance(found, Table):
            self._table = found
            self.show(self.printer.heading(found))
            return
        check, row = (found, None) if isinstance(found, Check) else (found.check, found.row)
        self._checks.append(check)
        self._rows.extend(filter(None, [row]))
        self.show(self.printer.check(check, row))

    def show(self, lines: Iterable[str]) -> None:
        if self._stdout and (text := "\n".join(lines)):
            output.print_over_progress(text, self._stdout)

    def collected(
        self, context: JudgeContext, has_time_limit: bool, *, complete: bool
    ) -> Verification:
        doubts = dict.fromkeys(warning for check in self._checks for warning in check.warnings)
        return Verification(
            problem=context.loaded.problem.name,
            passed=complete and all(check.status != "fault" for check in self._checks),
            checks=tuple(self._checks),
            warnings=(*doubts, *context.warnings),
            table=self._table and replace(self._table, rows=tuple(self._rows)),
            limits=context.limits if has_time_limit else None,
            protections=context.executor.protections,
            complete=complete,
        )


def _saved(verification: Verification, out: str | None, findings: _Findings) -> Verification:
    """A problem can be verified where nothing can be written, unless `--out` asks for the files."""
    try:
        folder = RunFolder.create(Path(out or _USUAL_OUT), verification.problem, ())
    except InputError as error:
        if out:
            raise
        output.complain(f"warning: there is no report, since it {error}")
        return verification
    verification = save_verification(verification, folder.path)
    findings.show([f"Report  {one_line(str(verification.report))}"])
    return verification
