"""This module has a package generate the tests that it ships only as commands."""

from dataclasses import replace

from propjudge._execution.executor import Executor
from propjudge._model.errors import InputError, JudgeError
from propjudge._parts.programs import Builder, part_limits
from propjudge._session.loading import LoadedProblem, with_package

_GENERATOR_SECONDS = 60.0


def with_tests_made(loaded: LoadedProblem, executor: Executor, python: str | None) -> LoadedProblem:
    """A generator that fails blocks only the commands that need the tests."""
    package = loaded.package
    if package is None or package.with_tests_made is None:
        return loaded
    limits = part_limits(package.problem.time_limit, package.problem.memory_limit)
    limits = replace(limits, time=max(limits.time, _GENERATOR_SECONDS))
    try:
        builder = Builder(executor, limits, python, package.prepare_submission)
        package = package.with_tests_made(builder)
    except (InputError, JudgeError) as error:
        obstacle = f"the package's tests cannot be generated: {error}"
        package = replace(package, obstacles={**package.obstacles, "tests": obstacle})
    executor.release()
    return with_package(loaded, package)
