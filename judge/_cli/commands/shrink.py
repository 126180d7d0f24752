"""`shrink` shrinks a failing input that the user has."""

from argparse import Namespace
from pathlib import Path

from propjudge._cli.judging import judge
from propjudge._session.jobs.shrink import Shrink


def run(arguments: Namespace) -> int:
    return judge(lambda given: Shrink(Path(given.input)), arguments)
