"""Each verdict in each language, from real programs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import judged, need, propjudge, result_of, suite, write

TOOLS = {"c": "gcc", "cpp": "g++", "py": "python3", "java": "javac", "rs": "rustc", "js": "node"}
SLOW_TOOLS = {"go": "go", "kt": "kotlinc", "cs": "dotnet", "mono": "mcs"}

# One program for each language. It reads a word, and does what the word says.
PROGRAMS = {
    "c": r"""
        #include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        int deep(int n) { volatile char pad[64]; pad[0] = 0; return n ? deep(n - 1) + pad[0] + 1 : 0; }
        void *idle(void *unused) { return unused; }
        char *volatile kept;
        int main(void) {
            char word[16];
            scanf("%15s", word);
            if (!strcmp(word, "loop")) for (volatile int i = 0;;) i = 1;
            if (!strcmp(word, "sleep")) sleep(60);
            if (!strcmp(word, "flood")) for (;;) puts("a line of output");
            if (!strcmp(word, "crash")) *kept = 1;
            if (!strcmp(word, "hoard"))
                for (int i = 0; i < 1024; i++) { kept = malloc(1 << 20); memset(kept, 1, 1 << 20); }
            if (!strcmp(word, "recurse") && deep(1000000) != 1000000) return 1;
            pthread_t thread;
            if (!strcmp(word, "thread") && (pthread_create(&thread, 0, idle, 0) || pthread_join(thread, 0))) return 1;
            puts(strcmp(word, "wrong") ? "ok" : "no");
        }
    """,
    "cpp": r"""
        #include <chrono>
        #include <iostream>
        #include <thread>
        #include <vector>
        int deep(int n) { volatile char pad[64]; pad[0] = 0; return n ? deep(n - 1) + pad[0] + 1 : 0; }
        std::vector<std::vector<char>> kept;
        int main() {
            std::string word;
            std::cin >> word;
            if (word == "loop") for (volatile int i = 0;;) i = 1;
            if (word == "sleep") std::this_thread::sleep_for(std::chrono::seconds(60));
            if (word == "flood") for (;;) std::cout << "a line of output\n";
            if (word == "crash") kept.at(3);
            if (word == "hoard") for (int i = 0; i < 1024; i++) kept.emplace_back(1 << 20, 1);
            if (word == "recurse" && deep(1000000) != 1000000) return 1;
            if (word == "thread") std::thread([] {}).join();
            std::cout << (word == "wrong" ? "no" : "ok");
        }
    """,
    "py": """
        import sys, threading, time
        def deep(n):
            return n and deep(n - 1) + 1
        word = input()
        while word == "loop": pass
        if word == "sleep": time.sleep(60)
        while word == "flood": print("a line of output" * 99)
        if word == "crash": [][3]
        if word == "hoard": kept = [b"x" * (n + 2**20) for n in range(1024)]
        if word == "recurse": sys.setrecursionlimit(2_000_000); deep(1_000_000)
        if word == "thread": threading.Thread().start()
        print("no" if word == "wrong" else "ok")
    """,
    "java": """
        public class Main {
            static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
            public static void main(String[] arguments) throws Exception {
                String word = new java.util.Scanner(System.in).next();
                var kept = new java.util.ArrayList<byte[]>();
                while (word.equals("loop"));
                if (word.equals("sleep")) Thread.sleep(60000);
                while (word.equals("flood")) System.out.println("a line of output".repeat(99));
                if (word.equals("crash")) kept.get(3);
                if (word.equals("hoard")) for (int i = 0; i < 1024; i++) kept.add(new byte[1 << 20]);
                if (word.equals("recurse") && deep(1000000) != 1000000) return;
                if (word.equals("thread")) new Thread(() -> {}).start();
                System.out.println(word.equals("wrong") ? "no" : "ok");
            }
        }
    """,
    "rs": """
        use std::hint::black_box;
        fn deep(n: u32) -> u32 { if n == 0 { 0 } else { black_box(deep(n - 1)) + 1 } }
        fn main() {
            let mut word = String::new();
            std::io::stdin().read_line(&mut word).unwrap();
            let mut kept: Vec<Vec<u8>> = vec![];
            match word.trim() {
                "loop" => loop {},
                "sleep" => std::thread::sleep(std::time::Duration::from_secs(60)),
                "flood" => loop { println!("{}", "a line of output".repeat(99)) },
                "crash" => kept[3].clear(),
                "hoard" => for _ in 0..1024 { kept.push(black_box(vec![1; 1 << 20])) },
                "recurse" => assert_eq!(deep(1000000), 1000000),
                "thread" => std::thread::spawn(|| {}).join().unwrap(),
                _ => {}
            }
            println!("{}", if word.trim() == "wrong" { "no" } else { "ok" });
        }
    """,
    "js": """
        const word = require("fs").readFileSync("/dev/stdin", "utf8").trim();
        const deep = (n) => n && deep(n - 1) + 1;
        const kept = [];
        while (word === "loop");
        if (word === "sleep") setTimeout(() => {}, 60000);
        while (word === "flood") console.log("a line of output".repeat(99));
        if (word === "crash") kept[3].clear();
        if (word === "hoard") for (let i = 0; i < 1024; i++) kept.push(Buffer.alloc(1 << 20, 1));
        if (word === "recurse") deep(1000000);
        console.log(word === "wrong" ? "no" : "ok");
    """,
    "go": """
        package main
        import ("fmt"; "bytes"; "strings"; "time")
        func deep(n int) int { if n == 0 { return 0 }; return deep(n - 1) + 1 }
        var kept [][]byte
        func main() {
            var word string
            fmt.Scan(&word)
            for word == "loop" {}
            if word == "sleep" { time.Sleep(time.Minute) }
            for word == "flood" { fmt.Println(strings.Repeat("a line of output", 99)) }
            if word == "crash" { kept[3] = nil }
            for word == "hoard" && len(kept) < 1024 { kept = append(kept, bytes.Repeat([]byte{1}, 1 << 20)) }
            if word == "recurse" && deep(1000000) != 1000000 { return }
            if word == "thread" { done := make(chan int); go func() { done <- 1 }(); <-done }
            if word == "wrong" { fmt.Println("no") } else { fmt.Println("ok") }
        }
    """,
    "kt": """
        fun deep(n: Int): Int = if (n == 0) 0 else deep(n - 1) + 1
        fun main() {
            val word = readLine()!!.trim()
            val kept = ArrayList<ByteArray>()
            while (word == "loop") {}
            if (word == "sleep") Thread.sleep(60000)
            while (word == "flood") println("a line of output".repeat(99))
            if (word == "crash") kept[3]
            if (word == "hoard") repeat(1024) { kept.add(ByteArray(1 shl 20)) }
            if (word == "recurse" && deep(1000000) != 1000000) return
            if (word == "thread") Thread {}.start()
            println(if (word == "wrong") "no" else "ok")
        }
    """,
    "cs": """
        using System;
        using System.Collections.Generic;
        using System.Linq;
        using System.Threading;
        class Solution {
            static int Deep(int n) => n == 0 ? 0 : Deep(n - 1) + 1;
            static void Main() {
                var word = Console.ReadLine().Trim();
                var kept = new List<byte[]>();
                while (word == "loop") {}
                if (word == "sleep") Thread.Sleep(60000);
                while (word == "flood") Console.WriteLine(new string('x', 999));
                if (word == "crash") kept[3] = null;
                while (word == "hoard" && kept.Count < 1024) kept.Add(Enumerable.Repeat((byte) 1, 1 << 20).ToArray());
                if (word == "recurse" && Deep(1000000) != new System.Numerics.BigInteger(1000000)) return;
                if (word == "thread") new Thread(() => {}).Start();
                Console.WriteLine(word == "wrong" ? "no" : "ok");
            }
        }
    """,
}
VERDICTS = {
    "crash": "RTE",
    "plain": "AC",
    "recurse": "AC",
    "thread": "AC",
    "wrong": "WA",
    "flood": "OLE",
    "hoard": "MLE",
}
CRASHES = {
    "c": "SIGSEGV, a segmentation fault",
    "cpp": "std::out_of_range",
    "py": "IndexError: list index out of range",
    "java": "java.lang.IndexOutOfBoundsException",
    "rs": "index out of bounds",
    "js": "TypeError: Cannot read properties of undefined",
    "go": "index out of range [3]",
    "kt": "java.lang.IndexOutOfBoundsException",
    "cs": "System.ArgumentOutOfRangeException",
}


@pytest.fixture(params=[*TOOLS, *(pytest.param(n, marks=pytest.mark.slow) for n in SLOW_TOOLS)])
def language(request, monkeypatch):
    need((TOOLS | SLOW_TOOLS)[request.param])
    if request.param != "mono":
        return request.param
    table = write(Path("languages.toml").absolute(), '[csharp]\ntools = { dotnet = ["missing"] }')
    monkeypatch.setenv("PROPJUDGE_LANGUAGES", str(table))
    return "cs"


def on_words(language, words, *options):
    program = write(Path(f"program.{language}"), PROGRAMS[language])
    tests = suite(Path("tests"), *((f"{word}\n", "ok\n") for word in words))
    return result_of("test", program, "--tests", tests, *options)["submissions"][0]


@pytest.mark.parametrize("options", [(), ("--no-sandbox",)], ids=["sandbox", "no sandbox"])
def test_each_fault_gets_its_verdict(language, options):
    found = on_words(language, VERDICTS, "--output-limit", 1, "--time-limit", 10, *options)
    verdicts = dict(zip(VERDICTS, (test["verdict"] for test in found["tests"]), strict=True))
    assert verdicts == VERDICTS
    assert CRASHES[language] in found["failure"]["message"]
    assert all(test["usage"]["cpu"] > 0 and test["usage"]["memory"] > 0 for test in found["tests"])


@pytest.mark.parametrize(("word", "clock"), [("loop", "CPU"), ("sleep", "wall")])
@pytest.mark.slow
def test_a_timeout_says_which_clock_ran_out(language, word, clock):
    found = on_words(language, [word], "--time-limit", 0.5)
    assert found["verdict"] == "TLE"
    assert f"the {clock} time limit" in found["failure"]["message"]
    assert "(CPU " in found["failure"]["message"] and ", wall " in found["failure"]["message"]


def test_code_that_does_not_compile_is_ce(language):
    found = judged(f"my code.{language}", "this is not ( a program")
    assert (found["verdict"], found["failure"]) == ("CE", None)
    assert re.search("error|expected", found["compiler_message"], re.IGNORECASE)
    assert f"my code.{language}" in found["compiler_message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_source_with_a_byte_order_mark_and_an_awkward_name_works(language, encoding):
    path = write(Path(f"my dir/背包 (1).{language}"), PROGRAMS[language])
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    tests = suite(Path("tests"), ("plain\r\n".encode(encoding), "ok".encode(encoding)))
    result = result_of("test", path, "--tests", tests)
    assert result["submissions"][0]["verdict"] == "AC"
    assert "背包 (1)" in Path(result["report"]).read_text()


READ_THE_ANSWER = {
    "go": 'package main\nimport ("fmt"; "os")\nfunc main() { text, _ := os.ReadFile("PATH"); fmt.Print(string(text)) }',
    "kt": 'fun main() { print(java.io.File("PATH").readText()) }',
    "cs": 'class A { static void Main() { System.Console.Write(System.IO.File.ReadAllText("PATH")); } }',
}


@pytest.mark.parametrize("language", SLOW_TOOLS, indirect=True)
@pytest.mark.slow
def test_each_runtime_is_confined(language, tmp_path):
    source = READ_THE_ANSWER[language].replace("PATH", f"{tmp_path}/tests/1.ans")
    assert judged(f"a.{language}", source)["verdict"] in ("WA", "RTE")
    assert judged(f"a.{language}", source, "--no-sandbox")["verdict"] == "AC"


def test_java_is_started_from_its_real_public_class():
    need("javac")
    source = """
        // public class Decoy { public static void main(String[] a) {} }
        package contest.day1;
        class Helper { String text = "public class Other {"; Object type = Helper.class; }
        public final class Foo {
            static class Inner {}
            public static void main(String[] a) { System.out.println("ok"); }
        }
    """
    assert judged("sol-1.java", source)["verdict"] == "AC"


@pytest.mark.parametrize(("limit", "works"), [(16, True), (1, False)])
def test_a_limit_too_low_for_java_is_not_the_submissions_fault(limit, works):
    need("javac")
    found = on_words("java", ["plain"], "--memory-limit", limit)
    assert found["verdict"] == ("AC" if works else None)
    assert works or "too low for Java" in found["error"]


def test_java_may_use_most_of_its_limit_for_one_array():
    need("javac")
    body = 'int[] a = new int[50_000_000]; System.out.println(a[7] == 0 ? "ok" : "");'
    source = f"class A {{ public static void main(String[] x) {{ {body} }} }}"
    assert judged("a.java", source)["verdict"] == "AC"


def test_a_ready_executable_runs():
    source = write(Path("a.c"), PROGRAMS["c"])
    subprocess.run([need("gcc"), "-w", "-pthread", source, "-o", "ready"], check=True)
    tests = suite(Path("tests"), ("plain", "ok"))
    assert result_of("test", "./ready", "--tests", tests)["submissions"][0]["verdict"] == "AC"


def test_another_python_can_be_chosen():
    source = "import sys; print(sys.implementation.name)"
    assert judged("a.py", source, "--python", need("pypy3"), answer="pypy")["verdict"] == "AC"


def test_the_language_can_be_named():
    assert judged("a.txt", "print('ok')", "--language", "python")["verdict"] == "AC"
    refused = propjudge("test", "a.txt", "--tests", "tests", status=2)
    assert "--language" in refused.stderr


def test_users_can_add_a_language(monkeypatch):
    table = """
        [awk]
        extensions = [".awk"]
        tools = { awk = ["awk"] }
        run = ["{awk}", "-f", "{source}"]
    """
    need("awk")
    monkeypatch.setenv("PROPJUDGE_LANGUAGES", str(write(Path("languages.toml").absolute(), table)))
    assert judged("a.awk", "{ print $2 }", input="1 ok\n")["verdict"] == "AC"
    write(Path("languages.toml"), "[awk]\nrn = []")
    assert "unknown key, 'rn'" in propjudge("test", "a.awk", "--tests", "tests", status=2).stderr


def test_a_missing_compiler_is_a_judge_error_that_says_what_to_install():
    write(Path("a.rs"), "fn main() {}")
    tests = suite(Path("tests"), ("", ""))
    done = propjudge("test", "a.rs", "--tests", tests, status=3, env=os.environ | {"PATH": ""})
    assert "install Rust" in done.stdout


def test_a_flag_that_the_compiler_refuses_is_no_compile_error():
    need("gcc")
    found = judged("a.c", "int main(void) {}", "--flags", "--no-such-flag")
    assert found["verdict"] is None and "even a trivial program" in found["error"]


def test_the_verdict_follows_the_flags_the_headers_and_the_answer():
    need("gcc")
    source = '#include <stdio.h>\n#include "word.h"\nint main(void) { puts(FLAG ? WORD : ""); }'
    write(Path("word.h"), '#define WORD "ok"')
    assert judged("a.c", source, "--flags", "-DFLAG=1")["verdict"] == "AC"
    assert judged("a.c", source, "--flags", "c=-DFLAG=0")["verdict"] == "WA"
    write(Path("word.h"), '#define WORD "no"')
    assert judged("a.c", source, "--flags", "-DFLAG=1")["verdict"] == "WA"
    assert judged("a.c", source, "--flags", "-DFLAG=1", answer="no")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("int *a = new int[count]; return a[count];", "heap-buffer-overflow"),
        ("volatile int sum = 2147483647 + count;", "signed integer overflow"),
    ],
)
def test_sanitizers_show_their_message(body, said):
    need("g++")
    found = judged("a.cpp", f"int main(int count, char **) {{ {body} }}", "--sanitize", answer="")
    assert found["verdict"] == "RTE"
    assert said in found["failure"]["message"] and "a.cpp:1" in found["failure"]["stderr"]


def test_python_submissions_cannot_import_the_bundled_solutions():
    source = "from propjudge.solutions.hotel.accepted.reference import solve; print('ok')"
    assert subprocess.run([sys.executable, "-c", source], capture_output=True).stdout == b"ok\n"
    assert judged("a.py", source)["verdict"] == "RTE"


def test_python_that_python_would_not_start_is_ce():
    Path("a.py").write_bytes(b"print('ok')\n\n\n# caf\xe9\n")
    tests = suite(Path("tests"), ("", "ok"))
    assert result_of("test", "a.py", "--tests", tests)["submissions"][0]["verdict"] == "CE"


def test_an_array_too_large_to_link_statically_is_mle():
    need("g++")
    source = (
        "volatile int a[30000][30000]; int main() { for (auto &r : a) for (auto &x : r) x = 1; }"
    )
    assert judged("a.cpp", source, "--time-limit", 10)["verdict"] == "MLE"
