"""Real programs meet what ICPC packages may hold besides plain tests."""

import shutil
import stat
import zipfile
from pathlib import Path

import pytest

from propjudge import InputError
from propjudge._packages import archives
from propjudge._packages.reading import read_package
from support import need, propjudge, result_of, write

CURRENT = "problem_format_version: 2025-09\n"
DOUBLE = "print(2 * int(input()))\n"


def package(files=None, settings="", limits=""):
    """A package whose task is to double a number."""
    usual = {
        "problem.yaml": f"{CURRENT}limits: {{time_limit: 5{limits}}}\n{settings}",
        "data/secret/1.in": "4\n",
        "data/secret/1.ans": "8\n",
    }
    for name, text in (usual | (files or {})).items():
        write(Path("p", name), text)
    return Path("p")


def judged(name, source, problem="p"):
    return result_of("test", write(Path(name), source), "-p", problem)["submissions"][0]


def says_of(text):
    return propjudge("validate", write(Path("input.txt"), text), "-p", "./p")


@pytest.mark.slow
def test_a_driver_is_built_with_the_submission_and_with_the_reference():
    need("g++")
    package(
        {
            "include/cpp/task.h": "int twice(int);\n",
            "include/cpp/main.cpp": '#include <iostream>\n#include "task.h"\nint main() { int n; std::cin >> n; std::cout << twice(n); }\n',
            "include/python3/__main__.py": "from task import twice\nprint(twice(int(input())))\n",
            "submissions/accepted/task.py": "def twice(n): return 2 * n\n",
        }
    )
    assert judged("a.cpp", "int twice(int n) { return n + n; }")["verdict"] == "AC"
    assert judged("b.cpp", "int twice(int n) { return n * n; }")["verdict"] == "WA"
    assert judged("task.py", "def twice(n): return n + n")["verdict"] == "AC"
    assert propjudge("solve", "-p", "./p", input="21\n", status=0).stdout == "42\n"


@pytest.mark.slow
def test_a_submission_finds_included_files_and_its_tests_files_and_arguments():
    package(
        {
            "include/default/factor.txt": "2\n",
            "data/secret/2.in": "",
            "data/secret/2.ans": "30\n",
            "data/secret/2.yaml": "args: [--from, deep/n.txt]",
            "data/secret/2.files/deep/n.txt": "5\n",
            "data/secret/2.files/factor.txt": "6\n",
            "data/secret/3.in": "1\n",
            "data/secret/3.ans": "2\n",
        }
    )
    source = """
        import sys
        n = int(open(sys.argv[2]).read() if sys.argv[1:] else input())
        print(n * int(open("factor.txt").read()))
    """
    assert [test["verdict"] for test in judged("a.py", source)["tests"]] == ["AC"] * 3


@pytest.mark.slow
def test_the_languages_and_the_size_of_code_are_limited():
    package(settings="languages: [python3]", limits=", code: 1")
    assert judged("a.py", DOUBLE)["verdict"] == "AC"
    long, foreign = judged("b.py", DOUBLE + "#" * 2000), judged("c.c", "int main() {}")
    assert (long["verdict"], foreign["verdict"]) == ("CE", "CE")
    assert "allows 1 KiB" in long["compiler_message"]
    assert "only these languages: python3" in foreign["compiler_message"]


@pytest.mark.slow
def test_constants_are_replaced_in_the_packages_programs_and_nowhere_else():
    files = {
        "input_validators/range.ctd": "INT(1, {{most}}) NEWLINE\n",
        "submissions/accepted/a.py": "#!/usr/bin/env python3\nprint({{factor.value}} * int(input()))\n",
        "statement/problem.en.md": "At most {{most.words}}; {{unknown}}.\n",
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '{{slack}}']",
        "data/secret/2.in": "{{most}}\n",
        "data/secret/2.ans": "{{most}}\n",
    }
    root = package(files, "constants: {factor: 2, slack: 0.5, most: {value: 9, words: nine}}")
    read = read_package(root)
    assert read.problem.statement == "At most nine; {{unknown}}.\n"
    assert read.problem.checker.absolute == 0.5
    assert read.tests[1].input.read_text() == "{{most}}\n"
    assert [says_of(text).returncode for text in ("9\n", "10\n")] == [0, 1]
    assert propjudge("solve", "-p", "./p", input="3\n", status=0).stdout == "6\n"
    own = result_of("test", root / "submissions/accepted/a.py", "-p", "./p")["submissions"][0]
    assert own["tests"][0]["verdict"] == "AC"
    assert judged("mine.py", "print('{{factor}}')")["failure"]["output"] == "{{factor}}\n"
    assert "{{" in (root / "submissions/accepted/a.py").read_text()


