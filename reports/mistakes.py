"""Which submissions share a mistake, for the page, the terminal and the grade sheet alike."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from propjudge._model import symptoms
from propjudge._model.result import Result, Submission, Verdict

Members = tuple[Submission, ...]


def ways_to_fail(result: Result) -> list[Members]:
    """List the shared mistakes, and then each failure on an input that is a submission's alone."""
    alone = [members for members in _on_inputs(result) if len(members) == 1]
    return shared(result) + alone


def shared(result: Result) -> list[Members]:
    """List the mistakes that several have made, largest group first and compile errors last."""
    uncompiled = (s for s in result.submissions if s.verdict == Verdict.CE and s.compiler_message)
    by_error = sorted(_split(uncompiled, symptoms.of_compile_error), key=len, reverse=True)
    return [members for members in (*_on_inputs(result), *by_error) if len(members) > 1]


def group_numbers(result: Result) -> dict[str, int]:
    """Give, by path, the number of the mistake that a submission shares."""
    numbered = enumerate(shared(result), 1)
    return {member.path: number for number, members in numbered for member in members}


def _on_inputs(result: Result) -> list[Members]:
    """Split the stored groups, since an earlier release put different crashes in one."""
    by_path = {submission.path: submission for submission in result.submissions}
    stored = ([by_path[p] for p in group.members if p in by_path] for group in result.groups)
    groups = (part for members in stored for part in _split(members, symptoms.of_failure))
    return sorted(groups, key=len, reverse=True)


def _split(members: Iterable[Submission], symptom: Callable[[Submission], str]) -> list[Members]:
    alike = defaultdict(list)
    for member in members:
        alike[symptom(member)].append(member)
    return list(map(tuple, alike.values()))
