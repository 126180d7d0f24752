"""This module sets up the problem for the commands that judge no submissions of the user's."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Iterator

from propjudge._cli import output
from propjudge._cli.arguments import options_of, problem_of
from propjudge._model.errors import InputError
from propjudge._parts.parts import Parts
from propjudge._session.context import JudgeContext, open_context
from propjudge._session.events import Watch
from propjudge._session.loading import load


@contextlib.contextmanager
def for_inputs(arguments: Namespace) -> Iterator[Parts]:
    """Serve `solve` and `validate`, whose `--time-limit` is the time that a part may take."""
    options, seconds = options_of(arguments), arguments.time_limit
    with (
        load(problem_of(arguments)) as loaded,
        open_context(loaded, options, runs_submissions=False, part_timeout=seconds) as context,
    ):
        yield context.parts


def too_hard(name: str, parts: Parts) -> str:
    return f"gave up after {parts.timeout:g} s: {name} is too hard. Allow longer with --time-limit"


@contextlib.contextmanager
def for_setting(arguments: Namespace) -> Iterator[tuple[JudgeContext, Watch]]:
    """Serve `generate`, `export` and `verify`."""
    choice = problem_of(arguments)
    has_parts = choice.problem or choice.names_generators or choice.ref or choice.is_described
    if not has_parts and not getattr(arguments, "tests", ()):
        raise InputError(
            "give a problem with -p or --input-format, or scripts with --gen and --ref"
        )
    against = getattr(arguments, "against", ())
    with (
        load(choice) as loaded,
        open_context(loaded, options_of(arguments), submissions=against) as context,
        output.progress() as watch,
        contextlib.redirect_stdout(sys.stderr),  # A plugin's stray print must not spoil `--json`.
    ):
        yield context, watch
