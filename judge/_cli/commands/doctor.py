"""`doctor` finds what works on this machine by trying it."""

from argparse import Namespace

from propjudge._cli import output
from propjudge._cli.status import JUDGE_ERROR, PASSED
from propjudge._execution import sandbox
from propjudge._execution.executor import Executor
from propjudge._execution.selftest import try_languages, try_protections
from propjudge._model.result import FORMAT
from propjudge._session.events import Progress
from propjudge.reports.wording import brief


def run(arguments: Namespace) -> int:
    unavailable = sandbox.why_unavailable()
    with Executor(confined=unavailable is None) as executor, output.progress() as watch:
        languages = []
        for finding in try_languages(executor, arguments.python):
            watch(Progress(finding.name, finding.status))
            languages.append(finding)
        protections = list(try_protections(executor))
    if arguments.json:
        findings = {"languages": languages, "protections": protections}
        output.print_json({"format": FORMAT, "sandbox": unavailable is None, **findings})
    else:
        paint = output.paint()
        for title, found in (("Languages", languages), ("Protections", protections)):
            print(paint("heading", title))
            for finding in found:
                style = {"ok": "good", "missing": "warning", "failed": "bad"}[finding.status]
                status = paint(style, f"{finding.status:8}")
                print(f"  {status}{brief(finding.name):13}{brief(finding.detail, 300)}")
        if unavailable:
            print(f"The sandbox is not available: {unavailable}. Judging needs --no-sandbox.")
    failed = any(finding.status == "failed" for finding in (*languages, *protections))
    return JUDGE_ERROR if failed else PASSED
