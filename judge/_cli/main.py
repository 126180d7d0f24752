"""This module leads from arguments to an exit status. Any error ends as a short message."""

from __future__ import annotations

import argparse
import os
import sys

from propjudge._cli.parser import build_parser
from propjudge._cli.status import BAD_USAGE, FAILED, INTERRUPTED, JUDGE_ERROR


def main() -> int:
    parser = build_parser()
    arguments = parser.parse_args(_with_flags_attached(sys.argv[1:]))
    if arguments.command is None:
        parser.print_help()
        return BAD_USAGE
    if sys.platform == "win32":
        print("propjudge needs Linux or macOS. On Windows, run it in WSL.", file=sys.stderr)
        return JUDGE_ERROR
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        print("propjudge: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED


def _run(arguments: argparse.Namespace) -> int:
    import importlib
    import signal

    from propjudge._cli import output
    from propjudge._model.errors import InputError, JudgeError

    def interrupt(*_: object) -> None:
        # Saving what was found must not be cut short by an impatient second Ctrl-C.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: None)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    output.prepare_streams()
    module = importlib.import_module(f"propjudge._cli.commands.{arguments.command}")
    try:
        status: int = module.run(arguments)
        sys.stdout.flush()
        return status
    except InputError as error:
        output.complain(str(error), as_json=arguments.json)
        return BAD_USAGE
    except JudgeError as error:
        output.complain(f"judge error: {error}", error.input, as_json=arguments.json)
        return JUDGE_ERROR
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        output.complain(str(error), as_json=arguments.json)
        return BAD_USAGE if error.filename else JUDGE_ERROR


def _with_flags_attached(words: list[str]) -> list[str]:
    """argparse would take the `-O0` of `--flags -O0` for an option."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] == "--flags":
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
