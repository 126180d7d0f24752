"""`report` renders a stored result again."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.status import PASSED
from propjudge._model.text import one_line
from propjudge._session.folder import REPORT, load_result
from propjudge._storage.files import write_atomically
from propjudge.reports.handout import only, page_name
from propjudge.reports.page import render


def run(arguments: Namespace) -> int:
    stored = Path(arguments.result)
    result, name = load_result(stored), REPORT
    if arguments.only is not None:
        whole, result = result, only(result, arguments.only)
        name = page_name(whole, result.submissions[0].path)
    page = Path(arguments.out or (stored if stored.is_dir() else stored.parent))
    if page.suffix != ".html":
        page /= name
    write_atomically(page, render(result))
    output.write_sheets(result, arguments.csv, arguments.junit)
    if arguments.json:
        output.print_json(replace(result, report=str(page)))
    else:
        print(one_line(str(page)))
    if arguments.open:
        output.open_in_browser(str(page))
    return PASSED
