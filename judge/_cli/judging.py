"""This module runs a command that judges submissions, and shows its result."""

import copy
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from propjudge._cli import output, remembered
from propjudge._cli.arguments import options_of, path_of, problem_of
from propjudge._cli.status import FAILED, INTERRUPTED, JUDGE_ERROR, PASSED
from propjudge._session.jobs.base import Command
from propjudge._session.property_files import file_of
from propjudge._session.run import Interrupted, Request, run

CommandOf = Callable[[Namespace], Command]
OnLoaded = Callable[[list[Path]], None]


def judge(command_of: CommandOf, arguments: Namespace) -> int:
    """`command_of` gets the arguments once those of `propjudge.toml` have been added."""
    if not arguments.watch:
        return _judge_once(command_of, arguments, None)
    from propjudge._cli.watching import watch
    from propjudge.reports.page import get_ready

    get_ready(arguments.submissions[0])  # The rounds inherit what it loads.
    if arguments.remember:
        remembered.remember(arguments, remembered.recall(copy.copy(arguments)))

    def run_round(is_first: bool, report: OnLoaded) -> None:
        arguments.open &= is_first
        arguments.remember = False
        output.status_of(lambda: _judge_once(command_of, arguments, report), as_json=arguments.json)

    written = (path_of(arguments, name) for name in ("out", "csv", "junit", "save_to"))
    return watch(run_round, [remembered.FILE, *_named_paths(arguments)], filter(None, written))


def _named_paths(arguments: Namespace) -> list[Path]:
    """List what may be files, for a round that fails before it can say which it needs."""
    names = ["submissions", "input", "problem", "statement", "input_format", "samples", "tests"]
    values = [
        getattr(arguments, name, None) for name in (*names, "gen", "ref", "validator", "checker")
    ]
    texts = [text for value in values for text in (value if isinstance(value, list) else [value])]
    paths = [Path(word) for text in filter(None, texts) for word in (text, *text.split())]
    return [*paths, *filter(None, map(file_of, getattr(arguments, "properties", ())))]


def _judge_once(command_of: CommandOf, arguments: Namespace, report: OnLoaded | None) -> int:
    recalled = remembered.recall(arguments)
    if recalled.notice:
        output.complain(recalled.notice)
    if report:
        report(_named_paths(arguments))
    is_passed_over = remembered.FILE.is_file() and not (recalled.is_used or arguments.remember)

    def on_loaded(files: list[Path]) -> None:
        if arguments.remember:
            remembered.remember(arguments, recalled)
        if report:
            report(files)

    request = Request(
        command=command_of(arguments),
        submissions=arguments.submissions,
        problem=problem_of(arguments),
        options=options_of(arguments),
        out=path_of(arguments, "out"),
        resume=getattr(arguments, "resume", False),
        scheduler=getattr(arguments, "scheduler", None),
        save_to=path_of(arguments, "save_to"),
        replay_arguments=("--no-config",) * is_passed_over,
        on_loaded=on_loaded if arguments.remember or report else None,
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
