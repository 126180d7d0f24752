"""These small problems have their parts in every form that a Polygon export must carry."""

import re
from pathlib import Path

from support import propjudge, result_of, suite, write

TESTLIB = r"""
// This stands in for the few calls of testlib that these tests make.
#include <cstdio>
#include <cstdlib>
enum Result { _ok, _wa, _pe };
inline void quitf(Result result, const char *why) { fprintf(stderr, "%s\n", why); exit(result); }
struct Stream {
    FILE *file;
    int readInt() { int n; if (fscanf(file, "%d", &n) != 1) quitf(_pe, "no number"); return n; }
} inf, ouf, ans;
struct { int next(int n) { return rand() % n; } } rnd;
inline void registerTestlibCmd(int, char **words) {
    inf.file = fopen(words[1], "r"), ouf.file = fopen(words[2], "r"), ans.file = fopen(words[3], "r");
}
inline void registerInteraction(int, char **words) {
    inf.file = fopen(words[1], "r"), ouf.file = stdin, fopen(words[2], "w");
}
inline void registerGen(int count, char **words, int) {
    unsigned seed = 0;
    for (int i = 1; i < count; i++) for (char *c = words[i]; *c; c++) seed = seed * 31 + *c;
    srand(seed);
}
"""

# The task is to print two numbers whose sum is the input.
CHECKERS = {
    "testlib.cpp": """
        #include "testlib.h"
        #include "sum.h"
        int main(int argc, char *argv[]) {
            registerTestlibCmd(argc, argv);
            int a = ouf.readInt(), b = ouf.readInt();
            quitf(sum(a, b) == inf.readInt() ? _ok : _wa, "another sum");
        }""",
    "plain.c": """
        #include <stdio.h>
        #include "sum.h"
        int main(int argc, const char **argv) {
            int n, a, b;
            fscanf(fopen(argv[1], "r"), "%d", &n);
            if (fscanf(fopen(argv[2], "r"), "%d %d", &a, &b) == 2 && sum(a, b) == n) return 0;
            fputs("another sum", stderr);
            return 1;
        }""",
    "icpc.cpp": """
        #include <cstdlib>
        #include <fstream>
        #include <iostream>
        #include "sum.h"
        std::ofstream message;
        int link[3];
        int main(int, char **argv) {
            int n, a, b;
            std::ifstream(argv[1]) >> n;
            message.open(std::string(argv[3]) + "judgemessage.txt");
            if (std::cin >> a >> b && sum(a, b) == n) return 42;
            message << "another sum";
            std::exit(43);
        }""",
    "testlib.py": """
        import sys
        from sums import adds_up
        assert adds_up(open(sys.argv[2]).read(), open(sys.argv[1]).read()), "another sum"
        """,
    "icpc.py": """
        import os, sys
        from sums import adds_up
        message = open(sys.argv[3] + "judgemessage.txt", "w")
        if adds_up(open(0, errors="replace").read(), open(sys.argv[1]).read()):
            os._exit(42)
        message.write("another sum")
        sys.exit(43)
        """,
}
SUMS = """
    def adds_up(output, input):
        words = output.split()
        return len(words) == 2 and all(map(str.isdigit, words)) and sum(map(int, words)) == int(input)
    """
SPLITTERS = {
    "accepted/zero.py": "print(0, input())",
    "accepted/one.py": "print(1, int(input()) - 1)",
    "wrong_answer/halves.py": "n = int(input()); print(n // 2, n // 2)",
}

# The task is to guess the input, from 1 to 8, in four tries.
_GUESSING = """
    for (int tries = 0; tries < 4; tries++) {
        int guess = READ;
        puts(guess < n ? "more" : guess > n ? "less" : "right"), fflush(stdout);
        if (guess == n) ACCEPT;
    }"""
