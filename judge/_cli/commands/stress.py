"""`stress` searches for a failing input, and shrinks it."""

from argparse import Namespace

from propjudge._cli.judging import judge
from propjudge._session.jobs.stress import Stress


def run(arguments: Namespace) -> int:
    return judge(lambda given: Stress(is_watched=given.watch), arguments)
