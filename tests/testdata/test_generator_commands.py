"""`--gen` and `--test-script` run generator programs with their arguments."""

import json
from pathlib import Path

import pytest

from propjudge import InputError
from propjudge._session.generator_commands import read_test_script
from support import need, propjudge, result_of, write

ECHO = "import sys; print(len(sys.argv) - 1, *sys.argv[1:])"
FIRST = "print(input().split()[0])"

# It reads its options as testlib does: a flag takes the next word, unless that is a flag too.
LIKE_TESTLIB = """
    #include <cstdio>
    #include <map>
    #include <string>
    std::map<std::string, std::string> options;
    unsigned seed;
    void registerGen(int argc, char** argv) {
        for (int i = 1; i < argc; i++)
            for (char* c = argv[i]; *c; c++) seed = seed * 31 + *c;
        for (int i = 1; i < argc; i++) {
            std::string key = argv[i];
            if (key[0] != '-') continue;
            if (i + 1 < argc && argv[i + 1][0] != '-') options[key] = argv[++i];
            else if (isdigit(key[2])) options[key.substr(0, 2)] = key.substr(2);
            else options[key] = "true";
        }
    }
    int main(int argc, char** argv) {
        registerGen(argc, argv);
        printf("%s %s %u\\n", options["-n"].c_str(), options["-sorted"].c_str(), seed);
    }
"""


def inputs(folder="suite"):
    return [path.read_text() for path in sorted(Path(folder).glob("*.in"))]


def commands(text):
    Path("script").write_bytes(text.encode())
    found = read_test_script(Path("script")).values()
    return [(command.path.name, *command.arguments) for command in found]


def test_a_script_is_read_as_polygon_and_a_shell_would_read_it():
    for name in ("gen.cpp", "gen", "gen.h", "tree.py"):
        write(Path(name), "")
    text = (
        "# It's small.\ngen 10 5 > $\n\n<#-- gen 0 > $\n-->\n./gen -a .# 'x # y'>12  # Don't.\n"
        "python3 tree.py 3\n"
    )
    expected = [("gen.cpp", "10", "5"), ("gen.cpp", "-a", ".#", "x # y"), ("tree.py", "3")]
    assert commands(text) == expected
    assert commands("\ufeff" + text.replace("\n", "\r\n").rstrip()) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gen 1\n\nother 2 > $", "line 3: no generator is called other"),
        ("gen 1 > $\ngen  1 > $", "line 2: line 1 is the same"),
        ("gen 1 > {1-3}", "line 1: a line runs one generator"),
        ("gen 1 | gen 2 > $", "line 1: a line runs one generator"),
        ("<#list 1..9 as i>\ngen ${i} > $\n</#list>", "line 1: FreeMarker"),
        ("gen 'a", "line 1: cannot split"),
        ("two 1", "two may be two.cpp or two.py"),
        ("# nothing", "lists no tests"),
        ("".join(f"gen {n}\n" for n in range(1001)), "at most 1,000 commands"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_script_is_refused_with_its_line(text, cause):
    for name in ("gen.py", "two.py", "two.cpp"):
        write(Path(name), "")
    with pytest.raises(InputError, match=cause):
        commands(text)


def test_each_line_becomes_a_test_exactly_as_written_whatever_the_count():
    write(Path("programs/echo.py"), ECHO)
    write(Path("script"), "echo 30 -x > $\necho > $\necho 1 > $\n")
    options = ("--test-script", "script", "--gen", "programs/echo.py", "--count", 1)
    propjudge("generate", *options, "--out", "suite", status=0)
    assert inputs() == ["2 30 -x\n", "0\n", "1 1\n"]


@pytest.mark.slow
def test_a_script_is_sorted_into_subtasks_and_its_faults_are_named():
    write(Path("gen.py"), "import sys; print(int(sys.argv[1]))")
    write(Path("clock.py"), "import time; print(10 + time.time_ns() // 1000 % 10**6)")
    write(Path("f"), "n in 1..10^7\nsubtask 1 point with n < 5\nsubtask 2 points with n < 2*10^6")
    write(Path("script"), "gen 1\ngen 01\ngen 7\ngen 9999999\nclock\n")
    generate = ("generate", "--test-script", "script", "--input-format", "f", "--out", "suite")
    warnings = "\n".join(result_of(*generate, status=0)["warnings"])
    assert "`gen 01` is the same as that of `gen 1`" in warnings
    assert "`gen 9999999` meets the constraints of no subtask" in warnings
    assert "`clock` gave two different inputs" in warnings
    tests = json.loads(Path("suite/manifest.json").read_text())["tests"]
    assert [len(test["subtasks"]) for test in tests] == [2, 1, 1]

    write(Path("script"), "gen 0\n")
    assert "gen 0 made an invalid input" in propjudge(*generate, "--force", status=3).stderr
    write(Path("script"), "gen 7\n")
    assert "no input for subtask1 (n < 5)" in propjudge(*generate, "--force", status=2).stderr


@pytest.mark.slow
def test_stress_and_generate_use_every_gen_beside_a_script():
    write(Path("echo.py"), ECHO)
    write(Path("ref.py"), FIRST)
    write(Path("script"), "echo a b c d > $\n")
    given = ("--gen", "echo.py a", "--gen", "echo.py a b", "--test-script", "script")
    propjudge("generate", *given, "--count", 6, "--out", "suite", status=0)
    assert {text[0] for text in inputs()} == {"2", "3", "4"} and len(inputs()) == 6
    for count in "234":
        write(Path("a.py"), f"n = input().split()[0]; print(n * (n != '{count}'))")
        done = result_of("stress", "a.py", *given, "--ref", "ref.py", "--shrink-budget", 0)
        assert done["submissions"][0]["verdict"] == "WA"


@pytest.mark.slow
@pytest.mark.parametrize("arguments", ["-n 9 -sorted", "-sorted -n9", "-sorted -n 9"])
def test_the_seed_does_not_become_the_value_of_a_testlib_flag(arguments):
    need("g++")
    write(Path("gen.cpp"), LIKE_TESTLIB)
    propjudge("generate", "--gen", f"gen.cpp {arguments}", "--count", 4, "--out", "suite", status=0)
    assert len(set(inputs())) == 4 and all(text.startswith("9 true ") for text in inputs())


def test_another_generator_may_take_its_seed_from_its_last_flag():
    write(Path("echo.py"), ECHO)
    write(Path("ref.py"), "print(input().split()[0] == '2')")
    write(Path("a.py"), "print(True)")
    given = ("--gen", "echo.py -s", "--ref", "ref.py", "--cases", 2)
    assert result_of("stress", "a.py", *given)["submissions"][0]["verdict"] == "AC"
