"""Runs that are asked for together are each confined, measured and cleaned up like any other."""

from pathlib import Path

import pytest

from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._model.result import Limits
from support import need, write

SOURCES = {
    "a.c": r"""
        #include <stdio.h>
        #include <unistd.h>
        int main() {
            int n, open = 0;
            scanf("%d", &n);
            for (int file = 3; file < 200; file++) open += dup2(file, file) == file;
            printf("%d %d %d %d\n", n, access("left", F_OK) == 0, open, getpid());
            fprintf(stderr, "said %d", n);
            if (n == 5) fopen("left", "w");
            return n == 25;
        }
    """,
    "a.py": """
        import os, sys
        n = int(input())
        def is_open(file):
            try:
                return bool(os.fstat(file))
            except OSError:
                return False
        print(n, int(os.path.exists("left")), sum(map(is_open, range(3, 200))), os.getpid())
        sys.stderr.write(f"said {n}")
        if n == 5:
            open("left", "w")
        sys.exit(n == 25)
    """,
}


@pytest.mark.parametrize("name", SOURCES)
def test_each_run_has_its_own_streams_and_an_empty_folder_and_is_handed_out_once(name, monkeypatch):
    need("gcc")
    monkeypatch.setattr("propjudge._execution.executor.QUICK_SECONDS", 60)
    with Executor() as executor:
        program = executor.build(
            executor.collect(write(Path(name), SOURCES[name])), BuildOptions(), Limits()
        )
        executor.run(program, b"0", warm=True)
        for numbers in (range(1, 10), range(10, 40)):
            executor.run_ahead(program, [b"%d" % n for n in numbers], warm=True)
            runs = [executor.run(program, b"%d" % n, warm=True) for n in numbers]
            assert [run.stdout.split()[:3] for run in runs] == [
                [b"%d" % n, b"0", b"0"] for n in numbers
            ]
            assert [(run.status, run.stderr) for run in runs] == [
                (n == 25, b"said %d" % n) for n in numbers
            ]
        assert executor.run(program, b"10", warm=True).stdout != runs[0].stdout
