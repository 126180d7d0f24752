"""Programs that read and write named files, whether submissions, references or generators."""

from pathlib import Path

import pytest

from support import doubling_scripts, judged, need, propjudge, result_of, write

pytestmark = pytest.mark.slow

FEW = ("--cases", 20)
WITH_FILES = {
    "freopen.cpp": """
        #include <cstdio>
        int main() {
            freopen("twice.in", "r", stdin); freopen("twice.out", "w", stdout);
            int n = 0; scanf("%d", &n); printf("%d\\n", 2 * n);
        }
    """,
    "built_name.cpp": """
        #include <cstdio>
        #include <string>
        void io(std::string s) { freopen((s + ".in").c_str(), "r", stdin); freopen((s + ".out").c_str(), "w", stdout); }
        int main() { io("twice"); int n = 0; scanf("%d", &n); printf("%d\\n", 2 * n); }
    """,
    "open.py": """
        n = int(open("input.txt").read())
        print("thinking")
        open("output.txt", "w").write(str(2 * n))
    """,
    "only_output.py": "n = int(input()); print(2 * n, file=open('out.txt', 'w'))",
}
USACO = ("--input-file", "twice.in", "--output-file", "twice.out")


@pytest.mark.parametrize("name", WITH_FILES)
def test_named_files_work_for_a_submission_and_for_a_reference(name):
    need("g++")
    scripts = doubling_scripts()
    write(Path(name), WITH_FILES[name])
    write(Path("input.txt"), "7")  # This is left from a run by hand.
    (found,) = result_of("stress", name, *scripts, *FEW, status=0)["submissions"]
    assert "a judge that uses standard streams will not accept it" in found["notes"][0]
    propjudge("stress", "ref.py", "--gen", "gen.py", "--ref", name, *FEW, status=0)
    assert not {"twice.out", "output.txt", "out.txt"} & {file.name for file in Path().iterdir()}


def test_a_wrong_answer_in_a_file_is_shrunk_and_replayed():
    write(
        Path("a.py"), "n = int(open('a.in').read()); print(2 * min(n, 99), file=open('a.out', 'w'))"
    )
    failure = result_of("stress", "a.py", *doubling_scripts())["submissions"][0]["failure"]
    assert (failure["input"], failure["output"]) == ("100\n", "198\n")
    assert "got '198'" in propjudge(*failure["replay"].split()[1:], status=1).stdout


def test_files_that_are_named_as_options_are_the_only_ones():
    need("g++")
    test = {"input": "4\n", "answer": "8\n"}
    assert judged("a.cpp", WITH_FILES["freopen.cpp"], *USACO, **test)["verdict"] == "AC"
    message = judged("a.py", "print(8)", *USACO, **test)["failure"]["message"]
    assert "it wrote nothing to twice.out" in message
    refused = propjudge("test", "a.py", "--tests", "tests", "--input-file", "../a", status=2)
    assert "without a folder" in refused.stderr


def test_a_problem_with_standard_streams_rejects_files_and_says_why():
    write(Path("a.py"), "open('output.txt', 'w').write('LILIA')")
    failure = result_of("stress", "a.py", "-p", "hotel", "--shrink-budget", 0)["submissions"][0][
        "failure"
    ]
    assert "it wrote output.txt instead of standard output" in failure["message"]


@pytest.mark.parametrize("local", ["in.txt", "sample.txt"])
def test_an_input_that_is_left_from_a_run_by_hand_is_not_read(local):
    scripts = doubling_scripts()
    source = f"""
        import os, sys
        if os.path.exists("{local}"):
            sys.stdin = open("{local}")
            print("debugging")
        print(2 * int(input()))
    """
    write(Path("ref.py"), source)
    write(Path(local), "7")
    assert not result_of("stress", "ref.py", *scripts, *FEW, status=0)["submissions"][0]["notes"]


@pytest.mark.parametrize(
    ("part", "side_file"),
    [("ref.py", "debug.out"), ("ref.py", "output.txt"), ("gen.py", "expected.out")],
)
def test_a_file_beside_standard_output_does_not_replace_it(part, side_file):
    scripts = doubling_scripts()
    write(Path("a.py"), "print(2 * int(input()))")
    write(Path(part), Path(part).read_text() + f"\nopen('{side_file}', 'w').write('aside')")
    propjudge("stress", "a.py", *scripts, *FEW, status=0)


def test_a_reference_that_reads_an_old_input_elsewhere_is_a_judge_error(tmp_path):
    scripts = doubling_scripts()
    write(Path("a.py"), "print(2 * int(input()))")
    write(Path("ref.py"), f"print(2 * int(open('{write(tmp_path / 'in.txt', '0')}').read()))")
    assert "does not read its input" in result_of("stress", "a.py", *scripts, status=3)["error"]


def test_a_reference_still_reads_its_tables():
    scripts = doubling_scripts()
    write(Path("a.py"), "print(2 * int(input()))")
    write(Path("ref.py"), "print(int(open('factor.txt').read()) * int(input()))")
    write(Path("factor.txt"), "2")
    propjudge("stress", "a.py", *scripts, *FEW, status=0)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "g.py",
            "import random; print(random.randint(1, 999), file=open('input.txt', 'w'))\n"
            "print('other', file=open('answer.txt', 'w'))",
        ),
        (
            "g.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **a) {"
            'freopen("test.in", "w", stdout); printf("%d\\n", atoi(a[1]) % 999); }',
        ),
    ],
)
def test_a_generator_may_write_a_file(name, source):
    need("gcc")
    doubling_scripts()
    write(Path(name), source)
    write(Path("a.py"), "print(2 * min(int(input()), 99))")
    scripts = ("--gen", name, "--ref", "ref.py", "--shrink-budget", 0)
    failure = result_of("stress", "a.py", *scripts, status=1)["submissions"][0]["failure"]
    assert 99 < int(failure["input"]) < 1000 and failure["output"] == "198\n"


@pytest.mark.parametrize(
    ("silent", "part"), [("gen.py", "generator gen.py"), ("ref.py", "reference")]
)
def test_a_part_that_never_prints_is_a_judge_error(silent, part):
    scripts = doubling_scripts()
    write(Path("a.py"), "print(2 * int(input()))")
    write(Path(silent), "def main(): print(1)")
    assert f"the {part} prints nothing" in result_of("stress", "a.py", *scripts, status=3)["error"]


def test_an_answer_may_be_empty():
    scripts = doubling_scripts()
    write(Path("ref.py"), "print(*range(500, int(input())))")
    write(Path("a.py"), "print(*range(500, int(input())) or [0])")
    result = result_of("stress", "a.py", *scripts, "--shrink-budget", 0, status=1)
    assert result["submissions"][0]["failure"]["expected"] == "\n"
