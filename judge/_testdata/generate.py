"""`generate` makes a small suite, and the evidence that it is strong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from propjudge._execution.workers import in_order
from propjudge._model.case import Case, Origin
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
from propjudge._parts.problem import Problem
from propjudge._parts.subtasks import declared_subtasks
from propjudge._search.cache import temporary_cache
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import Plan
from propjudge._search.repeatability import Repeatability
from propjudge._search.stats import widen
from propjudge._session.context import JudgeContext
from propjudge._session.events import Progress, Watch
from propjudge._testdata import selection
from propjudge._testdata.instrumented import instrument_solutions
from propjudge._testdata.killing import TargetRecord, TargetTester
from propjudge._testdata.pool import Candidate, PoolBuilder
from propjudge._testdata.targets import Target, mutants, wrong_solutions

MAX_COUNT = 1000
_DEFAULT_COUNT = 30
_TESTS_FOR_A_SUBTASK = 15


@dataclass(frozen=True)
class GeneratedSuite:
    result: Result
    cases: dict[str, Case]
    """The keys are the tests' names."""


def generate(
    context: JudgeContext,
    count: int | None,
    against: Sequence[str],
    watch: Watch,
    *,
    known_wrong: bool = True,
) -> GeneratedSuite:
    """Without `known_wrong`, the problem's wrong solutions have no say, for a fair measurement."""
    count = default_count(context.parts.problem) if count is None else count
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"--count must be from 1 to {MAX_COUNT}")
    parts, max_size = context.parts, context.options.max_size
    parts.require_generators()
    if against or parts.problem.solutions:
        parts.solvers.require_one()
    problem, warnings = parts.problem, list(context.warnings)
    wrong = wrong_solutions(context, against, warnings) if known_wrong else []
    context.build(parts.programs)
    plan = Plan(parts, context.seed, max_size)
    repeatability = Repeatability(CaseGenerator(parts, max_size), plan)
    if plan.strategies:
        warnings.append("tests from a Hypothesis strategy change with the version of Hypothesis")

    watch(Progress(problem.name, "generating a pool of inputs"))
    solutions = instrument_solutions(context, warnings)
    builder = PoolBuilder(context, solutions)
    pool = builder.fill(count)
    warnings += builder.remarks
    if not parts.solvers.can_answer:
        warnings.append("there is no reference, so the inputs have no answers: add --ref for those")
    if (rules := parts.inputs.format) and rules.trust.doubts and not parts.inputs.rejects_junk:
        warnings += [f"the inputs may be invalid: {doubt}" for doubt in rules.trust.doubts]
    if not pool:
        raise InputError("the generators make no input as small as --max-size")
    warnings += [
        f"no mutants of {solution.name}: it does not run as a single file"
        for solution in solutions
        if not any(solution.name in candidate.steps for candidate in pool)
    ]
    targets = [*wrong, *mutants(solutions, pool, context.seed)]

    samples, coverage = selection.samples(pool), selection.coverage(pool, problem, count)
    draft = selection.select(pool, [samples, *coverage], count)
    tester = TargetTester(context, builder, pool)
    records: list[TargetRecord] = []
    with temporary_cache() as cache:
        find = partial(tester.find_killing_tests, suite=draft, cache=cache)
        for record in in_order(find, targets, context.jobs, context.executor):
            watch(Progress(targets[len(records)].name, "tried", len(records) + 1, len(targets)))
            records.append(record)
    killing_tests = [_killing_tests(record, pool) for record in records]
    kills = list(zip(targets, killing_tests, strict=True))
    breaking = {f"breaks {target.name}": tests for target, tests in kills if target.path}
    telling = {target.name: tests for target, tests in kills if target.mutation}

    # With too few tests for both, breaking what is known to be wrong comes before the samples.
    both_fit = len(samples) + len(breaking) <= count or _covers(pool, [samples, breaking], count)
    tiers = [samples, breaking] if both_fit else [breaking, samples]
    chosen = selection.select(pool, [*tiers, *coverage, telling], count, preferred=draft)
    why = selection.reasons([samples, breaking, *coverage], chosen)
    for index, told in selection.reasons([telling], chosen).items():
        why[index] += [f"tells apart {counted(len(told), 'mutant')}"] if told else []

    watch(Progress(problem.name, "checking the suite"))
    pairs = list(zip(targets, records, strict=True))
    records = list(
        in_order(lambda pair: tester.complete(*pair, chosen), pairs, context.jobs, context.executor)
    )
    names = _names(pool, chosen)
    suite = Suite(
        tests=tuple(_test(name, pool[index], why[index]) for index, name in names.items()),
        limits=_limits_reached(context, [pool[index] for index in chosen]),
        pool=len(pool),
    )
    suite = _with_targets(suite, targets, records, killing_tests, names)
    warnings += repeatability.warnings(patient=True)
    result = Result(
        problem=problem.name,
        seed=context.seed,
        submissions=(),
        command="generate",
        limits=context.limits,
        protections=context.executor.protections,
        suite=suite,
        warnings=tuple(map(storable, warnings)),
    )
    return GeneratedSuite(result, {name: pool[index].case for index, name in names.items()})


