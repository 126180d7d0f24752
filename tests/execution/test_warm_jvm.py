"""A run in a warm JVM must do what a fresh start does, or else be one."""

import os
import socket
from dataclasses import replace
from pathlib import Path

import pytest

import propjudge
from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._execution.jvm_policy import MAX_INPUT, JvmPolicy
from propjudge._execution.program import Run
from propjudge._execution.verdicts import fault_of
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.result import Limits, Usage
from support import alive, descendants, doubling_scripts, need, result_of, suite, write

# Each is the body of a case of one program's `switch`, which spares a compilation for each.
SHARED = {
    "static state": 'System.out.println(++count + " " + ++Other.count);',
    "exit": "System.out.print(1); System.exit(0);",
    "exit status": "System.out.print(1); System.exit(259);",
    "exit by a method reference": "IntConsumer exit = System::exit; exit.accept(4);",
    "exit skips finally": "try { out.print(1); System.exit(0); } finally { out.flush(); }",
    "exit is not caught": "try { System.exit(0); } catch (Throwable e) { System.out.print(1); }",
    "exit in a thread": """
        Thread t = new Thread(() -> System.exit(3));
        t.start(); t.join(); System.out.print("never");""",
    "exit in an initializer": "System.out.print(Exiting.value);",
    "big stack": """
        new Thread(null, () -> System.out.print(deep(50_000)), "big", 1 << 28).start();""",
    "a thread outlives main": """
        Thread main = Thread.currentThread();
        new Thread(() -> {
            try { main.join(); } catch (InterruptedException e) {}
            new Thread(() -> System.out.print("late")).start();
        }).start();""",
    "a sleeping daemon": """
        Thread t = new Thread(() -> {
            try { Thread.sleep(60_000); } catch (InterruptedException e) {}
            System.out.print("never");
        });
        t.setDaemon(true); t.start();""",
    "exception": "System.out.print(1); System.out.print(1 / count);",
    "exception in a thread": 'new Thread(() -> System.out.print(1 / count), "t").start();',
    "exception in an initializer": "System.out.print(Failing.value);",
    "exception handler": """
        System.out.print(Thread.getDefaultUncaughtExceptionHandler());
        Thread.setDefaultUncaughtExceptionHandler((t, e) -> System.out.print(t.getName()));
        System.out.print(1 / count);""",
    "flushed": "out.print(1); out.flush();",
    "never flushed": "out.print(1);",
    "a byte left in System.out": "System.out.write('a'); System.out.write(10); System.out.write('b');",
    "closed streams": "out.print(new Scanner(System.in).nextInt()); out.close(); System.in.close();",
    "descriptors": """
        DataInputStream in = new DataInputStream(new FileInputStream(FileDescriptor.in));
        try (OutputStream raw = new FileOutputStream(FileDescriptor.out)) {
            System.out.print(in.available());
            raw.write(in.readAllBytes());
        }""",
    "unread input": "System.out.print(System.in.read());",
    "unicode": "System.out.print(new String(System.in.readAllBytes()).toUpperCase());",
    "replaced streams": """
        System.out.print(System.in.read());
        System.setIn(new ByteArrayInputStream(new byte[1]));
        System.setOut(new PrintStream(new ByteArrayOutputStream()));""",
    "properties": """
        System.out.print(System.setProperty("a", "b") + System.getProperty("ONLINE_JUDGE"));""",
    "locale": 'System.out.printf("%.1f", 0.5); Locale.setDefault(Locale.GERMANY);',
    "files": 'System.out.print(new File("left").createNewFile());',
}
UNSHARED = {
    "endless loop": "while (count == 0) {}",
    "flood": 'while (count == 0) System.out.print("x".repeat(1 << 16));',
    "endless recursion": "deep(-1);",
    "out of memory": "System.out.print(new long[1 << 27].length);",
    "most of the memory": "System.out.print(new byte[100 << 20].length);",
    "a busy daemon": """
        Thread t = new Thread(() -> { while (true) {} });
        t.setDaemon(true); t.start();""",
    "slow": """
        long end = System.nanoTime() + 400_000_000;
        for (long i = 0; i < 1 << 28 || System.nanoTime() < end; i++) count += count / 3 + 1;""",
}
PROBES = {
    "read": "Files.readAllBytes(Paths.get(a[1]));",
    "write": "Files.write(Paths.get(a[1]), new byte[1]);",
    "connect": 'new java.net.Socket("127.0.0.1", Integer.parseInt(a[1]));',
}
PROGRAM = """
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;
public class Main {
    static int count;
    static class Other { static int count; }
    static class Exiting { static int value; static { System.exit(5); } }
    static class Failing { static int value = 1 / count; }
    static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
    public static void main(String[] a) throws Exception {
        PrintWriter out = new PrintWriter(System.out);
        switch (a[0]) { %s }
    }
}
"""
INPUT = "3\n1 2 3\r\nné\n".encode()
ROOMY = Limits(time=10)


