"""Polygon packages of our own making, standard and full, as propjudge reads them."""

import codecs
import json
from pathlib import Path

import pytest
from packages.polygon_programs import TESTLIB

from propjudge import InputError
from propjudge._model.script import Script
from propjudge._packages.polygon.reader import is_package, load_package
from propjudge._storage.solutions import find_solutions
from support import need, propjudge, result_of, write

ROOT = Path("p")
DOUBLE = "print(2 * int(input()))\n"
MANUAL = '<test method="manual" sample="true"/><test method="manual"/>'
FULL = {"tests/01": "1\n", "tests/01.a": "2\n", "tests/02": "5\n", "tests/02.a": "10\n"}
GENERATOR = '<executables><executable><source path="files/gen.py"/></executable></executables>'


def solution(tag, name, extra=""):
    return f'<solution tag="{tag}"><source path="solutions/{name}"/>{extra}</solution>'


def package(
    tests=MANUAL, contents=FULL, *, groups="", judging="", files="", assets="", solutions=""
):
    descriptor = f"""<?xml version="1.0" encoding="utf-8" standalone="no"?>
    <problem revision="3" short-name="twice">
        <names><name language="russian" value="Дважды"/><name language="english" value="Twice"/></names>
        <judging {judging}>
            <testset name="tests">
                <time-limit>2500</time-limit>
                <memory-limit>134217728</memory-limit>
                <input-path-pattern>tests/%02d</input-path-pattern>
                <answer-path-pattern>tests/%02d.a</answer-path-pattern>
                <tests>{tests}</tests>
                <groups>{groups}</groups>
            </testset>
        </judging>
        <files>{files}</files>
        <assets>{assets}<solutions>{solution("main", "main.py")}{solutions}</solutions></assets>
    </problem>"""
    for name, text in {"problem.xml": descriptor, "solutions/main.py": DOUBLE, **contents}.items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_bytes(text.encode())
    return ROOT


def edited(old, new):
    descriptor = package() / "problem.xml"
    descriptor.write_text(descriptor.read_text().replace(old, new))
    return ROOT


def judged(source, *options):
    program = write(Path("mine.py"), source)
    return result_of("test", program, "-p", "./p", *options)["submissions"][0]


def test_a_full_package_gives_its_limits_tests_and_statement():
    statement = {
        "statement-sections/english/legend.tex": "Print \\t{2n} for $n \\le 9$.\r\n",
        "statement-sections/english/input.tex": "One number.",
        "statements/english/problem-properties.json": json.dumps({"authorName": "Ann"}),
    }
    loaded = load_package(package(contents=FULL | statement))
    problem = loaded.problem
    assert (problem.name, problem.title, problem.author) == ("twice", "Twice", "Ann")
    assert (problem.time_limit, problem.memory_limit) == (2.5, 128)
    assert problem.statement == "Print `2n` for $n \\le 9$.\n\n## Input\n\nOne number.\n"
    assert problem.images == ROOT / "statement-sections/english"
    assert problem.samples == [("1\n", "2\n")]
    assert problem.reference.read_text() == DOUBLE
    assert [(test.name, test.input) for test in loaded.tests] == [
        ("sample/01", ROOT / "tests/01"),
        ("secret/02", ROOT / "tests/02"),
    ]
    assert not (loaded.scoring or loaded.with_tests_made or loaded.obstacles or loaded.notes)
    assert is_package(ROOT) and not is_package(ROOT / "tests")


