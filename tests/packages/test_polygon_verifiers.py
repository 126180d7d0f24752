"""A Polygon export, converted for DOMjudge by `p2d`, must still judge as the problem does."""

import subprocess

import pytest
from packages.polygon_programs import (
    CHECKERS,
    INTERACTORS,
    assert_same_outcomes,
    exported,
    with_checker,
    with_interactor,
)

from support import need

pytestmark = pytest.mark.verifiers


def assert_survives_conversion(problem):
    need("g++")
    assert "p2d" not in exported(*problem)
    command = [need("p2d"), "--code", "A", "-y", "-o", "converted.zip", "polygon"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert_same_outcomes(problem, "./polygon", "converted.zip")


@pytest.mark.parametrize("checker", ["built-in", "function", *CHECKERS])
def test_a_checker_judges_the_same_after_conversion(checker):
    assert_survives_conversion(with_checker(checker))


@pytest.mark.parametrize("interactor", INTERACTORS)
def test_an_interactor_judges_the_same_after_conversion(interactor):
    assert_survives_conversion(with_interactor(interactor))
