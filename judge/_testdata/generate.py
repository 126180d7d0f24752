"""`generate` makes a small suite, and the evidence that it is strong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from propjudge._execution.workers import in_order
from propjudge._model.case import Case, Origin, Recipe
from propjudge._model.errors import InputError
from propjudge._model.result import (
    Result,
)
from propjudge._model.text import counted, storable
from propjudge._parts.parts import Parts
from propjudge._parts.problem import Problem
from propjudge._parts.subtasks import declared_subtasks
from propjudge._search.cache import temporary_cache
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import Plan
from propjudge._search.repeatability import Repeatability
from propjudge._session.context import JudgeContext
from propjudge._session.events import Progress, Watch
from propjudge._testdata import needs, selection
from propjudge._testdata.candidate import Candidate
from propjudge._testdata.evidence import SuiteEvidence
from propjudge._testdata.instrumented import instrument_solutions
from propjudge._testdata.killing import TargetRecord, TargetTester
from propjudge._testdata.pool import PoolBuilder, is_scripted
from propjudge._testdata.scopes import Scope, scopes_of
from propjudge._testdata.targets import Target, mutants, wrong_solutions

MAX_COUNT = 1000
_DEFAULT_COUNT = 30
_SOURCE_SUFFIX = re.compile(r"\.py\b")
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
    parts, max_size = context.parts, context.options.max_size
    problem, warnings = parts.problem, list(context.warnings)
    count = _default_count(problem) if count is None else count
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"--count must be from 1 to {MAX_COUNT}")
    parts.require_generators()
    if against or problem.solutions:
        parts.solvers.require_one()
    wrong = wrong_solutions(context, against, warnings) if known_wrong else []
    context.build(list({program.script.path: program for program in parts.programs}.values()))
    repeatability = Repeatability(CaseGenerator(parts, max_size), Plan(parts, 0, max_size))

    watch(Progress(problem.name, "generating a pool of inputs"))
    solutions, scopes = instrument_solutions(context, warnings), scopes_of(context)
    builder = PoolBuilder(context, solutions, scopes)
    pool = builder.fill(count)
    _require_inputs(pool, scopes)
    warnings += [*builder.remarks, *_doubts(parts)]
    warnings += [
        f"no mutants of {solution.name}: it does not run as a single file"
        for solution in solutions
        if not any(solution.name in candidate.steps for candidate in pool)
    ]
    targets = [*wrong, *mutants(context, solutions, pool)]

    samples, scripted = needs.samples(pool), needs.scripted(pool, parts)
    count = max(count, len(samples) + len(scripted)) if scripted else count
    coverage, shapes = needs.coverage(pool, parts, scopes, count), needs.shapes(pool)
    draft = selection.select(pool, [scripted, samples, *coverage, shapes], count)
    tester = TargetTester(context, builder, pool, scopes)
    records = _tried(tester, targets, draft, watch)
    killing_tests = [_killing_tests(record, pool) for record in records]
    breaking: selection.Needs = {}
    telling: selection.Needs = {}
    for target, tests in zip(targets, killing_tests, strict=True):
        if target.mutation:
            telling[target.name] = tests
        else:
            breaking |= needs.breaking(pool, scopes, target.name, tests)

    # With too few tests for both, breaking what is known to be wrong comes before the samples.
    both_fit = scripted or _covers(pool, [samples, breaking], count)
    first = [scripted, samples, breaking] if both_fit else [breaking, samples]
    chosen = selection.select(pool, [*first, *coverage, telling, shapes], count, preferred=draft)
    _require_room(pool, chosen, scopes)
    why = selection.reasons([scripted, samples, breaking, shapes, *coverage], chosen)
    for index, told in selection.reasons([telling], chosen).items():
        why[index] += [f"tells apart {counted(len(told), 'mutant')}"] if told else []

    watch(Progress(problem.name, "checking the suite"))
    pairs = list(zip(targets, records, strict=True))
    records = list(
        in_order(lambda pair: tester.complete(*pair, chosen), pairs, context.jobs, context.executor)
    )
    names = _names(parts, pool, chosen)
    suite = SuiteEvidence(pool, names, scopes).suite(why, targets, records, killing_tests)
    warnings += [*repeatability.warnings(patient=True), *_unrepeatable_commands(parts, pool)]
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


def _default_count(problem: Problem[Any]) -> int:
    wanted = _TESTS_FOR_A_SUBTASK * len(declared_subtasks(problem))
    return min(MAX_COUNT, max(_DEFAULT_COUNT, wanted))


def _require_inputs(pool: Sequence[Candidate], scopes: Sequence[Scope]) -> None:
    for scope in scopes:
        if scope.rules and not needs.members(pool, scope):
            small = " as small as --max-size" * bool(scope.max_size)
            raise InputError(
                f"the generators made no input{small} for {scope.name} "
                f"({scope.rules.subtask.description}). Check that a valid input can meet its "
                "constraints, and add a generator or an edge case that does"
            )
    if not pool:
        raise InputError("the generators make no input as small as --max-size")


def _require_room(
    pool: Sequence[Candidate], chosen: Sequence[int], scopes: Sequence[Scope]
) -> None:
    filled = {name for index in chosen for name in pool[index].scopes}
    if empty := [scope.name for scope in scopes if scope.name not in filled]:
        raise InputError(f"--count leaves no room for a test of {', '.join(empty)}: raise it")


def _doubts(parts: Parts) -> list[str]:
    doubts = []
    if Plan(parts, 0, None).strategies:
        doubts.append("tests from a Hypothesis strategy change with the version of Hypothesis")
    if not parts.solvers.can_answer:
        doubts.append("there is no reference, so the inputs have no answers: add --ref for those")
    if parts.interaction and not parts.solvers.reference:
        doubts.append("there is no reference, so nothing shows that each test can be passed")
    if (rules := parts.inputs.format) and rules.trust.doubts and not parts.inputs.rejects_junk:
        doubts += [f"the inputs may be invalid: {doubt}" for doubt in rules.trust.doubts]
    return doubts


def _unrepeatable_commands(parts: Parts, pool: Sequence[Candidate]) -> list[str]:
    """Run each program of the test script again, on the line that gave its longest input."""
    cases = [each.case for each in pool if is_scripted(parts, each.case)]
    longest = {case.name.split()[0]: case for case in sorted(cases, key=lambda c: len(c.text))}
    generator = CaseGenerator(parts, None)
    return [
        f"`{case.name}` gave two different inputs, so the suite cannot be made again. Seed the "
        "generator from its arguments"
        for case in longest.values()
        if generator.generate(Recipe(case.name, "", 1)).text != case.text
    ]


def _tried(
    tester: TargetTester, targets: Sequence[Target], draft: Sequence[int], watch: Watch
) -> list[TargetRecord]:
    records: list[TargetRecord] = []
    with temporary_cache() as cache:
        find = partial(tester.find_killing_tests, suite=draft, cache=cache)
        for record in in_order(find, targets, tester.context.jobs, tester.context.executor):
            watch(Progress(targets[len(records)].name, "tried", len(records) + 1, len(targets)))
            records.append(record)
    return records


def _killing_tests(record: TargetRecord, pool: list[Candidate]) -> set[int]:
    """Give the candidates that kill a target. The counterexamples of its search join the pool."""
    tests = record.killing_tests
    for found in record.counterexamples:
        same = (index for index, each in enumerate(pool) if each.case.text == found.case.text)
        if (index := next(same, len(pool))) == len(pool):
            pool.append(found)
        tests.add(index)
    return tests


def _covers(pool: Sequence[Candidate], tiers: Sequence[selection.Needs], count: int) -> bool:
    if sum(map(len, tiers)) <= count:
        return True
    chosen = selection.select(pool, tiers, count)
    return all(need & {*chosen} for tier in tiers for need in tier.values() if need)


def _names(parts: Parts, pool: Sequence[Candidate], chosen: Sequence[int]) -> dict[int, str]:
    """Number the samples first, then the script's tests, then the rest from small to large."""

    def order(index: int) -> tuple[int, int]:
        case = pool[index].case
        is_given = case.origin is Origin.SAMPLE or is_scripted(parts, case)
        return (0 if is_given else 1 + len(case.text)), index

    names = {}
    for number, index in enumerate(sorted(chosen, key=order), 1):
        case = pool[index].case
        family = "edge" if case.origin is Origin.EDGE_CASE else _SOURCE_SUFFIX.sub("", case.label)
        slug = re.sub(r"[^a-z0-9]+", "-", family.lower())[:30].strip("-") or "test"
        names[index] = f"{number:0{max(2, len(str(len(chosen))))}}-{slug}"
    return names
