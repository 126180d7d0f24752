from pathlib import Path

import pytest

from propjudge import InputError
from propjudge._checkers.builtin import Rules
from propjudge._model.script import Script
from propjudge._packages.icpc.reader import is_package, load_package
from support import write

ROOT = Path("p")
CURRENT = "problem_format_version: 2025-09\n"


def load(settings="", files=None):
    tests = {
        f"data/{name}.{end}": "1\n" for name in ("sample/1", "secret/a") for end in ("in", "ans")
    }
    for name, text in {"problem.yaml": settings, **tests, **(files or {})}.items():
        write(ROOT / name, text)
    return load_package(ROOT)


def a_test(name):
    return {f"data/{name}.in": "1\n", f"data/{name}.ans": "1\n"}


def test_an_empty_legacy_package_has_the_formats_defaults():
    package = load(files={"problem_statement/problem.tex": "\\problemname{Hi}\n\\section*{Input}"})
    problem = package.problem
    assert (problem.name, problem.title, problem.statement) == ("p", "Hi", "## Input\n")
    assert (problem.checker, problem.memory_limit) == (Rules(ignore_case=True), 2048)
    assert (package.time_rule, package.output_limit) == ((5, 1, 2), None)
    assert problem.samples == [("1\n", "1\n")]
    assert is_package(ROOT)
    assert not any(map(is_package, [ROOT / "data", ROOT / "problem.yaml", Path("hotel")]))


