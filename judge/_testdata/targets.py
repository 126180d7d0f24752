"""A target is a program that a suite should fail: a wrong solution, or a mutant of a right one."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from propjudge._inputs.source import Source
from propjudge._model.expectation import ANY_VERDICT
from propjudge._model.result import Verdict
from propjudge._session.context import JudgeContext
from propjudge._session.submissions import find_submissions
from propjudge._storage.solutions import find_solutions
from propjudge._testdata.candidate import Candidate
from propjudge._testdata.instrumented import InstrumentedSolution
from propjudge._testdata.mutation import Mutation, mutations

MAX_MUTANTS = 80
_MUTANT_STEP_LIMIT = 2_000_000
_INTERACTIVE_STEP_LIMIT = 10_000
"""Each step may be a question, which takes as long as hundreds of plain ones."""


@dataclass(frozen=True)
class Target:
    """It has either a `path`, or a `mutation` with the two fields after that."""

    name: str
    path: Path | None = None
    mutation: Mutation | None = None
    mutant_of: str = ""
    step_limit: int = 0
    expected: frozenset[Verdict] = ANY_VERDICT
    """The problem says that it earns one of these."""

    def can_meet(self, candidate: Candidate) -> bool:
        """Say whether it is a fair test. A mutant is excused where its solution is too slow."""
        return self.mutation is None or self.mutant_of in candidate.steps


def wrong_solutions(
    context: JudgeContext, against: Sequence[str], warnings: list[str]
) -> list[Target]:
    known = [s for s in find_solutions(context.parts.problem.solutions) if s.must_fail]
    targets = {solution.name: solution.path for solution in known}
    ours = [program.script.path for program in context.parts.programs]
    for given in against:
        found = find_submissions([given], context.executor, context.options.language, ours)
        warnings += found.warnings
        for path in map(Path, found.paths):
            # The name goes into the manifest, which must not depend on where the files lie.
            name = path.relative_to(given).as_posix() if path != Path(given) else path.name
            names = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
            targets[next(name for name in names if name not in targets)] = path
    expected = {solution.name: solution.verdicts for solution in known}
    return [
        Target(name, path, expected=expected.get(name, ANY_VERDICT))
        for name, path in targets.items()
    ]


def mutants(
    context: JudgeContext, solutions: Sequence[InstrumentedSolution], pool: Sequence[Candidate]
) -> list[Target]:
    targets, seed = [], context.seed
    least = _INTERACTIVE_STEP_LIMIT if context.parts.problem.interactor else _MUTANT_STEP_LIMIT
    for solution in solutions:
        most = max((c.steps.get(solution.name, -1) for c in pool), default=-1)
        every = list(enumerate(mutations(solution.name, solution.source), 1)) if most >= 0 else []
        some = Source(f"{seed}/{solution.name}").shuffled(every)[: MAX_MUTANTS // len(solutions)]
        for number, mutation in sorted(some, key=lambda pair: pair[0]):
            name = f"{solution.name}, line {mutation.line} (mutant {number})"
            limit = max(least, 4 * most)
            targets.append(Target(name, None, mutation, solution.name, limit))
    return targets