def built(executor, name, source, limits=ROOMY):
    need("javac")
    return executor.build(executor.collect(write(name, source)), BuildOptions(), limits)


@pytest.fixture(scope="module")
def executor():
    with Executor() as executor:
        yield executor


@pytest.fixture(scope="module")
def program(executor, tmp_path_factory):
    cases = (SHARED | UNSHARED | PROBES).items()
    source = PROGRAM % "\n".join(f'case "{name}": {{ {body} }} break;' for name, body in cases)
    program = built(executor, tmp_path_factory.mktemp("java") / "Main.java", source)
    assert executor.keep_jvm_warm(program)
    executor.run(program, b"", ["flushed"])  # A JVM is kept only after one fresh start.
    return program


def seen(run):
    return run.status, run.stdout, run.stderr.partition(b"\n")[0], run.stopped_for


@pytest.mark.parametrize("idiom", SHARED)
def test_a_warm_run_matches_a_fresh_one(executor, program, idiom):
    fresh = executor.run(program, INPUT, [idiom])
    assert not fresh.warm
    for _ in range(3):
        run = executor.run(program, INPUT, [idiom], warm=True)
        assert run.in_warm_jvm
        assert seen(run) == seen(fresh)


def test_a_large_input_gets_a_fresh_start(executor, program):
    inputs = (b"1" * MAX_INPUT, b"1" * (MAX_INPUT + 1), b"1")
    runs = [executor.run(program, text, ["descriptors"], warm=True) for text in inputs]
    assert [run.warm for run in runs] == [True, False, True]
    assert [run.stdout for run in runs] == [b"%d%s" % (len(text), text) for text in inputs]


def test_a_warm_jvm_is_confined(executor, program):
    secret, target = write(Path("secret").absolute(), "answer"), Path("target").absolute()
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = {"read": secret, "write": target, "connect": server.getsockname()[1]}
        for probe, aim in tries.items():
            run = executor.run(program, b"", [probe, str(aim)], warm=True)
            assert run.in_warm_jvm
            assert run.status == 1
            assert b"AccessDenied" in run.stderr or b"Permission denied" in run.stderr
    assert not target.exists()
    assert executor.run(program, b"", ["write", "own"], warm=True).status == 0


def test_a_host_that_does_not_start_is_tried_ever_more_rarely():
    tries = []

    def once(warm, seconds):
        tries.append(warm)
        stopped_for, limits = "unfit" * warm, Limits(time=seconds)
        return Run(
            status=0, stopped_for=stopped_for, usage=Usage(), stdout=b"", stderr=b"", limits=limits
        )

    policy = JvmPolicy(keeps_crashes=True)
    assert not any(policy.run(once, b"", ROOMY, warm=True).stopped_for for _ in range(200))
    assert 3 <= sum(tries) <= 10


def test_a_warm_jvm_ends_with_its_launcher(executor, program):
    before, own = set(descendants(os.getpid())), replace(program)
    assert [executor.run(own, b"", ["exit"], warm=True).warm for _ in range(2)] == [False, True]
    launcher, jvm = (pid for pid in descendants(os.getpid()) if pid not in before)
    executor.close(own)
    assert not (alive(launcher) or alive(jvm))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("idiom", "verdicts"),
    [
        ("endless loop", ["TLE"]),
        ("flood", ["OLE"]),
        ("endless recursion", ["RTE", "MLE"]),
        ("out of memory", ["MLE"]),
        ("most of the memory", [None]),
        ("a busy daemon", [None]),
        ("slow", [None]),
    ],
)
def test_what_is_costly_or_does_not_end_is_run_afresh(executor, program, idiom, verdicts):
    seconds = 3 if idiom in ("endless loop", "slow") else 20
    small = replace(program, limits=Limits(time=seconds, memory=128, output=2))
    runs = [executor.run(small, b"", [name], warm=True) for name in ("exit", "exit", idiom, "exit")]
    executor.close(small)
    assert [run.warm for run in runs] == [False, True, False, True]
    fault = fault_of(runs[2], program.language)
    assert (fault and fault.verdict) in verdicts


