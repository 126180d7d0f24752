"""A fork of the warm interpreter must do what `python file.py < input` does."""

import os
import subprocess
import sys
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
