"""A problem or its input format declares subtasks, and each test falls into those that it fits."""

import pytest

from propjudge import InputError, InputFormat, Problem, Subtask
from propjudge._execution.executor import Executor
from propjudge._formats.language.parser import parse
from propjudge._formats.language.printer import write
from propjudge._model.case import Case, Origin
from propjudge._parts.resolve import resolve
from propjudge._parts.subtasks import declared_scoring, declared_subtasks, require_tests_in_each

ARRAY = "n  in 1..100\na[n]  in 1..1000\n"
CASES = "t  in 1..9\nrepeat t as cases\n    n  in 1..100\n    a[n]  in 1..1000\n"


def scoring_of(tests, **given):
    cases = {name: Case(text=text, sizes={}) for name, text in tests.items()}
    cases["sample"] = Case(text=next(iter(tests.values())), sizes={}, origin=Origin.SAMPLE)
    with Executor(confined=False) as executor:
        return declared_scoring(resolve(Problem(name="p", **given), executor), cases)


def members(tests, **given):
    groups = scoring_of(tests, **given).members
    return {group.name: "".join(test.name for test in group.members) for group in groups}


def test_a_format_declares_subtasks_by_its_own_rules():
    text = ARRAY + (
        "subtask 20 points  with n <= 2\n"
        'subtask "sorted" 29.5 points  with a increasing, max of a <= 9\n'
        "subtask 50 points\n"
    )
    tests = {"a": "2\n5 1\n", "b": "\ufeff3\r\n1 2 9", "c": "3\n1 2 10\n"}
    described = InputFormat(text)
    assert members(tests, input_format=described) == {
        "subtask1": "a",
        "sorted": "b",
        "subtask3": "abc",
    }
    assert scoring_of(tests, input_format=described).max_score == 99.5
    assert write(parse(text)) == text
    declared = declared_subtasks(Problem(name="p", input_format=described))
    assert [each.description for each in declared] == [
        "n <= 2",
        "a increasing, max of a <= 9",
        "No further constraints",
    ]


def test_a_rule_about_the_values_of_a_case_spans_one_case():
    subtasks = [Subtask(1, rule) for rule in ("a distinct", "sum of n <= 3", "t = 1")]
    tests = {"a": "2\n2\n1 2\n2\n1 2\n", "b": "1\n2\n7 7\n"}
    found = members(tests, input_format=InputFormat(CASES), subtasks=subtasks)
    assert list(found.values()) == ["a", "b", "b"]


def test_without_a_format_constraints_are_about_the_measures():
    subtasks = [Subtask(40, "n*m <= 6, n odd"), Subtask(60, "m in 3..9", where=lambda t: "4" in t)]
    tests = {"a": "1 3\n", "b": "2 3\n", "c": "3 4\n"}

    def measure(text):
        return dict(zip("nm", map(int, text.split()), strict=True))

    assert list(members(tests, measure=measure, subtasks=subtasks).values()) == ["a", "c"]
    with pytest.raises(InputError, match="no measure is called `k`; the problem has n, m"):
        members(tests, measure=measure, subtasks=[Subtask(1, "k < 3")])
    with pytest.raises(InputError, match="need an input format, or a `measure`"):
        members(tests, subtasks=[Subtask(1, "n < 3")])


def test_where_gets_the_values_of_a_format_by_name():
    subtasks = [Subtask(1, where=lambda values: sum(values["a"]) == 3)]
    tests = {"a": "2\n1 2\n", "b": "1\n4\n"}
    assert members(tests, input_format=InputFormat(ARRAY), subtasks=subtasks) == {"subtask1": "a"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("subtask 10 points  with m <= 5", "no value is called `m`"),
        ("subtask 10 points  with n > 100", "no value is left that `n` may have"),
        ("subtask 10 points  with n <=", "expected a number"),
        ("subtask 10 points  with a 2 decimals", "cannot change what kind of value `a` is"),
        ("subtask 10 n <= 5", "give a subtask's points and then its rules"),
        ('subtask "../up" 10 points', "a subtask's name has"),
    ],
)
def test_a_bad_subtask_is_refused_with_its_line(line, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        InputFormat(ARRAY + line)


def test_a_value_may_still_be_called_subtask():
    assert InputFormat("subtask n  in 1..5").validate("2 3\n") == {"subtask": 2, "n": 3}


def test_subtasks_that_cannot_be_scored_are_refused():
    described, tests = InputFormat(ARRAY), {"a": "1\n1\n"}
    scoring = scoring_of(tests, input_format=described, subtasks=[Subtask(1), Subtask(1, "n > 1")])
    with pytest.raises(InputError, match="no test meets the constraints of subtask2:"):
        require_tests_in_each(scoring)
    with pytest.raises(InputError, match="the test b is invalid"):
        scoring_of({"b": "0\n"}, input_format=described, subtasks=[Subtask(1)])
    with pytest.raises(InputError, match="2 subtasks are called subtask1"):
        scoring_of(tests, subtasks=[Subtask(1), Subtask(1, name="subtask1")])
    with pytest.raises(InputError, match="keep one list"):
        scoring_of(
            tests, input_format=InputFormat(ARRAY + "subtask 1 point"), subtasks=[Subtask(1)]
        )
