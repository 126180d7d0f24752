"""What a package's settings make of given verdicts. No program runs here."""

from pathlib import Path

import pytest

from propjudge import InputError, JudgeError, Verdict
from propjudge._judging.scoring import Judgement, Scorer
from propjudge._model.scoring import Credit, ScoredGroup, ScoredTest
from propjudge._packages.icpc.reader import load_package
from support import write

LEGACY = "type: scoring"
CURRENT = "problem_format_version: 2025-09\ntype: scoring"
OLYMPIAD = {
    "": "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100",
    "sample": "accept_score: 0\ngrader_flags: first_error",
    "secret": "grader_flags: first_error accept_if_any_accepted",
    "secret/a": "on_reject: break\naccept_score: 30\ngrader_flags: min",
    "secret/b": "on_reject: break\naccept_score: 70\ngrader_flags: min",
}
TESTS = ("sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2")


def tree(problem, groups, tests=TESTS):
    write(Path("p/problem.yaml"), problem)
    write(Path("p/output_validators/v.py"), "exit(42)")
    for name in tests:
        write(Path(f"p/data/{name}.in"), "1\n")
        write(Path(f"p/data/{name}.ans"), "1\n")
    file = "test_group.yaml" if "2025" in problem else "testdata.yaml"
    for name, text in groups.items():
        write(Path("p/data", name, file), text)
    return load_package(Path("p")).scoring


def score(root, results=None, asked=None):
    """`results` has a verdict or a credit for each test that is not simply accepted."""

    def judge(name):
        if asked is not None:
            asked.append(name)
        result = (results or {}).get(name, "AC")
        if isinstance(result, Credit):
            return Judgement(Verdict.WA, "partial", result)
        return Judgement(Verdict(result), "" if result == "AC" else "why")

    return Scorer(root, judge, None, 3).score()


def overall(root, results=None):
    found = score(root, results)
    return found.verdict, found.points


def groups(root, results=None):
    return {group.name: (group.verdict, group.score) for group in score(root, results).groups}


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ({}, ("AC", 100)),
        ({"sample/1": "WA"}, ("AC", 100)),
        ({"secret/a/2": "TLE"}, ("PA", 70)),
        ({"secret/b/1": "RTE"}, ("PA", 30)),
        ({"secret/a/1": "WA", "secret/b/2": "RTE"}, ("WA", 0)),
    ],
)
def test_only_every_point_is_a_pass_in_the_usual_olympiad_layout(results, expected):
    assert overall(tree(LEGACY, OLYMPIAD), results) == expected


def test_a_group_that_breaks_asks_for_no_more_of_its_tests():
    asked = []
    found = score(tree(LEGACY, OLYMPIAD), {"secret/a/1": "WA"}, asked)
    assert asked == ["sample/1", "secret/a/1", "secret/b/1", "secret/b/2"]
    assert [(g.name, g.verdict, g.score, g.max_score, g.counts) for g in found.groups] == [
        ("sample", "AC", 0, 0, False),
        ("secret", "PA", 70, 100, True),
        ("secret/a", "WA", 0, 30, True),
        ("secret/b", "AC", 70, 70, True),
    ]
    assert found.groups[2].message == "secret/a/1: why"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", ("RTE", 0)),
        ("first_error", ("WA", 0)),
        ("first_error worst_error", ("RTE", 0)),
        ("always_accept", ("PA", 4)),
        ("accept_if_any_accepted avg", ("PA", 1.333333)),
        ("always_accept min", ("PA", -1)),
        ("always_accept min max", ("AC", 6)),
    ],
)
def test_the_default_graders_flags_combine_and_the_last_wins(flags, expected):
    settings = f"on_reject: continue\naccept_score: 6\nreject_score: -1\ngrader_flags: {flags}"
    root = tree(LEGACY, {"secret": settings}, ["secret/1", "secret/2", "secret/3"])
    assert overall(root, {"secret/1": "WA", "secret/3": "RTE"}) == expected


def test_by_default_a_rejected_sample_ends_the_judging():
    root = tree(LEGACY, {"": "grader_flags: ignore_sample"})
    assert overall(root, {"sample/1": "WA"}) == ("WA", 0)
    assert groups(root, {"sample/1": "WA"})["secret/b"] == (None, 0)


def test_a_score_outside_the_range_is_the_packages_fault():
    with pytest.raises(JudgeError, match="scores 4 on secret, but the package allows only 0 to 3"):
        score(tree(LEGACY, {"secret": "range: 0 3"}))


@pytest.mark.parametrize(("cost", "verdict"), [(2, "AC"), (5, "PA")])
def test_the_best_score_is_the_lowest_if_the_objective_says_so(cost, verdict):
    problem = LEGACY + "\nvalidation: custom score\nscoring: {objective: min}"
    root = tree(problem, {"": "range: 2 9"}, ["secret/1"])
    assert overall(root, {"secret/1": Credit(points=cost)}) == (verdict, cost)
    assert overall(root, {"secret/1": "WA"}) == ("WA", None)
    with pytest.raises(JudgeError, match=r"wrote no score\.txt"):
        score(root)


def test_without_a_maximum_a_pass_needs_every_test():
    root = tree(
        LEGACY + "\nvalidation: custom score",
        {"": "on_reject: continue"} | {"secret": "grader_flags: accept_if_any_accepted"},
        ["secret/1", "secret/2"],
    )
    good = {"secret/1": Credit(points=7.5), "secret/2": Credit(points=1)}
    assert root.max_score is None
    assert overall(root, good) == ("AC", 8.5)
    assert overall(root, good | {"secret/2": "TLE"}) == ("PA", 7.5)