@pytest.mark.parametrize("mark, encoding", [(codecs.BOM_UTF8, "utf-8"), (b"", "utf-16")])
def test_a_descriptor_that_was_saved_on_windows_reads_the_same(mark, encoding):
    descriptor = package() / "problem.xml"
    clean = load_package(ROOT)
    descriptor.write_bytes(mark + descriptor.read_text().replace("\n", "\r\n").encode(encoding))
    assert load_package(ROOT) == clean


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("</problem>", "", "is not valid XML"),
        ("<problem ", '<!DOCTYPE p [<!ENTITY a "aa">]><problem ', "has a DOCTYPE"),
        ("</problem>", "</problem>" + " " * (4 << 20), "larger than the limit of 4 MiB"),
        ("testset", "suite", "no <testset>"),
        (">2500<", ">soon<", "`time-limit` must be a number, and not 'soon'"),
        (">134217728<", ">0<", "<memory-limit> above zero"),
        ("tests/%02d<", "tests/%999999999d<", "must be a pattern such as"),
        ("tests/%02d.a", "../%02d.a", "leads outside the package"),
        ("solutions/main.py", "/main.py", "leads outside the package"),
        ("<judging ", '<judging input-file="../in.txt" ', "must be a plain file name"),
        ("<assets>", "<assets><interactor/>", "<interactor> names no source file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_descriptor_is_refused_with_its_cause(old, new, message):
    with pytest.raises(InputError, match=message):
        load_package(edited(old, new))


def test_a_link_may_not_lead_outside():
    (package() / "tests/02").unlink()
    (ROOT / "tests/02").symlink_to(write(Path("private.txt"), "5\n").absolute())
    with pytest.raises(InputError, match="tests/02 leads outside the package"):
        load_package(ROOT)


def test_a_standard_checker_runs_from_its_source_if_that_is_there():
    checker = '<checker name="std::rcmp6.cpp"><source path="files/check.cpp"/></checker>'
    assert load_package(package(assets=checker)).problem.checker == "float:1e-6"
    write(ROOT / "files/check.cpp", "int main() {}")
    assert load_package(ROOT).problem.checker == Script(ROOT / "files/check.cpp", (), "testlib")


GROUPED = """
    <test sample="true" group="0" points="0"/>
    <test group="small" points="0"/><test group="small" points="30"/>
    <test group="large" points="30"/><test group="large" points="40"/>"""
GROUPS = """
    <group name="small" points-policy="complete-group"/>
    <group name="large" points-policy="each-test">
        <dependencies><dependency group="small"/></dependencies>
    </group>"""
FIVE = {f"tests/0{n}{a}": f"{n * (2 if a else 1)}\n" for n in range(1, 6) for a in ("", ".a")}


@pytest.mark.parametrize("wrong_on, score", [(2, 0), (4, 70)])
def test_groups_score_by_their_policy_and_their_dependencies(wrong_on, score):
    package(GROUPED, FIVE, groups=GROUPS)
    found = judged(f"n = int(input()); print(2 * n + (n == {wrong_on}))")
    assert (found["score"], found["max_score"]) == (score, 100)


@pytest.mark.slow
@pytest.mark.parametrize(
    "judging, score", [("", 4 * 10), ('treat-points-from-checker-as-percent="true"', 3 + 3 + 4)]
)
def test_a_checkers_points_are_points_or_a_percentage(judging, score):
    checker = {"files/check.py": "import sys; print('points 10', file=sys.stderr); sys.exit(7)"}
    assets = '<checker><source path="files/check.py"/></checker>'
    tests = GROUPED.replace('"small" points="0"', '"small" points="10"') if not judging else GROUPED
    package(tests, FIVE | checker, judging=judging, assets=assets)
    assert judged(DOUBLE)["score"] == score


def test_groups_may_not_depend_on_each_other():
    back = '><dependencies><dependency group="large"/></dependencies></group>'
    with pytest.raises(InputError, match="the groups large, small depend on each other"):
        load_package(package(GROUPED, FIVE, groups=GROUPS.replace("/>", back, 1)))


def test_solutions_are_expected_to_do_what_their_tags_say():
    extra = '<extra-tags><extra-tag group="large" tag="time-limit-exceeded"/></extra-tags>'
    tags = {
        "wa.py": "presentation-error",
        "maybe.py": "time-limit-exceeded-or-accepted",
        "heavy.py": "time-limit-exceeded-or-memory-limit-exceeded",
        "resting.py": "do-not-run",
        "old.pas": "accepted",
    }
    listed = "".join(solution(tag, name) for name, tag in tags.items())
    sources = {f"solutions/{name}": DOUBLE for name in [*tags, "half.py"]}
    listed += solution("accepted", "half.py", extra)
    loaded = load_package(package(GROUPED, FIVE | sources, solutions=listed))
    found = {s.path.name: s for s in find_solutions(loaded.problem.solutions, "polygon")}
    half = {e.tests: sorted(e.required & e.permitted) for e in found.pop("half.py").expectations}
    assert (half["secret/small"], half["secret/large"]) == (["AC"], ["TLE"])
    assert {name: sorted(each.verdicts) for name, each in found.items()} == {
        "main.py": ["AC"],
        "wa.py": ["WA"],
        "maybe.py": ["AC", "TLE"],
        "heavy.py": ["MLE", "OLE", "RTE", "TLE"],
    }
    assert loaded.notes == ("left out p/solutions/old.pas: its language is unknown",)


def generating(tests, generator, **more):
    contents = {"tests/01": "1\r\n", "files/gen.py": generator}
    return package('<test sample="true"/>' + tests, contents, files=GENERATOR, **more)


@pytest.mark.slow
def test_a_standard_package_gets_its_tests_made_outside_it_and_only_once():
    generator = "import random, sys; print(int(sys.argv[1]) + random.randrange(10**9))"
    generating('<test method="generated" cmd="gen 10000000000"/>', generator)
    before = sorted(ROOT.rglob("*"))
    wrong = "import sys; text = sys.stdin.buffer.read(); print(2 if text == b'1\\n' else 0)"
    first, again = (judged(wrong) for _ in range(2))
    assert [test["verdict"] for test in first["tests"]] == ["AC", "WA"]
    assert int(first["failure"]["expected"]) == 2 * int(first["failure"]["input"]) >= 2 * 10**10
    assert again["failure"]["input"] == first["failure"]["input"]
    assert sorted(ROOT.rglob("*")) == before

    write(ROOT / "solutions/main.py", "print(0)")
    assert [test["verdict"] for test in judged(wrong)["tests"]] == ["WA", "AC"]


def test_a_generator_may_write_numbered_files():
    generator = "for n in 2, 3, 7: open(str(n), 'w').write(f'{n}0\\n')"
    generating('<test cmd="gen"/><test cmd="gen"/><test cmd="gen" from-file="7"/>', generator)
    found = judged("n = int(input()); print(2 * n * (n in (1, 20, 70)))")
    assert [test["verdict"] for test in found["tests"]] == ["AC", "AC", "WA", "AC"]
    assert found["failure"]["input"] == "30\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "test, generator, message",
    [
        ('<test cmd="gen 1"/>', "raise SystemExit(5)", "the command `gen 1` failed"),
        ('<test cmd="gen" from-file="4"/>', "open('3', 'w')", "`gen` wrote no file named 4"),
        ('<test cmd="other 1"/>', "", "needs the generator 'other'"),
        ('<test cmd="gen | gen"/>', "", "download the package for Linux"),
        ('<test cmd="gen"/>', "print('x')", "on test 2, the main solution main.py failed"),
        ('<test method="manual"/>', "", "p/tests/02 is missing"),
    ],
)
def test_tests_that_cannot_be_made_are_explained(test, generator, message):
    generating(test, generator)
    mine = write(Path("mine.py"), DOUBLE)
    assert message in propjudge("test", mine, "-p", "./p", status=2).stderr


