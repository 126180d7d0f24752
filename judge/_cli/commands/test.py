"""`test` judges on stored tests."""

from argparse import Namespace
from pathlib import Path

from propjudge._cli.judging import judge
from propjudge._session.jobs.stored_tests import StoredTests


def run(arguments: Namespace) -> int:
    return judge(lambda given: StoredTests(tuple(map(Path, given.tests))), arguments)
