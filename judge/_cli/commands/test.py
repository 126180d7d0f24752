"""`test` judges on stored tests."""

from argparse import Namespace

from propjudge._cli.arguments import path_of
from propjudge._cli.judging import judge
from propjudge._session.jobs.stored_tests import StoredTests


def run(arguments: Namespace) -> int:
    return judge(StoredTests(path_of(arguments, "tests")), arguments)
