import json
import shlex
import shutil
from pathlib import Path

import pytest

from support import ROOT, need, propjudge, result_of, write

SLOW = ROOT / "benchmarks/scripts/slow"
ARRAY = "n  in 1..30000\na[n]  in 1..10^9\n"
READ = "n = int(input())\na = list(map(int, input().split()))\n"
QUICK = READ + "print(sum(a))\n"
INSERTION_IF_FALLING = (
    READ
    + """\
steps = 0
for i in range(n):
    j = i
    while j and a[j - 1] > a[j]:
        j -= 1
        steps += 1
print(steps)
"""
)
# A loaded machine gets through fewer inputs in a second, so the tests count inputs.
SEARCH = "--seed", 1, "--jobs", 1, "--cases"


def slowest(source, *options, format=ARRAY, cases=150, status=None):
    described = "--input-format", write(Path("input.format"), format)
    program = write(Path("my.py"), source)
    result = result_of("slowest", program, *described, *SEARCH, cases, *options, status=status)
    return result["submissions"][0]


@pytest.mark.slow
def test_a_timeout_is_saved_whole_as_a_valid_hack_that_the_replay_repeats():
    found = slowest(INSERTION_IF_FALLING, "--time-limit", 0.2, "--save-to", "suite", status=1)
    costliest, failure = found["costliest"], found["failure"]
    assert found["verdict"] == "TLE" and failure["shrinking"] is None
    assert costliest["sizes"] == {"n": 30000} and costliest["is_over_limit"]
    (saved,) = Path("suite").glob("*.in")
    assert saved.read_text() == Path(costliest["input_file"]).read_text() == failure["input"]
    assert not list(Path("suite").glob("*.ans"))
    propjudge("validate", saved, "--input-format", "input.format", "--strict", status=0)
    assert "TLE" in propjudge(*shlex.split(failure["replay"])[1:], status=1).stdout


def test_a_pass_says_that_no_answer_was_compared_and_saves_a_test_with_its_answer():
    write(Path("input.format"), ARRAY)
    arguments = "--input-format", "input.format", "--ref", write(Path("ref.py"), QUICK)
    wrong = write(Path("wrong.py"), READ + "print(0)\n")
    said = propjudge("slowest", wrong, *arguments, *SEARCH, 30, "--save-to", "suite", status=0)
    assert "no answer was compared" in said.stdout and "Accepted" not in said.stdout
    (saved,) = Path("suite").glob("costliest-*.in")
    numbers = list(map(int, saved.read_text().split()))
    assert saved.with_suffix(".ans").read_text() == f"{sum(numbers[1:])}\n"


@pytest.mark.slow
def test_memory_is_searched_for_and_its_growth_is_fitted():
    hoarder = READ + "kept = [b'x' * (i // 8) for i in range(n) if a[i] == a[0]]\n"
    found = slowest(hoarder, "--memory", "--max-size", 20000, cases=70, status=0)
    costliest, growth = found["costliest"], found["costliest"]["growth"]
    assert costliest["resource"] == "memory" and costliest["cost"] > 24
    assert growth["measure"] == "n" and 1.4 < growth["exponent"] < 2.6
    assert growth["largest_size"] == 30000 and growth["cost_at_largest"] > 1.4 * costliest["cost"]


def test_the_largest_size_is_run_however_soon_the_search_ends():
    found = slowest(QUICK, cases=2, status=0)
    assert found["sizes"]["n"][1] == 30000
    assert any("every known worst case" in note for note in found["notes"])


@pytest.mark.slow
def test_a_crash_on_the_way_is_reported_beside_the_costliest_input():
    found = slowest(READ + "assert n < 9 or a != sorted(a)\n", cases=25, status=1)
    assert found["verdict"] == "RTE" and "AssertionError" in found["failure"]["stderr"]
    assert found["failure"]["sizes"]["n"] < found["costliest"]["sizes"]["n"]


@pytest.mark.slow
def test_a_validator_keeps_the_search_from_inputs_that_the_format_allows():
    rejects = "import sys\n" + READ + "sys.exit(43 if n > 200 else 42)\n"
    found = slowest(QUICK, "--validator", write(Path("validate.py"), rejects), cases=12, status=0)
    assert 100 < found["sizes"]["n"][1] <= 200
    assert any("n reached only" in note for note in found["notes"])


def test_samples_alone_give_an_uncertain_input_and_say_that_the_limits_are_guessed():
    write(Path("samples/1.in"), "3\n5 1 4\n")
    write(Path("samples/2.in"), "2\n7 9\n")
    program = write(
        Path("my.py"), READ + "kept = b'x' * (2**24 * (a not in ([5, 1, 4], [7, 9])))\n"
    )
    arguments = "--samples", "samples", "--memory", *SEARCH, 8
    result = result_of("slowest", program, *arguments, status=0)
    (found,) = result["submissions"]
    assert found["costliest"]["validity"] == "uncertain"
    assert any("guessed" in note for note in found["notes"])


