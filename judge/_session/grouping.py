"""This module says which submissions share a mistake."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from propjudge._judging.evidence import KEPT
from propjudge._judging.outcome import Outcome
from propjudge._model import symptoms
from propjudge._model.result import Failure, Group, Submission, Verdict
from propjudge._model.text import decode, digest

SKIPPED = "skipped"
"""This stands for a behaviour that was never seen, as after too many timeouts."""


def counterexamples(submissions: Iterable[Submission]) -> list[str]:
    """List the distinct failing inputs, shortest first. None is less sure than it need be."""
    inputs = {_surest_input(each.failure) for each in submissions if each.failure}
    # A byte that is not UTF-8 is stored as an escape, and would not come back as it was.
    return sorted((text for text in inputs if "\\x" not in text), key=lambda t: (len(t), t))


def behaviour(outcome: Outcome, path: str, *, is_batch: bool) -> str:
    """Say how a submission did on an input, in words that are equal for the same mistake."""
    if (fault := outcome.fault) is None:
        return Verdict.AC.value
    if fault.verdict == Verdict.RTE:
        shown = symptoms.of_crash(fault.message, decode(outcome.run.stderr), path)
    elif fault.verdict == Verdict.WA and is_batch:
        output = outcome.run.stdout
        shown = decode(output if len(output) <= 2 * KEPT else output[:KEPT] + output[-KEPT:])
    elif fault.verdict in (Verdict.WA, Verdict.PA, Verdict.OLE):
        # What is said in a conversation shows the strategy, and its verdict the mistake.
        shown = fault.message
    else:
        shown = ""
    how = " ".join([fault.kind, *shown.split()]).strip()
    return f"{fault.verdict} {digest(how)[:8]}" if how else fault.verdict.value


def group(submissions: Sequence[Submission], relevant: set[str] | None) -> tuple[Group, ...]:
    """Group those that fail alike on the `relevant` inputs, or on all, largest group first."""
    alike: dict[tuple[Verdict, object], list[tuple[int, str]]] = defaultdict(list)
    for submission in submissions:
        if submission.verdict and (failure := submission.failure):
            failed = {
                input: how
                for input, how in submission.trials.items()
                if how not in (Verdict.AC, SKIPPED) and (relevant is None or input in relevant)
            }
            # Trials in which its own failure never showed say nothing about that mistake.
            own = digest(_surest_input(failure))
            was_skipped = submission.trials.get(own) == SKIPPED
            is_known = failed and (relevant is None or own in failed or was_skipped)
            way = frozenset(failed.items()), symptoms.of_failure(submission)
            member = len(failure.input), submission.path
            alike[submission.verdict, way if is_known else submission.path].append(member)
    groups = [
        Group(verdict=verdict, members=tuple(path for _, path in sorted(members)))
        for (verdict, _), members in alike.items()
    ]
    return tuple(sorted(groups, key=lambda group: -len(group.members)))


def _surest_input(failure: Failure) -> str:
    return failure.checked.input if failure.checked else failure.input
