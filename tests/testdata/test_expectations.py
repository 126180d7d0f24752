"""What folders and `submissions.yaml` expect of solutions."""

from pathlib import Path

import pytest

from propjudge._model.errors import InputError
from propjudge._model.globs import matches
from propjudge._storage.solutions import find_solutions, oversights
from support import write

ROOT = Path("submissions")


def found(yaml, *names, format="icpc"):
    for name in names:
        write(ROOT / name, "")
    ROOT.mkdir(exist_ok=True)
    (ROOT / "submissions.yaml").write_bytes(yaml if isinstance(yaml, bytes) else yaml.encode())
    return {solution.name: solution for solution in find_solutions(ROOT, format)}


def words(verdicts):
    return " ".join(sorted(verdicts))


@pytest.mark.parametrize(
    "glob, path, is_matched",
    [
        ("secret", "secret/g1/1", True),
        ("secret/*-easy", "secret/1-easy", True),
        ("secret/*-easy", "secret/g1/1-easy", False),
        ("secret/g", "secret/g1/1", False),
        ("a.py", "accepted/a.py", False),
        ("*/a.{py,c{,pp}}", "accepted/a.cpp", True),
        ("*/{ a, b }.py", "accepted/b.py", True),
        ("*/a?py", "accepted/a.py", False),
        ("secret/g1/1", "secret/g1", False),
    ],
)
def test_a_glob_matches_a_path_or_a_folder_above_it(glob, path, is_matched):
    assert matches(glob, path) == is_matched


@pytest.mark.parametrize(
    "format, slow, crashing",
    [
        ("icpc", "AC TLE", "AC MLE OLE RTE"),
        ("icpc-legacy", "AC TLE WA", "AC MLE OLE RTE TLE WA"),
        (None, "AC MLE OLE RTE TLE WA", "AC MLE OLE RTE TLE WA"),
    ],
)
def test_each_format_reads_the_folders_in_its_own_way(format, slow, crashing):
    solutions = found("", "time_limit_exceeded/a.py", "run_time_error/b.py", format=format)
    assert [words(s.expectations[0].permitted) for s in solutions.values()] == [slow, crashing]


def test_a_bare_folder_replaces_its_default_by_key_and_a_glob_adds_to_it():
    name = "time_limit_exceeded/a.py"
    (replaced,) = found("time_limit_exceeded: {permitted: [AC, WA, TLE]}", name)[name].expectations
    assert (words(replaced.permitted), words(replaced.required)) == ("AC TLE WA", "TLE")
    added = found("time_limit_exceeded/*: {permitted: [AC, WA, TLE]}", name)[name].expectations
    assert [words(each.permitted) for each in added] == ["AC TLE", "AC TLE WA"]


def test_another_folder_counts_only_if_the_file_names_it():
    yaml = "either: {permitted: [AC, TLE]}\nfine/a.py: {permitted: [AC]}\ntypo/*: {}"
    solutions = found(yaml, "either/a.py", "fine/a.py", "fine/b.py", "partially_accepted/c.py")
    assert {name: (s.accepted, s.must_fail) for name, s in solutions.items()} == {
        "partially_accepted/c.py": (False, True),
        "either/a.py": (False, False),
        "fine/a.py": (True, False),
    }
    ignored, unused = oversights(ROOT, "icpc")
    assert "fine/b.py" in ignored
    assert "'typo/*'" in unused


@pytest.mark.parametrize(
    "yaml, lower, upper",
    [
        ("x: {permitted: [AC, WA]}", ["*"], []),
        ("x: {permitted: [AC, WA], use_for_time_limit: false}", [], []),
        ("x: {required: [TLE, RTE]}", [], []),
        ("x: {sample: {permitted: [AC]}, secret: {required: [TLE]}}", ["sample"], ["secret"]),
        ("x: {a: {use_for_time_limit: lower}, b: {use_for_time_limit: upper}}", ["a"], ["b"]),
    ],
)
def test_the_rules_say_which_tests_bound_the_time_limit(yaml, lower, upper):
    expectations = found(yaml, "x/a.py")["x/a.py"].expectations
    assert [each.tests for each in expectations if each.is_lower_bound] == lower
    assert [each.tests for each in expectations if each.is_upper_bound] == upper


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_may_be_saved_as_people_save_files(encoding):
    yaml = "x/a.py:\n  score: [1, 2.5]\n  message: för\n  language: python3\n"
    saved = yaml.replace("\n", "\r\n").rstrip().encode(encoding)
    assert found(saved, "x/a.py") == found(yaml) != {}


@pytest.mark.parametrize(
    "yaml, cause",
    [
        ("x: {permitted: [OK]}", "`permitted` must list"),
        ("x: {required: []}", "`required` must list"),
        ("x: {permited: [AC]}", "'permited' is unknown"),
        ("x: {secret: {language: c}}", "'language' is unknown"),
        ("x: {score: [3, 1]}", "`score` must be"),
        ("x: {score: many}", "`score` must be"),
        ("x: {use_for_time_limit: maybe}", "true, false, lower or upper"),
        ("x: [AC]", "`key: value` lines"),
        ("'x/**': {}", r"not `\*\*`"),
        ("'x/{a': {}", "do not pair up"),
        (f"'{'{a,b}' * 30}': {{}}", "more than 1,000"),
    ],
)
def test_a_mistake_in_the_file_is_named(yaml, cause):
    with pytest.raises(InputError, match=f"submissions.yaml, at .*{cause}"):
        found(yaml, "x/a.py")
