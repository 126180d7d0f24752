import functools
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from packages.sum_problem import any_order, parse, reads_a_digit, solve

from propjudge import InputError, Problem
from propjudge._checkers.builtin import Rules, rules_named
from propjudge._execution.executor import Executor
from propjudge._model.result import Limits
from propjudge._model.script import Script
from propjudge._model.text import decode
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.export import FORMATS, export, preflight
from propjudge._packages.icpc.reader import load_package
from propjudge._parts.resolve import resolve
from propjudge._problems.hotel import definition as hotel
from propjudge._problems.opttile import definition as opttile
from propjudge._problems.tile import definition as tile
from support import need, write

pytestmark = pytest.mark.slow

SUM = Problem(name="sum", title="Sum: 100%", statement="Add.", parse=parse, reference=solve)
TESTS = [ExportTest("1", "1\n2\n", "2\n", True), ExportTest("big", "2\n9 9\n", "18\n", False)]


def exported(format="icpc", out="sum", tests=TESTS, force=False, problem=SUM, **changes):
    limits = Limits(time=1.5, memory=128, output=4)
    with Executor() as executor:
        source = ExportProblem(resolve(replace(problem, **changes), executor), executor)
        return export(source, tests, limits, format, Path(out), force=force)


def check_beforehand(out="sum", force=False, **changes):
    with Executor() as executor:
        source = ExportProblem(resolve(replace(SUM, **changes), executor), executor)
        preflight(source, "icpc", Path(out), force=force)


