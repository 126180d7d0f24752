"""The `assert_passes` fixture. Every pytest run loads this file, so it imports nothing of ours."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from collections.abc import Callable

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
