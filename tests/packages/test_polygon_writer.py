"""What `export --format polygon` writes, read back as a package."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packages.polygon_programs import (
    SPLITTERS,
    assert_same_outcomes,
    exported,
    plugin,
    with_checker,
    with_interactor,
)

from propjudge._model.scoring import ScoredTest
from propjudge._packages.definitions import ExportTest
from propjudge._packages.flat_groups import FlatGroup
from propjudge._packages.polygon.placement import place
from propjudge._packages.polygon.reader import load_package
from support import need, propjudge, result_of, write

TESTS = [ExportTest(name, name, "", sample=name in "ab") for name in "abcdef"]
some_tests = st.sets(st.sampled_from("abcdef"), min_size=1).map(sorted)


@st.composite
def overlapping_groups(draw):
    groups = []
    for number in range(draw(st.integers(1, 4))):
        tests = tuple(ScoredTest(name, 7**number) for name in draw(some_tests))
        requires = draw(st.sets(st.sampled_from(["sample", *(g.name for g in groups)])))
        aggregation = draw(st.sampled_from(["min", "min", "sum"]))
        groups.append(FlatGroup(f"g{number}", tests, aggregation, tuple(sorted(requires))))
    return groups


def score(groups, failed):
    """Each group is its name, its tests with their points, whether it is whole, and its needs."""
    accepted, total = {"sample": not failed & {"a", "b"}}, 0
    for name, tests, whole, needs in groups:
        may_earn = all(accepted[other] for other in needs)
        accepted[name] = may_earn and not failed & {test for test, _ in tests}
        if whole is None:
            total += may_earn * sum(points for test, points in tests if test not in failed)
        else:
            total += accepted[name] * whole
    return total


@given(overlapping_groups(), st.sets(st.sampled_from("abcdef"), max_size=2), st.booleans())
def test_groups_score_the_same_with_each_test_in_only_one(groups, failed, shares):
    placement = place(TESTS, groups, shares=shares)
    declared = [
        (
            g.name,
            [(t.name, t.points) for t in g.tests],
            g.points if g.aggregation == "min" else None,
            g.requires,
        )
        for g in groups
    ]
    placed = []
    for group in placement.groups:
        tests = [(t.test.name, t.points) for t in placement.tests if t.group == group.name]
        assert tests and group.points in (None, sum(points for _, points in tests))
        placed.append((group.name, tests, group.points, group.dependencies))
    assert score(placed, failed) == score(declared, failed)
    assert [t.test.name for t in placement.tests if t.is_sample] in (["a", "b"], ["b", "a"])
    assert {t.test for t in placement.tests} == set(TESTS)


@pytest.mark.slow
def test_an_export_keeps_subtasks_solutions_and_the_statement():
    Path("dot.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(20))
    problem = plugin(
        SPLITTERS | {"run_time_error/crash.py": "1 / 0"},
        "checker=check",
        'title="Split & <join>", author="Ann", license="cc0", samples=[("1\\n", "0 1\\n")]',
        'statement="Split $n$.\\n\\n![](dot.png)\\n\\n## Input\\n\\nOne number."',
        "subtasks=[Subtask(30, where=lambda n: n % 2 == 0), Subtask(70)]",
    )
    write(
        Path("solutions/submissions.yaml"), "wrong_answer/halves.py: {subtask1: {permitted: [AC]}}"
    )
    notes = exported(*problem)
    assert '<extra-tag group="subtask1" tag="accepted"' in Path("polygon/problem.xml").read_text()
    assert "no place for the licence" in notes and "tagged run_time_error/crash.py as" in notes
    assert "repeated" not in notes and "ICPC tools refuse" not in notes

    package = load_package(Path("polygon"))
    read = package.problem
    assert (read.title, read.author, read.time_limit) == ("Split & <join>", "Ann", 5)
    assert read.samples == [("1\n", "0 1\n")]
    assert read.statement.startswith("Split $n$.") and "## Input\n\nOne number." in read.statement
    assert "(dot.png)" in read.statement and (read.images / "dot.png").is_file()
    assert read.reference.name == "zero.py"
    assert sorted(f"{path.parent.name}/{path.name}" for path in read.solutions.glob("*/*")) == [
        "accepted/one.py",
        "accepted/zero.py",
        "by_group/halves.py",
        "rejected/crash.py",
    ]
    result = result_of("test", "solutions/wrong_answer/halves.py", "-p", "./polygon")
    assert [result["submissions"][0][key] for key in ("score", "max_score")] == [30, 100]


@pytest.mark.slow
def test_an_adapted_checker_judges_the_same_in_the_export():
    problem = with_checker("testlib.py")
    exported(*problem)
    assert_same_outcomes(problem, "./polygon")


@pytest.mark.slow
def test_an_icpc_interactor_judges_the_same_in_the_export():
    problem = with_interactor("icpc.py")
    exported(*problem)
    assert_same_outcomes(problem, "./polygon")


@pytest.mark.slow
def test_an_export_can_be_exported_again_unchanged():
    validator = write(Path("valid.py"), "import sys; sys.exit(42 if int(input()) < 9 else 43)")
    exported(*with_checker("icpc.py"), "--validator", validator)
    exported("-p", "./polygon", out="again")
    for name in "check_icpc.py", "valid.py":
        assert Path("again/files", name).read_text() == Path("polygon/files", name).read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, source",
    [
        (
            "half.py",
            """
            import sys
            share = 1 if sys.stdin.read().split()[:1] == ["0"] else 0.25
            open(sys.argv[3] + "score_multiplier.txt", "w").write(str(share))
            sys.exit(42 if share == 1 or open(sys.argv[1]).read() != "3\\n" else 43)
            """,
        ),
        (
            "half.cpp",
            """
            #include <cstdio>
            #include <string>
            int main(int, char **argv) {
                int first = 1, n;
                scanf("%d", &first), fscanf(fopen(argv[1], "r"), "%d", &n);
                auto share = std::string(argv[3]) + "score_multiplier.txt";
                fputs(first ? "0.25" : "1", fopen(share.c_str(), "w"));
                return first && n == 3 ? 43 : 42;
            }""",
        ),
    ],
    ids=["python", "c++"],
)
def test_an_icpc_checkers_partial_credit_becomes_a_percentage(name, source):
    need("g++")
    subtasks = "subtasks=[Subtask(40, where=lambda n: n % 2 == 0), Subtask(60)]"
    problem = *plugin(SPLITTERS, subtasks), "--checker", write(Path(name), source)
    assert "repeated 2 tests" in exported(*problem)
    result = result_of("test", "solutions/accepted", "-p", "./polygon")
    assert sorted(each["score"] for each in result["submissions"]) == [10, 100]
    xml = Path("polygon/problem.xml")
    xml.write_text(xml.read_text().replace('tag="accepted"', 'tag="rejected"'))
    checks = {
        each["name"]: each["status"] for each in result_of("verify", "-p", "./polygon")["checks"]
    }
    assert checks["rejected/one.py"] == "ok"


@pytest.mark.slow
def test_a_crash_of_an_adapted_checker_is_no_wrong_answer():
    source = "import sys; sys.exit(0 if (words := open(sys.argv[2]).read().split()) and 1 // (words[0] != '7') and words[0] == '0' else 1)"
    exported(*plugin(SPLITTERS), "--checker", write(Path("check.py"), source))
    for name, text in {"in": "2\n", "out": "7 0\n", "ans": "0 2\n"}.items():
        write(Path(name), text)
    command = [sys.executable, "polygon/files/check.py", "in", "out", "ans"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 3 and "ZeroDivisionError" in done.stderr


@pytest.mark.slow
def test_what_polygon_cannot_hold_is_refused():
    problem = *with_interactor("icpc.py"), "--passes", "2"
    done = propjudge("export", *problem, "--format", "polygon", "--out", "polygon", status=2)
    assert "only with a testlib interactor" in done.stderr
    assert not Path("polygon").exists()