def tree(root):
    files = (path for path in Path(root).rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


@functools.cache
def command_for(folder):
    """Builds a program's folder as a judge does, without propjudge in reach."""
    if (folder / "build").exists():
        subprocess.run(["./build"], cwd=folder, check=True)
        return [folder / "run"]
    (source,) = folder.glob("*.py")
    return [sys.executable, "-I", "-S", source]


def validate(folder, data):
    command = command_for(Path(folder).absolute())
    return subprocess.run(command, input=data, capture_output=True)


def accepts(package, output, answer, input=b"1\n2\n"):
    """The verdict of a package's checker: True, False, or None if it failed."""
    package = Path(package).absolute()
    if (package / "init.yml").exists():
        module = {"__name__": "dmoj_checker", "__file__": str(package / "checker.py")}
        exec((package / "checker.py").read_text(), module)  # As DMOJ does: without importing it.
        try:
            return module["check"](output, answer, judge_input=input, point_value=1)
        except RuntimeError:
            return None
    (folder,) = [*package.glob("output_validator"), *package.glob("output_validators/*")]
    with tempfile.TemporaryDirectory() as feedback:
        Path("in").write_bytes(input)
        Path("ans").write_bytes(answer)
        command = [*command_for(folder), "in", "ans", feedback + "/"]
        return {42: True, 43: False}.get(subprocess.run(command, input=output).returncode)


def test_the_validator_wants_the_canonical_form():
    exported()
    folder = "sum/input_validators/validator"
    assert validate(folder, b"2\n1 2\n").returncode == 42
    for data in (
        b"2\r\n1 2\r\n",
        b"2\n1 2",
        b"2 1 2\n",
        b"2\n1 +2\n",
        b"\xef\xbb\xbf1\n1\n",
        b"\xff",
    ):
        assert validate(folder, data).returncode == 43, data
    assert b"line 2, column 3: a value must be" in validate(folder, b"2\n1 10\n").stderr


OUTPUTS = [
    *(b"Yes 1.0\n2\n", b"yes 1.0\n2\n", b"Yes  1.0 \r\n2", b"Yes 1.0 2\n", b"2 1.0 Yes"),
    *(b"Yes 1.01\n2\n", b"Yes 1.011\n2\n", b"Yes nan\n2\n", b"Yes 1.0\n0x2\n"),
    *(b"Yes 1.0\n2\x00\n", b"Yes\xc2\xa01.0\n2\n", b"", b"\xff\xfe\x00"),
]


@pytest.mark.parametrize("format", ["icpc", "dmoj"])
@pytest.mark.parametrize(
    "checker", ["tokens", "lines", "exact", "float:0.01", Rules(ignore_case=True), any_order]
)
def test_the_checker_gives_our_verdicts(format, checker):
    exported(format, checker=checker)
    ours = rules_named(checker) if isinstance(checker, str) else checker
    verdicts = {output: ours("", decode(output), "Yes 1.0\n2\n") is None for output in OUTPUTS}
    assert {output: accepts("sum", output, OUTPUTS[0]) for output in OUTPUTS} == verdicts


@pytest.mark.parametrize("format", ["icpc-legacy", "dmoj"])
def test_a_readers_objection_rejects_and_a_bool_is_the_checkers_fault(format):
    tests = [ExportTest("zero", "1\n0\n", "0\n", False)]
    exported(format, tests=tests, checker=reads_a_digit)
    assert [accepts("sum", output, b"0") for output in (b"0", b"x", b"1")] == [True, False, None]


@pytest.mark.parametrize("problem", [hotel.problem, opttile.problem, tile.problem])
def test_bundled_problems_stand_alone(problem):
    exported("icpc-legacy", "p", [ExportTest("1", *problem.samples[0], False)], problem=problem)
    input, answer = (text.encode() for text in problem.samples[0])
    assert validate("p/input_validators/validator", input).returncode == 42
    assert validate("p/input_validators/validator", input + b"\n").returncode == 43
    assert accepts("p", answer, answer, input) is True
    assert accepts("p", answer[1:] + b"\xff", answer, input) is False
    shipped = {name for name in tree(problem.solutions) if "__" not in name}
    assert set(tree("p/submissions")) == shipped


TESTLIB_CHECKER = """
    import sys
    from common import RIGHT
    given, output, answer = (open(name).read() for name in sys.argv[1:4])
    sys.exit(RIGHT if output in (answer, answer + sys.argv[4]) else int(output))
"""


@pytest.mark.parametrize("format", ["icpc", "icpc-legacy", "dmoj"])
def test_a_testlib_checker_gets_an_adapter(format):
    write(Path("mine/common.py"), "RIGHT = 0")
    path = write(Path("mine/my check.py"), TESTLIB_CHECKER)
    exported(format, checker=Script(path, ("it's",), "testlib"))
    shutil.rmtree("mine")
    outputs = [b"2\nit's", b"1", b"2", b"3", b"a crash"]
    assert [accepts("sum", output, b"2\n") for output in outputs] == [
        True,
        False,
        False,
        None,
        None,
    ]


def test_a_testlib_validator_travels_with_its_headers():
    need("c++")
    write(Path("mine/lib/limits.hpp"), "const int MAX = 5;")
    write(Path("mine/lib/testlib.h"), '#include <cstdio>\n#include "limits.hpp"')
    source = """
        #include "../lib/testlib.h"
        int main() { int n; return scanf("%d", &n) == 1 && n <= MAX ? 0 : 3; }
    """
    path = write(Path("mine/src/val.cpp"), source)
    exported(parse=None, validator=[Script(path, (), "testlib")])
    shutil.rmtree("mine")
    statuses = [validate("sum/input_validators/val", data).returncode for data in (b"5", b"6")]
    assert statuses == [42, 43]


def test_an_icpc_checker_travels_unchanged_and_serves_dmoj_too():
    source = "import sys\nsys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)\n"
    checker = Script(write(Path("check.py"), source), (), "icpc")
    exported(checker=checker)
    assert tree("sum/output_validator") == {"check.py": source.encode()}
    exported("dmoj", "dmoj", checker=checker)
    assert [accepts("dmoj", output, b"2\n") for output in (b"2\n", b"3\n")] == [True, False]


def test_solutions_go_to_the_folders_that_the_format_has():
    for name in "accepted/reference.py", "memory_limit_exceeded/a b.py", "rejected/b.py":
        write(Path("mine", name), "pass")
    write(Path("mine/accepted/notes.md"), "not a program")
    notes = "\n".join(exported("icpc-legacy", solutions=Path("mine")))
    assert set(tree("sum/submissions")) == {
        *("accepted/reference.py", "accepted/reference-2.py", "run_time_error/a-b.py")
    }
    assert all(word in notes for word in ["left out rejected/b.py", "notes.md", "run_time_error"])
    command = [sys.executable, "-I", "-S", "sum/submissions/accepted/reference-2.py"]
    assert subprocess.check_output(command, input=b"2\n4 5\n") == b"9\n"


def test_a_slow_reference_is_not_called_accepted():
    notes = exported(optimized=solve, reference_max_size=3, measure=len)
    assert set(tree("sum/submissions")) == {"accepted/optimized.py"}
    assert any("too slow" in note for note in notes)


@pytest.mark.parametrize("format", ["icpc", "icpc-legacy"])
def test_a_package_reads_back_with_its_limits_and_tests_in_order(format):
    names = ["z", "a/b", "a b", "A-B", "../../x", "é", "test_group", *map(str, range(8, 13))]
    tests = [
        ExportTest(name, f"2\n{n // 10} {n % 10}\n", f"{n // 10 + n % 10}\n", False)
        for n, name in enumerate(names)
    ]
    exported(format, tests=[*tests, TESTS[0]])
    package = load_package(Path("sum"))
    assert [test.input.read_text() for test in package.tests] == [
        "1\n2\n",
        *(test.input for test in tests),
    ]
    problem = package.problem
    assert (problem.time_limit, problem.memory_limit, package.output_limit) == (1.5, 128, 4)
    assert (problem.title, problem.statement, package.notes) == ("Sum: 100%", "Add.\n", ())
    assert problem.checker.path.is_dir()


def test_dmoj_lists_every_test():
    exported("dmoj")
    cases = yaml.safe_load(Path("sum/init.yml").read_text())["test_cases"]
    found = [(Path("sum", case["out"]).read_text(), case["points"]) for case in cases]
    assert found == [("2\n", 0), ("18\n", 1)]


@pytest.mark.parametrize("format", FORMATS)
def test_a_zip_is_the_folder_flat_and_always_the_same(format):
    checker = Script(write(Path("check.py"), "pass"), (), "testlib")
    for out in "sum", "sum.zip", "elsewhere/other.zip":
        exported(format, out, checker=checker)
    assert Path("sum.zip").read_bytes() == Path("elsewhere/other.zip").read_bytes()
    with zipfile.ZipFile("sum.zip") as archive:
        files = [entry for entry in archive.filelist if not entry.is_dir()]
        assert {entry.filename: archive.read(entry) for entry in files} == tree("sum")
        folders = {Path("sum", entry.filename) for entry in archive.filelist if entry.is_dir()}
        assert folders == set(filter(Path.is_dir, Path("sum").rglob("*")))
        runnable = {Path(entry.filename).name for entry in files if entry.external_attr >> 16 & 1}
        assert {entry.date_time[0] for entry in archive.filelist} == {1980}
    assert runnable == (set() if format == "polygon" else {"build", "run"})


@pytest.mark.parametrize("out", ["sum", "sum.zip"])
def test_nothing_is_overwritten_without_force(out):
    exported(out=out)
    before = tree(".")
    with pytest.raises(InputError, match="--force"):
        exported("dmoj", out)
    assert tree(".") == before


def test_force_drops_stale_files_and_keeps_the_users_own():
    exported(tests=[*TESTS, ExportTest("stale", "1\n1\n", "1\n", False)])
    own = ["notes.txt", "statement/figure.png", "submissions/accepted/mine.cpp"]
    for name in own:
        write(Path("sum", name), "mine")
    notes = exported("icpc-legacy", force=True)
    exported("icpc-legacy", "fresh")
    assert tree("sum") == tree("fresh") | dict.fromkeys(own, b"mine")
    assert "2 files of your own" in notes[-1]


def test_force_does_not_reach_the_problems_own_files():
    checker = Script(write(Path("checker.py"), "pass"), (), "icpc")
    with pytest.raises(InputError, match=r"holds the problem's own checker\.py"):
        exported("dmoj", ".", force=True, checker=checker)


def test_an_interrupted_export_changes_nothing(monkeypatch):
    exported()
    before, write_bytes = tree("."), Path.write_bytes

    def interrupted(path, data):
        if path.suffix == ".ans":
            raise KeyboardInterrupt
        write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    for out in "sum", "new":
        with pytest.raises(KeyboardInterrupt):
            exported("dmoj", out, force=True)
    assert (tree("."), os.listdir()) == (before, ["sum"])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"parse": None}, "needs an input validator"),
        ({"parse": lambda reader: 1}, "the parser: it is a lambda"),
        ({"checker": lambda *texts: None}, "the checker: it is a lambda"),
        ({"reference": lambda text: text}, "accepted solution: .*reference solution: it is a lam"),
        ({"reference": None}, "accepted solution: this problem has none"),
        ({"checker": Script(Path("gone.cpp"), (), "icpc")}, "gone.cpp: no such file"),
        ({"checker": Script(Path("a.out"), (), "icpc")}, "a.out is not source code"),
        ({"checker": Script(Path("lib.cpp"), (), "testlib")}, "put testlib.h beside lib.cpp"),
        ({"checker": Script(Path("heavy.py"), (), "icpc")}, "numpy is neither"),
    ],
)
def test_preflight_names_the_part_that_would_spoil_the_package(changes, cause):
    write(Path("a.out"), "\x7fELF")
    write(Path("lib.cpp"), '#include "testlib.h"')
    write(Path("heavy.py"), "import numpy")
    with pytest.raises(InputError, match=cause):
        check_beforehand(**changes)
    assert not Path("sum").exists()


