"""`test` on scored problems, with real programs."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support import propjudge, result_of, suite, write

RIGHT = "print(2 * int(input()))"
SMALL_ONLY = "print(2 * min(int(input()), 10))"


def doubled(*numbers):
    return [(f"{n}\n", f"{2 * n}\n") for n in numbers]


@pytest.fixture
def package():
    """The group `large` shares the tests of `small` through links, and has two of its own."""
    write(Path("p/problem.yaml"), "type: scoring")
    write(Path("p/.timelimit"), "5")
    data = Path("p/data")
    write(data / "testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample")
    write(data / "sample/testdata.yaml", "accept_score: 0\ngrader_flags: first_error")
    write(data / "secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted")
    suite(data / "sample", *doubled(50))
    for name, points in ("a_small", 30), ("b_large", 70):
        settings = f"on_reject: break\ngrader_flags: min\naccept_score: {points}"
        write(data / "secret" / name / "testdata.yaml", settings)
    suite(data / "secret/b_large", *doubled(50, 60))
    for file in sorted(suite(data / "secret/a_small", *doubled(1, 2)).glob("[12].*")):
        (data / f"secret/b_large/0{file.name}").symlink_to(f"../a_small/{file.name}")
    return "-p", "./p"


def judged(source, *options, status=None):
    write(Path("my.py"), source)
    return result_of("test", "my.py", *options, status=status)["submissions"][0]


def scores(submission):
    groups = {group["name"]: (group["verdict"], group["score"]) for group in submission["groups"]}
    return submission["verdict"], submission["score"], submission["max_score"], groups


@pytest.mark.parametrize("jobs", [pytest.param(1, marks=pytest.mark.slow), 3])
def test_a_partial_score_is_no_pass_and_shared_tests_run_once(package, jobs):
    found = judged(SMALL_ONLY, *package, "--jobs", jobs, status=1)
    groups = {
        "sample": ("WA", 0),
        "secret": ("PA", 30),
        "secret/a_small": ("AC", 30),
        "secret/b_large": ("WA", 0),
    }
    assert scores(found) == ("PA", 30, 100, groups)
    assert [test["verdict"] for test in found["tests"]] == ["WA", *["AC"] * 4, "WA", None]
    assert "expected '100', got '20'" in found["tests"][-2]["message"]
    assert found["cases"] == 3
    assert found["failure"]["origin"] == "secret/b_large/1"


@pytest.mark.slow
def test_a_test_whose_score_holds_its_group_back_is_named_with_its_transcript():
    write(Path("p/problem.yaml"), "type: scoring\nvalidation: custom interactive score")
    write(Path("p/.timelimit"), "5")
    write(Path("p/data/secret/testdata.yaml"), "grader_flags: min\nrange: 0 20")
    suite(Path("p/data/secret"), ("20\n", ""), ("15\n", ""))
    scores_what_is_said = """
        import sys
        print(open(sys.argv[1]).read(), end="", flush=True)
        open(sys.argv[3] + "/score.txt", "w").write(input())
        sys.exit(42)
    """
    write(Path("p/output_validators/v.py"), scores_what_is_said)
    found = judged("print(input())", "-p", "./p", status=1)
    assert (found["score"], [test["verdict"] for test in found["tests"]]) == (15, ["AC", "PA"])
    assert [turn["text"] for turn in found["failure"]["transcript"]] == ["15\n", "15\n"]


def test_a_class_gets_its_scores_in_the_terminal_the_sheets_and_the_page(package):
    for name, source in {"ada": RIGHT, "bob": SMALL_ONLY, "cyd": "def"}.items():
        write(Path(f"class/{name}.py"), source)
    done = propjudge("test", "class", *package, "--csv", "g.csv", "--junit", "j.xml", status=1)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert "PA class/bob.py: Partially accepted, score 30 of 100" in lines
    assert "a_small AC 30 of 30" in lines
    assert lines[lines.index("score sample a_small b_large") + 1 :][:2] == [
        "AC class/ada.py 100 of 100 AC 30 70",
        "PA class/bob.py 30 of 100 WA 30 WA",
    ]
    rows = csv.DictReader(Path("g.csv").read_text("utf-8-sig").splitlines())
    columns = "verdict", "score", "max_score", "score:secret/a_small", "verdict:secret/b_large"
    assert [" ".join(row[column] for column in columns) for row in rows] == [
        "AC 100 100 30 AC",
        "PA 30 100 30 WA",
        "CE 0 100 0 CE",
    ]
    junit = ElementTree.parse("j.xml").getroot()
    assert (junit.get("failures"), junit.get("skipped")) == ("2", None)
    assert "score 30 of 100" in junit.find(".//failure[@type='PA']").get("message")
    (page,) = Path("propjudge-out").glob("*/report.html")
    assert "1 of 3 submissions accepted" in page.read_text()
    assert "Partially accepted, score 30 of 100" in page.read_text()


@pytest.mark.slow
def test_some_of_the_tests_give_no_score_but_all_of_them_do(package):
    found = judged(SMALL_ONLY, *package, "--tests", "p/data/secret/a_small", status=0)
    assert scores(found) == ("AC", None, None, {})
    assert "leaves out 5 of the package's 7 tests" in found["notes"][0]
    assert judged(SMALL_ONLY, *package, "--tests", "p/data")["score"] == 30


@pytest.mark.slow
def test_resuming_keeps_scores_until_the_points_change(package):
    write(Path("class/a.py"), SMALL_ONLY)
    write(Path("class/b.py"), RIGHT)
    first = result_of("test", "class", *package)["submissions"]
    assert result_of("test", "class", *package, "--resume")["submissions"] == first
    write(Path("p/data/secret/a_small/testdata.yaml"), "grader_flags: min\naccept_score: 5")
    again = result_of("test", "class", *package, "--resume")["submissions"]
    assert [each["score"] for each in again] == [5, 75]


@pytest.mark.slow
def test_timeouts_cost_no_other_test_its_points():
    write(Path("p/problem.yaml"), "problem_format_version: 2025-09\ntype: scoring")
    write(Path("p/data/secret/a/test_group.yaml"), "max_score: 50\nscore_aggregation: sum")
    write(Path("p/data/secret/b/test_group.yaml"), "max_score: 50")
    suite(Path("p/data/secret/a"), *doubled(11, 12, 13, 14, 1))
    suite(Path("p/data/secret/b"), *doubled(2))
    source = "n = int(input())\nwhile n > 10: pass\nprint(2 * n)"
    found = judged(source, "-p", "./p", "--time-limit", 0.3, status=1)
    groups = {"secret": ("TLE", 60), "secret/a": ("TLE", 10), "secret/b": ("AC", 50)}
    assert scores(found) == ("PA", 60, 100, groups)


@pytest.mark.slow
def test_a_packages_grader_decides_and_runs_in_the_sandbox(package):
    grader = f"""
        import sys
        try:
            open({str(Path("escaped").absolute())!r}, "w")
        except OSError:
            pass
        results = [line.split() for line in sys.stdin]
        print("AC", sum(float(score) for _, score in results) + float(sys.argv[1]))
    """
    write(Path("p/graders/bonus.py"), grader)
    write(Path("p/data/secret/testdata.yaml"), "grading: custom\ngrader_flags: 2.5\nrange: 0 110")
    for group in Path("p/data/secret").glob("*/testdata.yaml"):
        write(group, group.read_text() + "\ngrading: default")
    assert scores(judged(SMALL_ONLY, *package))[:3] == ("PA", 32.5, 110)
    assert not Path("escaped").exists()
    write(Path("p/graders/bonus.py"), "print('fine')")
    found = judged(SMALL_ONLY, *package, status=3)
    assert (found["verdict"], found["score"]) == (None, None)
    assert "the grader bonus.py must print a verdict and a score" in found["error"]


@pytest.mark.slow
def test_an_output_validator_scores_each_test():
    write(Path("p/problem.yaml"), "problem_format_version: 2025-09\ntype: scoring")
    validator = """
        import sys
        share = int(input()) / int(open(sys.argv[2]).read())
        open(sys.argv[3] + "score_multiplier.txt", "w").write(str(share))
        sys.exit(42)
    """
    write(Path("p/output_validator/share.py"), validator)
    suite(Path("p/data/secret"), *doubled(10, 40))
    found = judged(SMALL_ONLY, "-p", "./p", "--time-limit", 5, status=1)
    assert scores(found) == ("PA", 62.5, 100, {"secret": ("PA", 62.5)})
    assert [test["verdict"] for test in found["tests"]] == ["AC", "PA"]
    assert found["failure"]["message"] == "it earns 12.5 of the test's 50 points"


@pytest.mark.slow
def test_declared_subtasks_score_a_whole_suite_only():
    plugin = """
        from propjudge import Problem, Subtask

        problem = Problem(
            name="double",
            parse=lambda reader: reader.integer("n", 1, 100),
            subtasks=[Subtask(40, where=lambda n: n <= 10, name="small"), Subtask(60)],
        )
    """
    write(Path("double.py"), plugin)
    options = "-p", "double.py", "--tests"
    groups = {"small": ("AC", 40), "subtask2": ("WA", 0)}
    suite(Path("suite"), *doubled(1, 50, 2))
    assert scores(judged(SMALL_ONLY, *options, "suite")) == ("PA", 40, 100, groups)
    assert judged(SMALL_ONLY, *options, "suite/1.in")["score"] is None
    found = judged(RIGHT, *options, suite(Path("large"), *doubled(50)))
    assert found["notes"] == ["there is no score, since no test meets the constraints of small"]
    write(Path("suite/sample.in"), "3\n")
    write(Path("suite/sample.ans"), "7\n")
    assert scores(judged(RIGHT, *options, "suite", status=1))[:2] == ("WA", 100)