@pytest.mark.slow
def test_tests_that_cannot_be_made_leave_other_tests_usable():
    generating('<test cmd="other"/>', "")
    assert judged(DOUBLE, "--tests", write(Path("own/1.in"), "4\n"))["verdict"] == "AC"


@pytest.mark.slow
def test_named_files_serve_for_the_answers_and_for_submissions():
    by_files = "open('b.out', 'w').write(str(2 * int(open('a' + '.txt').read())))"
    generating('<test cmd="gen"/>', "print(4)", judging='input-file="a.txt" output-file="b.out"')
    write(ROOT / "solutions/main.py", by_files)
    assert judged(by_files)["verdict"] == "AC"
    assert judged(by_files.replace("2 *", "3 *"))["failure"]["expected"] == "2"


@pytest.mark.slow
def test_an_interactors_result_is_the_next_runs_input_and_then_the_answer():
    interactor = """
import sys
print(open(sys.argv[1]).read().strip(), flush=True)
open(sys.argv[2], "w").write(sys.stdin.readline())
"""
    assets = """
    <checker><source path="files/check.py"/></checker>
    <interactor><source path="files/play.py"/><runs><run>1</run><run>2</run></runs></interactor>"""
    contents = {"tests/01": "3\n", "files/play.py": interactor, "files/check.py": CHECKER}
    package("<test/>", contents, judging='run-count="2"', assets=assets)
    assert judged(DOUBLE)["verdict"] == "AC"
    assert judged("print(int(input()) + 3)")["verdict"] == "WA"


