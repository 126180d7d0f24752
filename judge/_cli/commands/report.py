"""`report` renders a stored result again."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.status import PASSED
from propjudge._model.errors import InputError
from propjudge._model.result import Result
from propjudge._model.text import one_line
from propjudge._model.verification import Verification
from propjudge._session.folder import REPORT, load_result
from propjudge._session.verifications import stored_verification
from propjudge._storage.files import write_atomically
from propjudge.reports.handout import only, page_name
from propjudge.reports.page import render, render_verification


def run(arguments: Namespace) -> int:
    stored = Path(arguments.result)
    shown: Result | Verification
    if verification := stored_verification(stored):
        if arguments.only is not None or arguments.csv or arguments.junit:
            raise InputError(
                f"{stored} holds the findings of verify, which have no submissions: "
                "leave out --only, --csv and --junit"
            )
        shown, page = verification, _place(arguments, REPORT)
        write_atomically(page, render_verification(verification))
    else:
        shown, name = load_result(stored), REPORT
        if arguments.only is not None:
            whole, shown = shown, only(shown, arguments.only)
            name = page_name(whole, shown.submissions[0].path)
        page = _place(arguments, name)
        write_atomically(page, render(shown))
        output.write_sheets(shown, arguments.csv, arguments.junit)
    if arguments.json:
        output.print_json(replace(shown, report=str(page)))
    else:
        print(one_line(str(page)))
    if arguments.open:
        output.open_in_browser(str(page))
    return PASSED


def _place(arguments: Namespace, name: str) -> Path:
    stored = Path(arguments.result)
    out = Path(arguments.out or (stored if stored.is_dir() else stored.parent))
    return out if out.suffix == ".html" else out / name
