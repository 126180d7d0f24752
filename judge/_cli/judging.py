"""This module runs a command that judges submissions, and shows its result."""

from argparse import Namespace

from propjudge._cli import output
from propjudge._cli.arguments import options_of, path_of, problem_of
from propjudge._cli.status import FAILED, INTERRUPTED, JUDGE_ERROR, PASSED
from propjudge._session.jobs.base import Command
from propjudge._session.run import Interrupted, Request, run


def judge(command: Command, arguments: Namespace) -> int:
    request = Request(
        command=command,
        submissions=arguments.submissions,
        problem=problem_of(arguments),
        options=options_of(arguments),
        out=path_of(arguments, "out"),
        resume=getattr(arguments, "resume", False),
        scheduler=getattr(arguments, "scheduler", None),
        save_to=path_of(arguments, "save_to"),
    )
    try:
        with output.progress() as watch:
            result = run(request, watch)
        broken = result.error or any(submission.error for submission in result.submissions)
        status = JUDGE_ERROR if broken else PASSED if result.passed else FAILED
    except Interrupted as interrupted:
        result, status = interrupted.result, INTERRUPTED
    output.print_result(result, as_json=arguments.json)
    output.write_sheets(result, arguments.csv, arguments.junit)
    if arguments.open and result.report and status != INTERRUPTED:
        output.open_in_browser(result.report)
    return status
