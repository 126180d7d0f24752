"""`stress`, `shrink`, `test` and `report`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.arguments import options_of, path_of, problem_of
from propjudge._cli.main import FAILED, INTERRUPTED, JUDGE_ERROR, PASSED
from propjudge._model.result import Result
from propjudge._model.text import one_line
from propjudge._session.folder import REPORT, load_result, slug
from propjudge._session.run import Interrupted, Request, run
from propjudge._storage.files import write_atomically


def stress(arguments: Namespace) -> int:
    request = Request(
        command=arguments.command,
        submissions=arguments.submissions,
        problem=problem_of(arguments),
        options=options_of(arguments),
        data=path_of(arguments, "data"),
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
    _write_sheets(result, arguments)
    if arguments.open and result.report and status != INTERRUPTED:
        output.open_in_browser(result.report)
    return status


shrink = test = stress


def report(arguments: Namespace) -> int:
    from propjudge.reports.handout import only
    from propjudge.reports.page import render

    stored = Path(arguments.result)
    result, name = load_result(stored), REPORT
    if arguments.only:
        result = only(result, arguments.only)
        name = f"report-{slug(result.submissions[0].path)}.html"
    page = Path(arguments.out or (stored if stored.is_dir() else stored.parent))
    if page.suffix != ".html":
        page /= name
    write_atomically(page, render(result))
    _write_sheets(result, arguments)
    if arguments.json:
        output.print_json(replace(result, report=str(page)))
    else:
        print(one_line(str(page)))
    if arguments.open:
        output.open_in_browser(str(page))
    return PASSED


def _write_sheets(result: Result, arguments: Namespace) -> None:
    if arguments.csv or arguments.junit:
        from propjudge.reports.sheets import grade_sheet, junit

        for path, sheet in ((arguments.csv, grade_sheet), (arguments.junit, junit)):
            if path:
                write_atomically(Path(path), sheet(result))
