"""`slowest` searches for the input that costs most time or memory."""

from argparse import Namespace

from propjudge._cli.judging import judge
from propjudge._testdata.slowest.job import Slowest


def run(arguments: Namespace) -> int:
    return judge(lambda given: Slowest("memory" if given.memory else "time"), arguments)
