from argparse import Namespace
from dataclasses import is_dataclass, replace
from enum import EnumType
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest
from playwright.sync_api import expect

from propjudge._cli.commands import report
from propjudge._model.errors import InputError
from propjudge._model.result import Submission
from propjudge._session.folder import load_result
from propjudge._storage.versioned import to_json
from propjudge.reports.handout import only
from support import propjudge, write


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
        standalone_options=("--flags=dave.cpp",),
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


def test_a_word_of_the_students_own_name_does_not_cost_them_the_replay(examples):
    alice, *others = examples["class"].submissions
    failure = replace(alice.failure, input_file="out/alice_dave-cpp-1.in")
    alice = replace(alice, path="alice_dave.cpp", failure=failure)
    result = replace(examples["class"], submissions=(alice, *others[1:]))
    assert only(result, alice.path).submissions == (alice,)


def test_nobody_else_is_named_in_any_field_at_any_depth(examples):
    def filled(kind, name=""):
        """Make a value of this type in which all that the student did not write names Bob."""
        if get_origin(kind) in (Union, UnionType):
            return filled(get_args(kind)[0], name)
        if get_origin(kind) is tuple:
            return tuple(filled(each, name) for each in get_args(kind) if each is not ...)
        if get_origin(kind) is Literal:
            return get_args(kind)[0]
        if is_dataclass(kind):
            return kind(**{key: filled(t, key) for key, t in get_type_hints(kind).items()})
        if kind is str:
            is_own = name in ("source", "input", "original", "expected", "output")
            return "1\n" if is_own else "out/bob-1.in" if "_file" in name else "in bob/sol.cpp"
        return next(iter(kind)) if isinstance(kind, EnumType) else (get_origin(kind) or kind)()

    everything = filled(Submission)
    failure = replace(everything.failure, transcript=(), picture=())
    alice = replace(everything, path="alice/sol.cpp", failure=failure)
    assert "bob" in alice.costliest.input_file + failure.broken_property.runs[0].input_file
    result = replace(examples["class"], submissions=(alice, *examples["class"].submissions[1:]))
    assert "bob" not in repr(only(result, "alice/sol.cpp"))


DEEP = "homework-3/src/main/java/edu/university/algorithms/dynamic_programming/Main.java"
ALIKE = {
    f"class/alice/{DEEP}": "alice",
    f"class/bruno/{DEEP}": "bruno",
    f"{DEEP[:-9]}Homework 3_Chen Wei_81_assignsubmission_file_/{DEEP}": "Chen-Wei",
    "class/a-b.py": "a-b",
    "class/a.b.py": "a-b",
    "class/a b.py": "a-b",
    "class/Dee.py": "Dee",
    "class/dee.py": "dee",
    "class/" + "背" * 80 + ".py": "背背",
    "class/Jose\u0301.py": "José",
    "class/eve.py": "report-class-eve-py.html",
}


@pytest.fixture
def stored(examples):
    people = tuple(Submission(path=path, source=f"own{n}x") for n, path in enumerate(ALIKE))
    return write(Path("result.json"), to_json(replace(examples["class"], submissions=people)))


def test_each_student_gets_a_file_of_their_own_with_their_name(stored, capsys):
    unset = dict.fromkeys(["csv", "junit", "json", "open"])
    for number, (path, student) in enumerate(ALIKE.items()):
        report.run(Namespace(result=stored, only=path, out="pages", **unset))
        page = Path(capsys.readouterr().out.strip())
        assert student in page.name and f"own{number}x" in page.read_text()
    assert len({page.name.casefold() for page in Path("pages").iterdir()}) == len(ALIKE)


def test_long_paths_are_told_apart_and_found_on_the_page(visit, stored):
    page = visit(load_result(stored))
    names = page.locator("#submissions tbody th").all_inner_texts()
    assert ["alice" in names[0], "bruno" in names[1], "Chen Wei" in names[2]] == [True] * 3
    page.get_by_role("searchbox").fill("bruno/homework-3/src")
    expect(page.locator(".filters output")).to_have_text(f"1 of {len(ALIKE)} shown")


def test_an_empty_name_ends_with_status_2_and_no_page(stored):
    assert "--only is empty" in propjudge("report", stored, "--only", "", status=2).stderr
    assert not list(Path().glob("*.html"))


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("carol", "Did you mean carol.py?"),
        ("Carlo", "Did you mean carol.py?"),
        ("ALÍCE", "Did you mean alice/sol.cpp?"),
        ("/home/coach/bob/sol.cpp", "Did you mean bob/sol.cpp?"),
        ("sol", "Did you mean alice/sol.cpp or bob/sol.cpp?"),
        ("zygmunt", "It has alice/sol.cpp, bob/sol.cpp, carol.py, 5 more"),
    ],
)
def test_a_near_match_is_offered(examples, name, advice):
    with pytest.raises(InputError) as refusal:
        only(examples["class"], name)
    assert str(refusal.value).endswith(advice)
