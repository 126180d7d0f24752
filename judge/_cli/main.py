"""This module leads from arguments to an exit status. Any error ends as a short message."""

from __future__ import annotations

import argparse
import sys

from propjudge._cli.parser import build_parser
from propjudge._cli.status import BAD_USAGE, INTERRUPTED, JUDGE_ERROR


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


def _run(arguments: argparse.Namespace) -> int:
    import gc

    gc.disable()  # Loading makes many objects and no garbage.
    import importlib
    import signal

    from propjudge._cli import output

    def interrupt(*_: object) -> None:
        # Saving what was found must not be cut short by an impatient second Ctrl-C.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: None)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    output.prepare_streams()
    for notice in arguments.repeats:
        output.complain(f"warning: {notice}")
    module = importlib.import_module(f"propjudge._cli.commands.{arguments.command}")
    gc.freeze()
    gc.enable()
    status = output.status_of(lambda: module.run(arguments), as_json=arguments.json)
    gc.freeze()  # Or Python would spend a twentieth of a second on its last collection.
    return status


def _with_flags_attached(words: list[str]) -> list[str]:
    """argparse would take the `-O0` of `--flags -O0` for an option."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] == "--flags":
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
