"""A solution's tag tells Polygon what the solution's folder tells a judge of ICPC packages."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from propjudge._model.expectation import ANY_VERDICT
from propjudge._model.result import Verdict
from propjudge._storage.solutions import Solution
from propjudge._storage.submissions_yaml import CRASHES


class Meaning(NamedTuple):
    """The verdicts are in the words of `submissions.yaml`."""

    folder: str
    permitted: tuple[str, ...]
    required: tuple[str, ...]


ANY = ("AC", "WA", "TLE", "RTE")
MAY_BE_SLOW = "time-limit-exceeded-or-accepted"
_TOO_HEAVY = "time-limit-exceeded-or-memory-limit-exceeded"
TAGS = {
    "accepted": Meaning("accepted", ("AC",), ("AC",)),
    "main": Meaning("accepted", ("AC",), ("AC",)),
    "wrong-answer": Meaning("wrong_answer", ("AC", "WA"), ("WA",)),
    "presentation-error": Meaning("wrong_answer", ("AC", "WA"), ("WA",)),
    "time-limit-exceeded": Meaning("time_limit_exceeded", ("AC", "TLE"), ("TLE",)),
    "memory-limit-exceeded": Meaning("memory_limit_exceeded", ("AC", "MLE"), ("MLE",)),
    MAY_BE_SLOW: Meaning("time_limit_exceeded_or_accepted", ("AC", "TLE"), ("AC", "TLE")),
    _TOO_HEAVY: Meaning("brute_force", ("AC", "TLE", "RTE"), ("TLE", "RTE")),
    "rejected": Meaning("rejected", ANY, ANY[1:]),
    "failed": Meaning("rejected", ANY, ANY[1:]),
}
_BY_VERDICTS = {
    frozenset({Verdict.AC}): "accepted",
    frozenset({Verdict.WA}): "wrong-answer",
    frozenset({Verdict.TLE}): "time-limit-exceeded",
    frozenset({Verdict.MLE}): "memory-limit-exceeded",
    frozenset({Verdict.AC, Verdict.TLE}): MAY_BE_SLOW,
    frozenset({Verdict.TLE, *CRASHES}): _TOO_HEAVY,
    ANY_VERDICT - {Verdict.AC}: "rejected",
}


def exact_tag(solution: Solution) -> str | None:
    is_partial = any(each.is_partial or each.score for each in solution.expectations)
    return None if is_partial and not solution.accepted else _BY_VERDICTS.get(solution.verdicts)


def nearest_tag(solution: Solution) -> str:
    fails_somewhere = any(Verdict.AC not in each.required for each in solution.expectations)
    return "rejected" if solution.must_fail or fails_somewhere else "do-not-run"


def extra_tags(solution: Solution, groups: Mapping[str, str]) -> dict[str, str]:
    """Tag the solution in each group that it says something of. `groups` gives their old names."""
    tags = {}
    for expected in solution.expectations:
        demands = expected.required if Verdict.AC not in expected.required else ANY_VERDICT
        tag = _BY_VERDICTS.get(expected.permitted & demands)
        for name, old_name in groups.items():
            is_meant = expected.tests.removeprefix("secret/") == old_name.removeprefix("secret/")
            if tag and is_meant:
                tags[name] = tag
    return tags
