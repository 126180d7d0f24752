"""`export` writes a package for another judge."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.contexts import for_setting
from propjudge._cli.status import PASSED
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError
from propjudge._model.result import FORMAT
from propjudge._model.text import counted, one_line
from propjudge._packages import export as formats
from propjudge._testdata import exporting
from propjudge._testdata.export_runs import with_transcripts
from propjudge._testdata.generate import generate
from propjudge.reports.wording import brief


def run(arguments: Namespace) -> int:
    out, roots = Path(arguments.out), list(map(Path, arguments.tests))
    with for_setting(arguments) as (context, watch):
        context.loaded.require_checkable()
        existing = roots or (context.loaded.package and not context.loaded.choice.names_generators)
        cases = exporting.stored_cases(context, roots) if existing else {}
        if not cases:
            context.parts.solvers.require_one()
        source = exporting.export_problem(context, cases, arguments.author, arguments.license)
        problem = source.parts.problem
        formats.preflight(source, arguments.format, out, force=arguments.force)
        notes = []
        if cases and problem.solutions and not source.package and "icpc" in arguments.format:
            notes.append("ICPC tools expect these tests to break every known-wrong solution")
        if not cases:
            generated = generate(context, arguments.count, arguments.against, watch)
            cases, notes = generated.cases, list(generated.result.warnings)
        try:
            tests, scoring = exporting.export_tests(source, cases)
        except InvalidInput as error:
            raise InputError(f"the problem has an invalid sample: {error}") from None
        tests = with_transcripts(context, tests)
        source = replace(source, scoring=scoring)
        notes += formats.export(
            source, tests, context.limits, arguments.format, out, force=arguments.force
        )
    if arguments.json:
        fields = {"package_format": arguments.format, "out": str(out), "tests": len(tests)}
        output.print_json({"format": FORMAT, "problem": problem.name, **fields, "notes": notes})
    else:
        print(one_line(f"Wrote {out}: {arguments.format}, {counted(len(tests), 'test')}"))
        for note in notes:
            print(output.paint()("warning", f"note: {brief(note, 600)}"))
    return PASSED
