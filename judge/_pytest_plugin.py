"""The pytest fixtures. Every pytest run loads this file, so it imports nothing of ours."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from propjudge._model.result import Result


@pytest.fixture
def assert_passes(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Result]:
    """Like `propjudge.stress`, but fails the test with the counterexample and the report's path."""

    def check(*arguments: Any, **options: Any) -> Result:
        __tracebackhide__ = True
        from propjudge._api import stress
        from propjudge.reports.terminal import describe

        if "out" not in options:
            options["out"] = tmp_path_factory.mktemp("propjudge")
        result = stress(*arguments, **options)
        if not result.passed:
            pytest.fail(describe(result, colour=False), pytrace=False)
        return result

    return check


@pytest.fixture
def run_submission(request: pytest.FixtureRequest) -> Iterator[Callable[..., str]]:
    """Run a submission on an input in the sandbox, and give its output. It suits `@given` tests."""
    from propjudge._session.single_runs import SingleRuns

    _allow_for_programs(request.function)
    with contextlib.ExitStack() as stack:
        yield SingleRuns(stack)


def _allow_for_programs(test: Any) -> None:
    """The first example pays for the build, and the submission has a time limit of its own."""
    if own := getattr(test, "_hypothesis_internal_use_settings", None):
        from hypothesis import HealthCheck, settings

        # The fixture keeps nothing between examples but the builds.
        harmless = [HealthCheck.function_scoped_fixture, HealthCheck.too_slow]
        suppressed = list(dict.fromkeys([*own.suppress_health_check, *harmless]))
        test._hypothesis_internal_use_settings = settings(
            own, deadline=None, suppress_health_check=suppressed
        )