@pytest.mark.parametrize(
    ("settings", "files", "limit", "rule"),
    [
        ("limits: {time_multiplier: 3}", {}, None, (3, 1)),
        ("", {".timelimit": "2.5\r\n"}, 2.5, None),
        ("", {"domjudge-problem.ini": "name='x'\ntimelimit = '3' ; s"}, 3, None),
        (CURRENT, {}, None, (2, 1)),
        (CURRENT + "limits: {time_limit: 5e-1}", {".timelimit": "9"}, 0.5, None),
        (
            CURRENT + "limits: {time_resolution: .5, time_multipliers: {ac_to_time_limit: 3}}",
            {},
            None,
            (3, 0.5),
        ),
    ],
)
def test_the_time_limit_is_given_or_derived(settings, files, limit, rule):
    package = load(settings, files)
    assert (None if package.states_time_limit else package.time_rule[:2]) == rule
    assert limit in (None, package.problem.time_limit)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_yaml_as_people_save_it(encoding):
    load()
    text = CURRENT + "name:\n  de: Größe\n  en: Naïve\nlimits:\n  memory: 64\n  output:\n"
    (ROOT / "problem.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    problem = load_package(ROOT).problem
    assert (problem.title, problem.memory_limit) == ("Naïve", 64)


def test_legacy_group_flags_add_to_the_problems():
    files = a_test("secret/b") | a_test("secret/loose/deep/c")
    files["data/secret/loose/testdata.yaml"] = "output_validator_flags: float_tolerance 1e-3"
    package = load("validator_flags: case_sensitive space_change_sensitive", files)
    assert package.problem.checker == Rules("exact")
    assert {test.name: test.group.checker for test in package.tests} == {
        **dict.fromkeys(["sample/1", "secret/a", "secret/b"]),
        "secret/loose/deep/c": Rules("exact", absolute=0.001, relative=0.001),
    }


def test_current_flags_come_from_the_nearest_file_as_written():
    files = a_test("secret/b") | a_test("secret/c")
    files |= {
        "output_validator/check.cpp": "",
        "data/secret/test_group.yaml": "output_validator_args: [010, no, 1.50, two words]",
        "data/secret/c.yaml": "output_validator_args: []",
    }
    package = load(CURRENT, files)
    plain = Script(ROOT / "output_validator", (), "icpc", objective="none")
    assert package.problem.checker.arguments == ("010", "no", "1.50", "two words")
    assert [test.group.checker for test in package.tests] == [plain, None, None, plain]
    assert not package.problem.samples


def test_a_legacy_validator_counts_only_if_declared():
    files = {"output_validators/check/main.py": ""}
    package = load("", files)
    assert package.problem.checker == Rules(ignore_case=True)
    assert "validation: custom" in package.notes[0]
    package = load("validation: custom\nvalidator_flags: fast", files)
    checker = package.problem.checker
    assert (checker.path, checker.arguments) == (ROOT / "output_validators/check", ("fast",))


def test_input_validators_are_the_programs_with_their_arguments():
    names = ["a.py", "b/main.cpp", "c.ctd", "d/d.viva", "README.md", ".gitkeep"]
    files = {f"input_validators/{name}": "" for name in names}
    files["data/sample/1.yaml"] = "args: [fast]"
    files["data/secret/test_group.yaml"] = "input_validator_args: {a: [--max, 5]}"
    package = load(CURRENT, files)
    found = [(script.path.name, script.arguments) for script in package.problem.validator]
    assert found == [("a.py", ("--max", "5")), ("b", ()), ("c.ctd.py", ())]
    assert ["d.viva" in note for note in package.notes] == [True]
    sample, secret = (test.group for test in package.tests)
    assert [script.arguments for script in sample.validators] == [("fast",), ("fast",), ()]
    assert (sample.arguments, secret.validators) == (("fast",), None)


def test_linked_groups_are_followed_and_other_data_is_not():
    load(files=a_test("invalid_input/x") | a_test("secret/g1/t") | a_test("secret/.hidden/t"))
    (ROOT / "data/secret/g2").symlink_to("g1")
    names = [test.name for test in load_package(ROOT).tests]
    assert names == ["sample/1", "secret/a", "secret/g1/t", "secret/g2/t"]
    (ROOT / "data/secret/g1/loop").symlink_to("..")
    with pytest.raises(InputError, match="link to a folder that holds it"):
        load_package(ROOT)


def test_names_that_the_format_does_not_allow_are_ignored_with_a_note():
    files = {
        "data/secret/1 copy.in": "",
        "input_validators/v (old).py": "",
        "data/secret/-x/a.in": "",
    }
    package = load(CURRENT + "colour: red", files)
    assert [test.name for test in package.tests] == ["sample/1", "secret/a"]
    assert package.problem.validator == ()
    assert ["colour" in package.notes[0], "2 names" in package.notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("settings", "is_interactive", "passes"),
    [
        ("validation: custom interactive", True, 1),
        (CURRENT + "type: [pass-fail, multi-pass]", False, 2),
        (CURRENT + "type: interactive multi-pass\nlimits: {validation_passes: 3}", True, 3),
    ],
)
def test_the_output_validator_leads_a_dialogue(settings, is_interactive, passes):
    package = load(settings, {"output_validators/v.py": "", "data/secret/b.in": "1\n"})
    problem, script = package.problem, Script(ROOT / "output_validators/v.py", (), "icpc")
    judge = problem.interactor if is_interactive else problem.checker
    assert (judge.path, problem.passes, problem.samples) == (script.path, passes, [])
    assert (bool(problem.interactor), package.obstacles) == (is_interactive, {})


def test_the_credits_the_licence_and_the_validation_time_are_read():
    people = "credits: {authors: [Ada, {name: Bo, email: b@example.org}]}\n"
    package = load(CURRENT + people + "license: cc0\nlimits: {validation_time: 90}")
    assert (package.problem.author, package.problem.license) == ("Ada, Bo", "cc0")
    assert package.part_timeout == 90


@pytest.mark.parametrize(
    ("settings", "files", "need", "why"),
    [
        (CURRENT + "type: submit-answer", {}, "judging", "submit-answer problems"),
        ("", {"domjudge-problem.ini": "special_compare=float"}, "checker", "DOMjudge.*--checker"),
        (
            "validation: custom",
            {f"output_validators/{n}.py": "" for n in "ab"},
            "checker",
            "several",
        ),
        (CURRENT + "type: interactive", {}, "checker", "no output validator.*--interactor"),
        (CURRENT, {"static_validator/x.py": ""}, "tests", "static"),
        ("", {"data/secret/b.in": ""}, "tests", r"b\.ans is missing"),
    ],
)
def test_what_would_change_verdicts_is_an_obstacle(settings, files, need, why):
    package = load(settings, files)
    assert list(package.obstacles) == [need]
    with pytest.raises(InputError, match=why):
        package.require(need)


@pytest.mark.parametrize(
    ("settings", "files", "message"),
    [
        ("name: a\nlimits: [", {}, r"problem\.yaml is not valid YAML: line 2"),
        ("name: \x00", {}, "not valid YAML"),
        ("name: !!int x", {}, "not valid YAML"),
        pytest.param("[" * 2000, {}, "not valid YAML", id="deep"),
        ("- a", {}, "must hold `key: value`"),
        ("limits: 5", {}, "`limits` must be a mapping, not '5'"),
        ("limits: {memory: 1GB}", {}, "`memory` must be a number above zero, not '1GB'"),
        ("limits: {time_limit: inf}", {}, "`time_limit` must be a number"),
        ("name: [a]", {}, "`name` must be text, not a list"),
        ("type: passfail", {}, "`type` cannot be 'passfail'"),
        ("problem_format_version: 2031-01", {}, "format version '2031-01'"),
        ("", {"input_validators/v.ctd": "INT(1, 2)\nINT(("}, r"v\.ctd is not valid Checktestdata"),
        ("validator_flags: case_insensitive", {}, "no flag 'case_insensitive'"),
        ("validator_flags: float_tolerance", {}, "followed by a number"),
        ("", {".timelimit": "0"}, r"\.timelimit: .*above zero"),
        ("", {"data/secret/testdata.yaml": "output_validator_flags: x"}, r"testdata\.yaml: .*'x'"),
    ],
)
def test_damage_is_named(settings, files, message):
    with pytest.raises(InputError, match=message) as caught:
        load(settings, files)
    assert "\n" not in str(caught.value)
