"""Getting a problem and its tests ready for `_formats` to write."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from propjudge._judging.case import Case
from propjudge._judging.stored import load_test
from propjudge._model.errors import InputError
from propjudge._model.text import unix_lines
from propjudge._packages.export import ExportTest
from propjudge._parts.problem import Problem, Script, validators
from propjudge._search.plan import SAMPLE, Plan
from propjudge._session.bench import Bench
from propjudge._session.preparing import tests_to_run
from propjudge._storage.manifest import Manifest, read_manifest


def stored_cases(bench: Bench, folder: Path | None) -> dict[str, Case]:
    """An existing suite, validated, and with its answers checked against the reference."""
    oracle, problem = bench.oracle, bench.loaded.problem
    manifest = (folder and read_manifest(folder)) or Manifest()
    samples = {entry.name for entry in manifest.tests if entry.sample}
    cases = {}
    for test in tests_to_run(bench, folder):
        if test.checker:
            raise InputError(f"{test.name} has checker flags of its own, which cannot be exported")
        case = load_test(oracle, test)
        case = replace(case, answer=unix_lines(case.answer))
        if case.stored and (problem.reference or problem.optimized):
            ours = oracle.answer(case.input, may_be_hard=True).answer
            if (wrong := oracle.check(case.input.text, ours, case.answer)) is not None:
                raise InputError(f"the reference disagrees with {test.answer}: {wrong}")
        if test.name in samples or any(p.startswith("sample") for p in test.name.split("/")):
            case = replace(case, input=replace(case.input, family=SAMPLE))
        cases[test.name] = case
    return cases


def export_tests(bench: Bench, cases: dict[str, Case]) -> list[ExportTest]:
    """The problem's samples, then the other cases, each input once."""
    tests = {}
    for number, (text, answer) in enumerate(bench.loaded.problem.samples, 1):
        text = bench.oracle.inspect_saved(text).text
        tests[text] = ExportTest(f"sample-{number}", text, answer, True)
    for name, case in cases.items():
        text = case.input.text
        tests.setdefault(text, ExportTest(name, text, case.answer, case.input.family == SAMPLE))
    return list(tests.values())


def with_conventions(bench: Bench, cases: dict[str, Case]) -> Problem[Any]:
    """The problem, with the convention of its validator and checker programs found out."""
    problem, oracle = bench.loaded.problem, bench.oracle
    if not validators(problem) and not isinstance(oracle.checker, Script):
        return problem
    if not cases:
        bench.require_generators()
    blocks = Plan(problem, bench.seed, bench.options.max_size).rounds()
    made = (case for block in blocks for case in bench.maker.cases(block))
    case = next(iter(cases.values()), None) or next(made)
    oracle.vouch(case.input)

    def settled(script: Script) -> Script:
        return replace(script, convention=oracle.scripts.convention(script))

    problem = replace(problem, validator=[settled(script) for script in validators(problem)])
    if isinstance(oracle.checker, Script):
        oracle.check(case.input.text, case.answer, case.answer)
        problem = replace(problem, checker=settled(oracle.checker))
    return problem
