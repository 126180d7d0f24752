from dataclasses import replace

import pytest

from propjudge._model.errors import InputError
from propjudge._model.result import Submission
from propjudge.reports.handout import only


@pytest.fixture
def result(examples):
    paths = ("sol.cpp", "a/sol.cpp", "x/a/sol.cpp", "x/b/main.py", "x/c/main.py", "x/d/only.c")
    return replace(examples["class"], submissions=tuple(Submission(path=path) for path in paths))


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("sol.cpp", "sol.cpp"),
        ("./a/sol.cpp", "a/sol.cpp"),
        ("b/main.py", "x/b/main.py"),
        ("only.c", "x/d/only.c"),
    ],
)
def test_a_submission_is_named_by_its_path_or_a_unique_end_of_it(result, name, path):
    assert [submission.path for submission in only(result, name).submissions] == [path]


@pytest.mark.parametrize(
    ("name", "cause"), [("main.py", "matches 2"), ("nly.c", "no submission"), ("", "is empty")]
)
def test_any_other_name_is_refused(result, name, cause):
    with pytest.raises(InputError, match=cause):
        only(result, name)


def test_nobody_else_is_named(examples):
    alice, *others = examples["class"].submissions
    failure = replace(
        alice.failure,
        origin="the counterexample of bob",
        stderr="at alice/sol.cpp:3, as in bob/sol.cpp:3",
        input_file="out/002-bob/input.in",
        replay="propjudge test alice/sol.cpp --tests out/002-bob/input.in",
        shrinking=replace(alice.failure.shrinking, original_file="out/carol_py/original.in"),
    )
    alice = replace(
        alice,
        failure=failure,
        compiler_message="dave.cpp:1: warning",
        notes=("found through carol.py", "ran again alone"),
        trials={"bob": "AC"},
    )
    result = replace(
        examples["class"],
        submissions=(alice, *others),
        warnings=("frank.cpp is empty",),
        error="the sandbox failed on grace.rs",
    )
    handout = only(result, "alice/sol.cpp")
    names = ("bob", "carol", "dave", "frank", "grace", "heidi", "背包")
    assert [name for name in names if name in repr(handout)] == []
    assert handout.error
    assert handout.submissions[0].notes == ("ran again alone",)
    assert handout.submissions[0].failure.stderr.startswith("at alice/sol.cpp:3")


def test_the_students_own_result_is_kept_whole(examples):
    assert only(examples["class"], "alice/sol.cpp").submissions == examples["class"].submissions[:1]