@pytest.mark.slow
def test_a_generator_program_is_tried_with_many_seeds():
    generator = "import random, sys\nrandom.seed(sys.argv[-1])\nprint(random.randint(1, 9))\n"
    program = write(Path("my.py"), "n = int(input())\nkept = b'x' * (n << 21)\n")
    arguments = "--gen", write(Path("gen.py"), generator), "--memory", *SEARCH, 50
    (found,) = result_of("slowest", program, *arguments, status=0)["submissions"]
    assert found["costliest"]["input"] == "9\n" and found["costliest"]["growth"] is None
    assert any("takes no size" in note for note in found["notes"])


@pytest.mark.slow
def test_a_generator_function_is_steered_to_its_slow_shape_at_the_largest_size():
    plugin = """
        from propjudge import Problem

        def generate(source, size):
            shape = source.choice(("rising", "level", "falling"))
            step = {"rising": 1, "level": 0, "falling": -1}[shape]
            return f"{size}\\n" + " ".join(str(size + step * i) for i in range(size)) + "\\n"

        problem = Problem(name="steps", generators=generate, max_size=20000, time_limit=0.3)
    """
    program, problem = write(Path("my.py"), INSERTION_IF_FALLING), write(Path("steps.py"), plugin)
    (found,) = result_of("slowest", program, "-p", problem, *SEARCH, 99, status=1)["submissions"]
    assert found["verdict"] == "TLE" and "falling" in found["costliest"]["origin"]
    assert found["costliest"]["input"].startswith("20000\n")


@pytest.mark.slow
def test_an_interactive_problem_is_played_against_its_interactor():
    folder = ROOT / "examples/heavy_coin"
    program = next((folder / "accepted").glob("*.py"))
    result = result_of("slowest", program, "-p", folder / "problem.py", *SEARCH, 20, status=0)
    assert result["submissions"][0]["costliest"]["input"]


@pytest.mark.slow
def test_a_class_gets_an_input_for_each_and_can_be_resumed():
    write(Path("class/slow.py"), INSERTION_IF_FALLING)
    write(Path("class/quick.py"), QUICK)
    arguments = ["slowest", "class", "--input-format", write(Path("input.format"), ARRAY)]
    arguments += [*SEARCH, 90, "--time-limit", 0.2]
    first = result_of(*arguments, status=1)["submissions"]
    assert [each["verdict"] for each in first] == ["AC", "TLE"]
    assert len({each["costliest"]["input_file"] for each in first}) == 2
    assert result_of(*arguments, "--resume")["submissions"] == first


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "cause"),
    [("unordered_map.cpp", "colliding in unordered_map"), ("dict_counts.py", "colliding in dict")],
)
def test_real_hash_tables_collide(name, cause):
    need("g++")
    described = "--input-format", SLOW / "array.format", "--time-limit", 0.6
    (found,) = result_of("slowest", SLOW / name, *described, *SEARCH, 200)["submissions"]
    assert found["verdict"] == "TLE" and cause in found["costliest"]["origin"]


@pytest.mark.slow
def test_climbing_joins_choices_that_no_known_worst_case_has_together():
    source = """
        n = int(input())
        a, b = (list(map(int, input().split())) for _ in "ab")
        rises = sum(x < y for x, y in zip(a, a[1:])) * 10 // n
        falls = sum(x > y for x, y in zip(b, b[1:])) * 10 // n
        for _ in range(max(rises, 5) * max(falls, 5) * n):
            pass
        for _ in range(n * n // 50 * (rises >= 9 and falls >= 9)):
            pass
    """
    format = "n  in 1..50000\na[n]  in 1..10^6\nb[n]  in 1..10^6\n"
    found = slowest(source, "--time-limit", 0.5, format=format, cases=900, status=1)
    assert found["verdict"] == "TLE" and found["costliest"]["origin"].count(":") >= 2


@pytest.mark.slow
def test_generate_finds_the_test_on_which_a_slow_solution_times_out():
    plugin = """
        from pathlib import Path
        from propjudge import InputFormat, Problem

        problem = Problem(
            name="commonest",
            input_format=InputFormat("n  in 1..60000\\na[n]  in 1..10^9"),
            reference=Path(__file__).with_name("right.cpp"),
            solutions=Path(__file__).with_name("solutions"),
            time_limit=0.3,
        )
    """
    need("g++")
    reference = """
        #include <cstdio>
        #include <map>
        int main() { int n, x, most = 0; std::map<int, int> seen; scanf("%d", &n);
            while (n--) { scanf("%d", &x); if (++seen[x] > most) most = seen[x]; } printf("%d\\n", most); }
    """
    write(Path("right.cpp"), reference)
    Path("solutions/time_limit_exceeded").mkdir(parents=True)
    shutil.copy(SLOW / "dict_counts.py", "solutions/time_limit_exceeded")
    arguments = "-p", write(Path("commonest.py"), plugin), "--count", 5, "--out", "suite"
    (solution,) = result_of("generate", *arguments, "--jobs", 1, status=0)["suite"]["solutions"]
    (name,) = (name for name, verdict in solution["verdicts"].items() if verdict == "TLE")
    tests = json.loads(Path("suite/manifest.json").read_text())["tests"]
    assert "colliding in dict" in next(test["family"] for test in tests if test["name"] == name)
