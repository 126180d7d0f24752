"""This module gives a writer the subtasks of a scored problem, apart from its samples."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from propjudge._model.scoring import CreditRule, ScoredGroup, ScoredTest
from propjudge._model.text import counted
from propjudge._packages.definitions import ExportTest
from propjudge._packages.flat_groups import FlatGroup, flat_groups

SAMPLES = "sample"


@dataclass(frozen=True)
class RequiredTest(ScoredTest):
    """This test passes only with all the credit that it could earn in its own group."""

    credit: CreditRule = "ignored"
    original: ScoredTest = field(kw_only=True)


@dataclass(frozen=True)
class Subtasks:
    groups: list[FlatGroup]
    """Each requires only earlier ones, or `SAMPLES`."""
    samples: FlatGroup

    def required_by(self, group: FlatGroup) -> list[FlatGroup]:
        """List the groups that it requires, directly or not, in their order."""
        names = set(group.requires)
        for other in reversed(self.groups):
            names |= set(other.requires) if other.name in names else set()
        return [other for other in (self.samples, *self.groups) if other.name in names]


def subtasks_of(scoring: ScoredGroup, tests: Sequence[ExportTest], notes: list[str]) -> Subtasks:
    samples = {
        test.name: ScoredTest(test.name, 0, credit="ignored") for test in tests if test.sample
    }
    flat = flat_groups(scoring)

    def is_the_samples(group: FlatGroup) -> bool:
        is_free = not group.points and group.is_bounded
        return group.name == SAMPLES or (is_free and {t.name for t in group.tests} == set(samples))

    own = {group.name for group in flat if not is_the_samples(group)}
    groups = [
        replace(group, requires=tuple({n if n in own else SAMPLES: 0 for n in group.requires}))
        for group in flat
        if group.name in own
    ]
    if any(group.name == SAMPLES and group.points for group in flat):
        groups.insert(0, replace(flat[0], name="samples"))
    held = {test.name for group in groups for test in group.tests} | set(samples)
    if stray := len(tests) - len(held):
        notes.append(f"left out {counted(stray, 'test')} that no subtask holds")
    return Subtasks(groups, FlatGroup(SAMPLES, tuple(samples.values()), "min"))


def only_to_pass(groups: Sequence[FlatGroup]) -> list[RequiredTest]:
    """Give the groups' tests, each once, as tests that earn nothing."""
    tests = {test.name: test for group in groups for test in group.tests}.values()
    return [
        t if isinstance(t, RequiredTest) else RequiredTest(t.name, 0, original=t) for t in tests
    ]


def credit_argument(wanted: Literal["score", "share"], test: ScoredTest) -> str:
    """Tell `adapter.py` which file to write, and what the test is worth."""
    if isinstance(test, RequiredTest):
        return f"{credit_argument(wanted, test.original)}:{test.points:.12g}"
    return f"{wanted}={test.credit}:{test.points:.12g}"
