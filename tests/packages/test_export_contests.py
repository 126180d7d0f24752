"""What an export makes of scores, interactors, passes and the rest of a contest's package."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml
from packages import contest_programs

from propjudge import InputError, Problem
from propjudge._execution.executor import Executor
from propjudge._model.result import Limits
from propjudge._model.script import Script
from propjudge._packages.adapting import as_output_validator
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.export import FORMATS
from propjudge._packages.package_files import write_into
from propjudge._packages.program_files import collect_part
from propjudge._packages.programs import Programs
from propjudge._parts.resolve import resolve
from support import ROOT, propjudge, result_of, write

slow = pytest.mark.slow
TESTS = [ExportTest("1", "1\n", "2\n", True), ExportTest("2", "2\n", "4\n", False)]


def laid_out(format, seconds=2.0, libraries=(), **parts):
    """The text of the files that a writer makes. None of its programs is run."""
    validator = Script(write(Path("valid.py"), "exit(42)"), (), "icpc")
    reference = write(Path("twice.py"), "print(2 * int(input()))")
    problem = Problem(name="twice", validator=validator, reference=reference, **parts)
    with Executor(libraries=libraries) as executor:
        programs = Programs(ExportProblem(resolve(problem, executor), executor))
        files = FORMATS[format](programs, TESTS, Limits(time=seconds))
    return {name: file.data.decode() for name, file in files.items()}


def settings(path):
    return yaml.safe_load(Path(path).read_text())


@pytest.mark.parametrize("seconds", [0.3, 0.5, 1.5, 2.0])
def test_the_time_limit_is_a_multiple_of_the_resolution(seconds):
    limits = yaml.safe_load(laid_out("icpc", seconds)["problem.yaml"])["limits"]
    assert limits["time_limit"] == seconds
    assert (seconds / limits["time_resolution"]).is_integer()


@pytest.mark.parametrize("source", ["mine/check.cpp", "mine"])
def test_a_checker_of_several_files_has_them_side_by_side_with_a_build_script(source):
    write(Path("library/deep/io.h"), "")
    write(Path("mine/check.cpp"), "#include <deep/io.h>\nint main() { return 42; }")
    checker = Script(Path(source), (), "icpc")
    files = laid_out("icpc-legacy", libraries=[Path("library")], checker=checker)
    own = {Path(name).name: text for name, text in files.items() if "output_validators/" in name}
    assert set(own) == {"build", "run", "check.cpp", "io.h"}
    assert '#include "io.h"' in own["check.cpp"]


def test_dmoj_is_told_the_standard_by_which_we_build():
    checker = Script(write(Path("check.cpp"), "int main() {}"), (), "testlib")
    told = yaml.safe_load(laid_out("dmoj", checker=checker)["init.yml"])["checker"]["args"]["lang"]
    languages = (ROOT / "judge/_execution/languages.toml").read_text()
    assert f"-std=gnu++{told.removeprefix('CPP')}" in languages


def test_each_format_gets_the_author_and_the_licence():
    credits = {"author": "First One & Second One", "license": "CC-BY-SA"}
    current = yaml.safe_load(laid_out("icpc", **credits)["problem.yaml"])
    legacy = yaml.safe_load(laid_out("icpc-legacy", **credits)["problem.yaml"])
    assert current["credits"] == {"authors": ["First One", "Second One"]}
    assert legacy["author"] == "First One, Second One"
    assert current["license"] == legacy["license"] == "cc by-sa"
    assert all(value in laid_out("dmoj", **credits)["init.yml"] for value in credits.values())


@pytest.mark.parametrize(
    ("credits", "message"),
    [
        ({"author": "A", "license": "MIT"}, "no licence 'MIT'.*cc0"),
        ({"license": "cc0"}, "--author"),
    ],
)
def test_a_licence_that_icpc_tools_would_refuse_is_refused(credits, message):
    with pytest.raises(InputError, match=message):
        laid_out("icpc", **credits)


@pytest.fixture(scope="module")
def adapter(tmp_path_factory):
    """Judge an output by an adapted testlib checker. Give the status and any score's file."""
    folder = tmp_path_factory.mktemp("adapter")
    script = Script(write(folder / "check.py", contest_programs.OBEDIENT_CHECKER), (), "testlib")
    judges = {"checker": collect_part(script, "checker", ())}
    write_into(folder / "out", as_output_validator(judges, passes=1, converts_credit=True).files)
    answer = write(folder / "answer", "right")

    def judge(output, argument):
        feedback = Path(tempfile.mkdtemp(dir=folder))
        command = [folder / "out/run", answer, answer, f"{feedback}/", *argument.split()]
        status = subprocess.run(command, input=output.encode(), capture_output=True).returncode
        return status, *(f"{p.stem} {float(p.read_text()):g}" for p in feedback.glob("score*"))

    return judge