def test_a_pass_fail_package_has_groups_only_if_they_change_its_verdict():
    assert tree("", {"secret": "grader_flags: first_error"}) is None
    root = tree("", {"secret/a": "on_reject: continue\ngrader_flags: accept_if_any_accepted"})
    assert overall(root, {"secret/a/1": "WA"}) == ("AC", None)
    assert overall(root, {"secret/b/1": "WA"}) == ("WA", None)


def test_a_draft_of_the_current_format_may_be_scored_in_the_legacy_way():
    root = tree("problem_format_version: 2023-07-draft\ntype: scoring", OLYMPIAD)
    assert overall(root, {"secret/a/1": "WA"}) == ("PA", 70)


def test_current_tests_share_the_hundred_points_exactly():
    root = tree(CURRENT, {}, ["sample/1", "secret/1", "secret/2", "secret/deep/3"])
    assert overall(root, {"sample/1": "WA"}) == ("AC", 100)
    assert overall(root, {"secret/1": "TLE"}) == ("PA", 66.666667)


@pytest.mark.parametrize(
    ("aggregation", "result", "earned"),
    [
        ("pass-fail", "WA", ("WA", 0)),
        ("sum", "WA", ("WA", 20)),
        ("sum", Credit(share=0.5), ("PA", 30)),
        ("sum", Credit(points=5), ("PA", 25)),
        ("min", Credit(share=0.25), ("PA", 10)),
        ("min", Credit(points=40), ("AC", 40)),
    ],
)
def test_a_current_group_aggregates_as_it_says(aggregation, result, earned):
    settings = {"secret/a": f"max_score: 40\nscore_aggregation: {aggregation}"}
    root = tree(CURRENT, settings | {"secret/b": "max_score: 60"})
    assert groups(root, {"secret/a/1": result})["secret/a"] == earned
    assert score(root, {"secret/a/1": result}).points == 60 + earned[1]


@pytest.mark.parametrize(
    ("settings", "credit", "cause"),
    [
        ("max_score: 40", Credit(share=0.5), "pass-fail"),
        ("max_score: 40\nscore_aggregation: sum", Credit(points=21), "from 0 to 20"),
        ("score_aggregation: sum", Credit(share=0.5), "needs score.txt"),
    ],
)
def test_credit_that_the_format_forbids_is_a_judge_error(settings, credit, cause):
    root = tree(CURRENT, {"secret/a": settings, "secret/b": "max_score: 60"})
    with pytest.raises(JudgeError, match=cause):
        score(root, {"secret/a/1": credit})


@pytest.mark.parametrize("failing", ["sample/1", "secret/a/2"])
def test_a_group_is_not_run_unless_those_that_it_requires_pass(failing):
    second = "max_score: 60\nrequire_pass: [sample, secret/a]"
    root, asked = tree(CURRENT, {"secret/a": "max_score: 40", "secret/b": second}), []
    last = score(root, {failing: "WA"}, asked).groups[-1]
    assert (last.verdict, last.score) == (None, 0)
    assert last.message == f"it requires {failing.rpartition('/')[0]}"
    assert "secret/b/1" not in asked
    assert overall(root) == ("AC", 100)


@pytest.mark.parametrize(
    ("problem", "settings", "cause"),
    [
        (LEGACY, {"": "on_reject: stop"}, "`on_reject` must be `break` or `continue`"),
        (LEGACY, {"": "range: 100"}, "`range` must be two numbers"),
        (LEGACY, {"": "range: 9 1"}, "the lower first"),
        (LEGACY, {"secret": "accept_score: ten"}, "`accept_score` must be a number"),
        (LEGACY, {"secret": "grading: custom"}, "must hold one program, but it holds 0"),
        (CURRENT, {"secret/a": "max_score: 40"}, "secret/b is in none"),
        (CURRENT, {"secret/a": "", "secret/b": ""}, "needs a `max_score`"),
        (CURRENT, {"secret": "max_score: lots"}, "a number or `unbounded`"),
        (CURRENT, {"secret": "require_pass: secret/b"}, "not an earlier group"),
    ],
)
def test_bad_settings_are_named(problem, settings, cause):
    with pytest.raises(InputError, match=cause):
        tree(problem, settings)


@pytest.mark.parametrize(
    ("points", "aggregation", "runs", "earned"),
    [(1, "sum", 5, 1), (1, "min", 3, 0), (0, "sum", 3, 0)],
)
def test_timeouts_end_a_group_only_if_its_score_is_settled(points, aggregation, runs, earned):
    slow = tuple(ScoredTest(name, points) for name in "abcde")
    members = (
        ScoredGroup(name="slow", members=slow, aggregation=aggregation),
        ScoredGroup(name="next", members=(ScoredTest("z", 10),)),
    )
    asked = []
    found = score(ScoredGroup(name="", members=members), dict.fromkeys("abcd", "TLE"), asked)
    assert (asked, found.points) == ([*"abcde"[:runs], "z"], 10 + earned)


def test_points_may_be_percentages():
    root = ScoredGroup(name="", members=(ScoredTest("a", 8, credit="percent"),), max_score=8)
    assert overall(root, {"a": Credit(points=25)}) == ("PA", 2)
    assert overall(root, {"a": Credit(points=100)}) == ("AC", 8)


def test_a_failure_on_a_test_without_points_is_no_pass():
    root = ScoredGroup(name="", members=(ScoredTest("a", 0), ScoredTest("b", 5)), max_score=5)
    assert overall(root, {"a": "WA"}) == ("WA", 5)
