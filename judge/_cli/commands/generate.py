"""`generate` writes test data that wrong solutions cannot pass."""

from argparse import Namespace
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.contexts import for_setting
from propjudge._cli.status import PASSED
from propjudge._testdata import suite
from propjudge._testdata.generate import generate
from propjudge.reports.page import render


def run(arguments: Namespace) -> int:
    out = Path(arguments.out)
    suite.require_room(out, force=arguments.force)
    with for_setting(arguments) as (context, watch):
        generated = generate(context, arguments.count, arguments.against, watch)
    result = suite.write_suite(generated, out, render(generated.result))
    output.print_result(result, as_json=arguments.json)
    if arguments.open and result.report:
        output.open_in_browser(result.report)
    return PASSED
