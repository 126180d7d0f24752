"""This module describes a finished suite: its tests, its subtasks and what it breaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from propjudge._model.result import (
    LimitReached,
    Mutant,
    Suite,
    SuiteSolution,
    SuiteSubtask,
    SuiteTest,
    Verdict,
)
from propjudge._model.text import encode, storable
from propjudge._search.stats import widen
from propjudge._testdata.candidate import Candidate, large_among
from propjudge._testdata.killing import TargetRecord
from propjudge._testdata.scopes import Scope
from propjudge._testdata.targets import Target

_NO_ROOM = "an input in the pool breaks it, but --count left no room"


@dataclass(frozen=True)
class SuiteEvidence:
    pool: Sequence[Candidate]
    names: Mapping[int, str]
    """These are the names of the chosen tests, by their indices in the pool."""
    scopes: Sequence[Scope]

    def suite(
        self,
        why: Mapping[int, list[str]],
        targets: Sequence[Target],
        records: Sequence[TargetRecord],
        killing_tests: Sequence[set[int]],
    ) -> Suite:
        solutions, survivors = [], []
        for target, record, known in zip(targets, records, killing_tests, strict=True):
            ran = {
                name: record.verdicts[i] for i, name in self.names.items() if i in record.verdicts
            }
            broken = any(verdict != Verdict.AC for verdict in ran.values())
            note = "" if broken else _NO_ROOM if known else storable(record.note)
            if target.mutation is None:
                solutions.append(SuiteSolution(name=storable(target.name), verdicts=ran, note=note))
            elif not broken:
                survivors.append(Mutant(name=target.name, diff=target.mutation.diff, note=note))
        large = large_among(self.pool, range(len(self.pool)))
        return Suite(
            tests=tuple(self._test(i, why[i], is_large=i in large) for i in self.names),
            solutions=tuple(solutions),
            limits=self._reached(self.scopes[0].parts.problem.limits, list(self.names)),
            pool=len(self.pool),
            mutants=len(targets) - len(solutions),
            surviving_mutants=tuple(survivors),
            subtasks=tuple(self._subtask(scope, solutions) for scope in self.scopes if scope.rules),
        )

    def _test(self, index: int, why: list[str], *, is_large: bool) -> SuiteTest:
        candidate = self.pool[index]
        return SuiteTest(
            name=self.names[index],
            why=tuple(map(storable, why or ["variety"])),
            family=storable(candidate.case.label),
            cases=len(candidate.pieces),
            bytes=len(encode(candidate.case.text)),
            sizes=candidate.ranges,
            large=is_large,
            subtasks=tuple(filter(None, candidate.scopes)),
        )

    def _subtask(self, scope: Scope, solutions: Sequence[SuiteSolution]) -> SuiteSubtask:
        assert scope.rules
        own = [index for index in self.names if scope.name in self.pool[index].scopes]
        # The constraints may put the other limits out of reach, as one on a sum does.
        whole = scope.parts.problem.limits
        narrowed = {name: ends for name, ends in scope.limits.items() if ends[1] < whole[name][1]}
        return SuiteSubtask(
            name=scope.name,
            points=scope.rules.subtask.points,
            description=storable(scope.rules.subtask.description),
            limits=self._reached(narrowed, own),
            passed_by=tuple(
                solution.name
                for solution in solutions
                if all(solution.verdicts.get(self.names[index]) == Verdict.AC for index in own)
            ),
        )

    def _reached(
        self, limits: Mapping[str, tuple[int, int]], indices: Sequence[int]
    ) -> tuple[LimitReached, ...]:
        reached: dict[str, tuple[int, int]] = {}
        for index in indices:
            widen(reached, self.pool[index].ranges)
        return tuple(
            LimitReached(measure=name, limit=limit, reached=reached[name])
            for name, limit in limits.items()
            if name in reached
        )
