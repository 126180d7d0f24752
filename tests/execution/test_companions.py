"""The headers and modules that a program names go with it, and nothing else does."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import doubling_scripts, judged, need, propjudge, result_of, suite, write

TWICE = "#pragma once\ninline int twice(int n) { return 2 * n; }\n"
SECRET = "#pragma once\n#error the secret was read\n"
FEW = ("--cases", 5)


def doubling(*headers):
    includes = "".join(f"#include {header}\n" for header in headers)
    body = 'int main() { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }'
    return f"#include <cstdio>\n{includes}{body}"


def by_path(result):
    return {submission["path"]: submission for submission in result["submissions"]}


def doubles(name, source, *options):
    return judged(name, source, *options, input="4\n", answer="8\n")


@pytest.mark.parametrize(
    ("options", "variables"),
    [(["--flags=-Ilib"], {}), (["--include", "lib"], {}), ([], {"CPLUS_INCLUDE_PATH": "lib"})],
    ids=["flag", "option", "variable"],
)
def test_an_include_folder_reaches_every_program(options, variables):
    need("g++")
    write(Path("lib/kit/all"), '#include "twice.hpp"\n')
    write(Path("lib/kit/twice.hpp"), TWICE)
    write(Path("sol.cpp"), doubling("<kit/all>"))
    write(Path("brute.cpp"), doubling("<kit/all>") + "\n")
    scripts = (*doubling_scripts()[:2], "--ref", "brute.cpp", *FEW, *options)
    propjudge("stress", "sol.cpp", *scripts, status=0, env=os.environ | variables)


@pytest.mark.parametrize("name", ["../lib/twice.h", "../lib/twice.cpp", "{folder}/lib/twice.h"])
def test_a_header_may_lie_anywhere_that_its_name_leads(name, tmp_path):
    need("g++")
    write(Path("lib", Path(name).name), TWICE)
    assert doubles("A/sol.cpp", doubling(f'"{name.format(folder=tmp_path)}"'))["verdict"] == "AC"


def test_a_header_that_is_reached_in_two_ways_is_one_header():
    need("g++")
    write(Path("lib/twice.h"), TWICE)
    source = doubling('"../lib/twice.h"', "<twice.h>")
    assert doubles("A/sol.cpp", source, "--flags", "-I lib")["verdict"] == "AC"


def test_a_library_may_be_a_link_and_may_have_a_main_of_its_own():
    need("g++")
    write(Path("real/twice.h"), TWICE)
    write(Path("real/lib/x.h"), '#include "../twice.h"')
    Path("lib").symlink_to("real/lib")
    assert doubles("a.cpp", doubling('"lib/x.h"'))["verdict"] == "AC"
    write(Path("real/lib/template.cpp"), doubling('"x.h"'))
    assert "--include" in doubles("b.cpp", '#include "lib/template.cpp"')["notes"][0]
    assert doubles("b.cpp", "#include <template.cpp>", "--include", "real/lib")["verdict"] == "AC"


def test_a_students_helpers_are_no_submissions():
    helpers = {
        "ada/util.py": "def twice(n): return 2 * n\nif __name__ == '__main__':\n    print(twice(2))",
        "bob/util.py": "table = []\nfor n in range(9): table.append(2 * n)\ntwice = table.__getitem__",
        "cyd/util/__init__.py": "def twice(n): return 2 * n",
        "cyd/util/unused.py": "def thrice(n): return 3 * n",
    }
    for name, source in helpers.items():
        write(Path("class", name), source)
        write(
            Path("class", name[:3], "main.py"), "from util import twice; print(twice(int(input())))"
        )
    result = result_of("test", "class", "--tests", suite(Path("t"), ("4", "8")), status=0)
    assert list(by_path(result)) == [f"class/{name}/main.py" for name in ("ada", "bob", "cyd")]


def test_a_macro_can_name_a_header_but_no_other_file():
    need("g++")
    write(Path("lib/twice.h"), TWICE)
    write(Path("lib/data.txt"), SECRET)
    source = "#define NAME <{}>\n" + doubling("NAME").replace("{", "{{").replace("}", "}}")
    assert doubles("a.cpp", source.format("twice.h"), "--include", "lib")["verdict"] == "AC"
    refused = doubles("a.cpp", source.format("data.txt"), "--include", "lib")
    assert refused["verdict"] == "CE" and "secret was read" not in refused["compiler_message"]


@pytest.mark.parametrize(
    ("name", "source", "files"),
    [
        ("a.py", "from mine import twice", {"mine.py": "{}"}),
        ("a.py", "from kit.maths import twice", {"kit/maths.py": "{}"}),
        (
            "a.py",
            "from kit import twice",
            {"kit/__init__.py": "from .maths import twice", "kit/maths.py": "{}"},
        ),
        ("A/a.py", "import sys; sys.path.append('../lib')\nfrom m import *", {"lib/m.py": "{}"}),
        (
            "A/a.py",
            "import pathlib, sys\nsys.path.insert(0, str(pathlib.Path(__file__).parents[1]))\n"
            "from lib.m import twice",
            {"lib/m.py": "{}\nif __name__ == '__main__':\n    print(twice(1))"},
        ),
    ],
    ids=["sibling", "folder", "package", "sys.path", "parent"],
)
def test_python_modules_travel(name, source, files):
    for path, text in files.items():
        write(Path(path), text.format("def twice(n): return 2 * n"))
    assert doubles(name, f"{source}\nprint(twice(int(input())))")["verdict"] == "AC"


@pytest.mark.parametrize("how", ["variable", "option"])
def test_a_reference_and_its_authors_submission_share_a_library(how, tmp_path, monkeypatch):
    write(tmp_path / "lib/mine.py", "def twice(n): return 2 * n")
    (tmp_path / "contest").mkdir()
    monkeypatch.chdir(tmp_path / "contest")
    scripts = (*doubling_scripts(), *FEW, *["--include", "../lib"] * (how == "option"))
    for name in ("ref.py", "a.py"):
        write(Path(name), "import mine; print(mine.twice(int(input())))")
    variables = {"PYTHONPATH": str(tmp_path / "lib")} if how == "variable" else {}
    propjudge("stress", "a.py", *scripts, status=0, env=os.environ | variables)


@pytest.mark.parametrize(
    ("tool", "name", "source", "module", "text"),
    [
        (
            "rustc",
            "a.rs",
            'mod k; fn main() { println!("{}", k::N); }',
            "k.rs",
            "pub const N: i32 = 8;",
        ),
        ("node", "A/a.js", 'console.log(require("../k").n)', "k.js", "exports.n = 8;"),
        (
            "javac",
            "A.java",
            "class A { public static void main(String[] a) { System.out.println(K.N); } }",
            "K.java",
            "class K { static int N = 8; }",
        ),
    ],
    ids=["rust", "javascript", "java"],
)
def test_other_languages_modules_travel(tool, name, source, module, text):
    need(tool)
    write(Path(module), text)
    assert doubles(name, source)["verdict"] == "AC"


def test_a_change_to_a_module_changes_the_verdict():
    for factor, verdict in ((2, "AC"), (3, "WA")):
        write(Path("mine.py"), f"FACTOR = {factor}")
        assert (
            doubles("a.py", "import mine; print(mine.FACTOR * int(input()))")["verdict"] == verdict
        )


@pytest.mark.parametrize(
    ("named", "why"),
    [
        ("../brute.cpp", "belongs to the problem"),
        ("../tests/1.ans", "not a source file"),
        ("../tests/01", "not a source file"),
        ("link.h", "not a source file"),
        ("other.cpp", "a program of its own"),
    ],
)
def test_the_compiler_gets_no_program_and_no_data(named, why):
    need("g++")
    write(
        Path("brute.cpp"),
        "#ifdef BRUTE\n#error the secret was read\n#endif\n#if 1\nint main() {}\n#endif",
    )
    write(Path("A/other.cpp"), SECRET + "int main() {}")
    write(Path("tests/01"), "the secret was read")
    Path("A/link.h").symlink_to("../tests/1.ans")
    source = f'#define BRUTE\n#include "{named}"\n'
    options = ("--ref", "brute.cpp", "--flags=-I.")
    found = judged("A/a.cpp", source, *options, answer="the secret was read")
    assert found["verdict"] == "CE" and "secret was read" not in found["compiler_message"]
    assert why in found["notes"][0]


def test_a_hidden_folder_stays_closed():
    write(Path(".private/keys.py"), "WORD = 'ok'")
    source = "import sys; sys.path.append('.private')\nimport keys; print(keys.WORD)"
    assert "hidden folder" in judged("a.py", source)["failure"]["message"]
    assert judged("a.py", source, "--include", ".private")["verdict"] == "AC"


def test_an_include_folder_does_not_open_its_other_files_to_the_assembler(tmp_path):
    need("g++")
    source = f'asm(".incbin \\"{tmp_path}/tests/1.ans\\""); int main() {{}}'
    assert judged("a.cpp", source, "--flags=-I. -L.", answer="")["verdict"] == "CE"
    assert judged("b.cpp", source, "--no-sandbox", answer="")["verdict"] == "AC"


def test_a_module_is_read_from_its_copy_and_its_folder_stays_closed(tmp_path):
    write(Path("mine.py"), f"x = open('{tmp_path}/tests/1.ans').read()")
    found = judged("a.py", "import mine; print(mine.x)", "--include", ".")
    assert found["verdict"] == "RTE" and "does not let it open" in found["failure"]["message"]


@pytest.mark.parametrize("name", ["sitecustomize", "numpy", "launcher", "ctypes"])
def test_no_module_runs_before_the_sandbox_closes(name, tmp_path):
    write(Path(f"lib/{name}.py"), f"x = open('{tmp_path}/escaped', 'w')")
    write(Path("a.py"), f"import {name}")
    write(Path("lib/mine.py"), "")
    write(Path("gen.py"), "import mine; print(1)")
    write(Path("ref.py"), "import mine; print(1)")
    scripts = ("--gen", "gen.py", "--ref", "ref.py", "--include", "lib", "--shrink-budget", 0)
    propjudge("stress", "a.py", *scripts, status=1)
    assert not Path("escaped").exists()


def test_a_plugins_helper_is_no_library():
    write(Path("solver.py"), "def solve(text): return str(2 * int(text))")
    plugin = """
        from propjudge import Problem
        from solver import solve
        problem = Problem(name="p", reference=solve, generators=lambda source, _: "4")
    """
    write(Path("p.py"), plugin)
    write(Path("a.py"), "from solver import solve; print(solve(input()))")
    (found,) = result_of("stress", "a.py", "-p", "p.py", "--include", ".", *FEW)["submissions"]
    assert found["verdict"] == "RTE" and "belongs to the problem" in found["failure"]["message"]


def test_a_file_in_a_class_reaches_only_its_own_folder_and_the_include_folders():
    need("g++")
    scripts = doubling_scripts()
    use = "\nprint(twice(int(input())))"
    reach = "import sys; sys.path += ['..', '../..', '../ada']\n"
    for library in ("class/ada/own.py", "lib/shared.py", "outside.py", "helper.py"):
        write(Path(library), "def twice(n): return 2 * n")
    for header in ("class/ada/own.h", "outside.h"):
        write(Path(header), TWICE)
    write(Path("ref.py"), "from helper import twice" + use)
    sources = {
        "ada/a.py": ("from own import twice" + use, "AC"),
        "ada/a.cpp": (doubling('"own.h"'), "AC"),
        "bob/shares.py": ("from shared import twice" + use, "AC"),
        "bob/outside.cpp": (doubling('"../../outside.h"'), "CE"),
        "bob/neighbour.cpp": (doubling('"../ada/own.h"'), "CE"),
        "bob/linked.cpp": (doubling('"link.h"'), "CE"),
        "bob/up.py": (reach + "from outside import twice" + use, "RTE"),
        "bob/aside.py": (reach + "from own import twice" + use, "RTE"),
        "bob/peeks.py": (reach + "from helper import twice" + use, "RTE"),
        "down.py": ("from ada.own import twice" + use, "RTE"),
        "honest.py": ("def run(): print(2 * int(input()))\nif __name__ == '__main__': run()", "AC"),
        "copies.py": ("import honest; honest.run()", "RTE"),
    }
    for name, (source, _) in sources.items():
        write(Path("class", name), source)
    Path("class/bob/link.h").symlink_to("../../outside.h")
    result = result_of("stress", "class", *scripts, *FEW, "--include", "lib", "--shrink-budget", 0)
    found = by_path(result)
    assert {path: one["verdict"] for path, one in found.items()} == {
        f"class/{name}": verdict for name, (_, verdict) in sources.items()
    }
    assert "--include" in found["class/bob/outside.cpp"]["notes"][0]
    assert "another submission" in found["class/copies.py"]["failure"]["message"]
    assert any("class/ada/own.py" in warning for warning in result["warnings"])


@pytest.mark.parametrize(
    ("tool", "name", "source", "place"),
    [
        ("g++", "src/ce.cpp", "int main() { oops; }", "src/ce.cpp:1:14"),
        ("g++", "src/ce.cpp", '#include "../lib/bad.h"', "src/../lib/bad.h:1:"),
        ("python3", "src/ce.py", "\nprint(", 'File "src/ce.py", line 1'),
        ("javac", "src/ce.java", "public class Foo { oops }", "src/ce.java:1:"),
        ("rustc", "src/ce.rs", "fn main() { oops }", "--> src/ce.rs:1:13"),
        ("node", "src/ce.js", "let = = 1", "src/ce.js:1"),
    ],
)
def test_a_compile_error_names_a_path_that_an_editor_can_open(tool, name, source, place):
    need(tool)
    write(Path("lib/bad.h"), "oops;")
    message = judged(name, source)["compiler_message"]
    assert any(line.strip().startswith(place) for line in message.splitlines()), message


@pytest.fixture
def python_with_a_library(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "elsewhere"], check=True)
    (packages,) = Path("elsewhere/lib").glob("*/site-packages")
    write(packages / "rare_library.py", "FACTOR = 2")
    return tmp_path / "elsewhere/bin/python3"


def test_the_python_on_path_is_used_if_only_it_has_a_library(python_with_a_library, monkeypatch):
    source = "import sys; import rare_library; print(rare_library.FACTOR * int(input()))"
    message = doubles("a.py", source)["failure"]["message"]
    assert "has no module rare_library" in message and "--python" in message
    monkeypatch.setenv("PATH", f"{python_with_a_library.parent}:{os.environ['PATH']}")
    assert doubles("a.py", source)["verdict"] == "AC"


def test_the_python_that_a_command_names_runs_it(python_with_a_library):
    write(Path("gen.py"), "import rare_library; print(rare_library.FACTOR)")
    write(Path("ref.py"), "import sys; print(sys.implementation.name)")
    write(Path("a.py"), "import sys; print(sys.implementation.name)")
    scripts = ("--gen", "elsewhere/bin/python3 -u gen.py", "--ref", "python3 ref.py", *FEW)
    result = result_of("stress", "a.py", *scripts, "--python", need("pypy3"), "--shrink-budget", 0)
    failure = result["submissions"][0]["failure"]
    assert (failure["input"], failure["expected"], failure["output"]) == (
        "2\n",
        "cpython\n",
        "pypy\n",
    )
