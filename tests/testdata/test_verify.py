"""`verify` on small packages and problems, through the command line."""

import os
from pathlib import Path

import pytest

from support import propjudge, result_of, started, suite, write

slow = pytest.mark.slow

CURRENT = "problem_format_version: 2025-09\nname: Echo\n"
LIMITED = CURRENT + "limits: {time_limit: 5}\n"
ECHO = "print(input())"
VALIDATOR = """
    import sys
    text, most = sys.stdin.buffer.read(), int([*sys.argv[1:], 100][0])
    sys.exit(42 if text.strip().isdigit() and int(text) <= most else 43)
"""


def package(settings, files=(), tests=(("sample/1", 1), ("secret/2", 2), ("secret/3", 3))):
    """The problem is to repeat a number. A name that starts with a verdict is a solution's."""
    write(Path("p/problem.yaml"), settings)
    for name, number in tests:
        for suffix in (".in", ".ans"):
            write(Path(f"p/data/{name}{suffix}"), f"{number}\n")
    usual = {"input_validators/v.py": VALIDATOR, "submissions/accepted/ok.py": ECHO}
    for name, text in (usual | dict(files)).items():
        if text is not None:
            write(Path("p", name), text)


def spinning(seconds, when="True"):
    return f"""
        import time
        n = int(input())
        while {when} and time.process_time() < {seconds}: pass
        print(n)
    """


def faults(*arguments, problem="p", **options):
    result = result_of("verify", "-p", problem, *arguments, **options)
    found = {c["name"]: c["detail"] for c in result["checks"] if c["status"] == "fault"}
    assert result["passed"] == (not found)
    return found


def test_each_test_is_validated_with_the_arguments_of_its_own_group():
    tests = [("secret/g1/1", 50), ("secret/g1/2", 5), ("secret/g1/3", 11), ("secret/g2/1", 50)]
    groups = {
        "data/secret/g1/testdata.yaml": "input_validator_flags: '10'",
        "data/secret/g2/testdata.yaml": "input_validator_flags: '100'",
    }
    package("name: Echo", {".timelimit": "5", **groups}, tests)
    Path("p/data/secret/g1/4.in").symlink_to("1.in")
    Path("p/data/secret/g1/4.ans").symlink_to("1.ans")
    lines = faults(status=1).pop("test data against validator").splitlines()
    assert [line.split()[0] for line in lines] == ["secret/g1/1", "secret/g1/3", "secret/g1/4"]


@slow
def test_a_crashing_solution_may_also_be_wrong_only_in_the_legacy_format():
    both = "n = int(input()); print(1 // (n - 2) and 1)"
    package(LIMITED, {"submissions/run_time_error/both.py": both})
    (detail,) = faults(status=1).values()
    assert detail.startswith("expected only AC or RTE, got WA on secret/3")
    package("name: Echo", {".timelimit": "5"})
    assert faults(status=0) == {}


@slow
def test_submissions_yaml_is_held_against_verdicts_groups_and_messages():
    rules = """
        odd/*: {required: [WA], sample: {permitted: [AC]}, "secret/{2,4}": {required: [WA]}}
        odd/lying.py: {secret/3: {required: [WA]}, message: never said, score: 3}
        odd/plain.txt: {language: python3, message: "2"}
        accepted/two: {entrypoint: start.py}
        accepted/old.py: {language: python2}
    """
    odd = "print(int(input()) | 1)"
    solutions = {
        "submissions.yaml": rules,
        "odd/lying.py": odd,
        "odd/plain.txt": odd,
        "accepted/two/main.py": "print('wrong')",
        "accepted/two/start.py": ECHO,
        "accepted/old.py": "print(input() / 1)",
    }
    package(LIMITED, {f"submissions/{name}": text for name, text in solutions.items()})
    found = faults(status=1)
    assert list(found) == ["odd/lying.py"]
    assert found["odd/lying.py"].splitlines() == [
        "expected the checker to say 'never said', but it never does",
        "expected a score of 3, but the problem is not scored",
        "expected WA on secret/3, got AC: it passed 1 test",
    ]


