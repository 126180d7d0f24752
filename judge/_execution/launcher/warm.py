"""Running a Python file in a fork of the launcher, as `python file.py` would run it."""

from __future__ import annotations

import atexit
import gc
import os
import sys

from .choices import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# Importing these has no effect that a program could tell from importing them itself.
_PRELOADABLE = {
    *("array", "bisect", "cmath", "collections", "copy", "dataclasses", "datetime", "decimal"),
    *("enum", "fractions", "functools", "heapq", "io", "itertools", "json", "math", "numpy"),
    *("operator", "pprint", "queue", "random", "re", "resource", "statistics", "string"),
    *("struct", "threading", "time", "types", "typing"),
}
_Module = type(sys)
IS_PYPY = sys.implementation.name == "pypy"


class WarmPython:
    """Holds a compiled file and the modules that it imports, and nothing of any case."""

    def __init__(self, path: str, records_choices: bool, startup_modules: set[str]) -> None:
        self._path = path
        self.has_threads = False
        """After `run_again`, this says whether a thread may have outlived the run."""
        with open(path, "rb") as file:
            source = file.read()
        self._code: CodeType = compile(source, path, "exec", dont_inherit=True)
        self._ours = {name: sys.modules.pop(name) for name in set(sys.modules) - startup_modules}
        folder = os.path.dirname(path)
        shadowing = {name.partition(".")[0] for name in os.listdir(folder)} & _PRELOADABLE
        self._recorder = Recorder() if records_choices else None
        if not shadowing:
            self._preload(source.decode("latin-1"))
        self._modules = set(sys.modules)
        if IS_PYPY:  # Its ctypes imports at every call, and would load itself anew in every fork.
            sys.modules.update({**self._ours, **sys.modules})
        sys.path.insert(0, folder)
        self._loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)

    def _preload(self, source: str) -> None:
        """Import only what the file is sure to, since a module also loads others' submodules."""
        imported = set()
        for line in source.splitlines():
            words = line.partition("#")[0].replace(",", " ").replace(";", " ").split()
            if line.startswith(("import ", "from ")):
                imported.update(words[1:] if words[0] == "import" else words[1:2])
        for name in self._code.co_names:
            if name in _PRELOADABLE and name in imported:
                try:
                    __import__(name)
                except ImportError:
                    continue

    def run(self, arguments: list[str]) -> int:
        """Run the file in this process, shut down as the interpreter does, and give the status.

        PyPy must then still shut down by itself. It flushes open files without freeing them, which
        Python code cannot imitate.
        """
        # The launcher's os.wait4 brings `resource` back.
        for name in {*(sys.modules if IS_PYPY else ["resource"])} - self._modules:
            sys.modules.pop(name, None)
        if self._recorder is None:
            return self._execute(arguments) if IS_PYPY else self._run_once(arguments)
        # Only generators share a process. What they make is an input like any other.
        modules = set(sys.modules)
        for each in self._recorder.runs(arguments):
            if status := self._run_once(each):
                return status
            self._recorder.report()
            for name in sys.modules.keys() - modules:
                del sys.modules[name]
        return 0

    def run_again(self, arguments: list[str]) -> int:
        """Run the file in a process that may have run it before, with new streams."""
        modules, path = set(sys.modules), list(sys.path)
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            old = getattr(sys, f"__{name}__")
            new = open(  # noqa: SIM115
                number,
                "w" if number else "r",
                buffering=1 if name == "stderr" else -1,
                encoding=old.encoding,
                errors=old.errors,
                newline="\n",
                closefd=False,
            )
            setattr(sys, name, new)
            setattr(sys, f"__{name}__", new)
        if random := sys.modules.get("random"):
            random.seed()
        status = self._run_once(arguments)
        self.has_threads = "threading" in sys.modules
        for name in sys.modules.keys() - modules:
            del sys.modules[name]
        sys.path[:] = path
        return status

    def _run_once(self, arguments: list[str]) -> int:
        status = self._execute(arguments)
        if threading := sys.modules.get("threading"):
            threading._shutdown()  # It joins threads, but only the first time in a process.
            for thread in threading.enumerate():
                if not thread.daemon and thread is not threading.current_thread():
                    thread.join()
        atexit._run_exitfuncs()
        flushed = _flush()
        # Files that the program opened and never closed write their data when they are freed.
        _collect()  # As in Python's own shutdown, this puts each buffer ahead of its file.
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
        sys.modules.pop("__main__", None)
        _collect()
        _flush()
        return status if flushed else 120

    def _execute(self, arguments: list[str]) -> int:
        sys.argv = [self._path, *arguments]
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed()
        main = sys.modules["__main__"] = _Module("__main__")
        main.__dict__.update(
            __file__=self._path,
            __cached__=None,
            __loader__=self._loader,
            __annotations__={},
            __builtins__=sys.modules["builtins"],
        )
        try:
            exec(self._code, main.__dict__)
        except SystemExit as stop:
            if stop.code is None or isinstance(stop.code, int):
                return (stop.code or 0) & 0xFF
            print(stop.code, file=sys.stderr)
            return 1
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error, error.__traceback__)
            return 1
        return 0


def _collect() -> None:
    """PyPy would take several times as long for this as for a short run, and flushes at its end."""
    if not IS_PYPY:
        gc.collect()


def _flush() -> bool:
    """Whether standard output could be flushed. As in Python, standard error does not count."""
    flushed = True
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            flushed = flushed and stream is not sys.stdout
    return flushed