@pytest.mark.slow
@pytest.mark.parametrize(
    "statement",
    [
        "Runtime.getRuntime().halt(0);",
        "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(1)));",
        'System.class.getMethod("exit", int.class).invoke(null, 0);',
    ],
)
def test_a_program_that_needs_the_whole_jvm_gets_it(executor, statement):
    source = f"class A {{ public static void main(String[] a) throws Exception {{ {statement} }} }}"
    program = built(executor, Path("A.java"), source)
    assert not executor.keep_jvm_warm(program)
    assert not any(executor.run(program, b"", warm=True).warm for _ in range(2))


@pytest.mark.slow
def test_kotlin_is_kept_warm_too(executor):
    need("kotlinc")
    source = """
        var count = 0
        fun main() {
            println("${readln().split(" ").sumOf { it.toInt() }} ${++count}")
            kotlin.system.exitProcess(0)
        }
    """
    program = built(executor, Path("a.kt"), source)
    assert executor.keep_jvm_warm(program)
    runs = [executor.run(program, b"%d 1\nunread\n" % n, warm=True) for n in range(3)]
    assert [run.warm for run in runs] == [False, True, True]
    assert [run.stdout for run in runs] == [b"1 1\n", b"2 1\n", b"3 1\n"]


# It counts its runs in a place of the JDK that is not reset, and is wrong from the third on.
REMEMBERING = """
public class Main {
    public static void main(String[] a) {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        group.setMaxPriority(group.getMaxPriority() - 1);
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(group.getMaxPriority() < 8 ? -1 : 2 * n);
    }
}
"""


@pytest.fixture
def verdicts(monkeypatch):
    """This file gets the verdict of each run in a warm JVM, from whichever worker."""
    log, evaluate = write(Path("verdicts").absolute(), ""), SubmissionRunner.evaluate

    def watched(*arguments, **options):
        outcome = evaluate(*arguments, **options)
        with log.open("a") as file:
            file.write(f"{outcome.verdict} " * outcome.run.in_warm_jvm)
        return outcome

    need("javac")
    monkeypatch.setattr(SubmissionRunner, "evaluate", watched)
    return log


def stressed(*submissions, **given):
    doubling_scripts()
    options = {"gen": "gen.py", "ref": "ref.py", "cases": 8, "jobs": 1, "time_limit": 10} | given
    return [found.verdict for found in propjudge.stress(submissions, **options).submissions]


def test_a_failure_that_earlier_cases_caused_is_not_reported(verdicts):
    assert stressed(write(Path("Main.java"), REMEMBERING)) == ["AC"]
    assert verdicts.read_text() == "AC AC WA "


@pytest.mark.slow
def test_a_class_never_shares_a_jvm(verdicts):
    paths = (write(Path(name, "Main.java"), REMEMBERING) for name in "ab")
    assert stressed(*paths) == ["AC", "AC"]
    assert not verdicts.read_text()


@pytest.mark.slow
def test_stored_tests_never_share_a_jvm():
    need("javac")
    source = """
        class Main {
            public static void main(String[] a) throws Exception {
                boolean isWarm = Main.class.getClassLoader() != ClassLoader.getSystemClassLoader();
                System.out.println(System.in.read() == '1' || isWarm);
            }
        }
    """
    write(Path("Main.java"), source)
    tests = suite(Path("tests"), ("1", "true"), ("2", "true"))
    assert result_of("test", "Main.java", "--tests", tests)["submissions"][0]["verdict"] == "WA"


@pytest.mark.slow
def test_a_warm_reference_cannot_condemn_a_submission():
    need("javac")
    right = write(Path("right.py"), "print(2 * int(input()))")
    assert stressed(right, ref=write(Path("Main.java"), REMEMBERING)) == ["AC"]


@pytest.mark.slow
def test_a_warm_reference_is_not_taken_for_one_that_changes_its_answer():
    need("javac")
    wrong = write(Path("wrong.py"), "print('no')")
    forgetful = write(Path("Main.java"), REMEMBERING.replace("< 8", "< 9"))
    assert stressed(wrong, ref=forgetful, shrink_budget=0) == ["WA"]


@pytest.mark.slow
def test_two_solvers_that_disagree_only_in_a_warm_jvm_are_asked_afresh():
    need("javac")
    optimized = write(Path("Main.java"), REMEMBERING)
    problem = propjudge.Problem(name="double", reference=Path("ref.py"), optimized=optimized)
    assert stressed("ref.py", ref=None, problem=problem) == ["AC"]
