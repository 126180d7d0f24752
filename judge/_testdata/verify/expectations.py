"""This module compares what a solution did with what was expected of it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from propjudge._model.expectation import ANY_VERDICT, Expectation
from propjudge._model.globs import matches
from propjudge._model.result import Submission, TestOutcome, Verdict
from propjudge._model.scoring import ScoredGroup
from propjudge._model.text import counted
from propjudge._storage.submissions_yaml import CRASHES


@dataclass(frozen=True)
class Scope:
    """A scope knows which tests and groups an expectation's glob names."""

    scoring: ScoredGroup | None

    @property
    def has_scores(self) -> bool:
        return self.scoring is not None and self.scoring.has_scores

    def tests_of(self, expectation: Expectation, tests: Sequence[TestOutcome]) -> list[TestOutcome]:
        # A declared subtask is no folder, so its tests do not bear its name.
        members = {test.name for group in self.groups_of(expectation) for test in group.tests()}
        return [test for test in tests if test.name in members or expectation.covers(test.name)]

    def groups_of(self, expectation: Expectation) -> list[ScoredGroup]:
        """List the outermost groups that it names. One for all tests names the root."""
        if self.scoring is None or expectation.covers_all:
            return [self.scoring] if self.scoring else []
        depth = expectation.tests.count("/")
        return [
            group
            for group in self.scoring.groups()
            for name in (group.name, f"secret/{group.name}")
            if group.name and name.count("/") == depth and matches(expectation.tests, name)
        ]


def unmet(expectation: Expectation, submission: Submission, scope: Scope) -> Iterator[str]:
    """Say in which ways the submission falls short, naming the tests that show it."""
    tests = scope.tests_of(expectation, submission.tests)
    where = "" if expectation.covers_all else f" on {expectation.tests}"
    judged = [test for test in tests if test.verdict]
    if forbidden := [test for test in judged if not _is_among(test, expectation.permitted, scope)]:
        wanted = either(expectation.permitted)
        only = "only " * (Verdict.AC in expectation.permitted and wanted != "AC")
        yield f"expected {only}{wanted}{where}, got {_first_of(forbidden)}"
    elif tests and not any(_is_among(test, expectation.required, scope) for test in judged):
        failed = [test for test in judged if test.verdict != Verdict.AC]
        got = _first_of(failed) if failed else f"AC: it passed {counted(len(judged), 'test')}"
        yield f"expected {either(expectation.required)}{where}, got {got}"
    if expectation.message and not any(expectation.message in test.message for test in judged):
        yield f"expected the checker to say {expectation.message!a}{where}, but it never does"
    if expectation.score:
        yield from _wrong_scores(expectation, expectation.score, submission, scope)
    if expectation.is_partial:
        yield from _not_partial(submission, scope)


def is_undecided(expectation: Expectation, tests: Sequence[TestOutcome], scope: Scope) -> bool:
    """Say whether tests that were skipped after timeouts may yet give what it requires."""
    own = scope.tests_of(expectation, tests)
    judged = [test for test in own if test.verdict]
    if len(judged) == len(own) or not all(
        _is_among(t, expectation.permitted, scope) for t in judged
    ):
        return False
    has_required = any(_is_among(test, expectation.required, scope) for test in judged)
    has_message = any(expectation.message in test.message for test in judged)
    return Verdict.TLE not in expectation.permitted or not (has_required and has_message)


def either(verdicts: Iterable[Verdict]) -> str:
    """Name the verdicts as `submissions.yaml` would, where RTE stands for MLE and OLE too."""
    named = set(verdicts)
    if named == ANY_VERDICT - {Verdict.AC}:
        return "a rejection"
    named -= CRASHES - {Verdict.RTE} if named >= CRASHES else set()
    return " or ".join(sorted(named))


def _is_among(test: TestOutcome, verdicts: frozenset[Verdict], scope: Scope) -> bool:
    """An output that earns part of its points is accepted, unless there are no points to earn."""
    if test.verdict == Verdict.PA:
        return (Verdict.AC if scope.scoring else Verdict.WA) in verdicts
    return test.verdict in verdicts


def _first_of(tests: Sequence[TestOutcome]) -> str:
    first, others = tests[0], len(tests) - 1
    more = f" (and {counted(others, 'more test')})" * bool(others)
    return f"{first.verdict} on {first.name}{more}" + f": {first.message}" * bool(first.message)


def _wrong_scores(
    expectation: Expectation, bounds: tuple[float, float], submission: Submission, scope: Scope
) -> Iterator[str]:
    least, greatest = bounds
    wanted = f"{least:g}" if least == greatest else f"{least:g} to {greatest:g}"
    scores = {"": submission.score, **{group.name: group.score for group in submission.groups}}
    groups = scope.groups_of(expectation) if scope.has_scores else []
    if not groups:
        what = "the problem" if expectation.covers_all else expectation.tests
        yield f"expected a score of {wanted}, but {what} is not scored"
    for group in groups:
        score = scores.get(group.name) or 0.0
        if not math.isclose(score, min(max(score, least), greatest), abs_tol=1e-9):
            where = f" on {group.name}" * bool(group.name)
            yield f"expected a score of {wanted}{where}, got {score:g}"


def _not_partial(submission: Submission, scope: Scope) -> Iterator[str]:
    if not scope.has_scores:
        yield "expected a partial score, but the problem is not scored"
    elif submission.verdict == Verdict.AC and submission.max_score is not None:
        yield f"expected a partial score, got the best one, {submission.score:g}"
    elif submission.verdict not in (Verdict.AC, Verdict.PA):
        failed = [test for test in submission.tests if test.verdict == submission.verdict]
        yield f"expected a partial score, got {_first_of(failed) if failed else submission.verdict}"