@pytest.mark.parametrize(
    ("output", "argument", "expected"),
    [
        ("0 partially correct (0)", "", (43,)),
        ("50 partially correct (50)", "", (43,)),
        ("100 partially correct (100)", "", (42,)),
        ("7 points 5", "", (43,)),
        ("right", "score=capped:30", (42, "score 30")),
        ("50 partially correct (50)", "score=capped:30", (42, "score 15")),
        ("7 points 6", "share=capped:30", (42, "score_multiplier 0.2")),
        ("7 points 10", "score=percent:30", (42, "score 3")),
        ("7 points 0", "score=capped:30", (43,)),
        ("7 points 31", "score=capped:30", (1,)),
        ("7 points 29", "score=capped:30:5", (43,)),
        ("7 points 30", "score=capped:30:5", (42, "score 5")),
        ("right", "share=capped:30:0", (42,)),
    ],
)
def test_the_adapter_turns_testlibs_credit_into_a_score(adapter, output, argument, expected):
    assert adapter(output, argument) == expected


def export(problem, format, out, *options, status=0):
    done = propjudge("export", "-p", problem, "--format", format, "--out", out, *options)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def judged(package, *submissions):
    result = result_of("test", *submissions, "-p", package)
    return [(each["verdict"], each.get("score")) for each in result["submissions"]]


def stored(*inputs):
    for number, text in enumerate(inputs):
        write(Path(f"tests/{number}.in"), text + "\n")
    return "--tests", "tests"


@slow
@pytest.mark.parametrize("format", ["icpc", "icpc-legacy"])
def test_subtasks_survive_and_solutions_go_where_the_format_wants_them(format):
    shutil.copytree(ROOT / "examples/best_trade", "mine")
    tests = stored("3\n1 2 4", "3\n9 2 4", "101\n" + "5 " * 100 + "1")
    export("mine/problem.py", format, "out", *tests)
    solutions = (f"mine/wrong_answer/{name}.py" for name in ("any_order", "next_day"))
    assert judged("out", *solutions) == [("PA", 20), ("WA", 0)]
    assert "n $\\le$ 100" in next(Path("out").glob("*statement/*.tex")).read_text()
    if format == "icpc":
        expected = settings("out/submissions/submissions.yaml")
        assert expected["partially_accepted/every_pair.py"]["score"] == 30
        assert expected["wrong_answer/any_order.py"] == {"secret/rising": {"permitted": ["AC"]}}
    else:
        assert Path("out/submissions/partially_accepted/any_order.py").exists()
        assert Path("out/submissions/wrong_answer/next_day.py").exists()


@slow
def test_an_interactive_sample_is_shown_without_its_hidden_input():
    example = ROOT / "examples/heavy_coin"
    export(example / "problem.py", "icpc-legacy", "out", *stored("1000000000 1"))
    shown = "<8\n>? 1 3\n<right\n>? 4 1\n<right\n>! 5\n"
    assert Path("out/data/sample/sample-1.interaction").read_text() == shown
    page = Path("out/problem.txt").read_text()
    assert shown in page
    assert "8 5" not in page
    solutions = example / "accepted/thirds.py", example / "wrong_answer/halves.py"
    assert [verdict for verdict, _ in judged("out", *solutions)] == ["AC", "WA"]

    write(Path("out/data/sample/sample-1.interaction"), "<8\n>! 5\n")
    export("out", "icpc", "again")
    assert Path("again/data/sample/sample-1.interaction").read_text() == "<8\n>! 5\n"
    assert Path("again/data/sample/sample-1.in.download").read_text() == "8\n"


