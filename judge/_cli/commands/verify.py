"""`verify` checks a problem's parts against each other."""

from argparse import Namespace

from propjudge._cli import output
from propjudge._cli.contexts import for_setting
from propjudge._cli.status import FAILED, PASSED
from propjudge._model.result import FORMAT
from propjudge._session.events import Progress
from propjudge._testdata.verify import verify
from propjudge.reports.terminal import block
from propjudge.reports.wording import brief


def run(arguments: Namespace) -> int:
    checks, paint = [], output.paint()
    with for_setting(arguments) as (context, watch):
        for check in verify(context):
            watch(Progress(context.loaded.problem.name, f"checked {check.name}"))
            checks.append(check)
    passed = all(check.status != "fault" for check in checks)
    if arguments.json:
        fields = {"passed": passed, "checks": checks, "warnings": context.warnings}
        output.print_json({"format": FORMAT, "problem": context.loaded.problem.name, **fields})
        return PASSED if passed else FAILED
    for check in checks:
        style = {"ok": "good", "fault": "bad", "skipped": "warning"}[check.status]
        print(paint(style, f"{check.status:8}") + brief(f"{check.name}: {check.detail}", 600))
        if check.input is not None:
            print("\n".join(block("Input", check.input, paint)), end="\n\n")
    for warning in context.warnings:
        print(paint("warning", f"warning: {brief(warning, 600)}"))
    return PASSED if passed else FAILED