def default_count(problem: Problem[Any]) -> int:
    wanted = _TESTS_FOR_A_SUBTASK * len(declared_subtasks(problem))
    return min(MAX_COUNT, max(_DEFAULT_COUNT, wanted))


def _killing_tests(record: TargetRecord, pool: list[Candidate]) -> set[int]:
    """Give the candidates that kill a target. A counterexample from its search joins the pool."""
    if record.counterexample is None:
        return record.killing_tests
    texts = [candidate.case.text for candidate in pool]
    if record.counterexample.case.text in texts:
        return {texts.index(record.counterexample.case.text)}
    pool.append(record.counterexample)
    return {len(pool) - 1}


def _covers(pool: Sequence[Candidate], tiers: Sequence[selection.Needs], count: int) -> bool:
    chosen = selection.select(pool, tiers, count)
    return all(need & {*chosen} for tier in tiers for need in tier.values() if need)


def _names(pool: Sequence[Candidate], chosen: Sequence[int]) -> dict[int, str]:
    """Number the samples first, and small tests before large, as a contestant would want."""

    def order(index: int) -> tuple[int, int]:
        return (0 if pool[index].origin is Origin.SAMPLE else len(pool[index].case.text)), index

    names = {}
    for number, index in enumerate(sorted(chosen, key=order), 1):
        case = pool[index].case
        family = "edge" if case.origin is Origin.EDGE_CASE else case.label.removesuffix(".py")
        slug = re.sub(r"[^a-z0-9]+", "-", family.lower()).strip("-")[:30] or "test"
        names[index] = f"{number:0{max(2, len(str(len(chosen))))}}-{slug}"
    return names


def _test(name: str, candidate: Candidate, why: list[str]) -> SuiteTest:
    return SuiteTest(
        name=name,
        why=tuple(map(storable, why or ["variety"])),
        family=candidate.case.label,
        cases=len(candidate.pieces),
        bytes=len(encode(candidate.case.text)),
        sizes=candidate.ranges,
    )


def _limits_reached(context: JudgeContext, tests: Sequence[Candidate]) -> tuple[LimitReached, ...]:
    reached: dict[str, tuple[int, int]] = {}
    for candidate in tests:
        widen(reached, candidate.ranges)
    return tuple(
        LimitReached(measure=name, limit=limit, reached=reached[name])
        for name, limit in context.parts.problem.limits.items()
        if name in reached
    )


def _with_targets(
    suite: Suite,
    targets: Sequence[Target],
    records: Sequence[TargetRecord],
    killing_tests: Sequence[set[int]],
    names: dict[int, str],
) -> Suite:
    solutions, survivors = [], []
    for target, record, known in zip(targets, records, killing_tests, strict=True):
        verdicts = {name: record.verdicts[i] for i, name in names.items() if i in record.verdicts}
        broken = any(verdict != Verdict.AC for verdict in verdicts.values())
        note = "an input in the pool breaks it, but --count left no room" if known else record.note
        if target.mutation is None:
            name, note = storable(target.name), "" if broken else storable(note)
            solutions.append(SuiteSolution(name=name, verdicts=verdicts, note=note))
        elif not broken:
            survivors.append(Mutant(name=target.name, diff=target.mutation.diff, note=note))
    return replace(
        suite,
        solutions=tuple(solutions),
        mutants=len(targets) - len(solutions),
        surviving_mutants=tuple(survivors),
    )
