import os
import subprocess
import sys
from pathlib import Path

import pytest

import propjudge as api
from support import SOLUTIONS, propjudge, result_of, write

KADANE_FROM_ZERO = """
    input()
    best = run = 0
    for value in map(int, input().split()):
        run = max(0, run + value)
        best = max(best, run)
    print(best)
"""


def test_a_new_problem_verifies_and_finds_a_bug():
    propjudge("new", "maxsum", status=0)
    assert "exists already" in propjudge("new", "maxsum", status=2).stderr
    checks = result_of("verify", "-p", "maxsum.py", status=0)["checks"]
    assert {check["status"] for check in checks} == {"ok"}
    write(Path("a.py"), KADANE_FROM_ZERO)
    assert (
        result_of("stress", "a.py", "-p", "maxsum.py")["submissions"][0]["failure"]["input"]
        == "1\n-1\n"
    )


@pytest.mark.parametrize(
    ("change", "faulty"),
    [
        ("samples=[('1\\n1\\n', '2\\n')]", "samples and edge cases"),
        ("generators=lambda source, size: '0\\n'", "generators against validator"),
        (
            "optimized=lambda text: optimized(text) if len(text) < 30 else '0'",
            "reference against optimized",
        ),
        ("checker=lambda *_: None", "checker against junk"),
        ("checker=lambda _, a, b: None if int(a) == int(b) else 'no'", "checker against junk"),
        ("solutions=Path('solutions')", "accepted/a.py"),
    ],
)
def test_verify_names_the_faulty_part(change, faulty):
    propjudge("new", "mine", status=0)
    write(Path("solutions/accepted/a.py"), KADANE_FROM_ZERO)
    write(Path("solutions/wrong_answer/a.py"), KADANE_FROM_ZERO)
    with open("mine.py", "a") as file:
        file.write("from dataclasses import replace\nfrom pathlib import Path\n")
        file.write(f"problem = replace(problem, max_size=200, {change})\n")
    checks = result_of("verify", "-p", "mine.py", status=1)["checks"]
    assert [check["name"] for check in checks if check["status"] == "fault"] == [faulty]


@pytest.mark.parametrize(
    ("source", "status", "message"),
    [
        ("x = 1", 2, "should define `problem"),
        ("\n\n[][0]", 3, "IndexError"),
        ("(", 3, "SyntaxError"),
    ],
)
def test_a_file_that_is_no_problem_gets_a_short_message(source, status, message):
    write(Path("mine.py"), source)
    said = propjudge("verify", "-p", "mine.py", status=status).stderr
    assert message in said and len(said.splitlines()) == 1


def multiplying(folder, factor, imports="import helper"):
    """Write a plugin whose answers come from a module beside it, and a right submission."""
    write(Path(folder, "helper.py"), f"FACTOR = {factor}")
    write(Path(folder, "right.py"), f"print({factor} * int(input()))")
    plugin = f"""
        import propjudge
        {imports}

        def solve(text):
            import helper
            return str(helper.FACTOR * int(text))

        problem = propjudge.Problem(name="times", generators=lambda *_: "7\\n", reference=solve)
    """
    return Path(folder, "right.py"), write(Path(folder, "problem.py"), plugin)


@pytest.mark.parametrize("imports", ["import helper", ""], ids=["at once", "later"])
def test_each_plugin_gets_its_own_helper_as_it_is_now(imports):
    path = list(sys.path)
    for folder, factor in (("a", 2), ("b", 3), ("a", 4)):
        assert api.stress(*multiplying(folder, factor, imports), cases=2).passed
    assert sys.path == path and "helper" not in sys.modules


def test_a_plugins_helper_and_the_callers_module_of_that_name_stay_apart():
    multiplying("a", 2)
    write(Path("helper.py"), "FACTOR = 9")
    script = """
        import helper, propjudge
        assert propjudge.stress("a/right.py", "a/problem.py", cases=2).passed
        import helper as again
        assert again is helper
    """
    subprocess.run([sys.executable, write(Path("main.py"), script)], check=True)


def test_a_file_beside_a_plugin_hides_no_library():
    for name in ("fractions", "hypothesis"):
        write(Path(f"a/{name}.py"), "raise SystemExit('the wrong module')")
    right, plugin = multiplying("a", 2, "import fractions, hypothesis")
    propjudge("stress", right, "-p", plugin, "--cases", 2, status=0)


@pytest.mark.parametrize("edited", ["checking.py", "tolerance.txt"])
def test_resuming_judges_again_once_an_installed_plugin_is_edited(edited):
    files = {
        "near-1.dist-info/METADATA": "Name: near\nVersion: 1\n",
        "near-1.dist-info/entry_points.txt": "[propjudge.problems]\nnear = near.parts:problem\n",
        "near/__init__.py": "",
        "near/tolerance.txt": "0",
        "near/checking.py": """
            from pathlib import Path
            TOLERANCE = 0
            def check(input, output, answer):
                extra = int(Path(__file__).with_name("tolerance.txt").read_text())
                return None if abs(int(output) - int(answer)) <= TOLERANCE + extra else "too far"
        """,
        "near/parts.py": """
            import propjudge
            from near.checking import check
            problem = propjudge.Problem(name="near", generators=lambda *_: "7\\n", reference=str, checker=check)
        """,
    }
    for name, text in files.items():
        write(Path("site", name), text)
    write(Path("a.py"), "print(8)")

    def judged(*options):
        environment = os.environ | {"PYTHONPATH": str(Path("site").absolute())}
        words = ("stress", "a.py", "-p", "near", "--cases", 2, *options)
        return result_of(*words, env=environment)["submissions"][0]

    first = judged()
    assert first["verdict"] == "WA" and judged("--resume") == first
    file = Path("site/near", edited)
    file.write_text(file.read_text().replace("0", "1"))
    assert judged("--resume")["verdict"] == "AC"


def test_every_public_name_loads():
    assert all(getattr(api, name).__name__ == name for name in api.__all__)


def test_the_pytest_fixture_shows_the_counterexample_and_the_report():
    tests = f"""
        import sys

        def test_other_tests_pay_nothing():
            assert {{name for name in sys.modules if "propjudge" in name and "__editable" not in name}} == {{
                "propjudge", "propjudge._pytest_plugin"
            }}

        def test_right(assert_passes):
            assert_passes("{SOLUTIONS}/hotel/accepted/optimized.py", "hotel", cases=20)

        def test_wrong(assert_passes):
            assert_passes("{SOLUTIONS}/opttile/wrong_answer/exact_fill_pruned.py", problem="opttile")
    """
    write(Path("test_mine.py"), tests)
    command = [sys.executable, "-m", "pytest", "-q", "--basetemp", "temporary"]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert "1 failed, 2 passed" in said and "Input\n  1 1 0" in said
    assert Path(said.partition("Report  ")[2].splitlines()[0]).is_file()
