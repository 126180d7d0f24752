"""A student has a failing input and its answer, but none of the problem's files."""

from dataclasses import replace

from propjudge._checkers.builtin import Rules, rules_named
from propjudge._model.result import Limits
from propjudge._session.context import JudgeContext


def standalone_options(context: JudgeContext) -> tuple[str, ...] | None:
    """Give options that judge one test as this run does and name no file, if there are any."""
    loaded, options, limits, usual = context.loaded, context.options, context.limits, Limits()
    if options.include_folders or "/" in (options.python or ""):
        return None
    is_bundled = (loaded.plugin or "").startswith("propjudge.") and loaded.home is None
    if is_bundled and loaded.arguments == ["-p", loaded.problem.name]:
        return (*loaded.arguments, *options.for_replay())
    checker = _name_of(context.parts.checker.definition)
    if checker is None or loaded.package or context.parts.interaction_for:
        return None
    options = replace(
        options,
        time_limit=None if limits.time == usual.time else limits.time,
        memory_limit=None if limits.memory == usual.memory else limits.memory,
    )
    return (*["--checker", checker] * (checker != "tokens"), *options.for_replay())


def _name_of(checker: object) -> str | None:
    if not isinstance(checker, Rules):
        return None
    kinds = ("tokens", "lines", "exact", f"float:{checker.absolute}")
    names = (kind + ",nocase" * checker.ignore_case for kind in kinds)
    return next((name for name in names if rules_named(name) == checker), None)
