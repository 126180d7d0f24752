"""`generate`: a small suite, and the evidence that it is strong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from propjudge._execution.workers import in_order
from propjudge._judging.case import Case
from propjudge._model.errors import InputError
from propjudge._model.result import (
    LimitReached,
    Mutant,
    Result,
    Suite,
    SuiteSolution,
    SuiteTest,
    Verdict,
)
from propjudge._model.text import counted, encode, storable
from propjudge._search.bank import temporary_bank
from propjudge._search.plan import EDGE, SAMPLE, Plan
from propjudge._search.repeatability import Repeatability
from propjudge._search.tally import widen
from propjudge._session.bench import Bench
from propjudge._session.events import Progress, Watch
from propjudge._testdata import selection
from propjudge._testdata.originals import find_originals
from propjudge._testdata.pool import Candidate, Pool
from propjudge._testdata.rivals import Record, Rival, Trial, mutants, wrong_solutions

MAX_COUNT = 1000


@dataclass(frozen=True)
class Generated:
    result: Result
    cases: dict[str, Case]
    """By test name."""


def generate(
    bench: Bench, count: int, against: Sequence[str], watch: Watch, *, known_wrong: bool = True
) -> Generated:
    """Without `known_wrong`, the problem's wrong solutions have no say, for a fair measurement."""
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"--count must be from 1 to {MAX_COUNT}")
    bench.require_generators()
    problem, warnings = bench.loaded.problem, list(bench.warnings)
    wrong = wrong_solutions(bench, against, warnings) if known_wrong else []
    bench.build_parts()
    plan = Plan(problem, bench.seed, bench.options.max_size)
    repeatability = Repeatability(bench.maker, plan)
    if plan.strategies:
        warnings.append("tests from a Hypothesis strategy change with the version of Hypothesis")

    watch(Progress(problem.name, "generating a pool of inputs"))
    originals = find_originals(bench, warnings)
    maker = Pool(bench, originals)
    pool = maker.fill(count)
    if not pool:
        raise InputError("the generators make no input as small as --max-size")
    warnings += [
        f"no mutants of {original.name}: it does not run as a single file"
        for original in originals
        if not any(original.name in candidate.steps for candidate in pool)
    ]
    rivals = [*wrong, *mutants(originals, pool, bench.seed)]

    samples, coverage = selection.samples(pool), selection.coverage(pool, problem, count)
    draft = selection.select(pool, [samples, *coverage], count)
    with temporary_bank() as bank:
        trial = Trial(replace(bench, bank=bank), maker, pool)
        records: list[Record] = []
        for record in in_order(
            lambda r: trial.find_breakers(r, draft), rivals, bench.jobs, bench.executor
        ):
            watch(Progress(rivals[len(records)].name, "tried", len(records) + 1, len(rivals)))
            records.append(record)
    breakers = [_breakers(record, pool) for record in records]
    breaking = {f"breaks {r.name}": b for r, b in zip(rivals, breakers, strict=True) if r.path}
    telling = {r.name: b for r, b in zip(rivals, breakers, strict=True) if r.mutation}

    # With too few tests for both, breaking what is known to be wrong comes before the samples.
    roomy = len(samples) + len(breaking) <= count or _covers(pool, [samples, breaking], count)
    tiers = [samples, breaking] if roomy else [breaking, samples]
    chosen = selection.select(pool, [*tiers, *coverage, telling], count, preferred=draft)
    why = selection.reasons([samples, breaking, *coverage], chosen)
    for index, told in selection.reasons([telling], chosen).items():
        why[index] += [f"tells apart {counted(len(told), 'mutant')}"] if told else []

    watch(Progress(problem.name, "checking the suite"))
    pairs = list(zip(rivals, records, strict=True))
    records = list(
        in_order(lambda pair: trial.complete(*pair, chosen), pairs, bench.jobs, bench.executor)
    )
    names = _names(pool, chosen)
    suite = Suite(
        tests=tuple(_test(name, pool[index], why[index]) for index, name in names.items()),
        limits=_limits_reached(bench, [pool[index] for index in chosen]),
        pool=len(pool),
    )
    suite = _with_rivals(suite, rivals, records, breakers, names)
    warnings += repeatability.warnings(patient=True)
    result = Result(
        problem=problem.name,
        seed=bench.seed,
        submissions=(),
        command="generate",
        limits=bench.limits,
        protections=bench.executor.protections,
        suite=suite,
        warnings=tuple(map(storable, warnings)),
    )
    return Generated(result, {name: pool[index].case for index, name in names.items()})


def _breakers(record: Record, pool: list[Candidate]) -> set[int]:
    """The candidates that break a rival. A counterexample from its search joins the pool."""
    if record.counterexample is None:
        return record.breakers
    texts = [candidate.case.input.text for candidate in pool]
    if record.counterexample.case.input.text in texts:
        return {texts.index(record.counterexample.case.input.text)}
    pool.append(record.counterexample)
    return {len(pool) - 1}


def _covers(pool: Sequence[Candidate], tiers: Sequence[selection.Needs], count: int) -> bool:
    chosen = selection.select(pool, tiers, count)
    return all(need & {*chosen} for tier in tiers for need in tier.values() if need)


def _names(pool: Sequence[Candidate], chosen: Sequence[int]) -> dict[int, str]:
    """Samples first, then the small tests before the large, as a contestant would want them."""

    def order(index: int) -> tuple[int, int]:
        return (0 if pool[index].family == SAMPLE else len(pool[index].case.input.text)), index

    names = {}
    for number, index in enumerate(sorted(chosen, key=order), 1):
        family = "edge" if pool[index].family == EDGE else pool[index].family.removesuffix(".py")
        slug = re.sub(r"[^a-z0-9]+", "-", family.lower()).strip("-")[:30] or "test"
        names[index] = f"{number:0{max(2, len(str(len(chosen))))}}-{slug}"
    return names


def _test(name: str, candidate: Candidate, why: list[str]) -> SuiteTest:
    return SuiteTest(
        name=name,
        why=tuple(map(storable, why or ["variety"])),
        family=candidate.family,
        cases=len(candidate.parts),
        bytes=len(encode(candidate.case.input.text)),
        sizes=candidate.ranges,
    )


def _limits_reached(bench: Bench, tests: Sequence[Candidate]) -> tuple[LimitReached, ...]:
    reached: dict[str, tuple[int, int]] = {}
    for candidate in tests:
        widen(reached, candidate.ranges)
    return tuple(
        LimitReached(measure=name, limit=limit, reached=reached[name])
        for name, limit in bench.loaded.problem.limits.items()
        if name in reached
    )


def _with_rivals(
    suite: Suite,
    rivals: Sequence[Rival],
    records: Sequence[Record],
    breakers: Sequence[set[int]],
    names: dict[int, str],
) -> Suite:
    solutions, survivors = [], []
    for rival, record, known in zip(rivals, records, breakers, strict=True):
        verdicts = {name: record.verdicts[i] for i, name in names.items() if i in record.verdicts}
        broken = any(verdict != Verdict.AC for verdict in verdicts.values())
        note = "an input in the pool breaks it, but --count left no room" if known else record.note
        if rival.mutation is None:
            name, note = storable(rival.name), "" if broken else storable(note)
            solutions.append(SuiteSolution(name=name, verdicts=verdicts, note=note))
        elif not broken:
            survivors.append(Mutant(name=rival.name, diff=rival.mutation.diff, note=note))
    return replace(
        suite,
        solutions=tuple(solutions),
        mutants=len(rivals) - len(solutions),
        surviving_mutants=tuple(survivors),
    )
