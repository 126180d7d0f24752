"""This module lists a problem's tests as DMOJ's cases and batches.

DMOJ stops grading at a failed case that is worth nothing, so a scored problem must have none.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from propjudge._model.errors import InputError
from propjudge._model.scoring import ScoredTest
from propjudge._packages.flat_groups import FlatGroup
from propjudge._packages.subtasks import Subtasks, only_to_pass

Entry = dict[str, object]
Describe = Callable[[ScoredTest], Entry]


def scored_cases(subtasks: Subtasks, describe: Describe, gives_credit: bool) -> Iterator[Entry]:
    batches: dict[str, int] = {}
    count = 0
    for group in subtasks.groups:
        required = subtasks.required_by(group)
        dependencies = [batches[other.name] for other in required if other.name in batches]
        unbatched = only_to_pass([other for other in required if other.name not in batches])
        for tests, points in _earning(group):
            if group.aggregation == "sum" and not (dependencies or unbatched):
                yield describe(tests[0]) | {"points": points}
                continue
            # A batch earns the least of its cases, so those that only must pass are worth as much.
            first = [replace(test, points=points) for test in unbatched]
            batch = {"batched": list(map(describe, [*first, *tests])), "points": points}
            yield batch | ({"dependencies": dependencies} if dependencies else {})
            count += 1
            # To DMOJ, a batch with partial credit has passed.
            if group.aggregation == "min" and not gives_credit:
                batches[group.name] = count


def _earning(group: FlatGroup) -> list[tuple[Sequence[ScoredTest], float]]:
    """Give the tests that earn their points together, with those points."""
    points = group.points if group.is_bounded else group.max_score
    if points is None:
        raise InputError(
            f"the checker's points in {group.name} have no stated limit, and DMOJ needs one for "
            "each test; use --format icpc-legacy"
        )
    together = [(group.tests, points)]
    apart = [((test,), test.points) for test in group.tests]
    pairs = together if group.aggregation == "min" else apart
    return [(tests, int(n) if n == int(n) else n) for tests, n in pairs if n]