def test_a_validator_reads_its_own_files():
    check = "import sys\nsys.exit(42 if int(input()) <= int(open('most.txt').read()) else 43)\n"
    package({"input_validators/v/check.py": check, "input_validators/v/most.txt": "9\n"})
    assert [says_of(text).returncode for text in ("9\n", "10\n")] == [0, 1]


@pytest.mark.parametrize("step", ["cp small.sh run && chmod +x run", "ln -s small.sh run"])
def test_a_build_script_may_change_modes_and_make_links(step):
    package(
        {
            "input_validators/v/build": f"#!/bin/bash\nset -e\n{step}\n",
            "input_validators/v/small.sh": '#!/bin/sh\nread n\n[ "$n" -le 9 ] && exit 42\nexit 43\n',
        }
    )
    assert [says_of(text).returncode for text in ("9\n", "10\n")] == [0, 1]


@pytest.mark.slow
def test_what_is_unsupported_blocks_only_the_commands_that_need_it():
    package({"domjudge-problem.ini": "special_compare=x", "submissions/accepted/a.py": DOUBLE})
    mine = write(Path("mine.py"), DOUBLE)
    assert "--checker" in propjudge("test", mine, "-p", "./p", status=2).stderr
    propjudge("test", mine, "-p", "./p", "--checker", "tokens", status=0)
    assert propjudge("solve", "-p", "./p", input="3\n", status=0).stdout == "6\n"


def test_the_solution_that_serves_as_the_reference_is_judged_with_the_others():
    root = package({"submissions/accepted/a.py": DOUBLE, "submissions/accepted/b.py": DOUBLE})
    result = result_of("test", root / "submissions/accepted", "-p", "./p", status=0)
    assert [Path(each["path"]).name for each in result["submissions"]] == ["a.py", "b.py"]


def zipped(entries, links=()):
    with zipfile.ZipFile("p.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in {"problem.yaml": "", **entries}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK if name in links else stat.S_IFREG) << 16
            archive.writestr(entry, text)
    return Path("p.zip")


@pytest.mark.parametrize("folders", [("p", "."), (".", "p")], ids=["flat", "wrapped"])
def test_a_zip_is_judged_as_its_folder_is(folders):
    package()
    shutil.make_archive("doubling", "zip", *folders)
    shutil.rmtree("p")
    assert judged("a.py", "print(7)", "doubling.zip")["failure"]["expected"] == "8\n"


def test_a_zip_may_have_links_backslashes_and_a_macs_litter():
    entries = {"data\\secret\\a\\1.in": "4\n", "data/secret/a/1.ans": "8\n", "data/secret/b": "a"}
    entries["__MACOSX/data/._x"] = ""
    read = read_package(zipped(entries, links=["data/secret/b"]))
    assert [test.name for test in read.tests] == ["secret/a/1", "secret/b/1"]


@pytest.mark.parametrize(
    "entries",
    [
        {"../out": "x"},
        {"/out": "x"},
        {"a\\..\\..\\out": "x"},
        {"link": "../.."},
        {"link": "/"},
        {"link": "..", "link/out": "x"},
        {"here": ".", "link": "here/.."},
    ],
)
def test_no_path_leaves_a_zip(entries):
    with pytest.raises(InputError, match=r"leads outside the package|is malformed"):
        read_package(zipped(entries, links=["link", "here"]))


def test_a_zip_that_is_too_large_or_damaged_is_refused(monkeypatch):
    path = zipped({"data/secret/1.in": "0" * (2 << 20)})
    monkeypatch.setattr(archives, "MAX_UNPACKED_MIB", 1)
    with pytest.raises(InputError, match="more than the limit"):
        read_package(path)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InputError, match=r"cannot unpack p\.zip"):
        read_package(path)