@pytest.mark.parametrize("out", ["file", "file/below", "folder.zip"])
def test_preflight_sees_that_the_target_cannot_be_written(out):
    write(Path("file"), "mine")
    Path("folder.zip").mkdir()
    with pytest.raises(InputError, match="cannot write"):
        check_beforehand(out, force=True)


def test_what_a_package_can_do_without_is_a_note():
    notes = "\n".join(exported("dmoj", tests=TESTS[1:], statement="", parse=None))
    assert all(f"no {part}" in notes for part in ["samples", "statement", "input validator"])
    assert "'My-Sum'" in "\n".join(exported(out="My-Sum"))
    with pytest.raises(InputError, match="needs secret tests"):
        exported(out="other", tests=TESTS[:1])


def test_a_wrong_sample_stops_the_export_and_is_named():
    tests = [*TESTS, ExportTest("odd", "1\n3\n", "4\n", True)]
    with pytest.raises(InputError, match=r"reference solution: .* wrong on test odd: .*got '3'"):
        exported(tests=tests)
    assert os.listdir() == []


READS_A_NEIGHBOUR = "import sys\nopen(sys.argv[0].rpartition('/')[0] + '/limits.txt')\n"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("role", "message"),
    [
        ("validator", "the validator part.py: .* the input of test 1"),
        ("checker", "the checker part.py: .* on test 1 it rejects its answer"),
        ("reference", "the reference solution: .* fails on test 1: .*limits.txt"),
    ],
)
def test_a_program_that_needs_a_file_left_behind_is_refused(format, role, message):
    write(Path("mine/limits.txt"), "9")
    script = Script(write(Path("mine/part.py"), READS_A_NEIGHBOUR), (), "testlib")
    with pytest.raises(InputError, match=message):
        exported(format, **{role: [script] if role == "validator" else script})
    assert os.listdir() == ["mine"]


def test_an_accepted_solution_of_several_files_is_run_as_the_package_holds_it():
    write(Path("mine/accepted/__adding.py"), "def add(words): return sum(map(int, words))")
    source = "from __adding import add\ninput()\nprint(add(input().split()) + {})"
    write(Path("mine/accepted/a.py"), source.format(0))
    exported(solutions=Path("mine"))
    assert "__adding.py" in tree("sum/submissions/accepted/a")
    write(Path("mine/accepted/a.py"), source.format(1))
    with pytest.raises(InputError, match=r"accepted/a\.py: .* wrong on test 1"):
        exported(out="other", solutions=Path("mine"))
