"""This module says which submissions share a mistake."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from propjudge._model.result import Group, Submission, Verdict

SKIPPED = "skipped"
"""This stands for a behaviour that was never seen, as after too many timeouts."""


def counterexamples(submissions: Iterable[Submission]) -> list[str]:
    """List the distinct failing inputs, shortest first. None is less sure than it need be."""
    failures = (submission.failure for submission in submissions if submission.failure)
    inputs = {failure.checked.input if failure.checked else failure.input for failure in failures}
    # A byte that is not UTF-8 is stored as an escape, and would not come back as it was.
    return sorted((text for text in inputs if "\\x" not in text), key=lambda t: (len(t), t))


def group(submissions: Sequence[Submission], relevant: set[str] | None) -> tuple[Group, ...]:
    """Group those that fail alike on the `relevant` inputs, or on all, largest group first."""
    alike: dict[tuple[Verdict, object], list[tuple[int, str]]] = defaultdict(list)
    for submission in submissions:
        if submission.verdict and submission.failure:
            failed = frozenset(
                (input, how)
                for input, how in submission.trials.items()
                if how not in (Verdict.AC, SKIPPED) and (relevant is None or input in relevant)
            )
            member = len(submission.failure.input), submission.path
            alike[submission.verdict, failed or submission.path].append(member)
    groups = [
        Group(verdict=verdict, members=tuple(path for _, path in sorted(members)))
        for (verdict, _), members in alike.items()
    ]
    return tuple(sorted(groups, key=lambda group: -len(group.members)))
