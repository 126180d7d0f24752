"""A fork of the warm interpreter must do what `python file.py < input` does."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._model.result import Limits
from support import need, result_of, suite, write

INPUT = "3\n1 2 3\r\nné\n".encode()
IDIOMS = {
    "input": "print(input(), input().split(), input())",
    "input past the end": "while True: print(input())",
    "iterating": "import sys\nfor line in sys.stdin: print(repr(line))",
    "binary": "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "open(0)": "print(open(0).read().split())",
    "/dev/stdin": "open('/dev/stdout', 'w').write(open('/dev/stdin').read())",
    "fstat": "import io, os; print(io.BytesIO(os.read(0, os.fstat(0).st_size)).readline())",
    "mmap": "import mmap; print(mmap.mmap(0, 0, prot=mmap.PROT_READ).readline())",
    "fileinput": "import fileinput; print(list(fileinput.input()))",
    "seeking": "import sys; sys.stdin.read(); sys.stdin.seek(0); print(input())",
    "unclosed file": "out = open(1, 'w'); out.write('late')",
    "unclosed in a cycle": "import os\nout = os.fdopen(1, 'wb')\ndef f(): out.write(b'x')\nf()",
    "rewrapped stdout": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(1)",
    "closed stdout": "import sys; print(1); sys.stdout.close()",
    "atexit": """
        import atexit, io, os, sys
        sys.stdout = buffer = io.StringIO()
        atexit.register(lambda: os.write(1, buffer.getvalue().encode()))
        print("kept")
    """,
    "own buffer class": """
        import io, os, sys
        class Fast(io.IOBase):
            data = b""
            def write(self, text): self.data += text.encode()
            def flush(self): os.write(1, self.data); self.data = b""
        sys.stdout = Fast()
        print("buffered")
    """,
    "sys.exit in a thread": """
        import sys, threading, time
        threading.Thread(target=lambda: (time.sleep(0.02), print("late"), sys.exit(3))).start()
        threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
    """,
    "state of modules": """
        import builtins, math, sys
        print(hasattr(math, "seen"), hasattr(builtins, "seen"), sys.getrecursionlimit())
        math.seen = builtins.seen = True
        sys.setrecursionlimit(5000)
    """,
    "a file kept through collections": """
        import gc, threading
        files = [open(f"{number}.tmp", "w+") for number in range(5)]
        def late():
            threading.main_thread().join()
            gc.collect(), gc.collect()
            print([(file.write("x"), file.flush()) for file in files])
        threading.Thread(target=late).start()
    """,
    "__del__": "class A:\n    def __del__(self): print('gone')\na = A()",
    "mixed writes": "import os; print(1); os.write(1, b'2'); print(3)",
    "big stack in a thread": """
        import sys, threading
        sys.setrecursionlimit(10**6)
        threading.stack_size(1 << 29)
        def deep(n): return n and deep(n - 1) + 1
        threading.Thread(target=lambda: print(deep(200_000))).start()
    """,
    "raising the stack limit": """
        import resource
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (hard, hard))
    """,
    "default recursion limit": "def f(n): return n and f(n - 1)\nprint(f(900)); f(1100)",
    "exit()": "print(1); exit()",
    "quit(3)": "print(1); quit(3)",
    "sys.exit with text": "import sys; sys.exit('why')",
    "sys.exit(256)": "raise SystemExit(256)",
    "os._exit": "import os; print('lost'); os._exit(0)",
    "exception after output": "print(1); 1 / 0",
    "abort": "import os; os.abort()",
    "names": """
        import __main__, os, sys
        print(__name__, __doc__, __spec__, len(sys.argv), sys.argv[0] == __file__)
        print(os.path.basename(__file__), sys.path[0] == os.path.dirname(__file__), __main__.os)
        print(sorted(globals()), sys.stdin.isatty(), sys.stdout.line_buffering, sys.stdin.name)
    """,
    "modules": "import sys; print(*sorted(sys.modules))",
    "annotations": "def f(x: Missing): pass",
    "pickling": "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "signals": "import signal as s; print([s.getsignal(n) for n in (s.SIGALRM, s.SIGINT, s.SIGPIPE)])",
    "a timer": "import signal, time; signal.setitimer(0, 0.05); time.sleep(1)",
    "asyncio": "import asyncio; print(asyncio.run(asyncio.sleep(0, 'done')))",
}


@pytest.fixture(scope="module")
def executor():
    with Executor() as executor:
        yield executor


@pytest.fixture(params=["cpython", pytest.param("pypy", marks=pytest.mark.slow)])
def python(request):
    return need("pypy3") if request.param == "pypy" else sys.executable


@pytest.mark.parametrize("idiom", IDIOMS)
def test_a_warm_start_matches_an_ordinary_one(executor, python, idiom):
    path = write(Path("solution.py").absolute(), IDIOMS[idiom])
    Path("input").write_bytes(INPUT)
    with open("input", "rb") as stdin, open("output", "wb") as stdout:
        plain = {"LANG": "C.UTF-8", "HOME": os.getcwd()}
        ordinary = subprocess.run([python, path], stdin=stdin, stdout=stdout, env=plain)
    program = executor.build(executor.collect(path), BuildOptions(python=python), Limits(time=10))
    for _ in range(2):
        run = executor.run(program, INPUT, warm=True)
        assert run.warm
        assert run.status == ordinary.returncode
        assert run.stdout.split(b" ") == Path("output").read_bytes().split(b" ")


def test_each_run_has_its_own_random_numbers(executor, python):
    path = write(Path("a.py"), "import random; print(random.random())")
    program = executor.build(executor.collect(path), BuildOptions(python=python), Limits())
    assert len({executor.run(program, b"", warm=True).stdout for _ in range(3)}) == 3


def test_a_failure_that_only_a_warm_start_shows_is_not_reported():
    write(Path("a.py"), "import sys; print('ok' if sys._getframe().f_back is None else 'warm')")
    tests = suite(Path("tests"), *[(str(number), "ok") for number in range(3)])
    assert result_of("test", "a.py", "--tests", tests)["submissions"][0]["verdict"] == "AC"


def test_a_fork_is_confined_and_watched(executor, python):
    secret = write(Path("secret").absolute(), "answer")
    source = f"""
        try: open({str(secret)!r})
        except PermissionError: print("refused", flush=True)
        while True: pass
    """
    code = executor.collect(write(Path("a.py"), source))
    program = executor.build(code, BuildOptions(python=python), Limits(time=0.2))
    run = executor.run(program, b"", warm=True)
    assert (run.warm, run.stdout, run.stopped_for) == (True, b"refused\n", "cpu")


def test_a_python_that_fails_as_a_launcher_is_started_for_each_run(executor):
    script = f'#!/bin/sh\n[ "$1" = -c ] && exit 1\nexec {os.path.realpath(sys.executable)} "$@"\n'
    python = write(Path("python").absolute(), script)
    python.chmod(0o755)
    code = executor.collect(write(Path("a.py"), "print(input())"))
    program = executor.build(code, BuildOptions(), Limits())
    program = replace(program, command=[str(python), *program.command[1:]])
    program = replace(program, readable=(*program.readable, python))
    runs = [executor.run(program, b"1", warm=True) for _ in range(2)]
    assert [(run.warm, run.stdout) for run in runs] == [(False, b"1\n")] * 2
