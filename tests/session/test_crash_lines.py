"""A crash is traced to the line of the submission's own file, and never to a wrong one."""

from pathlib import Path

import pytest

from support import need, propjudge, result_of, suite, write

slow = pytest.mark.slow

# Each program crashes on the line that says HERE, and most do so within a library or a call.
PYTHON = """
    import heapq, traceback
    def pop(heap):
        return heapq.nsmallest(2, heap, key=abs)  # HERE
    try:
        1 / 0
    except ZeroDivisionError:
        traceback.print_exc()
    pop(["a", "b", "c"])
"""
JAVA = """
    import java.util.*;
    public class Other {
        static int first(List<Integer> list) {
            return list.get(0);  // HERE
        }
        public static void main(String[] a) {
            try { Integer.parseInt("x"); } catch (Exception e) { e.printStackTrace(); }
            try { first(new ArrayList<>()); }
            catch (Exception e) { throw new RuntimeException(e); }
        }
    }
"""
KOTLIN = """
    fun first(list: List<Int>): Int {
        return list.first()  // HERE
    }
    fun main() {
        println(first(listOf()))
    }
"""
CSHARP = """
    using System.Collections.Generic;
    class Program {
        static int First(List<int> list) {
            int one = 1;
            return one + list[0];  // HERE
        }
        static void Main() {
            System.Console.WriteLine(First(new List<int>()));
        }
    }
"""
GO = """
    package main
    import "strings"
    func pad(n int) string {
        return strings.Repeat("x", n)  // HERE
    }
    func main() {
        println(pad(-1))
    }
"""
RUST = """
    fn main() {
        let worker = std::thread::spawn(|| {
            let empty: Vec<i32> = Vec::new();
            *empty.first().unwrap()  // HERE
        });
        println!("{}", worker.join().unwrap());
    }
"""
JAVASCRIPT = """
    function allocate(n) {
      return Buffer.alloc(n);  // HERE
    }
    try { null.x; } catch (error) { console.error(error); }
    allocate(-1);
"""
ASSERTION = """
    #include <assert.h>
    int main(int count, char **words) {
        assert(count == 1);
        assert(count == 2);  // HERE
    }
"""
SEGFAULT = """
    #include <limits.h>
    int *volatile nowhere;
    volatile int large = INT_MAX;
    int main(void) {
        large = large + 1;
        *nowhere = 1;  // HERE
        return 0;
    }
"""
UNCAUGHT = """
    #include <vector>
    int main(int count, char **) {
        std::vector<int> one(1);
        return one.at(count);  // HERE
    }
"""
FREED = """
    #include <stdlib.h>
    int main(void) {
        int *volatile block = malloc(4);
        free(block);
        return *block;  // HERE
    }
"""


def crash_of(name, source, *options):
    program, tests = write(Path(name), source), suite(Path("tests"), ("1\n", "ok\n"))
    (judged,) = result_of("test", program, "--tests", tests, "--jobs", 1, *options)["submissions"]
    assert judged["verdict"] == "RTE", judged
    return judged["failure"]["crash_line"]


def assert_is_the_marked_line(crash, name):
    lines = Path(name).read_text().split("\n")
    (number,) = (number for number, line in enumerate(lines, 1) if "HERE" in line)
    assert crash and (crash["number"], crash["text"]) == (number, lines[number - 1])


@pytest.mark.parametrize(
    ("tool", "name", "source", "options", "by_debug_build"),
    [
        ("python3", "my (1).py", PYTHON, (), False),
        pytest.param("gcc", "sol.c", ASSERTION, (), False, marks=slow),
        ("gcc", "dir/sol.c", SEGFAULT, (), True),
        pytest.param("pypy3", "sol.py", PYTHON, ("--python", "pypy3"), False, marks=slow),
        pytest.param("gcc", "sol.c", FREED, ("--sanitize",), False, marks=slow),
        pytest.param("g++", "sol.cpp", UNCAUGHT, (), True, marks=slow),
        pytest.param("javac", "sol.java", JAVA, (), False, marks=slow),
        pytest.param("kotlinc", "sol.kt", KOTLIN, (), False, marks=slow),
        pytest.param("dotnet", "sol.cs", CSHARP, (), True, marks=slow),
        pytest.param("mcs", "sol.cs", CSHARP, ("--language", "mono"), True, marks=slow),
        pytest.param("go", "sol.go", GO, (), False, marks=slow),
        pytest.param("rustc", "sol.rs", RUST, (), False, marks=slow),
        pytest.param("node", "sol.js", JAVASCRIPT, (), False, marks=slow),
        pytest.param("node", "my sol.mjs", JAVASCRIPT, (), False, marks=slow),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_the_innermost_line_of_its_own_is_found(tool, name, source, options, by_debug_build):
    need(tool)
    crash = crash_of(name, source, *options)
    assert_is_the_marked_line(crash, name)
    assert crash["by_debug_build"] == by_debug_build


@slow
def test_a_crash_in_a_module_is_traced_to_the_call():
    write(Path("helper.py"), "def fail():\n    raise ValueError\n")
    source = "import helper\nx = 1\nhelper.fail()  # HERE\n"
    assert_is_the_marked_line(crash_of("sol.py", source), "sol.py")


@slow
def test_an_assertion_in_a_header_is_traced_to_the_call():
    need("gcc")
    write(Path("check.h"), "#include <assert.h>\nvoid check(int n) { assert(n > 5); }\n")
    source = '#include "check.h"\nint main(int n, char **w) {\n  n++;\n  check(n); // HERE\n}\n'
    assert_is_the_marked_line(crash_of("sol.c", source), "sol.c")


@slow
def test_no_line_is_named_for_an_exception_that_was_handled():
    assert crash_of("sol.py", PYTHON.replace('pop(["a", "b", "c"])', "exit(3)")) is None


@slow
def test_no_line_is_named_where_the_source_renumbers_its_lines():
    need("gcc")
    assert crash_of("sol.c", ASSERTION.replace("    int main", "    #line 1\n    int main")) is None


@slow
def test_a_line_beyond_the_stored_source_of_a_windows_file_is_told_in_the_terminal():
    source = "# padding\r\n" * 7000 + "print(1 // 0)\r\n"
    Path("sol.py").write_bytes(source.encode("utf-8-sig"))
    tests = suite(Path("tests"), ("1\n", "ok\n"))
    done = propjudge("test", "sol.py", "--tests", tests, "--jobs", 1, status=1)
    assert "\n    at line 7001: print(1 // 0)\n" in done.stdout
