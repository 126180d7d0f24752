"""An exported package scores any results as the problem does. No program runs here."""

import itertools
import random
import shutil
from pathlib import Path

import pytest

from propjudge import InputError, Verdict
from propjudge._checkers.builtin import Rules
from propjudge._judging.scoring import Judgement, Scorer
from propjudge._model.scoring import ScoredGroup, ScoredTest
from propjudge._packages.definitions import ExportTest
from propjudge._packages.dmoj.cases import scored_cases
from propjudge._packages.icpc.arguments import Arguments
from propjudge._packages.icpc.current_data import CurrentData
from propjudge._packages.icpc.legacy_data import LegacyData, subtask_tree
from propjudge._packages.icpc.reader import load_package
from propjudge._packages.package_files import write_into
from propjudge._packages.subtasks import subtasks_of
from support import write

NAMES = "s", "d", "c", "b", "a"
TESTS = {name: ExportTest(name, name, "", sample=name == "s") for name in NAMES}
NO_ARGUMENTS = Arguments({}, None, Rules(ignore_case=True), converts_credit=False)
FAILURES = [set(names) for size in range(6) for names in itertools.combinations(NAMES, size)]


def score(root, failed):
    def judge(name):
        return Judgement(Verdict.WA if name in failed else Verdict.AC)

    return Scorer(root, judge, None, 3).score().points


def read_back(files, settings):
    shutil.rmtree("p", ignore_errors=True)
    write_into(Path("p"), files)
    write(Path("p/problem.yaml"), f"type: scoring\n{settings}")
    package = load_package(Path("p"))
    origins = {test.name: test.input.read_text() for test in package.tests}
    return lambda failed: score(package.scoring, {n for n in origins if origins[n] in failed})


def in_legacy(root):
    if root.scores_if_rejected:
        root = subtask_tree(subtasks_of(root, [*TESTS.values()], []))
    return read_back(LegacyData(root, TESTS, NO_ARGUMENTS).write(), "")


def in_current(root):
    subtasks = subtasks_of(root, [*TESTS.values()], [])
    files = CurrentData(TESTS, NO_ARGUMENTS, gives_credit=False).write(subtasks)
    return read_back(files, "problem_format_version: 2025-09")


def in_dmoj(root):
    subtasks = subtasks_of(root, [*TESTS.values()], [])
    cases = list(scored_cases(subtasks, lambda test: {"in": test.name}, gives_credit=False))
    assert all(case["points"] for case in cases), "a failure there would end the grading"

    def scored(failed):
        total, batches = 0, []
        for case in cases:
            passes = not failed & {each["in"] for each in case.get("batched", [case])}
            passes = passes and all(batches[n - 1] for n in case.get("dependencies", []))
            batches += [passes] * ("batched" in case)
            total += case["points"] * passes
        return round(total, 6)

    return scored


def some_tests(rng, points, credit):
    names = rng.sample(NAMES, rng.randint(1, 3))
    return tuple(ScoredTest(name, rng.choice(points), credit=credit) for name in names)


def dependent_groups(rng):
    """These are like Polygon's and those of 2025-09."""
    groups = []
    for name in rng.sample(["1", "2", "10", "x"], rng.randint(1, 4)):
        is_whole = rng.random() < 0.6
        points = [rng.choice([0, 5, 7])] if is_whole else [0, 2, 3]
        groups.append(
            ScoredGroup(
                name=name,
                members=some_tests(rng, points, "capped"),
                aggregation="min" if is_whole else "sum",
                stops_at_failure=is_whole,
                requires=tuple(group.name for group in groups if rng.random() < 0.4),
            )
        )
    return ScoredGroup(name="", members=tuple(groups))


def nested_groups(rng):
    """These are like those of the legacy format."""

    def group(name, members):
        return ScoredGroup(
            name=name,
            members=tuple(members),
            aggregation=rng.choice(["sum", "sum", "sum", "min", "min", "avg", "max"]),
            verdict_rule=rng.choice(["first_error", "worst_error", "always_accept"]),
            accepts_if_any_accepted=rng.random() < 0.4,
            stops_at_failure=rng.random() < 0.4,
        )

    inner = [
        group(f"secret/{name}", some_tests(rng, [rng.choice([6, 12])], "ignored"))
        for name in "xyz"[: rng.randint(1, 3)]
    ]
    counts = rng.random() < 0.5
    samples = (ScoredTest("s", rng.choice([0, 0, 6]), credit="ignored"),)
    members = ScoredGroup(name="sample", members=samples, counts=counts), group("secret", inner)
    stops = counts and rng.random() < 0.5
    return ScoredGroup(name="", members=members, scores_if_rejected=False, stops_at_failure=stops)


@pytest.mark.parametrize("count", [6, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("export", [in_legacy, in_current, in_dmoj])
@pytest.mark.parametrize("make", [dependent_groups, nested_groups])
def test_the_score_is_the_same_or_the_export_is_refused(make, export, count):
    refused = 0
    for seed in range(count):
        root = make(random.Random(seed))
        try:
            scored = export(root)
        except InputError as error:
            assert "--format icpc-legacy" in str(error)
            refused += 1
            continue
        for failed in FAILURES:
            assert scored(failed) == score(root, failed), (seed, failed, root)
    is_always_possible = export is in_legacy or make is dependent_groups
    assert refused == 0 if is_always_possible else 0 < refused < count


def test_the_current_format_wants_whole_points():
    group = ScoredGroup(name="easy", members=(ScoredTest("a", 2.5),), aggregation="min")
    with pytest.raises(InputError, match=r"easy is worth 2\.5 points.*icpc-legacy"):
        in_current(ScoredGroup(name="", members=(group,)))
