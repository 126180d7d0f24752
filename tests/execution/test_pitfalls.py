"""Faults that other judges are known for. Those that differ by language are in test_languages."""

import fcntl
import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import propjudge as api
from propjudge._execution.launcher import watchdog
from propjudge._execution.lock import ExclusiveRunLock
from support import (
    alive,
    descendants,
    doubling_scripts,
    judged,
    need,
    propjudge,
    result_of,
    saved_results,
    started,
    suite,
    wait_for,
    write,
)

ECHO = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("volatile char a[800 << 20]; int main() { for (auto &x : a) x = 1; }", "MLE"),
        ("int main() { volatile char *a = new char[800 << 20]; a[0] = 1; }", "AC"),
        ("int main() { volatile char *a = new char[800 << 20](); return a[0]; }", "MLE"),
        ("#include <cstdlib>\nint main() { *(volatile char *)malloc(1ul << 45) = 1; }", "MLE"),
        ("int main() { *(volatile int *)0 = 1; }", "RTE"),
        ("volatile char a[800 << 20]; int main() { a[0] = 1; }", "AC"),
        ("int main() { volatile char *a = new char[200 << 20](); return a[0]; }", "AC"),
    ],
    ids=[
        "global",
        "untouched heap",
        "heap",
        "more than exists",
        "null pointer",
        "untouched global",
        "within",
    ],
)
def test_memory_faults_are_told_from_crashes(source, verdict):
    need("g++")
    assert judged("a.cpp", source, "--time-limit", 10, answer="")["verdict"] == verdict


def test_a_large_judge_does_not_add_to_a_programs_memory():
    need("gcc")
    ballast = b"x" * (400 << 20)
    write(Path("a.c"), '#include <stdio.h>\nint main(void) { puts("ok"); }')
    problem = api.Problem(name="ok", reference=lambda _: "ok", generators=lambda *_: "\n")
    (submission,) = api.stress("a.c", problem, cases=3, memory_limit=64).submissions
    assert submission.verdict == "AC" and submission.usage.memory < 12 < len(ballast) >> 20


def test_memory_is_watched_where_there_is_no_proc():
    need("ps")
    source = "import sys; kept = b'x' * (50 << 20); print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", source], **pipes) as process:
        process.stdout.readline()
        assert 50 <= watchdog._resident_by_ps(process.pid) >> 20 < 90


def test_a_timeout_is_run_again_before_it_is_believed():
    # The first run exceeds the limit, as one near it might on a busy machine; the second does not.
    source = f"""
        import os, time
        seconds = 0.25 if os.path.exists({os.path.abspath("ran")!r}) else 5
        open({os.path.abspath("ran")!r}, "w")
        while time.process_time() < seconds: pass
        print("ok")
    """
    assert judged("a.py", source, "--time-limit", 1, "--no-sandbox")["verdict"] == "AC"


def test_a_run_that_is_alone_keeps_others_waiting():
    path = Path("lock").absolute()
    lock = ExclusiveRunLock(path)
    other = f"import fcntl; fcntl.lockf(open({str(path)!r}), {fcntl.LOCK_SH | fcntl.LOCK_NB}, 1, 1)"
    for alone in (False, True):
        with lock.held(exclusively=alone):
            assert (
                subprocess.run([sys.executable, "-c", other], capture_output=True).returncode
                == alone
            )
    lock.close()


def test_waiting_for_a_busy_core_is_no_timeout():
    core = {min(os.sched_getaffinity(0))}
    busy = [sys.executable, "-c", "import time\nwhile time.process_time() < 5: pass"]
    # Linux may share a core between sessions rather than processes, so each gets its own.
    hogs = [subprocess.Popen(busy, start_new_session=True) for _ in range(7)]
    try:
        for hog in hogs:
            os.sched_setaffinity(hog.pid, core)
        write(Path("a.py"), "import time\nwhile time.process_time() < 0.4: pass")
        tests, limit = suite(Path("tests"), ("", "")), ("--time-limit", 0.6)
        pinned = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
        found = result_of("test", "a.py", "--tests", tests, *limit, **pinned)["submissions"][0]
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert found["verdict"] == "AC"


def test_a_program_that_has_ended_is_not_stopped_for_its_wall_time():
    ended = subprocess.Popen([sys.executable, "-c", ""], start_new_session=True)
    ended.wait()
    channel, judge = socket.socketpair()
    with channel, judge:
        late = watchdog.Watchdog(channel.fileno(), memory=1, output=1, folder=".", folder_limit=1)
        late.watch(ended.pid, channel.fileno(), cpu=1, wall=0)
        late.check()
    assert late.reason == ""


@pytest.mark.parametrize("options", [(), ("--no-sandbox",)], ids=["sandbox", "no sandbox"])
def test_a_looping_program_and_its_sleeping_child_are_both_gone(options):
    need("gcc")
    source = """
        #include <stdio.h>
        #include <unistd.h>
        int main(void) {
            int child = fork();
            if (child == 0) return sleep(60);
            fprintf(stderr, "%d %d", getpid(), child);
            for (volatile int i = 0;;) i = 1;
        }
    """
    found = judged("a.c", source, "--time-limit", 0.2, *options)
    pids = [pid for pid in map(int, found["failure"]["stderr"].split()) if pid > 0]
    assert (found["verdict"], len(pids)) == ("TLE", 2 if options else 1)
    assert wait_for(lambda: not any(map(alive, pids)), 5)