def scripts(interactor, *options):
    write(Path("talk.py"), interactor)
    write(Path("valid.py"), contest_programs.POSITIVE_VALIDATOR)
    write(Path("twice.py"), "print(2 * int(input()))")
    named = "--interactor", "talk.py", "--validator", "valid.py", "--ref", "twice.py"
    return "export", *named, *stored("3"), "--out", "out", *options


@slow
def test_a_testlib_interactor_keeps_its_checker_and_its_second_pass():
    command = scripts(contest_programs.RELAYING_INTERACTOR, "--checker", "exact", "--passes", 2)
    for format in "icpc-legacy", "dmoj":
        assert "several passes" in propjudge(*command, "--format", format, status=2).stderr
    propjudge(*command, "--format", "icpc", status=0)
    assert settings("out/problem.yaml")["type"] == ["interactive", "multi-pass"]
    only_once = write(Path("once.py"), "input()\nprint(6)")
    assert [verdict for verdict, _ in judged("out", "twice.py", only_once)] == ["AC", "WA"]


@slow
def test_an_interactor_that_rejects_by_crashing_is_refused():
    source = 'print(3, flush=True)\nassert input() == "6"\nexit(42)'
    done = propjudge(*scripts(source, "--format", "icpc"), status=2)
    assert "it fails if a submission writes nothing" in done.stderr
    assert not Path("out").exists()


def package(files, problem="problem_format_version: 2025-09\nlimits: {time_limit: 2}"):
    validator = "import sys\nsys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)"
    common = {
        "problem.yaml": problem,
        "input_validators/at_most.py": validator,
        "submissions/accepted/same.py": "print(input())",
        "data/secret/a/test_group.yaml": 'input_validator_args: ["10"]',
        "data/secret/b/test_group.yaml": 'input_validator_args: ["100"]',
    }
    for name, text in (common | files).items():
        write(Path("p", name), text)
    for name, number in {"a/1": 10, "b/1": 100}.items():
        write(Path(f"p/data/secret/{name}.in"), f"{number}\n")
        write(Path(f"p/data/secret/{name}.ans"), f"{number}\n")
    return "p"


NEAR_CHECKER = """
    import sys
    error = abs(float(input() or "nan") - float(open(sys.argv[2]).read()))
    sys.exit(42 if error <= float(sys.argv[5]) else 43)
"""


@slow
@pytest.mark.parametrize("checker", [{}, {"output_validator/near.py": NEAR_CHECKER}])
def test_each_groups_arguments_survive_both_icpc_formats(checker):
    groups = {
        f"data/secret/{name}/test_group.yaml": f"""
            input_validator_args: ["{most}"]
            output_validator_args: [float_absolute_tolerance, "{error}"]
        """
        for name, most, error in [("a", 10, 0.1), ("b", 100, 2)]
    }
    export(package(groups | checker), "icpc-legacy", "legacy")
    export("legacy", "icpc", "current")
    found = [settings(path) for path in sorted(Path("current/data/secret").glob("*.yaml"))]
    assert [each["input_validator_args"] for each in found] == [
        {"at_most": [n]} for n in ("10", "100")
    ]
    loose = write(Path("loose.py"), "print(int(input()) + 1)")
    tests = result_of("test", loose, "-p", "current")["submissions"][0]["tests"]
    assert [test["verdict"] for test in tests] == ["WA", "AC"]


@slow
def test_what_a_format_can_hold_travels_and_the_rest_is_named():
    extras = {
        "include/default/helper.py": "",
        "attachments/tool.py": "",
        "solution/solution.en.md": "",
        "data/secret/a/1.yaml": "args: [fast]",
        "data/secret/a/1.files/map.txt": "map",
        "data/invalid_input/large.in": "1000\n",
    }
    said = export(package(extras), "icpc", "out")
    assert (
        "left out of the package: its 1 test of the validators and the checker, solution/" in said
    )
    assert settings("out/data/secret/a-1.yaml")["args"] == ["fast"]
    for name in "include/default/helper.py", "attachments/tool.py", "data/secret/a-1.files/map.txt":
        assert Path("out", name).exists()
    assert "arguments or files" in export("p", "icpc-legacy", "legacy", status=2)
    assert "include/" in export("p", "dmoj", "dmoj", status=2)