def test_the_packages_valid_and_invalid_examples_are_checked():
    examples = {"invalid_input/large.in": "101\n", "invalid_input/fine.in": "7\n"}
    for name, output in {
        "invalid_output/other": 5,
        "invalid_output/same": 4,
        "valid_output/other": 5,
        "valid_output/spaced": " 4 ",
    }.items():
        examples |= {f"{name}.in": "4\n", f"{name}.ans": "4\n", f"{name}.out": f"{output}\n"}
    package(LIMITED, {f"data/{name}": text for name, text in examples.items()})
    lines = faults(status=1).pop("valid and invalid examples").splitlines()
    assert sorted(line.split(": ")[:2] for line in lines) == [
        ["invalid_input/fine", "every validator accepts it"],
        ["invalid_output/same", "the checker accepts it"],
        ["valid_output/other", "the checker rejects it"],
    ]


@slow
def test_a_grammar_gives_the_cause_of_its_objection():
    grammar = {"input_validators/v.py": None, "input_validators/v.ctd": "INT(1, 2) NEWLINE"}
    package(LIMITED, grammar)
    (detail,) = faults(status=1).values()
    assert detail.startswith("secret/3 is invalid")
    assert "outside of range" in detail


CHECKER = """
    import sys
    number, said = int(open(sys.argv[1]).read()), sys.stdin.buffer.read()
    sys.exit(42 if {} else 43)
"""


def test_the_junk_on_which_a_checker_crashes_is_shown():
    checker = CHECKER.format("said.strip() and int(said) == number")
    package(LIMITED, {"output_validator/check.py": checker})
    shown = propjudge("verify", "-p", "p", status=1).stdout
    assert r"given the output 'junk\n' on sample/1, the checker" in shown
    assert "Output\n  junk\n" in shown


@slow
def test_only_the_answers_of_samples_must_be_outputs():
    checker = CHECKER.format("said.split() == [b'%d' % number]")
    hints = {f"data/{name}.ans": "a hint\n" for name in ("sample/1", "secret/2")}
    package(LIMITED, {"output_validator/check.py": checker, **hints})
    assert list(faults(status=1)) == ["samples and edge cases"]
    write(Path("p/data/sample/1.out"), "1\n")
    assert "rejects secret/2" in result_of("verify", "-p", "p", status=0)["warnings"][0]


@slow
def test_results_come_through_a_pipe_before_the_end():
    package(LIMITED, {"submissions/time_limit_exceeded/a.py": "import time; time.sleep(600)"})
    with started("verify", "-p", "p") as running:
        row = next(line for line in running.stdout if "accepted/ok.py" in line)
        assert running.poll() is None
        running.terminate()
    assert row.split()[0] == "ok"
    assert len([float(cell) for cell in row.split()[2:]]) == 3


@slow
@pytest.mark.parametrize(
    "settings", ["name: Echo", CURRENT + "limits: {time_limit: 1}"], ids=["legacy", "current"]
)
def test_solutions_near_the_limit_break_the_margins(settings):
    near = {
        "accepted/near.py": spinning(0.7, "n == 2"),
        "time_limit_exceeded/near.py": spinning(1.2, "n == 3"),
        "time_limit_exceeded/far.py": spinning(60, "n == 3"),
    }
    package(settings, {".timelimit": "1"} | {f"submissions/{n}": t for n, t in near.items()})
    found = faults(status=1)
    assert list(found) == ["time margins"]
    too_slow, too_fast = found["time margins"].splitlines()
    assert too_slow.startswith("accepted/near.py takes 0.7")
    assert "on secret/2, but should take at most 0.50 s" in too_slow
    assert too_fast.startswith("time_limit_exceeded/near.py takes only 1.2")


@slow
def test_a_rule_for_later_tests_is_decided_although_earlier_ones_time_out():
    rules = "slow/a.py: {secret/9: {permitted: [AC]}}"
    solution = "n = int(input())\nwhile n < 9: pass\nprint(0)"
    files = {"submissions/submissions.yaml": rules, "submissions/slow/a.py": solution}
    package(LIMITED, files, [(f"secret/{number}", number) for number in range(5, 10)])
    assert "got WA on secret/9" in faults("--time-limit", 0.2, status=1)["slow/a.py"]