@pytest.mark.parametrize(
    "parts, feature",
    [
        ({"judging": 'run-count="2"'}, "problems that run twice"),
        ({"assets": '<scorer><source path="files/s.py"/></scorer>'}, "scorer programs"),
        (
            {
                "files": """<resources><file path="files/grader.cpp">
                <assets><asset name="solution"/></assets></file></resources>"""
            },
            "graders",
        ),
    ],
)
def test_what_would_change_verdicts_is_an_obstacle_to_judging(parts, feature):
    loaded = load_package(package(**parts))
    assert len(loaded.tests) == 2
    with pytest.raises(InputError, match=feature):
        loaded.require("judging")


VALIDATOR = """
import sys
assert sys.argv[1:3] == ["--testset", "tests"] or not sys.argv[1:]
text = sys.stdin.buffer.read()
sys.exit(not (text[:-1].isdigit() and int(text) <= (3 if "small" in sys.argv else 9)))
"""
CHECKER = """
import sys
output, answer = (open(name, "rb").read().split() for name in sys.argv[2:4])
sys.exit(output != answer)
"""


def self_testing(validator_tests, checker_tests, tests=GROUPED):
    assets = f"""
    <validators><validator><source path="files/valid.py"/><testset>
        <input-path-pattern>files/v/%02d</input-path-pattern><tests>{validator_tests}</tests>
    </testset></validator></validators>
    <checker><source path="files/check.py"/><testset>
        <input-path-pattern>files/c/%02d</input-path-pattern>
        <output-path-pattern>files/c/%02d.o</output-path-pattern>
        <answer-path-pattern>files/c/%02d.a</answer-path-pattern><tests>{checker_tests}</tests>
    </testset></checker>"""
    contents = {"files/valid.py": VALIDATOR, "files/check.py": CHECKER, "files/v/01": "5\r\n"}
    contents |= {"files/c/01": "1\n", "files/c/01.o": "3\n", "files/c/01.a": "2\n"}
    package(tests, FIVE | contents, assets=assets)
    return propjudge("verify", "-p", "./p")


@pytest.mark.slow
def test_verify_validates_by_group_and_runs_the_validators_and_the_checkers_tests():
    invalid = '<test verdict="invalid" testset="tests" group="small"/>'
    valid, wrong = '<test verdict="valid"/>', '<test verdict="wrong-answer"/>'
    for sound in valid, invalid:
        done = self_testing(sound, wrong)
        assert done.returncode == 0, done.stdout + done.stderr
    for unsound, culprit in (
        (('<test verdict="invalid"/>', wrong), "validator-tests/01"),
        ((valid, '<test verdict="ok"/>'), "checker-tests/01"),
        ((valid, wrong, GROUPED.replace("large", "small")), "secret/small/04"),
    ):
        done = self_testing(*unsound)
        assert done.returncode == 1 and culprit in done.stdout, done.stdout + done.stderr


@pytest.mark.slow
def test_programs_find_their_headers_in_files_and_generators_serve_for_stress():
    need("g++")
    contents = {
        "files/testlib.h": TESTLIB,
        "files/twice.h": "#include <cstdio>\nint twice(int n) { return 2 * n; }\n",
        "files/twice.py": "def twice(n): return 2 * n\n",
        "files/gen.cpp": """#include "testlib.h"
            int main(int argc, char **argv) {
                registerGen(argc, argv, 1);
                printf("%d\\n", rnd.next(atoi(argv[1])));
            }""",
        "solutions/main.py": "from twice import twice; print(twice(int(input())))",
        "solutions/fast.cpp": """#include "twice.h"
            int main() { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }""",
    }
    files, fast = GENERATOR.replace("gen.py", "gen.cpp"), solution("accepted", "fast.cpp")
    package('<test cmd="gen 20"/>', contents, files=files, solutions=fast)
    assert "accepted/fast.cpp" in propjudge("verify", "-p", "./p", "--budget", 1, status=0).stdout
    wrong = write(Path("wrong.py"), "n = int(input()); print(2 * n + (n == 13))")
    assert result_of("stress", wrong, "-p", "./p")["submissions"][0]["failure"]["input"] == "13\n"