@pytest.mark.parametrize("options", [(), ("--no-sandbox",)], ids=["sandbox", "no sandbox"])
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_survives_the_judge_and_what_it_found_is_saved(tmp_path, blow, options):
    write(Path("a.py"), "if input() == 'loop':\n    while True: pass")
    tests = suite(Path("tests"), ("wrong", "ok"), ("loop", "ok"))
    (tmp_path / "temporary").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temporary")}
    arguments = ("test", "a.py", "--tests", tests, "--time-limit", 100, "--jobs", 2, *options)
    with started(*arguments, env=environment) as judge:
        wait_for(lambda: any(r["submissions"][0]["failure"] for r in saved_results()))
        time.sleep(0.2)
        family = descendants(judge.pid)
        judge.send_signal(blow)
        stdout, stderr = judge.communicate(timeout=20)
    assert len(family) >= 4 and wait_for(lambda: not any(map(alive, family)), 10)
    assert saved_results()[0]["submissions"][0]["verdict"] == "WA"
    assert not os.listdir(tmp_path / "temporary")
    if blow != signal.SIGKILL:
        assert (judge.returncode, stderr) == (130, "") and "interrupted" in stdout


def test_echoing_5_mb_while_writing_1_mb_to_stderr_does_not_block():
    source = """
        import sys
        for line in sys.stdin:
            sys.stdout.write(line)
            sys.stderr.write(line[:20])
    """
    text = ("x" * 99 + "\n") * 50_000
    assert judged("a.py", source, "--time-limit", 10, input=text, answer=text)["verdict"] == "AC"


def test_input_without_a_final_newline_ends():
    assert judged("a.py", ECHO, "--checker", "exact", input="ok", answer="ok")["verdict"] == "AC"


def test_a_flood_is_cut_short_in_the_result():
    found = judged("a.py", "while True: print('x' * 9999)")
    assert found["verdict"] == "OLE" and len(json.dumps(found)) < 100_000


def test_a_million_wrong_lines_give_a_small_report_with_the_first_mismatch():
    source = "print('\\n'.join(str(n if n < 700_000 else -n) for n in range(1_000_000)))"
    answer = "".join(f"{n}\n" for n in range(1_000_000))
    failure = judged("a.py", source, "--time-limit", 10, answer=answer)["failure"]
    assert failure["message"] == "line 700001, token 1: expected '700000', got '-700000'"
    assert failure["output"][slice(*failure["output_excerpt"]["mark"])] == "-700000"
    assert Path(failure["input_file"]).with_suffix(".ans").read_text() == answer
    page = Path(saved_results()[0]["report"]).read_text()
    assert "-700000" in page and len(page) < 500_000


def test_a_low_hard_stack_limit_is_kept_to_with_one_warning():
    write(Path("a.py"), "print('ok')")
    tests = suite(Path("tests"), ("1", "ok"), ("2", "ok"))
    low = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_STACK, (4 << 20, 4 << 20))}
    done = propjudge("test", "a.py", "--tests", tests, status=0, **low)
    assert (done.stdout + done.stderr).count("keeps the stack to 4 MiB") == 1


@pytest.mark.parametrize(
    ("output", "answer", "visible"),
    [
        ("ok\r\n", "ok\n", "carriage return"),
        ("ok\n", "ok\r\n", "carriage return"),
        ("\nok\n", "ok\n", "line break"),
    ],
)
def test_white_space_matters_only_in_exact_mode(output, answer, visible):
    source = f"import os; os.write(1, {output.encode()!r})"
    assert judged("a.py", source, answer=answer)["verdict"] == "AC"
    assert (
        visible in judged("a.py", source, "--checker", "exact", answer=answer)["failure"]["message"]
    )


def test_bytes_and_control_codes_are_escaped_everywhere():
    failure = judged("a\x1b[2J.py", r"import os; [os.write(n, b'a\xff\x1b[2J') for n in (1, 2)]")[
        "failure"
    ]
    assert failure["output"] == failure["stderr"] == "a\\xff\x1b[2J"
    terminal = propjudge("test", "a\x1b[2J.py", "--tests", "tests", status=1).stdout
    page = Path(saved_results()[0]["report"]).read_text()
    assert all("\\xff" in text and "\x1b" not in text for text in (terminal, page))


@pytest.mark.parametrize(("output", "verdict"), [("nan", "WA"), ("inf", "WA"), ("1.5000001", "AC")])
def test_floats(output, verdict):
    assert (
        judged("a.py", ECHO, "--checker", "float:1e-6", input=output, answer="1.5")["verdict"]
        == verdict
    )


def test_a_thread_that_dies_is_a_run_time_error():
    found = judged("a.py", "import threading; threading.Thread(target=lambda: 1 / 0).start()")
    assert found["verdict"] == "RTE" and "ZeroDivisionError" in found["failure"]["message"]


def test_only_the_requested_output_appears(tmp_path):
    scripts = doubling_scripts()
    plugin = write(
        tmp_path / "elsewhere/mine.py", "from propjudge._problems.tile.definition import problem"
    )
    before = set(tmp_path.rglob("*"))
    writes_bytecode = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    for problem in (scripts, ("-p", plugin)):
        arguments = ("stress", "ref.py", *problem, "--cases", 60, "--out", "out")
        assert result_of(*arguments, env=writes_bytecode)["complete"]
    assert {path.relative_to(tmp_path).parts[0] for path in set(tmp_path.rglob("*")) - before} == {
        "out"
    }


def test_a_read_only_folder_works_with_out_elsewhere(tmp_path):
    (tmp_path / "locked").mkdir(0o555)
    solution = write(tmp_path / "a.py", "print('LILIA')")
    arguments = ("stress", solution, "-p", "hotel", "--out", tmp_path / "out")
    propjudge(*arguments, cwd=tmp_path / "locked", status=1)
    assert not os.listdir(tmp_path / "locked") and saved_results(tmp_path / "out")