@slow
def test_the_table_of_many_tests_is_by_group_and_fits_a_terminal():
    tests = [(f"secret/group{n // 20:02}/{n:03}", n % 3) for n in range(240)]
    wrong = "submissions/wrong_answer/a_solution_with_a_rather_long_name_indeed.py"
    package(LIMITED, {wrong: "print(1)"}, tests)
    lines = propjudge("verify", "-p", "p", status=0).stdout.splitlines()
    assert max(len(line) for line in lines if "time margins" not in line) <= 100
    assert len(lines) < 30
    assert " ".join(lines).split().count("WA") == 12 + 1
    assert any("WA on secret/group00/000" in line for line in lines)


@slow
def test_scores_of_a_package_are_shown_and_checked():
    root = "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100"
    group = "on_reject: break\ngrader_flags: min\naccept_score: {0}\nrange: 0 {0}"
    files = {
        ".timelimit": "5",
        "data/testdata.yaml": root,
        "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
        "data/secret/small/testdata.yaml": group.format(30),
        "data/secret/large/testdata.yaml": group.format(70),
        "submissions/submissions.yaml": "'*/small.py': {score: 30, secret/large: {score: 70}}",
        "submissions/partially_accepted/small.py": "print(int(input()) % 10)",
        "submissions/partially_accepted/all.py": ECHO,
        "submissions/partially_accepted/none.py": "print(0)",
        "submissions/wrong_answer/crashes_later.py": "print(0 // (int(input()) - 1))",
    }
    package("type: scoring", files, [("secret/small/1", 1), ("secret/large/1", 50)])
    result = result_of("verify", "-p", "p", status=1)
    assert [row["score"] for row in result["table"]["rows"]] == [100, 100, 0, 30, 0]
    assert "is WA as a whole, but expected only AC or WA, got RTE" in result["warnings"][0]
    assert {group["name"]: group["max_score"] for group in result["table"]["groups"]} == {
        "secret/large": 70,
        "secret/small": 30,
    }
    assert [c["detail"][:46] for c in result["checks"] if c["status"] == "fault"] == [
        "expected a partial score, got the best one, 10",
        "expected a partial score, got WA on secret/lar",
        "expected a score of 70 on secret/large, got 0",
    ]


@slow
def test_a_checker_may_give_few_points_for_junk():
    checker = """
        import sys
        share = sys.stdin.buffer.read().split() == open(sys.argv[2], "rb").read().split()
        open(sys.argv[3] + "score_multiplier.txt", "w").write(str(int(share)))
        sys.exit(42)
    """
    tests = [("secret/1", 1), ("secret/2", 2)]
    package(LIMITED + "type: scoring", {"output_validator/check.py": checker}, tests)
    assert faults(status=0) == {}


@slow
@pytest.mark.parametrize("has_suite", [False, True])
def test_declared_subtasks_say_which_solutions_earn_what(has_suite):
    plugin = """
        from pathlib import Path
        from propjudge import InputFormat, Problem

        text = "n\\n1 <= n <= 1000\\nsubtask 30 points  with n <= 9\\nsubtask 70 points\\n"
        problem = Problem(
            name="echo", input_format=InputFormat(text), reference=str, solutions=Path("all")
        )
    """
    write(Path("echo.py"), plugin)
    write(Path("all/accepted/ok.py"), ECHO)
    for name in "right", "lying":
        write(Path(f"all/partially_accepted/{name}.py"), "print(int(input()) % 10)")
    rules = """
        "*/right.py": {score: 30, subtask1: {permitted: [AC]}}
        "*/lying.py": {secret/subtask2: {permitted: [AC]}}
    """
    write(Path("all/submissions.yaml"), rules)
    tests = ("--tests", suite(Path("t"), ("3\n", "3\n"), ("500\n", "500\n"))) * has_suite
    found = faults(*tests, problem="echo.py", status=1)
    assert list(found) == ["partially_accepted/lying.py"]
    assert "expected AC on secret/subtask2, got WA on " in found["partially_accepted/lying.py"]