INTERACTORS = {
    "testlib.cpp": """
        #include "testlib.h"
        #define READ ouf.readInt()
        #define ACCEPT quitf(_ok, "found")
        int main(int argc, char *argv[]) {
            registerInteraction(argc, argv);
            int n = inf.readInt();"""
    + _GUESSING
    + 'quitf(_wa, "too many tries"); }',
    "icpc.c": """
        #include <stdio.h>
        #include <stdlib.h>
        #define READ (scanf("%d", &said) == 1 ? said : (exit(43), 0))
        #define ACCEPT return 42
        int main(int argc, char **argv) {
            int n, said;
            fscanf(fopen(argv[1], "r"), "%d", &n);"""
    + _GUESSING
    + 'fputs("too many tries", stderr); return 43; }',
    **{
        name: f"""
        import sys
        n = int(open(sys.argv[1]).read())
        for _ in range(4):
            word = sys.stdin.readline().strip()
            if not word.isdigit():
                break
            print("more" if int(word) < n else "less" if int(word) > n else "right", flush=True)
            if int(word) == n:
                sys.exit({accepts})
        print("too many tries", file=sys.stderr)
        sys.exit({rejects})
        """
        for name, accepts, rejects in [("testlib.py", 0, 1), ("icpc.py", 42, 43)]
    },
}
GUESSERS = {
    "accepted/halving.py": """
        low, high = 1, 8
        while True:
            guess = (low + high) // 2
            print(guess, flush=True)
            reply = input()
            if reply == "right":
                break
            low, high = (guess + 1, high) if reply == "more" else (low, guess - 1)
        """,
    "wrong_answer/counting.py": """
        for guess in range(1, 5):
            print(guess, flush=True)
            if input() == "right":
                break
        """,
}


def plugin(solutions, *settings):
    """Write a problem whose inputs are 2, 3 and 8, and give the options that name it."""
    write(Path("sum.h"), "#pragma once\nstatic int sum(int a, int b) { return a + b; }\n")
    write(Path("testlib.h"), TESTLIB)
    write(Path("sums.py"), SUMS)
    for name, source in solutions.items():
        write(Path("solutions", name), source)
    reference = next(iter(solutions))
    source = f"""
        from pathlib import Path
        from propjudge import Problem, Subtask
        from sums import adds_up

        def parse(reader):
            return reader.integer("n", 1, 8)

        def check(input, output, answer):
            return None if adds_up(output, input) else "another sum"

        problem = Problem(
            name="mine", parse=parse, time_limit=5, solutions=Path("solutions").absolute(),
            reference=Path("solutions/{reference}").absolute(), {", ".join(settings)}
        )
        """
    answer = "" if solutions is GUESSERS else "0 {}\n"
    tests = suite(Path("suite"), *((f"{n}\n", answer.format(n)) for n in (2, 3, 8)))
    return "-p", write(Path("mine.py"), source), "--tests", tests


def with_checker(name):
    if name in CHECKERS:
        return *plugin(SPLITTERS), "--checker", write(Path(f"check_{name}"), CHECKERS[name])
    return plugin(SPLITTERS, "checker=check") if name == "function" else plugin(SPLITTERS)


def with_interactor(name):
    return *plugin(GUESSERS), "--interactor", write(Path(f"play_{name}"), INTERACTORS[name])


def exported(*problem, out="polygon"):
    return propjudge("export", *problem, "--format", "polygon", "--out", out, status=0).stdout


def outcomes(*problem):
    """Give each solution's verdict on each test, and the checker's words on its first failure."""
    result = result_of("test", *sorted(Path("solutions").glob("*/*")), *problem)
    return {
        Path(each["path"]).name: (
            [test["verdict"] for test in each["tests"]],
            {*re.findall("another sum|too many tries", (each["failure"] or {}).get("message", ""))},
        )
        for each in result["submissions"]
    }


def assert_same_outcomes(original, *packages):
    expected = outcomes(*original)
    assert {"AC", "WA"} == {verdict for verdicts, _ in expected.values() for verdict in verdicts}
    for package in packages:
        assert outcomes("-p", package) == expected
