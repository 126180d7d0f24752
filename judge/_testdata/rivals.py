"""The programs that a suite should break, and the search for inputs that do."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from propjudge._execution.build import BuildOptions, CompileError
from propjudge._execution.toolchain import NotInstalled
from propjudge._inputs.source import Source
from propjudge._judging.contestant import Contestant
from propjudge._model.errors import InputError
from propjudge._model.result import Verdict
from propjudge._model.text import counted, digest
from propjudge._search.plan import Plan
from propjudge._session.bench import Bench
from propjudge._session.submissions import find_submissions
from propjudge._storage.solutions import find_solutions
from propjudge._testdata.mutation import Mutation, mutations
from propjudge._testdata.originals import Original, counting_code, unhurried
from propjudge._testdata.pool import Candidate, Pool

MAX_MUTANTS = 80
_ENOUGH_BREAKERS = 3
_SEARCH_BLOCKS = 100
_SLOW_START_SEARCH_BLOCKS = 8
_MUTANT_SEARCH_BLOCKS = 1
_MUTANT_STEP_LIMIT = 2_000_000
_MUTANT_POOL_STEPS = 2_000_000
"""How much of the pool, cheapest first, a mutant is tried on once it has passed the suite."""
_STEPS_PER_RUN = 5000


@dataclass(frozen=True)
class Rival:
    name: str
    path: Path | None = None
    mutation: Mutation | None = None
    original: str = ""
    step_limit: int = 0


@dataclass
class Record:
    """What is known of one rival."""

    verdicts: dict[int, Verdict] = field(default_factory=dict)
    """By index in the pool."""
    counterexample: Candidate | None = None
    note: str = ""

    @property
    def breakers(self) -> set[int]:
        return {index for index, verdict in self.verdicts.items() if verdict != Verdict.AC}


def wrong_solutions(bench: Bench, against: Sequence[str], warnings: list[str]) -> list[Rival]:
    known = [s for s in find_solutions(bench.loaded.problem.solutions) if not s.accepted]
    rivals = {solution.name: solution.path for solution in known}
    ours = [script.path for script, _ in bench.loaded.scripts()]
    for given in against:
        paths, skipped = find_submissions([given], bench.executor, bench.options.language, ours)
        warnings += skipped
        for path in map(Path, paths):
            # The name goes into the manifest, which must not depend on where the files lie.
            name = path.relative_to(given).as_posix() if path != Path(given) else path.name
            names = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
            rivals[next(name for name in names if name not in rivals)] = path
    return [Rival(name, path) for name, path in rivals.items()]


def mutants(originals: Sequence[Original], pool: Sequence[Candidate], seed: int) -> list[Rival]:
    rivals = []
    for original in originals:
        most = max((c.steps.get(original.name, -1) for c in pool), default=-1)
        every = list(enumerate(mutations(original.name, original.source), 1)) if most >= 0 else []
        some = Source(f"{seed}/{original.name}").shuffled(every)[: MAX_MUTANTS // len(originals)]
        for number, mutation in sorted(some, key=lambda pair: pair[0]):
            name = f"{original.name}, line {mutation.line} (mutant {number})"
            limit = max(_MUTANT_STEP_LIMIT, 4 * most)
            rivals.append(Rival(name, None, mutation, original.name, limit))
    return rivals


class Trial:
    """Runs rivals on a pool. Only counts decide when to stop, so the outcome can be repeated."""

    def __init__(self, bench: Bench, maker: Pool, pool: Sequence[Candidate]) -> None:
        self._bench = bench
        self._maker = maker
        self._pool = pool

    def find_breakers(self, rival: Rival, suite: Sequence[int]) -> Record:
        """Try the suite as it stands, then the rest of the pool, then a stress search."""
        record = Record()
        with self._built(rival, record) as contestant:
            if contestant is None:
                return record
            self._run(rival, contestant, record, suite, stop_after=1 if rival.mutation else None)
            if not record.breakers:
                self._run(rival, contestant, record, self._rest(rival, suite), _ENOUGH_BREAKERS)
            if not record.breakers:
                self._search(rival, contestant, record)
        return record

    def complete(self, rival: Rival, record: Record, suite: Sequence[int]) -> Record:
        """Fill in the verdicts on the final suite, under the real limits."""
        known = {record.verdicts.get(index) for index in suite}
        settled = Verdict.TLE in known or (rival.mutation and record.breakers & {*suite})
        if record.verdicts and None in known and not settled:
            with self._built(rival, record) as contestant:
                if contestant:
                    stop_after = 1 if rival.mutation else None
                    self._run(rival, contestant, record, suite, stop_after, final=True)
        return record

    def _run(
        self,
        rival: Rival,
        contestant: Contestant,
        record: Record,
        indices: Iterable[int],
        stop_after: int | None,
        *,
        final: bool = False,
    ) -> None:
        pool, limits, broken = self._pool, self._bench.limits, 0
        # Mutants mostly fall at once, so they start cheap. A slow solution must meet its
        # clearest timeout first, and not one near the limit, which might not repeat.
        ordered = sorted(indices, key=lambda index: pool[index].cost, reverse=not rival.mutation)
        for index in ordered:
            if index in record.verdicts or not self._applies(rival, pool[index]):
                continue
            if rival.mutation:
                attempt = contestant.attempt(pool[index].case)
            elif final:
                attempt = contestant.judge(pool[index].case)
            else:
                attempt = contestant.attempt(pool[index].case, roomy=True)
                usage = attempt.run.usage
                if attempt.fault and attempt.run.warm and attempt.verdict != Verdict.TLE:
                    attempt = contestant.attempt(pool[index].case, roomy=True, fresh=True)
                if not attempt.fault and (usage.cpu > limits.time or usage.memory > limits.memory):
                    continue  # Too near the limits to choose tests by.
            record.verdicts[index] = attempt.verdict
            broken += attempt.fault is not None
            if attempt.verdict == Verdict.TLE or broken == stop_after:
                return

    def _rest(self, rival: Rival, suite: Sequence[int]) -> list[int]:
        rest = [index for index in range(len(self._pool)) if index not in suite]
        if rival.mutation is None:
            return rest
        rest.sort(key=lambda index: self._pool[index].cost)
        costs = (self._pool[index].cost + _STEPS_PER_RUN for index in rest)
        spent = zip(rest, itertools.accumulate(costs), strict=True)
        return [index for index, total in spent if total <= _MUTANT_POOL_STEPS]

    def _search(self, rival: Rival, contestant: Contestant, record: Record) -> None:
        bench = self._bench
        plan = Plan(bench.loaded.problem, f"{bench.seed}/search", bench.options.max_size)
        effort = _SLOW_START_SEARCH_BLOCKS if contestant.starts_slowly else _SEARCH_BLOCKS
        tried = sum(len(self._pool[index].parts) for index in record.verdicts)
        for block in itertools.islice(
            plan.rounds(), _MUTANT_SEARCH_BLOCKS if rival.mutation else effort
        ):
            for case in bench.bank.get(digest(block), partial(bench.maker.cases, block)):
                tried += len(case.input.parts) or 1
                attempt = contestant.attempt(case, roomy=True)
                if attempt.fault and contestant.attempt(case, roomy=True, fresh=True).fault:
                    # One of its cases alone is as good, and within the time limit for certain.
                    singles = map(bench.oracle.answer, case.input.parts)
                    alone = (c for c in singles if contestant.attempt(c, roomy=True).fault)
                    candidate = self._maker.candidate(next(alone, case))
                    if self._maker.within_reach(candidate) and self._applies(rival, candidate):
                        record.counterexample = candidate
                        return
        record.note = f"it passed all {counted(tried, 'case')} that were tried"

    @staticmethod
    def _applies(rival: Rival, candidate: Candidate) -> bool:
        return rival.mutation is None or rival.original in candidate.steps

    @contextlib.contextmanager
    def _built(self, rival: Rival, record: Record) -> Iterator[Contestant | None]:
        bench, contestant = self._bench, None
        try:
            if rival.mutation:
                code = counting_code(bench, rival.mutation.source, rival.step_limit)
                limits = unhurried(bench)
                contestant = Contestant(code, BuildOptions(), limits, bench.oracle, bench.executor)
            elif rival.path:
                contestant = bench.contestant(
                    bench.executor.collect(rival.path, bench.options.language)
                )
        except (CompileError, SyntaxError):
            record.note = "not run: it does not compile"
        except (InputError, NotInstalled) as error:
            record.note = f"not run: {error}"
        try:
            yield contestant
        finally:
            if contestant:
                contestant.close()