@slow
@pytest.mark.parametrize(
    "judgement, fault",
    [
        ("said.strip() == b'%d' % number", None),
        ("int(said) == number", "given the output '' on sample/1"),
        ("True", "the interactor accepts the output ''"),
    ],
)
def test_an_interactor_meets_junk_from_a_real_program(judgement, fault):
    interactor = f"""
        import sys
        number = int(open(sys.argv[1]).read())
        print(number, flush=True)
        said = sys.stdin.buffer.readline()
        sys.exit(42 if {judgement} else 43)
    """
    package(CURRENT + "type: interactive", {"output_validator/talk.py": interactor})
    found = faults()
    assert found.pop("checker against junk").startswith(fault) if fault else found == {}


def derived(**options):
    result = result_of("test", "p/submissions/accepted/ok.py", "-p", "p", **options)
    return result["limits"]["time"], " ".join(result["warnings"])


@slow
@pytest.mark.parametrize(
    "settings, rules, limit",
    [
        ("name: Echo", "", 1),
        (CURRENT, "", 2),
        (CURRENT + "limits: {time_resolution: 0.75}", "", 1.5),
        (CURRENT, "wrong_answer: {use_for_time_limit: false}", 1),
    ],
)
def test_a_wrong_solution_bounds_the_limit_only_in_the_current_format(settings, rules, limit):
    wrong = spinning(0.55, "n == 3").replace("print(n)", "print(0)")
    package(
        settings, {"submissions/wrong_answer/a.py": wrong, "submissions/submissions.yaml": rules}
    )
    assert derived()[0] == limit


@slow
def test_the_derived_limit_is_remembered_until_a_test_or_a_solution_changes(tmp_path):
    environment = os.environ | {"PROPJUDGE_CACHE": str(tmp_path / "cache")}

    def timings():
        return {f: f.stat().st_mtime_ns for f in tmp_path.glob("cache/packages/timing-*/*")}

    package(CURRENT, {"submissions/accepted/ok.py": spinning(0.55, "n == 4")})
    assert derived(env=environment)[0] == 1
    before = timings()
    assert derived(env=environment)[0] == 1
    assert timings() == before != {}
    package(CURRENT, {"submissions/accepted/ok.py": None}, [("secret/3", 4)])
    assert derived(env=environment)[0] == 2
    package(CURRENT, tests=())
    assert derived(env=environment)[0] == 1


@slow
def test_the_limit_is_derived_with_arguments_files_and_includes():
    solution = """
        import sys, time
        from given import SECONDS
        while sys.argv[1:] == [open("word").read()] and time.process_time() < SECONDS: pass
        print(input())
    """
    files = {
        "include/python3/given.py": "SECONDS = 0.55",
        "data/secret/1.yaml": "args: [go]",
        "data/secret/1.files/word": "go",
        "submissions/accepted/ok.py": solution,
    }
    package(CURRENT, files, [("secret/1", 1)])
    assert derived(status=0)[0] == 2


@slow
def test_python_2_gives_neither_the_reference_nor_the_limit():
    old = {
        "submissions/accepted/a_marked.py": "#!/usr/bin/env python2\nwhile 1 / 2: pass\nprint(input())",
        "submissions/accepted/b_divides.py": "print(int(input()) / 1)",
        "submissions/accepted/c_prints.py": "print input()",
        "submissions/accepted/d_reads.py": "print(raw_input())",
    }
    package("name: Echo", old)
    limit, warnings = derived(status=0)
    assert limit == 1
    assert "leaves out accepted/a_marked.py (Python 2" in warnings
    assert propjudge("solve", "-p", "p", input="8\n", status=0).stdout == "8\n"


@slow
def test_the_data_is_checked_although_no_solution_gives_a_limit():
    package("name: Echo", {"submissions/accepted/ok.py": "1 / 0"}, [("secret/1", 101)])
    found = faults(status=1)
    assert list(found) == ["test data against validator", "time limit"]
    assert "accepted/ok.py (it gets RTE on secret/1)" in found["time limit"]


@slow
def test_an_endless_loop_is_not_tried_in_each_of_many_folders():
    loop = {"submissions/time_limit_exceeded/a.py": "while True: pass"}
    package(LIMITED, loop, [(f"secret/{number}/1", number) for number in range(8)])
    row = result_of("verify", "-p", "p", "--time-limit", 0.2)["table"]["rows"][-1]
    assert [test["verdict"] for test in row["tests"]] == ["TLE"] * 3 + [None] * 5
